"""Factors, percentages and counts as people type them into the auto-bet form."""

import re
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from hypothesis import example, given
from hypothesis import strategies as st

from casino.strategies.forms import read_plan, rule_row
from casino.strategies.rules import FACTOR_UNIT, MAX_FACTOR
from ganbate.refusals import RefusalError


def plan(**fields):
    return read_plan(QueryDict(urlencode({"tie": "10", "deals": "5", **fields})))


def factor(typed):
    rule = {"rule_when": "every", "rule_count": "1", "rule_of": "wins", "rule_then": "multiply", "rule_value": typed}
    return plan(mode="custom", **rule).strategy[0].factor_units / FACTOR_UNIT


def percent(typed):
    return plan(mode="simple", on_win="raise", win_percent=typed).strategy[0].factor_units / FACTOR_UNIT


def deals(typed):
    return plan(deals=typed).deals


def profit(typed):
    return plan(mode="custom", rule_when="profit_below", rule_amount=typed, rule_then="stop").strategy[0].amount_cents


def line(typed):
    return plan(preset="labouchere", line=typed).line


READ = {
    line: dict.fromkeys(["", "1 2 3", "1,2,3", "1-2-3", " [1, 2, 3] ", "١، ٢، ٣", "１、２、３"], (1, 2, 3))
    | {"5": (5,), "1,200": (1, 200), "2, 1,000": (2, 1000)},
    factor: {"1.125": 1.125, "1,125": 1.125, "1,0625": 1.0625, "0.500": 0.5, "× 1。5": 1.5, "２ｘ": 2, "١٫٠٠٠": 1},
    percent: {"1125": 12.25, "1,25": 1.0125, "12.5 %": 1.125, "%50": 1.5, "٥٠٪": 1.5, "５０％": 1.5, "1 000": 11},
    deals: {"1K": 1000, "2.5k": 2500, "1.000": 1000, "10,000": 10_000, "1.125K": 1125, "١٢٥": 125, "20.0": 20},
    profit: {"-1K": -100_000, "－１９。１０": -1910, "\u061c-١٢٥": -12_500},
}


@pytest.mark.parametrize(("read", "typed"), [(read, typed) for read in READ for typed in READ[read]])
def test_a_number_is_read_as_meant(read, typed):
    assert read(typed) == READ[read][typed]


@pytest.mark.parametrize(
    ("read", "typed", "message"),
    [
        (factor, "1,000", "two ways. Type 1000 or 1."),
        (factor, "1.000", "two ways. Type 1000 or 1."),
        (factor, "1.00001", "more than four decimals"),
        (factor, "2 Coins", "is not a factor"),
        (percent, "1,125", "two ways. Type 1125 or use at most two decimals."),
        (percent, "1.500%", "two ways. Type 1500 or 1.5."),
        (percent, "12,345", "more than two decimals"),
        (percent, "half", "is not a percentage"),
        *((line, typed, "is not whole numbers from 1 to 1,000") for typed in ("1.5 2", "1 0", "1, -2", "1001", "a")),
        (line, "1 " * 21, "at most 20 numbers, not 21"),
        (line, "1" * 201, "at most 200 characters"),
        (deals, "20.000", "a run has 1 to 10,000"),
        (deals, "1.2345K", "not a whole number"),
        (deals, "ten", "is not a count. Type a number such as 20."),
    ],
)
def test_a_refusal_gives_advice_that_can_be_followed(read, typed, message):
    with pytest.raises(RefusalError, match=re.escape(message)):
        read(typed)
    for advised in re.findall(r"\d+(?:\.\d+)?", message.partition("Type")[2]):
        assert read(advised) > 0


@given(st.integers(1, MAX_FACTOR * FACTOR_UNIT))
@example(1)
@example(11_250)
@example(9_999_999)
@example(10_000_000)
def test_a_saved_factor_is_shown_so_that_it_reads_back(units):
    assert factor(rule_row({"factor": units / FACTOR_UNIT})["value"]) == units / FACTOR_UNIT
