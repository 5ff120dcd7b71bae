from datetime import UTC, datetime, timedelta

import pytest
from django.db import IntegrityError, transaction

from casino.baccarat.spots import Spot
from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.baccarat.wagers import Wager
from casino.models import DailyTotal, Deal, Receipt
from casino.settlement.deals import settle_deal
from casino.settlement.new_players import set_up_player
from casino.settlement.player_state import player_state_of
from casino.settlement.receipts import KeyedRequest
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from ganbate.accounts.models import Wallet
from ganbate.refusals import ConflictError, RefusalError
from tests.support.play import arrange, assert_books_hold, balance, deal, everything, set_balance, wagers


def test_a_win_is_paid_with_its_rebate(guest):
    arrange(guest, lambda hands: hands.winner == "banker")
    dealt = deal(guest, banker=10000, tie=500)
    assert dealt.wagers == [["banker", 10000, 19500], ["tie", 500, 0]]
    assert (dealt.stake_cents, dealt.rebated, dealt.payout_cents, dealt.result) == (10500, True, 19696, "win")
    assert balance(guest) == dealt.balance_cents == 1_000_000 + 9196
    assert player_state_of(guest).rebate_left_cents == 5_000_000 - 10500
    assert_books_hold(guest)


def test_the_tables_share_wallet_nonce_and_allowance(guest):
    dealt = [deal(guest, table=table, tie=700) for table in (SINGLE_DECK, EIGHT_DECK, SINGLE_DECK)]
    assert [(row.table, row.nonce) for row in dealt] == [("single-deck", 0), ("eight-deck", 1), ("single-deck", 2)]
    assert player_state_of(guest).rebate_left_cents == 5_000_000 - 2100
    assert_books_hold(guest)


def test_a_stake_of_nothing_uses_a_nonce(guest):
    assert deal(guest, player=0).result == "push"
    assert (active_seed_pair(guest).nonce, balance(guest)) == (1, 1_000_000)
    assert_books_hold(guest)


def test_the_whole_balance_can_be_staked_and_lost(guest):
    arrange(guest, lambda hands: hands.winner == "banker")
    assert deal(guest, player=1_000_000).balance_cents == 0
    assert_books_hold(guest)


def test_balances_are_64_bit(guest):
    set_balance(guest, 2**53)
    assert deal(guest, player=10_000_000).balance_cents > 2**52
    assert_books_hold(guest)


@pytest.mark.parametrize(
    ("layout", "code"),
    [
        ([], "wager_count"),
        (wagers(player=600_000, tie=400_001), "insufficient_coins"),
        (wagers(player=-1), "invalid_stake"),
        (wagers(player=10_000_001), "invalid_stake"),
        (wagers(player=True), "invalid_stake"),
        (wagers(player=1.0), "invalid_stake"),
        (wagers(player=100, banker=0), "player_and_banker"),
        ([Wager(Spot.TIE, 1), Wager(Spot.TIE, 0)], "repeated_spot"),
    ],
)
def test_a_refused_deal_changes_nothing(guest, layout, code):
    before = everything()
    with pytest.raises(RefusalError) as refusal:
        settle_deal(player=guest, table=SINGLE_DECK, wagers=layout, request_key="key")
    assert refusal.value.code == code
    assert everything() == before


def test_a_stale_commitment_deals_nothing(guest):
    seen = active_seed_pair(guest).server_seed_hash
    rotate_seed_pair(player=guest, client_seed="mine")
    before = everything()
    with pytest.raises(ConflictError, match="rotated"):
        deal(guest, seen=seen)
    assert everything() == before


def test_a_key_replays_even_after_the_player_has_moved_on(guest):
    seen = active_seed_pair(guest).server_seed_hash
    first = deal(guest, key="once", seen=seen, player=5000)
    rotate_seed_pair(player=guest, client_seed="mine")
    set_balance(guest, 0)
    before = everything()
    again = settle_deal(
        player=guest, table=SINGLE_DECK, wagers=wagers(player=5000), request_key="once", server_seed_hash=seen
    )
    assert (again.deal.public_id, again.replayed, again.player_state.wallet.balance_cents) == (first.public_id, True, 0)
    assert everything() == before


@pytest.mark.parametrize("change", [{"player": 101}, {"tie": 100}, {"table": EIGHT_DECK}, {"seen": "0" * 64}])
def test_a_key_cannot_be_used_for_another_request(guest, change):
    deal(guest, key="once")
    with pytest.raises(ConflictError) as refusal:
        deal(guest, key="once", **change)
    assert (refusal.value.code, Deal.objects.count()) == ("request_key_reused", 1)


def test_keys_belong_to_one_player(guest):
    assert deal(guest, key="same").public_id != deal(set_up_player(), key="same").public_id


def test_a_failure_at_the_last_write_undoes_the_rest(guest, monkeypatch):
    before = everything()
    monkeypatch.setattr(KeyedRequest, "keep", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        deal(guest, key="key")
    assert everything() == before


def test_the_allowance_runs_out_and_is_renewed_at_utc_midnight(guest, monkeypatch):
    now = datetime(2030, 1, 1, 23, 59, 59, 999999, tzinfo=UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)
    set_balance(guest, 100_000_000)
    assert not deal(guest, player=100_001).rebated
    assert all(deal(guest, player=100_000).rebated for _ in range(49))
    assert deal(guest, table=EIGHT_DECK, player=99_999).rebated
    assert [deal(guest, player=cents).rebated for cents in (2, 1, 1)] == [False, True, False]
    assert player_state_of(guest).rebate_left_cents == 0
    now += timedelta(microseconds=1)
    assert player_state_of(guest).rebate_left_cents == 5_000_000
    assert deal(guest, player=100_000).rebated
    assert DailyTotal.objects.count() == 3
    assert_books_hold(guest)


def copy_of(row, **changes):
    row.pk = None
    vars(row).update(changes)
    row.save()


@pytest.mark.parametrize(
    "damage",
    [
        lambda guest: Wallet.objects.update(balance_cents=-1),
        lambda guest: copy_of(Deal.objects.get(), public_id=guest.public_id),
        lambda guest: copy_of(Receipt.objects.get()),
        lambda guest: copy_of(active_seed_pair(guest), server_seed_hash="0", next_server_seed_hash="1"),
        lambda guest: guest.seed_pairs.update(revealed_seed="a" * 64),
    ],
    ids=["negative balance", "reused nonce", "reused key", "second active pair", "revealed while active"],
)
def test_the_database_repeats_the_invariants(guest, damage):
    deal(guest, key="key")
    with pytest.raises(IntegrityError), transaction.atomic():
        damage(guest)
