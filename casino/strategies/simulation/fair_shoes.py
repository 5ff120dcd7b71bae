"""How a plan does on fairly dealt shoes, as many and as long as some that were recorded.

A recorded shoe may have any length, so each pretend hand is drawn with a whole shoe's exact chances.
"""

from collections.abc import Generator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

import numpy as np

from casino.baccarat.table import Table
from casino.strategies.plans import Plan, Stop
from casino.strategies.presets import LADDERS, Ladder, Preset
from casino.strategies.simulation.endings import endings_of, random_stream
from casino.strategies.simulation.long_runs import LongRuns
from casino.strategies.simulation.margins import mean_margin_cents
from casino.strategies.simulation.results import MAX_RUNS
from casino.strategies.simulation.runs import STOPS, ManyRuns, Purse
from casino.strategies.simulation.shoes import ManyHands
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError

_HANDS_IN_ALL = 4_000_000
_FEWEST_RUNS = 100
# Up to this many hands, the runs are so many that `LongRuns` would save no time.
_FEW_HANDS = 2000
# Up to this many hands, any plan is played straight through. Past it, a plan that can be is played in stretches.
_STRAIGHT_HANDS = 10_000
_STRETCH_HANDS = 1000
_JOINED_RUNS = 2000
_SHORT_LADDER = 8
# Any other plan is played for this many hands at most, or for fewer if it has many rules to apply after each.
_MOST_HANDS, _RULES_THAT_HALVE_IT = 100_000, 4
_NO_BANKROLL = Purse(10**17, 0)


class FairPlay(NamedTuple):
    # The figures are for this many of the shoes, from the first. It is fewer than all only if that took too long.
    shoes: int
    runs: int
    # This many runs made at least as much as the recorded shoes did.
    runs_as_good: int
    # Runs that were joined from the same stretches are not independent, so their share has no simple margin.
    has_margin: bool
    expected_cost_cents: int
    mean_wagered_cents: int


def fair_steps(
    table: Table, plan: Plan, shoe_lengths: Sequence[int], shoe_nets_cents: Sequence[int], *, seed: str = "1"
) -> Generator[None, None, FairPlay]:
    """Set a plan's nets on recorded shoes beside fair shoes of the same lengths, in short steps.

    The plan has no stops for the whole run.
    """
    if sum(shoe_lengths) > _STRAIGHT_HANDS and _forgets(plan):
        return (yield from _in_stretches(table, plan, shoe_lengths, sum(shoe_nets_cents), seed))
    most_hands = _MOST_HANDS // (1 + len(plan.rules) // _RULES_THAT_HALVE_IT)
    if not (shoes := sum(hands <= most_hands for hands in accumulate(shoe_lengths))):
        detail = _(
            "The first shoe has over %(most)s hands, too many to compare under this staking. Split it into shoes."
        )
        raise RefusalError("simulation_too_large", detail % {"most": f"{most_hands:,}"})
    lengths = shoe_lengths[:shoes]
    runs = min(max(_HANDS_IN_ALL // sum(lengths), _FEWEST_RUNS), MAX_RUNS)
    long_runs = LongRuns(table, plan)
    is_long = sum(lengths) > _FEW_HANDS and long_runs.can_play
    many = yield from long_runs.steps(lengths, runs, seed) if is_long else _play(table, plan, [lengths], runs, seed)
    as_good = int((many.profit_cents >= sum(shoe_nets_cents[:shoes])).sum())
    return FairPlay(shoes, runs, as_good, True, round(many.cost_cents / runs), int(many.wagered_cents.mean()))


def _forgets(plan: Plan) -> bool:
    """Say whether the plan is back at its start every few hands or at each shoe, so that a restart changes little.

    Martingale is not such a plan, because a restart forgoes the win that would have made up for a long losing run.
    """
    ladder = LADDERS.get(plan.staking) if isinstance(plan.staking, Preset) else plan.staking
    return plan.each_shoe is not None or (isinstance(ladder, Ladder) and len(ladder.steps) <= _SHORT_LADDER)


def _in_stretches(
    table: Table, plan: Plan, shoe_lengths: Sequence[int], net_cents: int, seed: str
) -> Generator[None, None, FairPlay]:
    """Play stretches of about a dozen shoes side by side, and then join them at random into whole runs."""
    hands = sum(shoe_lengths)
    stretches: list[list[int]] = [[] for _stretch in range(ceil(hands / _STRETCH_HANDS))]
    dealt = 0
    for length in shoe_lengths:
        for start in range(0, length, _STRETCH_HANDS):
            stretches[(dealt + start) * len(stretches) // hands].append(min(length - start, _STRETCH_HANDS))
        dealt += length
    stretches = [stretch for stretch in stretches if stretch]
    played = len(stretches) * ceil(_HANDS_IN_ALL / hands)
    many = yield from _play(table, plan, stretches, played, seed)

    cost_cents, nets = many.cost_cents / played, many.profit_cents.astype(float)
    if mean_margin_cents(nets, many.risks) is not None:
        # Joining many stretches would multiply the luck that they happened to have on average, so take it out.
        nets -= nets.mean() + cost_cents
    goes_on, stream = many.stops == STOPS.index(Stop.COMPLETED), random_stream(f"{seed} joined")
    totals, going, reached = np.zeros(_JOINED_RUNS), np.ones(_JOINED_RUNS, bool), 0.0
    for _stretch in stretches:
        picked = stream.random_raw(_JOINED_RUNS) % np.uint64(played)
        totals += nets[picked] * going
        reached += float(going.mean())
        going &= goes_on[picked]
        yield
    as_good, wagered_cents = int((totals >= net_cents).sum()), int(many.wagered_cents.mean() * reached)
    return FairPlay(len(shoe_lengths), _JOINED_RUNS, as_good, False, round(cost_cents * reached), wagered_cents)


def _play(
    table: Table, plan: Plan, stretches: Sequence[Sequence[int]], runs: int, seed: str
) -> Generator[None, None, ManyRuns]:
    """Share the runs evenly among the stretches, each of which is a list of the lengths of its shoes."""
    its_stretch, lengths = np.arange(runs) % len(stretches), np.array(list(map(sum, stretches)))
    hands, last_hands = int(lengths.max()), lengths[its_stretch] - 1
    ends_shoe = np.zeros((hands, len(stretches)), bool)
    for place, stretch in enumerate(stretches):
        ends_shoe[np.cumsum(stretch) - 1, place] = True
    many, first_to_end = ManyRuns(table, plan, _NO_BANKROLL, runs, deals=hands), int(last_hands.min())
    for hand, endings in zip(range(hands), endings_of(table).draw(seed, runs), strict=False):
        many.step(ManyHands(endings, ends_shoe[hand].take(its_stretch).nonzero()[0]))
        if hand >= first_to_end:
            many.stop(Stop.COMPLETED, last_hands == hand)
        if not many.going.any():
            break
        yield
    return many
