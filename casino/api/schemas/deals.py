from datetime import datetime

from pydantic import BaseModel, Field, ValidationInfo, field_validator
from pydantic_core import PydanticKnownError

from casino.api.schemas.common import MOST_WAGERS, Commitment, Hands, Request, SpotKey, TableSlug, WagerRequest, example
from casino.api.schemas.shoes import ShoeBefore
from casino.baccarat.tables import DEFAULT_TABLE, TABLES


class DealRequest(Request):
    model_config = example(wagers=[{"spot": "banker", "stake_cents": 1000}])

    table: TableSlug = DEFAULT_TABLE.slug
    wagers: list[WagerRequest] = Field(
        max_length=MOST_WAGERS,
        description="At most one on each spot. Only a shoe table takes none, which is a free hand.",
    )
    server_seed_hash: Commitment | None = Field(
        None, description="The active commitment that you saw. If another has replaced it, the answer is a 409."
    )

    @field_validator("wagers")
    @classmethod
    def _free_only_from_a_shoe(cls, wagers: list[WagerRequest], info: ValidationInfo) -> list[WagerRequest]:
        table = TABLES.get(info.data.get("table", ""))
        if table and not (wagers or table.has_running_shoe):
            raise PydanticKnownError("too_short", {"field_type": "List", "min_length": 1, "actual_length": 0})
        return wagers


class PaidWager(BaseModel):
    spot: SpotKey = Field(description="Where the wager lay.")
    stake_cents: int = Field(description="What was staked.")
    payout_cents: int = Field(description="All that came back, stake included, before the rebate.")


class Deal(Hands):
    id: str = Field(description="It names the deal in addresses, and only its player can open them.")
    table: TableSlug
    created_at: datetime = Field(description="When it was settled.")
    server_seed_hash: str = Field(description="The commitment to the server seed that decided it.")
    client_seed: str = Field(description="The client seed that decided it.")
    nonce: int = Field(description="Its number under those seeds, from 0.")
    wagers: list[PaidWager] = Field(description="Each wager, with what it paid.")
    stake_cents: int = Field(description="All the stakes together.")
    rebated: bool = Field(description="Whether it earned the rebate.")
    payout_cents: int = Field(description="All that came back, with the rebate.")
    balance_cents: int = Field(description="Your balance after this deal.")
    shoe: ShoeBefore = None
