"""The strategies of Stake's auto-bet, in the shape that third-party tools give, turned into rules."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from casino.strategies.files.found import Found, fitting_name
from casino.strategies.rules import FACTOR_UNIT, Rule, read_rule
from ganbate.refusals import RefusalError, excerpt

Block = dict[str, Any]

_CONDITIONS = {
    "every": "every",
    "everyStreakOf": "streak",
    "firstStreakOf": "first_streak",
    "streakGreaterThan": "streak_above",
    "streakLowerThan": "streak_below",
}
_COUNTED = {"win": "wins", "lose": "losses", "bet": "deals"}
_COMPARISONS = ("greaterThan", "greaterThanOrEqualTo", "lowerThan", "lowerThanOrEqualTo")
_PERCENTAGES = {"increaseByPercentage": 1, "decreaseByPercentage": -1}
_AMOUNTS = {"addToAmount": ("add", 1), "subtractFromAmount": ("add", -1), "setAmount": ("set", 1)}
_PLAIN_ACTIONS = {"resetAmount": "reset", "stop": "stop", "switchOverUnder": "switch"}
_KEYS = ("type", "value", "betType", "profitType")
# Longer than any word or number that a block can use.
_MAX_VALUE_LENGTH = 50


class BaseBets(NamedTuple):
    """The base bet that a strategy was written for, in its own currency, and the one that stands for it here."""

    theirs: Fraction
    ours_cents: int


class Conversion(NamedTuple):
    """What a block becomes. One with no rule is left out, unless it is waiting for the base bets."""

    number: int
    # The block, in its file's own words.
    quoted: str
    rule: Rule | None = None
    # Why it was changed or left out.
    reason: str = ""
    is_waiting: bool = False

    @property
    def is_left_out(self) -> bool:
        return not (self.rule or self.is_waiting)


class _NoBaseBetError(Exception):
    """An amount cannot be scaled until the base bets are known."""


def read_stake_strategy(name: object, blocks: object) -> Found:
    """Return the strategy with only what matters of each block, so that the preview's form can carry it."""
    if not isinstance(blocks, list):
        raise _unfit(_("“blocks” is not a list."))
    kept = []
    for number, block in enumerate(blocks, start=1):
        if not isinstance(block, dict) or not all(isinstance(block.get(part), dict) for part in ("on", "do")):
            raise _unfit(_("Block %(number)s lacks its “on” or its “do”.") % {"number": number})
        kept.append({**_as_words(block), "on": _as_words(block["on"]), "do": _as_words(block["do"])})
    if all(each.is_left_out for each in convert(kept, None)):
        problem = _("It has no block with a meaning in baccarat, so it cannot be saved.")
        return Found(fitting_name(name), (), tuple(kept), problem)
    return Found(fitting_name(name), (), tuple(kept))


def convert(blocks: Sequence[Block], bases: BaseBets | None) -> list[Conversion]:
    conversions = []
    for number, block in enumerate(blocks, start=1):
        changes: list[str] = []
        try:
            action = _action(block["do"], bases, changes)
            rule = _rule(_condition(block, bases, changes) | action)
        except _NoBaseBetError:
            conversions.append(Conversion(number, _quoted(block), is_waiting=True))
        except RefusalError as refusal:
            conversions.append(Conversion(number, _quoted(block), reason=refusal.detail))
        else:
            conversions.append(Conversion(number, _quoted(block), rule, " ".join(dict.fromkeys(changes))))
    return conversions


def likely_base_bet(blocks: Sequence[Block]) -> str:
    """Guess the base bet: the amount that each win or each loss sets the stake to, if no block resets it."""
    if any(block["do"].get("type") == "resetAmount" for block in blocks):
        return ""
    amounts = {
        block["do"].get("value", "")
        for block in blocks
        if (block.get("type"), block["on"].get("type"), block["on"].get("value")) == ("bets", "every", "1")
        and block["do"].get("type") == "setAmount"
    }
    return amounts.pop() if len(amounts) == 1 else ""


def _as_words(part: dict[str, Any]) -> dict[str, str]:
    return {key: _written(part[key])[:_MAX_VALUE_LENGTH] for key in _KEYS if part.get(key) is not None}


def _written(value: object) -> str:
    """Return a value as a player would write it: 0.00001 and not 1e-05, and 1 and not 1.0."""
    if not isinstance(value, float):
        return str(value)
    return f"{Decimal(str(value)):f}" if 0 < abs(value) < 1 else str(value).removesuffix(".0")


def _rule(record: dict[str, Any]) -> Rule:
    try:
        return read_rule(record)
    except RefusalError as refusal:
        raise refusal.about(_("Its number does not fit a rule")) from None


def _condition(block: Block, bases: BaseBets | None, changes: list[str]) -> dict[str, Any]:
    kind = _word(block, "type", ("bets", "profit"))
    return _count_condition(block["on"], changes) if kind == "bets" else _amount_condition(block["on"], bases, changes)


def _count_condition(on: dict[str, Any], changes: list[str]) -> dict[str, Any]:
    when, of = _CONDITIONS[_word(on, "type", tuple(_CONDITIONS))], _COUNTED[_word(on, "betType", tuple(_COUNTED))]
    count = _number(on)
    if count != int(count):
        raise _unfit(_("Its count is not a whole number."))
    if of == "deals" and when == "streak":
        changes.append(_("A streak of bets is read as that many deals, won or lost."))
        when = "every"
    elif of == "deals" and when != "every":
        raise _unfit(_("A streak here is of wins or of losses, so the length of a streak of bets has no meaning."))
    elif when == "streak_above" and count == 0:  # Every streak is longer than that.
        when, count = "every", Fraction(1)
    return {"when": when, "count": int(count), "of": of}


def _amount_condition(on: dict[str, Any], bases: BaseBets | None, changes: list[str]) -> dict[str, Any]:
    comparison, subject = _word(on, "type", _COMPARISONS), _word(on, "profitType", ("profit", "loss", "balance"))
    is_above, is_inclusive = comparison.startswith("greater"), comparison.endswith("EqualTo")
    cents = _scaled_cents(on, bases, changes) if _number(on) else Fraction(0)
    if subject == "loss":
        changes.append(_("A loss is written as a profit below zero, so the comparison turns round."))
        cents, is_above, subject = -cents, not is_above, "profit"
    if cents != int(cents):
        changes.append(_("Coins come in whole cents, so the amount moves to a whole cent."))
    elif is_inclusive:
        changes.append(_("A rule has no “or equal to”, so the amount moves by one cent to include it."))
    # These bounds match exactly the whole numbers of cents that the block's comparison does.
    if is_above:
        return {"when": f"{subject}_above", "amount_cents": math.ceil(cents) - 1 if is_inclusive else math.floor(cents)}
    return {"when": f"{subject}_below", "amount_cents": math.floor(cents) + 1 if is_inclusive else math.ceil(cents)}


def _action(do: dict[str, Any], bases: BaseBets | None, changes: list[str]) -> dict[str, Any]:
    if "WinChance" in str(do.get("type")):
        raise _unfit(_("A win chance has no meaning in baccarat, where the cards fix the chances."))
    kind = _word(do, "type", (*_PERCENTAGES, *_AMOUNTS, *_PLAIN_ACTIONS))
    if kind in _PERCENTAGES:
        exact = (1 + _PERCENTAGES[kind] * _number(do) / 100) * FACTOR_UNIT
        if round(exact) != exact:
            changes.append(_("Its percentage is rounded to two decimals."))
        return {"then": "multiply", "factor": round(exact) / FACTOR_UNIT}
    if kind in _AMOUNTS:
        if not _number(do):
            raise _unfit(_("Its amount is 0."))
        if kind == "setAmount" and bases and _number(do) == bases.theirs:
            changes.append(_("Its amount is the base bet, so the rule resets the stake."))
            return {"then": "reset"}
        (then, sign), cents = _AMOUNTS[kind], _scaled_cents(do, bases, changes)
        if round(cents) != cents:
            changes.append(_("The stake is rounded to a cent."))
        return {"then": then, "stake_cents": sign * round(cents)}
    if kind == "switchOverUnder":
        changes.append(_("Baccarat has no over and under, so the rule switches between Player and Banker."))
    return {"then": _PLAIN_ACTIONS[kind]}


def _scaled_cents(part: dict[str, Any], bases: BaseBets | None, changes: list[str]) -> Fraction:
    """Return an amount as the same number of base bets, in cents."""
    if not bases:
        raise _NoBaseBetError
    cents = _number(part) / bases.theirs * bases.ours_cents
    if abs(cents) < 1:
        raise _unfit(_("Scaled to the base bet, its amount is less than a cent."))
    changes.append(_("Its amount is scaled to the base bet."))
    return cents


def _word(part: dict[str, Any], key: str, known: tuple[str, ...]) -> str:
    if key not in part:
        raise _unfit(_("“%(name)s” is missing.") % {"name": key})
    if part[key] not in known:
        raise _unfit(_("%(word)s has no meaning in baccarat.") % {"word": excerpt(str(part[key]))})
    return str(part[key])


def _number(part: dict[str, Any]) -> Fraction:
    """Return a value by its decimal digits. It may be a number or a number in quotes."""
    digits = str(part.get("value")).strip()
    if not re.fullmatch(r"-?[0-9]{1,20}(\.[0-9]{1,30})?(e[-+]?[0-9]{1,2})?", digits):
        raise _unfit(_("Its value is not a number that a rule can hold."))
    return Fraction(digits)


def _quoted(block: dict[str, Any]) -> str:
    on, do = block["on"], block["do"]
    if block.get("type") == "profit":
        condition = [on.get("profitType"), on.get("type"), on.get("value")]
    else:
        condition = [on.get("type"), on.get("value"), on.get("betType")]
    words = [*condition, "→", do.get("type"), do.get("value") != "0" and do.get("value")]
    return " ".join(word[:24] for word in words if word)


def _unfit(detail: str) -> RefusalError:
    return RefusalError("invalid_import", detail)
