"""The parts of a system, as the OpenAPI document describes them. `read_strategy` is what checks them."""

from typing import Annotated, Literal

from pydantic import Field

from casino.api.schemas.common import Request
from casino.baccarat.roads import DERIVED_ROADS
from casino.strategies.presets import MAX_LINE_LENGTH, MAX_LINE_NUMBER
from casino.strategies.rules import MAX_AMOUNT_CENTS, MAX_PATTERN_LENGTH
from casino.strategies.selections import MAX_CYCLE_LENGTH, MAX_PATTERNS, MAX_TAG, MAX_TRUE_COUNT, TAG_COUNT, Named


class LadderRequest(Request):
    preset: Literal["ladder"] = Field(description="The one preset that takes steps.")
    steps: list[Annotated[int, Field(ge=1, le=MAX_LINE_NUMBER)]] = Field(
        min_length=1, max_length=MAX_LINE_LENGTH, description="The stakes, in base bets."
    )
    on: Literal["loss", "win"] = Field(
        description="The result that takes the next step. The other, or the last step, goes back to the first."
    )


class AfterSelection(Request):
    after: dict[str, Literal["player", "banker"]] = Field(
        min_length=1,
        max_length=MAX_PATTERNS,
        description=f"The side to back after each pattern of up to {MAX_PATTERN_LENGTH} winners. The longest counts.",
        examples=[{"BBB": "player"}],
    )


class CycleSelection(Request):
    cycle: str = Field(
        description=f"Up to {MAX_CYCLE_LENGTH} sides to back in turn, as the letters B and P.", examples=["BBP"]
    )


class RoadSelection(Request):
    road: str = Field(
        description="Backs the side whose win would repeat this road's last colour.",
        json_schema_extra={"enum": [*DERIVED_ROADS]},
    )


class CountSelection(Request):
    count: list[Annotated[int, Field(ge=-MAX_TAG, le=MAX_TAG)]] = Field(
        min_length=TAG_COUNT, max_length=TAG_COUNT, description="Tags for the ace, 2 to 9 and tens. Shoe tables only."
    )
    at: int = Field(ge=-MAX_TRUE_COUNT, le=MAX_TRUE_COUNT, description="The true count from which it bets.")


SelectionRequest = Named | AfterSelection | CycleSelection | RoadSelection | CountSelection


class EachShoeRequest(Request):
    stop_profit_cents: int | None = Field(
        None, ge=1, le=MAX_AMOUNT_CENTS, description="Sit out the rest of a shoe once its net reaches this."
    )
    stop_loss_cents: int | None = Field(
        None, ge=1, le=MAX_AMOUNT_CENTS, description="Sit it out before a stake that could take its loss past this."
    )
