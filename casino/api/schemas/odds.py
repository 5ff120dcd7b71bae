from typing import Annotated

from pydantic import BaseModel, Field

from casino.api.schemas.common import TableSlug, read_with
from casino.baccarat.tables import DEFAULT_TABLE


class OddsQuery(BaseModel):
    table: Annotated[TableSlug, read_with(lambda slug: slug or DEFAULT_TABLE.slug)] = DEFAULT_TABLE.slug


class NextHandQuery(OddsQuery):
    unseen: str = Field("", description="At a shoe table, a shoe's 52 digits of `unseen`. Without it, a whole shoe.")


class SpotOdds(BaseModel):
    returns: str = Field(description="The chance of getting anything back, as a fraction.")
    rtp: str = Field(description="The mean return on a stake of 1, before the rebate, as a fraction.")


class DecimalSpotOdds(BaseModel):
    returns: float = Field(description="The chance of getting anything back, from 0 to 1.")
    rtp: float = Field(description="The mean return on a stake of 1, before the rebate.")


class DecimalOdds(BaseModel):
    outcomes: dict[str, float] = Field(description="The chance of each winner, from 0 to 1.")
    spots: dict[str, DecimalSpotOdds] = Field(description="The odds of each spot, by its name.")


class Odds(BaseModel):
    outcomes: dict[str, str] = Field(description="The chance of each winner, as a fraction.")
    spots: dict[str, SpotOdds] = Field(description="The odds of each spot, by its name.")
    decimals: DecimalOdds = Field(description="The same figures, each as the floating-point number nearest to it.")
