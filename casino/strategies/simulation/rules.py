"""A list of rules, applied to many runs at once."""

from typing import NamedTuple

import numpy as np

from casino.strategies.rules import FACTOR_UNIT, Action, Counted, Rule, count_matches
from casino.strategies.simulation import Array
from casino.strategies.simulation.levels import Levels
from casino.strategies.simulation.selections import BANKER, PLAYER, ManyWinners


class Dealt(NamedTuple):
    """What a deal came to in each run. A run that has stopped neither wins nor loses."""

    going: Array
    # These are the runs that are going, less those whose system sat the deal out.
    playing: Array
    won: Array
    lost: Array
    winners: Array
    # This is the net since the staking last started afresh.
    profit_cents: Array
    balance_cents: Array


class RuleFollowers:
    def __init__(self, rules: tuple[Rule, ...], winners: ManyWinners, base_cents: int, side: bool) -> None:
        runs = len(winners.latest)
        self._rules, self._winners, self._base_cents, self._first_side = rules, winners, base_cents, side
        self.levels = Levels(runs, base_cents, with_decimals=any(rule.factor_units % FACTOR_UNIT for rule in rules))
        self.backs_banker = np.full(runs, side)
        self.sits_out, self.told_to_stop = np.zeros((2, runs), bool)
        self._counts = np.zeros((4, runs), np.int32)
        self._wins, self._losses, self._win_streak, self._loss_streak = self._counts

    def record(self, dealt: Dealt) -> None:
        self._wins += dealt.won
        self._losses += dealt.lost
        np.multiply(self._win_streak + dealt.won, ~dealt.lost, out=self._win_streak)
        np.multiply(self._loss_streak + dealt.lost, ~dealt.won, out=self._loss_streak)
        self.sits_out[:] = False
        for rule in self._rules:
            if len(rows := np.flatnonzero(self._matches(rule, dealt))):
                self._apply(rule, rows)

    def start_afresh(self, rows: Array) -> None:
        self.levels.set(rows, self._base_cents)
        self._counts[:, rows], self.backs_banker[rows], self.sits_out[rows] = 0, self._first_side, False

    def _matches(self, rule: Rule, dealt: Dealt) -> Array:
        found: Array
        if rule.pattern:
            counted = dealt.going if rule.then is Action.STOP else dealt.playing
            found = self._winners.end_with(rule.pattern) & counted & (dealt.winners > 0)
        elif not rule.count:
            cents = dealt.balance_cents if rule.when.startswith("balance") else dealt.profit_cents
            beyond = np.greater if rule.when.endswith("above") else np.less
            counted = dealt.going if rule.then is Action.STOP else dealt.won | dealt.lost
            found = beyond(cents, rule.amount_cents) & counted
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
                rows = rows[self._winners.latest[rows] > 0]
                self.backs_banker[rows] = self._winners.latest[rows] & 3 == (
                    BANKER if rule.then is Action.FOLLOW else PLAYER
                )
            case Action.BACK_PLAYER | Action.BACK_BANKER:
                self.backs_banker[rows] = rule.then is Action.BACK_BANKER
            case Action.SIT_OUT:
                self.sits_out[rows] = True
            case Action.STOP:
                self.told_to_stop[rows] = True
