"""The rules of a custom strategy, and the JSON in which they are sent to the API and saved."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any, TypeVar

from ganbate.i18n.words import gettext as _
from ganbate.money import format_coins
from ganbate.refusals import RefusalError

MAX_RULES = 20
MAX_COUNT = 10_000
MAX_FACTOR = 1000
MAX_AMOUNT_CENTS = 10**15
MAX_PATTERN_LENGTH = 12
FACTOR_UNIT = 10_000

Choice = TypeVar("Choice", bound=StrEnum)


class Condition(StrEnum):
    EVERY = "every"
    STREAK = "streak"
    FIRST_STREAK = "first_streak"
    STREAK_ABOVE = "streak_above"
    STREAK_BELOW = "streak_below"
    WINNERS = "winners"
    PROFIT_ABOVE = "profit_above"
    PROFIT_BELOW = "profit_below"
    BALANCE_ABOVE = "balance_above"
    BALANCE_BELOW = "balance_below"


class Counted(StrEnum):
    WINS = "wins"
    LOSSES = "losses"
    DEALS = "deals"


class Action(StrEnum):
    MULTIPLY = "multiply"
    ADD = "add"
    SET = "set"
    RESET = "reset"
    SWITCH = "switch"
    FOLLOW = "follow"
    OPPOSE = "oppose"
    BACK_PLAYER = "back_player"
    BACK_BANKER = "back_banker"
    SIT_OUT = "sit_out"
    STOP = "stop"


# These count wins or losses in a row, and never deals.
STREAK_LENGTH_CONDITIONS = (Condition.FIRST_STREAK, Condition.STREAK_ABOVE, Condition.STREAK_BELOW)
COUNTING_CONDITIONS = (Condition.EVERY, Condition.STREAK, *STREAK_LENGTH_CONDITIONS)
SIDE_ACTIONS = (Action.SWITCH, Action.FOLLOW, Action.OPPOSE, Action.BACK_PLAYER, Action.BACK_BANKER)


@dataclass(frozen=True, slots=True)
class Rule:
    when: Condition
    then: Action
    count: int = 0
    of: Counted = Counted.DEALS
    amount_cents: int = 0
    factor_units: int = 0
    stake_cents: int = 0
    pattern: str = ""
    # Stored receipts hash these fields, so never change the list. Give a new field a default instead.
    RECEIPT_FIELDS = ("when", "then", "count", "of", "amount_cents", "factor_units", "stake_cents")


def count_matches(rule: Rule, total: Any, streak: Any) -> Any:
    """Say whether a rule on wins or losses matches, just after one. The counts are integers, or arrays of them."""
    match rule.when:
        case Condition.FIRST_STREAK:
            return streak == rule.count
        case Condition.STREAK_ABOVE:
            return streak > rule.count
        case Condition.STREAK_BELOW:
            return streak < rule.count
    return (total if rule.when is Condition.EVERY else streak) % rule.count == 0


def read_rules(records: Sequence[Mapping[str, Any]]) -> tuple[Rule, ...]:
    check_rule_count(len(records))
    rules = []
    for number, record in enumerate(records, start=1):
        try:
            rules.append(read_rule(record))
        except RefusalError as refusal:
            raise refusal.about(_("Rule %(number)s") % {"number": number}) from None
    return tuple(rules)


def check_rule_count(count: int) -> None:
    if not 1 <= count <= MAX_RULES:
        raise _invalid(
            _("A custom strategy has 1 to %(most)s rules, not %(count)s.") % {"most": MAX_RULES, "count": count}
        )


def read_rule(record: Mapping[str, Any]) -> Rule:
    unread = dict(record)
    when, then = _choice(unread, "when", Condition), _choice(unread, "then", Action)
    details: dict[str, Any] = {}
    if when in COUNTING_CONDITIONS:
        complaint = _("the count is from 1 to %(most)s.") % {"most": f"{MAX_COUNT:,}"}
        details["count"] = _integer(unread, "count", 1, MAX_COUNT, complaint)
        details["of"] = _choice(unread, "of", Counted)
        if when in STREAK_LENGTH_CONDITIONS and details["of"] is Counted.DEALS:
            raise _invalid(_("this condition counts wins or losses, not deals."))
    elif when is Condition.WINNERS:
        details["pattern"] = read_pattern(_take(unread, "pattern"))
    else:
        lowest = -MAX_AMOUNT_CENTS if when.startswith("profit") else 0
        details["amount_cents"] = _cents(unread, "amount_cents", lowest)
    if then is Action.MULTIPLY:
        details["factor_units"] = _factor_units(_take(unread, "factor"))
    elif then in (Action.ADD, Action.SET):
        details["stake_cents"] = _cents(unread, "stake_cents", -MAX_AMOUNT_CENTS if then is Action.ADD else 1)
    if unread:
        raise _invalid(
            _("“%(name)s” has no meaning with “%(condition)s” and “%(action)s”.")
            % {"name": min(unread), "condition": when, "action": then}
        )
    return Rule(when, then, **details)


def rule_record(rule: Rule) -> dict[str, Any]:
    """Return a rule as the JSON from which `read_rule` makes it. The condition's fields come before the action's."""
    record: dict[str, Any] = {"when": rule.when.value}
    if rule.when in COUNTING_CONDITIONS:
        record |= {"count": rule.count, "of": rule.of.value}
    elif rule.pattern:
        record["pattern"] = rule.pattern
    else:
        record["amount_cents"] = rule.amount_cents
    record["then"] = rule.then.value
    if rule.then is Action.MULTIPLY:
        whole, rest = divmod(rule.factor_units, FACTOR_UNIT)
        record["factor"] = rule.factor_units / FACTOR_UNIT if rest else whole
    elif rule.then in (Action.ADD, Action.SET):
        record["stake_cents"] = rule.stake_cents
    return record


def read_pattern(typed: Any, most: int = MAX_PATTERN_LENGTH) -> str:
    """Return a pattern of winners, which may be typed in either case and with spaces, commas or hyphens."""
    pattern = re.sub(r"[\s,-]", "", unicodedata.normalize("NFKC", typed)).upper() if isinstance(typed, str) else ""
    if not re.fullmatch(f"[BP]{{1,{most}}}", pattern):
        raise _invalid(
            _("the pattern is 1 to %(most)s letters, B for Banker and P for Player, as in BBP.") % {"most": most}
        )
    return pattern


def _take(unread: dict[str, Any], name: str) -> Any:
    if name not in unread:
        raise _invalid(_("“%(name)s” is missing.") % {"name": name})
    return unread.pop(name)


def _choice(unread: dict[str, Any], name: str, choices: type[Choice]) -> Choice:
    try:
        return choices(_take(unread, name))
    except ValueError:
        raise _invalid(_("“%(name)s” is one of %(choices)s.") % {"name": name, "choices": ", ".join(choices)}) from None


def _integer(unread: dict[str, Any], name: str, lowest: int, highest: int, complaint: str) -> int:
    value = _take(unread, name)
    if type(value) is not int or not lowest <= value <= highest:
        raise _invalid(complaint)
    return value


def _cents(unread: dict[str, Any], name: str, lowest: int) -> int:
    complaint = _("the amount is from %(least)s to %(most)s Coins.") % {
        "least": format_coins(lowest),
        "most": format_coins(MAX_AMOUNT_CENTS),
    }
    return _integer(unread, name, lowest, MAX_AMOUNT_CENTS, complaint)


def _factor_units(factor: Any) -> int:
    """Return a factor in ten-thousandths. It is read by its decimal digits, so 1.1 is exactly eleven tenths."""
    if type(factor) in (int, float) and 0 < factor <= MAX_FACTOR:
        units = Decimal(str(factor)) * FACTOR_UNIT
        if units == int(units):
            return int(units)
    raise _invalid(
        _("the factor is above 0 and at most %(most)s, with up to four decimals.") % {"most": f"{MAX_FACTOR:,}"}
    )


def _invalid(detail: str) -> RefusalError:
    return RefusalError("invalid_rule", detail)
