"""Guests and their Coins."""

from django.http import HttpRequest
from ninja import Router, Status

from casino.api.problems import documented
from casino.api.requests import TokenRequest, refuse_any_field
from casino.api.schemas.players import Balance, GuestRequest, Me, Token
from casino.serializers import Record, serialize_seed_pair
from casino.settlement.new_players import set_up_player
from casino.settlement.player_state import player_state_of
from ganbate.accounts import tokens, wallets
from ganbate.accounts.browser_break import check_browser_is_not_on_break
from ganbate.db.transactions import write_transaction
from ganbate.refusals import RefusalError
from ganbate.web import rate_limits

router = Router(tags=["Players"])


@router.post("/guests", summary="Make a guest", auth=None, response={201: Token}, openapi_extra=documented(403, 429))
def create_guest(request: HttpRequest, body: GuestRequest) -> Status[Record]:
    """A new guest, with starting Coins and a seed pair whose client seed the server chose."""
    if not body.adult:
        raise RefusalError("adults_only", "Ganbate is for adults: “adult” must be true, for 18 or over.")
    check_browser_is_not_on_break(request)
    rate_limits.GUESTS.count_address(request)
    with write_transaction():
        return Status(201, {"token": tokens.create_token(player=set_up_player(), label="Made with the guest")})


@router.get("/me", summary="Get your balance and seed pair", response=Me, openapi_extra=documented(401, 403))
def me(request: TokenRequest) -> Record:
    """Balance, the rebate allowance left today, and the active seed pair."""
    player_state = player_state_of(request.auth)
    return {
        "balance_cents": player_state.wallet.balance_cents,
        "rebate_left_cents": player_state.rebate_left_cents,
        "seed_pair": serialize_seed_pair(player_state.seed_pair),
    }


@router.post("/coins/refill", summary="Top up your Coins", response=Balance, openapi_extra=documented(401, 403))
def refill(request: TokenRequest) -> Record:
    """The free top-up. It is refused unless your balance is low, so a new guest gets a 422."""
    refuse_any_field(request)
    return {"balance_cents": wallets.top_up(player=request.auth).balance_cents}
