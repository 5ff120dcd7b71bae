"""What a real run has come to, so far and at its end."""

from dataclasses import dataclass

from casino.strategies.plans import Stop


@dataclass(slots=True)
class RunTotals:
    wagered_cents: int = 0
    net_cents: int = 0
    peak_stake_cents: int = 0
    highest_net_cents: int = 0
    drawdown_cents: int = 0

    def add(self, stake_cents: int, payout_cents: int) -> None:
        self.wagered_cents += stake_cents
        self.net_cents += payout_cents - stake_cents
        self.peak_stake_cents = max(self.peak_stake_cents, stake_cents)
        self.highest_net_cents = max(self.highest_net_cents, self.net_cents)
        self.drawdown_cents = max(self.drawdown_cents, self.highest_net_cents - self.net_cents)


@dataclass(frozen=True, slots=True)
class RunEnding:
    stopped: Stop
    deals: int
    profit_cents: int
    wagered_cents: int = 0
