"""Any strategy as the JSON that the API takes. Every way of giving a ladder or a system is checked here."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict
from typing import Any, TypeVar

from casino.baccarat.roads import DERIVED_ROADS
from casino.baccarat.spots import Spot
from casino.baccarat.verdict import Result
from casino.strategies.presets import DEFAULT_LINE, MAX_LINE_LENGTH, MAX_LINE_NUMBER, Ladder, Preset
from casino.strategies.rules import MAX_AMOUNT_CENTS, read_pattern, read_rules, rule_record
from casino.strategies.selections import (
    MAX_CYCLE_LENGTH,
    MAX_PATTERNS,
    MAX_TAG,
    MAX_TRUE_COUNT,
    OTHER_SIDE,
    TAG_COUNT,
    After,
    Count,
    Cycle,
    Named,
    Road,
    Selection,
)
from casino.strategies.systems import EachShoe, Staking, Strategy, System, invalid_system
from ganbate.i18n.words import gettext as _
from ganbate.money import format_coins
from ganbate.refusals import RefusalError, excerpt

Value = TypeVar("Value")

SYSTEM_FIELDS = ("selection", "staking", "each_shoe")
SELECTION_KINDS = ("after", "cycle", "road", "count")
LADDER = "ladder"


def strategy_record(strategy: Strategy, line: tuple[int, ...] = DEFAULT_LINE) -> Any:
    """Return the JSON from which `read_strategy` makes the same strategy."""
    match strategy:
        case System(selection, staking, each_shoe, its_line):
            record = {"selection": _selection_record(selection), "staking": strategy_record(staking, its_line)}
            if each_shoe:
                record["each_shoe"] = {name: cents for name, cents in asdict(each_shoe).items() if cents}
            return record
        case Ladder(steps, on):
            return {"preset": LADDER, "steps": list(steps), "on": on.value}
        case Preset.LABOUCHERE if line != DEFAULT_LINE:
            return {"preset": Preset.LABOUCHERE.value, "line": list(line)}
        case Preset():
            return strategy.value
    return list(map(rule_record, strategy))


def _selection_record(selection: Selection) -> Any:
    match selection:
        case After(patterns):
            return {"after": {pattern: str(side) for pattern, side in patterns}}
        case Cycle(letters):
            return {"cycle": letters}
        case Road(name):
            return {"road": name}
        case Count(tags, at):
            return {"count": list(tags), "at": at}
    return selection.value


def read_strategy(record: Any) -> tuple[Strategy, tuple[int, ...]]:
    """Return the strategy, and the line that Labouchere starts from. A system holds its own line."""
    if not is_system(record):
        return read_staking(record)
    _check_fields(record, SYSTEM_FIELDS, required=("selection", "staking"))
    selection = about(_("Selection"), read_selection, record["selection"])
    staking, line = about(_("Staking"), read_staking, record["staking"])
    stops = record.get("each_shoe")
    each_shoe = None if stops is None else about(_("Each shoe"), read_each_shoe, stops)
    return System(selection, staking, each_shoe, line), DEFAULT_LINE


def is_system(record: Any) -> bool:
    return isinstance(record, Mapping) and any(name in record for name in SYSTEM_FIELDS)


def about(subject: str, read: Callable[[Any], Value], given: Any) -> Value:
    """Read one part of a system, and name that part in any refusal."""
    try:
        return read(given)
    except RefusalError as refusal:
        raise refusal.about(subject) from None


def read_staking(record: Any) -> tuple[Staking, tuple[int, ...]]:
    if isinstance(record, list) and all(isinstance(rule, Mapping) for rule in record):
        return read_rules(record), DEFAULT_LINE
    if is_system(record):
        raise invalid_system(_("a system cannot hold another system."))
    fields = record if isinstance(record, Mapping) else {"preset": record}
    name = _one_of("preset", fields.get("preset"), (*Preset, LADDER))
    if name == LADDER:
        _check_fields(fields, ("preset", "steps", "on"), required=("steps", "on"))
        on = _one_of("on", fields["on"], (Result.LOSS, Result.WIN))
        return Ladder(_base_bets("steps", fields["steps"]), Result(on)), DEFAULT_LINE
    _check_fields(fields, ("preset", "line") if name == Preset.LABOUCHERE else ("preset",))
    return Preset(name), _base_bets("line", fields["line"]) if "line" in fields else DEFAULT_LINE


def read_selection(record: Any) -> Selection:
    kind = next((kind for kind in SELECTION_KINDS if kind in record), None) if isinstance(record, Mapping) else None
    if not kind:
        if record in tuple(Named):
            return Named(record)
        detail = _("it is one of %(names)s, or else one of %(kinds)s with its details.")
        raise invalid_system(detail % {"names": ", ".join(Named), "kinds": ", ".join(SELECTION_KINDS)})
    fields = (kind, "at") if kind == "count" else (kind,)
    _check_fields(record, fields, required=fields)
    match kind:
        case "after":
            if not isinstance(record[kind], Mapping):
                raise invalid_system(_("“after” names a side for each pattern, as in BBB player."))
            return read_after(record[kind].items())
        case "cycle":
            return Cycle(read_pattern(record[kind], MAX_CYCLE_LENGTH))
        case "road":
            return Road(_one_of(kind, record[kind], DERIVED_ROADS))
    return _count(record[kind], record["at"])


def read_after(given: Collection[tuple[Any, Any]]) -> After:
    """Read pairs of a pattern, as it was typed, and a side."""
    if not 1 <= len(given) <= MAX_PATTERNS:
        detail = _("it has 1 to %(most)s patterns, not %(count)s.")
        raise invalid_system(detail % {"most": MAX_PATTERNS, "count": len(given)})
    sides: dict[str, Spot] = {}
    for typed, side in given:
        pattern = about(excerpt(str(typed)), read_pattern, typed)
        if pattern in sides:
            raise invalid_system(_("the pattern %(pattern)s is given twice.") % {"pattern": pattern})
        sides[pattern] = Spot(_one_of(pattern, side, OTHER_SIDE))
    return After(tuple(sides.items()))


def _count(tags: Any, at: Any) -> Count:
    if not _is_list_within(tags, -MAX_TAG, MAX_TAG) or len(tags) != TAG_COUNT:
        detail = _(
            "a count has ten tags, for the ace, 2 to 9 and the tens, each a whole number from %(least)s to %(most)s."
        )
        raise invalid_system(detail % {"least": -MAX_TAG, "most": MAX_TAG})
    if not any(tags):
        raise invalid_system(_("every tag is 0, so the count would never move."))
    if not _is_list_within([at], -MAX_TRUE_COUNT, MAX_TRUE_COUNT):
        detail = _("the true count to bet at is a whole number from %(least)s to %(most)s.")
        raise invalid_system(detail % {"least": f"{-MAX_TRUE_COUNT:,}", "most": f"{MAX_TRUE_COUNT:,}"})
    return Count(tuple(tags), at)


def read_each_shoe(record: Any) -> EachShoe:
    if not isinstance(record, Mapping):
        raise invalid_system(_("it holds a stop on profit, a stop on loss, both or neither."))
    _check_fields(record, EachShoe.RECEIPT_FIELDS)
    if not _is_list_within([cents for cents in record.values() if cents is not None], 1, MAX_AMOUNT_CENTS):
        detail = _("the amount is from %(least)s to %(most)s Coins.")
        raise invalid_system(detail % {"least": format_coins(1), "most": format_coins(MAX_AMOUNT_CENTS)})
    return EachShoe(**record)


def _base_bets(name: str, numbers: Any) -> tuple[int, ...]:
    if not _is_list_within(numbers, 1, MAX_LINE_NUMBER) or not 1 <= len(numbers) <= MAX_LINE_LENGTH:
        detail = _("“%(name)s” is 1 to %(length)s whole numbers, each from 1 to %(most)s.")
        raise invalid_system(detail % {"name": name, "length": MAX_LINE_LENGTH, "most": f"{MAX_LINE_NUMBER:,}"})
    return tuple(numbers)


def _is_list_within(numbers: Any, lowest: int, highest: int) -> bool:
    return isinstance(numbers, list) and all(type(each) is int and lowest <= each <= highest for each in numbers)


def _one_of(name: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise invalid_system(_("“%(name)s” is one of %(choices)s.") % {"name": name, "choices": ", ".join(choices)})
    return value


def _check_fields(record: Mapping[str, Any], known: Collection[str], *, required: Collection[str] = ()) -> None:
    for name in record:
        if name not in known:
            detail = _("%(name)s has no meaning here. Use only %(choices)s.")
            raise invalid_system(detail % {"name": excerpt(name), "choices": ", ".join(known)})
    for name in required:
        if name not in record:
            raise invalid_system(_("“%(name)s” is missing.") % {"name": name})
