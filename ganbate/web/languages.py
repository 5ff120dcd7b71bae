"""Choosing a request's language, and serving the translations that scripts need."""

import hashlib
import re
from functools import cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.urls import reverse
from django.utils import translation
from django.views import i18n
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from ganbate.web.bundles import modules_of, source_of

_YEAR_SECONDS = 365 * 24 * 60 * 60
# Django knows no Cantonese. Its readers use Traditional characters, unless the tag names Simplified or the mainland.
_CANTONESE = re.compile(r"(?<![\w-])(?:zh-)?yue\b(-hans|-cn)?[\w-]*", re.IGNORECASE)


class ChooseLanguage(LocaleMiddleware):
    """Take the language from Django's cookie, or else from the browser. What programs and staff read stays English."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith(settings.ENGLISH_PATHS):
            translation.activate(settings.LANGUAGE_CODE)
        elif of_page := request.headers.get("Ganbate-Language"):
            # A fragment must match the language of the page that asked for it, even if another tab has changed the
            # cookie.
            translation.activate(known_language(of_page))
        else:
            accepted = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
            request.META["HTTP_ACCEPT_LANGUAGE"] = _CANTONESE.sub(
                lambda tag: "zh-hans" if tag[1] else "zh-hant", accepted
            )
            translation.activate(translation.get_language_from_request(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:  # type: ignore[override]
        response.headers.setdefault("Content-Language", translation.get_language())
        # The next request may run on this thread, and must not inherit the language.
        translation.deactivate()
        return response


# This skips the CSRF check, because an error page has no token to send and a forged language does no harm.
choose_language = csrf_exempt(require_POST(i18n.set_language))


def known_language(code: str) -> str:
    return code.lower() if code.lower() in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def language_tag(code: str) -> str:
    """Return a language's code as HTML writes it, such as zh-Hans."""
    return translation.to_locale(code).replace("_", "-")


class _ScriptCatalogue(i18n.JavaScriptCatalog):
    """This project's messages for scripts, or only those that a part of the site uses."""

    packages = ["ganbate"]
    part = ""

    def get_catalog(self) -> dict[str, Any]:
        messages = super().get_catalog()
        if not self.part:
            return messages
        mains = settings.CATALOGUE_PARTS[self.part]
        source = "".join(map(source_of, set().union(*map(modules_of, mains))))
        # A message with a context has the key "context\x04English". Keep those whose English is in the scripts.
        return {key: words for key, words in messages.items() if key.rpartition("\x04")[2] in source}


@cache
def catalogue_script(language: str, part: str = "") -> str:
    """Return Django's script that defines `django.gettext` in a language."""
    with translation.override(language):
        return _ScriptCatalogue(part=part).get(HttpRequest()).text


@cache
def catalogue_url(language: str, part: str) -> str:
    digest = hashlib.sha256(catalogue_script(language, part).encode()).hexdigest()[:12]
    return reverse("catalogue", args=[language], query={"part": part, "v": digest})


@require_safe
@cache_control(public=True, max_age=_YEAR_SECONDS, immutable=True)
def catalogue(request: HttpRequest, language: str) -> HttpResponse:
    part = request.GET.get("part", "")
    if language not in dict(settings.LANGUAGES) or part not in ("", *settings.CATALOGUE_PARTS):
        raise Http404
    return HttpResponse(catalogue_script(language, part), content_type="text/javascript; charset=utf-8")
