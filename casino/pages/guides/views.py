"""The pages that explain the game. Every figure on them comes from the engine."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from casino.baccarat import cards, payouts, rebate, tableau, wagers
from casino.baccarat.odds import table_odds
from casino.baccarat.spots import Spot
from casino.baccarat.tables import DEFAULT_TABLE, TABLES
from casino.baccarat.verdict import Verdict
from casino.baccarat.wagers import Wager
from casino.models import verifier_url
from casino.pages.guides.road_pictures import ROAD_PICTURES
from casino.proof.verify.replay import verify_deal
from casino.proof.verify.views import working
from casino.rooms.chores import ROOMS_KEPT_DAYS
from ganbate.accounts.context import wallet_of
from ganbate.accounts.models import STARTING_CENTS, TOP_UP_BELOW_CENTS
from ganbate.accounts.players import GUESTS_KEPT_DAYS
from ganbate.db.paging import requested_page

ENTRIES_PER_PAGE = 25
_POINTS = range(10)
_WORKED_SEEDS: dict[str, Any] = {"server_seed": "a" * 64, "client_seed": "ganbate", "nonce": 2}
_WORKED_WAGERS = (Wager(Spot.PLAYER, 100_00), Wager(Spot("player_bonus"), 10_00))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    drawing_points = [points for points in _POINTS if not tableau.is_natural(points)]
    tables = list(TABLES.values())
    context = {
        "tables": tables,
        "running_shoe": next(table.shoe for table in tables if table.has_running_shoe),
        "card_values": sorted(((cards.value_of(card), card) for card in range(13)), key=lambda entry: entry[0] or 10),
        "player_draws_to": max(filter(tableau.player_draws, drawing_points)),
        "natural_points": [points for points in _POINTS if tableau.is_natural(points)],
        "third_values": _POINTS,
        "banker_grid": {
            points: [tableau.banker_draws(points, third) for third in (None, *_POINTS)] for points in drawing_points
        },
        "rebate": rebate,
        "wagers": wagers,
        "road_pictures": ROAD_PICTURES,
    }
    return render(request, "pages/guides/rules.html", context)


@require_safe
def worked_deal(request: HttpRequest) -> HttpResponse:
    found = verify_deal(table=DEFAULT_TABLE, **_WORKED_SEEDS)
    paid = payouts.pay_wagers(DEFAULT_TABLE, found.hands, _WORKED_WAGERS)
    context = {
        **working(DEFAULT_TABLE, found),
        "given": _WORKED_SEEDS,
        "plain": Verdict(found.hands.winner, paid, rebated=False),
        "rebated": Verdict(found.hands.winner, paid, rebated=True),
        "verify_url": verifier_url(DEFAULT_TABLE.slug, **_WORKED_SEEDS, server_seed_hash=found.server_seed_hash),
    }
    return render(request, "pages/guides/worked_deal.html", context)


@require_safe
def house_edge(request: HttpRequest) -> HttpResponse:
    odds = [table_odds(table) for table in TABLES.values()]
    spots = [(table.table, spot) for table in odds for spot in table.spots.values()]
    context = {
        "odds": odds,
        "charts": {exact.table: sorted(exact.spots.values(), key=lambda spot: spot.edge) for exact in odds},
        "cheapest": min(spot.edge for _, spot in spots),
        "dearest": max(spot.edge for _, spot in spots),
        "break_even": [
            f"{spot.spot.label} ({table.label})" for table, spot in spots if table.rebate and not spot.rebated_edge
        ],
        "rebate": rebate,
    }
    return render(request, "pages/guides/house_edge.html", context)


@require_safe
def coins(request: HttpRequest) -> HttpResponse:
    """Explain Coins, and list the player's ledger."""
    wallet = wallet_of(request)
    context = {
        "starting_cents": STARTING_CENTS,
        "top_up_below_cents": TOP_UP_BELOW_CENTS,
        "page": requested_page(request, wallet.player.ledger.all(), size=ENTRIES_PER_PAGE) if wallet else None,
    }
    return render(request, "pages/guides/coins.html", context)


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "guest_days": GUESTS_KEPT_DAYS,
        "room_days": ROOMS_KEPT_DAYS,
        "lockout_minutes": settings.AXES_COOLOFF_TIME.seconds // 60,
        "cookie_days": settings.SESSION_COOKIE_AGE // (24 * 60 * 60),
    }
    return render(request, "pages/guides/privacy.html", context)
