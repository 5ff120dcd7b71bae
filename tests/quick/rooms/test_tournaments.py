from datetime import timedelta

import pytest
from django.utils import timezone

from casino.baccarat.tables import TABLES
from casino.baccarat.tournament import chips_after, places_of
from casino.models import ClosedTable, Round, Tournament
from casino.operations.audit.players import audit_database
from casino.rooms import betting, hosting, tournaments
from casino.rooms.rounds import retire_room_seeds
from casino.rooms.serializers import details_of, serialize_round
from casino.rooms.state import SEATS, read_state
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.players import mark_deleted
from ganbate.accounts.removal import remove_deleted_players
from tests.support.play import everything, set_balance, wagers
from tests.support.rooms import Friend, fall_silent, play_round, refusal, room_of, run_out_the_clock
from tests.support.tournaments import START, chips, foresee, host_moves, play_hand, start, told

BANKER = {"banker": 200_00}


@pytest.fixture(autouse=True)
def _audit_passes_afterwards(db):
    yield
    findings = []
    audit_database(findings.append)
    assert findings == []


def net_at(played, seat):
    return sum(payout - stake for _spot, stake, payout in played.chip_wagers[str(seat)])


def take_a_break(friend):
    Wallet.objects.filter(player=friend.player).update(break_until=timezone.now() + timedelta(days=1))


def lose_everything(loser, *others):
    spot = "banker" if foresee(loser, *others).winner == "player" else "player"
    if foresee(loser, *others).winner == "tie":
        play_hand({loser: {"banker": 100_00}} | {other: {"banker": 100_00} for other in others})
        return lose_everything(loser, *others)
    return play_hand({loser: {spot: chips(loser.room)[loser.member.seat]}} | {other: {} for other in others})


@pytest.mark.parametrize(
    ("before", "stake", "payout", "after"),
    [
        (START, 500_00, 975_00, 10_475_00),
        (START, 100_00, 0, 9_900_00),
        (START, 0, 0, 9_900_00),
        (START, 30_00, 60_00, 9_960_00),
        (START, 30_00, 30_00, 9_930_00),
        (40_00, 0, 0, 0),
        (40_00, 40_00, 360_00, 300_00),
    ],
)
def test_each_hand_costs_at_least_a_hundred(before, stake, payout, after):
    assert chips_after(before, stake, payout) == after


def test_equal_chips_share_a_place():
    assert places_of([5, 9, 0, 9, 0]) == [3, 1, 4, 1, 4]


def test_a_whole_tournament_moves_chips_and_no_coins():
    room, ana, ben, cy = room_of("Ana", "Ben", "Cy")
    set_balance(ana.player, 0)
    before = everything()
    assert told(room) is None
    start(ana)
    assert (chips(room), [each["place"] for each in told(room)["standings"]]) == (
        dict.fromkeys((1, 2, 3), START),
        [1] * 3,
    )
    hands = [play_hand({ana: BANKER, ben: {"player": 30_00}, cy: {}}) for _ in range(5)]
    assert chips(room) == {
        1: START + sum(net_at(each, 1) for each in hands),
        2: START + sum(net_at(each, 2) for each in hands) - 5 * 70_00,
        3: START - 5 * 100_00,
    }
    assert [each.tournament for each in hands] == [{"number": 1, "hand": n, "secret": n == 5} for n in range(1, 6)]
    over = told(room)
    assert (over["state"], over["played"], over["last_round"], over["ended_early"]) == ("finished", 5, 4, False)
    assert [each["chips_cents"] for each in over["standings"]] == sorted(chips(room).values(), reverse=True)
    assert (everything(), ana.member.net_cents) == (before, 0)
    assert refusal(ana.bet, **BANKER) == (422, "insufficient_coins")
    start(ana, hands=6)
    assert (told(room)["number"], told(room)["first_round"], chips(room)[3]) == (2, 5, START)


def test_only_the_host_starts_one_between_rounds_and_only_once():
    room, ana, ben = room_of("Ana", "Ben")
    assert refusal(start, ben) == (403, "not_host")
    assert [refusal(start, ana, hands) for hands in (4, 81)] == [(422, "invalid_hands")] * 2
    ClosedTable.objects.create(table="classic")
    assert refusal(start, ana, table=TABLES["classic"]) == (403, "table_closed")
    ben.bet(**BANKER)
    assert refusal(start, ana) == (409, "round_under_way")
    run_out_the_clock(room)
    start(ana)
    assert (refusal(start, ana), Tournament.objects.count()) == ((409, "tournament_under_way"), 1)


def test_an_empty_room_has_no_tournament():
    _room, ana = room_of("Ana")
    ana.leave()
    assert refusal(start, ana) == (409, "nobody_seated")


def test_coins_are_never_played_as_chips_nor_chips_as_coins():
    room, ana = room_of("Ana")

    def bet(number, tournament):
        betting.place_wagers(
            **host_moves(ana), number=number, wagers=wagers(tie=100), ready=False, tournament=tournament
        )

    assert refusal(bet, 0, 1) == (409, "wrong_tournament")
    start(ana)
    assert [refusal(bet, 0, meant) for meant in (None, 2)] == [(409, "wrong_tournament")] * 2
    tournaments.end(**host_moves(ana))
    assert [refusal(bet, 0, "any"), refusal(bet, 1, 1)] == [(409, "round_over"), (409, "wrong_tournament")]
    assert (told(room)["state"], told(room)["played"], chips(room)) == ("finished", 0, {1: START})


def test_a_sleeper_keeps_their_place_pays_the_forfeit_and_holds_up_nobody():
    room, ana, ben = room_of("Ana", "Ben")
    start(ana)
    ben.bet(**BANKER)
    run_out_the_clock(room)
    assert (told(room)["played"], chips(room)) == (0, {1: START, 2: START})
    ana.sit(), ben.sit()
    ben.bet(**BANKER)
    ana.send_share()
    assert (run_out_the_clock(room).chip_wagers, chips(room)) == ({}, {1: 9_900_00, 2: 9_900_00})
    play_hand({ana: BANKER})
    ben.sit()
    fall_silent(ben.player)
    play_hand({ana: BANKER})
    assert (told(room)["played"], chips(room)[2], ben.member.seat) == (3, 9_700_00, 2)


def test_a_seat_that_is_out_watches_and_the_last_one_out_ends_it():
    room, ana, ben = room_of("Ana", "Ben")
    start(ana, hands=80)
    assert refusal(ben.bet, tie=START + 1) == (422, "insufficient_chips")
    lose_everything(ben, ana)
    assert refusal(ben.bet, tie=1) == (409, "out_of_chips")
    lose_everything(ana)
    assert (told(room)["state"], told(room)["ended_early"]) == ("finished", False)
    assert [each["place"] for each in told(room)["standings"]] == [1, 1]


def test_a_leavers_seat_and_chips_are_kept_from_a_newcomer():
    room, ana, ben = room_of("Ana", "Ben")
    start(ana)
    ben.leave()
    cy = Friend(room, "Cy").sit()
    assert (cy.member.seat, refusal(cy.bet, **BANKER)) == (3, (409, "not_in_tournament"))
    play_hand({ana: BANKER})
    assert (ben.sit().member.seat, chips(room)[2]) == (2, 9_900_00)
    ben.leave()
    tournaments.end(**host_moves(ana))
    assert Friend(room, "Di").sit().member.seat == 2
    assert {each["seat"]: each["name"] for each in told(room)["standings"]} == {1: "Ana", 2: "Ben"}


def test_a_full_tournament_says_when_a_seat_comes_free():
    room, ana, ben, *_ = room_of(*(f"Guest {seat}" for seat in SEATS))
    start(ana)
    ben.leave()
    assert refusal(Friend(room, "Cy").sit) == (409, "room_full")


def test_the_removed_and_the_deleted_stay_in_standings_that_still_follow():
    room, ana, ben, cy = room_of("Ana", "Ben", "Cy")
    start(ana)
    first = play_hand({ana: BANKER, ben: BANKER, cy: BANKER})
    before = serialize_round(details_of(first), None)["bets"][2]["wagers"]
    hosting.remove_seat(**host_moves(ana), member_pk=ben.member.pk)
    mark_deleted(Player.objects.filter(pk=cy.player.pk))
    remove_deleted_players()
    play_hand({ana: BANKER})
    assert chips(room)[2] == chips(room)[3] == START + net_at(first, 3) - 100_00
    assert {each["seat"]: each["name"] for each in told(room)["standings"]} == {1: "Ana", 2: "Ben", 3: None}
    assert serialize_round(details_of(first), None)["bets"][2]["wagers"] == before


def test_breaks_and_suspensions_hold():
    room, ana, ben, cy, di, ed = room_of("Ana", "Ben", "Cy", "Di", "Ed")
    take_a_break(di)
    Player.objects.filter(pk=ed.player.pk).update(is_suspended=True)
    start(ana)
    assert set(chips(room)) == {1, 2, 3}
    for friend in (ana, ben, cy):
        friend.bet(ready=True, **BANKER)
    take_a_break(ben)
    Player.objects.filter(pk=cy.player.pk).update(is_suspended=True)
    for friend in (ana, ben, cy):
        friend.send_share()
    bets = serialize_round(details_of(Round.objects.get(number=0)), ben.player)["bets"]
    assert [bet["dropped"] for bet in bets] == [None, "on_break", "not_placed"]
    assert (chips(room)[2], chips(room)[3], refusal(ben.bet, **BANKER)) == (9_900_00, 9_900_00, (403, "on_break"))


def test_a_pause_and_an_early_end_let_the_hand_under_way_be_played():
    room, ana, ben = room_of("Ana", "Ben")
    start(ana)
    assert [refusal(move, **host_moves(ben)) for move in (tournaments.pause, tournaments.end)] == [
        (403, "not_host")
    ] * 2
    assert refusal(tournaments.pause, **host_moves(ana), number=2) == (409, "no_tournament")
    ana.bet(**BANKER)
    tournaments.pause(**host_moves(ana))
    play_hand({ana: BANKER, ben: BANKER})
    assert (told(room)["paused"], refusal(ben.bet, **BANKER)) == (True, (409, "tournament_paused"))
    tournaments.resume(**host_moves(ana))
    ben.bet(**BANKER)
    tournaments.end(**host_moves(ana))
    assert told(room)["state"] == "playing"
    play_hand({ana: BANKER, ben: BANKER})
    tournaments.end(**host_moves(ana))
    assert [told(room)[name] for name in ("state", "played", "ended_early")] == ["finished", 2, True]


def test_a_guest_may_end_a_pause_only_once_the_host_sleeps_or_it_has_gone_on_too_long():
    room, ana, ben = room_of("Ana", "Ben")
    start(ana)
    tournaments.pause(**host_moves(ana))
    assert refusal(tournaments.resume, **host_moves(ben)) == (403, "not_host")
    Tournament.objects.update(paused_at=timezone.now() - tournaments.LONGEST_PAUSE)
    tournaments.resume(**host_moves(ben))
    tournaments.pause(**host_moves(ana))
    fall_silent(ana.player)
    assert refusal(tournaments.resume, **host_moves(Friend(room, "Cy"))) == (403, "not_host")
    tournaments.resume(**host_moves(ben))
    assert not told(room)["paused"]


def test_closing_the_room_ends_it_with_no_further_hand():
    room, ana, _ben = room_of("Ana", "Ben")
    start(ana)
    ana.bet(**BANKER)
    ana.send_share()
    hosting.close_as_host(**host_moves(ana))
    assert [told(room)[name] for name in ("state", "played", "ended_early")] == ["finished", 0, True]
    assert chips(room) == {1: START, 2: START}


def test_it_goes_on_after_the_seeds_are_retired():
    room, ana, ben = room_of("Ana", "Ben")
    start(ana)
    play_hand({ana: BANKER, ben: {}})
    held = chips(room)
    ana.bet(**BANKER)
    retire_room_seeds()
    assert ([ben.sit().member.seat, ana.sit().member.seat], chips(room)) == ([2, 1], held)
    assert play_hand({ana: BANKER, ben: {}}).tournament["hand"] == 2


def test_a_room_moves_to_the_hosts_table_and_each_shoe_waits_where_it_was():
    room, ana = room_of("Ana", table=TABLES["classic"])
    left = play_round(ana).next_shoe
    for slug in ("dragon-panda", "single-deck"):
        assert start(ana, table=TABLES[slug]).room.table == slug
        assert play_hand({ana: BANKER}).shoe_hand == (1 if slug == "dragon-panda" else None)
        tournaments.end(**host_moves(ana))
    commitment = read_state(room.pk).round.server_seed_hash
    start(ana, table=TABLES["classic"])
    played = play_hand({ana: BANKER})
    assert (played.shoe, played.server_seed_hash) == (left, commitment)
