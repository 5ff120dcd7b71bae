from contextlib import contextmanager
from datetime import timedelta
from importlib import import_module
from itertools import pairwise

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.models import Deal
from casino.operations.audit.players import audit_database
from casino.operations.staff.actions import adjust_coins
from casino.operations.staff.front_page import front_page
from casino.proof.verify.replay import SeedCheck, verify_deal
from casino.settlement.new_players import set_up_player
from casino.strategies.plans import Plan
from casino.strategies.runs import PageRun
from casino.strategies.saved import save_strategy
from casino.table.beads import clear_roads
from fairness import seed_pairs
from fairness.models import SeedPair
from fairness.seed_pairs import rotate_seed_pair
from ganbate.accounts.models import Player, SpentKey, deleted_players
from ganbate.accounts.players import begin_deletion, set_email
from ganbate.accounts.removal import remove_deleted_players
from ganbate.accounts.tokens import create_token, player_with_token
from ganbate.accounts.wallets import NoWalletError
from ganbate.db import chores
from ganbate.refusals import RefusalError
from tests.support.accounts import delete_player, sign_up
from tests.support.play import assert_books_hold, deal, wagers

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(chores, "ROWS_A_STEP", 5)


@contextmanager
def counted_at_each_pause(monkeypatch, count):
    """Yield a list that ends up with the change in `count()` from each pause to the next."""
    counts, changes = [count()], []

    def pause(seconds):
        assert not connection.in_atomic_block
        assert seconds > 0.025  # SQLite's busy handler sleeps this long.
        counts.append(count())

    monkeypatch.setattr(chores, "sleep", pause)
    yield changes
    changes += [abs(after - before) for before, after in pairwise([*counts, count()])]


def row_counts():
    return {model._meta.label: model._base_manager.count() for model in apps.get_models()}


def test_deleting_removes_a_whole_player_and_nobody_else(guest):
    deal(guest)
    staff = Player.objects.create_superuser("root")
    before, leaving = row_counts(), set_up_player()
    deal(leaving, key="key")
    seen = rotate_seed_pair(player=leaving, client_seed="mine").active.server_seed_hash
    create_token(player=leaving, label="bot")
    clear_roads(player=leaving, table=SINGLE_DECK)
    save_strategy(player=leaving, name="mine", rules=[{"when": "profit_above", "amount_cents": 1, "then": "stop"}])
    PageRun(player=leaving, table=SINGLE_DECK, plan=Plan(wagers(tie=1), 1), server_seed_hash=seen)
    adjust_coins(staff=staff, player=leaving, amount_cents=1, reason="For Ana: a prize")
    delete_player(player=leaving)
    assert row_counts() == before | {"admin.LogEntry": 1, "accounts.Tombstone": 1}
    lines = LogEntry.objects.values_list("user", "object_repr", "change_message")
    assert list(lines) == [(staff.pk, "A deleted player", "Granted 0.01 Coins")]
    assert_books_hold(guest)
    with pytest.raises(RefusalError, match="staff account"):
        delete_player(player=staff)


def test_a_line_with_no_reason_stays_whole(guest):
    LogEntry.objects.log_actions(Player.objects.create_superuser("root").pk, [guest], 2, "Suspended.")
    delete_player(player=guest)
    assert LogEntry.objects.get().change_message == "Suspended."


def test_an_upgrade_forgets_the_reasons_of_players_deleted_before(guest):
    staff = Player.objects.create_superuser("root")
    for _ in range(2):
        adjust_coins(staff=staff, player=guest, amount_cents=1, reason="For Ana: a prize")
    LogEntry.objects.filter(pk=LogEntry.objects.earliest("pk").pk).update(
        object_id=None, object_repr="A deleted player"
    )
    import_module("ganbate.accounts.migrations.0007_forget_reasons").forget_reasons(apps, connection.schema_editor())
    lines = LogEntry.objects.order_by("pk").values_list("change_message", flat=True)
    assert list(lines) == ["Granted 0.01 Coins", "Granted 0.01 Coins: For Ana: a prize"]


def test_only_guests_whose_cookie_has_ended_are_purged(capsys):
    idle, recent, member = set_up_player(), set_up_player(), set_up_player(player=sign_up(name="Ana", password="x"))
    deal(idle)
    for player, days in ((idle, 401), (recent, 400), (member, 900)):
        Player.objects.filter(pk=player.pk).update(last_seen=timezone.localdate() - timedelta(days))
    call_command("purge_guests")
    assert (set(Player.objects.all()), Deal.objects.count()) == ({recent, member}, 0)
    assert capsys.readouterr().out == "Guests purged: 1\n"


def test_a_deleted_player_is_gone_to_everyone_before_their_rows_are(staff, monkeypatch):
    before, ana, browser = row_counts(), set_up_player(player=sign_up(name="Ana", password="x")), Client()
    set_email(player=ana, email="ana@ganbate.example")
    browser.force_login(ana)
    token = create_token(player=ana, label="bot")
    deal(ana)
    deal(ana)
    seed_pair, last = rotate_seed_pair(player=ana, client_seed="mine").revealed, ana.deals.last()
    pages = [f"accounts/player/{ana.pk}", f"casino/deal/{last.pk}", f"fairness/seedpair/{seed_pair.pk}"]
    pages.append(f"accounts/ledgerentry/{ana.ledger.last().pk}")
    searches = ["", "ana", "guest-", "ana@ganbate.example", str(last.public_id), seed_pair.server_seed_hash]

    def sightings():
        lists = {page.rpartition("/")[0]: f"/admin/{page}/change/" for page in pages}
        seeds = {"server_seed": seed_pair.revealed_seed, "client_seed": seed_pair.client_seed, "nonce": 0}
        return {
            "session": browser.get("/account").status_code == 200,
            "token": bool(player_with_token(token)),
            "verifier": verify_deal(table=SINGLE_DECK, **seeds).seed_check is SeedCheck.MATCHES,
            "front page": front_page()["charts"][1]["today"] != "0",
            "audit": audit_database(pytest.fail).players == 2,
            **{page: staff.get(page).status_code == 200 for page in lists.values()},
            **{
                name: any(page in staff.get(f"/admin/{name}/", {"q": text}).text for text in searches)
                for name, page in lists.items()
            },
        }

    assert all(sightings().values())
    monkeypatch.setattr(chores, "ROWS_A_STEP", 0)
    begin_deletion(player=ana)
    assert Deal.objects.count() == 2
    assert [place for place, seen in sightings().items() if seen] == []
    assert list(deleted_players().values_list("email", "password")) == [("", "")]
    with pytest.raises(NoWalletError):
        deal(ana)
    assert seed_pairs.retire_every_seed() == 0

    namesake = sign_up(name="ana", password="x")
    monkeypatch.setattr(chores, "ROWS_A_STEP", 5)
    delete_player(player=namesake)
    call_command("purge_guests")
    assert row_counts() | {"sessions.Session": 0} == before | {"sessions.Session": 0, "accounts.Tombstone": 2}


@pytest.mark.django_db(transaction=True)
def test_rows_go_in_small_steps_with_a_pause_after_each(guest, monkeypatch):
    for number in range(12):
        deal(guest, key=f"key-{number}")
    monkeypatch.setattr(chores, "ROWS_A_STEP", 0)
    begin_deletion(player=guest)
    monkeypatch.setattr(chores, "ROWS_A_STEP", 5)
    with counted_at_each_pause(monkeypatch, lambda: sum(row_counts().values())) as steps:
        remove_deleted_players()
    assert (max(steps), sum(steps) > 36, deleted_players().count()) == (5, True, 0)


@pytest.mark.django_db(transaction=True)
def test_purging_removes_expired_sessions_and_form_keys_in_steps(monkeypatch):
    now = timezone.now()
    for number, days in enumerate([-2] * 7 + [1]):
        Session.objects.create(session_key=f"key-{number}", expire_date=now + timedelta(days))
        SpentKey.objects.create(digest=f"key-{number}", spent_at=now + timedelta(days))
    with counted_at_each_pause(monkeypatch, lambda: Session.objects.count() + SpentKey.objects.count()) as steps:
        call_command("purge_guests")
    assert (steps, Session.objects.get().pk, SpentKey.objects.get().pk) == ([5, 2, 5, 2, 0], "key-7", "key-7")


@pytest.mark.django_db(transaction=True)
def test_a_guest_who_comes_back_during_a_purge_is_kept(monkeypatch):
    monkeypatch.setattr("ganbate.accounts.removal.PLAYERS_A_STEP", 1)
    for _ in range(3):
        set_up_player()
    Player.objects.update(last_seen=timezone.localdate() - timedelta(401))
    monkeypatch.setattr(chores, "sleep", lambda _: Player.objects.update(last_seen=timezone.localdate()))
    call_command("purge_guests")
    assert (Player.objects.count(), deleted_players().count()) == (2, 0)


@pytest.mark.django_db(transaction=True)
def test_seeds_retire_in_steps(monkeypatch):
    monkeypatch.setattr(seed_pairs, "PLAYERS_A_STEP", 2)
    for _ in range(3):
        set_up_player()
    with counted_at_each_pause(monkeypatch, SeedPair.objects.count) as steps:
        assert seed_pairs.retire_every_seed() == 3
    assert steps == [4, 2, 0]
