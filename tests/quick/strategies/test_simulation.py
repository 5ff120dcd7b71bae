"""The NumPy simulation, held to `Run` and to exact counts."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casino.baccarat.expectation import expectation_of
from casino.baccarat.odds import table_odds
from casino.baccarat.spots import Spot
from casino.baccarat.tables import TABLES
from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.strategies.plans import Plan, Stop
from casino.strategies.presets import Preset
from casino.strategies.simulation.endings import endings_of
from casino.strategies.simulation.levels import Levels
from casino.strategies.simulation.results import runs_within_limit, simulate
from casino.strategies.simulation.runs import Purse
from casino.strategies.strategy_text import read_strategy_text
from ganbate.refusals import RefusalError
from tests.support import vectors
from tests.support.one_at_a_time import assert_as_run_plays
from tests.support.play import wagers
from tests.support.strategies import RULE_LISTS

HUGE = 10**15
RICH = Purse(10**12, 0)
LAYOUTS = st.sampled_from(
    [
        wagers(banker=100),
        wagers(player=333, tie=7, perfect_pair=0, banker_bonus=41),
        wagers(tie=100, player=100),
        wagers(banker=60_000, either_pair=1),
        wagers(player=0),
    ]
)
MAYBE = st.none() | st.integers(1, 30_000)
PURSES = st.builds(Purse, st.sampled_from([2000, 50_000, 10**10]), st.sampled_from([0, 1500, 5_000_000]), MAYBE, MAYBE)


@settings(max_examples=12)
@pytest.mark.parametrize("preset", Preset)
@given(LAYOUTS, PURSES, MAYBE, MAYBE, st.lists(st.integers(1, 9), min_size=1, max_size=5))
def test_presets_play_as_run_does(preset, layout, purse, stop_loss, stop_profit, line):
    assert_as_run_plays(Plan(layout, 60, preset, stop_loss, stop_profit, line=tuple(line)), purse)


@pytest.mark.parametrize("layout", [wagers(banker=1), wagers(tie=1)], ids=["banker", "tie"])
@pytest.mark.parametrize("preset", Preset)
def test_long_runs_of_presets_play_as_run_does(preset, layout):
    assert_as_run_plays(Plan(layout, 500, preset), RICH, EIGHT_DECK)


@given(RULE_LISTS, LAYOUTS, PURSES, MAYBE, MAYBE, st.sampled_from([1, 100]))
def test_random_rule_lists_play_as_run_does(rules, layout, purse, stop_loss, stop_profit, least):
    assert_as_run_plays(Plan(layout, 30, rules, stop_loss, stop_profit, least), purse)


@settings(max_examples=80)
@given(RULE_LISTS, LAYOUTS)
def test_random_rule_lists_that_never_say_stop_play_as_run_does(rules, layout):
    kept = tuple(rule for rule in rules if rule.then != "stop" and rule.factor_units not in (1, 10**7))
    assert_as_run_plays(Plan(layout, 80, kept or Preset.FLAT), Purse(10**9, 50_000))


@pytest.mark.parametrize(
    "text",
    [
        "every 1 deals multiply 0.5;every 1 deals add 187",
        "every 1 wins multiply 1.1;every 1 losses multiply 0.9091",
        ";".join(["every 1 deals multiply 999.9999"] * 9 + ["every 1 deals multiply 0.001"] * 9),
        ";".join(f"every 1 wins {then}" for then in (f"add {-HUGE}", "multiply 1000", "multiply 0.001", f"add {HUGE}")),
        "every 1 deals multiply 0.0001;" * 8 + "every 1 deals multiply 1000;" * 11 + "every 1 deals add 100",
        ";".join(
            f"every 1 {then}"
            for then in ["deals multiply 1000"] * 8
            + ["wins add -7", f"losses set {HUGE}", "losses multiply 1000", "losses multiply 123.4567"]
            + ["deals multiply 0.0001"] * 4
            + ["wins multiply 0.0001"] * 2
        ),
        "every 1 wins multiply 1000;" * 19 + "every 1 losses add 1",
    ],
    ids=["a limit never reached", "endless decimals", "past 64 bits", "below zero", "past 30 decimals", "set", "vast"],
)
def test_stakes_are_exact_where_floats_or_64_bits_would_not_be(text):
    assert_as_run_plays(Plan(wagers(player=67, tie=33), 150, read_strategy_text(text)[0]), RICH)


def test_a_vast_stake_stays_in_machine_integers():
    levels = Levels(2, 123, with_decimals=True)
    for factor_units in [10**7] * 10 + [10] * 10:
        levels.multiply(np.array([0]), factor_units)
    (stakes,) = levels.split([123])
    assert (stakes.tolist(), stakes.dtype) == ([123, 123], np.int64)


@pytest.mark.parametrize("slug", TABLES)
def test_endings_are_drawn_with_their_exact_chances(slug):
    endings, count = endings_of(TABLES[slug]), 2_000_000
    seen = np.bincount(next(endings.draw("test", count)), minlength=len(endings.all))
    total = sum(ending.ways for ending in endings.all)
    for ending, times in zip(endings.all, seen, strict=True):
        assert abs(times - (mean := count * ending.ways / total)) < 4.5 * sqrt(mean) + 1


def test_the_chance_of_ruin_is_the_exactly_counted_one():
    """Count every path of a Martingale on Player, from 20 base bets, over 40 deals."""
    chance = {name: Fraction(text) for name, text in vectors.load("odds")["single-deck"]["outcomes"].items()}
    states, ruin = {(20, 1): Fraction(1)}, Fraction(0)
    for _ in range(40):
        following = Counter()
        for (balance, stake), share in states.items():
            if stake > balance:
                ruin += share
                continue
            following[balance + stake, 1] += share * chance["player"]
            following[balance - stake, stake * 2] += share * chance["banker"]
            following[balance, stake] += share * chance["tie"]
        states = following
    runs = 200_000
    found = simulate(SINGLE_DECK, Plan(wagers(player=100), 40, Preset.MARTINGALE), Purse(2000, 0), runs=runs, seed="1")
    assert abs(found.stops[Stop.INSUFFICIENT_COINS] / runs - ruin) < 4 * sqrt(ruin * (1 - ruin) / runs)


@pytest.mark.parametrize("preset", Preset)
def test_every_system_costs_the_edge_on_what_it_wagers(preset):
    found = simulate(SINGLE_DECK, Plan(wagers(banker=1000), 100, preset), Purse(100_000, 0), runs=4000, seed="1")
    edge = table_odds(SINGLE_DECK).spots[Spot.BANKER].edge
    assert abs(found.expected_cost_cents - edge * found.mean_wagered_cents) <= 1
    assert abs(found.mean_net_cents + found.expected_cost_cents) < 4 * found.nets_cents.std() / sqrt(found.runs)


def test_the_expected_cost_counts_the_rebate_and_the_rounding():
    layout = tuple(wagers(banker=101, tie=3))
    found = simulate(SINGLE_DECK, Plan(layout, 1000), Purse(10**6, 5_000_000), runs=2000, seed="1")
    assert abs(found.expected_cost_cents + 1000 * expectation_of(SINGLE_DECK, layout, rebated=True).net_cents) < 2


def test_the_snapshots_end_on_the_final_nets():
    found = simulate(SINGLE_DECK, Plan(wagers(banker=100), 250, stop_loss_cents=300), RICH, runs=100, seed="1")
    first, *_, last = found.snapshots
    assert (first, last.deals) == ((0, [0] * 5, [0] * 3), 250)
    assert last.percentiles_cents == found.nets_cents[[5, 25, 50, 75, 95]].tolist()


def test_a_seed_draws_the_same_endings_in_every_release():
    endings = endings_of(SINGLE_DECK)
    assert "".join(endings.all[place].winner[0] for place in next(endings.draw("1", 24))) == "pbppbptpbbpbpbpbpppbbppp"


@pytest.mark.parametrize(
    ("slug", "deals", "strategies", "most"),
    [
        ("single-deck", 1000, 2, 10_000),
        ("single-deck", 1000, 4, 5000),
        ("single-deck", 10_000, 1, 1000),
        ("classic", 1000, 1, 10_000),
        ("classic", 1000, 4, 2500),
    ],
)
def test_the_limit(slug, deals, strategies, most):
    table = TABLES[slug]
    assert (
        runs_within_limit(None, deals, strategies, table) == runs_within_limit(most, deals, strategies, table) == most
    )
    with pytest.raises(RefusalError, match=f"1 to {most:,} runs"):
        runs_within_limit(most + 1, deals, strategies, table)
