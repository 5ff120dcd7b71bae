"""A staking in progress: the total stake and the side that it has come to."""

from typing import NamedTuple

from casino.baccarat.spots import Spot
from casino.baccarat.tableau import Winner
from casino.baccarat.verdict import Result
from casino.strategies.presets import start_progression
from casino.strategies.rules import FACTOR_UNIT, Action, Counted, Rule, count_matches
from casino.strategies.selections import OTHER_SIDE, SIDE_OF
from casino.strategies.systems import Staking

# The total stake is kept to 30 decimals of a cent, so that rounding never compounds from deal to deal.
STAKE_DECIMALS = 30
FINE = 10**STAKE_DECIMALS


class _Dealt(NamedTuple):
    winner: Winner
    result: Result
    balance_cents: int
    latest_winners: str


class Staker:
    def __init__(self, staking: Staking, line: tuple[int, ...], base_cents: int, side: Spot) -> None:
        self.side = side
        self.sits_out = self.says_stop = False
        self.profit_cents = self._wins = self._losses = self._win_streak = self._loss_streak = 0
        # The level is the total stake, in units of 1 / FINE of a cent.
        self._base = self.level = base_cents * FINE
        self._rules = staking if isinstance(staking, tuple) else ()
        self._progression = None if isinstance(staking, tuple) else start_progression(staking, line)
        if self._progression:
            self.level *= next(self._progression)

    def record(self, winner: Winner, result: Result, net_cents: int, balance_cents: int, latest_winners: str) -> None:
        self.profit_cents += net_cents
        self.sits_out = False
        if self._progression:
            if result is not Result.PUSH:
                self.level = self._base * self._progression.send(result is Result.WIN)
            return
        if result is Result.WIN:
            self._wins += 1
            self._win_streak, self._loss_streak = self._win_streak + 1, 0
        elif result is Result.LOSS:
            self._losses += 1
            self._win_streak, self._loss_streak = 0, self._loss_streak + 1
        dealt = _Dealt(winner, result, balance_cents, latest_winners)
        for rule in self._rules:
            if self._matches(rule, dealt):
                self._apply(rule, latest_winners)

    def watch(self, winner: Winner, balance_cents: int, latest_winners: str) -> None:
        """Note a hand that the system sat out. It moves no progression, so only a rule that stops can match."""
        for rule in self._rules:
            if rule.then is Action.STOP:
                self.says_stop |= self._matches(rule, _Dealt(winner, Result.PUSH, balance_cents, latest_winners))

    def _matches(self, rule: Rule, dealt: _Dealt) -> bool:
        if rule.pattern:
            return dealt.winner is not Winner.TIE and dealt.latest_winners.endswith(rule.pattern)
        # A push triggers only rules that stop, because its rebate can take the profit or balance past their amount.
        if dealt.result is Result.PUSH and (rule.count or rule.then is not Action.STOP):
            return False
        if rule.count:
            if rule.of is Counted.DEALS:
                return (self._wins + self._losses) % rule.count == 0
            total, streak = (
                (self._wins, self._win_streak) if rule.of is Counted.WINS else (self._losses, self._loss_streak)
            )
            return streak > 0 and count_matches(rule, total, streak)
        cents = self.profit_cents if rule.when.startswith("profit") else dealt.balance_cents
        return cents > rule.amount_cents if rule.when.endswith("above") else cents < rule.amount_cents

    def _apply(self, rule: Rule, latest_winners: str) -> None:
        match rule.then:
            case Action.MULTIPLY:
                self.level = self.level * rule.factor_units // FACTOR_UNIT
            case Action.ADD:
                self.level += rule.stake_cents * FINE
            case Action.SET:
                self.level = rule.stake_cents * FINE
            case Action.RESET:
                self.level = self._base
            case Action.SWITCH:
                self.side = OTHER_SIDE[self.side]
            case Action.FOLLOW if latest_winners:
                self.side = SIDE_OF[latest_winners[-1]]
            case Action.OPPOSE if latest_winners:
                self.side = OTHER_SIDE[SIDE_OF[latest_winners[-1]]]
            case Action.BACK_PLAYER:
                self.side = Spot.PLAYER
            case Action.BACK_BANKER:
                self.side = Spot.BANKER
            case Action.SIT_OUT:
                self.sits_out = True
            case Action.STOP:
                self.says_stop = True
