"""Cached pieces of pages must be exactly what each player would have been sent without the cache."""

import re
from copy import deepcopy

import pytest
from django.conf import settings
from django.template import Context, Template
from django.test import Client

from casino.baccarat.tables import TABLES
from casino.settlement.new_players import set_up_player
from fairness.seed_pairs import active_seed_pair
from tests.support.play import deal

ONE_TIME_VALUES = re.compile(r'(name="(?:csrfmiddlewaretoken|request_key|form_key)" value=)"[^"]*"')
LANGUAGES = [code for code, _name in settings.LANGUAGES]


def without_the_cache(templates):
    (engine,) = templates = deepcopy(templates)
    libraries = engine["OPTIONS"]["builtins"]
    libraries[libraries.index("ganbate.web.fragments")] = "tests.support.uncached_tags"
    return templates


def browser_of(player):
    browser = Client()
    browser.force_login(player, "ganbate.accounts.sessions.SignedInPlayers")
    return browser


def test_no_piece_crosses_players_or_languages(db, settings):
    ana, ben = set_up_player(), set_up_player()
    deal(ana, banker=100, tie=700)
    deal(ben, table=TABLES["classic"], player=2500)
    anas, bens, strangers = browser_of(ana), browser_of(ben), Client()
    room = anas.post("/rooms", {"name": "Ana", "table": "classic", "betting_seconds": 15}).url
    bens_room = bens.post("/rooms", {"name": "Ben", "table": "classic", "betting_seconds": 15}).url

    def dealing(browser, owner, path, **stakes):
        # The same key gets the same deal, so the answer can be asked for again.
        form = {"request_key": "key", "server_seed_hash": active_seed_pair(owner).server_seed_hash, **stakes}
        browser.post(path, form)
        return lambda language: browser.post(path, form, headers={"HX-Request": "true", "Accept-Language": language})

    def opening(browser, path):
        return lambda language: browser.get(path, headers={"Accept-Language": language})

    requests = [
        dealing(anas, ana, "/baccarat", banker="3", player_pair="2"),
        dealing(bens, ben, "/baccarat/classic", player="40"),
        *(opening(each, path) for each in (anas, bens, strangers) for path in ("/baccarat", "/baccarat/classic")),
        *(opening(each, path) for each in (anas, bens, strangers) for path in (room, bens_room)),
        *(opening(each, "/bets") for each in (anas, bens)),
    ]

    def answers():
        sent = [request(language) for language in LANGUAGES for request in requests]
        assert {answer.status_code for answer in sent} == {200}
        return [ONE_TIME_VALUES.sub(r"\1", answer.text) for answer in sent]

    cached = answers()
    assert len(set(cached)) == len(cached)
    settings.TEMPLATES = without_the_cache(settings.TEMPLATES)
    for with_cache, without in zip(cached, answers(), strict=True):
        assert with_cache.splitlines() == without.splitlines()


@pytest.mark.parametrize("name", ["user", "request", "csrf_token"])
def test_a_piece_sees_only_the_values_that_it_names(name):
    piece = Template("{% cached table stake=cents %}{{ table }} {{ stake }} {{ " + name + " }}.{% endcached %}")
    shown = [piece.render(Context({"table": "classic", "cents": cents, name: "Ana"})) for cents in (1, 2, True, 1)]
    assert shown == ["classic 1 .", "classic 2 .", "classic True .", "classic 1 ."]
