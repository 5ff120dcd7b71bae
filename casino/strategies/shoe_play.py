"""Playing a plan, hand by hand, over shoes that are already dealt."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from casino.baccarat.outcome import outcome_of
from casino.baccarat.payouts import payout_cents, prices_for
from casino.baccarat.shoe import ShoeState
from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.tableau import Hands, Winner, play_hands
from casino.baccarat.verdict import result_of
from casino.baccarat.wagers import Wager
from casino.strategies.plans import LETTER_OF, Plan, Run, SatOut, Stop, check_table
from casino.strategies.selections import OTHER_SIDE, Count
from casino.strategies.systems import invalid_system
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError

# A table that is shuffled for every deal has no shoe to deal out, so this many deals stand for one.
FRESH_SHOE_HANDS = 80
_NO_BANKROLL_CENTS = 10**18


class DealtHand(NamedTuple):
    hands: Hands
    # This is the shoe before the hand, or None at a table with a fresh shoe.
    shoe: ShoeState | None

    @property
    def letter(self) -> str:
        return LETTER_OF[self.hands.winner]


# A shoe is its winners, as the letters B, P and T, or else its hands with their cards.
GivenShoe = str | Sequence[DealtHand]


class PlayedHand(NamedTuple):
    # The shoe's place among those given, and the hand's place in it, both from 0.
    shoe: int
    hand: int
    winner: Winner
    # There are none if the hand was sat out.
    wagers: tuple[Wager, ...]
    stake_cents: int
    net_cents: int
    sat_out: SatOut | None

    @property
    def backed(self) -> Spot | None:
        return next((wager.spot for wager in self.wagers if wager.spot in OTHER_SIDE), None)


def deal_shoe(table: Table, seed: str) -> list[DealtHand]:
    """Deal one pretend shoe with the table's own engine. The same seed gives the same shoe."""
    dealt: list[DealtHand] = []
    state = table.shoe.new()
    while state.number == 1 if state else len(dealt) < FRESH_SHOE_HANDS:
        cards, before = table.shoe.draw(state, "pretend", seed, len(dealt))
        dealt.append(DealtHand(play_hands(cards), before))
        state = before and table.shoe.after(before, dealt[-1].hands)
    return dealt


def prices_by_winner(table: Table, plan: Plan) -> dict[Winner, dict[Spot, int]]:
    """Return what the plan's spots pay on each winner. Refuse a plan that needs to know the cards."""
    if isinstance(plan.selection, Count):
        raise invalid_system(_("A count needs the cards, and recorded shoes hold only winners."))
    prices: dict[Winner, dict[Spot, int]] = {winner: {} for winner in Winner}
    for spot in plan.spots:
        paytable = table.spots[spot].paytable
        if any(name != "winner" for price in paytable for name, _value in price.conditions):
            detail = _("Recorded shoes hold only winners, and what %(spot)s pays at “%(table)s” depends on the cards.")
            raise RefusalError("unknown_spot", detail % {"spot": spot.label, "table": table.label})
        for winner, by_spot in prices.items():
            by_spot[spot] = next((line.hundredths for line in paytable if ("winner", winner) in line.conditions), 0)
    return prices


class ShoePlay:
    """Iterate over it, once, for each hand as it was played. It pays no rebate, and takes no notice of `plan.deals`."""

    def __init__(
        self, table: Table, plan: Plan, shoes: Sequence[GivenShoe], *, bankroll_cents: int | None = None
    ) -> None:
        check_table(table, plan)
        if bankroll_cents is None and any(rule.when.startswith("balance") for rule in plan.rules):
            raise invalid_system(_("Recorded shoes are played with no bankroll, so no rule can test the balance."))
        self._table, self._shoes, self._run = table, shoes, Run(plan, table, endless=True)
        self._bankroll_cents = _NO_BANKROLL_CENTS if bankroll_cents is None else bankroll_cents
        by_winner = prices_by_winner(table, plan) if any(isinstance(shoe, str) for shoe in shoes) else {}
        self._by_letter = {LETTER_OF[winner]: (winner, prices, "") for winner, prices in by_winner.items()}

    @property
    def stopped(self) -> Stop | None:
        """Why play ended early, if it did."""
        return self._run.stopped

    def __iter__(self) -> Iterator[PlayedHand]:
        run, balance_cents = self._run, self._bankroll_cents
        for number, shoe in enumerate(self._shoes):
            run.enter_shoe(number)
            for place, (winner, prices, unseen) in enumerate(self._hands_of(shoe)):
                if (wagers := run.next_wagers(balance_cents, unseen)) is None:
                    return
                stake_cents = paid_cents = 0
                for spot, cents in wagers:
                    stake_cents += cents
                    paid_cents += payout_cents(cents, prices[spot])
                net_cents, sat_out = paid_cents - stake_cents, run.sat_out
                balance_cents += net_cents
                run.record(winner, result_of(stake_cents, paid_cents), net_cents, balance_cents)
                yield PlayedHand(number, place, winner, () if sat_out else wagers, stake_cents, net_cents, sat_out)

    def _hands_of(self, shoe: GivenShoe) -> Iterable[tuple[Winner, dict[Spot, int], str]]:
        """Return each hand's winner, its prices, and the cards that were unseen before it."""
        if isinstance(shoe, str):
            return map(self._by_letter.__getitem__, shoe)
        table = self._table
        return [
            (hands.winner, prices_for(table, outcome_of(hands, table.perfect_by)), state.unseen if state else "")
            for hands, state in shoe
        ]
