from fractions import Fraction
from itertools import permutations
from statistics import fmean, pvariance

import pytest

from casino.baccarat.expectation import expectation_of
from casino.baccarat.payouts import pay_wagers
from casino.baccarat.tables import TABLES
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.strategies import dry_run as simulation
from casino.strategies.plans import Plan
from casino.strategies.presets import Preset
from casino.strategies.simulation.runs import Purse
from tests.support import vectors
from tests.support.cards import deal_hands
from tests.support.play import wagers

ODDS = vectors.load("odds")
CHANCE = {winner: Fraction(text) for winner, text in ODDS["single-deck"]["outcomes"].items()}


def expected(*, rebated=False, **stakes):
    return expectation_of(SINGLE_DECK, tuple(wagers(**stakes)), rebated=rebated)


def dry_run(plan, balance=10**6):
    steps = simulation.dry_run_steps(Purse(balance, 0), SINGLE_DECK, plan, seed="1")
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize("spot", SINGLE_DECK.spots)
@pytest.mark.parametrize("slug", ODDS)
def test_a_round_stake_loses_its_edge(slug, spot):
    found = expectation_of(TABLES[slug], tuple(wagers(**{spot: 10000})), rebated=False)
    assert found.net_cents == 10000 * (Fraction(ODDS[slug]["spots"][spot]["rtp"]) - 1)


def test_rounding_and_the_rebate_are_counted_to_the_cent():
    assert expected(banker=1).net_cents == -CHANCE["player"]
    assert expected(banker=100, rebated=True).net_cents == 196 * CHANCE["banker"] + 101 * CHANCE["tie"] - 100


def test_spots_on_one_deal_are_correlated():
    layout = {"player": 1000, "player_bonus": 300, "player_pair": 100, "either_pair": 200}
    hands = (deal_hands(SINGLE_DECK, "seed", "client", nonce) for nonce in range(20_000))
    paid = [sum(each.payout_cents for each in pay_wagers(SINGLE_DECK, dealt, wagers(**layout))) for dealt in hands]
    as_if_independent = sum(expected(**{spot: cents}).variance_cents for spot, cents in layout.items())
    assert pvariance(paid) == pytest.approx(expected(**layout).variance_cents, rel=0.05)
    assert pvariance(paid) > 1.3 * as_if_independent


def test_a_dry_run_of_flat_bets_costs_the_edge():
    found = dry_run(Plan(wagers(tie=1000), 50))
    assert (len(found.nets_cents), found.mean_wagered_cents, dict(found.stops)) == (2000, 50_000, {"completed": 2000})
    assert found.expected_cost_cents == round(-50 * expected(tie=1000).net_cents)
    assert fmean(found.nets_cents) == pytest.approx(-found.expected_cost_cents, rel=0.15)


def test_a_dry_run_finds_the_chance_of_going_broke():
    """Three Martingale losses in a row, pushes aside, before the first win."""
    found = dry_run(Plan(wagers(player=100), 1000, Preset.MARTINGALE, stop_profit_cents=100), balance=700)
    losing = CHANCE["banker"] / (1 - CHANCE["tie"])
    assert set(found.nets_cents) == {-700, 100}
    assert found.stops["insufficient_coins"] / 2000 == pytest.approx(float(losing**3), abs=0.02)


def test_a_long_dry_run_has_fewer_runs(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_DEALS_IN_ALL", 3000)
    found = dry_run(Plan(wagers(banker=100), 1000))
    assert (len(found.nets_cents), found.mean_deals) == (3, 1000)


def test_spots_in_any_order_share_one_count_of_their_endings(monkeypatch):
    layout = wagers(banker=137, tie=20, player_pair=301, banker_bonus=55)
    first = expectation_of(SINGLE_DECK, tuple(layout), rebated=True)
    monkeypatch.setattr("casino.baccarat.expectation.endings_for", lambda *_: pytest.fail("They were counted again."))
    assert {expectation_of(SINGLE_DECK, order, rebated=True) for order in permutations(layout)} == {first}
