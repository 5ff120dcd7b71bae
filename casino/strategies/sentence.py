"""A plan's strategy read back in whole sentences, so that its author can see whether it says what they meant."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from casino.baccarat.spots import Spot
from casino.baccarat.verdict import Result
from casino.baccarat.wagers import total_stake_cents
from casino.strategies.plans import Plan
from casino.strategies.presets import Ladder, Preset
from casino.strategies.selections import OTHER_SIDE, SIDE_OF, After, Count, Cycle, Named, Road, picks_a_side
from casino.strategies.units import units_and_coins
from casino.strategies.wording import PRESETS, ROADS, describe_rule, staking_name
from ganbate.money import format_coins


def sentence(plan: Plan, *, names_base_bet: bool = True) -> str:
    """At the table the base bet is whatever lies on the felt, so there the sentence must hold for any base bet."""
    if names_base_bet:
        unit_cents, spots = total_stake_cents(plan.wagers), [wager.spot for wager in plan.wagers]
        unit = _("One unit is %(coins)s Coins.") % {"coins": format_coins(unit_cents)}
    else:
        unit_cents, spots, unit = None, [], _("One unit is the base bet.")
    return join_sentences([*_where(plan, spots), *_how_much(plan), *_each_shoe(plan, unit_cents), unit])


def join_sentences(sentences: Iterable[str]) -> str:
    """Chinese and Japanese put no space after their full stop."""
    return " ".join(sentences).replace("。 ", "。")


def _listed(words: Iterable[object]) -> str:
    return pgettext("between the items of a list", ", ").join(map(str, words))


def _where(plan: Plan, backed: Sequence[Spot]) -> Iterator[str]:
    spots = _listed(spot.label for spot in backed) or _("the base bet’s spots")
    match plan.selection:
        case Named.ALWAYS if plan.moves_sides:
            yield _("Start by betting on %(spots)s.") % {"spots": spots}
        case Named.ALWAYS:
            yield _("Bet on %(spots)s in every hand.") % {"spots": spots}
        case Named.FOLLOW:
            yield _("Bet on the side that won last.")
        case Named.CHOP:
            yield _("Bet against the side that won last.")
        case Named.BEFORE_LAST:
            yield _("Bet on the side that won the time before last.")
        case After(patterns):
            for pattern, side in patterns:
                yield _("After %(winners)s, bet on %(side)s.") % {"winners": _winners(pattern), "side": side.label}
            if any(longer != each and longer.endswith(each) for each in dict(patterns) for longer in dict(patterns)):
                yield _("Where several patterns fit, the longest counts.")
            yield _("Otherwise sit out.")
        case Cycle(letters):
            yield _("Bet on %(sides)s in turn, over and over.") % {"sides": _sides(letters)}
        case Road(name):
            yield _("Bet on the side whose win would repeat the last colour of the %(road)s.") % {"road": ROADS[name]}
        case Count(tags, at):
            numbers = _listed(f"{tag:+}".replace("+0", "0").replace("-", "−") for tag in tags)
            yield _("Count the ace, 2 to 9 and the tens as %(tags)s.") % {"tags": numbers}
            yield _("Bet on %(spots)s when the true count is %(count)s or more.") % {"spots": spots, "count": at}
            yield _("Otherwise sit out.")
    others = [spot.label for spot in backed if spot not in OTHER_SIDE]
    if others and picks_a_side(plan.selection):
        yield _("Each time, also bet on %(spots)s.") % {"spots": _listed(others)}


def _sides(letters: str) -> str:
    return _listed(SIDE_OF[letter].label for letter in letters)


def _winners(pattern: str) -> str:
    # Translators: This and the next two go into “After …, bet on Player.”
    if len(set(pattern)) > 1:
        return _("wins for %(sides)s in that order") % {"sides": _sides(pattern)}
    values = {"side": SIDE_OF[pattern[0]].label, "count": len(pattern)}
    return (_("%(count)s %(side)s wins in a row") if len(pattern) > 1 else _("a %(side)s win")) % values


def _how_much(plan: Plan) -> Iterator[str]:
    match plan.staking:
        case Preset.FLAT:
            yield _("Stake one unit each time.")
        case Preset() as preset:
            yield _("Stake by %(name)s.") % {"name": staking_name(preset, plan.system.line)}
            yield str(PRESETS[preset][1])
        case Ladder(steps, on):
            if on is Result.LOSS:
                words = _("Stake %(steps)s units: step on after a loss, and restart after a win or the last step.")
            else:
                words = _("Stake %(steps)s units: step on after a win, and restart after a loss or the last step.")
            yield words % {"steps": "-".join(map(str, steps))}
        case _:
            yield _("Stake one unit at first, and then follow these rules.")
            for condition, action in map(describe_rule, plan.rules):
                yield _("%(condition)s: %(action)s.") % {"condition": condition, "action": action}


def _amount(cents: int, unit_cents: int | None) -> str:
    return units_and_coins(cents, unit_cents) if unit_cents else _("%(coins)s Coins") % {"coins": format_coins(cents)}


def _each_shoe(plan: Plan, unit_cents: int | None) -> Iterator[str]:
    if not (stops := plan.each_shoe):
        return
    if stops.stop_profit_cents:
        words = _("Sit out the rest of a shoe once it is %(amount)s ahead.")
        yield words % {"amount": _amount(stops.stop_profit_cents, unit_cents)}
    if stops.stop_loss_cents:
        words = _("Sit out the rest of a shoe if the next stake could leave it more than %(amount)s behind.")
        yield words % {"amount": _amount(stops.stop_loss_cents, unit_cents)}
    yield _("Start each shoe afresh.")
