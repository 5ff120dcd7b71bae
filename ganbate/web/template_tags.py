"""Filters and tags that every template has. Figures are rounded as fractions, never as floats."""

import secrets
from fractions import Fraction
from functools import cache

from django import template
from django.conf import settings
from django.shortcuts import resolve_url
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, urlize
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from ganbate.money import format_coins, format_signed_coins, format_whole_coins
from ganbate.web.languages import catalogue_url, language_tag

register = template.Library()
register.filter("coins", format_coins)
register.filter("signed_coins", format_signed_coins)
register.filter("whole_coins", format_whole_coins)
register.simple_tag(lambda name: resolve_url(settings.SITE_LINKS[name]), name="site_link")


@register.filter
def multiplier(hundredths: int) -> str:
    return f"{format_coins(hundredths)}×"


@register.filter
def per_hundred(fraction: Fraction, places: int = 2) -> str:
    """Return the fraction times 100, with halves rounded away from zero."""
    whole, rest = divmod(int(abs(fraction) * 100 * 10**places + Fraction(1, 2)), 10**places)
    sign = "−" if fraction < 0 else ""
    return f"{sign}{whole}.{rest:0{places}}" if places else f"{sign}{whole}"


@register.filter
def percent(fraction: Fraction, places: int = 2) -> str:
    return f"{per_hundred(fraction, places)}%"


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, label: str) -> SafeString:
    """Link to a route, and mark the link if the template's `open_route` is that route."""
    url = reverse(route)
    if route == context["open_route"]:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag
def module_script(module: str) -> SafeString:
    return format_html('<script type="module" src="{}"></script>', static(module))


@register.simple_tag
def page_language() -> str:
    return language_tag(get_language())


@register.simple_tag
def all_languages() -> list[tuple[str, str, str]]:
    """Return each language's code, tag and own name."""
    return [(code, language_tag(code), name) for code, name in settings.LANGUAGES]


@register.simple_tag
def script_catalogue(part: str = "") -> SafeString:
    """Load the scripts' messages ahead of the modules. English needs none."""
    if get_language() == settings.LANGUAGE_CODE:
        return SafeString()
    return format_html('<script defer src="{}"></script>', catalogue_url(get_language(), part))


@register.simple_tag
def form_key() -> SafeString:
    """Return a fresh one-time key, which `ganbate.accounts.form_keys` spends."""
    return format_html('<input type="hidden" name="form_key" value="{}">', secrets.token_urlsafe(24))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    sprite = static("img/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.simple_tag
def operator_contact() -> SafeString:
    return mark_safe(urlize(settings.CONTACT, autoescape=True))
