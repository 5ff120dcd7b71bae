"""Charts of runs, as the ticks and paths that their template draws. Positions are percentages of the plot."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10, sqrt
from typing import NamedTuple

from django.utils.translation import gettext as _

from ganbate.money import CENTS_PER_COIN

_TICKS = 5
# A tight axis has no ticks at its ends, so it takes more between them.
_TIGHT_TICKS = 7
_BARS = 36
_Z_95 = 1.96


class Tick(NamedTuple):
    place: str
    label: str


def short_number(number: float) -> str:
    size, suffix = next(
        each for each in ((1e9, "B"), (1e6, "M"), (1e3, "K"), (1, "")) if max(abs(number), 1) >= each[0]
    )
    return f"{number / size:.6g}{suffix}".replace("-", "−")


def short_coins(cents: float) -> str:
    return short_number(cents / CENTS_PER_COIN)


def short_percent(fraction: float) -> str:
    return f"{fraction * 100:.6g}%"


def _round_step(least: float) -> float:
    """Return the smallest of 1, 2, 5, 10, 20 … and their tenths that is at least `least`."""
    power = 10.0 ** floor(log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


class Axis:
    """An axis that holds the values given, with round ticks. Its ends are ticks too, unless it is `tight`."""

    def __init__(
        self,
        title: str,
        values: Iterable[float],
        label: Callable[[float], str],
        *,
        finest: float = 1,
        tight: bool = False,
    ) -> None:
        values = list(values)
        low, high = min(values), max(max(values), min(values) + finest)
        step = _round_step(max((high - low) / (_TIGHT_TICKS if tight else _TICKS), finest))
        first, last = floor(low / step), ceil(high / step)
        self.title = title
        self.low, self.high = (low, high) if tight else (first * step, last * step)
        marked = [count * step for count in range(first, last + 1) if self.low <= count * step <= self.high]
        self.ticks = [Tick(f"{self.across(value):.2f}", label(value)) for value in marked]
        self.ticks_upward = [Tick(f"{100 - self.across(value):.2f}", label(value)) for value in marked]

    def across(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low) * 100


@dataclass
class Chart:
    x: Axis
    y: Axis

    def __post_init__(self) -> None:
        self.paths: list[tuple[str, str]] = []

    def draw(self, kind: str, points: Iterable[tuple[float, float]]) -> None:
        """Add a path through the points. `kind` is its class, by which static/css/charts.css strokes or fills it."""
        places = (f"{self.x.across(x):.2f} {100 - self.y.across(y):.2f}" for x, y in points)
        self.paths.append((kind, "M" + " ".join(places)))


class Bar(NamedTuple):
    """The runs whose net is above `low_cents` and at most `high_cents`."""

    low_cents: int
    high_cents: int
    fraction: float


def bars_of(nets_by_strategy: Sequence[Sequence[int]]) -> list[list[Bar]]:
    """Count sorted nets in bars of one width. Bars meet at zero, so that none mixes runs ahead with the rest."""
    low, high = min(nets[0] for nets in nets_by_strategy), max(nets[-1] for nets in nets_by_strategy)
    width = round(_round_step(max((max(high, 0) - min(low, 0)) / _BARS, 1)))
    return [
        [Bar(place * width, (place + 1) * width, count / len(nets)) for place, count in counts.items()]
        for nets in nets_by_strategy
        for counts in [Counter((net - 1) // width for net in nets)]
    ]


def spread_charts(bars_by_strategy: Sequence[Sequence[Bar]], *, marked_cents: int | None = None) -> list[Chart]:
    """Return a histogram for each strategy, all on the same axes, with a line at `marked_cents` or else at zero."""
    line_cents = marked_cents or 0
    every_bar = [bar for bars in bars_by_strategy for bar in bars]
    ends_cents = [end for bar in every_bar for end in (bar.low_cents, bar.high_cents)]
    x = Axis(_("Net at the end, in Coins"), [0, line_cents, *ends_cents], short_coins, tight=True)
    y = Axis(_("Share of runs"), [0, *(bar.fraction for bar in every_bar)], short_percent, finest=0.01)
    charts = [Chart(x, y) for _bars in bars_by_strategy]
    for chart, bars in zip(charts, bars_by_strategy, strict=True):
        for low, high, fraction in bars:
            # Give every bar a minimum height, so that a rare disaster can still be seen.
            top, right = max(fraction, y.high / 70), high - (high - low) / 10
            chart.draw("ahead" if low >= 0 else "behind", [(low, 0), (low, top), (right, top), (right, 0)])
        chart.draw("start" if marked_cents is None else "marked", [(line_cents, 0), (line_cents, y.high)])
    return charts


def margin_of(count: int, runs: int) -> float:
    """Return how far a fraction of the runs may be from the true chance: the longer arm of Wilson's 95% interval."""
    fraction, doubt = count / runs, _Z_95**2 / runs
    centre = (fraction + doubt / 2) / (1 + doubt)
    return abs(centre - fraction) + sqrt(fraction * (1 - fraction) * doubt + doubt**2 / 4) / (1 + doubt)
