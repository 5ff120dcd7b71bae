"""The chart that compares a player's net with what the odds predict. It is drawn in a box of 1000 by 1000."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import add, sub

from casino.baccarat.expectation import MICROCENTS
from casino.models import LuckPoint, RunningTotals, VisitPoint, swing_cents
from casino.settlement.luck import charted_before, newest_point
from ganbate.accounts.models import Player


@dataclass(frozen=True, slots=True)
class LuckChart:
    totals: RunningTotals
    top_cents: int
    bottom_cents: int
    zero_y: int
    actual: str
    expected: str
    band: str

    @property
    def luck_cents(self) -> int:
        return self.totals.net_cents - self.totals.expected_net_cents

    @property
    def within_band(self) -> bool:
        return abs(self.luck_cents) <= self.totals.swing_cents


def luck_chart(player: Player) -> LuckChart:
    return chart_of(newest_point(player))


def chart_of(newest: LuckPoint | VisitPoint) -> LuckChart:
    last = newest.deals, newest.net_cents, newest.expected_net_microcents, newest.variance
    counts, actual, microcents, variances = zip((0, 0, 0, 0.0), *charted_before(newest), last, strict=True)
    expected = [round(each / MICROCENTS) for each in microcents]
    swings = list(map(swing_cents, variances))
    upper, lower = list(map(add, expected, swings)), list(map(sub, expected, swings))
    top, bottom = max(100, *actual, *upper), min(-100, *actual, *lower)
    span, all_deals = top - bottom, max(newest.deals, 1)
    across = [f"{count * 1000 // all_deals}," for count in counts]

    def line(values: Sequence[int]) -> list[str]:
        return [f"{x}{(top - cents) * 1000 // span}" for x, cents in zip(across, values, strict=True)]

    band = line(upper) + line(lower)[::-1]
    return LuckChart(
        newest, top, bottom, top * 1000 // span, " ".join(line(actual)), " ".join(line(expected)), " ".join(band)
    )
