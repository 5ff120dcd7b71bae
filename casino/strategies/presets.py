"""The stakings that have names. Each yields its next stake, in base bets, and is sent whether that one won."""

from collections import deque
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from casino.baccarat.verdict import Result

DEFAULT_LINE = (1, 2, 3)
# These limit a ladder's steps too.
MAX_LINE_LENGTH = 20
MAX_LINE_NUMBER = 1000

Progression = Generator[int, bool, None]


class Preset(StrEnum):
    FLAT = "flat"
    MARTINGALE = "martingale"
    PAROLI = "paroli"
    ONE_THREE_TWO_SIX = "1-3-2-6"
    DALEMBERT = "dalembert"
    FIBONACCI = "fibonacci"
    LABOUCHERE = "labouchere"
    OSCARS_GRIND = "oscars_grind"


@dataclass(frozen=True, slots=True)
class Ladder:
    """Takes the next step after each result that is `on`, and the first after the other result or the last step."""

    steps: tuple[int, ...]
    on: Result = Result.LOSS
    RECEIPT_FIELDS = ("steps", "on")


LADDERS: dict[Preset | Ladder, Ladder] = {
    Preset.FLAT: Ladder((1,)),
    Preset.PAROLI: Ladder((1, 2, 4), Result.WIN),
    Preset.ONE_THREE_TWO_SIX: Ladder((1, 3, 2, 6), Result.WIN),
}


def start_progression(staking: Preset | Ladder, line: Sequence[int]) -> Progression:
    staking = LADDERS.get(staking, staking)
    if isinstance(staking, Ladder):
        return _ladder(staking.steps, climbs_on_a_win=staking.on is Result.WIN)
    return _labouchere(line) if staking is Preset.LABOUCHERE else _OTHERS[staking]()


def _ladder(steps: Sequence[int], *, climbs_on_a_win: bool) -> Progression:
    step = 0
    while True:
        step = (step + 1) % len(steps) if (yield steps[step]) == climbs_on_a_win else 0


def _martingale() -> Progression:
    stake = 1
    while True:
        stake = 1 if (yield stake) else stake * 2


def _dalembert() -> Progression:
    stake = 1
    while True:
        stake = max(1, stake - 1) if (yield stake) else stake + 1


def _fibonacci() -> Progression:
    stakes, step = [1, 1], 0
    while True:
        step = max(0, step - 2) if (yield stakes[step]) else step + 1
        if step == len(stakes):
            stakes.append(stakes[-2] + stakes[-1])


def _labouchere(first_line: Sequence[int]) -> Progression:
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


def _oscars_grind() -> Progression:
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
