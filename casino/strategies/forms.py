"""Reading the auto-bet form: the felt's stakes, a strategy in one of four modes, and the stops."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from typing import Any, TypeVar

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from casino.baccarat.wagers import MIN_FELT_CENTS
from casino.forms import read_wagers
from casino.strategies.plans import MAX_RUN_DEALS, Plan, check_stop_on_loss
from casino.strategies.presets import DEFAULT_LINE, MAX_LINE_LENGTH, MAX_LINE_NUMBER, Ladder, Preset
from casino.strategies.rules import (
    COUNTING_CONDITIONS,
    FACTOR_UNIT,
    MAX_FACTOR,
    Action,
    Condition,
    check_rule_count,
    read_rules,
)
from casino.strategies.strategy_json import read_strategy
from casino.strategies.systems import Strategy, System
from ganbate.money import Quantity, format_whole_coins, parse_coins, parse_number, tidy_number
from ganbate.refusals import RefusalError, excerpt

RuleRecord = dict[str, Any]
Value = TypeVar("Value")

MAX_RAISE_PERCENT = 10_000
_COUNT = Quantity(
    gettext_noop("A count has at most %(most)s characters."),
    gettext_noop("%(typed)s is negative. A count is 0 or more."),
    gettext_noop("%(typed)s is not a count. Type a number such as 20."),
    thousands_marks=",.",
    most=MAX_RUN_DEALS,
)
_FACTOR = Quantity(
    gettext_noop("A factor has at most %(most)s characters."),
    gettext_noop("%(typed)s is negative. A factor is 0 or more."),
    gettext_noop("%(typed)s is not a factor. Type a number such as 2 or 1.125."),
    "^[x×*] ?| ?[x×]$",
    decimals=4,
    thousands_marks="",
    most=MAX_FACTOR,
)
# A percentage has two decimals, because the factor that it becomes has four.
_PERCENT = Quantity(
    gettext_noop("A percentage has at most %(most)s characters."),
    gettext_noop("%(typed)s is negative. A percentage is 0 or more."),
    gettext_noop("%(typed)s is not a percentage. Type a number such as 50 or 12.5."),
    "^[%٪] ?| ?[%٪]$",
    thousands_marks="",
    most=MAX_RAISE_PERCENT,
)
# Each rule's row sends all of these, whichever of them it shows.
RULE_FIELDS = ("when", "count", "of", "amount", "then", "value", "pattern")
NEW_RULE = {"when": "every", "count": 1, "of": "losses", "then": "multiply", "factor": 2}
_MAX_LINE_CHARACTERS = 200


def read_plan(form: QueryDict) -> Plan:
    """Return the form's plan. The browser's typed-plan.js must read any accepted form in the same way."""
    wagers, strategy = read_wagers(form), _strategy(form)
    plan = Plan(
        wagers=wagers,
        deals=labelled(_("Deals"), read_deal_count, form.get("deals", "")),
        strategy=strategy,
        line=labelled(pgettext("Labouchere’s numbers", "Line"), read_line, form.get("line", ""))
        if strategy is Preset.LABOUCHERE
        else DEFAULT_LINE,
        stop_loss_cents=labelled(_("Stop on loss"), _stop_cents, form.get("stop_loss", "")),
        stop_profit_cents=labelled(_("Stop on profit"), _stop_cents, form.get("stop_profit", "")),
        min_total_cents=MIN_FELT_CENTS,
    )
    check_stop_on_loss(plan)
    return plan


def read_rule_records(form: QueryDict) -> list[RuleRecord]:
    rows = list(zip_longest(*(form.getlist(f"rule_{name}") for name in RULE_FIELDS), fillvalue=""))
    check_rule_count(len(rows))
    return [
        labelled(_("Rule %(number)s") % {"number": number}, _rule_record, *row)
        for number, row in enumerate(rows, start=1)
    ]


def read_line(typed: str, blank: tuple[int, ...] = DEFAULT_LINE) -> tuple[int, ...]:
    """Return Labouchere's line, typed as `1 2 3`, `1,2,3` or `1-2-3`."""
    if len(typed) > _MAX_LINE_CHARACTERS:
        raise RefusalError("invalid_run", _("a line has at most %(most)s characters.") % {"most": _MAX_LINE_CHARACTERS})
    # No number of a line is 0, so 1,000 can only be a thousand.
    text = re.sub(r"\b1[ ,.]000\b", "1000", tidy_number(typed), flags=re.ASCII).strip(" ,;[]()")
    if not text:
        return blank
    words = re.split(" ?[-\u2010\u2011–—−ー,;؛/] ?| ", text)
    if not all(re.fullmatch("[0-9]+", word) and 1 <= int(word) <= MAX_LINE_NUMBER for word in words):
        raise RefusalError(
            "invalid_run",
            _("%(typed)s is not whole numbers from 1 to %(most)s, such as 1 2 3.")
            % {"typed": excerpt(typed), "most": f"{MAX_LINE_NUMBER:,}"},
        )
    if len(words) > MAX_LINE_LENGTH:
        raise RefusalError(
            "invalid_run",
            _("a line has at most %(most)s numbers, not %(count)s.") % {"most": MAX_LINE_LENGTH, "count": len(words)},
        )
    return tuple(map(int, words))


def rule_row(record: RuleRecord) -> dict[str, Any]:
    """Return a saved rule as the fields of its row in the form, which read back as the same rule."""
    value = format_whole_coins(record["stake_cents"]) if "stake_cents" in record else f"{record.get('factor', 2):.7g}"
    amount = format_whole_coins(record.get("amount_cents", 0))
    return {"count": 1, "pattern": "BBB", **record, "amount": amount, "value": value}


def labelled(label: str, read: Callable[..., Value], *typed: object) -> Value:
    try:
        return read(*typed)
    except RefusalError as refusal:
        raise refusal.about(label) from None


def _strategy(form: QueryDict) -> Strategy:
    mode, preset = form.get("mode", "preset"), form.get("preset", Preset.FLAT)
    if mode == "custom":
        return read_rules(read_rule_records(form))
    if mode == "simple":
        return read_rules([_simple_rule(form, "win", "wins"), _simple_rule(form, "loss", "losses")])
    if mode == "system":
        return read_system(form)
    if mode != "preset" or preset not in tuple(Preset):
        raise RefusalError("invalid_run", _("Pick one of the strategies on offer."))
    return Preset(preset)


def read_system(form: QueryDict) -> Ladder | System:
    """Return the system that the sheet was handed. It is held as the API's JSON, which the witness reads too."""
    with suppress(ValueError, RecursionError):
        strategy, _line = read_strategy(json.loads(form.get("system", "")))
        if isinstance(strategy, Ladder | System):
            return strategy
    raise RefusalError("invalid_run", _("Choose a saved system, or build one in the lab."))


def _simple_rule(form: QueryDict, result: str, counted: str) -> RuleRecord:
    condition = {"when": "every", "count": 1, "of": counted}
    if form.get(f"on_{result}") != "raise":
        return {**condition, "then": "reset"}
    label = _("On a win") if result == "win" else _("On a loss")
    hundredths = labelled(label, _raise_hundredths, form.get(f"{result}_percent", ""))
    return {**condition, "then": "multiply", "factor": (FACTOR_UNIT + hundredths) / FACTOR_UNIT}


def _rule_record(when: str, count: str, counted: str, amount: str, then: str, value: str, pattern: str) -> RuleRecord:
    record: RuleRecord = {"when": when, "then": then}
    if when in COUNTING_CONDITIONS:
        record |= {"count": read_whole_number(count), "of": counted}
    elif when == Condition.WINNERS:
        record["pattern"] = pattern
    else:
        record["amount_cents"] = _signed_cents(amount)
    if then == Action.MULTIPLY:
        record["factor"] = _required(value, _FACTOR) / FACTOR_UNIT
    elif then in (Action.ADD, Action.SET):
        record["stake_cents"] = _signed_cents(value)
    return record


def _required(typed: str, kind: Quantity) -> int:
    if not typed.strip():
        raise RefusalError("invalid_run", _("a number is missing."))
    return parse_number(typed, kind)


def _signed_cents(typed: str) -> int:
    unsigned, minus_signs = re.subn(r"^[\s\u061c\u200e\u200f]*[-−–\uff0d]", "", typed)
    return _required(unsigned, Quantity()) * (-1 if minus_signs else 1)


def read_whole_number(typed: str) -> int:
    whole, rest = divmod(_required(typed, _COUNT), 100)
    if rest:
        raise RefusalError("invalid_run", _("%(typed)s is not a whole number.") % {"typed": excerpt(typed)})
    return whole


def read_deal_count(typed: str) -> int:
    if not 1 <= (count := read_whole_number(typed)) <= MAX_RUN_DEALS:
        # Translators: This follows “Deals:”, and the numbers count deals.
        raise RefusalError("invalid_run", _("a run has 1 to %(most)s.") % {"most": f"{MAX_RUN_DEALS:,}"})
    return count


def _raise_hundredths(typed: str) -> int:
    if (hundredths := _required(typed, _PERCENT)) > MAX_RAISE_PERCENT * 100:
        raise RefusalError("invalid_run", _("a raise is at most %(most)s%%.") % {"most": f"{MAX_RAISE_PERCENT:,}"})
    return hundredths


def _stop_cents(typed: str) -> int | None:
    if not typed.strip():
        return None
    if not (cents := parse_coins(typed)):
        raise RefusalError("invalid_run", _("0 would stop the run at once. Leave the field blank for no stop."))
    return cents
