"""What a restore carries over. A rolled-back savepoint stands for the rows that the backup replaces."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import transaction
from django.http import Http404
from django.test import Client
from django.utils import timezone

from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.history.public_deals.publishing import public_deal_at, publish_deal, take_back
from casino.models import ClosedTable, Deal, Member, Room
from casino.operations.audit.players import audit_database
from casino.operations.backups.carrying import carry_over, read_decisions
from casino.operations.staff import actions
from casino.rooms.hosting import close_room, find_room, remove_seat, replace_link
from casino.rooms.rounds import retire_room_seeds
from casino.settlement.new_players import set_up_player
from fairness.seed_pairs import rotate_seed_pair
from ganbate.accounts.models import Player, Tombstone, Wallet
from ganbate.accounts.play_limits import NEVER, LimitKind
from ganbate.accounts.players import purge_idle_guests, set_email, set_suspended
from ganbate.accounts.responsible_play import set_limits, set_reminder, take_break
from ganbate.accounts.tokens import create_token, player_with_token, revoke_token
from ganbate.refusals import RefusalError
from tests.support.accounts import delete_player, set_password, sign_up
from tests.support.play import deal
from tests.support.rooms import Friend, room_of

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)
NOTHING = "no later break"


@contextmanager
def replaced():
    """Undo the block, and leave in the list what a restore would have read at its end."""
    read = []
    with transaction.atomic():
        yield read
        read.append(read_decisions())
        transaction.set_rollback(True)


def break_of(player):
    return Wallet.objects.get(player=player).break_until


def test_each_kind_is_carried_over_and_counted_once():
    resting, excluded, leaving, staying = (set_up_player() for _ in range(4))
    revoked, kept = (create_token(player=staying, label=label) for label in ("revoked", "kept"))
    deal(leaving)
    with replaced() as read:
        take_break(player=resting, length=DAY)
        take_break(player=excluded, length=None)
        delete_player(player=leaving)
        revoke_token(player=staying, token_id=staying.api_tokens.get(label="revoked").pk)
        until = break_of(resting)
    assert "1 break, 1 self-exclusion, 1 deletion, 1 revoked token and 0 ended links" in carry_over(*read)
    assert [break_of(each) for each in (resting, excluded, staying)] == [until, NEVER, None]
    assert (Player._base_manager.filter(pk=leaving.pk).exists(), Deal.objects.count()) == (False, 0)
    assert (player_with_token(revoked), player_with_token(kept)) == (None, staying)
    assert read_decisions()[1:] == read[0][1:]
    assert NOTHING in carry_over(*read)
    assert audit_database(pytest.fail).players == 3


def test_ended_links_stay_dead_and_the_host_finds_the_room():
    room, ana, ben = room_of("Ana", "Ben")
    untouched, _ = room_of("Cy")
    dealt = [deal(ana.player).pk for _ in range(2)]
    rotate_seed_pair(player=ana.player, client_seed="next")
    taken, kept = (publish_deal(Deal.objects.get(pk=key)) for key in dealt)
    with replaced() as read:
        take_back(taken.deal)
        replace_link(player=ana.player, room_pk=room.pk, code=room.code)
    retire_room_seeds()
    assert "2 ended links" in carry_over(*read)
    assert (public_deal_at(taken.token), public_deal_at(kept.token)) == (None, kept)
    assert (find_room(room.code, ana.player), find_room(untouched.code, None)) == (room, untouched)
    for stranger in (None, ben.player):
        with pytest.raises(Http404):
            find_room(room.code, stranger)
    assert NOTHING in carry_over(*read)


def test_no_break_is_shortened(guest):
    with replaced() as read:
        take_break(player=guest, length=DAY)
    take_break(player=guest, length=None)
    assert (NOTHING in carry_over(*read), break_of(guest)) == (True, NEVER)


def test_a_player_with_no_wallet_in_the_backup_stays_excluded():
    ana = sign_up(name="Ana", password="x")
    with replaced() as read:
        take_break(player=set_up_player(player=ana), length=None)
    assert ("1 self-exclusion" in carry_over(*read), break_of(ana)) == (True, NEVER)
    assert audit_database(pytest.fail).players == 1


def test_a_player_who_was_staff_in_the_backup_stays_deleted(guest):
    with replaced() as read:
        delete_player(player=guest)
    Player.objects.update(is_staff=True)
    assert ("1 deletion" in carry_over(*read), Player._base_manager.count()) == (True, 0)


def test_another_sites_players_with_the_same_keys_and_names_lose_nothing():
    def fill():
        players = [set_up_player(player=Player.objects.create(pk=900 + n, username=f"p{n}")) for n in range(2)]
        token = create_token(player=players[0], label="bot")
        players[0].api_tokens.update(id=900)
        return *players, token

    with replaced() as read:
        first, second, _ = fill()
        take_break(player=first, length=None)
        revoke_token(player=first, token_id=900)
        delete_player(player=second)
    first, second, token = fill()
    assert NOTHING in carry_over(*read)
    assert (Player.objects.count(), break_of(first), player_with_token(token)) == (2, None, first)


def test_a_newer_backup_keeps_its_new_players_and_tokens_and_a_guest_who_came_back(guest):
    member = set_up_player()
    with replaced() as read:
        Player.objects.filter(pk=guest.pk).update(last_seen=timezone.localdate() - 401 * DAY)
        assert purge_idle_guests() == 1
    newcomer, token = set_up_player(), create_token(player=member, label="new")
    assert NOTHING in carry_over(*read)
    assert (set(Player.objects.all()), player_with_token(token)) == ({guest, member, newcomer}, member)


def test_a_tombstone_is_one_hash_and_only_an_owner_can_cause_it(guest):
    other = set_up_player()
    create_token(player=other, label="bot")
    revoke_token(player=guest, token_id=other.api_tokens.get().pk)
    assert not Tombstone.objects.exists()
    delete_player(player=guest)
    ((digest,),) = Tombstone.objects.values_list()
    assert (len(digest), guest.public_id.hex in digest) == (64, False)


def browser_of(player):
    browser = Client()
    browser.force_login(Player.objects.get(pk=player.pk))
    return browser


def is_signed_in(browser):
    return browser.get("/account/data").status_code == 200


def protections_of(player):
    fields = (
        "password",
        "email",
        "is_suspended",
        "is_staff",
        "groups__name",
        "wallet__limits",
        "wallet__reminder_minutes",
    )
    return Player.objects.values_list(*fields).get(pk=player.pk)


def protect(player, root):
    set_password(player=player, password="new")
    set_email(player=player, email="new@ganbate.example")
    set_suspended(player=player, suspended=True)
    actions.set_role(staff=root, player=player, role="Support")
    set_limits(player=player, cents_by_kind={LimitKind.LOSS: 500})
    set_reminder(player=player, minutes=10)


def test_a_guest_who_signed_up_since_keeps_their_account_and_their_browser(guest):
    as_guest = browser_of(guest)
    with replaced() as read:
        as_account = browser_of(sign_up(name="Ana", password="x", guest=guest))
    assert "1 sign-up" in carry_over(*read)
    ana = Player.objects.get_by_natural_key("ana")
    assert (ana, ana.is_guest, ana.check_password("x")) == (guest, False, True)
    assert (is_signed_in(as_account), is_signed_in(as_guest)) == (True, False)


def test_a_name_that_the_backup_gives_to_another_is_changed_and_reported(guest):
    with replaced() as read:
        sign_up(name="Ana", password="x", guest=guest)
    sign_up(name="ANA", password="y")
    name = f"Ana-{guest.public_id.hex[:8]}"
    assert (f"now {name}." in carry_over(*read), Player.objects.get_by_natural_key(name)) == (True, guest)


def test_an_accounts_later_changes_are_carried_over():
    root, ana = Player.objects.create_superuser("root"), set_up_player(player=sign_up(name="Ana", password="old"))
    with replaced() as read:
        protect(ana, root)
        latest = protections_of(ana)
    assert protections_of(ana) != latest
    carry_over(*read)
    assert (protections_of(ana), NOTHING in carry_over(*read)) == (latest, True)


def test_an_older_database_undoes_nothing_in_the_backup(guest):
    root, ana = Player.objects.create_superuser("root"), set_up_player(player=sign_up(name="Ana", password="old"))
    with replaced() as read:
        browser_of(ana)
    protect(ana, root)
    browser = browser_of(sign_up(name="Ben", password="x", guest=guest))
    latest = [protections_of(each) for each in (ana, guest)]
    assert NOTHING in carry_over(*read)
    assert ([protections_of(each) for each in (ana, guest)], is_signed_in(browser)) == (latest, True)


def test_a_change_that_an_earlier_release_did_not_note_is_carried_over():
    root = Player.objects.create_superuser("root")
    with replaced() as read:
        Player.objects.update(is_superuser=False, is_staff=False, password="new")
    carry_over(*read)
    assert Player.objects.values_list("is_superuser", "is_staff", "password").get(pk=root.pk) == (False, False, "new")


def test_former_staff_get_neither_their_role_nor_their_session_back():
    root, ana = Player.objects.create_superuser("root"), set_up_player(player=sign_up(name="Ana", password="x"))
    actions.set_role(staff=root, player=ana, role="Operators")
    browser = browser_of(ana)
    with replaced() as read:
        actions.set_role(staff=root, player=ana, role="")
    assert is_signed_in(browser)
    assert "1 role" in carry_over(*read)
    assert (Player.objects.get(pk=ana.pk).is_staff, ana.groups.count(), is_signed_in(browser)) == (False, 0, False)


def test_a_session_that_was_signed_out_stays_ended_and_the_others_go_on():
    ana = set_up_player(player=sign_up(name="Ana", password="x"))
    left, stayed, copied = browser_of(ana), browser_of(ana), Client()
    copied.cookies["ganbate_session"] = left.cookies["ganbate_session"].value
    with replaced() as read:
        left.post("/account/sign-out")
    assert is_signed_in(copied)
    assert "1 ended session" in carry_over(*read)
    assert (is_signed_in(copied), is_signed_in(stayed)) == (False, True)


def test_closed_rooms_and_tables_stay_closed_and_removed_players_stay_out(guest):
    (room, ana, ben), (closed, _), (purged, _) = room_of("Ana", "Ben"), room_of("Cy"), room_of("Di")
    with replaced() as read:
        Friend(room, "Latecomer", guest).sit()
        for member in Member.objects.filter(player__in=[ben.player, guest]):
            remove_seat(player=ana.player, room_pk=room.pk, member_pk=member.pk)
        close_room(closed.pk)
        close_room(purged.pk)
        Room.objects.filter(pk=purged.pk).delete()
        ClosedTable.objects.create(table=SINGLE_DECK.slug)
    retire_room_seeds()
    assert "2 room removals, 2 closed rooms, 1 closed table" in carry_over(*read)
    assert (list(Room.objects.filter(closed_at=None)), ClosedTable.objects.count()) == ([room], 1)
    assert NOTHING in carry_over(*read)
    ClosedTable.objects.all().delete()
    for removed in (ben, Friend(room, "Latecomer", guest)):
        with pytest.raises(RefusalError, match="removed"):
            removed.sit()
    ana.sit()
    assert audit_database(pytest.fail).players == 5


def test_an_account_made_since_is_kept_if_it_has_a_protection(guest):
    with replaced() as read:
        ana, ben, cy, _ = (
            set_up_player(player=sign_up(name=name, password="x")) for name in ("Ana", "Ben", "Cyd", "Dee")
        )
        take_break(player=ana, length=None)
        set_limits(player=ben, cents_by_kind={LimitKind.LOSS: 500})
        set_suspended(player=cy, suspended=True)
        before = [protections_of(each) for each in (ana, ben)]
    assert "1 self-exclusion" in carry_over(*read)
    ana, ben, cy = Player.objects.filter(is_guest=False).order_by("username")
    assert ([protections_of(each) for each in (ana, ben)], break_of(ana), cy.is_suspended) == (before, NEVER, True)
    with pytest.raises(RefusalError, match="taken"):
        sign_up(name="Ana", password="y")
    assert NOTHING in carry_over(*read)
    assert audit_database(pytest.fail).players >= 3


def test_an_older_database_revives_no_protected_account_that_the_backup_deleted(guest):
    ana = set_up_player(player=sign_up(name="Ana", password="x"))
    take_break(player=ana, length=None)
    older = read_decisions()
    delete_player(player=ana)
    assert (NOTHING in carry_over(older), list(Player.objects.all())) == (True, [guest])
