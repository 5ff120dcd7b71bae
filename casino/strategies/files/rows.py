"""One strategy in the preview of an import, with the player's answers about it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from casino.strategies.files.found import Found
from casino.strategies.files.stake import BaseBets, Conversion, convert
from casino.strategies.links import DEFAULT_BASE_BET
from casino.strategies.rules import MAX_RULES
from casino.strategies.savable import Savable
from casino.strategies.wording import describe_rule
from ganbate.money import Quantity, parse_coins, parse_number
from ganbate.refusals import RefusalError

# An amount in any currency, with its sign or code if the player types that too.
_FOREIGN = Quantity(
    unreadable=gettext_noop("%(typed)s is not an amount. Type a number such as 0.0001."),
    unit_pattern="^[$€£¥₩₹₿] ?| ?[a-z]{3,4}$",
    decimals=20,
)


@dataclass
class Row:
    index: int
    found: Found
    name: str
    # For a strategy from Stake, these are the base bet it was written for and the one to use here, as typed.
    their_base: str = ""
    our_base: str = DEFAULT_BASE_BET
    # The numbers of the blocks whose rules the player does not want.
    unticked: frozenset[int] = frozenset()
    # Whether the base bets differ from those with which the player last saw the rules.
    is_rescaled: bool = False
    is_chosen: bool = False
    hint: str = ""
    error: str = ""

    @cached_property
    def asks_base(self) -> bool:
        return any(each.is_waiting for each in convert(self.found.blocks, None))

    @property
    def base_error(self) -> str:
        try:
            self._bases()
        except RefusalError as refusal:
            return refusal.detail
        return ""

    @property
    def base_bet_cents(self) -> int | None:
        """The base bet to which its amounts are scaled, if it has any."""
        return bases.ours_cents if self.asks_base and not self.base_error and (bases := self._bases()) else None

    @cached_property
    def conversions(self) -> list[Conversion]:
        return convert(self.found.blocks, None if self.base_error else self._bases())

    @cached_property
    def offered(self) -> list[Conversion]:
        """The blocks that make rules, or will once the base bets are known."""
        return [each for each in self.conversions if not each.is_left_out]

    @property
    def has_too_many(self) -> bool:
        return len(self.offered) > MAX_RULES

    @property
    def ticked(self) -> list[Conversion]:
        return [each for each in self.offered if not (self.has_too_many and each.number in self.unticked)]

    @property
    def left_out(self) -> list[int]:
        return [each.number for each in self.conversions if each.is_left_out]

    @property
    def choice(self) -> str:
        """The value of its Save box. It lists the blocks left out, so a tick is void if that list changes."""
        return "-".join(map(str, (self.index, *self.left_out)))

    @property
    def obstacle(self) -> str:
        """What the player must settle before the strategy can be saved."""
        if any(each.is_waiting for each in self.offered):
            return _("Give both base bets, so that its amounts can be scaled.")
        if self.found.blocks and not 1 <= len(self.ticked) <= MAX_RULES:
            detail = _("A custom strategy has 1 to %(most)s rules, not %(count)s.")
            return detail % {"most": MAX_RULES, "count": len(self.ticked)}
        return ""

    @property
    def rules(self) -> Savable:
        """The rules to save. There are none while something stands in the way."""
        return self.found.rules or (() if self.obstacle else tuple(each.rule for each in self.ticked if each.rule))

    @property
    def block_words(self) -> list[tuple[Conversion, tuple[str, str] | None]]:
        return [(each, describe_rule(each.rule) if each.rule else None) for each in self.offered]

    @property
    def notes(self) -> list[tuple[Conversion, int]]:
        """Each block that is left out or changed, with its place among the rules, or 0 if it has none."""
        places = {each.number: place for place, each in enumerate(self.offered, start=1)}
        return [(each, places.get(each.number, 0)) for each in self.conversions if each.reason]

    def _bases(self) -> BaseBets | None:
        if not (self.their_base.strip() and self.our_base.strip()):
            return None
        theirs = Fraction(parse_number(self.their_base, _FOREIGN), 10**_FOREIGN.decimals)
        if not all(bases := BaseBets(theirs, parse_coins(self.our_base))):
            raise RefusalError("invalid_import", _("A base bet is more than 0."))
        return bases
