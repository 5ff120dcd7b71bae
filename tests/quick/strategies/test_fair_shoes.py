"""Setting a result on recorded shoes beside fairly dealt ones."""

from itertools import islice, product
from math import prod, sqrt
from statistics import NormalDist

import pytest
from django.http import HttpRequest

from casino.baccarat.odds import table_odds
from casino.baccarat.tables import TABLES
from casino.strategies.plans import LETTER_OF, Plan
from casino.strategies.presets import Preset
from casino.strategies.shoe_play import ShoePlay
from casino.strategies.simulation import fair_shoes
from casino.strategies.simulation.endings import endings_of
from casino.strategies.simulation.long_runs import LongRuns
from casino.strategies.strategy_text import read_strategy_text
from ganbate.refusals import RefusalError
from ganbate.web.slices import finish
from tests.support.play import wagers

CLASSIC = TABLES["classic"]
CHANCES = {LETTER_OF[winner]: float(chance) for winner, chance in table_odds(CLASSIC).outcomes.items()}


def plan(text, cents=100):
    return Plan(wagers(player=cents), 1, read_strategy_text(text)[0])


def fair(played, lengths, net_cents):
    return finish(HttpRequest(), fair_shoes.fair_steps(CLASSIC, played, lengths, [net_cents]))


@pytest.fixture(autouse=True)
def _fewer_hands(monkeypatch):
    monkeypatch.setattr(fair_shoes, "_HANDS_IN_ALL", 1_000_000)


def test_short_shoes_give_the_exactly_counted_chance_and_cost():
    played, chance, mean = plan("chop | martingale | each_shoe", 10_000), 0, 0
    for letters in map("".join, product("BPT", repeat=7)):
        net = sum(hand.net_cents for hand in ShoePlay(CLASSIC, played, [letters[:4], letters[4:]]))
        chance += prod(map(CHANCES.get, letters)) * (net >= 10_000)
        mean += prod(map(CHANCES.get, letters)) * net
    found = fair(played, [4, 3], 10_000)
    assert (found.shoes, found.runs, found.has_margin) == (2, 10_000, True)
    assert found.runs_as_good / found.runs == pytest.approx(chance, abs=0.015)
    assert found.expected_cost_cents == pytest.approx(-mean, rel=0.02)


@pytest.mark.parametrize("lengths", [[60, 100] * 3000, [479_000, 1000]], ids=["many shoes", "a vast shoe"])
def test_stretches_that_are_joined_give_what_the_normal_curve_does(lengths):
    hands, edge = sum(lengths), CHANCES["B"] - CHANCES["P"]
    mean, spread = -100 * edge * hands, 100 * sqrt(hands * (1 - CHANCES["T"]))
    found = fair(plan("flat"), lengths, round(mean + spread))
    assert (found.shoes, found.has_margin) == (len(lengths), False)
    assert found.runs_as_good / found.runs == pytest.approx(NormalDist().cdf(-1), abs=0.03)
    assert (found.expected_cost_cents, found.mean_wagered_cents) == pytest.approx((-mean, 100 * hands), rel=0.001)


def test_a_joined_run_ends_where_a_stretch_passes_the_maximum():
    found = fair(plan("ladder 1 2 4 on loss", 50_000_00), [80] * 200, 0)
    assert found.mean_wagered_cents < 20 * 50_000_00


@pytest.mark.parametrize("staking", ["martingale", "dalembert", "fibonacci", "labouchere", "oscars_grind"])
@pytest.mark.parametrize("selection", ["always", "road small_road"])
def test_long_runs_are_played_as_the_definition_plays_them(selection, staking):
    played = Plan(wagers(banker=4_000_01, tie=300_00), 1, read_strategy_text(f"{selection} | {staking}")[0])
    lengths, runs, endings = [30, 250, 1, 60], 6, endings_of(CLASSIC)
    found = finish(HttpRequest(), LongRuns(CLASSIC, played).steps(lengths, runs, "1"))
    winners = endings.winners[list(islice(endings.draw("1", len(lengths) * runs), max(lengths)))]
    for run in range(runs):
        shoes = ["".join("TPB"[code] for code in winners[:n, place * runs + run]) for place, n in enumerate(lengths)]
        hands = list(ShoePlay(CLASSIC, played, shoes))
        assert found.profit_cents[run] == sum(hand.net_cents for hand in hands)
        assert found.wagered_cents[run] == sum(hand.stake_cents for hand in hands)


def test_long_runs_cost_the_edge_and_leave_out_a_bet_that_rounding_decides():
    found = fair(plan("fibonacci"), [80] * 30, 0)
    assert found.expected_cost_cents == pytest.approx(found.mean_wagered_cents * (CHANCES["B"] - CHANCES["P"]), abs=1)
    assert not LongRuns(CLASSIC, Plan(wagers(banker=1), 1, Preset.FIBONACCI)).can_play


def test_martingale_is_never_cut_into_stretches():
    assert fair(plan("martingale", 50_000_00), [80] * 200, 0).has_margin


def test_a_staking_with_a_long_memory_is_compared_over_as_many_shoes_as_time_allows(monkeypatch):
    monkeypatch.setattr(fair_shoes, "_MOST_HANDS", 400)
    steps = fair_shoes.fair_steps(CLASSIC, plan("dalembert"), [80] * 200, [-(10**9)] * 5 + [10**12] * 195)
    found = finish(HttpRequest(), steps)
    assert (found.shoes, found.runs_as_good) == (5, found.runs)
    with pytest.raises(RefusalError, match="The first shoe has over 400 hands"):
        fair(plan("dalembert"), [401], 0)
