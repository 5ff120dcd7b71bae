"""Playing a plan over recorded shoes, and adding up what it made of them."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from casino.baccarat.spots import MAIN_SPOTS
from casino.baccarat.tables.classic import TABLE
from casino.strategies.plans import Plan, Stop
from casino.strategies.shoe_play import ShoePlay
from casino.strategies.simulation.fair_shoes import FairPlay, fair_steps
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError

_HANDS_A_STEP = 500
_CHART_STRETCHES = 300


@dataclass(slots=True)
class Tally:
    """What a plan has made of one shoe, or of them all."""

    bets: int = 0
    wagered_cents: int = 0
    net_cents: int = 0
    peak_stake_cents: int = 0
    longest_losing_run: int = 0
    drawdown_cents: int = 0
    _losing_run: int = 0
    _highest_net_cents: int = 0

    def add(self, stake_cents: int, net_cents: int) -> None:
        """Count a bet. One that is returned on a tie neither ends a losing run nor lengthens it."""
        self.bets += 1
        self.wagered_cents += stake_cents
        self.net_cents += net_cents
        if stake_cents > self.peak_stake_cents:
            self.peak_stake_cents = stake_cents
        if net_cents > 0:
            self._losing_run = 0
            self._highest_net_cents = max(self._highest_net_cents, self.net_cents)
        elif net_cents < 0:
            self._losing_run += 1
            self.longest_losing_run = max(self.longest_losing_run, self._losing_run)
            self.drawdown_cents = max(self.drawdown_cents, self._highest_net_cents - self.net_cents)


class EarlyEnd(NamedTuple):
    """Why a test ended early, and the first hand that it did not play. Both numbers count from 1."""

    reason: Stop
    shoe: int
    hand: int


@dataclass
class Backtest:
    by_shoe: list[Tally]
    in_all: Tally = field(default_factory=Tally)
    hands_played: int = 0
    early_end: EarlyEnd | None = None
    # Each point is a count of hands and the net after them. A long test keeps each stretch's highest and lowest.
    path: list[tuple[int, int]] = field(default_factory=lambda: [(0, 0)])


def check_recorded(plan: Plan) -> None:
    """Refuse a plan that cannot be played on winners alone."""
    for spot in plan.spots:
        if spot not in MAIN_SPOTS:
            detail = _("Recorded shoes hold only winners, so bet on Player, Banker or Tie, and not on %(spot)s.")
            raise RefusalError("unknown_spot", detail % {"spot": spot.label})
    ShoePlay(TABLE, plan, [""])


def backtest_steps(plan: Plan, shoes: Sequence[str]) -> Generator[None, None, Backtest]:
    test, play = Backtest([Tally() for _shoe in shoes]), ShoePlay(TABLE, plan, shoes)
    in_all, by_shoe, hands = test.in_all, test.by_shoe, sum(map(len, shoes))
    stretch, played = hands // _CHART_STRETCHES + 1, 0
    nets: list[int] = []
    for played, (shoe, _hand, _winner, _wagers, stake_cents, net_cents, _sat_out) in enumerate(play, start=1):
        if stake_cents:
            in_all.add(stake_cents, net_cents)
            by_shoe[shoe].add(stake_cents, net_cents)
        nets.append(in_all.net_cents)
        if len(nets) == stretch:
            test.path += _turning_points(nets, played)
            nets = []
        if played % _HANDS_A_STEP == 0:
            yield
    test.path += [*_turning_points(nets, played), (played, in_all.net_cents)]
    test.hands_played = played
    if play.stopped and played < hands:
        shoe, end = next(each for each in enumerate(accumulate(map(len, shoes))) if each[1] > played)
        test.early_end = EarlyEnd(play.stopped, shoe + 1, played - end + len(shoes[shoe]) + 1)
    return test


def fair_play_steps(plan: Plan, shoes: Sequence[str], test: Backtest) -> Generator[object, None, FairPlay]:
    """Play the plan many times over fairly dealt shoes of the same lengths."""
    return fair_steps(TABLE, plan, list(map(len, shoes)), [tally.net_cents for tally in test.by_shoe])


def _turning_points(nets: list[int], played: int) -> list[tuple[int, int]]:
    places = {nets.index(min(nets)), nets.index(max(nets))} if nets else set()
    return [(played - len(nets) + place + 1, nets[place]) for place in sorted(places)]
