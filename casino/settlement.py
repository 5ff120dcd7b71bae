"""The one transaction that settles deals, for the table and the API alike."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.rebate import qualifies_for_rebate
from casino.baccarat.shoe import draw_cards
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import Table
from casino.baccarat.verdict import Verdict
from casino.baccarat.wagers import Wager, check_wagers, total_stake_cents
from casino.models import DailyTotal, Deal, Receipt, new_deal_id
from casino.standing import Standing, allowance_left_cents, standing_of, utc_day
from fairness import vault
from fairness.models import SeedPair
from fairness.pairs import active_pair
from ganbate.accounts.models import LedgerEntry, Player, Wallet
from ganbate.accounts.wallets import locked_wallet, post_entries
from ganbate.money import format_coins
from ganbate.refusals import ConflictError, RefusalError

MAX_REQUEST_KEY_LENGTH = 255


@dataclass(frozen=True, slots=True)
class Settlement:
    deal: Deal
    # As of now, which for a replay may be later than the deal.
    standing: Standing
    replayed: bool


def settle_deal(
    *,
    player: Player,
    table: Table,
    wagers: Sequence[Wager],
    request_key: str | None = None,
    server_seed_hash: str | None = None,
) -> Settlement:
    """Settle one deal, or raise RefusalError having changed nothing.

    A `request_key` seen before answers with its first deal. `server_seed_hash` is the commitment that
    the player saw; the deal is refused if another is active.
    """
    check_wagers(wagers)
    fingerprint = _fingerprint("deal", table.slug, wagers, server_seed_hash)
    with locked_wallet(player) as wallet:
        if receipt := _earlier_receipt(player, request_key, fingerprint):
            deal = Deal.objects.select_related("pair").get(pair=receipt.pair_id, nonce=receipt.first_nonce)
            return Settlement(deal, standing_of(player), replayed=True)
        batch = Batch(player, wallet, table, server_seed_hash)
        deal = batch.play(wagers)
        batch.write()
        if request_key is not None:
            Receipt.objects.create(
                player=player, key=request_key, fingerprint=fingerprint, pair=deal.pair, first_nonce=deal.nonce
            )
        return Settlement(deal, batch.standing(), replayed=False)


class Batch:
    """Deals played in memory under a locked wallet, and then written together."""

    def __init__(self, player: Player, wallet: Wallet, table: Table, server_seed_hash: str | None) -> None:
        # All read after the lock is held: a request that waited for it may have crossed midnight.
        self._now = timezone.now()
        self._pair = active_pair(player)
        if server_seed_hash not in (None, self._pair.server_seed_hash):
            raise ConflictError(
                "stale_commitment",
                "Your seed pair has been rotated since you saw its commitment, so nothing was dealt.",
            )
        self._player, self._wallet, self._table = player, wallet, table
        self._seeds = vault.read_seeds(player)
        day = utc_day(self._now)
        totals = {total.table: total for total in player.daily_totals.filter(day=day)}
        self._total = totals.get(table.slug) or DailyTotal(player=player, day=day, table=table.slug)
        self._allowance_cents = allowance_left_cents(totals.values())
        self._balance_cents = wallet.balance_cents
        self._deals: list[Deal] = []

    @sensitive_variables()
    def play(self, wagers: Sequence[Wager]) -> Deal:
        stake_cents = total_stake_cents(wagers)
        if stake_cents > self._balance_cents:
            raise RefusalError(
                "insufficient_coins",
                f"Too few Coins: the stake is {format_coins(stake_cents)} "
                f"and you have {format_coins(self._balance_cents)}.",
            )
        pair = self._pair
        cards = draw_cards(self._table, self._seeds.active, pair.client_seed, pair.nonce)
        hands = play_hands(cards)
        rebated = qualifies_for_rebate(stake_cents, self._allowance_cents)
        verdict = Verdict(hands.winner, pay_wagers(self._table, hands, wagers), rebated)

        self._balance_cents += verdict.net_cents
        self._allowance_cents -= stake_cents if rebated else 0
        self._total.add(verdict)
        deal = Deal(
            public_id=new_deal_id(self._now),
            player=self._player,
            pair=pair,
            nonce=pair.nonce,
            table=self._table.slug,
            cards=cards,
            winner=verdict.winner.value,
            wagers=[[spot.value, stake, payout] for spot, stake, payout in verdict.wagers],
            stake_cents=stake_cents,
            payout_cents=verdict.payout_cents,
            rebated=rebated,
            result=verdict.result.value,
            balance_cents=self._balance_cents,
            created_at=self._now,
        )
        pair.nonce += 1
        self._deals.append(deal)
        return deal

    def write(self) -> None:
        Deal.objects.bulk_create(self._deals)
        entries = [
            LedgerEntry(
                kind=LedgerEntry.Kind.DEAL,
                amount_cents=deal.payout_cents - deal.stake_cents,
                deal_id=deal.public_id,
                created_at=self._now,
            )
            for deal in self._deals
        ]
        post_entries(self._wallet, entries)
        SeedPair.objects.filter(pk=self._pair.pk).update(nonce=self._pair.nonce)
        self._total.save()

    def standing(self) -> Standing:
        return Standing(self._wallet, self._allowance_cents, self._pair)


def _fingerprint(*request: object) -> str:
    return hashlib.sha256(json.dumps(request).encode()).hexdigest()[:32]


def _earlier_receipt(player: Player, request_key: str | None, fingerprint: str) -> Receipt | None:
    if request_key is None:
        return None
    if not re.fullmatch(f"[ -~]{{1,{MAX_REQUEST_KEY_LENGTH}}}", request_key):
        raise RefusalError(
            "invalid_request_key", f"A request key is 1 to {MAX_REQUEST_KEY_LENGTH} printable ASCII characters."
        )
    receipt = Receipt.objects.filter(player=player, key=request_key).first()
    if receipt and receipt.fingerprint != fingerprint:
        raise ConflictError(
            "request_key_reused", "This request key has already settled a different request, so nothing was dealt."
        )
    return receipt
