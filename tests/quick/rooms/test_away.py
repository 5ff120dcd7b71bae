"""Seats that are out of touch or were left out."""

from datetime import timedelta

import pytest
from django.utils import timezone

from casino.models import Bet, Member, Room, room_deals
from casino.rooms import betting, hosting, page_data, presence, seats
from casino.rooms.serializers import serialize_room
from casino.rooms.state import read_state
from fairness.stream import commitment
from tests.support.rooms import Friend, fall_silent, play_round, refusal, room_of, run_out_the_clock

pytestmark = pytest.mark.django_db


def away(room):
    return [seat["away"] for seat in serialize_room(read_state(room.pk), None)["seats"]]


def roster(state):
    return [entry["seat"] for entry in state.round.roster]


def deal_with_only(friend):
    friend.bet(banker=100)
    friend.send_share()
    return run_out_the_clock(friend.room)


@pytest.mark.parametrize(("seconds", "seats_playing"), [(8, [1, 2]), (10, [1]), (-3600, [1])])
def test_a_seat_that_is_silent_for_ten_seconds_is_on_no_new_roster(seconds, seats_playing):
    _, ana, ben = room_of("Ana", "Ben")
    fall_silent(ben.player, seconds)
    assert roster(ana.bet(banker=100)) == seats_playing


def test_a_seat_that_is_away_spoils_no_proof_and_joins_the_round_after_it_is_back():
    room, ana, ben = room_of("Ana", "Ben")
    ben.bet(ready=True)
    fall_silent(ben.player)
    assert away(room) == [False, True]
    assert [bet.seat for bet in ana.bet(banker=100, ready=True).bets] == [Bet.objects.get().seat] == [1]
    presence.note_request(player=ben.player, room_pk=room.pk)
    assert (away(room), refusal(ben.bet, tie=100)) == ([False, False], (409, "not_in_round"))
    assert ana.send_share().round.number == 1
    assert [bool(entry["share"]) for entry in play_round(ana, ben).roster] == [True, True]


def test_the_seat_that_starts_the_clock_is_on_the_roster():
    room, ana = room_of("Ana")
    fall_silent(ana.player)
    assert (roster(ana.bet(banker=100)), away(room)) == ([1], [False])


def test_being_in_touch_changes_neither_the_rooms_version_nor_its_age():
    room, ana = room_of("Ana")
    before = Room.objects.values().get()
    for seconds in (5, 60):
        fall_silent(ana.player, seconds)
        presence.note_request(player=ana.player, room_pk=room.pk)
        assert timezone.now() - ana.member.heard_at < timedelta(seconds=5)
    assert Room.objects.values().get() == before


def test_a_batch_does_not_bring_back_a_page_that_has_been_hidden_since():
    room, ana, ben = room_of("Ana", "Ben")
    presence.set_heard_at(player=ben.player, room_pk=room.pk, heard_at=None)
    presence.keep_in_touch([ana.member.pk, ben.member.pk], now := timezone.now())
    assert [ana.member.heard_at, ben.member.heard_at] == [now, None]


def test_a_seat_that_was_left_out_keeps_its_place_and_total_in_a_full_room():
    room, ana, ben = room_of("Ana", "Ben")
    play_round(ana, ben, tie=100)
    deal_with_only(ana)
    others = [Friend(room, name).sit() for name in "CDEFGHIJKLMNOPQRST"]
    presence.note_request(player=ben.player, room_pk=room.pk)
    record = serialize_room(read_state(room.pk), ben.player)
    net_cents = room_deals().get(player=ben.player).verdict.net_cents
    assert record["seats"][1] == {"seat": 2, "name": "Ben", "net_cents": net_cents, "away": True}
    assert [record[name] for name in ("my_seat", "my_unseating", "my_share_hash")] == [2, "left_out", None]
    assert hosting.memberships_of(ben.player) == [ben.member]
    assert refusal(Friend(room, "Ivy").sit) == (409, "room_full")
    assert 2 not in roster(others[0].bet(tie=100))
    assert (ben.sit().member.seat, ben.member.net_cents, away(room)[1]) == (2, net_cents, False)


def test_a_stand_in_cannot_remove_the_host():
    room, ana, ben = room_of("Ana", "Ben")
    deal_with_only(ben)
    assert refusal(hosting.remove_seat, player=ben.player, room_pk=room.pk, member_pk=ana.member.pk)[1] == "not_host"


def test_one_whom_an_earlier_version_unseated_finds_the_room_unless_its_link_has_been_replaced_since():
    room, ana, ben = room_of("Ana", "Ben")

    def replace_link():
        hosting.replace_link(player=ana.player, room_pk=room.pk, code=Room.objects.get().code)

    for _ in range(2):
        Member.objects.filter(player=ben.player).update(seat=None, unseated="left_out")
        assert hosting.memberships_of(ben.player) == [ben.member]
        replace_link()
        assert hosting.memberships_of(ben.player) == []
        ben.sit()
        replace_link()


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_seat_that_has_gone_can_still_send_its_share(is_removed):
    room, ana, ben = room_of("Ana", "Ben")
    ana.bet(banker=100, ready=True)
    ana.send_share()
    if is_removed:
        hosting.remove_seat(player=ana.player, room_pk=room.pk, member_pk=ben.member.pk)
    else:
        ben.leave()
    assert ben.send_share().round.number == 1
    assert all(entry["share"] for entry in room.rounds.get(number=0).roster)


def test_nobody_can_copy_anothers_commitment():
    room, ana, ben = room_of("Ana", "Ben")
    copied, move = commitment(ana.share), {"player": ben.player, "room_pk": room.pk}
    ben.bet(tie=100)
    assert refusal(seats.sit_down, **move, name="Ben", share_hash=copied) == (422, "spent_share")
    assert refusal(betting.send_share, **move, number=0, share=ben.share, next_share_hash=copied)[1] == "spent_share"


def test_the_last_own_round_is_the_last_dealt_with_wagers_played_or_dropped():
    room, ana, ben = room_of("Ana", "Ben")

    def last_own():
        return [page_data.last_own_round(read_state(room.pk), player) for player in (ana.player, ben.player, None)]

    ben.bet(tie=100)
    assert last_own() == [None, None, None]
    deal_with_only(ana)
    assert last_own() == [0, 0, None]
    ben.sit().bet(ready=True)
    deal_with_only(ana)
    assert last_own() == [1, 0, None]
