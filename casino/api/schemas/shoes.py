from typing import Annotated

from pydantic import BaseModel, Field

from casino.api.schemas.common import Card
from casino.baccarat.tables import TABLES

_SHOE_TABLES = [slug for slug, table in TABLES.items() if table.has_running_shoe]


class ShoeQuery(BaseModel):
    table: str = Field(
        description="A shoe table.", examples=_SHOE_TABLES[:1], json_schema_extra={"enum": [*_SHOE_TABLES]}
    )


class NextShoe(BaseModel):
    number: int = Field(description="The shoe's number, from 1.")
    hand: int = Field(description="The hand's number in the shoe, from 1.")
    unseen: str = Field(description="52 digits: how many of each card, from 0 to 51, have not been face up.")
    cards_left: int = Field(description="The cards in the shoe. Those burnt face down have left it, but stay unseen.")


class Shoe(NextShoe):
    burn_card: Card | None = Field(description="The card turned before hand 1. Null in other hands, and until dealt.")


ShoeBefore = Annotated[Shoe | None, Field(description="The shoe before this hand. Only a shoe table has this field.")]
