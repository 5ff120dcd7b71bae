import re
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ganbate.money import format_coins, format_signed_coins, parse_coins
from ganbate.refusals import RefusalError
from tests.support import vectors

AMOUNTS = vectors.load("amounts")


@pytest.mark.parametrize(("typed", "cents"), AMOUNTS["read"].items())
def test_amounts_are_read_as_meant(typed, cents):
    assert parse_coins(typed) == cents


@pytest.mark.parametrize(("typed", "cause"), AMOUNTS["refused"].items())
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(RefusalError, match=re.escape(cause)):
        parse_coins(typed)


def test_every_digit_of_every_script_is_read():
    digits = [digit for digit in map(chr, range(sys.maxunicode)) if digit.isdecimal()]
    assert [parse_coins(digit) for digit in digits] == [100 * unicodedata.decimal(digit) for digit in digits]


@given(st.integers(0, 10**15))
def test_what_is_shown_can_be_typed_back(cents):
    assert parse_coins(format_coins(cents)) == cents


def test_signs():
    assert [format_signed_coins(cents) for cents in (-123405, -5, 0, 5)] == ["−1,234.05", "−0.05", "0.00", "+0.05"]
