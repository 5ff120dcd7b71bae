"""The end of a round: a page's wagers are final once its share is in, and shares may come a little late."""

import pytest

from casino.models import Bet, Room, room_deals
from casino.rooms import betting, hosting
from casino.rooms.chores import deal_overdue_rounds
from casino.rooms.rounds import current_state
from casino.rooms.serializers import details_of, serialize_round
from fairness.stream import commitment
from tests.support.play import wagers
from tests.support.rooms import play_round, refusal, room_of, wind_clock_down

pytestmark = pytest.mark.django_db


def test_after_the_clock_only_shares_are_taken_and_the_last_one_deals():
    room, ana, ben = room_of("Ana", "Ben")
    ana.bet(banker=100)
    wind_clock_down(room, seconds_ago=0)
    version, closes_at = Room.objects.get().version, room.rounds.get().closes_at
    deal_overdue_rounds()
    assert refusal(ana.bet, banker=200) == refusal(ben.bet, ready=True) == (409, "round_over")
    assert (current_state(room.pk).round.state, Room.objects.get().version) == ("betting", version)
    assert [friend.send_share().round.number for friend in (ana, ben)] == [0, 1]
    assert (room_deals().get().stake_cents, room.rounds.get(number=0).closes_at) == (100, closes_at)


def test_with_every_share_in_the_round_is_due_at_the_clock():
    room, ana = room_of("Ana")
    ana.bet(banker=100)
    ana.send_share()
    wind_clock_down(room, seconds_ago=0)
    assert current_state(room.pk).round.number == 1


def test_a_share_three_seconds_after_the_clock_is_too_late():
    room, ana = room_of("Ana")
    ana.bet(banker=100)
    wind_clock_down(room, seconds_ago=3)
    assert refusal(ana.send_share, 0) == (409, "round_over")


def test_a_pages_wagers_are_final_once_its_share_is_in_but_a_programs_are_not():
    room, ana, _ = room_of("Ana", "Ben")
    move = {"player": ana.player, "room_pk": room.pk, "number": 0, "share_hash": commitment(ana.share)}

    def from_page(*, ready, **stakes_cents):
        return betting.place_wagers(**move, wagers=wagers(**stakes_cents), ready=ready).bets[0].ready

    from_page(ready=False, banker=100, tie=100)
    ana.send_share()
    for changed in ({}, {"banker": 100}, {"banker": 100, "tie": 200}):
        assert refusal(from_page, ready=True, **changed) == (409, "wagers_final")
    assert [from_page(ready=ready, tie=100, banker=100) for ready in (False, True, False)] == [False, True, True]
    assert ana.bet(player=300).bets[0].stakes_cents == [["player", 300]]


def test_a_page_cannot_bring_back_the_wagers_that_it_dropped_by_leaving():
    room, ana, _ = room_of("Ana", "Ben")
    move = {"player": ana.player, "room_pk": room.pk, "number": 0, "share_hash": commitment(ana.share)}
    ana.bet(banker=100)
    ana.send_share()
    ana.leave()
    ana.sit()
    assert refusal(betting.place_wagers, **move, wagers=wagers(banker=100), ready=True) == (409, "wagers_final")


def test_closing_a_room_before_the_shares_come_leaves_nobody_out():
    room, ana = room_of("Ana")
    ana.bet(banker=100)
    hosting.close_as_host(player=ana.player, room_pk=room.pk)
    assert (ana.member.unseated, Bet.objects.get().dropped) == ("", "room_closed")


def test_a_reason_outside_the_list_is_told_as_not_placed_even_to_its_player():
    _, ana = room_of("Ana")
    played = play_round(ana)
    Bet.objects.update(dropped="no_wallet")
    assert serialize_round(details_of(played), ana.player)["bets"][0]["dropped"] == "not_placed"
