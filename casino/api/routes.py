"""The JSON API, on the same services as the pages."""

from typing import Annotated

from csp.constants import NONE, SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from ninja import Header, NinjaAPI, Query, Status, Swagger
from ninja.security import HttpBearer
from pydantic import BaseModel

from casino.api import schemas
from casino.api.parser import StrictParser, read_json_object
from casino.api.problems import answer_with_problems, documented
from casino.baccarat.odds import table_odds
from casino.baccarat.tables import table_named
from casino.baccarat.wagers import Wager
from casino.enrolment import enrol
from casino.records import Record, deal_record, hands_record, pair_record
from casino.settlement import settle_deal
from casino.standing import standing_of
from casino.verification import SeedCheck, verify_deal
from fairness.pairs import rotate_pair
from fairness.seeds import read_commitment
from ganbate.accounts import tokens, wallets
from ganbate.accounts.models import Player
from ganbate.database import write_transaction
from ganbate.paging import page_of
from ganbate.refusals import RefusalError, excerpt


class TokenRequest(HttpRequest):
    auth: Player


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return tokens.player_with_token(token.strip())


api = NinjaAPI(
    title="Ganbate",
    version="1",
    description="Play-money, provably fair baccarat. Every amount is whole cents, 100 to a Coin.",
    urls_namespace="api",
    auth=Bearer(),
    parser=StrictParser(),
    docs=Swagger(settings={"validatorUrl": None}),
    # Swagger UI sets inline styles and draws its icons from data: addresses.
    docs_decorator=csp_update({"style-src": [SELF, UNSAFE_INLINE], "img-src": [SELF, "data:"], "frame-src": [NONE]}),
)
answer_with_problems(api)


@api.post("/guests", auth=None, response={201: schemas.Token}, tags=["Players"], openapi_extra=documented())
def create_guest(request: HttpRequest, body: schemas.GuestRequest) -> Status[Record]:
    """A new guest, with starting Coins and a seed pair whose client seed the server chose."""
    if not body.adult:
        raise RefusalError("adults_only", "Ganbate is for adults: “adult” must be true, for 18 or over.")
    with write_transaction():
        return Status(201, {"token": tokens.create_token(player=enrol(), label="Made with the guest")})


@api.get("/me", response=schemas.Me, tags=["Players"], openapi_extra=documented(401, 403))
def me(request: TokenRequest) -> Record:
    """Balance, the rebate allowance left today, and the active seed pair."""
    standing = standing_of(request.auth)
    return {
        "balance_cents": standing.wallet.balance_cents,
        "rebate_left_cents": standing.rebate_left_cents,
        "seed_pair": pair_record(standing.pair),
    }


@api.post("/coins/refill", response=schemas.Balance, tags=["Players"], openapi_extra=documented(401, 403))
def refill(request: TokenRequest) -> Record:
    """The free top-up, for a low balance."""
    if request.body and (fields := read_json_object(request.body)):
        raise RefusalError("unknown_field", f"{excerpt(next(iter(fields)))} is not a field of this request.")
    return {"balance_cents": wallets.top_up(player=request.auth).balance_cents}


@api.post("/seeds/rotate", response=schemas.Rotated, tags=["Fairness"], openapi_extra=documented(401, 403, 409))
def rotate(request: TokenRequest, body: schemas.RotationRequest) -> Record:
    """Reveal the active server seed, and pair the next one with your client seed."""
    rotation = rotate_pair(
        player=request.auth, client_seed=body.client_seed, next_server_seed_hash=body.next_server_seed_hash
    )
    return {"revealed": pair_record(rotation.revealed), "seed_pair": pair_record(rotation.active)}


@api.post("/baccarat/deals", response={201: schemas.Deal}, tags=["Play"], openapi_extra=documented(401, 403, 409))
def deal(
    request: TokenRequest,
    response: HttpResponse,
    body: schemas.DealRequest,
    request_key: Annotated[str | None, Header(alias="Idempotency-Key")] = None,
) -> Status[Record]:
    """Settle one deal. The same `Idempotency-Key` with the same body answers with the first result."""
    settlement = settle_deal(
        player=request.auth,
        table=table_named(body.table),
        wagers=[Wager(wager.spot, wager.stake_cents) for wager in body.wagers],
        request_key=request_key,
        server_seed_hash=body.server_seed_hash,
    )
    if settlement.replayed:
        response["Idempotent-Replayed"] = "true"
    return Status(201, deal_record(settlement.deal))


@api.get("/bets", response=schemas.DealPage, tags=["Play"], openapi_extra=documented(401))
def bets(request: TokenRequest, query: Query[schemas.BetsQuery]) -> Record:
    """Your deals, newest first."""
    _refuse_stray_parameters(request, query)
    page = page_of(request.auth.deals.select_related("pair"), size=query.limit, before=query.cursor)
    return {"deals": [deal_record(row) for row in page.rows], "next_cursor": page.older_cursor}


@api.get("/verify", auth=None, response=schemas.Replay, tags=["Fairness"], openapi_extra=documented())
def verify(request: HttpRequest, query: Query[schemas.VerifyQuery]) -> Record:
    """Work a deal out from its seeds and nonce."""
    _refuse_stray_parameters(request, query)
    found = verify_deal(
        table=table_named(query.table),
        server_seed=query.server_seed,
        client_seed=query.client_seed,
        nonce=query.nonce,
        server_seed_hash=read_commitment(query.server_seed_hash) if query.server_seed_hash else None,
    )
    mismatch = found.seed_check is SeedCheck.DOES_NOT_MATCH
    return {
        "server_seed_hash": found.server_seed_hash,
        "floats": [draw.fraction for draw in found.draws],
        "cards": found.cards,
        **hands_record(found.hands),
        "warnings": ["The server seed does not match the commitment given."] * mismatch + found.warnings,
    }


@api.get("/odds", auth=None, response=schemas.Odds, tags=["Play"], openapi_extra=documented())
def odds(request: HttpRequest, query: Query[schemas.OddsQuery]) -> Record:
    """A table's exact chances and returns."""
    _refuse_stray_parameters(request, query)
    exact = table_odds(table_named(query.table))
    return {
        "outcomes": {winner: str(chance) for winner, chance in exact.outcomes.items()},
        "spots": {spot: {"returns": str(of.returns), "rtp": str(of.rtp)} for spot, of in exact.spots.items()},
    }


def _refuse_stray_parameters(request: HttpRequest, query: BaseModel) -> None:
    """Ninja passes over them, and a mistyped `table` would quietly answer for the wrong one."""
    for name, values in request.GET.lists():
        if name not in type(query).model_fields:
            raise RefusalError("unknown_field", f"{excerpt(name)} is not a parameter of this request.")
        if len(values) > 1:
            raise RefusalError("invalid_field", f"{excerpt(name)} is given more than once.")
