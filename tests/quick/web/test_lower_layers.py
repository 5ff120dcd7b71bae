"""The lower layers name no route of the game. They reach its pages through `settings.SITE_LINKS`."""

import ast
import re

from django.urls import get_resolver

from tests.support.programs import ROOT

_GAME = get_resolver("casino.urls")
GAME_ROUTES = {name for name in _GAME.reverse_dict if isinstance(name, str)} | set(_GAME.namespace_dict)
# These put the site together, so they stand above the game.
TOP_LAYER = {
    "ganbate/settings.py",
    "ganbate/urls.py",
    "includes/header.html",
    "includes/footer.html",
    "includes/home_screen.html",
}
NAMES_A_ROUTE = re.compile("(reverse|reverse_lazy|redirect|resolve_url|as_view)$")


def routes_in_python(path):
    for call in ast.walk(ast.parse(path.read_text())):
        if isinstance(call, ast.Call) and NAMES_A_ROUTE.search(ast.unparse(call.func)):
            yield from (node.value for node in ast.walk(call) if isinstance(node, ast.Constant))


def routes_in_template(name):
    text = (ROOT / "templates" / name).read_text()
    yield from re.findall(r"""{% (?:url|nav_link) ["']([^"']+)""", text)
    for other in set(re.findall(r"""{% (?:include|cached_include|extends) ["']([^"']+)""", text)) - TOP_LAYER:
        yield from routes_in_template(other)


def of_the_game(routes):
    return {route for route in routes if str(route).partition(":")[0] in GAME_ROUTES}


def test_no_module_names_one():
    assert "bet" in of_the_game(routes_in_python(ROOT / "casino/models/deals.py"))
    paths = [path for package in ("ganbate", "fairness") for path in (ROOT / package).rglob("*.py")]
    found = {str(path.relative_to(ROOT)): of_the_game(routes_in_python(path)) for path in paths}
    assert {name: routes for name, routes in found.items() if routes and name not in TOP_LAYER} == {}


def test_no_template_names_one():
    assert "api:odds" in of_the_game(routes_in_template("pages/guides/house_edge.html"))
    templates = ROOT / "templates"
    names = ["error.html", *(str(path.relative_to(templates)) for path in templates.glob("accounts/**/*.*"))]
    assert {name: routes for name in names if (routes := of_the_game(routes_in_template(name)))} == {}
