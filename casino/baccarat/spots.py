"""The places to bet, and their paytables. A price is the whole return, stake included, in hundredths: 195 is 1.95×."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from casino.baccarat.outcome import PAIR_CONDITIONS, Outcome
from casino.baccarat.tableau import Winner
from ganbate.i18n.words import gettext as _
from ganbate.i18n.words import gettext_noop

STAKE_BACK_HUNDREDTHS = 100

# Each `SpotRule` enters its name here, so that a stored wager can be labelled without its table.
_names: dict[str, str] = {}


class Spot(str):
    """A spot's key, as deals store it. Its label is the same at every table that has it."""

    __slots__ = ()
    PLAYER: ClassVar["Spot"]
    BANKER: ClassVar["Spot"]
    TIE: ClassVar["Spot"]

    @property
    def label(self) -> str:
        return Winner(self).label if self in MAIN_SPOTS else _(_names.get(self, self))


Spot.PLAYER, Spot.BANKER, Spot.TIE = MAIN_SPOTS = Spot("player"), Spot("banker"), Spot("tie")


class Price(NamedTuple):
    """One line of a paytable."""

    hundredths: int
    # The line applies if each of these attributes of the `Outcome` has its value.
    conditions: tuple[tuple[str, object], ...]
    # This tells the line from the spot's others in a list of prices, such as "with three cards".
    case: str
    # The verdict says this if a wager is paid by the line, such as "Banker won with 6, which pays half."
    remark: str


def pays(hundredths: int, *, case: str = "", remark: str = "", **conditions: object) -> Price:
    return Price(hundredths, tuple(conditions.items()), case, remark)


@dataclass(frozen=True, slots=True)
class SpotRule:
    spot: Spot
    name: str
    help: str
    # This is the hand that a wager here hopes for, and so the one that its player squeezes.
    side: Literal["player", "banker", ""]
    # The side spots lie on the felt in the keyboard's order, from F to L.
    hotkey: str
    # The first line that applies is paid. If none does, the stake is lost.
    paytable: tuple[Price, ...]

    def __post_init__(self) -> None:
        _names[self.spot] = self.name
        if self.is_on_pairs and not self._conditions <= PAIR_CONDITIONS:
            raise ValueError(f"{self.spot} depends on both pairs and points, whose odds are counted apart.")

    @property
    def _conditions(self) -> set[str]:
        return {name for price in self.paytable for name, _value in price.conditions}

    @property
    def is_on_pairs(self) -> bool:
        return bool(self._conditions & PAIR_CONDITIONS)

    def price_for(self, outcome: Outcome) -> Price | None:
        lines = (line for line in self.paytable if all(getattr(outcome, name) == is_ for name, is_ in line.conditions))
        return next(lines, None)

    def hundredths_for(self, outcome: Outcome) -> int:
        return price.hundredths if (price := self.price_for(outcome)) else 0


def side_spot(
    key: str, name: str, hotkey: str, says: str, *paytable: Price, side: Literal["player", "banker", ""] = ""
) -> SpotRule:
    return SpotRule(Spot(key), name, says, side, hotkey, paytable)


_RETURNED_ON_A_TIE = pays(STAKE_BACK_HUNDREDTHS, winner="tie", case=gettext_noop("on a tie"))


def player_spot(hundredths: int = 200) -> SpotRule:
    says = gettext_noop("Player’s hand wins. A tie returns the stake.")
    return SpotRule(Spot.PLAYER, "", says, "player", "P", (pays(hundredths, winner="player"), _RETURNED_ON_A_TIE))


def banker_spot(*wins: Price) -> SpotRule:
    says = gettext_noop("Banker’s hand wins. A tie returns the stake.")
    return SpotRule(Spot.BANKER, "", says, "banker", "B", (*wins, _RETURNED_ON_A_TIE))


def tie_spot(hundredths: int = 900) -> SpotRule:
    says = gettext_noop("Both hands end on the same points.")
    return SpotRule(Spot.TIE, "", says, "", "T", (pays(hundredths, winner="tie"),))
