"""The lab's form: the builder, the strategies to compare with its system, and the runs to play."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from casino.baccarat.wagers import total_stake_cents
from casino.strategies import wording
from casino.strategies.forms import read_deal_count, read_line, read_whole_number
from casino.strategies.lab.builder import NO_STOP, BuilderForm, choice_field, text_field
from casino.strategies.lab.setup import DEFAULT_SEED, Setup
from casino.strategies.lab.typed import read_stop
from casino.strategies.links import plain_coins, suited_table
from casino.strategies.plans import Plan
from casino.strategies.presets import Preset
from casino.strategies.simulation import results as limits
from casino.strategies.strategy_text import read_strategy_text, strategy_text
from casino.strategies.systems import Strategy
from ganbate.accounts.models import STARTING_CENTS
from ganbate.money import format_coins, parse_coins
from ganbate.refusals import RefusalError

_DEFAULTS = {"deals": "200", "bankroll": plain_coins(STARTING_CENTS), "rebate": "off", "seed": DEFAULT_SEED}
_FIELD_OF_REFUSAL = {"insufficient_coins": "bankroll", "invalid_run": "stop_loss", "invalid_stake": "stake"}


class SetupForm(BuilderForm):
    """Once it is valid, it has a `setup`. A field that an address leaves out has its default."""

    strategy = text_field(_("Compare it with"))
    line = text_field(_("Labouchere’s line"), placeholder="1 2 3")
    bankroll = text_field(_("Bankroll"), inputmode="decimal")
    deals = text_field(_("Deals a run"), inputmode="numeric")
    stop_loss = text_field(_("Stop on loss"), placeholder=NO_STOP)
    stop_profit = text_field(_("Stop on profit"), placeholder=NO_STOP)
    rebate = choice_field(
        _("Edge Rebate"), {"on": pgettext_lazy("Edge Rebate", "On"), "off": pgettext_lazy("Edge Rebate", "Off")}
    )
    runs = text_field(_("Runs"), placeholder=pgettext_lazy("as many runs as allowed", "The most"), inputmode="numeric")
    seed = text_field(_("Random seed"), placeholder=pgettext_lazy("random seed", "A new one"))

    setup: Setup

    def __init__(self, sent: QueryDict) -> None:
        fields = sent.copy()
        if "where" not in fields:
            fields.setlistdefault("strategy", [Preset.FLAT, Preset.MARTINGALE])
        for name, value in _DEFAULTS.items():
            fields.setdefault(name, value)
        super().__init__(fields)
        self.compared = [text for text in self.sent.getlist("strategy") if text.strip()]

    def clean(self) -> None:
        super().clean()
        unit_cents = total_stake_cents(self.plan.wagers) if hasattr(self, "plan") else 1_00
        deals, seed = self.read("deals", read_deal_count), self.read("seed", _seed)
        bankroll_cents = self.read("bankroll", _bankroll_cents, unit_cents)
        loss_cents = self.read("stop_loss", read_stop, unit_cents, in_units=False, is_loss=True)
        profit_cents = self.read("stop_profit", read_stop, unit_cents, in_units=False, is_loss=False)
        runs = self.read("runs", lambda text: read_whole_number(text) if text.strip() else None)
        if self.errors or not (deals and bankroll_cents):
            return
        first = replace(self.plan, deals=deals, stop_loss_cents=loss_cents, stop_profit_cents=profit_cents)
        plans = self._plans(first, bankroll_cents) or [first]
        self.choose_table(plans)
        with self.blaming("strategy" if len(self.compared) >= limits.MAX_STRATEGIES else "runs"):
            limits.runs_within_limit(runs, deals, len(self.compared) + 1, self.chosen_table)
        # A link names its table. The form names it only if it is not the obvious one, so that it can follow the system.
        if self.is_link and self.chosen_table is suited_table(plans) is suited_table([first]):
            self.sent["table"] = ""
        seed = seed if seed and "shuffle" not in self.sent else secrets.token_hex(4)
        self.setup = Setup(self.chosen_table, tuple(plans), bankroll_cents, self.sent["rebate"] == "on", runs, seed)

    def _plans(self, first: Plan, bankroll_cents: int) -> list[Plan]:
        plans = []
        for number, text in enumerate([None, *self.compared], start=1):
            try:
                plans.append(self._with_strategy(first, text) if text else first)
                limits.check_first_stake(plans[-1], bankroll_cents)
            except RefusalError as refusal:
                with self.blaming(_FIELD_OF_REFUSAL.get(refusal.code, "strategy")):
                    raise refusal.about(_("Strategy %(number)s") % {"number": number}) from None
        return plans

    def _with_strategy(self, plan: Plan, text: str) -> Plan:
        strategy, line = read_strategy_text(text)
        if text == Preset.LABOUCHERE:
            line = self.read("line", read_line) or line
        return replace(plan, strategy=strategy, line=line)

    def choices_to_compare(self, saved_names: Mapping[Strategy, str]) -> dict[str, str]:
        """Offer the presets, the player's saved strategies, and whatever else the set-up holds."""
        choices = {preset.value: str(name) for preset, (name, _about) in wording.PRESETS.items()}
        choices |= {strategy_text(strategy): name for strategy, name in saved_names.items()}
        if not self.is_valid():
            return {text: text for text in self.compared} | choices
        plans = self.setup.plans
        texts = [strategy_text(plans[0].strategy, plans[0].line), *self.compared]
        for text, name in zip(texts, wording.distinct_names(plans, saved_names), strict=True):
            choices.setdefault(text, name)
        return choices

    @property
    def slots(self) -> list[str]:
        return [*self.compared, *[""] * (limits.MAX_STRATEGIES - 1 - len(self.compared))]

    @property
    def has_rare_settings(self) -> bool:
        rare = ("stop_loss", "stop_profit", "runs")
        return any(map(self.sent.get, rare)) or self.sent["rebate"] != "off" or self.has_error("seed")


def read_setup(query: QueryDict) -> Setup:
    """Return the set-up of an address, or refuse it with its first problem."""
    form = SetupForm(query)
    if refusal := form.refusal:
        raise refusal
    return form.setup


def _seed(typed: str) -> str:
    if len(typed.strip()) > limits.MAX_SEED_LENGTH:
        detail = _("it has at most %(most)s characters.") % {"most": limits.MAX_SEED_LENGTH}
        raise RefusalError("invalid_simulation", detail)
    return typed.strip()


def _bankroll_cents(typed: str, base_cents: int) -> int:
    if not base_cents <= (cents := parse_coins(typed)) <= limits.MAX_BANKROLL_CENTS:
        raise RefusalError(
            "invalid_simulation",
            _("it is from the base bet, %(least)s, to %(most)s Coins.")
            % {"least": format_coins(base_cents), "most": format_coins(limits.MAX_BANKROLL_CENTS)},
        )
    return cents
