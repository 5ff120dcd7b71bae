"""The offline verifier: one HTML file that holds its own scripts, translations, styles and card images."""

import base64
import re
from urllib.parse import urljoin

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

from ganbate.web.bundles import bundle_script, source_of
from ganbate.web.languages import catalogue_script

_MAIN_MODULE = "js/proof/verify/offline/main.js"
_STYLES = (
    "css/base.css",
    "css/controls.css",
    "css/frame.css",
    "css/pages.css",
    "css/records.css",
    "css/verify.css",
    "css/offline.css",
)
_SPRITES = ("img/icons.svg", "img/cards.svg")
_IMAGE = re.compile(r'url\("(\.[^"]+\.svg)"\)')


def render_verifier() -> str:
    context = {
        "catalogue": _catalogue(),
        "script": bundle_script(_MAIN_MODULE),
        "styles": "\n".join(map(_with_images_inside, _STYLES)),
        "sprites": "\n".join(map(source_of, _SPRITES)),
        "mark": _data_url("img/mark.svg"),
    }
    return render_to_string("proof/verify/offline.html", context)


def _catalogue() -> str:
    """Return the script with the translations for the current language. English needs none."""
    language = get_language()
    # A translation that held "</script>" would end the script early, so "</" is escaped.
    return "" if language == settings.LANGUAGE_CODE else catalogue_script(language).replace("</", r"<\/")


def _with_images_inside(stylesheet: str) -> str:
    return _IMAGE.sub(lambda found: f'url("{_data_url(urljoin(stylesheet, found[1]))}")', source_of(stylesheet))


def _data_url(image: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(source_of(image).encode()).decode()}"
