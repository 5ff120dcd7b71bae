"""The named systems of `casino.strategies.presets`, for many runs at once.

Each yields the runs' next stakes in base bets, and is sent which runs won and which lost. The rest pushed.
"""

from collections.abc import Generator, Sequence

import numpy as np

from casino.strategies.plans import Plan
from casino.strategies.presets import LADDERS, Preset
from casino.strategies.simulation import Array

Systems = Generator[Array, tuple[Array, Array], None]

# The last of these is far past the table's maximum, even in cents.
_FIBONACCI = [1, 1]
while len(_FIBONACCI) < 50:
    _FIBONACCI.append(_FIBONACCI[-2] + _FIBONACCI[-1])


def start_systems(preset: Preset, plan: Plan, runs: int) -> Systems:
    zeros = np.zeros(runs, np.int64)
    if preset is Preset.LABOUCHERE:
        return _labouchere(zeros, plan.line, plan.deals)
    return _cycle(zeros, LADDERS[preset].steps) if preset in LADDERS else _OTHERS[preset](zeros)


def _cycle(step: Array, stakes: Sequence[int]) -> Systems:
    by_step = np.array(stakes)
    while True:
        won, lost = yield by_step.take(step)
        step += won
        step *= ~lost & (step < len(stakes))


def _martingale(losses: Array) -> Systems:
    while True:
        won, lost = yield 1 << losses
        losses += lost
        losses *= ~won


def _dalembert(raised: Array) -> Systems:
    while True:
        won, lost = yield raised + 1
        raised = np.maximum(raised + lost - won, 0)


def _fibonacci(step: Array) -> Systems:
    by_step = np.array(_FIBONACCI)
    while True:
        won, lost = yield by_step.take(step)
        step = np.maximum(step + lost - won - won, 0)


def _oscars_grind(series: Array) -> Systems:
    stake = series + 1
    while True:
        won, lost = yield stake
        series += stake * won - stake * lost
        series *= series < 1
        stake = np.minimum(stake + won, 1 - series)


def _labouchere(zeros: Array, first_line: Sequence[int], deals: int) -> Systems:
    # A column is a run's line, and `head` and `tail` point into the flattened table. Memory is taken as lines grow.
    runs, start = len(zeros), np.array(first_line)[:, None]
    lines = np.zeros((len(first_line) + deals, runs), np.int32)
    lines[: len(first_line)] = start
    cells, head = lines.reshape(-1), np.arange(runs)
    tail = head + (len(first_line) - 1) * runs
    while True:
        stake = zeros + cells.take(head) + cells.take(tail) * (tail > head)
        won, lost = yield stake
        head += won * runs
        tail += lost * runs - won * runs
        losers, emptied = np.flatnonzero(lost), np.flatnonzero(head > tail)
        cells[tail[losers]] = stake[losers]
        lines[: len(first_line), emptied] = start
        head[emptied], tail[emptied] = emptied, emptied + (len(first_line) - 1) * runs


_OTHERS = {
    Preset.MARTINGALE: _martingale,
    Preset.DALEMBERT: _dalembert,
    Preset.FIBONACCI: _fibonacci,
    Preset.OSCARS_GRIND: _oscars_grind,
}
