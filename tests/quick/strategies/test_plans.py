import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino.baccarat.tableau import Winner
from casino.baccarat.tables import DEFAULT_TABLE
from casino.baccarat.verdict import Result
from casino.baccarat.wagers import total_stake_cents
from casino.strategies.plans import Plan, Run
from casino.strategies.presets import Preset
from casino.strategies.rules import read_rules
from casino.strategies.strategy_text import read_strategy_text, strategy_text
from ganbate.refusals import RefusalError
from tests.support import vectors
from tests.support.play import wagers
from tests.support.strategies import RULE_LISTS


def play(results, strategy=Preset.FLAT, *, base=None, balance=10**9, deals=100, **stops):
    """Results are W, L and P, at even money. Returns the layout before each and after the last, and the run."""
    rules = strategy if isinstance(strategy, Preset) else read_rules(strategy)
    run, layouts = Run(Plan(wagers(**(base or {"player": 100})), deals, rules, **stops), DEFAULT_TABLE), []
    for letter in [*results, None]:
        layout = run.next_wagers(balance + run.profit_cents)
        if layout:
            layouts.append(dict(layout))
        if not (layout and letter):
            return layouts, run
        mine, other = (Winner.BANKER, Winner.PLAYER) if "banker" in layouts[-1] else (Winner.PLAYER, Winner.BANKER)
        winner, result, sign = {"W": (mine, "win", 1), "L": (other, "loss", -1), "P": (Winner.TIE, "push", 0)}[letter]
        if not total_stake_cents(layout):
            result = "push"
        net = sign * total_stake_cents(layout)
        run.record(winner, Result(result), net, balance + run.profit_cents + net)
    raise AssertionError


def stakes(results, strategy):
    return [sum(layout.values()) // 100 for layout in play(results, strategy)[0]]


def rule(when, detail, then, **action):
    condition = {"count": detail[0], "of": detail[1]} if isinstance(detail, tuple) else {"amount_cents": detail}
    return {"when": when, **condition, "then": then, **action}


def add_one(when, detail):
    return rule(when, detail, "add", stake_cents=100)


@pytest.mark.parametrize(
    ("preset", "results", "expected"),
    [
        ("flat", "WLLW", [1, 1, 1, 1, 1]),
        ("martingale", "LLPLWL", [1, 2, 4, 4, 8, 1, 2]),
        ("paroli", "WPWWWLW", [1, 2, 2, 4, 1, 2, 1, 2]),
        ("1-3-2-6", "WWPWWWL", [1, 3, 2, 2, 6, 1, 3, 1]),
        ("dalembert", "WLLPLWWWW", [1, 1, 2, 3, 3, 4, 3, 2, 1, 1]),
    ],
)
def test_presets(preset, results, expected):
    assert stakes(results, Preset(preset)) == expected


@pytest.mark.parametrize(
    ("rules", "results", "expected"),
    [
        ([add_one("every", (2, "wins"))], "WLWLLWW", [1, 1, 1, 2, 2, 2, 2, 3]),
        ([add_one("every", (2, "deals"))], "WPLWL", [1, 1, 1, 2, 2, 3]),
        ([add_one("streak", (2, "losses"))], "LWLPLLL", [1, 1, 1, 1, 1, 2, 2, 3]),
        ([add_one("first_streak", (2, "losses"))], "LLLLWLL", [1, 1, 2, 2, 2, 2, 2, 3]),
        ([add_one("streak_above", (2, "wins"))], "WWWPWL", [1, 1, 1, 2, 2, 3, 3]),
        ([add_one("streak_below", (3, "losses"))], "LLLWL", [1, 2, 3, 3, 3, 4]),
        ([{"when": "winners", "pattern": "p-b b", "then": "add", "stake_cents": 100}], "WLPLPL", [1, 1, 1, 1, 2, 2, 2]),
        ([rule("every", (1, "losses"), "sit_out"), add_one("every", (1, "deals"))], "LLWL", [1, 0, 2, 3, 0]),
        ([{"when": "winners", "pattern": "B", "then": "sit_out"}], "LLWW", [1, 0, 0, 1, 1]),
        ([add_one("profit_above", 100)], "WWPL", [1, 1, 2, 2, 2]),
        ([add_one("profit_below", -100)], "LLW", [1, 1, 2, 2]),
        ([add_one("balance_above", 10**9)], "LWW", [1, 1, 1, 2]),
        ([add_one("balance_below", 10**9)], "WLL", [1, 1, 1, 2]),
        ([add_one("every", (1, "wins")), rule("every", (1, "wins"), "multiply", factor=3)], "W", [1, 6]),
        ([rule("every", (1, "wins"), "multiply", factor=3), add_one("every", (1, "wins"))], "W", [1, 4]),
        ([rule("every", (1, "wins"), "set", stake_cents=700), rule("every", (1, "losses"), "reset")], "WL", [1, 7, 1]),
    ],
)
def test_rules(rules, results, expected):
    assert stakes(results, rules) == expected


@pytest.mark.parametrize(
    ("action", "sides"), [("switch", "PBBPB"), ("follow", "PBBBP"), ("oppose", "PPPBB"), ("back_banker", "PBBBB")]
)
def test_side_rules_move_the_main_bet_only(action, sides):
    layouts, _ = play("LPWL", [rule("every", (1, "deals"), action)], base={"player": 100, "player_pair": 7})
    assert layouts == [{{"P": "player", "B": "banker"}[side]: 100, "player_pair": 7} for side in sides]


def test_each_spot_is_rounded_down_and_rounding_does_not_compound():
    layouts, _ = play("LLL", [rule("every", (1, "losses"), "multiply", factor=1.1)], base={"banker": 1000, "tie": 9})
    assert [tuple(layout.values()) for layout in layouts] == [(1000, 9), (1100, 9), (1210, 10), (1331, 11)]


@pytest.mark.parametrize(
    ("results", "strategy", "options", "deals", "stopped"),
    [
        ("WLW", Preset.FLAT, {"deals": 2}, 2, "completed"),
        ("LLLL", Preset.MARTINGALE, {"stop_loss_cents": 700}, 3, "stop_loss"),
        ("LLLL", Preset.MARTINGALE, {"stop_loss_cents": 699}, 2, "stop_loss"),
        ("W", Preset.FLAT, {"stop_loss_cents": 99}, 0, "stop_loss"),
        ("WLWWW", Preset.FLAT, {"stop_profit_cents": 200}, 4, "stop_profit"),
        ("LLL", Preset.MARTINGALE, {"balance": 699}, 2, "insufficient_coins"),
        ("LLL", Preset.MARTINGALE, {"base": {"tie": 5_000_000}}, 2, "table_maximum"),
        ("WLL", [rule("streak", (2, "losses"), "stop")], {}, 3, "rule"),
        ("LL", [rule("every", (1, "losses"), "add", stake_cents=-200)], {}, 1, "stake_too_small"),
        ("LL", [rule("every", (1, "losses"), "multiply", factor=0.5)], {"min_total_cents": 100}, 1, "stake_too_small"),
        ("PP", Preset.MARTINGALE, {"base": {"tie": 0}, "deals": 2}, 2, "completed"),
    ],
)
def test_why_a_run_stops(results, strategy, options, deals, stopped):
    _, run = play(results, strategy, **options)
    assert (run.deals, run.stopped) == (deals, stopped)


@given(st.text("WLP", max_size=60), st.sampled_from(Preset), st.integers(0, 3000))
def test_the_stop_on_loss_is_never_passed(results, preset, limit):
    assert play(results, preset, stop_loss_cents=limit)[1].profit_cents >= -limit


@given(st.text("WLP", max_size=16), st.sampled_from(Preset))
def test_pushes_move_no_progression(results, preset):
    assert stakes(results, preset)[-1] == stakes(results.replace("P", ""), preset)[-1]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ([], "1 to 20 rules"),
        ([rule("every", (1, "wins"), "stop")] * 21, "not 21"),
        ([rule("every", (1, "wins"), "stop"), rule("every", (0, "wins"), "stop")], "Rule 2: the count"),
        ([rule("every", (1, "ties"), "stop")], "wins, losses, deals"),
        ([rule("every", (1, "wins"), "multiply")], "“factor” is missing"),
        ([rule("every", (1, "wins"), "multiply", factor=1.00001)], "four decimals"),
        ([rule("every", (1, "wins"), "reset", factor=2)], "“factor” has no meaning"),
        ([rule("streak_above", (1, "deals"), "stop")], "not deals"),
        ([{"when": "winners", "pattern": "BTB", "then": "stop"}], "B for Banker"),
        ([rule("every", (1, "wins"), "back_player")], "neither Player nor Banker"),
        ([rule("balance_below", -1, "stop")], "from 0.00"),
        ([rule("every", (1, "wins"), "switch")], "neither Player nor Banker"),
    ],
)
def test_a_bad_rule_is_named(rules, cause):
    with pytest.raises(RefusalError, match=cause):
        play("", rules, base={"tie": 100})


@pytest.mark.parametrize("vector", vectors.load("staking"), ids=lambda vector: vector["system"])
def test_staking_vectors(vector):
    assert stakes(vector["results"], Preset(vector["system"]))[:-1] == vector["base_bets"]


def test_labouchere_plays_the_players_own_line_and_starts_it_again():
    layouts, _ = play("LWWW", Preset.LABOUCHERE, line=(2, 7))
    assert [layout["player"] // 100 for layout in layouts] == [9, 11, 7, 9, 9]


@pytest.mark.parametrize("line", [(), (0,), (1001,), (1,) * 21])
def test_a_bad_line_is_refused(line):
    with pytest.raises(RefusalError, match="1 to 20 whole numbers"):
        play("", Preset.LABOUCHERE, line=line)


@given(RULE_LISTS | st.sampled_from(Preset))
def test_a_strategy_reads_back_from_its_text(strategy):
    line = (4, 1) if strategy is Preset.LABOUCHERE else (1, 2, 3)
    assert read_strategy_text(strategy_text(strategy, line)) == (strategy, line)


def test_the_text_of_shared_links_stays_the_same():
    rules = [rule("streak", (2, "losses"), "multiply", factor=1.5), rule("profit_below", -500, "set", stake_cents=100)]
    assert strategy_text(read_rules(rules)) == "streak 2 losses multiply 1.5;profit_below -500 set 100"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "neither a preset"),
        ("flat 2", "neither a preset"),
        ("every 1 wins", "“then” is missing"),
        ("every 1 wins reset;every", "Rule 2"),
        ("every 1 wins add 1 2", "Rule 1: “2” is left over"),
    ],
)
def test_bad_text_is_named(text, cause):
    with pytest.raises(RefusalError, match=cause):
        read_strategy_text(text)
