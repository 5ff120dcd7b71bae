"""A strategy as one short line for an address. Players keep links with this text, so its meaning must not change.

A staking is `paroli`, `labouchere 1 2 4`, `ladder 1 2 4 on loss` or `every 1 losses multiply 2;…`. A rule's words are
the values of its JSON, in order. A system is `after BBB player | flat | each_shoe stop_profit 3000 stop_loss 8000`.
"""

import re
from typing import Any

from casino.strategies.presets import DEFAULT_LINE, Ladder, Preset
from casino.strategies.rules import COUNTING_CONDITIONS, Action, Condition, read_rules, rule_record
from casino.strategies.selections import After, Count, Cycle, Named, Road, Selection
from casino.strategies.strategy_json import (
    LADDER,
    SELECTION_KINDS,
    about,
    read_after,
    read_each_shoe,
    read_selection,
    read_staking,
)
from casino.strategies.systems import EachShoe, Staking, Strategy, System, invalid_system
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError, excerpt

# A line break ends a rule only before a condition, because a mail may wrap a line in the middle of a rule.
_BETWEEN_RULES = re.compile(rf";|[\r\n](?=[^\S\r\n]*(?:{'|'.join(Condition)})\b)", re.IGNORECASE)
_EACH_SHOE = re.compile(r"each_shoe( stop_(profit|loss) \S+)?( stop_(?!\2)(profit|loss) \S+)?")


def strategy_text(strategy: Strategy, line: tuple[int, ...] = DEFAULT_LINE) -> str:
    match strategy:
        case System(selection, staking, each_shoe, its_line):
            parts = [_selection_text(selection), strategy_text(staking, its_line)]
            return " | ".join([*parts, _each_shoe_text(each_shoe)] if each_shoe else parts)
        case Ladder(steps, on):
            return _words(LADDER, *steps, "on", on)
        case Preset.LABOUCHERE:
            return _words(strategy, *line)
        case Preset():
            return strategy.value
    return ";".join(_words(*rule_record(rule).values()) for rule in strategy)


def _selection_text(selection: Selection) -> str:
    match selection:
        case After(patterns):
            return _words("after", *(word for words in patterns for word in words))
        case Cycle(letters):
            return _words("cycle", letters)
        case Road(name):
            return _words("road", name)
        case Count(tags, at):
            return _words("count", *tags, "at", at)
    return selection.value


def _each_shoe_text(each_shoe: EachShoe) -> str:
    stops = {"stop_profit": each_shoe.stop_profit_cents, "stop_loss": each_shoe.stop_loss_cents}
    return _words("each_shoe", *(f"{name} {cents}" for name, cents in stops.items() if cents))


def _words(*values: object) -> str:
    return " ".join(map(str, values))


def read_strategy_text(text: str) -> tuple[Strategy, tuple[int, ...]]:
    """Return the strategy, and the line that Labouchere starts from. A system holds its own line."""
    first, *others = text.split("|")
    if not others and next(iter(first.lower().split()), "") not in (*Named, *SELECTION_KINDS):
        return _read_staking(text)
    if len(others) > 2:
        raise invalid_system(_("A system has three parts at most: a selection, a staking and the stops for each shoe."))
    selection = about(_("Selection"), _read_selection, first)
    staking, line = about(_("Staking"), _read_staking, others[0] if others else Preset.FLAT)
    each_shoe = about(_("Each shoe"), _read_each_shoe, others[1]) if len(others) == 2 else None
    return System(selection, staking, each_shoe, line), DEFAULT_LINE


def _read_selection(text: str) -> Selection:
    kind, *words = text.lower().split() or [""]
    match kind, words:
        case "after", _:
            return read_after(list(zip(words[::2], [*words[1::2], None], strict=False)))
        case "count", [*tags, "at", at]:
            return read_selection({"count": list(map(_value, tags)), "at": _value(at)})
        case (("count" | "cycle" | "road"), _):
            return read_selection({kind: " ".join(words)})
    return read_selection(_words(kind, *words))


def _read_each_shoe(text: str) -> EachShoe:
    words = text.lower().split()
    if not _EACH_SHOE.fullmatch(" ".join(words)):
        example = "each_shoe stop_profit 3000 stop_loss 8000"
        raise invalid_system(_("write it as in “%(example)s”, with amounts in cents.") % {"example": example})
    return read_each_shoe(
        {f"{name}_cents": _value(cents) for name, cents in zip(words[1::2], words[2::2], strict=True)}
    )


def _read_staking(text: str) -> tuple[Staking, tuple[int, ...]]:
    # A phone's keyboard starts each line with a capital.
    rules = [[words[0].lower(), *words[1:]] for rule in _BETWEEN_RULES.split(text) if (words := rule.split())]
    name, *rest = [_value(word) for words in rules for word in words] or [""]
    if name == Preset.LABOUCHERE and all(type(each) is int for each in rest):
        return read_staking({"preset": name, "line": rest} if rest else name)
    if name == LADDER:
        fields = {"steps": rest[:-2], "on": rest[-1]} if rest[-2:-1] == ["on"] else {"steps": rest}
        return read_staking({"preset": name, **fields})
    if name in tuple(Preset) and not rest:
        return Preset(name), DEFAULT_LINE
    if name not in tuple(Condition):
        raise RefusalError(
            "invalid_rule", _("%(text)s is neither a preset nor a list of rules.") % {"text": excerpt(text.strip())}
        )
    return read_rules([_record(number, words) for number, words in enumerate(rules, start=1)]), DEFAULT_LINE


def _record(number: int, words: list[str]) -> dict[str, Any]:
    when = words[0]
    details = ["count", "of"] if when in COUNTING_CONDITIONS else ["pattern" if when == "winners" else "amount_cents"]
    names = ["when", *details, "then"]
    then = dict(zip(names, words, strict=False)).get("then")
    if then == Action.MULTIPLY:
        names.append("factor")
    elif then in (Action.ADD, Action.SET):
        names.append("stake_cents")
    if when in tuple(Condition) and then in tuple(Action) and (stray := words[len(names) :]):
        detail = _("%(text)s is left over after the rule. Remove it, or put “;” between two rules.")
        refusal = RefusalError("invalid_rule", detail % {"text": excerpt(" ".join(stray))})
        raise refusal.about(_("Rule %(number)s") % {"number": number})
    return dict(zip(names, map(_value, words), strict=False))


def _value(word: str) -> Any:
    if re.fullmatch(r"-?[0-9]{1,20}", word):
        return int(word)
    return float(word) if re.fullmatch(r"[0-9]{1,4}\.[0-9]{1,8}", word) else word
