"""A system played over one shoe, laid out on that shoe's roads and as a list of hands."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, groupby, repeat, zip_longest
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from casino.baccarat import roads
from casino.baccarat.table import Table
from casino.baccarat.tableau import Winner
from casino.baccarat.wagers import total_stake_cents
from casino.strategies.lab.builder_fields import preview_number
from casino.strategies.plans import LETTER_OF, Plan, SatOut
from casino.strategies.selections import Count, Road
from casino.strategies.sentence import join_sentences, sentence
from casino.strategies.shoe_play import GivenShoe, PlayedHand, ShoePlay, deal_shoe
from casino.strategies.units import format_units, units_in_words
from casino.strategies.wording import ROADS, STOPS
from ganbate.accounts.models import STARTING_CENTS
from ganbate.money import parse_coins
from ganbate.refusals import RefusalError

_MAX_GIVEN_HANDS = 200
_WHY_SAT_OUT = {
    SatOut.SELECTION: gettext_lazy("Waits"),
    SatOut.RULE: gettext_lazy("A rule sits it out"),
    SatOut.SHOE_PROFIT: gettext_lazy("Stopped: far enough up"),
    SatOut.SHOE_LOSS: gettext_lazy("Stopped: too far down"),
}

_pretend_shoe = lru_cache(maxsize=32)(deal_shoe)


class Square(NamedTuple):
    """One place on a road. An empty one has no mark."""

    mark: str = ""
    ties: int = 0
    # This is "won", "lost" or "returned" under a bet, and "stopped" once the system has left the shoe.
    fate: str = ""
    backed: str = ""
    units: str = ""


class Line(NamedTuple):
    """One bet, or a stretch of hands that were sat out for one reason."""

    hands: str
    bet: str
    winners: str
    net: str = ""
    total: str = ""
    true_count: str = ""


@dataclass
class Preview:
    sentence: str
    table: Table
    summary: str = ""
    bead_plate: list[Square] = field(default_factory=list)
    big_road: list[Square] = field(default_factory=list)
    # A system that follows a derived road shows that road too, as its name, its label and its squares.
    derived: tuple[str, str, list[Square]] | None = None
    lines: list[Line] = field(default_factory=list)
    counts_cards: bool = False


def preview_of(table: Table, plan: Plan, fields: QueryDict) -> Preview:
    """Play the shoe in the field `preview_winners`, or else the pretend shoe of the number in `preview_shoe`."""
    given = re.sub("[^BPT]", "", fields.get("preview_winners", ""))[:_MAX_GIVEN_HANDS]
    shoe: GivenShoe = given or _pretend_shoe(table, str(preview_number(fields)))
    try:
        play = ShoePlay(table, plan, [shoe], bankroll_cents=None if given else _bankroll_cents(plan, fields))
    except RefusalError as refusal:
        return Preview(sentence(plan), table, refusal.detail)
    hands, unit_cents = list(play), total_stake_cents(plan.wagers)
    letters = shoe if isinstance(shoe, str) else "".join(hand.letter for hand in shoe)
    squares = [_square(letter, hand, unit_cents) for letter, hand in zip_longest(letters, hands)]
    decided = [square for square in squares if square.mark != "T"]
    summary = [_summary(hands, len(letters), unit_cents)]
    if play.stopped:
        summary.append(_("The run ended: %(reason)s.") % {"reason": STOPS[play.stopped]})
    preview = Preview(sentence(plan), table, join_sentences(summary), squares, _grid(roads.big_road(letters), decided))
    if isinstance(road := plan.selection, Road):
        cells = roads.derived_road(letters, roads.DERIVED_ROADS[road.name])
        preview.derived = road.name, str(ROADS[road.name]), _grid(cells, [])
    true_counts = _true_counts(table, plan, shoe)
    preview.lines, preview.counts_cards = _lines(hands, unit_cents, true_counts), bool(true_counts)
    return preview


def _bankroll_cents(plan: Plan, fields: QueryDict) -> int | None:
    """The preview has a bankroll only for rules that test the balance."""
    if not any(rule.when.startswith("balance") for rule in plan.rules):
        return None
    with suppress(RefusalError):
        return parse_coins(fields.get("bankroll", "")) or STARTING_CENTS
    return STARTING_CENTS


def _square(letter: str, hand: PlayedHand | None, unit_cents: int) -> Square:
    if not hand or hand.sat_out in (SatOut.SHOE_PROFIT, SatOut.SHOE_LOSS):
        return Square(letter, fate="stopped")
    if hand.sat_out:
        return Square(letter)
    fate = "won" if hand.net_cents > 0 else "lost" if hand.net_cents else "returned"
    backed = LETTER_OF[Winner(hand.backed)] if hand.backed else ""
    return Square(letter, 0, fate, backed, format_units(hand.stake_cents, unit_cents))


def _grid(cells: Sequence[roads.Cell], played: Sequence[Square]) -> list[Square]:
    """Return every place of a road, down each column in turn."""
    grid = [Square()] * (roads.ROWS * max([cell.col + 1 for cell in cells], default=1))
    for cell, square in zip(cells, chain(played, repeat(Square())), strict=False):
        grid[cell.col * roads.ROWS + cell.row] = square._replace(mark=cell.mark, ties=cell.ties)
    return grid


def _summary(hands: Sequence[PlayedHand], count: int, unit_cents: int) -> str:
    if not (bets := sum(not hand.sat_out for hand in hands)):
        return _("It places no bet in these %(hands)s hands.") % {"hands": count}
    net = units_in_words(sum(hand.net_cents for hand in hands), unit_cents, signed=True)
    words = ngettext(
        "It places %(bets)s bet in these %(hands)s hands, and ends at %(net)s.",
        "It places %(bets)s bets in these %(hands)s hands, and ends at %(net)s.",
        bets,
    )
    return words % {"bets": bets, "hands": count, "net": net}


def _true_counts(table: Table, plan: Plan, shoe: GivenShoe) -> list[str]:
    if isinstance(shoe, str) or not isinstance(count := plan.selection, Count):
        return []
    unseen = [hand.shoe.unseen for hand in shoe if hand.shoe]
    counts = [count.running_count(each, table.shoe.decks) * len(each) / sum(map(int, each)) for each in unseen]
    return [f"{each:.1f}".replace("-", "−") for each in counts]


def _lines(hands: Sequence[PlayedHand], unit_cents: int, true_counts: Sequence[str]) -> list[Line]:
    lines, total_cents = [], 0
    for _key, group in groupby(hands, lambda hand: hand.sat_out or hand.hand):
        first, *rest = stretch = list(group)
        numbers = f"{first.hand + 1}–{rest[-1].hand + 1}" if rest else str(first.hand + 1)
        winners = "".join(LETTER_OF[hand.winner] for hand in stretch)
        if first.sat_out:
            lines.append(Line(numbers, str(_WHY_SAT_OUT[first.sat_out]), winners))
            continue
        total_cents += first.net_cents
        bet = " + ".join(f"{spot.label} ×{format_units(cents, unit_cents)}" for spot, cents in first.wagers)
        net, total = (format_units(cents, unit_cents, signed=True) for cents in (first.net_cents, total_cents))
        lines.append(Line(numbers, bet, winners, net, total, true_counts[first.hand] if true_counts else ""))
    return lines
