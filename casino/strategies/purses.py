"""A real player's Coins, allowance and limits, as the start of a simulation."""

from django.utils import timezone

from casino.baccarat.wagers import total_stake_cents
from casino.settlement.checks import check_funds, day_limits
from casino.settlement.player_state import allowance_left_cents, totals_on, utc_day
from casino.strategies.plans import Plan, first_wagers
from casino.strategies.simulation.runs import Purse
from ganbate.accounts.models import Wallet


def purse_of(wallet: Wallet, *, to_start: Plan | None = None) -> Purse:
    """Return what a run would start with. Given a plan, refuse its first deal if a real run would."""
    now = timezone.now()
    totals_today = totals_on(wallet.player, utc_day(now))
    limits = day_limits(wallet, now, totals_today)
    if to_start:
        stake_cents = total_stake_cents(first_wagers(to_start))
        check_funds(stake_cents, wallet.balance_cents)
        limits.check(stake_cents)
    return Purse(wallet.balance_cents, allowance_left_cents(totals_today), *limits.left_cents())
