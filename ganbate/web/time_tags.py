"""Template tags for times, and a view that redraws them for a page that was drawn before its time zone was known."""

from collections.abc import Callable
from datetime import UTC, date, datetime

from django import template
from django.http import HttpRequest, JsonResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from ganbate.web.local_time import describe_turnover, format_day, format_time, local, reader_zone

register = template.Library()


def _to_the_second(when: datetime) -> str:
    return format_time(when, "medium", "%H:%M:%S")


def _time_element(style: str, when: datetime, text: str) -> SafeString:
    in_utc = when.astimezone(UTC)
    markup = '<time datetime="{}" title="{}" data-clock="{}">{}</time>'
    return format_html(markup, in_utc.isoformat(), _to_the_second(in_utc), style, text)


@register.filter
def moment(when: datetime) -> SafeString:
    return _time_element("moment", when, _to_the_second(local(when)))


@register.filter
def short_moment(when: datetime) -> SafeString:
    return _time_element("short_moment", when, format_time(local(when), "short"))


@register.filter
def moment_with_utc(when: datetime) -> SafeString:
    """Return a moment with UTC written out beside it, because a phone shows no tooltip."""
    here, in_utc = _to_the_second(local(when)), _to_the_second(when.astimezone(UTC))
    return _time_element("moment_with_utc", when, here if here == in_utc else f"{here} ({in_utc})")


@register.filter
def long_date(when: date) -> str:
    """Return the date of a moment in the reader's time zone. A plain date is not converted."""
    return format_day(local(when) if isinstance(when, datetime) else when)


@register.simple_tag
def turnover() -> SafeString:
    return format_html('<span data-clock="turnover">{}</span>', describe_turnover())


@register.simple_tag
def page_zone() -> str:
    return reader_zone.get().key


_STYLES: dict[str, Callable[[datetime], SafeString]] = {
    "moment": moment,
    "short_moment": short_moment,
    "moment_with_utc": moment_with_utc,
}


@require_safe
def redraw(request: HttpRequest) -> JsonResponse:
    """Draw each `clock=<style> <time>` of the query in the reader's zone, with null for one that cannot be read."""
    return JsonResponse({"clocks": [_redrawn(asked) for asked in request.GET.getlist("clock")]})


def _redrawn(asked: str) -> SafeString | None:
    style, _, when = asked.partition(" ")
    try:
        return turnover() if style == "turnover" else _STYLES[style](datetime.fromisoformat(when))
    except (KeyError, ValueError, OverflowError):
        return None
