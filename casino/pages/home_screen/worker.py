"""The service worker's script and address, and the page that it shows when there is no network."""

import hashlib
from functools import cache

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from casino.proof.verify.offline import render_verifier
from ganbate.web.bundles import source_of

# This is `--room` in base.css.
THEME_COLOUR = "#0c1311"


def worker_script() -> str:
    return source_of("js/pages/home-screen/service-worker.js")


def render_no_network(*, has_verifier: bool) -> str:
    context = {
        "has_verifier": has_verifier,
        "theme_colour": THEME_COLOUR,
        "styles": source_of("css/no-network.css"),
        "mark": source_of("img/mark.svg"),
    }
    return render_to_string("pages/home_screen/no_network.html", context)


@cache
def worker_url(language: str) -> str:
    """Return the worker's address. It holds a hash of all that the worker caches, so a change installs a new worker."""
    with translation.override(language):
        pages = render_no_network(has_verifier=False) + render_no_network(has_verifier=True) + render_verifier()
    digest = hashlib.sha256((worker_script() + pages).encode()).hexdigest()[:12]
    return reverse("service-worker", query={"language": language, "v": digest})
