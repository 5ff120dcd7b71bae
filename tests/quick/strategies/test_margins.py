"""The lab's margins must cover the exact value about 19 times in 20, wherever they are shown."""

from collections import Counter
from itertools import islice
from math import comb

import numpy as np
import pytest

from casino.baccarat.odds import table_odds
from casino.baccarat.tables import TABLES
from casino.strategies.charts import margin_of
from casino.strategies.plans import Plan
from casino.strategies.presets import Preset
from casino.strategies.simulation.margins import mean_margin_cents
from casino.strategies.simulation.results import simulate
from casino.strategies.simulation.runs import ManyRuns, Purse
from casino.strategies.simulation.shoes import pretend_hands
from tests.support.play import wagers

TABLE = TABLES["eight-deck"]
CHANCES = {winner: float(chance) for winner, chance in table_odds(TABLE).outcomes.items()}
TRIALS = 300


def exact_mean_net(preset, deals, bankroll):
    """Count every path of flat betting or Martingale on Player, in base bets."""
    states = {(bankroll, 1): 1.0}
    for _ in range(deals):
        following = Counter()
        for (balance, stake), share in states.items():
            if stake > balance:
                following[balance, stake] += share
                continue
            following[balance + stake, 1] += share * CHANCES["player"]
            following[balance - stake, stake * 2 if preset is Preset.MARTINGALE else 1] += share * CHANCES["banker"]
            following[balance, stake] += share * CHANCES["tie"]
        states = following
    return sum(share * (balance - bankroll) for (balance, _stake), share in states.items())


def trials(preset, deals, bankroll, runs):
    """Return the nets and risks of many simulations, a row to each, and how far each mean is from the exact one."""
    plan = Plan(wagers(player=100), deals, preset)
    many = ManyRuns(TABLE, plan, Purse(bankroll * 100, 0), runs * TRIALS)
    hands = pretend_hands(TABLE, plan.selection, "margins", runs * TRIALS)
    for _ in range(deals):
        many.step(next(hands))
    nets = many.profit_cents.reshape(TRIALS, runs)
    return (
        nets,
        many.risks.reshape(TRIALS, runs),
        abs(nets.mean(axis=1) - 100 * exact_mean_net(preset, deals, bankroll)),
    )


@pytest.mark.parametrize(
    ("preset", "bankroll", "runs"), [(Preset.FLAT, 100, 250), (Preset.MARTINGALE, 7, 250), (Preset.MARTINGALE, 63, 800)]
)
def test_a_means_margin_covers_the_exact_mean_about_as_often_as_it_claims(preset, bankroll, runs):
    nets, risks, errors = trials(preset, 20, bankroll, runs)
    margins = map(mean_margin_cents, nets, risks)
    covered = [error <= margin for error, margin in zip(errors, margins, strict=True) if margin]
    assert len(covered) > 0.9 * TRIALS
    # Over 300 trials, this is 95% give or take three standard errors.
    assert 0.91 < np.mean(covered) < 0.99


@pytest.mark.parametrize("bankroll", [1023, 60_000])
def test_no_margin_is_given_while_martingales_disasters_are_too_rare_to_see(bankroll):
    nets, risks, errors = trials(Preset.MARTINGALE, 20, bankroll, 200)
    assert np.mean(errors <= 1.96 * nets.std(axis=1) / 200**0.5) < 0.8, "The usual margin would have held."
    assert set(map(mean_margin_cents, nets, risks)) == {None}


@pytest.mark.parametrize(("runs", "is_shown"), [(60, False), (100, False), (500, True)])
def test_paroli_on_tie_gets_a_margin_only_once_its_runs_are_enough_to_show_its_rare_wins(runs, is_shown):
    many = ManyRuns(TABLE, plan := Plan(wagers(tie=100), 20, Preset.PAROLI), Purse(10**6, 0), runs * TRIALS)
    for hands in islice(pretend_hands(TABLE, plan.selection, "margins", runs * TRIALS), plan.deals):
        many.step(hands)
    nets, exact = many.profit_cents.reshape(TRIALS, runs), -many.cost_cents / (runs * TRIALS)
    margins = map(mean_margin_cents, nets, many.risks.reshape(TRIALS, runs))
    covered = [abs(each.mean() - exact) <= margin for each, margin in zip(nets, margins, strict=True) if margin]
    assert np.mean(covered) > 0.92 if is_shown else not covered


def test_a_simulation_keeps_the_usual_margin_where_it_holds():
    flat, martingale = (
        simulate(TABLE, Plan(wagers(player=100), 50, preset), Purse(10**8, 0), runs=400, seed="1")
        for preset in (Preset.FLAT, Preset.MARTINGALE)
    )
    assert flat.mean_margin_cents == pytest.approx(1.96 * flat.nets_cents.std() / 20, rel=0.02)
    assert martingale.mean_margin_cents is None


@pytest.mark.parametrize("chance", [0.0005, 0.01, 0.1, 0.5])
@pytest.mark.parametrize("runs", [30, 400])
def test_a_chances_margin_covers_the_exact_chance_even_for_a_rare_disaster(chance, runs):
    covering = [count for count in range(runs + 1) if abs(count / runs - chance) <= margin_of(count, runs)]
    assert sum(comb(runs, count) * chance**count * (1 - chance) ** (runs - count) for count in covering) > 0.94
