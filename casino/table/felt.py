"""What is printed on the felt, and what a deal shows on it."""

import json
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from django.utils.translation import gettext as _

from casino.baccarat.narration import closing_line, narrate, spoken_hands
from casino.baccarat.odds import SpotOdds, table_odds
from casino.baccarat.outcome import outcome_of
from casino.baccarat.payouts import PaidWager, prices_for
from casino.baccarat.shoe import ShoeState
from casino.baccarat.spots import MAIN_SPOTS, STAKE_BACK_HUNDREDTHS, Spot, SpotRule
from casino.baccarat.table import Table
from casino.baccarat.tableau import Hands
from casino.baccarat.verdict import Verdict
from casino.models import Deal
from casino.table.beads import bead_of
from ganbate.accounts.models import STARTING_CENTS

CHIPS_CENTS = (1_00, 5_00, 25_00, 100_00, 500_00, 1_000_00, 5_000_00, 25_000_00)
FIRST_CHIP_CENTS = 100_00

# The spots lie on the felt in this order of their hotkeys: the side spots from left to right, and then the main ones.
_FELT_ORDER = "FGHJKLPTB"


# Each is made once, and is the key of cached markup, so it is compared by identity.
@dataclass(frozen=True, slots=True, eq=False)
class PrintedSpot:
    spot: Spot
    rule: SpotRule
    is_main: bool
    odds: SpotOdds

    @property
    def help(self) -> str:
        return _(self.rule.help)


@dataclass(frozen=True, slots=True)
class SpotResult:
    spot: Spot
    came_up: bool
    wager: PaidWager | None


@cache
def printed_spots(table: Table) -> list[PrintedSpot]:
    odds = table_odds(table).spots
    rules = sorted(table.rules, key=lambda rule: _FELT_ORDER.index(rule.hotkey))
    return [PrintedSpot(rule.spot, rule, rule.spot in MAIN_SPOTS, odds[rule.spot]) for rule in rules]


def printing(table: Table) -> dict[str, Any]:
    """Return the template context for an empty felt, with the chips under it and its dialogs."""
    return {
        "table": table,
        "summary": table.description,
        "spots": printed_spots(table),
        "chips_cents": CHIPS_CENTS,
        "first_chip_cents": FIRST_CHIP_CENTS,
        "starting_cents": STARTING_CENTS,
    }


def showing(deal: Deal) -> dict[str, Any]:
    """Return the context that the templates of a deal on the felt need."""
    table = deal.table_definition
    bead = bead_of(deal.public_id, deal.winner, deal.cards)
    return showing_hands(table, deal.hands, deal.verdict, deal.shoe) | {"deal": deal, "bead_json": json.dumps(bead)}


def shoe_json(shoe: ShoeState | None) -> str:
    """Return a shoe's state as a `data-shoe` attribute holds it. A fresh table has none."""
    return json.dumps(shoe._asdict()) if shoe else ""


def showing_hands(table: Table, hands: Hands, verdict: Verdict, shoe: ShoeState | None) -> dict[str, Any]:
    outcome = outcome_of(hands, table.perfect_by)
    prices = prices_for(table, outcome)
    wagers = {wager.spot: wager for wager in verdict.wagers if wager.stake_cents}
    came_up = {spot for spot, price in prices.items() if price > STAKE_BACK_HUNDREDTHS}
    paid_by = (table.spots[spot].price_for(outcome) for spot in wagers if prices[spot])
    shown = (spot for spot in table.spots if spot in came_up or spot in wagers)
    results = tuple(SpotResult(spot, spot in came_up, wagers.get(spot)) for spot in shown)
    return {
        "deal": {"hands": hands, "table": table.slug, "table_definition": table},
        "verdict": verdict,
        "remarks": tuple(_(price.remark) for price in paid_by if price and price.remark),
        "hand_shoe": shoe,
        "hand_shoe_json": shoe_json(shoe),
        "beats": narrate(hands),
        "closing_line": closing_line(hands),
        "spoken_hands": partial(spoken_hands, hands),  # The table's page does not use it.
        "results": results,
        "spot_results": {result.spot: result for result in results},
    }
