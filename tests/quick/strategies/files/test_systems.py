"""A system is saved, shared, exported, imported and played with its table and base bet."""

import json
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.http import QueryDict

from casino.strategies import saved
from casino.strategies.files.formats import MAX_IMPORT_BYTES, export_text, read_import
from casino.strategies.forms import read_plan
from casino.strategies.rules import read_rules
from casino.strategies.savable import read_savable
from ganbate.refusals import RefusalError
from tests.support.html import attributes, field_value, form_with, text_of

pytestmark = pytest.mark.django_db

TEXT = "count 0 0 0 -1 -1 -1 -1 2 2 0 at 4 | flat | each_shoe stop_loss 20000"
RECORD = {"system": TEXT, "table": "dragon-panda", "stakes_cents": {"dragon_seven": 25_00}}
QUERY = urlencode({"table": "dragon-panda", "dragon_seven": "25", "strategy": TEXT})
RULES = read_rules([{"when": "every", "count": 1, "of": "wins", "then": "reset"}])


def test_the_lab_saves_a_system_and_its_link_gives_a_friend_the_same(guest_client, guest, stranger):
    preview = guest_client.get(f"/lab?{QUERY}&go=save", follow=True)
    assert field_value(preview, "name-0") == "Dragon 7 count"
    address, fields = form_with(preview, 'name="found"')
    page = guest_client.post(address, fields | {"name-0": "<i>Mine"}, follow=True)
    assert guest.strategies.get().rules == RECORD
    assert f"/baccarat/dragon-panda?{QUERY}" in attributes(page, "href")
    shared = text_of(stranger.get(attributes(page, "data-copy")[0]))
    assert "Bet on Dragon 7 when the true count is 4 or more" in shared
    assert "8 units (200.00 Coins) behind" in shared
    assert QUERY in attributes(guest_client.get("/lab"), "value")


def test_only_an_export_with_a_system_has_the_new_version():
    rules_alone = (
        '{"format":"ganbate-strategies","version":1,"strategies":[\n{"name":"A","rules":"every 1 wins reset"}\n]}\n'
    )
    assert export_text([("A", RULES)]) == rules_alone
    both = [("A", RULES), ("B", read_savable(RECORD))]
    assert json.loads(export_text(both))["version"] == 2
    assert [(found.name, found.rules) for found in read_import(export_text(both).encode())] == both


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("Follow|martingale", "classic"),
        ('{"selection": {"cycle": "bbp"}, "staking": "flat"}', "classic"),
        ('{"preset": "ladder", "steps": [1, 2], "on": "win"}', "single-deck"),
        (f"https://example.com/lab?{QUERY}&deals=200", "dragon-panda"),
    ],
)
def test_a_system_is_imported_as_text_json_or_a_link(text, table):
    (found,) = read_import(text.encode())
    assert found.rules.table.slug == table


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"system": "flat"}, "not a system"),
        ({"system": 5}, "is one of"),
        ({"table": ["x"]}, "There is no table"),
        ({"table": "classic"}, "has no spot"),
        ({"stakes_cents": [1]}, "gives the cents"),
        ({"stakes_cents": {"banker": "5"}}, "whole cents"),
        ({"stakes_cents": {"craps": 500}}, "has no spot"),
        ({"stakes_cents": {"banker": 5}}, "at least 1.00"),
    ],
)
def test_a_damaged_system_is_refused_with_its_cause(change, cause):
    with pytest.raises(RefusalError, match=cause):
        read_import(json.dumps(RECORD | change).encode())


def test_the_longest_systems_that_can_be_saved_can_be_imported():
    def system(rules):
        return read_savable({"system": "follow | " + ";".join([f"balance_above {10**15} add {10**15}"] * rules)})

    with pytest.raises(RefusalError, match="too long to save"):
        system(20)
    assert len(export_text([("🎲" * 32, system(19))] * saved.MAX_SAVED_STRATEGIES).encode()) <= MAX_IMPORT_BYTES


def test_the_sheet_shows_saves_and_reads_the_system_that_it_is_handed(guest_client, guest):
    sheet = guest_client.get(f"/baccarat/auto?{QUERY}")
    assert "when the true count is 4 or more" in text_of(sheet)
    fields = dict(parse_qsl(QUERY), mode="system", system=field_value(sheet, "system"), deals="5", name="Mine")
    assert read_plan(QueryDict(urlencode(fields))).strategy == read_savable(RECORD).plan.strategy
    link, _icon = attributes(guest_client.post("/baccarat/auto/strategies", fields), "href")
    assert urlsplit(link)[2:4] == ("/baccarat/dragon-panda", QUERY)
    (undo,) = attributes(guest_client.post("/baccarat/auto/strategies", {"delete": "Mine"}), "value")
    guest_client.post("/baccarat/auto/strategies", {"undo": undo})
    assert guest.strategies.get().rules == RECORD


@pytest.mark.parametrize("system", ["", "[" * 5000, '"flat"'])
def test_the_sheet_asks_for_a_system_if_it_has_none(system):
    with pytest.raises(RefusalError, match="build one in the lab"):
        read_plan(QueryDict(urlencode({"banker": "1", "deals": "5", "mode": "system", "system": system})))
