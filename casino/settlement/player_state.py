"""What a player has before their next deal: a wallet, a rebate allowance and a seed pair."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime

from django.utils import timezone

from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS
from casino.models import DailyTotal
from fairness.models import SeedPair
from fairness.seed_pairs import active_seed_pair
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.reminders import due_reminder
from ganbate.accounts.wallets import NoWalletError
from ganbate.db.prepared import Prepared, Slot

_WALLET = Prepared(Wallet.objects.filter(player=Slot("player")))
DAY_TOTALS = Prepared(DailyTotal.objects.filter(player=Slot("player"), day=Slot("day")))


@dataclass(frozen=True, slots=True)
class PlayerState:
    wallet: Wallet
    rebate_left_cents: int
    seed_pair: SeedPair

    @property
    def reminder(self) -> str:
        return due_reminder(self.wallet, timezone.now())


def utc_day(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def totals_on(player: Player, day: date) -> list[DailyTotal]:
    return DAY_TOTALS.all(player=player.pk, day=day)


def allowance_left_cents(totals_today: Iterable[DailyTotal]) -> int:
    return DAILY_ALLOWANCE_CENTS - sum(total.rebated_stake_cents for total in totals_today)


def player_state_of(player: Player) -> PlayerState:
    wallet = _WALLET.first(player=player.pk)
    if wallet is None:
        raise NoWalletError
    wallet.player = player
    totals_today = totals_on(player, utc_day(timezone.now()))
    return PlayerState(wallet, allowance_left_cents(totals_today), active_seed_pair(player))
