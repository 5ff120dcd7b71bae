"""Systems and real shoes in the NumPy simulation, held to the one definition and to the table's engine."""

from itertools import cycle, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casino.baccarat.odds import table_odds
from casino.baccarat.outcome import outcome_of
from casino.baccarat.payouts import prices_for
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import TABLES
from casino.strategies.plans import Plan, Stop
from casino.strategies.presets import Preset
from casino.strategies.rules import SIDE_ACTIONS
from casino.strategies.selections import DRAGON_SEVEN_COUNT, Named
from casino.strategies.simulation.endings import endings_of
from casino.strategies.simulation.results import simulate
from casino.strategies.simulation.runs import STOPS, Purse
from casino.strategies.simulation.shoes import ManyShoes
from casino.strategies.strategy_text import read_strategy_text
from casino.strategies.systems import EachShoe, System
from tests.support.cards import SHOE_TABLES
from tests.support.one_at_a_time import assert_as_run_plays
from tests.support.play import wagers
from tests.support.strategies import DRAGON_COUNT, EAGER_COUNT, RULE_LISTS, SELECTION_TEXTS

RICH = Purse(10**12, 5000)
DRAGON_PANDA = TABLES["dragon-panda"]
STAKINGS = [*Preset, "labouchere 2 1", "ladder 1 2 4 on loss", "ladder 2 3 on win", "streak 2 losses multiply 1.5"]
EACH_SHOE = ["", "| each_shoe", "| each_shoe stop_profit 500", "| each_shoe stop_profit 900 stop_loss 700"]


def plan(text, deals, **base):
    strategy, line = read_strategy_text(text)
    return Plan(wagers(**base or {"banker": 100, "tie": 7}), deals, strategy, line=line)


@pytest.mark.parametrize("table", SHOE_TABLES.values(), ids=SHOE_TABLES)
def test_simulated_shoes_are_burnt_dealt_paid_and_cut_as_the_table_does(table):
    runs, endings = 12, endings_of(table).all
    shoes, states = ManyShoes(table, table.shoe, "test", runs, DRAGON_SEVEN_COUNT), [table.shoe.new()] * runs
    for _ in range(170):
        dealt = shoes.deal()
        for run, state in enumerate(states):
            assert dealt.counted.unseen_in(run) == state.unseen
            assert dealt.counted.bets[run] == DRAGON_SEVEN_COUNT.bets(state.unseen, 8)
            cards = shoes.rows[run, shoes.seen_before[run] : shoes.seen[run]].tolist()
            burnt = state._replace(burn_card=cards.pop(0)) if state.hand == 1 else state
            # The engine takes Banker's third card from the sixth place, even when Player stands.
            hands = play_hands([*cards, cards[-1]])
            assert len(hands.player.cards + hands.banker.cards) == len(cards)
            prices = tuple(prices_for(table, outcome_of(hands, table.perfect_by)).values())
            assert endings[dealt.endings[run]][:2] == (hands.winner, prices)
            assert (run in dealt.ends_shoe) == table.shoe.is_last_hand(state)
            states[run] = table.shoe.after(burnt, hands)
    assert {state.number for state in states} == {3}


def test_a_hand_deep_in_a_shoe_has_a_whole_shoes_chances_on_average():
    shoes, endings = ManyShoes(DRAGON_PANDA, DRAGON_PANDA.shoe, "test", 4000, Named.ALWAYS), endings_of(DRAGON_PANDA)
    seen = np.bincount(np.concatenate([shoes.deal().endings for _ in range(65)]), minlength=len(endings.all))
    ways = np.array([ending.ways for ending in endings.all], float)
    expected = ways / ways.sum() * seen.sum()
    assert (abs(seen - expected) < 4.5 * np.sqrt(expected) + 1).all()


@pytest.mark.parametrize("selection", [*SELECTION_TEXTS, EAGER_COUNT])
def test_every_selection_plays_as_run_does_with_every_staking(selection):
    # These cycles shift with the selection, so that each staking meets each table and each kind of `each_shoe`.
    shift = [*SELECTION_TEXTS, EAGER_COUNT].index(selection)
    tables = [table for table in TABLES.values() if table.has_running_shoe or selection != EAGER_COUNT]
    for place, staking in enumerate(STAKINGS, start=shift):
        text, table = f"{selection} | {staking} {EACH_SHOE[place % 4]}", tables[place % len(tables)]
        assert assert_as_run_plays(plan(text, 110), RICH, table, runs=3).bets.any()


def test_a_staking_alone_takes_no_notice_of_the_end_of_a_shoe():
    for text, table in zip(["martingale", "winners BB switch;every 1 wins follow"], cycle(SHOE_TABLES.values())):
        assert_as_run_plays(plan(text, 170), RICH, table)


MAYBE = st.none() | st.integers(200, 3000)


@settings(max_examples=30)
@given(
    st.sampled_from(["always", "always", "after BB player", "road small_road", EAGER_COUNT]),
    RULE_LISTS,
    st.none() | st.builds(EachShoe, MAYBE, MAYBE),
    st.sampled_from([None, None, 3000]),
)
def test_random_rule_lists_in_a_system_play_as_run_does(text, rules, each_shoe, stop_loss):
    selection = read_strategy_text(text)[0].selection
    barred = () if selection is Named.ALWAYS else (*SIDE_ACTIONS, "sit_out")
    kept = tuple(rule for rule in rules[:6] if rule.then not in barred and rule.factor_units not in (1, 10**7))
    played = Plan(wagers(player=100, tie=7), 120, System(selection, kept or Preset.FLAT, each_shoe), stop_loss)
    assert_as_run_plays(played, Purse(50_000, 0), TABLES["classic"], runs=3)


def test_a_stake_that_is_not_placed_stops_no_run():
    stops = set()
    for staking, each_shoe in product(["martingale", "every 1 losses add -10000000"], EACH_SHOE[:2]):
        played = plan(f"after BBBBBB player | {staking} {each_shoe}", 170, player=100_000_00)
        stops |= {STOPS[stop] for stop in assert_as_run_plays(played, RICH, TABLES["classic"], runs=12).stops}
    assert stops == {Stop.COMPLETED, Stop.TABLE_MAXIMUM, Stop.STAKE_TOO_SMALL}


def test_the_dragon_seven_count_bets_on_nine_hands_in_a_hundred_with_an_edge_near_eight_per_cent():
    """Over 32 million hands it bets on 9.0% with an edge of 7.8%. Each tolerance is about three standard errors."""
    found = simulate(DRAGON_PANDA, plan(DRAGON_COUNT, 810, dragon_seven=100), RICH, runs=1500, seed="1")
    assert found.by_run.bets.sum() / found.by_run.deals.sum() == pytest.approx(0.090, abs=0.003)
    assert -found.cost_fraction == pytest.approx(0.078, abs=0.008)
    assert found.cost_margin_cents < -found.expected_cost_cents / 5
    assert abs(found.mean_net_cents + found.expected_cost_cents) < 1.5 * found.mean_margin_cents


def test_without_a_count_the_cost_at_a_shoe_table_is_its_edge_and_there_is_no_rebate():
    table = TABLES["no-commission"]
    found = simulate(table, plan("always | martingale", 100, banker=1000), Purse(10**5, 10**6), runs=300, seed="1")
    assert found.cost_fraction == pytest.approx(table_odds(table).spots["banker"].edge)
    assert found.cost_margin_cents is None
