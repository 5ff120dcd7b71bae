"""The stakings of `casino.strategies.presets`, for many runs at once.

Each yields the runs' next stakes in base bets, and is sent which runs won, which lost, and the indices of those that
then start afresh. The rest pushed.
"""

from collections.abc import Generator, Sequence

import numpy as np

from casino.baccarat.verdict import Result
from casino.strategies.presets import LADDERS, Ladder, Preset
from casino.strategies.simulation import Array

Progressions = Generator[Array, tuple[Array, Array, Array], None]

# The last of these is far past the table's maximum, even in cents.
_FIBONACCI = [1, 1]
while len(_FIBONACCI) < 50:
    _FIBONACCI.append(_FIBONACCI[-2] + _FIBONACCI[-1])


def start_progressions(staking: Preset | Ladder, line: Sequence[int], runs: int, deals: int) -> Progressions:
    staking, zeros = LADDERS.get(staking, staking), np.zeros(runs, np.int64)
    if isinstance(staking, Ladder):
        return _ladder(zeros, staking)
    return _labouchere(zeros, line, deals) if staking is Preset.LABOUCHERE else _OTHERS[staking](zeros)


def _ladder(step: Array, ladder: Ladder) -> Progressions:
    by_step = np.array(ladder.steps)
    while True:
        won, lost, afresh = yield by_step.take(step)
        climbs, falls = (won, lost) if ladder.on is Result.WIN else (lost, won)
        step += climbs
        step *= ~falls & (step < len(by_step))
        step[afresh] = 0


def _martingale(losses: Array) -> Progressions:
    while True:
        won, lost, afresh = yield 1 << losses
        losses += lost
        losses *= ~won
        losses[afresh] = 0


def _dalembert(raised: Array) -> Progressions:
    while True:
        won, lost, afresh = yield raised + 1
        raised = np.maximum(raised + lost - won, 0)
        raised[afresh] = 0


def _fibonacci(step: Array) -> Progressions:
    by_step = np.array(_FIBONACCI)
    while True:
        won, lost, afresh = yield by_step.take(step, mode="clip")
        step = np.maximum(step + lost - won - won, 0)
        step[afresh] = 0


def _oscars_grind(series: Array) -> Progressions:
    stake = series + 1
    while True:
        won, lost, afresh = yield stake
        series += stake * won - stake * lost
        series *= series < 1
        series[afresh] = 0
        stake = np.minimum(stake + won, 1 - series)


def _labouchere(zeros: Array, first_line: Sequence[int], deals: int) -> Progressions:
    # A column is a run's line, and `head` and `tail` point into the flattened table. Memory is taken as lines grow.
    runs, start = len(zeros), np.array(first_line)[:, None]
    lines = np.zeros((len(first_line) + deals, runs), np.int32)
    lines[: len(first_line)] = start
    cells, head = lines.reshape(-1), np.arange(runs)
    tail = head + (len(first_line) - 1) * runs
    while True:
        stake = zeros + cells.take(head) + cells.take(tail) * (tail > head)
        won, lost, afresh = yield stake
        head += won * runs
        tail += lost * runs - won * runs
        losers, emptied = lost.nonzero()[0], np.concatenate([(head > tail).nonzero()[0], afresh])
        cells[tail[losers]] = stake[losers]
        lines[: len(first_line), emptied] = start
        head[emptied], tail[emptied] = emptied, emptied + (len(first_line) - 1) * runs


_OTHERS = {
    Preset.MARTINGALE: _martingale,
    Preset.DALEMBERT: _dalembert,
    Preset.FIBONACCI: _fibonacci,
    Preset.OSCARS_GRIND: _oscars_grind,
}
