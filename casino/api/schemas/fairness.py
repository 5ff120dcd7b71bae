from typing import Annotated, Literal

from pydantic import BaseModel, Field

from casino.api.schemas.common import Card, CardNames, ClientSeed, Commitment, Hands, Request, example, read_with
from casino.api.schemas.odds import OddsQuery
from casino.history.exports.download import CONTENT_TYPES
from fairness import seeds

_Format = Annotated[
    str,
    Field(
        description="JSON Lines for `ganbate verify`, or CSV for spreadsheets.",
        json_schema_extra={"enum": list(CONTENT_TYPES)},
    ),
]


class RotationRequest(Request):
    model_config = example(client_seed="choose your own")

    client_seed: ClientSeed = Field(description="Your part of the new seed pair. Choose one that nobody could guess.")
    next_server_seed_hash: Commitment | None = Field(
        None, description="The next commitment that you saw. If another has replaced it, the answer is a 409."
    )


class Pair(BaseModel):
    server_seed_hash: str = Field(description="The commitment: the SHA-256 of the server seed.")
    next_server_seed_hash: str = Field(description="The commitment to the server seed of the following seed pair.")
    client_seed: str = Field(description="Your part of the seed pair.")
    nonce: int = Field(description="How many deals it has made, which is also the next deal's nonce.")
    server_seed: str | None = Field(description="Null until the seed pair is retired.")


class Rotated(BaseModel):
    revealed: Pair = Field(description="The seed pair just retired, with its server seed.")
    seed_pair: Pair = Field(description="The new active seed pair.")


class ExportQuery(BaseModel):
    server_seed_hash: str = Field("", description="The commitment of one seed pair. Without it, all of them.")
    format: _Format = "jsonl"


class RoomExportQuery(BaseModel):
    format: _Format = "jsonl"


class VerifyQuery(OddsQuery):
    server_seed: Annotated[
        str, Field(min_length=1, max_length=seeds.MAX_SERVER_SEED_LENGTH), read_with(seeds.read_server_seed)
    ] = Field(description="The revealed server seed.", examples=["a" * 64])
    client_seed: ClientSeed = Field(description="The deal's client seed.", examples=["ganbate"])
    nonce: Annotated[int, Field(ge=0, le=seeds.MAX_NONCE), read_with(seeds.read_nonce)] = Field(
        description="The deal's nonce.", examples=[2]
    )
    server_seed_hash: str = Field("", description="A commitment to check the seed against.")
    unseen: str = Field("", description="At a shoe table, the deal's `shoe.unseen`. A whole shoe if left out.")
    game: Literal["baccarat"] = Field("baccarat", description="The only game. It lets a link to `/verify` be reused.")


class ReplayCardNames(CardNames):
    cards: list[str] = Field(description="The names of all six `cards`.")


class Replay(Hands):
    server_seed_hash: str = Field(description="The SHA-256 of the server seed given.")
    floats: list[float] = Field(description="The six numbers, from 0 to below 1, that the seeds and nonce give.")
    cards: list[Card] = Field(description="The six cards that those numbers draw. The hands use four to six of them.")
    card_names: ReplayCardNames = Field(description="The same cards in English words.")
    unseen: str | None = Field(None, description="Only at a shoe table: the unseen cards that were drawn from.")
    burn_card: Card | None = Field(None, description="Only at a shoe table. It is null unless the shoe was whole.")
    warnings: list[str] = Field(description="What looks wrong, such as a seed that does not match its commitment.")
