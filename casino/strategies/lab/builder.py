"""The builder: one form that holds a system, whichever shoes it is then tried on."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from casino.baccarat.spots import Spot
from casino.baccarat.table import Table
from casino.baccarat.tables import ALL_SPOTS, TABLES, table_named
from casino.baccarat.verdict import Result
from casino.baccarat.wagers import MIN_FELT_CENTS, Wager, check_layout, repeated_spot, total_stake_cents
from casino.strategies import wording
from casino.strategies.forms import labelled, read_line, read_rule_records
from casino.strategies.lab import builder_fields, typed
from casino.strategies.lab.builder_fields import RULES
from casino.strategies.lab.examples import EXAMPLES
from casino.strategies.lab.preview import Preview, preview_of
from casino.strategies.links import suited_table, system_query
from casino.strategies.plans import Plan, check_table
from casino.strategies.presets import DEFAULT_LINE, Ladder, Preset
from casino.strategies.rules import MAX_PATTERN_LENGTH, MAX_RULES, read_rules
from casino.strategies.selections import MAX_CYCLE_LENGTH, MAX_PATTERNS, OTHER_SIDE, Cycle, Named, Road, Selection
from casino.strategies.strategy_json import LADDER, read_after, read_each_shoe, read_selection
from casino.strategies.systems import Staking, System
from ganbate.money import format_coins, parse_coins
from ganbate.refusals import RefusalError

Value = TypeVar("Value")

NO_STOP = pgettext_lazy("no stop is set", "None")
_WHERE = {
    Named.ALWAYS: _("Every hand, on one spot"),
    "after": _("After a pattern of winners"),
    Named.FOLLOW: _("On the last winner"),
    Named.CHOP: _("Against the last winner"),
    Named.BEFORE_LAST: _("On the winner before last"),
    "cycle": _("In a fixed order"),
    "road": _("By a derived road"),
    "count": _("By counting cards"),
}
_STAKINGS: dict[Any, Any] = {
    Preset.FLAT: wording.PRESETS[Preset.FLAT][0],
    LADDER: _("A ladder of steps"),
    **{preset: name for preset, (name, _about) in wording.PRESETS.items()},
    RULES: _("My own rules"),
}


def text_field(label: Any, **attrs: Any) -> forms.Field:
    """Return a field that keeps its text as typed. What the text means can depend on other fields."""
    widget = forms.TextInput({"autocomplete": "off", "spellcheck": "false", **attrs})
    return forms.Field(label=label, required=False, widget=widget)


def choice_field(label: Any, choices: Any, *, required: bool = True) -> forms.ChoiceField:
    complaint = format_lazy("{}: {}", label, _("pick one of the choices on offer."))
    complaints = dict.fromkeys(("required", "invalid_choice"), complaint)
    return forms.ChoiceField(label=label, choices=choices, required=required, error_messages=complaints)


class BuilderForm(forms.Form):
    """It takes its own fields or the query of a link. Once it is valid, it has a `plan` and a `chosen_table`."""

    use_required_attribute = False
    examples = EXAMPLES
    editor = {
        **wording.RULE_CHOICES,
        "new_rules": [builder_fields.NEW_RULE_ROW],
        "new_patterns": [builder_fields.NEW_PATTERN],
        "max_rules": MAX_RULES,
        "max_patterns": MAX_PATTERNS,
    }

    where = choice_field(_("When and where to bet"), _WHERE)
    spot = choice_field(_("Bet on"), lambda: [(spot, spot.label) for spot in ALL_SPOTS])
    patterns = text_field(_("Patterns"))  # This and `rules` only hold the errors of their lists of rows.
    cycle = text_field(_("Sides, in order"), placeholder="BBP", translate="no", autocapitalize="characters")
    road = choice_field(_("Road"), wording.ROADS)
    tags = text_field(_("Tags for A, 2 to 9, and tens"))
    at = text_field(_("From a true count of"))
    staking = choice_field(_("How much to bet"), _STAKINGS)
    stake = text_field(_("One unit, in Coins"), inputmode="decimal")
    steps = text_field(_("Steps, in units"), placeholder="1-2-4")
    on = choice_field(_("Next step"), {Result.LOSS: _("After a loss"), Result.WIN: _("After a win")})
    numbers = text_field(_("Line, in base bets"), placeholder="1 2 3")
    rules = text_field(_("Rules"))
    shoe_profit = text_field(_("Stop when up"), placeholder=NO_STOP, inputmode="decimal")
    shoe_loss = text_field(_("Stop when down"), placeholder=NO_STOP, inputmode="decimal")
    shoe_in = choice_field(_("Counted in"), {"units": _("Units"), "coins": _("Coins")})
    shoe_afresh = forms.BooleanField(label=_("Start the stakes afresh with each shoe"), required=False)
    table = choice_field(
        pgettext_lazy("baccarat table", "Table"),
        lambda: [("", _("To suit the system")), *((slug, table.label) for slug, table in TABLES.items())],
        required=False,
    )

    plan: Plan
    chosen_table: Table

    def __init__(self, sent: QueryDict) -> None:
        self.sent = fields = sent.copy()
        self.is_link, self.was_edited = "where" not in sent, "edit" in sent or "example" in sent
        self._link_refusal: RefusalError | None = None
        try:
            self._take_link()
        except RefusalError as refusal:
            self._link_refusal = refusal.about(_("Strategy %(number)s") % {"number": 1})
        builder_fields.add_missing(fields)
        builder_fields.apply_edit(fields)
        super().__init__(fields)
        for spot in ALL_SPOTS:
            self.fields[spot] = text_field(spot.label, placeholder="0", inputmode="decimal")

    def _take_link(self) -> None:
        """Lay out the first strategy of a link or an example. A link's other strategies stay in `strategy`."""
        if self.is_link or "example" in self.sent:
            link = self.sent if self.is_link else QueryDict(self.sent.get("example"), mutable=True)
            first, *others = [text for text in link.getlist("strategy") if text.strip()] or [Preset.FLAT]
            link.setlist("strategy", others)
            builder_fields.fill_in(self.sent, builder_fields.linked_fields(link, first))

    @contextmanager
    def blaming(self, name: str | None) -> Iterator[None]:
        """Turn a refusal into an error of the field with this name."""
        try:
            yield
        except RefusalError as refusal:
            self.add_error(name, forms.ValidationError(refusal.detail, code=refusal.code))

    def read(self, name: str, reader: Callable[..., Value], *details: Any, **options: Any) -> Value | None:
        """Return what a text field means, or else None, with an error that begins with the field's label."""
        with self.blaming(name):
            text = self.sent.get(name, "")
            return labelled(str(self.fields[name].label), lambda: reader(text, *details, **options))
        return None

    def clean(self) -> None:
        if self._link_refusal:
            raise forms.ValidationError(self._link_refusal.detail, code=self._link_refusal.code)
        if self.errors:
            return
        selection, (staking, line), wagers = self._selection(), self._staking(), self._wagers()
        unit = {"unit_cents": total_stake_cents(wagers) or 100, "in_units": self.sent["shoe_in"] == "units"}
        stops = {
            "stop_profit_cents": self.read("shoe_profit", typed.read_stop, is_loss=False, **unit),
            "stop_loss_cents": self.read("shoe_loss", typed.read_stop, is_loss=True, **unit),
        }
        if not (selection and staking) or self.errors:
            return
        # The plan is made a part at a time, so that a refusal is put beside the part that caused it.
        with self.blaming(RULES if self.sent["staking"] == RULES else "stake"):
            system = System(selection, staking, line=line)
            self.plan = Plan(wagers, 1, system, min_total_cents=MIN_FELT_CENTS)
        if self.errors:
            return
        if any(stops.values()) or self.cleaned_data["shoe_afresh"]:
            with self.blaming("shoe_loss" if stops["stop_loss_cents"] else "shoe_profit"):
                self.plan = replace(self.plan, strategy=replace(system, each_shoe=read_each_shoe(stops)))
        elif selection is Named.ALWAYS:
            self.plan = replace(self.plan, strategy=staking, line=line)
        self.choose_table([self.plan])

    def choose_table(self, plans: list[Plan]) -> None:
        slug = self.sent.get("table", "")
        self.chosen_table = table_named(slug) if slug else suited_table(plans)
        with self.blaming("table"):
            for plan in plans:
                labelled(str(self.fields["table"].label), check_table, self.chosen_table, plan)

    def _selection(self) -> Selection | None:
        match self.sent["where"]:
            case "after":
                return self.read("patterns", lambda _text: read_after(self._patterns()))
            case "cycle":
                return Cycle(self.read("cycle", typed.read_winners, MAX_CYCLE_LENGTH) or "")
            case "road":
                return Road(str(self.sent["road"]))
            case "count":
                count = {"count": self.read("tags", typed.read_tags), "at": self.read("at", typed.read_true_count)}
                return None if self.errors else self.read("tags", lambda _text: read_selection(count))
        return Named(str(self.sent["where"]))

    def _patterns(self) -> list[tuple[str, str]]:
        """A blank row is passed over, unless there is no other."""
        rows = [row for row in self.pattern_rows if row["winners"].strip()] or self.pattern_rows[:1]
        return [(typed.read_winners(row["winners"], MAX_PATTERN_LENGTH), row["side"]) for row in rows]

    def _staking(self) -> tuple[Staking | None, tuple[int, ...]]:
        name = str(self.sent["staking"])
        if name == LADDER:
            return Ladder(self.read("steps", typed.read_steps) or (), Result(str(self.sent["on"]))), DEFAULT_LINE
        if name == RULES:
            with self.blaming(RULES):
                return read_rules(read_rule_records(self.sent)), DEFAULT_LINE
            return None, DEFAULT_LINE
        line = self.read("numbers", read_line) if name == Preset.LABOUCHERE else None
        return Preset(name), line or DEFAULT_LINE

    def _wagers(self) -> tuple[Wager, ...]:
        own = Spot(self.sent["spot"])
        if self.sent["where"] not in (Named.ALWAYS, "count") and own not in OTHER_SIDE:
            own = Spot.BANKER  # The spot's field is hidden, because the selection picks the side.
        stakes = {spot: self.read(spot, parse_coins) or 0 for spot in ALL_SPOTS}
        if own_cents := self.read("stake", parse_coins):
            with self.blaming(own):
                if stakes[own]:
                    raise repeated_spot(own)
            stakes[own] = own_cents
        wagers = tuple(Wager(spot, cents) for spot, cents in stakes.items() if cents)
        with self.blaming("stake"):
            check_layout(wagers)
            if total_stake_cents(wagers) < MIN_FELT_CENTS and not self.has_error("stake"):
                least = {"amount": format_coins(MIN_FELT_CENTS)}
                raise RefusalError("below_minimum", _("The base bet is at least %(amount)s Coin in all.") % least)
        return wagers

    @property
    def query(self) -> str:
        return system_query(self.chosen_table, self.plan)

    @property
    def query_so_far(self) -> str:
        """This carries the system to the lab's other page, even if it is unfinished."""
        fields = self.sent.copy()
        fields.pop("go", None)
        return self.query if self.is_valid() else f"{fields.urlencode()}&edit=show"

    @property
    def problems(self) -> Mapping[str, str]:
        return {name: " ".join(map(str, errors)) for name, errors in self.errors.items()}

    @property
    def refusal(self) -> RefusalError | None:
        """The first problem, for an answer that is not a page."""
        first = next((errors[0] for errors in self.errors.as_data().values()), None)
        return RefusalError(str(first.code), first.messages[0]) if first else None

    @property
    def pattern_rows(self) -> list[builder_fields.Row]:
        return builder_fields.rows_in(self.sent, "pattern")

    @property
    def rule_rows(self) -> list[builder_fields.Row]:
        return builder_fields.rows_in(self.sent, "rule")

    @property
    def other_bets(self) -> list[forms.BoundField]:
        """Player or Banker is among them only if a faulty link backs both."""
        return [self[spot] for spot in ALL_SPOTS if spot not in OTHER_SIDE or self.sent[spot]]

    @property
    def has_other_bets(self) -> bool:
        return any(self.sent[spot] for spot in ALL_SPOTS)

    @property
    def preview_number(self) -> int:
        return builder_fields.preview_number(self.sent)

    @cached_property
    def preview(self) -> Preview | None:
        return preview_of(self.chosen_table, self.plan, self.sent) if self.is_valid() else None
