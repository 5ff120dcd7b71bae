import pytest
from django.db import transaction

from casino.baccarat.tables import TABLES
from casino.models import Bet, Room, Round, Tournament
from casino.operations.audit.players import audit_database
from casino.rooms import chores, tournaments
from tests.quick.operations.audit.test_rooms import age
from tests.support.rooms import play_round, room_of
from tests.support.tournaments import host_moves, start


@pytest.fixture
def room(db):
    """Round 0 is for Coins. Rounds 1 and 2 are the hands of a tournament that round 3 ends, and 4 begins another."""
    room, ana, ben = room_of("Ana", "Ben")
    play_round(ana, ben)
    start(ana, table=TABLES["classic"])
    for _ in range(2):
        play_round(ana, ben, banker=200_00, tie=7)
    tournaments.end(**host_moves(ana))
    start(ana)
    return room


def findings():
    found = []
    audit_database(found.append)
    return "\n".join(found)


def first(**values):
    return lambda: Tournament.objects.filter(number=1).update(**values)


def entrant(**values):
    def change():
        one, other = Tournament.objects.get(number=1).entrants
        first(entrants=[one | values, other])()

    return change


def round_changed(number, **values):
    return lambda: Round.objects.filter(number=number).update(**values)


DAMAGE = [
    (entrant(chips_cents=1), "the chips of seat 1 should be"),
    (entrant(member=0), "seat 1 is on its roster with no chips"),
    (entrant(seat=2), "has a seat twice"),
    (first(entrants=7), "its entrants cannot be read"),
    (first(played=3), "played is 3, its rounds give 2"),
    (first(hands=2), "should have ended"),
    (first(hands=81), "hands should be from 5 to 80"),
    (first(ended_early=False), "ended_early does not agree"),
    (first(last_round=1), "belongs to no tournament"),
    (first(first_round=0), "is not marked as what it is"),
    (first(table="eight-deck"), "table is not the room's"),
    (lambda: Tournament.objects.filter(number=1).delete(), "their numbers do not run"),
    (lambda: Room.objects.update(table="single-deck"), "the last one's table is not the room's"),
    (round_changed(1, chip_wagers={"1": [["banker", 200_00, 1]]}), "the chips paid to seat 1 differ from the replay"),
    (round_changed(1, chip_wagers={"1": [["tie", 20_000_00, 0]]}), "seat 1 staked more chips than it had"),
    (round_changed(1, chip_wagers={"3": [["tie", 1, 0]]}), "seat 3 played chips without a share or a place"),
    (round_changed(1, chip_wagers=["tie"]), "its wagers of chips cannot be read"),
    (round_changed(1, chip_wagers=None), "its stakes are not the chips that its round paid"),
    (round_changed(3, chip_wagers={}), "is not a hand, but has paid wagers"),
    (round_changed(2, tournament=None), "has no deal"),
    (round_changed(4, tournament={"number": 2, "hand": 1, "secret": True}), "is not marked as what it is"),
    (lambda: Bet.objects.filter(round__number=2).update(dropped="left"), "its stakes are not the chips"),
]


def test_each_kind_of_damage_is_found(room):
    assert findings() == ""
    for damage, finding in DAMAGE:
        with transaction.atomic():
            damage()
            assert finding in findings()
            transaction.set_rollback(True)


def test_a_purged_room_leaves_no_tournament_and_no_wager_of_chips(room):
    age(room)
    chores.purge_old_rooms()
    chores.purge_unclaimed_rounds()
    assert (Tournament.objects.count(), [each.number for each in Round.objects.all()], findings()) == (0, [0], "")
