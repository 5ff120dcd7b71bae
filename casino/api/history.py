"""A player's past deals, and making one public."""

from typing import Annotated, Literal
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Path, Query, Router, Status

from casino.api.answers import unchecked
from casino.api.card_names import named_deal
from casino.api.problems import documented
from casino.api.requests import TokenRequest, refuse_any_field, refuse_stray_parameters
from casino.api.schemas.deals import Deal as DealSchema
from casino.api.schemas.history import BetsQuery, DealPage, PublicLink, RoomBetsQuery
from casino.api.schemas.rooms import RoomDeal, RoomDealPage
from casino.history.filters import Wanted, wanted_deals
from casino.history.public_deals.publishing import publish_deal, take_back
from casino.models import Deal
from casino.serializers import Record
from ganbate.db.paging import page_of
from ganbate.web.errors import problem_response

router = Router(tags=["History"])
DealId = Annotated[UUID, Path(description="The `id` of one of your deals.")]


@router.get(
    "/bets",
    summary="List your deals",
    operation_id="casino_api_play_bets",
    response=DealPage,
    openapi_extra=documented(401, 403, 404),
)
def bets(request: TokenRequest, query: Query[BetsQuery]) -> HttpResponse:
    """The deals of your own seed pairs, newest first, that pass every filter given."""
    return _page(request, query, "pair")


@router.get(
    "/bets/{uuid:deal_id}", summary="Get one deal", response=DealSchema, openapi_extra=documented(401, 403, 404)
)
def bet(request: TokenRequest, deal_id: DealId) -> HttpResponse:
    """A deal of one of your own seed pairs. For a deal in a room, the answer is a 404 that gives its address."""
    deal = _own_deal(request, deal_id)
    if deal.round_id:
        return problem_response(404, "not_found", f"This deal was played in a room. It is at /api/room-bets/{deal_id}.")
    return unchecked(named_deal(deal))


@router.post(
    "/bets/{uuid:deal_id}/public",
    summary="Make a deal public",
    response=PublicLink,
    openapi_extra=documented(401, 403, 404, 409),
)
def publish(request: TokenRequest, deal_id: DealId) -> Record:
    """Rotate first, because a sealed deal is refused. Asking again gives the same link."""
    refuse_any_field(request)
    return {"url": request.build_absolute_uri(publish_deal(_own_deal(request, deal_id)).get_absolute_url())}


@router.delete(
    "/bets/{uuid:deal_id}/public",
    summary="Take a public deal back",
    response={204: None},
    openapi_extra=documented(401, 403, 404),
)
def unpublish(request: TokenRequest, deal_id: DealId) -> Status[None]:
    """Its link stops working for good. A deal that is not public gets the same answer."""
    take_back(_own_deal(request, deal_id))
    return Status(204, None)


@router.get("/room-bets", summary="List your deals in rooms", response=RoomDealPage, openapi_extra=documented(401, 403))
def room_bets(request: TokenRequest, query: Query[RoomBetsQuery]) -> HttpResponse:
    """Newest first, each with its round's seeds and roster. `/api/bets` lists none of them."""
    return _page(request, query, "round")


@router.get(
    "/room-bets/{uuid:deal_id}",
    summary="Get one deal in a room",
    response=RoomDeal,
    openapi_extra=documented(401, 403, 404),
)
def room_bet(request: TokenRequest, deal_id: DealId) -> HttpResponse:
    """With its round's seeds and roster. For any other deal of yours, the answer is a 404 that gives its address."""
    deal = _own_deal(request, deal_id)
    if not deal.round_id:
        return problem_response(404, "not_found", f"This deal was not played in a room. It is at /api/bets/{deal_id}.")
    return unchecked(named_deal(deal))


def _own_deal(request: TokenRequest, deal_id: UUID) -> Deal:
    return get_object_or_404(Deal.objects.select_related("pair", "round"), player=request.auth, public_id=deal_id)


def _page(request: TokenRequest, query: RoomBetsQuery, seeds: Literal["pair", "round"]) -> HttpResponse:
    """Answer with a page of the deals whose seeds come from a `pair`, or from a `round`."""
    refuse_stray_parameters(request, query)
    deals, matching = wanted_deals(request.auth, Wanted(**query.model_dump(exclude={"cursor", "limit"})))
    deals = deals.filter(**{f"{seeds}__isnull": False}).select_related(seeds)
    page = page_of(deals, size=query.limit, before=query.cursor, matching=matching)
    return unchecked({"deals": [named_deal(row) for row in page.rows], "next_cursor": page.older_cursor})
