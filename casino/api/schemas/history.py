from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, WithJsonSchema, model_validator

from casino.api.schemas.common import Commitment, NextCursor, SpotKey, TableSlug, read_with
from casino.api.schemas.deals import Deal
from casino.baccarat.tables import ALL_SPOTS, TABLES, table_named
from casino.baccarat.verdict import Result
from ganbate.refusals import RefusalError, excerpt

MAX_PAGE_SIZE = 200


def _read_day(typed: str) -> date:
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise RefusalError("invalid_field", f"{excerpt(typed)} is not a day such as 2030-01-31.") from None


def _shown_as_text(**schema: Any) -> WithJsonSchema:
    """Describe an optional parameter without its null, which a query cannot hold."""
    return WithJsonSchema({"type": "string", **schema})


_Day = Annotated[date | None, read_with(_read_day), _shown_as_text(format="date")]


class RoomBetsQuery(BaseModel):
    cursor: str = Field("", description="The `next_cursor` of the page before.")
    limit: int = Field(50, ge=1, le=MAX_PAGE_SIZE, description="The most deals on a page.")
    table: Annotated[
        TableSlug | None, read_with(lambda slug: table_named(slug).slug), _shown_as_text(enum=[*TABLES])
    ] = Field(None, description="Only deals at this table.")
    spot: Annotated[SpotKey | None, _shown_as_text(enum=[*map(str, ALL_SPOTS)])] = Field(
        None, description="Only deals with a wager on this spot."
    )
    result: Annotated[Result | None, _shown_as_text(enum=[*map(str, Result)])] = Field(
        None, description="Only deals that paid more than their stakes, the same, or less, before the rebate."
    )
    since: _Day = Field(None, description="Only deals on or after this day in UTC, such as 2030-01-31.")
    until: _Day = Field(None, description="Only deals on or before this day in UTC.")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value != ""}

    @model_validator(mode="after")
    def _days_in_order(self) -> Self:
        if self.since and self.until and self.until < self.since:
            raise RefusalError("invalid_field", "“until” is before “since”.")
        return self


class BetsQuery(RoomBetsQuery):
    pair: Annotated[Commitment | None, _shown_as_text(pattern="^[0-9a-fA-F]{64}$")] = Field(
        None, description="Only the deals of the seed pair with this `server_seed_hash`."
    )
    shared: Annotated[Literal["public"] | None, _shown_as_text(enum=["public"])] = Field(
        None, description="Only deals that you have made public."
    )


class DealPage(BaseModel):
    deals: list[Deal] = Field(description="Newest first. Under `spot` or `result`, a page may be short or empty.")
    next_cursor: NextCursor


class PublicLink(BaseModel):
    url: str = Field(description="The page on which anyone can see and check the deal. It does not name you.")
