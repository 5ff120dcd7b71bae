"""A tournament's own page, and the rounds from which a browser works its standings out."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from casino.baccarat.tournament import FEWEST_HANDS, LEAST_A_HAND_CENTS, MOST_HANDS, STARTING_CHIPS_CENTS
from casino.models import Bet, Round, Tournament, table_choices
from casino.rooms import page_data
from casino.rooms.hosting import state_behind
from casino.rooms.serializers import chip_details, find_tournament, serialize_round, serialize_tournament
from casino.rooms.state import RoomState
from casino.serializers import serialize_time
from ganbate.accounts.context import player_of
from ganbate.accounts.models import without_deleted

USUAL_HANDS = 10
ROUNDS_AN_ANSWER = 100


def tournament_form() -> dict[str, Any]:
    """Return what the host's form and the summary of the rules show."""
    return {
        "tables": table_choices(),
        "fewest_hands": FEWEST_HANDS,
        "most_hands": MOST_HANDS,
        "usual_hands": USUAL_HANDS,
        "chips_cents": STARTING_CHIPS_CENTS,
        "least_cents": LEAST_A_HAND_CENTS,
    }


def _dealt_rounds(state: RoomState, tournament: Tournament) -> QuerySet[Round]:
    last = page_data.last_dealt(state) if tournament.last_round is None else tournament.last_round
    return state.room.rounds.filter(number__range=(tournament.first_round, last)).order_by("number")


@require_safe
def results(request: HttpRequest, code: str, number: int) -> HttpResponse:
    viewer = player_of(request)
    state = state_behind(code, viewer)
    room, tournament = state.room, find_tournament(state, number)
    entrant = tournament.entrant_of(state.member_of(viewer))
    context = {
        "tournament": tournament,
        "its_room": room,
        "hands": _dealt_rounds(state, tournament).exclude(chip_wagers=None).values_list("number", flat=True),
        "tournament_form": tournament_form(),
        # static/js/rooms/messages.js reads this.
        "claim": {
            "tournament": serialize_tournament(tournament, state.members),
            "my_tournament_seat": entrant["seat"] if entrant else None,
            "room": str(room.public_id),
            "code": room.code,
            "closed": room.closed_at is not None,
            "last_dealt": page_data.last_dealt(state),
            "seeds_retired_at": serialize_time(room.seeds_retired_at),
            "owner": str(viewer.public_id) if viewer else "",
        },
    }
    return render(request, "rooms/tournament/page.html", context)


@require_safe
def rounds(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """Answer with a tournament's dealt rounds, beginning with the one that `from` names."""
    state, first = state_behind(code, player_of(request)), request.GET.get("from", "0")
    if not (first.isdecimal() and len(first) <= len(str(state.round.number))):
        raise Http404
    dealt = list(_dealt_rounds(state, find_tournament(state, number)).filter(number__gte=int(first))[:ROUNDS_AN_ANSWER])
    bets = defaultdict(list)
    for bet in without_deleted(Bet.objects.filter(round__in=dealt)):
        bets[bet.round_id].append(bet)
    told = [serialize_round(chip_details(each, bets[each.pk]), None) for each in dealt]
    return JsonResponse({"rounds": told, "seeds_retired_at": serialize_time(state.room.seeds_retired_at)})
