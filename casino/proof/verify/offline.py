"""The offline verifier: one HTML file that holds its own scripts, translations, styles and card images."""

import base64
import re
from urllib.parse import urljoin

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

from ganbate.web.languages import catalogue_script
from ganbate.web.static_files import imports_of, source_of

_MAIN_MODULE = "js/proof/verify/offline/main.js"
_STYLES = ("css/base.css", "css/controls.css", "css/frame.css", "css/pages.css", "css/verify.css", "css/offline.css")
_SPRITES = ("img/icons.svg", "img/cards.svg")
_IMAGE = re.compile(r'url\("(\.[^"]+\.svg)"\)')


def render_verifier() -> str:
    context = {
        "catalogue": _catalogue(),
        "script": _joined_modules(),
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


def _joined_modules() -> str:
    """Join the modules into one script, since a page on disk cannot import. Their top-level names must differ."""
    # A module has more imports, counting indirect ones, than any that it imports. So this order puts it after them.
    modules = sorted({_MAIN_MODULE, *imports_of(_MAIN_MODULE)}, key=lambda name: (len(imports_of(name)), name))
    return "\n".join(
        f"// ===== {name} =====\n\n" + re.sub(r"(?m)^import [^;]*;\n+|^export ", "", source_of(name))
        for name in modules
    )


def _with_images_inside(stylesheet: str) -> str:
    return _IMAGE.sub(lambda found: f'url("{_data_url(urljoin(stylesheet, found[1]))}")', source_of(stylesheet))


def _data_url(image: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(source_of(image).encode()).decode()}"
