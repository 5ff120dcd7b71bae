import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import DataError, connection, connections
from django.db.models import F
from django.utils import timezone

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.models import DailyTotal, Deal, LuckPoint, Receipt, VisitPoint
from casino.operations.audit.players import audit_database
from casino.settlement.new_players import set_up_player
from casino.strategies.plans import Plan
from casino.strategies.runs import settle_run
from fairness import vault
from fairness.models import SealedSeeds, SeedPair
from fairness.seed_pairs import rotate_seed_pair
from ganbate.accounts.models import LedgerEntry, Player, Wallet
from ganbate.accounts.wallets import top_up
from tests.support.cards import draw_cards
from tests.support.play import deal, everything, set_balance, wagers

SUMMED = [
    field.name for field in DailyTotal._meta.fields if field.name not in ("id", "player", "day", "table", "spots")
]


@pytest.fixture
def played(guest):
    """A retired pair and an active one, of three deals each."""
    for number in range(6):
        if number == 3:
            rotate_seed_pair(player=guest, client_seed="mine")
        deal(guest, key=str(number), banker=1_00, tie=7)
    return guest


def audit(on_step=lambda: None):
    findings = []
    audit_database(findings.append, on_step)
    return findings


def row(model, place=0):
    return model.objects.filter(pk=list(model.objects.order_by("pk"))[place].pk)


def raised(model, field, place=0):
    return lambda: row(model, place).update(**{field: F(field) + 1})


def replaced(model, place=0, **values):
    return lambda: row(model, place).update(**values)


def removed(model, place=0):
    return lambda: row(model, place).delete()


DAMAGE = {
    "cards": (replaced(Deal, cards=[0, 0, 0, 0, 0, 0]), "cards differs"),
    "cards of a sealed deal": (replaced(Deal, -1, cards=[0, 0, 0, 0, 0, 0]), "cards differs"),
    "winner": (replaced(Deal, winner="house"), "cannot be read"),
    "table": (replaced(Deal, table="six-deck"), "cannot be read"),
    "misshapen wagers": (replaced(Deal, wagers={"a": 1}), "cannot be read"),
    "a spot's payout": (replaced(Deal, wagers=[["banker", 100, 1], ["tie", 7, 0]]), "wagers differs"),
    "a payout as text": (replaced(Deal, wagers=[["banker", 100, "1"], ["tie", 7, 0]]), "cannot be read"),
    "stake": (raised(Deal, "stake_cents"), "stake_cents differs"),
    "payout": (raised(Deal, "payout_cents"), "payout_cents differs"),
    "result": (replaced(Deal, result="push"), "result differs"),
    "rebate withheld": (replaced(Deal, rebated=False), "rebated is false"),
    "balance of a deal": (raised(Deal, "balance_cents"), "its ledger entry's"),
    "nonce": (raised(Deal, "nonce", -1), "nonce should be 2"),
    "owner of a deal": (lambda: row(Deal).update(player=set_up_player()), "is on no seed pair of this player"),
    "a spot's daily total": (replaced(DailyTotal, spots={"tie": [1, 2, 3]}), "spots is"),
    "luck point": (raised(LuckPoint, "net_cents", 2), "luck chart"),
    "luck point removed": (removed(LuckPoint, -1), "luck chart"),
    "visit's point": (raised(VisitPoint, "most_wins_in_a_row", -1), "visit's chart"),
    "visit's point removed": (removed(VisitPoint, 2), "visit's chart"),
    "deal removed": (removed(Deal, 1), "nonce should be 1"),
    "last deal removed": (removed(Deal, -1), "nonce is 3, should be 2"),
    "count of a pair": (raised(SeedPair, "nonce"), "nonce is 4, should be 3"),
    "revealed seed": (replaced(SeedPair, revealed_seed="b" * 64), "does not match its commitment"),
    "client seed": (replaced(SeedPair, client_seed="swapped"), "cards differs"),
    "chain": (replaced(SeedPair, next_server_seed_hash="b" * 64), "not the next commitment"),
    "active pair removed": (removed(SeedPair, -1), "no active pair"),
    "every pair removed": (lambda: SeedPair.objects.all().delete(), "seed pairs: there is none"),
    "active seed": (replaced(SealedSeeds, active_seed="b" * 64), "its server seed is missing or does not match"),
    "next seed": (replaced(SealedSeeds, next_seed="b" * 64), "the next server seed"),
    "sealed seeds removed": (removed(SealedSeeds), "server seed is missing"),
    "balance": (raised(Wallet, "balance_cents"), "its ledger gives"),
    "wallet removed": (removed(Wallet), "wallet: is missing"),
    "amount of an entry": (raised(LedgerEntry, "amount_cents"), "its ledger gives"),
    "balance of an entry": (raised(LedgerEntry, "balance_cents"), "balance_cents is 1000001, should be 1000000"),
    "entry removed": (removed(LedgerEntry, 2), "has 0 ledger entries"),
    "entry of another deal": (replaced(LedgerEntry, 2, deal_id=uuid.UUID(int=1)), "is in the ledger, but"),
    "entry of no deal": (replaced(LedgerEntry, 2, deal_id=None), "names no deal"),
    "total removed": (removed(DailyTotal), "at single-deck: is missing"),
    "total of another day": (replaced(DailyTotal, day="2001-01-01"), "its deals give 0"),
    **{f"total {name}": (raised(DailyTotal, name), f": {name} is") for name in SUMMED},
    "receipt": (replaced(Receipt, first_nonce=9), "names no deal of this player"),
}


def test_honest_play_is_clean_and_left_alone(played, monkeypatch, capsys):
    Player.objects.create_user("no-wallet")
    set_balance(played, 5)
    top_up(player=played)
    other, tomorrow = set_up_player(), timezone.now() + timedelta(days=1)
    deal(other, table=EIGHT_DECK, player=1_000_01)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    monkeypatch.setattr("casino.operations.audit.players.ROWS_AT_A_TIME", 2)
    deal(other, tie=0)
    before = everything()
    call_command("audit")
    assert capsys.readouterr().out == "Clean: 8 deals of 3 players audited.\n"
    assert everything() == before


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_found_and_no_live_seed_is_printed(played, name):
    damage, finding = DAMAGE[name]
    seeds = vault.read_seeds(played)
    damage()
    printed = "\n".join(audit())
    assert finding in printed
    assert seeds.active not in printed
    assert seeds.next not in printed


def test_a_damaged_row_gives_away_no_seed_and_no_future_cards(played):
    seeds = vault.read_seeds(played)
    row(SeedPair).update(revealed_seed=seeds.active, client_seed=seeds.next, next_server_seed_hash=seeds.next)
    row(Deal, -1).update(nonce=3)
    row(Deal, -2).update(wagers=[[seeds.active, 1, 1]])
    printed = "\n".join(audit())
    future = draw_cards(row(Deal).get().table_definition, seeds.active, "mine", 3)
    assert "cards differs" in printed
    assert [secret for secret in (seeds.active[:12], seeds.next[:12], str(future)) if secret in printed] == []


def test_an_exceeded_allowance_is_found_though_the_books_agree(guest, monkeypatch, capsys):
    noon = timezone.now().replace(hour=12)
    monkeypatch.setattr(timezone, "now", lambda: noon)
    monkeypatch.setattr("casino.settlement.player_state.DAILY_ALLOWANCE_CENTS", 10**9)
    set_balance(guest, 100_000_00)
    last = [deal(guest, player=1_000_00) for _ in range(51)][-1]
    with pytest.raises(SystemExit, match="1"):
        call_command("audit")
    finding, summary = capsys.readouterr().out.splitlines()
    assert finding.endswith(
        f"nonce 50, deal {last.public_id}: rebated is true, but the stake exceeds the day's allowance"
    )
    assert summary == "FAILED: 1 finding in 51 deals of 1 player."


def test_a_value_of_the_wrong_type_does_not_stop_the_audit(played):
    if connection.vendor != "sqlite":
        # Only SQLite lets a column hold another type.
        with pytest.raises(DataError), connection.cursor() as cursor:
            cursor.execute("UPDATE accounts_ledgerentry SET amount_cents = 'much'")
        return
    with connection.cursor() as cursor:
        cursor.execute("UPDATE accounts_ledgerentry SET amount_cents = 'much'")
    Wallet.objects.filter(player=set_up_player()).update(balance_cents=1)
    first, second = audit()
    assert ("wrong type" in first, "its ledger gives" in second) == (True, True)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("snapshot", [True, False], ids=["with the snapshot", "without it, to show the race"])
def test_play_in_the_middle_of_an_audit_is_neither_blocked_nor_a_finding(played, monkeypatch, snapshot):
    def play():
        deal(played)
        rotate_seed_pair(player=played, client_seed="meanwhile")
        connections.close_all()

    if not snapshot:
        monkeypatch.setattr("casino.operations.audit.players.read_snapshot", nullcontext)
    turns = iter(range(4))
    with ThreadPoolExecutor(1) as elsewhere:
        findings = audit(lambda: next(turns, None) is None or elsewhere.submit(play).result(60))
    assert (findings == []) is snapshot
    assert played.deals.count() == 10


def test_runs_leave_a_clean_audit_also_when_they_place_no_deal(guest):
    for key, plan in enumerate([Plan(wagers(tie=9), 131), Plan(wagers(tie=9), 5, stop_loss_cents=1)]):
        settle_run(player=guest, table=EIGHT_DECK, plan=plan, request_key=str(key))
    assert audit() == []
