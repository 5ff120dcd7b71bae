from datetime import timedelta

import pytest
from django.http import Http404
from django.utils import timezone

from casino.models import Bet, Member, Room, Round, room_deals
from casino.rooms import betting, chores, hosting
from casino.rooms.serializers import details_of, serialize_room, serialize_round
from casino.rooms.state import read_state
from fairness.models import SealedRoundSeed
from fairness.stream import commitment
from ganbate.accounts import players, removal
from ganbate.refusals import RefusalError
from tests.support.play import wagers
from tests.support.rooms import Friend, play_round, refusal, room_of, run_out_the_clock

pytestmark = pytest.mark.django_db


def host_name(room):
    return read_state(room.pk).host.name


def test_twenty_sit_and_a_freed_seat_waits_for_its_round():
    room, ana, ben, *_ = room_of(*"ABCDEFGHIJKLMNOPQRST")
    late = Friend(room, "Ivy")
    assert refusal(late.sit) == (409, "room_full")
    ana.bet(banker=100)
    ana.send_share()
    ben.leave()
    assert refusal(late.sit) == (409, "room_full")
    run_out_the_clock(room)
    assert late.sit().member.seat == 2


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "invalid_name"),
        ("x" * 17, "invalid_name"),
        ("a\u202eb", "invalid_name"),
        ("ＡＮＡ ", "name_taken"),
        ("\u3164", "invalid_name"),
        ("Ana\ufe0f", "name_taken"),
    ],
)
def test_a_name_is_short_visible_and_unlike_the_others(typed, code):
    room, _ = room_of("Ana")
    assert refusal(Friend(room, typed).sit)[1] == code


def test_the_tally_outlasts_the_seat():
    _, ana = room_of("Ana")
    play_round(ana, tie=100)
    ana.leave()
    assert ana.sit().member.net_cents == room_deals().get().verdict.net_cents != 0


def test_leaving_drops_the_wagers_but_keeps_the_share_and_holds_nobody_up():
    room, ana, ben = room_of("Ana", "Ben")
    for friend in (ana, ben):
        friend.bet(banker=100, ready=friend is ana)
        friend.send_share()
    assert ben.leave().round.number == 1
    played = room.rounds.get(number=0)
    assert all(entry["share"] for entry in played.roster)
    assert [bet.dropped for bet in played.bets.order_by("seat")] == ["", "left"]


def test_the_next_seat_takes_over_from_a_host_who_leaves():
    room, ana, ben, _ = room_of("Ana", "Ben", "Cy")
    ana.leave()
    ana.sit()
    assert host_name(room) == "Ben"
    ben.leave()
    assert host_name(room) == "Cy"


def test_a_host_who_is_left_out_has_a_stand_in_until_they_return():
    room, ana, ben = room_of("Ana", "Ben")
    ben.bet(banker=100)
    ben.send_share()
    run_out_the_clock(room)
    assert host_name(room) == "Ben"
    ana.sit()
    assert host_name(room) == "Ana"


def test_only_the_host_removes_a_seat_and_it_stays_removed():
    room, ana, ben = room_of("Ana", "Ben")
    ben.bet(banker=100)
    assert refusal(hosting.remove_seat, player=ben.player, room_pk=room.pk, member_pk=ana.member.pk)[1] == "not_host"
    for _ in range(2):
        hosting.remove_seat(player=ana.player, room_pk=room.pk, member_pk=ben.member.pk)
    assert refusal(ben.sit) == (403, "removed")
    assert Bet.objects.get().dropped == "removed"


def test_a_replaced_link_works_only_for_those_who_were_seated():
    room, ana, ben, cy = room_of("Ana", "Ben", "Cy")
    cy.leave()
    hosting.replace_link(player=ana.player, room_pk=room.pk, code=room.code)
    assert refusal(hosting.replace_link, player=ana.player, room_pk=room.pk, code=room.code)[1] == "link_replaced"
    new_code = hosting.find_room(room.code, ben.player).code
    assert new_code != room.code
    assert hosting.find_room(f"{new_code.upper()}.", None) == room
    for stranger in (cy.player, None):
        with pytest.raises(Http404):
            hosting.find_room(room.code, stranger)


def test_closing_drops_the_wagers_and_leaves_no_acknowledged_share_out():
    room, ana = room_of("Ana")
    ana.bet(banker=100)
    ana.send_share()
    hosting.close_as_host(player=ana.player, room_pk=room.pk)
    record = serialize_room(read_state(room.pk), ana.player)
    assert (record["closed"], record["round"]["bets"][0]["dropped"]) == (True, "room_closed")
    assert record["round"]["roster"][0]["share"]
    assert (room_deals().count(), SealedRoundSeed.objects.count()) == (0, 0)
    assert refusal(ana.bet, tie=100) == refusal(ana.sit) == (409, "room_closed")
    last_used = Room.objects.get().active_at
    ana.leave()
    assert Room.objects.get().active_at == last_used


def test_only_the_browser_that_holds_the_share_can_bet():
    room, ana = room_of("Ana")
    old_hash = commitment(ana.share)
    ana.sit()
    move = {"player": ana.player, "room_pk": room.pk, "number": 0, "wagers": wagers(tie=100), "ready": False}
    assert refusal(betting.place_wagers, **move, share_hash=old_hash) == (409, "seat_elsewhere")
    assert not betting.place_wagers(**move, share_hash=commitment(ana.share)).bets[0].by_program


@pytest.mark.parametrize("rows_linger", [False, True])
def test_a_deleted_player_loses_their_name_and_wagers_but_rounds_stay_provable(rows_linger, monkeypatch):
    room, ana, ben = room_of("Ana", "Ben")
    first = play_round(ana, ben)
    for friend in (ana, ben):
        friend.bet(banker=100)
        friend.send_share()
    if rows_linger:
        monkeypatch.setattr(removal, "remove_some_rows", lambda **_: None)
    players.begin_deletion(player=ana.player)
    for played in (first, run_out_the_clock(room)):
        record = serialize_round(details_of(played), None)
        assert [bet["seat"] for bet in record["bets"]] == [2]
        assert commitment(":".join(entry["share"] for entry in record["roster"])) == record["client_seed"]
    assert [member.name for member in read_state(room.pk).members] == [host_name(room)] == ["Ben"]
    assert Friend(room, "Ana").sit().member.seat == 1


def test_an_old_room_is_purged_but_its_deals_keep_their_rounds():
    room, ana = room_of("Ana")
    fresh, _ = room_of("Ben")
    played = play_round(ana)
    Room.objects.filter(pk=room.pk).update(active_at=timezone.now() - timedelta(days=31))
    assert chores.purge_old_rooms() == 1
    chores.purge_unclaimed_rounds()
    assert (list(Room.objects.all()), Member.objects.count(), Bet.objects.count()) == ([fresh], 1, 0)
    assert list(Round.objects.filter(room=None)) == [room_deals().get().round] == [played]
    assert SealedRoundSeed.objects.count() == 1


@pytest.mark.parametrize("name", ["علی\u200cرضا", "👩\u200d💻 Bo"])
def test_a_name_may_be_spelt_with_a_joiner_but_is_not_another_name_for_it(name):
    room, seated = room_of(name)
    assert seated.member.name == name
    with pytest.raises(RefusalError, match="has that name"):
        Friend(room, name.replace("\u200c", "").replace("\u200d", "")).sit()
    with pytest.raises(RefusalError, match="invisible"):
        Friend(room, "A\u200dna").sit()
