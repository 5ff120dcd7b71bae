"""A list of rules, applied to many runs at once."""

from typing import NamedTuple

import numpy as np

from casino.baccarat.tableau import Winner
from casino.strategies.rules import FACTOR_UNIT, MAX_PATTERN_LENGTH, Action, Counted, Rule, count_matches
from casino.strategies.simulation import Array
from casino.strategies.simulation.endings import WINNER_CODES
from casino.strategies.simulation.levels import Levels

_PLAYER, _BANKER = WINNER_CODES[Winner.PLAYER], WINNER_CODES[Winner.BANKER]
_CODE_OF = str.maketrans({"P": str(_PLAYER), "B": str(_BANKER)})


class Dealt(NamedTuple):
    """What a deal came to in each run. A run that has stopped neither wins nor loses."""

    going: Array
    won: Array
    lost: Array
    winners: Array
    profit_cents: Array


class RuleFollowers:
    def __init__(self, rules: tuple[Rule, ...], runs: int, base_cents: int, bankroll_cents: int, side: bool) -> None:
        self._rules, self._base_cents, self._bankroll_cents = rules, base_cents, bankroll_cents
        self.levels = Levels(runs, base_cents, with_decimals=any(rule.factor_units % FACTOR_UNIT for rule in rules))
        self.backs_banker = np.full(runs, side)
        self.sits_out, self.told_to_stop = np.zeros((2, runs), bool)
        self._wins, self._losses, self._win_streak, self._loss_streak, self._winners = np.zeros((5, runs), np.int32)

    def record(self, dealt: Dealt) -> None:
        self._wins += dealt.won
        self._losses += dealt.lost
        self._win_streak = (self._win_streak + dealt.won) * ~dealt.lost
        self._loss_streak = (self._loss_streak + dealt.lost) * ~dealt.won
        self._winners = (self._winners << 2 * (dealt.winners > 0) | dealt.winners) & 4**MAX_PATTERN_LENGTH - 1
        self.sits_out[:] = False
        for rule in self._rules:
            if len(rows := np.flatnonzero(self._matches(rule, dealt))):
                self._apply(rule, rows)

    def _matches(self, rule: Rule, dealt: Dealt) -> Array:
        found: Array
        if rule.pattern:
            spelt = self._winners & 4 ** len(rule.pattern) - 1 == int(rule.pattern.translate(_CODE_OF), 4)
            found = spelt & dealt.going & (dealt.winners > 0)
        elif not rule.count:
            amount_cents = rule.amount_cents - (self._bankroll_cents if rule.when.startswith("balance") else 0)
            beyond = np.greater if rule.when.endswith("above") else np.less
            counted = dealt.going if rule.then is Action.STOP else dealt.won | dealt.lost
            found = beyond(dealt.profit_cents, amount_cents) & counted
        elif rule.of is Counted.DEALS:
            found = (dealt.won | dealt.lost) & ((self._wins + self._losses) % rule.count == 0)
        elif rule.of is Counted.WINS:
            found = dealt.won & count_matches(rule, self._wins, self._win_streak)
        else:
            found = dealt.lost & count_matches(rule, self._losses, self._loss_streak)
        return found

    def _apply(self, rule: Rule, rows: Array) -> None:
        match rule.then:
            case Action.MULTIPLY:
                self.levels.multiply(rows, rule.factor_units)
            case Action.ADD:
                self.levels.add(rows, rule.stake_cents)
            case Action.SET | Action.RESET:
                self.levels.set(rows, rule.stake_cents or self._base_cents)
            case Action.SWITCH:
                self.backs_banker[rows] ^= True
            case Action.FOLLOW | Action.OPPOSE:
                rows = rows[self._winners[rows] > 0]
                self.backs_banker[rows] = self._winners[rows] & 3 == (
                    _BANKER if rule.then is Action.FOLLOW else _PLAYER
                )
            case Action.BACK_PLAYER | Action.BACK_BANKER:
                self.backs_banker[rows] = rule.then is Action.BACK_BANKER
            case Action.SIT_OUT:
                self.sits_out[rows] = True
            case Action.STOP:
                self.told_to_stop[rows] = True
