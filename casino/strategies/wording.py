"""Strategies and stops in the player's words."""

from collections.abc import Mapping, Sequence

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, ngettext_lazy, pgettext_lazy

from casino.strategies.plans import Plan, Stop
from casino.strategies.presets import Ladder, Preset
from casino.strategies.rules import MAX_PATTERN_LENGTH, Action, Condition, Counted, Rule, rule_record
from casino.strategies.selections import DRAGON_SEVEN_COUNT, After, Count, Cycle, Named, Road, Selection
from casino.strategies.systems import Staking, Strategy
from casino.strategies.totals import RunEnding
from ganbate.money import format_coins, format_signed_coins

PRESETS = {
    Preset.FLAT: (pgettext_lazy("strategy", "Flat"), gettext_lazy("The base bet, every time.")),
    Preset.MARTINGALE: (
        pgettext_lazy("strategy", "Martingale"),
        gettext_lazy("Doubles after a loss, and goes back to the base bet after a win."),
    ),
    Preset.PAROLI: (
        pgettext_lazy("strategy", "Paroli"),
        gettext_lazy("Doubles after a win, and resets after a loss or three wins."),
    ),
    Preset.ONE_THREE_TWO_SIX: (
        "1-3-2-6",
        gettext_lazy("Each win in a row moves to the next number, counted in base bets. A loss starts again."),
    ),
    Preset.DALEMBERT: (
        pgettext_lazy("strategy", "D’Alembert"),
        gettext_lazy("One base bet up after a loss, and one down after a win."),
    ),
    Preset.FIBONACCI: (
        pgettext_lazy("strategy", "Fibonacci"),
        gettext_lazy("1, 1, 2, 3, 5, 8 …: one step on after a loss, and two back after a win."),
    ),
    Preset.LABOUCHERE: (
        pgettext_lazy("strategy", "Labouchere"),
        gettext_lazy(
            "Bets the first plus the last number of a line. A win crosses both off; a loss adds the stake to the end."
        ),
    ),
    Preset.OSCARS_GRIND: (
        pgettext_lazy("strategy", "Oscar’s Grind"),
        gettext_lazy("Adds one base bet after a win, and starts again once it is one base bet in profit."),
    ),
}
SELECTION_NAMES = {
    Named.FOLLOW: gettext_lazy("Follow the winner"),
    # Translators: Betting that the side which lost last will win next.
    Named.CHOP: gettext_lazy("Follow the chop"),
    Named.BEFORE_LAST: gettext_lazy("Winner before last"),
}
DRAGON_COUNT_NAME = gettext_lazy("Dragon 7 count")
ROADS = {
    "big_eye_boy": gettext_lazy("Big Eye Boy"),
    "small_road": gettext_lazy("Small Road"),
    "cockroach_pig": gettext_lazy("Cockroach Pig"),
}
# The editor's choices. Each is a whole label, so that its fields can follow it in a language of any word order.
CONDITIONS = {
    # Translators: In the rule editor's choices, N stands for the number in the next field. Keep them short.
    Condition.EVERY: gettext_lazy("Every N"),
    # Translators: It matches at N in a row, and again at 2N, 3N and so on.
    Condition.STREAK: gettext_lazy("A streak of N"),
    # Translators: It matches once in a streak, at exactly N in a row.
    Condition.FIRST_STREAK: gettext_lazy("A streak reaches N"),
    Condition.STREAK_ABOVE: gettext_lazy("A streak above N"),
    Condition.STREAK_BELOW: gettext_lazy("A streak below N"),
    # Translators: The sides that won the latest deals, such as BBP.
    Condition.WINNERS: gettext_lazy("Latest winners"),
    Condition.PROFIT_ABOVE: gettext_lazy("Profit above N"),
    Condition.PROFIT_BELOW: gettext_lazy("Profit below N"),
    Condition.BALANCE_ABOVE: gettext_lazy("Balance above N"),
    Condition.BALANCE_BELOW: gettext_lazy("Balance below N"),
}
COUNTED = {
    Counted.WINS: pgettext_lazy("what a rule counts", "Wins"),
    Counted.LOSSES: pgettext_lazy("what a rule counts", "Losses"),
    Counted.DEALS: pgettext_lazy("what a rule counts", "Deals"),
}
ACTIONS = {
    Action.MULTIPLY: gettext_lazy("Multiply stake by N"),
    Action.ADD: gettext_lazy("Add N to the stake"),
    Action.SET: gettext_lazy("Set the stake to N"),
    Action.RESET: gettext_lazy("Reset the stake"),
    Action.SWITCH: gettext_lazy("Switch Player and Banker"),
    Action.FOLLOW: gettext_lazy("Follow the last winner"),
    Action.OPPOSE: gettext_lazy("Oppose the last winner"),
    # Translators: To back a side is to bet on it.
    Action.BACK_PLAYER: gettext_lazy("Back Player"),
    Action.BACK_BANKER: gettext_lazy("Back Banker"),
    Action.SIT_OUT: gettext_lazy("Sit the next deal out"),
    Action.STOP: pgettext_lazy("a rule’s action", "Stop"),
}
RULE_CHOICES: dict[str, object] = {"conditions": CONDITIONS, "counted": COUNTED, "actions": ACTIONS}
# The same choices, with a rule's values in them.
_COUNTS = {
    Condition.EVERY: {
        Counted.WINS: ngettext_lazy("Every %(count)s win", "Every %(count)s wins", "number"),
        Counted.LOSSES: ngettext_lazy("Every %(count)s loss", "Every %(count)s losses", "number"),
        Counted.DEALS: ngettext_lazy("Every %(count)s deal", "Every %(count)s deals", "number"),
    },
    Condition.STREAK: {
        Counted.WINS: ngettext_lazy("A streak of %(count)s win", "A streak of %(count)s wins", "number"),
        Counted.LOSSES: ngettext_lazy("A streak of %(count)s loss", "A streak of %(count)s losses", "number"),
        Counted.DEALS: ngettext_lazy("A streak of %(count)s deal", "A streak of %(count)s deals", "number"),
    },
    Condition.FIRST_STREAK: {
        Counted.WINS: ngettext_lazy("A streak reaches %(count)s win", "A streak reaches %(count)s wins", "number"),
        Counted.LOSSES: ngettext_lazy("A streak reaches %(count)s loss", "A streak reaches %(count)s losses", "number"),
    },
    Condition.STREAK_ABOVE: {
        Counted.WINS: ngettext_lazy("A streak above %(count)s win", "A streak above %(count)s wins", "number"),
        Counted.LOSSES: ngettext_lazy("A streak above %(count)s loss", "A streak above %(count)s losses", "number"),
    },
    Condition.STREAK_BELOW: {
        Counted.WINS: ngettext_lazy("A streak below %(count)s win", "A streak below %(count)s wins", "number"),
        Counted.LOSSES: ngettext_lazy("A streak below %(count)s loss", "A streak below %(count)s losses", "number"),
    },
}
_AMOUNTS = {
    Condition.PROFIT_ABOVE: gettext_lazy("Profit above %(amount)s"),
    Condition.PROFIT_BELOW: gettext_lazy("Profit below %(amount)s"),
    Condition.BALANCE_ABOVE: gettext_lazy("Balance above %(amount)s"),
    Condition.BALANCE_BELOW: gettext_lazy("Balance below %(amount)s"),
}
STOPS = {
    # Translators: Each reason for a run’s end is shown after a colon, and by itself in a table.
    Stop.COMPLETED: gettext_lazy("every deal was played"),
    Stop.STOP_LOSS: gettext_lazy("the next deal could have passed your stop on loss"),
    Stop.STOP_PROFIT: gettext_lazy("it reached your stop on profit"),
    Stop.RULE: gettext_lazy("one of your rules said to stop"),
    Stop.INSUFFICIENT_COINS: gettext_lazy("there were too few Coins for the next stake"),
    Stop.TABLE_MAXIMUM: gettext_lazy("the next stake was above the table’s maximum"),
    Stop.STAKE_TOO_SMALL: gettext_lazy("the next stake was below the table’s minimum"),
    Stop.PLAY_LIMIT: gettext_lazy("your play limit or break did not allow the next deal"),
    Stop.TABLE_CLOSED: gettext_lazy("the table was closed"),
    Stop.SEED_ROTATED: gettext_lazy("you unsealed your deals to check them"),
    Stop.STOP_PRESSED: gettext_lazy("you pressed Stop"),
    Stop.PAGE_CLOSED: gettext_lazy("its page was closed or lost its connection"),
    Stop.PAGE_LOST: gettext_lazy("its page was hidden or silent for too long"),
    Stop.SUSPENDED: gettext_lazy("the staff suspended this account"),
    Stop.SIGNED_OUT: gettext_lazy("your sign-in changed, as it does when you sign up, in or out"),
}


def name_of_rules(count: int) -> str:
    return ngettext("%(count)s rule", "%(count)s rules", count) % {"count": f"{count:,}"}


def strategy_name(plan: Plan) -> str:
    """Return a short name, such as "After BBB · 1-2-4". What a system does not change goes unnamed."""
    system = plan.system
    staking = staking_name(system.staking, system.line)
    if system.selection is Named.ALWAYS:
        return _("%(staking)s, shoe by shoe") % {"staking": staking} if system.each_shoe else staking
    selection = _selection_name(system.selection)
    return selection if system.staking is Preset.FLAT else f"{selection} · {staking}"


def distinct_names(plans: Sequence[Plan], saved_names: Mapping[Strategy, str]) -> list[str]:
    names = [saved_names.get(plan.strategy) or strategy_name(plan) for plan in plans]
    return [f"{name} ({place})" if names.count(name) > 1 else name for place, name in enumerate(names, start=1)]


def staking_name(staking: Staking, line: tuple[int, ...]) -> str:
    match staking:
        case Ladder(steps):
            return _("Ladder %(steps)s") % {"steps": "-".join(map(str, steps))}
        case Preset.LABOUCHERE:
            return f"{PRESETS[staking][0]} {'-'.join(map(str, line))}"
        case Preset():
            return str(PRESETS[staking][0])
    return name_of_rules(len(staking))


def _selection_name(selection: Selection) -> str:
    match selection:
        case After(patterns):
            listed = "/".join(dict(patterns[:2])) + "…" * (len(patterns) > 2)
            return _("After %(patterns)s") % {"patterns": listed}
        case Cycle(letters):
            return _("Cycle %(letters)s") % {"letters": Truncator(letters).chars(MAX_PATTERN_LENGTH, "…")}
        case Road(name):
            return str(ROADS[name])
        case Count():
            return str(DRAGON_COUNT_NAME) if selection == DRAGON_SEVEN_COUNT else _("Card count")
    return str(SELECTION_NAMES[selection])


def describe_rule(rule: Rule) -> tuple[str, str]:
    """Return a rule's condition and its action, each with its values."""
    return _condition(rule), _action(rule)


def _condition(rule: Rule) -> str:
    if rule.count:
        return _COUNTS[rule.when][rule.of] % {"number": rule.count, "count": f"{rule.count:,}"}
    if rule.pattern:
        return _("The winners spell %(pattern)s") % {"pattern": rule.pattern}
    return _AMOUNTS[rule.when] % {"amount": format_coins(rule.amount_cents)}


def _action(rule: Rule) -> str:
    match rule.then:
        case Action.MULTIPLY:
            return _("Multiply stake by %(factor)s") % {"factor": rule_record(rule)["factor"]}
        case Action.ADD:
            return _("Add to the stake %(amount)s") % {"amount": format_coins(rule.stake_cents)}
        case Action.SET:
            return _("Set the stake to %(amount)s") % {"amount": format_coins(rule.stake_cents)}
    return str(ACTIONS[rule.then])


def ending_line(ending: RunEnding, *, is_earlier: bool = False) -> str:
    """Say how a run ended. `is_earlier` is for a run that ended while its page was away."""
    sentence = _("Your last run ended: %(reason)s.") if is_earlier else _("The run ended: %(reason)s.")
    why, deals = sentence % {"reason": STOPS[ending.stopped]}, ending.deals
    if ending.wagered_cents:
        totals = ngettext(
            "%(count)s deal, net %(net)s on %(wagered)s wagered.",
            "%(count)s deals, net %(net)s on %(wagered)s wagered.",
            deals,
        )
    else:
        totals = ngettext("%(count)s deal, net %(net)s.", "%(count)s deals, net %(net)s.", deals)
    net, wagered = format_signed_coins(ending.profit_cents), format_coins(ending.wagered_cents)
    totals %= {"count": f"{deals:,}", "net": net, "wagered": wagered}
    return f"{why} {totals}"
