"""A strategy as one short line for an address: `paroli`, `labouchere 1 2 4`, or `every 1 losses multiply 2;…`.

A rule's words are the values of its JSON, in order. Players keep links with this text, so its meaning must not change.
"""

import re
from typing import Any

from casino.strategies.plans import Strategy
from casino.strategies.presets import DEFAULT_LINE, Preset
from casino.strategies.rules import COUNTING_CONDITIONS, Action, Condition, read_rules, rule_record
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError, excerpt

# A line break ends a rule only before a condition, because a mail may wrap a line in the middle of a rule.
_BETWEEN_RULES = re.compile(rf";|[\r\n](?=[^\S\r\n]*(?:{'|'.join(Condition)})\b)", re.IGNORECASE)


def strategy_text(strategy: Strategy, line: tuple[int, ...] = DEFAULT_LINE) -> str:
    if strategy is Preset.LABOUCHERE:
        return " ".join(map(str, (strategy, *line)))
    if isinstance(strategy, Preset):
        return strategy.value
    return ";".join(" ".join(map(str, rule_record(rule).values())) for rule in strategy)


def read_strategy_text(text: str) -> tuple[Strategy, tuple[int, ...]]:
    """Return the strategy, and the line that Labouchere starts from."""
    # A phone's keyboard starts each line with a capital.
    rules = [[words[0].lower(), *words[1:]] for rule in _BETWEEN_RULES.split(text) if (words := rule.split())]
    name, *rest = [_value(word) for words in rules for word in words] or [""]
    if name == Preset.LABOUCHERE and all(type(each) is int for each in rest):
        return Preset.LABOUCHERE, tuple(rest) or DEFAULT_LINE
    if name in tuple(Preset) and not rest:
        return Preset(name), DEFAULT_LINE
    if name not in tuple(Condition):
        raise RefusalError(
            "invalid_rule", _("%(text)s is neither a preset nor a list of rules.") % {"text": excerpt(text)}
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
