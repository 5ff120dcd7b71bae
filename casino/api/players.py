"""Guests and their Coins."""

from django.http import HttpRequest
from ninja import Router, Status

from casino.api import schemas
from casino.api.parser import read_json_object
from casino.api.problems import documented
from casino.api.requests import TokenRequest
from casino.enrolment import enrol
from casino.records import Record, pair_record
from casino.standing import standing_of
from ganbate import rates
from ganbate.accounts import tokens, wallets
from ganbate.accounts.browser_break import check_browser_is_not_on_break
from ganbate.database import write_transaction
from ganbate.refusals import RefusalError, excerpt

router = Router(tags=["Players"])


@router.post("/guests", auth=None, response={201: schemas.Token}, openapi_extra=documented(403, 429))
def create_guest(request: HttpRequest, body: schemas.GuestRequest) -> Status[Record]:
    """A new guest, with starting Coins and a seed pair whose client seed the server chose."""
    if not body.adult:
        raise RefusalError("adults_only", "Ganbate is for adults: “adult” must be true, for 18 or over.")
    check_browser_is_not_on_break(request)
    rates.GUESTS.count_address(request)
    with write_transaction():
        return Status(201, {"token": tokens.create_token(player=enrol(), label="Made with the guest")})


@router.get("/me", response=schemas.Me, openapi_extra=documented(401, 403))
def me(request: TokenRequest) -> Record:
    """Balance, the rebate allowance left today, and the active seed pair."""
    standing = standing_of(request.auth)
    return {
        "balance_cents": standing.wallet.balance_cents,
        "rebate_left_cents": standing.rebate_left_cents,
        "seed_pair": pair_record(standing.pair),
    }


@router.post("/coins/refill", response=schemas.Balance, openapi_extra=documented(401, 403))
def refill(request: TokenRequest) -> Record:
    """The free top-up, for a low balance."""
    if request.body and (fields := read_json_object(request.body)):
        raise RefusalError("unknown_field", f"{excerpt(next(iter(fields)))} is not a field of this request.")
    return {"balance_cents": wallets.top_up(player=request.auth).balance_cents}
