"""What a restore carries over. A rolled-back savepoint stands for the rows that the backup replaces."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from casino.audit.players import audit_database
from casino.backups.carrying import carry_over, read_decisions
from casino.models import Deal
from casino.public_deals.publishing import public_deal_at, publish_deal, take_back
from casino.rooms.hosting import find_room, replace_link
from casino.rooms.rounds import retire_room_seeds
from casino.settlement.new_players import set_up_player
from fairness.seed_pairs import rotate_seed_pair
from ganbate.accounts.models import Player, Tombstone, Wallet
from ganbate.accounts.play_limits import NEVER
from ganbate.accounts.players import delete_player, purge_idle_guests, sign_up
from ganbate.accounts.responsible_play import take_break
from ganbate.accounts.tokens import create_token, player_with_token, revoke_token
from tests.support.play import deal
from tests.support.rooms import room_of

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
    assert read_decisions() == read[0]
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
