"""Deals, runs, shoes and odds."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Header, Query, Router

from casino.api.answers import unchecked
from casino.api.card_names import named_deal
from casino.api.plans import plan_of
from casino.api.problems import documented
from casino.api.requests import TokenRequest, refuse_stray_parameters
from casino.api.schemas.deals import Deal, DealRequest
from casino.api.schemas.odds import NextHandQuery, Odds
from casino.api.schemas.runs import FinishedRun, RunRequest
from casino.api.schemas.shoes import NextShoe, ShoeQuery
from casino.baccarat.odds import TableOdds, table_odds
from casino.baccarat.tables import table_named
from casino.proof.verify.replay import read_unseen
from casino.serializers import Record
from casino.settlement.deals import settle_deal
from casino.settlement.shoes import next_shoe
from casino.strategies.runs import settle_run
from casino.strategies.totals import RunTotals
from ganbate.refusals import RefusalError
from ganbate.web import rate_limits

router = Router(tags=["Play"])
RequestKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        description="Your name for this request, in 1 to 255 printable ASCII characters. It makes a retry safe.",
    ),
]


@router.post(
    "/baccarat/deals", summary="Play one deal", response={201: Deal}, openapi_extra=documented(401, 403, 409, 429)
)
def deal(request: TokenRequest, body: DealRequest, request_key: RequestKey = None) -> HttpResponse:
    """Settle one deal. The same `Idempotency-Key` with the same body answers with the first result."""
    rate_limits.DEALS.count_player(request.auth.pk)
    settlement = settle_deal(
        player=request.auth,
        table=table_named(body.table),
        wagers=[wager.as_wager() for wager in body.wagers],
        request_key=request_key,
        server_seed_hash=body.server_seed_hash,
    )
    return unchecked(named_deal(settlement.deal), status=201, replayed=settlement.replayed)


@router.post(
    "/baccarat/runs",
    summary="Play a run of deals",
    response={201: FinishedRun},
    openapi_extra=documented(401, 403, 409, 429),
)
def run(request: TokenRequest, body: RunRequest, request_key: RequestKey = None) -> HttpResponse:
    """Settle a run of deals under a strategy, all or none. An `Idempotency-Key` replays the whole run."""
    rate_limits.RUNS.count_player(request.auth.pk)
    settled = settle_run(
        player=request.auth,
        table=table_named(body.table),
        plan=plan_of(body, body.strategy),
        request_key=request_key,
        server_seed_hash=body.server_seed_hash,
    )
    totals = RunTotals()
    for row in settled.deals:
        totals.add(row.stake_cents, row.payout_cents)
    record = {
        "deals": [named_deal(row) for row in settled.deals],
        "stopped": settled.stopped,
        "wagered_cents": totals.wagered_cents,
        "net_cents": totals.net_cents,
        "peak_stake_cents": totals.peak_stake_cents,
        "drawdown_cents": totals.drawdown_cents,
    }
    return unchecked(record, status=201, replayed=settled.replayed)


@router.get("/shoe", summary="Get your shoe", response=NextShoe, openapi_extra=documented(401, 403))
def shoe(request: TokenRequest, query: Query[ShoeQuery]) -> Record:
    """Your shoe at a shoe table, as it stands before your next hand."""
    refuse_stray_parameters(request, query)
    if not (state := next_shoe(request.auth, table_named(query.table))):
        raise RefusalError("no_shoe", f"The table {query.table} is shuffled for every deal, so it keeps no shoe.")
    return state._asdict()


@router.get("/odds", summary="Get a table's odds", auth=None, response=Odds, openapi_extra=documented())
def odds(request: HttpRequest, query: Query[NextHandQuery]) -> Record:
    """A table's chances and returns, as exact fractions and as decimals. This needs no token."""
    refuse_stray_parameters(request, query)
    table = table_named(query.table)
    exact = table_odds(table, read_unseen(table, query.unseen) or "")
    return {**_odds_as(str, exact), "decimals": _odds_as(float, exact)}


def _odds_as(kind: Callable[[Fraction], object], exact: TableOdds) -> Record:
    return {
        "outcomes": {winner: kind(chance) for winner, chance in exact.outcomes.items()},
        "spots": {spot: {"returns": kind(of.returns), "rtp": kind(of.rtp)} for spot, of in exact.spots.items()},
    }
