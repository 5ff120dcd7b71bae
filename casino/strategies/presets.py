"""The staking systems that have names. Each yields its next stake, in base bets, and is sent whether that one won."""

from collections import deque
from collections.abc import Generator, Sequence
from enum import StrEnum

DEFAULT_LINE = (1, 2, 3)
MAX_LINE_LENGTH = 20
MAX_LINE_NUMBER = 1000

System = Generator[int, bool, None]


class Preset(StrEnum):
    FLAT = "flat"
    MARTINGALE = "martingale"
    PAROLI = "paroli"
    ONE_THREE_TWO_SIX = "1-3-2-6"
    DALEMBERT = "dalembert"
    FIBONACCI = "fibonacci"
    LABOUCHERE = "labouchere"
    OSCARS_GRIND = "oscars_grind"


# Each cycle gives the stake after 0, 1, 2 … wins in a row, and then starts again.
WINNING_CYCLES = {Preset.FLAT: (1,), Preset.PAROLI: (1, 2, 4), Preset.ONE_THREE_TWO_SIX: (1, 3, 2, 6)}


def start_system(preset: Preset, line: Sequence[int]) -> System:
    if preset is Preset.LABOUCHERE:
        return _labouchere(line)
    return _cycle(WINNING_CYCLES[preset]) if preset in WINNING_CYCLES else _OTHERS[preset]()


def _cycle(stakes: Sequence[int]) -> System:
    step = 0
    while True:
        step = (step + 1) % len(stakes) if (yield stakes[step]) else 0


def _martingale() -> System:
    stake = 1
    while True:
        stake = 1 if (yield stake) else stake * 2


def _dalembert() -> System:
    stake = 1
    while True:
        stake = max(1, stake - 1) if (yield stake) else stake + 1


def _fibonacci() -> System:
    stakes, step = [1, 1], 0
    while True:
        step = max(0, step - 2) if (yield stakes[step]) else step + 1
        if step == len(stakes):
            stakes.append(stakes[-2] + stakes[-1])


def _labouchere(first_line: Sequence[int]) -> System:
    while True:
        line = deque(first_line)
        while line:
            stake = line[0] + line[-1] if len(line) > 1 else line[0]
            if not (yield stake):
                line.append(stake)
                continue
            line.pop()
            if line:
                line.popleft()


def _oscars_grind() -> System:
    while True:
        stake, series = 1, 0
        while series < 1:
            if (yield stake):
                series += stake
                stake = min(stake + 1, 1 - series)
            else:
                series -= stake


_OTHERS = {
    Preset.MARTINGALE: _martingale,
    Preset.DALEMBERT: _dalembert,
    Preset.FIBONACCI: _fibonacci,
    Preset.OSCARS_GRIND: _oscars_grind,
}
