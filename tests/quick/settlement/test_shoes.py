"""A player's shoe moves with their deals, and with nothing else."""

from fractions import Fraction

import pytest

from casino.baccarat.odds import table_odds
from casino.baccarat.tables import TABLES
from casino.settlement.deals import settle_deal
from casino.settlement.luck import newest_point
from casino.settlement.player_state import player_state_of
from casino.settlement.shoes import next_shoe
from casino.strategies.plans import Plan
from casino.strategies.runs import settle_run
from fairness.seed_pairs import rotate_seed_pair
from tests.support.play import assert_books_hold, deal, everything, wagers
from tests.support.rooms import play_round, refusal, room_of, run_out_the_clock

CLASSIC, DRAGON = TABLES["classic"], TABLES["dragon-panda"]


def test_each_table_has_its_own_shoe_which_outlasts_a_rotation_and_a_retry(guest):
    first = deal(guest, table=CLASSIC, key="once")
    assert deal(guest, table=CLASSIC, key="once").shoe == first.shoe
    deal(guest)
    deal(guest, table=DRAGON, dragon_seven=100)
    rotate_seed_pair(player=guest, client_seed="mine")
    settle_run(player=guest, table=CLASSIC, plan=Plan(wagers(banker=100), 100))
    assert (first.shoe.hand, first.shoe.burn_card is None) == (1, False)
    assert (next_shoe(guest, CLASSIC).number, next_shoe(guest, DRAGON).hand) == (2, 2)
    assert next_shoe(guest, TABLES["eight-deck"]) is None
    assert_books_hold(guest)


def test_a_shoe_table_pays_no_rebate_and_deals_a_free_hand(guest):
    allowance_cents = player_state_of(guest).rebate_left_cents
    assert not deal(guest, table=CLASSIC, banker=100).rebated
    free = settle_deal(player=guest, table=CLASSIC, wagers=[]).deal
    assert (free.wagers, free.payout_cents, free.shoe.hand) == ([], 0, 2)
    assert player_state_of(guest).rebate_left_cents == allowance_cents
    assert refusal(settle_deal, player=guest, table=TABLES["eight-deck"], wagers=[]) == (422, "wager_count")
    assert_books_hold(guest)


def test_another_tables_spot_is_refused_and_moves_nothing(guest):
    before = everything()
    assert refusal(deal, guest, table=CLASSIC, dragon_seven=100) == (422, "unknown_spot")
    assert refusal(settle_run, player=guest, table=DRAGON, plan=Plan(wagers(either_pair=100), 5))[1] == "unknown_spot"
    assert everything() == before


def test_the_expected_net_follows_the_cards_that_are_left(guest):
    deals = settle_run(player=guest, table=DRAGON, plan=Plan(wagers(dragon_seven=1000), 80)).deals
    exact = sum(-1000 * table_odds(DRAGON, each.unseen).spots["dragon_seven"].edge for each in deals)
    assert abs(Fraction(newest_point(guest).expected_net_microcents, 10**6) - exact) < Fraction(1, 1000)


@pytest.mark.django_db
def test_a_room_has_a_shoe_of_its_own_which_a_round_with_no_cards_leaves_alone():
    room, ana = room_of("Ana", table=DRAGON)
    first = play_round(ana, panda_eight=100)
    ana.bet(tie=100)
    assert run_out_the_clock(room).cards == []
    third = play_round(ana.sit())
    assert third.shoe == DRAGON.shoe.after(first.shoe, first.hands)
    assert [each.shoe for each in ana.player.deals.order_by("pk")] == [first.shoe, third.shoe]
    assert next_shoe(ana.player, DRAGON) == DRAGON.shoe.new()
