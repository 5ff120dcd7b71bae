"""A simulation's whole set-up, as the lab's address holds it."""

import secrets
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.translation import gettext as _

from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS
from casino.baccarat.table import Table
from casino.baccarat.tables import DEFAULT_TABLE, table_named
from casino.baccarat.wagers import MIN_FELT_CENTS, total_stake_cents
from casino.strategies.forms import labelled, read_line, read_whole_number
from casino.strategies.links import plain_coins, plan_fields, read_flat_plan, with_base_bet
from casino.strategies.plans import Plan, check_table
from casino.strategies.presets import Preset
from casino.strategies.simulation.results import (
    MAX_BANKROLL_CENTS,
    MAX_SEED_LENGTH,
    check_first_stake,
    runs_within_limit,
)
from casino.strategies.simulation.runs import Purse
from casino.strategies.strategy_text import read_strategy_text, strategy_text
from ganbate.accounts.models import STARTING_CENTS
from ganbate.money import format_coins, parse_coins
from ganbate.refusals import RefusalError

DEFAULT_SEED = "1"


@dataclass(frozen=True, slots=True)
class Setup:
    table: Table
    plans: tuple[Plan, ...]  # They differ only in their strategies.
    bankroll_cents: int
    rebate: bool = True
    runs: int | None = None  # None means as many as the limit allows.
    seed: str = DEFAULT_SEED

    @property
    def purse(self) -> Purse:
        return Purse(self.bankroll_cents, DAILY_ALLOWANCE_CENTS if self.rebate else 0)

    @property
    def run_count(self) -> int:
        return runs_within_limit(self.runs, self.plans[0].deals, len(self.plans), self.table)

    @property
    def query(self) -> str:
        fields = {
            "table": self.table.slug,
            **plan_fields(self.plans[0]),
            "bankroll": plain_coins(self.bankroll_cents),
            "rebate": "on" if self.rebate else "off",
            "strategy": [strategy_text(plan.strategy, plan.line) for plan in self.plans],
            "runs": [self.runs] if self.runs else [],
            "seed": self.seed,
        }
        return urlencode(fields, doseq=True)


def with_defaults(query: QueryDict) -> QueryDict:
    """Fill in what an address leaves out. A field that was sent blank stays blank."""
    form = with_base_bet(query)
    form.setlistdefault("strategy", [Preset.FLAT, Preset.MARTINGALE])
    defaults = {"table": DEFAULT_TABLE.slug, "deals": "200", "bankroll": plain_coins(STARTING_CENTS), "rebate": "off"}
    for name, value in (defaults | {"seed": DEFAULT_SEED}).items():
        form.setdefault(name, value)
    return form


def read_setup(form: QueryDict) -> Setup:
    flat, table = _flat_plan(form), table_named(form.get("table", ""))
    check_table(table, flat)
    texts = [text for text in form.getlist("strategy") if text.strip()]
    runs = labelled(_("Runs"), read_whole_number, typed) if (typed := form.get("runs", "").strip()) else None
    runs_within_limit(runs, flat.deals, len(texts), table)
    bankroll_cents = labelled(_("Bankroll"), _bankroll_cents, form.get("bankroll", ""), total_stake_cents(flat.wagers))
    line = form.get("line", "")
    plans = [
        labelled(_("Strategy %(number)s") % {"number": place}, _plan, table, flat, text, line, bankroll_cents)
        for place, text in enumerate(texts, start=1)
    ]
    if form.get("rebate") not in ("on", "off"):
        raise RefusalError("invalid_simulation", _("Edge Rebate: it is on or off."))
    seed = "" if "shuffle" in form else form.get("seed", "").strip()
    if len(seed) > MAX_SEED_LENGTH:
        raise RefusalError(
            "invalid_simulation", _("Random seed: it has at most %(most)s characters.") % {"most": MAX_SEED_LENGTH}
        )
    return Setup(table, tuple(plans), bankroll_cents, form["rebate"] == "on", runs, seed or secrets.token_hex(4))


def _flat_plan(form: QueryDict) -> Plan:
    try:
        return read_flat_plan(form)
    except RefusalError as refusal:
        if refusal.code != "below_minimum":
            raise
        # The table's wording names the felt, which the lab does not have.
        detail = _("The base bet is at least %(amount)s Coin in all.") % {"amount": format_coins(MIN_FELT_CENTS)}
        raise RefusalError("below_minimum", detail) from None


def _plan(table: Table, flat: Plan, text: str, typed_line: str, bankroll_cents: int) -> Plan:
    strategy, line = read_strategy_text(text)
    if text == Preset.LABOUCHERE and typed_line.strip():
        line = read_line(typed_line)
    plan = replace(flat, strategy=strategy, line=line)
    check_table(table, plan)
    check_first_stake(plan, bankroll_cents)
    return plan


def _bankroll_cents(typed: str, base_cents: int) -> int:
    if not base_cents <= (cents := parse_coins(typed)) <= MAX_BANKROLL_CENTS:
        raise RefusalError(
            "invalid_simulation",
            _("it is from the base bet, %(least)s, to %(most)s Coins.")
            % {"least": format_coins(base_cents), "most": format_coins(MAX_BANKROLL_CENTS)},
        )
    return cents
