"""The schemas that several groups of routes use."""

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from casino.baccarat.spots import Spot
from casino.baccarat.tableau import Winner
from casino.baccarat.tables import ALL_SPOTS, TABLES
from casino.baccarat.wagers import MAX_STAKE_CENTS, Wager
from fairness import seeds


def read_with(reader: Callable[[str], Any]) -> BeforeValidator:
    """Validate text with the function that the pages use. Any other type is left for Pydantic to refuse."""
    return BeforeValidator(lambda value: reader(value) if isinstance(value, str) else value)


def example(**body: Any) -> ConfigDict:
    """Return the `model_config` that gives a request its example, which must work for a new guest."""
    return ConfigDict(json_schema_extra={"examples": [body]})


TableSlug = Annotated[
    str, Field(description="The table, which sets the shoe and the prices.", json_schema_extra={"enum": [*TABLES]})
]
Card = Annotated[int, Field(ge=0, le=51, description="Rank is card mod 13 (2 … ace); suit is card div 13.")]
Commitment = Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$"), read_with(seeds.read_commitment)]
ClientSeed = Annotated[
    str, Field(min_length=1, max_length=seeds.MAX_CLIENT_SEED_LENGTH), read_with(seeds.read_client_seed)
]
NextCursor = Annotated[str | None, Field(description="Pass as `cursor` for older deals. Null if there are none.")]


# As an enum, the spots are listed in OpenAPI and in the refusal of a misspelt one. A type checker cannot follow that.
if TYPE_CHECKING:
    SpotKey = str
else:
    SpotKey = StrEnum("Spot", {str(spot): str(spot) for spot in ALL_SPOTS})
MOST_WAGERS = max(len(table.spots) for table in TABLES.values())


class Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class WagerRequest(Request):
    spot: SpotKey = Field(
        strict=False, description="One of the table's spots. `player` and `banker` exclude each other."
    )
    stake_cents: int = Field(ge=0, le=MAX_STAKE_CENTS, description="What to stake on it.")

    def as_wager(self) -> Wager:
        return Wager(Spot(self.spot), self.stake_cents)


class Problem(BaseModel):
    title: str = Field(description="The name of the HTTP status.")
    status: int = Field(description="The HTTP status.")
    code: str = Field(description="Stable; for programs.")
    detail: str = Field(description="Names the cause; for people.")


class Hand(BaseModel):
    cards: list[Card] = Field(description="Its two or three cards, in the order dealt.")
    points: int = Field(description="Its total, from 0 to 9.")


class CardNames(BaseModel):
    player: list[str] = Field(description="The names of `player.cards`.", examples=[["5 of hearts", "ace of clubs"]])
    banker: list[str] = Field(description="The names of `banker.cards`.", examples=[["9 of spades", "king of clubs"]])


class Hands(BaseModel):
    player: Hand = Field(description="Player's hand.")
    banker: Hand = Field(description="Banker's hand.")
    winner: Winner = Field(description="The hand with more points, or `tie`.")
    card_names: CardNames = Field(description="The same cards in English words.")
