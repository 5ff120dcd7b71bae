from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from casino.api.schemas.common import (
    MOST_WAGERS,
    CardNames,
    Commitment,
    Hand,
    NextCursor,
    Request,
    SpotKey,
    TableSlug,
    WagerRequest,
    example,
)
from casino.api.schemas.deals import Deal
from casino.api.schemas.shoes import ShoeBefore
from casino.baccarat.tableau import Winner
from casino.baccarat.tables import DEFAULT_TABLE
from casino.baccarat.tournament import FEWEST_HANDS, MOST_HANDS
from casino.models import RoundState, Unseated
from casino.rooms.hosting import BETTING_SECONDS, DEFAULT_BETTING_SECONDS
from casino.rooms.seats import MAX_SEAT_NAME_LENGTH
from casino.rooms.wording import DROPPED
from fairness.seeds import MAX_NONCE
from fairness.stream import commitment

_EXAMPLE_SHARE, _NEXT_EXAMPLE_SHARE = "1" * 64, "2" * 64
RoundNumber = Annotated[int, Field(ge=0, le=MAX_NONCE, description="The round that this is meant for.")]
SeatNumber = Annotated[int, Field(description="The seat's number, from 1 to 20.")]


class RoomRequest(Request):
    model_config = example(betting_seconds=60)

    table: TableSlug = Field(DEFAULT_TABLE.slug, description="The table whose shoe and prices the room uses.")
    betting_seconds: int = Field(
        DEFAULT_BETTING_SECONDS,
        description="How long a round's clock runs from its first wager.",
        json_schema_extra={"enum": list(BETTING_SECONDS)},
    )


class SeatRequest(Request):
    model_config = example(name="Mei", share_hash=commitment(_EXAMPLE_SHARE))

    name: str = Field(description=f"What this room calls you, in up to {MAX_SEAT_NAME_LENGTH} characters.")
    share_hash: Commitment = Field(
        description="The SHA-256 of a new share, which you draw at random and keep secret for now."
    )


class WagersRequest(Request):
    model_config = example(round=0, wagers=[{"spot": "banker", "stake_cents": 1000}], ready=True)

    round: RoundNumber
    wagers: list[WagerRequest] = Field(max_length=MOST_WAGERS, description="All your wagers. An empty list is none.")
    ready: bool = Field(False, description="True if the round may be dealt before its clock runs out.")
    tournament: int | None = Field(
        None,
        description="The `number` of the tournament whose chips you mean, or null for Coins. If the round is played "
        "for anything else, the wagers are refused. If this is left out, they are whatever the round is played for.",
    )


class TournamentRequest(Request):
    model_config = example(hands=10)

    hands: int = Field(ge=FEWEST_HANDS, le=MOST_HANDS, description="How many hands are played.")
    table: TableSlug | None = Field(None, description="The table that the room moves to. If left out, it stays.")


class ShareRequest(Request):
    model_config = example(round=0, share=_EXAMPLE_SHARE, next_share_hash=commitment(_NEXT_EXAMPLE_SHARE))

    round: RoundNumber
    share: str = Field(description="The share behind your commitment on the roster: 64 lower-case hex digits.")
    next_share_hash: Commitment = Field(description="The SHA-256 of a new share, for the next round.")


class RosterEntry(BaseModel):
    seat: SeatNumber
    share_hash: str = Field(description="The seat's commitment.")
    share: str | None = Field(description="Null until the round is dealt, and then if the seat was left out.")


class RoomWager(BaseModel):
    spot: SpotKey = Field(description="Where the wager lies.")
    stake_cents: int = Field(description="What was staked.")
    payout_cents: int | None = Field(description="All that came back. Null until dealt, and if dropped.")


class Bet(BaseModel):
    seat: SeatNumber
    ready: bool = Field(description="Whether the seat has said that the round may be dealt.")
    wagers: list[RoomWager] = Field(description="The seat's wagers.")
    dropped: str | None = Field(
        description=f"Why the wagers were not played: `{'`, `'.join(DROPPED)}` or `not_placed`. "
        "A reason in another player's wallet or account is `not_placed`."
    )
    by_program: bool = Field(description="Whether the wagers came through the API.")


class TournamentHand(BaseModel):
    number: int = Field(description="The tournament's `number`.")
    hand: int | None = Field(description="From 1. Null if the round has ended without being a hand.")
    secret: bool = Field(description="True in the last hand. Until cards come, you see only your own wagers.")


class Round(BaseModel):
    number: int = Field(description="From 0. It is also the nonce.")
    state: RoundState = Field(description="The first wager starts `betting`.")
    table: TableSlug = Field(description="The table that the room was at.")
    tournament: TournamentHand | None = Field(description="Null if its wagers are Coins. Otherwise they are chips.")
    closes_at: datetime | None = Field(
        description="When betting ends. Shares are taken for three seconds more. Null while waiting."
    )
    server_seed_hash: str = Field(description="The commitment to this round's server seed.")
    roster: list[RosterEntry] = Field(description="The seats in this round, in order. Empty while waiting.")
    bets: list[Bet] = Field(description="The seats that have wagers or are ready.")
    server_seed: str | None = Field(description="Null until dealt.")
    client_seed: str | None = Field(description="Null until dealt, and if no share arrived.")
    player: Hand | None = Field(description="Player's hand. Null until dealt, and if no share arrived.")
    banker: Hand | None = Field(description="Banker's hand. Null until dealt, and if no share arrived.")
    winner: Winner | None = Field(description="Null until dealt, and if no share arrived.")
    card_names: CardNames | None = Field(description="The hands' cards in English words. Null while the hands are.")
    shoe: ShoeBefore = None


class Seat(BaseModel):
    seat: SeatNumber
    name: str = Field(description="The name that its player chose for this room.")
    net_cents: int = Field(description="Its player's net over all their rounds in this room.")
    away: bool = Field(description="True if it is out of touch or was left out. It is then on no new roster.")


class Standing(BaseModel):
    seat: SeatNumber
    name: str | None = Field(description="Null if its player has been deleted.")
    chips_cents: int = Field(description="Its chips, in hundredths. With none, it is out.")
    place: int = Field(description="From 1. Equal chips share a place.")


class Tournament(BaseModel):
    number: int = Field(description="A room's tournaments count from 1.")
    table: TableSlug = Field(description="The table that it is played at.")
    hands: int = Field(description="How many hands the host chose.")
    played: int = Field(description="How many have been dealt.")
    state: Literal["playing", "finished"] = Field(description="While it is `playing`, the room's wagers are chips.")
    paused: bool = Field(description="If true, no new hand can begin.")
    ended_early: bool = Field(description="Whether the host has ended it. A hand under way is played out first.")
    first_round: int = Field(description="The `number` of its first round.")
    last_round: int | None = Field(description="The `number` of its last round. Null until it has finished.")
    standings: list[Standing] = Field(description="Every seat that was given chips, best first.")


class Room(BaseModel):
    id: str = Field(description="It stays the same when the link is replaced, and opens nothing.")
    code: str = Field(description="The secret part of the room's link, `/rooms/<code>`.")
    table: TableSlug = Field(description="The table whose shoe and prices the room uses.")
    betting_seconds: int = Field(description="How long a round's clock runs.")
    closed: bool = Field(description="A closed room deals no more.")
    join_code: str | None = Field(
        description="The short code that guests type at `/join`. Null while joining is closed.", examples=["KXMP-RTDH"]
    )
    seeds_retired_at: datetime | None = Field(
        description="When the site was last restored, which may repeat round numbers."
    )
    host_seat: int | None = Field(description="Null if the host is not seated.")
    seats: list[Seat] = Field(description="The seats that are taken, in order.")
    round: Round = Field(description="The open round, or a closed room's last.")
    tournament: Tournament | None = Field(description="The room's latest tournament. Null if there has been none.")
    my_tournament_seat: int | None = Field(description="Your seat in its standings. Null if you have no place there.")
    my_seat: int | None = Field(description="Null if you must sit down to play.")
    my_share_hash: str | None = Field(description="Your commitment for the next roster. Null if you must sit down.")
    my_unseating: Unseated | None = Field(
        description="Why you must sit down again to play. After `left_out`, your seat is kept for you."
    )


class RoomDeal(Deal):
    seat: SeatNumber
    roster: list[RosterEntry] = Field(description="The round's roster, whose shares give the client seed.")
    server_seed: str = Field(description="The round's server seed.")


class RoomDealPage(BaseModel):
    deals: list[RoomDeal] = Field(description="Newest first.")
    next_cursor: NextCursor
