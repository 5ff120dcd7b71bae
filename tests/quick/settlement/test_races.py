"""One player on many connections at once."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest
from django.db import IntegrityError, connections

from casino.settlement import deals
from casino.settlement.new_players import set_up_player
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.tokens import create_token
from ganbate.accounts.wallets import top_up
from ganbate.refusals import RefusalError
from tests.support.accounts import delete_player, sign_up
from tests.support.play import arrange, assert_books_hold, balance, deal, set_balance

pytestmark = pytest.mark.django_db(transaction=True)


def together(*actions):
    """Start the actions at once. A refusal stands in the results as its code."""
    start = threading.Barrier(len(actions))

    def run(action):
        try:
            start.wait(30)
            return action()
        except RefusalError as refusal:
            return refusal.code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def test_one_key_gives_one_deal(guest):
    results = together(*[lambda: deal(guest, key="double-click").public_id] * 8)
    assert set(results) == {guest.deals.get().public_id}
    assert_books_hold(guest)


def test_the_last_coins_are_staked_once(guest):
    arrange(guest, lambda hands: hands.winner == "banker")
    results = together(*[lambda: deal(guest, player=1_000_000)] * 8)
    assert (results.count("insufficient_coins"), balance(guest)) == (7, 0)
    assert_books_hold(guest)


def test_deals_rotations_and_top_ups_interleave(guest):
    set_balance(guest, 99_000)
    together(
        *[lambda: [deal(guest, tie=100) for _ in range(10)]] * 6,
        *[lambda: rotate_seed_pair(player=guest, client_seed="mine"), lambda: top_up(player=guest)] * 3,
    )
    assert (guest.deals.count(), guest.seed_pairs.count()) == (60, 4)
    assert_books_hold(guest)


def test_a_double_click_rotates_once(guest):
    seen = active_seed_pair(guest).next_server_seed_hash
    results = together(*[lambda: rotate_seed_pair(player=guest, client_seed="mine", next_server_seed_hash=seen)] * 4)
    assert (results.count("stale_commitment"), guest.seed_pairs.count()) == (3, 2)


def test_a_double_click_gives_starting_coins_once():
    member = Player.objects.create_user("ana")
    together(*[lambda: set_up_player(player=member)] * 4)
    assert (member.ledger.count(), member.seed_pairs.count()) == (1, 1)


def test_one_name_goes_to_one_player():
    results = together(*[lambda name=name: sign_up(name=name, password="x") for name in ("Ana", "ANA", "ana")])
    assert results.count("name_taken") == 2


def test_without_the_lock_two_deals_take_one_nonce(guest, monkeypatch):
    """Shows that the races above can be lost."""
    both_have_read = threading.Barrier(2)
    write = deals.Batch.write

    @contextmanager
    def unlocked(player, table, request_key):
        yield Wallet.objects.get(player=player)

    monkeypatch.setattr(deals, "locked_for_a_deal", unlocked)
    monkeypatch.setattr(deals.Batch, "write", lambda batch: (both_have_read.wait(30), write(batch)))
    with pytest.raises(IntegrityError, match="nonce"):
        together(*[lambda: deal(guest)] * 2)


def test_making_tokens_races_deleting_the_account():
    for _ in range(10):
        player = set_up_player()
        _, *made = together(
            partial(delete_player, player=player), *[partial(create_token, player=player, label="")] * 3
        )
        assert all(each == "account_deleted" or each.startswith("gnb_") for each in made)
        assert not Player.objects.exists()
