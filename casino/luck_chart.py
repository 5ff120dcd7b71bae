"""The geometry of the chart of luck and edge, in a box 1000 wide and 100 high."""

from collections.abc import Iterable
from dataclasses import dataclass

from casino.luck import chart_points
from casino.models import LuckPoint
from ganbate.accounts.models import Player


@dataclass(frozen=True, slots=True)
class LuckChart:
    totals: LuckPoint
    top_cents: int
    bottom_cents: int
    zero_y: str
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
    points = [LuckPoint(), *chart_points(player)]
    actual = [point.net_cents for point in points]
    expected = [point.expected_net_cents for point in points]
    upper = [mean + point.swing_cents for mean, point in zip(expected, points, strict=True)]
    lower = [mean - point.swing_cents for mean, point in zip(expected, points, strict=True)]
    top, bottom = max(100, *actual, *upper), min(-100, *actual, *lower)
    across = [point.deals * 1000 // max(points[-1].deals, 1) for point in points]

    def height(cents: int) -> str:
        return f"{(top - cents) * 100 / (top - bottom):.1f}"

    def line(values: Iterable[int]) -> list[str]:
        return [f"{x},{height(cents)}" for x, cents in zip(across, values, strict=True)]

    band = line(upper) + line(lower)[::-1]
    return LuckChart(
        points[-1], top, bottom, height(0), " ".join(line(actual)), " ".join(line(expected)), " ".join(band)
    )
