import json
import operator
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casino.strategies.files.formats import export_text, link_query, read_import
from casino.strategies.files.rows import Row
from casino.strategies.files.stake import BaseBets, convert
from casino.strategies.rules import read_rules
from casino.strategies.strategy_text import strategy_text
from ganbate.refusals import RefusalError
from tests.support.strategies import RULE_LISTS, stake_block

DOUBLE = [{"when": "every", "count": 1, "of": "losses", "then": "multiply", "factor": 2}]
BLOCKS = [stake_block("every 1 lose", "increaseByPercentage 100")]
EXPORT = """{"format":"ganbate-strategies","version":1,"strategies":[
{"name":"倍 up","rules":"every 1 losses multiply 2"}
]}
"""
LINK = "https://baccarat.example/strategies?strategy=every+1+losses+multiply+2&name=%E5%80%8D+up"


def read(document):
    return read_import((document if isinstance(document, str) else json.dumps(document)).encode())


def converted(on, do):
    """What a block becomes when one of its currency is one Coin."""
    return convert(read([stake_block(on, do)])[0].blocks, BaseBets(Fraction(10), 1000))[0]


def test_the_export_and_the_link_keep_their_form():
    assert export_text([("倍 up", read_rules(DOUBLE))]) == EXPORT
    assert link_query("倍 up", read_rules(DOUBLE)) == LINK.partition("?")[2]


@settings(max_examples=25)
@given(RULE_LISTS)
def test_any_rules_come_back_from_an_export_and_a_link(rules):
    for text in (export_text([('a&b "#', rules)]), "/strategies?" + link_query('a&b "#', rules)):
        assert [(each.name, each.rules) for each in read(text)] == [('a&b "#', rules)]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_every_encoding_of_json_reads_the_same(encoding, mark):
    assert read_import((mark + EXPORT.replace("\n", "\r\n")).encode(encoding)) == read(EXPORT)


@pytest.mark.parametrize(
    ("document", "name"),
    [
        (f"```json\n{EXPORT}```", "倍 up"),
        (f" <{LINK[:50]}\n{LINK[50:]}#top> ", "倍 up"),
        ("every 1 losses multiply 2", "Imported strategy"),
        ("Every 1 losses multiply 2", "Imported strategy"),
        ("every 1 losses multiply 2;", "Imported strategy"),
        ("every 1 losses\nmultiply 2", "Imported strategy"),
        ("// Mine\nevery 1 losses multiply 2", "Imported strategy"),
        (LINK.removeprefix("https:"), "倍 up"),
        (EXPORT.replace(":1,", ':"1",'), "倍 up"),
        (f"strategy = {json.dumps({'label': 'Dice', 'blocks': BLOCKS})};", "Dice"),
        (f"// See https://example.com\r\n/* Dice */\nconst blocks={json.dumps(BLOCKS)} ;\n", "Imported strategy"),
        (DOUBLE, "Imported strategy"),
        ({"strategies": [{"name": "Mine", "rules": DOUBLE}]}, "Mine"),
        ({"label": "Dice", "isDefault": False, "blocks": BLOCKS}, "Dice"),
        ([{"label": "x" * 40, "blocks": BLOCKS}], "x" * 32),
        ({"name": "Shared", "options": {"conditions": {"blocks": BLOCKS}}}, "Shared"),
        (BLOCKS, "Imported strategy"),
    ],
)
def test_each_shape_is_read(document, name):
    rows = [Row(0, each, each.name) for each in read(document)]
    assert [(row.name, row.rules, row.notes) for row in rows] == [(name, read_rules(DOUBLE), [])]


@pytest.mark.parametrize("between", ["\n", "\r\n", "\r", ";\n", " \n\n  "])
def test_rules_are_read_one_to_a_line(between):
    lines = ["Every 1 wins reset", "Streak_above 2 losses add 100", "winners BP switch", ""]
    (found,) = read(between.join(lines))
    assert strategy_text(found.rules) == "every 1 wins reset;streak_above 2 losses add 100;winners BP switch"


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b" \n", "empty"),
        ("`\u2003`".encode(), "empty"),
        (b"\x89PNG\r\n\x1a\n", "not text"),
        (b"name,rules", "neither JSON nor a shared link"),
        (EXPORT[:80].encode(), "ends too early"),
        (b'{\n"a": oops}', "line 2, column 6"),
        (b"[" * 50_000, "nested too deeply"),
        (b"[" + b"9" * 5000 + b"]", "too many digits"),
        (b"[]" + b" " * 63_999, "64,000 bytes"),
        (b"// Mine", "only a comment"),
        (b"// Mine\nstrategy = {oops};", "line 2, column 13"),
        (b"every 1 wins reset please", "Rule 1: “please” is left over"),
        (b"every 1 wins stop\nevery 2 wins set 5 coins", "Rule 2: “coins” is left over"),
        (EXPORT.replace(":1,", ":null,").encode(), "names no version"),
        (b"[]", "no strategies"),
        (b"[1, 2]", "Strategy 1: This JSON is not a strategy"),
        (b'[{"when": "every"}, 3]', "not a list of objects"),
        (b'{"blocks": 3}', "not a list"),
        (b'{"blocks": [null]}', "Block 1 lacks"),
        (b'{"label": "\\ud800", "blocks": []}', "lone surrogate"),
        (b'{"label": "\\u0000", "blocks": []}', "NUL"),
        (EXPORT.replace(":1,", ":3,").encode(), "version “3”"),
        (EXPORT.replace("multiply 2", "multiply 0").encode(), "Rule 1: the factor"),
        (json.dumps([{"rules": DOUBLE}] * 51).encode(), "51 strategies"),
        (b"https://baccarat.example/coins", "holds no strategy"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_import_is_refused_with_its_cause(raw, cause):
    with pytest.raises(RefusalError, match=cause):
        read_import(raw)


@pytest.mark.parametrize(
    ("on", "do", "rule", "note"),
    [
        ("every 3 bet", "resetAmount 0", "every 3 deals reset", ""),
        ("everyStreakOf 2 win", "decreaseByPercentage 12.5", "streak 2 wins multiply 0.875", ""),
        ("firstStreakOf 4 lose", "stop 0", "first_streak 4 losses stop", ""),
        ("streakGreaterThan 2 lose", "stop 0", "streak_above 2 losses stop", ""),
        ("streakGreaterThan 0 lose", "stop 0", "every 1 losses stop", ""),
        ("streakLowerThan 2 win", "stop 0", "streak_below 2 wins stop", ""),
        ("everyStreakOf 5 bet", "stop 0", "every 5 deals stop", "streak of bets"),
        ("every 1 win", "switchOverUnder 0", "every 1 wins switch", "Player and Banker"),
        ("every 1 win", "increaseByPercentage 33.333", "every 1 wins multiply 1.3333", "rounded"),
        ("every 1 win", "addToAmount 1.1", "every 1 wins add 110", "scaled"),
        ("every 1 win", "subtractFromAmount 0.256", "every 1 wins add -26", "rounded to a cent"),
        ("every 1 win", "setAmount 5", "every 1 wins set 500", "scaled"),
        ("greaterThanOrEqualTo 10 profit", "stop 0", "profit_above 999 stop", "or equal to"),
        ("greaterThan 10 loss", "stop 0", "profit_below -1000 stop", "turns round"),
        ("lowerThan 10 balance", "stop 0", "balance_below 1000 stop", "scaled"),
        ("every 1 win", "setAmount 10", "every 1 wins reset", "is the base bet"),
        ("greaterThan 0 profit", "resetAmount 0", "profit_above 0 reset", ""),
        ("greaterThan 0.0005 profit", "stop 0", "", "less than a cent"),
        ("firstStreakOf 5 bet", "stop 0", "", "streak of bets"),
        ("every 1 win", "setWinChance 49.5", "", "win chance"),
        ("every 1 win", "addToAmount 0.00000001", "", "less than a cent"),
        ("every 1 win", "decreaseByPercentage 100", "", "the factor is above 0"),
        ("every 1 win", "increaseByPercentage 1e99", "", "the factor is above 0"),
        ("every 1.5 win", "stop 0", "", "whole number"),
        ("every NaN win", "stop 0", "", "not a number"),
        ("every 1 win", "addMines 1", "", "“addMines” has no meaning"),
    ],
)
def test_each_block_of_stakes_becomes_a_rule_or_is_named(on, do, rule, note):
    block = converted(on, do)
    assert strategy_text((block.rule,) if block.rule else ()) == rule
    assert note in block.reason
    assert bool(note) == bool(block.reason)


def test_nesting_that_only_just_parses_is_refused_too():
    for depth in range(800, 1000):
        with pytest.raises(RefusalError):
            read('[{"when":' + "[" * depth + "]" * depth + "}]")


COMPARISONS = {
    "greaterThan": operator.gt,
    "greaterThanOrEqualTo": operator.ge,
    "lowerThan": operator.lt,
    "lowerThanOrEqualTo": operator.le,
}


@given(
    st.sampled_from(list(COMPARISONS)),
    st.sampled_from(["profit", "loss"]),
    st.sampled_from([-5, -4, -3, -2, 0, 2, 3, 4]),
)
def test_an_amounts_rule_matches_the_same_profits_as_its_block(comparison, subject, half_cents):
    amount = Decimal(half_cents) / 200
    rule = converted(f"{comparison} {amount} {subject}", "stop 0").rule
    for cents in range(-6, 7):
        matches = cents > rule.amount_cents if rule.when == "profit_above" else cents < rule.amount_cents
        assert matches == COMPARISONS[comparison](cents if subject == "profit" else -cents, amount * 100)


def test_a_strategy_that_cannot_be_saved_says_why_and_spares_the_rest():
    dice_only = [stake_block("every 1 win", "resetWinChance 0")]
    hopeless, sound = read([{"blocks": dice_only}, {"blocks": BLOCKS + dice_only}])
    assert "no block with a meaning" in hopeless.problem
    assert convert(hopeless.blocks, None)[0].quoted == "every 1 win → resetWinChance"
    assert not sound.problem
