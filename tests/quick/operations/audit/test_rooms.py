from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.db import connections
from django.utils import timezone

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.models import Bet, DailyTotal, LuckPoint, Member, Room, Round, room_deals
from casino.operations.audit import rooms
from casino.rooms import chores, hosting
from casino.rooms.rounds import retire_room_seeds
from fairness import vault
from fairness.models import SealedRoundSeed
from ganbate.accounts.models import LedgerEntry, deleted_players
from ganbate.accounts.players import begin_deletion
from ganbate.accounts.removal import remove_some_rows
from ganbate.db.chores import chore_step
from tests.quick.operations.audit.test_audit import audit, raised, removed, replaced, row
from tests.support.play import deal, set_balance
from tests.support.rooms import play_round, room_of, run_out_the_clock


@pytest.fixture
def friends(db):
    """Two friends who have played rounds 0 to 2. Round 3 is open, with Ann's wager and share in."""
    _, ann, bob = room_of("Ann", "Bob")
    for _ in range(3):
        play_round(ann, bob, banker=10_00, tie=7)
    ann.bet(player=5_00)
    ann.send_share()
    return ann, bob


def deal_changed(**values):
    return lambda: room_deals().filter(pk=room_deals().earliest("pk").pk).update(**values)


def roster_changed(place, **values):
    def change():
        first, *others = row(Round, place).get().roster
        row(Round, place).update(roster=[first | values, *others])

    return change


def age(room):
    Room.objects.filter(pk=room.pk).update(active_at=timezone.now() - timedelta(chores.ROOMS_KEPT_DAYS + 1))


DAMAGE = {
    "cards of a deal": (deal_changed(cards=[0, 1, 2, 3, 4, 5]), "cards differs from its round's"),
    "nonce of a deal": (deal_changed(nonce=9), "nonce differs from its round's"),
    "table of a deal": (deal_changed(table="eight-deck"), "table differs from its round's"),
    "seat of a deal": (deal_changed(seat=8), "its seat has no share"),
    "payout": (deal_changed(payout_cents=1), "payout_cents differs from the replay"),
    "misshapen wagers": (deal_changed(wagers={"a": 1}), "cannot be read as a deal's"),
    "rebate": (deal_changed(rebated=True), "a room's deal gets no rebate"),
    "deal on the open round": (lambda: deal_changed(round=row(Round, -1).get())(), "has not been dealt"),
    "deal removed": (lambda: room_deals().earliest("pk").delete(), "has no deal"),
    "entry removed": (removed(LedgerEntry, -1), "has 0 ledger entries"),
    "daily total": (raised(DailyTotal, "stake_cents"), "its deals give 3021"),
    "luck point": (raised(LuckPoint, "net_cents"), "luck chart"),
    "server seed": (replaced(Round, server_seed="b" * 64), "its server seed is missing or does not match"),
    "share": (roster_changed(0, share="b" * 64), "the share of seat 1 does not match"),
    "share of the open round": (roster_changed(-1, share="b" * 64), "the share of seat 1 does not match"),
    "share taken out": (roster_changed(0, share=None), "client seed does not follow"),
    "seat twice": (roster_changed(0, seat=2), "has a seat twice"),
    "misshapen roster": (replaced(Round, roster=[1]), "cannot be read as a round's"),
    "client seed": (replaced(Round, client_seed="b" * 64), "client seed does not follow"),
    "cards of a round": (replaced(Round, cards=[0, 1, 2, 3, 4, 5]), "number 0: cards differs from the replay"),
    "table of a round": (replaced(Round, -1, table="eight-deck"), "table is not the room's"),
    "cards before the deal": (replaced(Round, -1, cards=[0, 1, 2, 3, 4, 5]), "is open, but has"),
    "gap": (raised(Round, "number", -1), "number should be 3"),
    "open round not last": (replaced(Round, 0, number=4), "comes after a round that is still open"),
    "open round removed": (removed(Round, -1), "the count of open ones is 0, should be 1"),
    "open round of a closed room": (replaced(Room, closed_at=timezone.now()), "open ones is 1, should be 0"),
    "no round": (lambda: Room.objects.create(betting_seconds=15, closed_at=timezone.now()), "rounds: there is none"),
    "open round of no room": (removed(Room), "number 3: is still open"),
    "sealed seed": (replaced(SealedRoundSeed, seed="b" * 64), "its sealed seed is missing or does not match"),
    "sealed seed removed": (removed(SealedRoundSeed), "its sealed seed is missing"),
    "orphaned seed": (lambda: vault.seal_round_seed("b" * 64), "with no open round is 1"),
    "stakes of a bet": (replaced(Bet, stakes_cents=[["banker", 1]]), "its stakes are not those of deal"),
    "bet dropped": (replaced(Bet, dropped="left"), "was dropped or has no wagers, but has deal"),
    "bet removed": (removed(Bet), "has no bet"),
    "tally": (raised(Member, "net_cents"), "net_cents is"),
    "member removed": (removed(Member), "is no member"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_found_and_no_live_seed_is_printed(friends, name):
    damage, finding = DAMAGE[name]
    live = SealedRoundSeed.objects.get().seed
    assert audit() == []
    damage()
    printed = "\n".join(audit())
    assert finding in printed
    assert live[:12] not in printed


def test_a_live_seed_in_a_damaged_row_is_not_printed(friends):
    live = SealedRoundSeed.objects.get().seed
    row(Round).update(server_seed=live, client_seed=live, server_seed_hash=live)
    roster_changed(1, seat=live, share=live)()
    row(Bet).update(stakes_cents=[[live, 1]])
    SealedRoundSeed.objects.update(server_seed_hash=live)
    printed = "\n".join(audit())
    assert "its sealed seed is missing" in printed
    assert live[:12] not in printed


def test_play_alone_and_in_two_rooms_is_clean_whatever_is_dropped(friends, monkeypatch):
    monkeypatch.setattr(rooms, "ROWS_AT_A_TIME", 2)
    ann, bob = friends
    _, elsewhere = room_of("Ann", table=EIGHT_DECK, host=ann.player)
    for _ in range(3):
        deal(ann.player, tie=3_00)
        play_round(elsewhere, player=2_00)
    bob.bet(tie=1_00)
    run_out_the_clock(ann.room)
    ann.bet(ready=True, player=5_00)
    set_balance(ann.player, 1)
    ann.send_share()
    bob.sit().bet(tie=1_00)
    bob.leave()
    run_out_the_clock(ann.room)
    assert set(Bet.objects.values_list("dropped", flat=True)) == {"", "left_out", "insufficient_coins", "left"}
    assert audit() == []


@pytest.mark.parametrize("end", [lambda room: hosting.close_room(room.pk), lambda _: retire_room_seeds()])
def test_closing_and_retiring_seeds_are_clean(friends, end):
    end(friends[0].room)
    assert Round.objects.get(number=3).dealt_at
    assert audit() == []


def test_every_step_of_removing_a_player_is_clean(friends, monkeypatch):
    monkeypatch.setattr("ganbate.db.chores.ROWS_A_STEP", 2)
    ann, bob = friends
    begin_deletion(player=ann.player)
    bob.bet(ready=True, tie=1_00)
    bob.send_share()
    while deleted_players().exists():
        assert audit() == []
        with chore_step():
            remove_some_rows()
    assert room_deals().count() == 4
    assert audit() == []


def test_a_purge_is_clean_midway_and_its_rounds_are_still_checked(friends):
    room = friends[0].room
    hosting.close_room(room.pk)
    age(room)
    row(Bet).delete()
    assert audit() == []
    assert chores.purge_old_rooms() == 1
    chores.purge_unclaimed_rounds()
    assert audit() == []
    row(Round).update(server_seed="b" * 64)
    (finding,) = audit()
    assert finding.startswith("purged rooms, round ")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("snapshot", [True, False], ids=["with the snapshot", "without it, to show the race"])
def test_a_round_dealt_in_the_middle_of_an_audit_is_no_finding(friends, monkeypatch, snapshot):
    def deal_the_round():
        run_out_the_clock(friends[0].room)
        connections.close_all()

    def read_late(server_seed_hash):
        monkeypatch.setattr(vault, "read_round_seed", read)
        with ThreadPoolExecutor(1) as elsewhere:
            elsewhere.submit(deal_the_round).result(60)
        return read(server_seed_hash)

    read = vault.read_round_seed
    monkeypatch.setattr(vault, "read_round_seed", read_late)
    if not snapshot:
        monkeypatch.setattr("casino.operations.audit.players.read_snapshot", nullcontext)
    assert (audit() == []) is snapshot
    assert room_deals().count() == 7
