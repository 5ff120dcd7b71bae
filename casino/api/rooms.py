"""The API's routes for rooms."""

from typing import Annotated

from django.http import HttpResponse, JsonResponse
from ninja import Path, Router

from casino.api.card_names import with_card_names
from casino.api.problems import documented
from casino.api.requests import TokenRequest
from casino.api.schemas.rooms import (
    Room,
    RoomRequest,
    Round,
    SeatRequest,
    ShareRequest,
    Tournament,
    TournamentRequest,
    WagersRequest,
)
from casino.baccarat.tables import table_named
from casino.rooms import betting, hosting, presence, seats, tournaments
from casino.rooms.rounds import current_state
from casino.rooms.serializers import find_round, find_tournament, serialize_room, serialize_round, serialize_tournament
from casino.rooms.state import RoomState
from casino.serializers import Record
from ganbate.web import rate_limits

router = Router(tags=["Rooms"])
Code = Annotated[str, Path(description="The room's `code`, which ends its link.")]
Number = Annotated[int, Path(description="The round's `number`, from 0.")]
TournamentNumber = Annotated[int, Path(description="The tournament's `number`, from 1.")]
_READS = documented(401, 403, 404)
_MOVES = documented(401, 403, 404, 409, 429)


def _record(request: TokenRequest, state: RoomState) -> Record:
    room = serialize_room(state, request.auth)
    # A player who was left out must sit down again. Programs sit down when `my_seat` is null, so report it as null.
    if room["my_unseating"]:
        room["my_seat"] = None
    return room | {"round": with_card_names(room["round"])}


def _answer(request: TokenRequest, code: str, state: RoomState) -> HttpResponse:
    hosting.check_link(state, code, request.auth)
    return JsonResponse(_record(request, state))


def _room_pk(request: TokenRequest, code: str) -> int:
    """Return the room's primary key, and note that the player is present, so that their seat is not marked away."""
    room_pk = hosting.find_room(code, request.auth).pk
    presence.note_request(player=request.auth, room_pk=room_pk)
    return room_pk


def _room_to_move_in(request: TokenRequest, code: str) -> int:
    """Count a move against the player's rate limit, and return the room's primary key."""
    rate_limits.ROOM_MOVES.count_player(request.auth.pk)
    return _room_pk(request, code)


@router.post("/rooms", summary="Make a room", response={201: Room}, openapi_extra=documented(401, 403, 429))
def make_room(request: TokenRequest, body: RoomRequest) -> HttpResponse:
    """Make a private room, with you as its host. You have no seat until you sit down."""
    rate_limits.ROOMS.count_player(request.auth.pk)
    state = hosting.open_room(player=request.auth, table=table_named(body.table), betting_seconds=body.betting_seconds)
    return JsonResponse(_record(request, state), status=201)


@router.get("/rooms/{code}", summary="Get a room", response=Room, openapi_extra=_READS)
def read_room(request: TokenRequest, code: Code) -> HttpResponse:
    """A room with its open round. Asking also deals a round that is due, and keeps your seat from being away."""
    return _answer(request, code, current_state(_room_pk(request, code)))


@router.post("/rooms/{code}/seat", summary="Take a seat", response=Room, openapi_extra=_MOVES)
def sit_down(request: TokenRequest, code: Code, body: SeatRequest) -> HttpResponse:
    """Take a seat. If a round's clock is running, you join the next one."""
    room_pk = _room_to_move_in(request, code)
    state = seats.sit_down(player=request.auth, room_pk=room_pk, name=body.name, share_hash=body.share_hash)
    return _answer(request, code, state)


@router.delete("/rooms/{code}/seat", summary="Leave your seat", response=Room, openapi_extra=_MOVES)
def leave_seat(request: TokenRequest, code: Code) -> HttpResponse:
    """Give up your seat. Your wagers in the open round are dropped."""
    return _answer(request, code, seats.stand_up(player=request.auth, room_pk=_room_to_move_in(request, code)))


@router.post("/rooms/{code}/joining", summary="Open joining", response=Room, openapi_extra=_MOVES)
def open_joining(request: TokenRequest, code: Code) -> HttpResponse:
    """As the host, give the room a short code for two hours, unless it has one. A new room starts with one."""
    return _set_joining(request, code, is_open=True)


@router.delete("/rooms/{code}/joining", summary="Close joining", response=Room, openapi_extra=_MOVES)
def close_joining(request: TokenRequest, code: Code) -> HttpResponse:
    """As the host, end the room's short code. Its link goes on working."""
    return _set_joining(request, code, is_open=False)


def _set_joining(request: TokenRequest, code: str, *, is_open: bool) -> HttpResponse:
    state = hosting.set_joining(player=request.auth, room_pk=_room_to_move_in(request, code), is_open=is_open)
    return _answer(request, code, state)


@router.post("/rooms/{code}/wagers", summary="Place your wagers", response=Room, openapi_extra=_MOVES)
def place_wagers(request: TokenRequest, code: Code, body: WagersRequest) -> HttpResponse:
    """Replace your wagers in the open round. The round's first wager starts its clock and fixes its roster."""
    state = betting.place_wagers(
        player=request.auth,
        room_pk=_room_to_move_in(request, code),
        number=body.round,
        wagers=[wager.as_wager() for wager in body.wagers],
        ready=body.ready,
        tournament=body.tournament if "tournament" in body.model_fields_set else "any",
    )
    return _answer(request, code, state)


@router.post("/rooms/{code}/share", summary="Send your share", response=Room, openapi_extra=_MOVES)
def send_share(request: TokenRequest, code: Code, body: ShareRequest) -> HttpResponse:
    """Send your share, once you have noted the round's commitment and roster. A 200 acknowledges it."""
    rate_limits.SHARES.count_player(request.auth.pk)
    state = betting.send_share(
        player=request.auth,
        room_pk=_room_pk(request, code),
        number=body.round,
        share=body.share,
        next_share_hash=body.next_share_hash,
    )
    return _answer(request, code, state)


@router.get("/rooms/{code}/rounds/{int:number}", summary="Get one round", response=Round, openapi_extra=_READS)
def read_round(request: TokenRequest, code: Code, number: Number) -> HttpResponse:
    """One round. Once it is dealt, it holds all that is needed to check it."""
    details = find_round(current_state(_room_pk(request, code)), number)
    return JsonResponse(with_card_names(serialize_round(details, request.auth)))


@router.post("/rooms/{code}/tournament", summary="Start a tournament", response=Room, openapi_extra=_MOVES)
def start_tournament(request: TokenRequest, code: Code, body: TournamentRequest) -> HttpResponse:
    """As the host, between rounds, give everyone seated 10,000.00 chips. Until it ends, all wagers are chips."""
    room_pk, table = _room_to_move_in(request, code), None if body.table is None else table_named(body.table)
    state = tournaments.start(player=request.auth, room_pk=room_pk, hands=body.hands, table=table)
    return _answer(request, code, state)


@router.delete("/rooms/{code}/tournament", summary="End the tournament", response=Room, openapi_extra=_MOVES)
def end_tournament(request: TokenRequest, code: Code) -> HttpResponse:
    """As the host, end it early. A hand whose clock is running is played out first."""
    return _answer(request, code, tournaments.end(player=request.auth, room_pk=_room_to_move_in(request, code)))


@router.post("/rooms/{code}/tournament/pause", summary="Pause the tournament", response=Room, openapi_extra=_MOVES)
def pause_tournament(request: TokenRequest, code: Code) -> HttpResponse:
    """As the host, let no new hand begin. A hand whose clock is running is played out."""
    return _answer(request, code, tournaments.pause(player=request.auth, room_pk=_room_to_move_in(request, code)))


@router.delete("/rooms/{code}/tournament/pause", summary="Resume the tournament", response=Room, openapi_extra=_MOVES)
def resume_tournament(request: TokenRequest, code: Code) -> HttpResponse:
    """End a pause. Any seat may, while the host's seat is away or after ten minutes."""
    return _answer(request, code, tournaments.resume(player=request.auth, room_pk=_room_to_move_in(request, code)))


@router.get(
    "/rooms/{code}/tournaments/{int:number}", summary="Get one tournament", response=Tournament, openapi_extra=_READS
)
def read_tournament(request: TokenRequest, code: Code, number: TournamentNumber) -> HttpResponse:
    """One of the room's tournaments. Its standings follow from the rounds that it names."""
    state = current_state(_room_pk(request, code))
    return JsonResponse(serialize_tournament(find_tournament(state, number), state.members))
