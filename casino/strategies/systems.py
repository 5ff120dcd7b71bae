"""The kinds of strategy. A system joins a selection, which says where and whether to bet, to a staking."""

from dataclasses import dataclass

from casino.strategies.presets import DEFAULT_LINE, Ladder, Preset
from casino.strategies.rules import SIDE_ACTIONS, Action, Rule
from casino.strategies.selections import Named, Selection
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError

Staking = Preset | Ladder | tuple[Rule, ...]


@dataclass(frozen=True, slots=True)
class EachShoe:
    """Every shoe starts the staking afresh, and the rest of a shoe is sat out once it meets one of these stops."""

    stop_profit_cents: int | None = None
    stop_loss_cents: int | None = None
    RECEIPT_FIELDS = ("stop_profit_cents", "stop_loss_cents")


@dataclass(frozen=True, slots=True)
class System:
    selection: Selection
    staking: Staking = Preset.FLAT
    each_shoe: EachShoe | None = None
    # A Labouchere staking starts from this line.
    line: tuple[int, ...] = DEFAULT_LINE
    RECEIPT_FIELDS = ("selection", "staking", "each_shoe", "line")

    def __post_init__(self) -> None:
        if self.selection is Named.ALWAYS or not isinstance(self.staking, tuple):
            return
        for number, rule in enumerate(self.staking, start=1):
            if rule.then in (*SIDE_ACTIONS, Action.SIT_OUT):
                detail = _("the selection says where and whether to bet, so no rule may move sides or sit out.")
                raise invalid_system(detail).about(_("Rule %(number)s") % {"number": number})


Strategy = Staking | System


def invalid_system(detail: str) -> RefusalError:
    return RefusalError("invalid_system", detail)
