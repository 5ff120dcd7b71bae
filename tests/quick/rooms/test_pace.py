"""A screen's hold on a room's pace: who leads, who squeezes, the time limit, and the next round's clock."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from casino.baccarat.wagers import Wager
from casino.models import Room
from casino.models.rooms import LONGEST_WAIT, WAIT_FOR_SHARES
from casino.rooms import betting, hosting, pace
from casino.rooms.state import read_state
from fairness.stream import commitment
from tests.support.rooms import fall_silent, play_round, refusal, room_of, run_out_the_clock

pytestmark = pytest.mark.django_db


def told(room):
    return pace.serialize_pace(read_state(room.pk))


def leader(room):
    return pace.leading_screen(read_state(room.pk))


def fall_asleep(room):
    Room.objects.filter(pk=room.pk).update(screen_heard_at=timezone.now() - pace.SCREEN_GONE_AFTER)


def bet_on_a_phone(friend, **stakes):
    where = {"player": friend.player, "room_pk": friend.room.pk, "number": read_state(friend.room.pk).round.number}
    wagers = [Wager(*each) for each in stakes.items()]
    betting.place_wagers(**where, wagers=wagers, ready=True, share_hash=commitment(friend.share))


def squeezers_of(stakes_by_friend):
    for friend, stakes in stakes_by_friend.items():
        bet_on_a_phone(friend, **stakes)
    for friend in stakes_by_friend:
        friend.send_share()
    return told(friend.room)["showing"]["squeezers"]


def test_the_first_screen_leads_until_it_is_closed_or_falls_silent():
    room, _ana = room_of("Ana")
    for key in ("first", "second"):
        pace.hear_screen(room.pk, key)
    pace.release_screen(room.pk, "second")
    assert leader(room) == "first"
    fall_asleep(room)
    assert told(room)["has_screen"] is False
    for key in ("second", "first"):
        pace.hear_screen(room.pk, key)
    assert leader(room) == "second"
    pace.release_screen(room.pk, "second")
    assert leader(room) == ""


@pytest.mark.parametrize("ending", ["shown", "closed", "asleep", "replaced", "unfollowed", "time", "room closed"])
def test_a_showing_ends(ending):
    room, ana = room_of("Ana")
    pace.hear_screen(room.pk, "tv")
    play_round(ana)
    pace.finish_showing(room.pk, "another", 0)
    pace.finish_showing(room.pk, "tv", 1)
    assert 0 < told(room)["showing"]["seconds_left"] <= pace.TIME_TO_SHOW.total_seconds()
    host = {"player": ana.player, "room_pk": room.pk}
    {
        "shown": lambda: pace.finish_showing(room.pk, "tv", 0),
        "closed": lambda: pace.release_screen(room.pk, "tv"),
        "asleep": lambda: fall_asleep(room),
        "replaced": lambda: fall_asleep(room) or pace.hear_screen(room.pk, "another"),
        "unfollowed": lambda: hosting.follow_screen(**host, follows=False),
        "time": lambda: Room.objects.update(showing_until=timezone.now()),
        "room closed": lambda: hosting.close_as_host(**host),
    }[ending]()
    assert told(room)["showing"] is None


def test_nothing_is_waited_for_without_a_screen_or_without_cards():
    room, ana = room_of("Ana")
    play_round(ana)
    assert told(room) == {"has_screen": False, "follows_screen": True, "showing": None}
    pace.hear_screen(room.pk, "tv")
    ana.bet(banker=100)
    assert (run_out_the_clock(room).cards, told(room)["showing"]) == ([], None)


def test_on_a_public_site_only_the_host_lets_a_screen_set_the_pace(settings):
    settings.PUBLIC_ORIGIN = urlsplit("https://ganbate.example")
    room, ana, ben = room_of("Ana", "Ben")
    pace.hear_screen(room.pk, "tv")
    play_round(ana, ben)
    assert told(room) == {"has_screen": True, "follows_screen": False, "showing": None}
    assert refusal(hosting.follow_screen, player=ben.player, room_pk=room.pk, follows=True) == (403, "not_host")
    pace.welcome_hosts_screen(room.pk)
    play_round(ana, ben)
    assert told(room)["showing"]
    hosting.follow_screen(player=ana.player, room_pk=room.pk, follows=False)
    pace.welcome_hosts_screen(room.pk)
    assert told(room)["follows_screen"] is False


def test_the_biggest_bettor_on_each_side_squeezes_and_equal_stakes_take_turns():
    room, ana, ben, cy = room_of("Ana", "Ben", "Cy")
    pace.hear_screen(room.pk, "tv")
    stakes = {ana: {"player": 500}, ben: {"banker": 200, "tie": 900}, cy: {"player": 400}}
    assert squeezers_of(stakes) == {"player": 1, "banker": 2}
    equal = {ana: {"banker": 100}, ben: {"banker": 200}, cy: {"banker": 200}}
    assert [squeezers_of(equal), squeezers_of(equal)] == [{"banker": 3}, {"banker": 2}]
    assert squeezers_of({friend: {"tie": 100} for friend in (ana, ben, cy)}) == {}


def test_a_seat_that_cannot_squeeze_passes_the_cards_to_the_next():
    room, program, asleep, left_out, cy = room_of("Ana", "Ben", "Bo", "Cy")
    pace.hear_screen(room.pk, "tv")
    program.bet(banker=900)
    for friend, cents in ((asleep, 800), (left_out, 700), (cy, 100)):
        bet_on_a_phone(friend, banker=cents)
    for friend in (program, asleep, cy):
        friend.send_share()
    fall_silent(asleep.player)
    run_out_the_clock(room)
    assert told(room)["showing"]["squeezers"] == {"banker": 4}


def test_a_clock_that_starts_during_a_showing_runs_from_its_end():
    room, ana = room_of("Ana")
    pace.hear_screen(room.pk, "tv")
    play_round(ana)
    clock = timedelta(seconds=room.betting_seconds)
    state = ana.bet(banker=100)
    assert state.round.closes_at == state.room.showing_until + clock
    before = timezone.now()
    pace.finish_showing(room.pk, "tv", 0)
    assert before + clock <= read_state(room.pk).round.closes_at <= timezone.now() + clock


def test_the_longest_showing_and_clock_do_not_look_like_a_clock_that_was_set_back():
    showing = pace.LONGEST_SHOWING + pace.CLOCKS_DIFFER_BY
    assert showing + timedelta(seconds=max(hosting.BETTING_SECONDS)) + WAIT_FOR_SHARES < LONGEST_WAIT
