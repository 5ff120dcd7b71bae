from typing import Annotated, Literal

from pydantic import BaseModel, Discriminator, Field, SkipValidation, Tag

from casino.api.schemas.common import MOST_WAGERS, Request, TableSlug, WagerRequest, example
from casino.api.schemas.systems import EachShoeRequest, LadderRequest, SelectionRequest
from casino.strategies.presets import DEFAULT_LINE, MAX_LINE_LENGTH, MAX_LINE_NUMBER, Preset
from casino.strategies.rules import MAX_RULES, Action, Condition, Counted
from casino.strategies.strategy_json import LADDER, is_system
from ganbate.accounts.names import MAX_NAME_LENGTH

_EXAMPLE_NAME = "Double after a loss"


class RuleRequest(Request):
    when: Condition = Field(strict=False, description="The condition, which is tested after each deal.")
    count: int | None = Field(None, description="How many. With `every` and the conditions on streaks.")
    of: Counted | None = Field(None, strict=False, description="What `count` counts.")
    amount_cents: int | None = Field(None, description="The threshold of a condition on profit or balance.")
    pattern: str | None = Field(None, description="With `winners`: letters such as `PBPB`, oldest first.")
    then: Action = Field(strict=False, description="What to do when the condition holds.")
    factor: float | None = Field(None, description="With `multiply`; up to four decimals.")
    stake_cents: int | None = Field(None, description="With `add` and `set`: of the total stake.")


class LabouchereRequest(Request):
    preset: Literal["labouchere"] = Field(description="The one preset that takes a line.")
    line: list[Annotated[int, Field(ge=1, le=MAX_LINE_NUMBER)]] = Field(
        list(DEFAULT_LINE),
        min_length=1,
        max_length=MAX_LINE_LENGTH,
        description="The line to start from, in base bets.",
    )


class SystemRequest(Request):
    selection: SelectionRequest = Field(description="Where and whether to bet.")
    staking: Preset | list[RuleRequest] | LabouchereRequest | LadderRequest = Field(
        description="How much. Unless the selection is `always`, no rule may move sides or sit out."
    )
    each_shoe: EachShoeRequest | None = Field(None, description="With it, every shoe starts the staking afresh.")


def _kind_of(value: object) -> str:
    if isinstance(value, dict):
        return "system" if is_system(value) else "ladder" if value.get("preset") == LADDER else "line"
    return "rules" if isinstance(value, list) else "preset"


# A ladder or a system stays plain JSON for `read_strategy`, which checks it just as it does for the pages.
StrategyRequest = Annotated[
    Annotated[Preset, Field(strict=False), Tag("preset")]
    | Annotated[list[RuleRequest], Tag("rules")]
    | Annotated[LabouchereRequest, Tag("line")]
    | Annotated[LadderRequest, SkipValidation, Tag("ladder")]
    | Annotated[SystemRequest, SkipValidation, Tag("system")],
    Discriminator(_kind_of),
]


SavableRequest = Annotated[
    Annotated[list[RuleRequest], Tag("rules")]
    | Annotated[LadderRequest, SkipValidation, Tag("ladder")]
    | Annotated[SystemRequest, SkipValidation, Tag("system")],
    Discriminator(lambda value: "system" if is_system(value) else "ladder" if isinstance(value, dict) else "rules"),
]


class SavedStrategy(Request):
    model_config = example(
        name=_EXAMPLE_NAME,
        rules=[
            {"when": "every", "count": 1, "of": "losses", "then": "multiply", "factor": 2},
            {"when": "every", "count": 1, "of": "wins", "then": "reset"},
        ],
    )

    name: str = Field(description=f"Your name for it, in 1 to {MAX_NAME_LENGTH} characters.")
    rules: SavableRequest = Field(
        description=f"Its 1 to {MAX_RULES} rules, or a system or a ladder. A run takes this as its `strategy`."
    )
    table: TableSlug | None = Field(None, description="Only with a system or a ladder: the table that it is for.")
    wagers: list[WagerRequest] | None = Field(
        None, max_length=MOST_WAGERS, description="Only with a system or a ladder: its base bet, or 10 Coins on Banker."
    )


class SavedStrategies(BaseModel):
    strategies: list[SavedStrategy] = Field(description="In the order of their names.")


class StrategyQuery(BaseModel):
    name: str = Field(description="The name under which it is saved.", examples=[_EXAMPLE_NAME])
