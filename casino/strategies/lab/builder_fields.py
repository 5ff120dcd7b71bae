"""What the builder's fields hold: a link's first strategy, an example, or what was typed, after any button's edit."""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from django.http import QueryDict

from casino.baccarat.spots import Spot
from casino.baccarat.tables import ALL_SPOTS
from casino.baccarat.wagers import repeated_spot
from casino.strategies.forms import NEW_RULE, RULE_FIELDS, read_line, rule_row
from casino.strategies.links import DEFAULT_BASE_BET, plain_coins, with_base_bet
from casino.strategies.presets import Ladder, Preset
from casino.strategies.rules import MAX_RULES, rule_record
from casino.strategies.selections import (
    DRAGON_SEVEN_COUNT,
    MAX_PATTERNS,
    OTHER_SIDE,
    After,
    Count,
    Cycle,
    Named,
    Road,
    Selection,
    picks_a_side,
)
from casino.strategies.strategy_json import LADDER
from casino.strategies.strategy_text import read_strategy_text
from casino.strategies.systems import EachShoe, System
from ganbate.money import parse_coins

Row = dict[str, Any]

RULES = "rules"
NEW_PATTERN: Row = {"winners": "", "side": Spot.PLAYER}
NEW_RULE_ROW = rule_row(NEW_RULE)
# A list's rows send their fields under these names, after the list's name and an underscore.
_ROW_FIELDS = {"rule": RULE_FIELDS, "pattern": tuple(NEW_PATTERN)}


def rows_in(fields: QueryDict, kind: str) -> list[Row]:
    names = _ROW_FIELDS[kind]
    columns = (fields.getlist(f"{kind}_{name}") for name in names)
    return [dict(zip(names, row, strict=True)) for row in zip_longest(*columns, fillvalue="")]


def _row_fields(kind: str, rows: list[Row]) -> dict[str, list[Any]]:
    return {f"{kind}_{name}": [row.get(name, "") for row in rows] for name in _ROW_FIELDS[kind]}


def _selection_fields(selection: Selection) -> dict[str, Any]:
    match selection:
        case After(patterns):
            rows = [{"winners": winners, "side": side} for winners, side in patterns]
            return {"where": "after", **_row_fields("pattern", rows)}
        case Cycle(letters):
            return {"where": "cycle", "cycle": letters}
        case Road(name):
            return {"where": "road", "road": name}
        case Count(tags, at):
            return {"where": "count", "tags": " ".join(map(str, tags)), "at": at}
    return {"where": selection}


# A field that a strategy does not use holds one of these, ready for when its kind is chosen.
_START = {
    **_selection_fields(DRAGON_SEVEN_COUNT),
    **_row_fields("pattern", [NEW_PATTERN]),
    **_row_fields("rule", [NEW_RULE_ROW]),
    **dict.fromkeys((*ALL_SPOTS, "cycle", "steps", "numbers", "shoe_profit", "shoe_loss", "shoe_afresh", "table"), ""),
    "where": Named.ALWAYS,
    "road": "big_eye_boy",
    "stake": DEFAULT_BASE_BET,
    "spot": Spot.BANKER,
    "staking": Preset.FLAT,
    "on": "loss",
    "shoe_in": "units",
}


def fill_in(fields: QueryDict, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        fields.setlist(name, list(map(str, value if isinstance(value, list) else [value])))


def add_missing(fields: QueryDict) -> None:
    """A list of rules that was sent with no rows stays empty."""
    missing = [name for name in _START if name not in fields and not name.startswith("rule_")]
    fill_in(fields, {name: _START[name] for name in missing})


def linked_fields(link: QueryDict, text: str) -> dict[str, Any]:
    """Return every field of the builder, for one strategy of a link. Reading them gives the same plan."""
    strategy, line = read_strategy_text(text)
    if text == Preset.LABOUCHERE:
        line = read_line(link.get("line", ""))
    system = strategy if isinstance(strategy, System) else System(Named.ALWAYS, strategy, line=line)
    fields = _START | _selection_fields(system.selection) | _staking_fields(system) | {"table": link.get("table", "")}
    link = with_base_bet(link)
    fields |= _stake_fields(link, system)
    return fields | (_shoe_fields(system.each_shoe, link) if system.each_shoe else {})


def _staking_fields(system: System) -> dict[str, Any]:
    match system.staking:
        case Ladder(steps, on):
            return {"staking": LADDER, "steps": "-".join(map(str, steps)), "on": on}
        case Preset.LABOUCHERE:
            return {"staking": Preset.LABOUCHERE, "numbers": " ".join(map(str, system.line))}
        case Preset() as preset:
            return {"staking": preset}
        case rules:
            return {"staking": RULES, **_row_fields("rule", [rule_row(rule_record(rule)) for rule in rules])}


def _stake_fields(link: QueryDict, system: System) -> dict[str, Any]:
    """The link's first stake is the builder's own, and the others are bets that go with it."""
    for spot in ALL_SPOTS:
        if len(link.getlist(spot)) > 1:
            raise repeated_spot(spot)
    stakes = {str(spot): link[spot] for spot in ALL_SPOTS if link.get(spot, "").strip() not in ("", "0")}
    first = next((each for each in stakes if each in OTHER_SIDE or not picks_a_side(system.selection)), Spot.BANKER)
    return {"spot": first, "stake": stakes.pop(first, ""), **stakes}


def _shoe_fields(stops: EachShoe, link: QueryDict) -> dict[str, Any]:
    amounts = {"shoe_profit": stops.stop_profit_cents or 0, "shoe_loss": stops.stop_loss_cents or 0}
    unit_cents = sum(parse_coins(link.get(spot, "")) for spot in ALL_SPOTS)
    if not unit_cents or any(cents * 2 % unit_cents for cents in amounts.values()):
        return {name: plain_coins(cents) for name, cents in amounts.items()} | {"shoe_in": "coins"}
    fields = {name: plain_coins(cents * 100 // unit_cents) for name, cents in amounts.items()}
    return fields | {"shoe_afresh": "" if any(amounts.values()) else "on"}


def apply_edit(fields: QueryDict) -> None:
    """Do what the pressed button asks. Where scripts run, builder.js does the same without sending the form."""
    rules, patterns = rows_in(fields, "rule"), rows_in(fields, "pattern")
    places = {str(place): place for place in range(len(rules))}
    match fields.get("edit", "").split():
        case ["add-rule"] if len(rules) < MAX_RULES:
            rules.append(NEW_RULE_ROW)
        case ["add-pattern"] if len(patterns) < MAX_PATTERNS:
            patterns.append(NEW_PATTERN)
        case ["remove", place] if place in places:
            del rules[places[place]]
        case ["move-up", place] if places.get(place):
            rules.insert(places[place] - 1, rules.pop(places[place]))
        case ["next-shoe"]:
            fields["preview_shoe"] = str(preview_number(fields) + 1)
    fill_in(fields, _row_fields("rule", rules) | _row_fields("pattern", patterns))


def preview_number(fields: QueryDict) -> int:
    return int(typed) if re.fullmatch("[0-9]{1,6}", typed := fields.get("preview_shoe", "")) else 1
