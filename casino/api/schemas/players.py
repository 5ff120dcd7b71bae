from pydantic import BaseModel, Field

from casino.api.schemas.common import Request, example
from casino.api.schemas.fairness import Pair


class GuestRequest(Request):
    model_config = example(adult=True)

    adult: bool = Field(description="True to confirm being 18 or over.")


class Token(BaseModel):
    token: str = Field(description="Send it as `Authorization: Bearer <token>`. It is shown only once.")


class Balance(BaseModel):
    balance_cents: int = Field(description="Your Coins, in cents.")


class Me(Balance):
    rebate_left_cents: int = Field(description="The stakes that can still earn the rebate today.")
    seed_pair: Pair = Field(description="The active seed pair, which decides your next deal.")
