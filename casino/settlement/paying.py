"""Paying a player's wagers on cards that are already drawn. This is the only code that writes deals."""

from collections.abc import Sequence
from functools import cached_property

from django.utils import timezone

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.rebate import qualifies_for_rebate
from casino.baccarat.shoe import ShoeState
from casino.baccarat.table import Table
from casino.baccarat.tableau import play_hands
from casino.baccarat.verdict import Verdict
from casino.baccarat.wagers import Wager, total_stake_cents
from casino.models import DailyTotal, Deal
from casino.models.deals import new_deal_id
from casino.models.shoes import shoe_columns
from casino.settlement.checks import check_funds, day_limits, is_closed, table_closed
from casino.settlement.luck import Trail, trails_of
from casino.settlement.player_state import allowance_left_cents, totals_on, utc_day
from ganbate import metrics
from ganbate.accounts.models import LedgerEntry, Player, Wallet
from ganbate.accounts.play_limits import check_may_play
from ganbate.accounts.reminders import record_play
from ganbate.accounts.wallets import post_entries
from ganbate.db import prepared


class Payer:
    """Pays one player's deals at one table in memory, and then writes them together. The wallet must be locked."""

    def __init__(self, player: Player, wallet: Wallet, table: Table) -> None:
        # A request may wait for the lock until after midnight, so the time and the day's totals are read only now.
        self._now = timezone.now()
        self._table_is_closed = is_closed(table)
        self._player, self._wallet, self._table = player, wallet, table
        day = utc_day(self._now)
        totals = {total.table: total for total in totals_on(player, day)}
        self._total = totals.get(table.slug) or DailyTotal(player=player, day=day, table=table.slug)
        self._allowance_cents = allowance_left_cents(totals.values())
        self._limits = day_limits(wallet, self._now, list(totals.values()))
        self.balance_cents = wallet.balance_cents
        self.deals: list[Deal] = []

    @cached_property
    def _trails(self) -> tuple[Trail, Trail]:
        return trails_of(self._player, self._wallet, self._now)

    def check_funds(self, wagers: Sequence[Wager]) -> None:
        check_funds(total_stake_cents(wagers), self.balance_cents)

    def check(self, wagers: Sequence[Wager]) -> None:
        """Refuse wagers that the player may not make now."""
        stake_cents = total_stake_cents(wagers)
        check_may_play(self._player, self._wallet, self._now)
        if self._table_is_closed:
            raise table_closed()
        check_funds(stake_cents, self.balance_cents)
        self._limits.check(stake_cents)

    def pay(
        self, wagers: Sequence[Wager], cards: list[int], shoe: ShoeState | None, *, with_rebate: bool, **origin: int
    ) -> Deal:
        """Pay wagers that have passed `check`. `origin` holds the deal's columns that say where its cards came from."""
        hands, stake_cents = play_hands(cards), total_stake_cents(wagers)
        rebated = with_rebate and qualifies_for_rebate(stake_cents, self._allowance_cents)
        verdict = Verdict(hands.winner, pay_wagers(self._table, hands, wagers), rebated)

        self.balance_cents += verdict.net_cents
        self._allowance_cents -= stake_cents if rebated else 0
        self._limits.add(stake_cents, verdict.payout_cents)
        self._total.add(verdict, shoe)
        for trail in self._trails:
            trail.add(self._table, verdict, shoe)
        deal = prepared.new_row(
            Deal,
            public_id=new_deal_id(self._now),
            player_id=self._player.pk,
            table=self._table.slug,
            cards=cards,
            winner=verdict.winner.value,
            wagers=[[str(spot), stake, payout] for spot, stake, payout in verdict.wagers],
            stake_cents=stake_cents,
            payout_cents=verdict.payout_cents,
            rebated=rebated,
            result=verdict.result.value,
            balance_cents=self.balance_cents,
            created_at=self._now,
            **shoe_columns(shoe),
            **origin,
        )
        deal.hands, deal.verdict = hands, verdict  # This saves working them out again.
        self.deals.append(deal)
        return deal

    def write(self) -> None:
        if not self.deals:
            return
        entries = [
            prepared.new_row(
                LedgerEntry,
                player_id=deal.player_id,
                kind=LedgerEntry.Kind.DEAL,
                amount_cents=deal.payout_cents - deal.stake_cents,
                deal_id=deal.public_id,
                created_at=self._now,
            )
            for deal in self.deals
        ]
        reminder_fields = record_play(self._wallet, self._now, self.balance_cents - self._wallet.balance_cents)
        with prepared.one_round_trip():
            prepared.insert(self.deals)
            post_entries(self._wallet, entries, also_save=reminder_fields)
            prepared.save([self._total])
            for trail in self._trails:
                trail.save()
            self._write_origin()
        metrics.count_deals(self._table.slug, len(self.deals))

    def _write_origin(self) -> None:
        """Let a subclass write what drawing the cards changed, such as a nonce, together with the deals."""
