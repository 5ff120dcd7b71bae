"""Seeds, and checking deals against them."""

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Query, Router

from casino.api.card_names import names_of, with_card_names
from casino.api.problems import documented
from casino.api.requests import TokenRequest, refuse_stray_parameters
from casino.api.schemas.fairness import ExportQuery, Replay, RoomExportQuery, Rotated, RotationRequest, VerifyQuery
from casino.baccarat.tables import table_named
from casino.history.exports.download import CONTENT_TYPES, export_response, room_export_response
from casino.proof.verify.replay import SeedCheck, read_unseen, verify_deal
from casino.serializers import Record, serialize_hands, serialize_seed_pair
from fairness.seed_pairs import rotate_seed_pair
from fairness.seeds import read_commitment
from ganbate.web import rate_limits

router = Router(tags=["Fairness"])
_EXPORT_ANSWERS = documented(401, 403, 404, 429)
_EXPORT_ANSWERS["responses"][200] = {"content": {content_type: {} for content_type in CONTENT_TYPES.values()}}


# Generated clients name their methods after operation ids. Ninja derives an id from the module's name, so a route that
# has moved since it was released states its old id.
@router.post(
    "/seeds/rotate",
    summary="Rotate your seeds",
    operation_id="casino_api_proofs_rotate",
    response=Rotated,
    openapi_extra=documented(401, 403, 409, 429),
)
def rotate(request: TokenRequest, body: RotationRequest) -> Record:
    """Reveal the active server seed, and start a seed pair from the next one and your client seed."""
    rate_limits.ROTATIONS.count_player(request.auth.pk)
    rotation = rotate_seed_pair(
        player=request.auth, client_seed=body.client_seed, next_server_seed_hash=body.next_server_seed_hash
    )
    return {"revealed": serialize_seed_pair(rotation.revealed), "seed_pair": serialize_seed_pair(rotation.active)}


@router.get(
    "/export", summary="Export your deals", operation_id="casino_api_proofs_export", openapi_extra=_EXPORT_ANSWERS
)
def export(request: TokenRequest, query: Query[ExportQuery]) -> StreamingHttpResponse:
    """Your seed pairs and deals as one snapshot: JSON Lines for `ganbate verify`, or CSV for spreadsheets."""
    refuse_stray_parameters(request, query)
    return export_response(player=request.auth, server_seed_hash=query.server_seed_hash, file_format=query.format)


@router.get("/room-export", summary="Export your deals in rooms", openapi_extra=_EXPORT_ANSWERS)
def room_export(request: TokenRequest, query: Query[RoomExportQuery]) -> StreamingHttpResponse:
    """Your deals in rooms, each with its round's seed and shares: JSON Lines for `ganbate verify`, or CSV."""
    refuse_stray_parameters(request, query)
    return room_export_response(player=request.auth, file_format=query.format)


@router.get(
    "/verify",
    summary="Check a deal",
    operation_id="casino_api_proofs_verify",
    auth=None,
    response=Replay,
    exclude_unset=True,
    openapi_extra=documented(),
)
def verify(request: HttpRequest, query: Query[VerifyQuery]) -> Record:
    """Work a deal out from its seeds and nonce. This needs no token."""
    refuse_stray_parameters(request, query)
    table = table_named(query.table)
    found = verify_deal(
        table=table,
        unseen=read_unseen(table, query.unseen),
        server_seed=query.server_seed,
        client_seed=query.client_seed,
        nonce=query.nonce,
        server_seed_hash=read_commitment(query.server_seed_hash) if query.server_seed_hash else None,
    )
    mismatch = found.seed_check is SeedCheck.DOES_NOT_MATCH
    hands = with_card_names(serialize_hands(found.hands))
    hands["card_names"]["cards"] = names_of(found.cards)
    return {
        "server_seed_hash": found.server_seed_hash,
        "floats": [draw.fraction for draw in found.draws[: len(found.cards)]],
        "cards": found.cards,
        **hands,
        **({"unseen": found.unseen, "burn_card": found.burn_card} if found.unseen else {}),
        "warnings": ["The server seed does not match the commitment given."] * mismatch + found.warnings,
    }
