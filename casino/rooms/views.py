"""The pages of rooms: making one, the room itself, and one round's proof."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy
from django.views.decorators.http import require_safe

from casino.baccarat.tables import DEFAULT_TABLE, table_named
from casino.baccarat.wagers import MAX_STAKE_CENTS, MIN_FELT_CENTS
from casino.models import Deal, Room, table_choices
from casino.rooms import hosting, page_data, wording
from casino.rooms.chores import ROOMS_KEPT_DAYS
from casino.rooms.invitations import invitation_to
from casino.rooms.seats import MAX_SEAT_NAME_LENGTH
from casino.rooms.serializers import (
    RoundDetails,
    details_of,
    find_round,
    reason_told,
    serialize_neighbours,
    serialize_round,
)
from casino.rooms.state import RoomState
from casino.rooms.tournament_views import tournament_form
from casino.serializers import serialize_time
from casino.table import felt
from casino.table.beads import MAX_BEADS
from casino.table.page import why_visitor_is_barred
from ganbate.accounts.context import player_of, wallet_of
from ganbate.accounts.form_keys import Outcome, act_once
from ganbate.accounts.models import Player, without_deleted
from ganbate.accounts.wallets import NoWalletError
from ganbate.refusals import RefusalError
from ganbate.web import rate_limits
from ganbate.web.forms import form_view
from ganbate.web.refusal_counts import note_refusal


def _clock_choices() -> Iterator[tuple[int, str]]:
    for seconds in hosting.BETTING_SECONDS:
        yield seconds, ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}


class RoomForm(forms.Form):
    table = forms.ChoiceField(
        label=pgettext_lazy("baccarat table", "Table"), choices=table_choices, initial=DEFAULT_TABLE.slug
    )
    betting_seconds = forms.TypedChoiceField(
        label=gettext_lazy("Time to bet"),
        choices=_clock_choices,
        coerce=int,
        initial=hosting.DEFAULT_BETTING_SECONDS,
        help_text=gettext_lazy("The first chip starts the clock. Once everyone is ready, the cards come at once."),
    )


@form_view
def rooms(request: HttpRequest) -> HttpResponse:
    wallet = wallet_of(request)
    form = RoomForm(request.POST if request.method == "POST" else None, initial=request.GET.dict())
    if form.is_valid():
        try:
            if not wallet:
                raise NoWalletError
            rate_limits.ROOMS.count_player(wallet.pk)
            return act_once(request, lambda: _make_room(wallet.player, form))
        except RefusalError as refusal:
            note_refusal(request, refusal.code)
            form.add_error(None, refusal.detail)
    context = {
        "form": form,
        "memberships": hosting.memberships_of(wallet.player) if wallet else (),
        "kept_days": ROOMS_KEPT_DAYS,
    }
    return render(request, "rooms/new.html", context, status=422 if form.errors else 200)


def _make_room(player: Player, form: RoomForm) -> Outcome:
    table, seconds = table_named(form.cleaned_data["table"]), form.cleaned_data["betting_seconds"]
    return Outcome(hosting.open_room(player=player, table=table, betting_seconds=seconds).room.get_absolute_url())


def no_such_room(request: HttpRequest) -> HttpResponse:
    return render(request, "rooms/gone.html", {"kept_days": ROOMS_KEPT_DAYS}, status=404)


def felt_data(state: RoomState) -> dict[str, Any]:
    """Return what the felt's scripts need of a room, on a player's page or on a screen."""
    return {
        "table": state.room.table,
        "shoe": state.round.next_shoe and state.round.next_shoe._asdict(),
        "beads": page_data.beads_after(state, -1),
        "maxBeads": MAX_BEADS,
    }


@require_safe
def room(request: HttpRequest, code: str) -> HttpResponse:
    viewer, wallet = player_of(request), wallet_of(request)
    try:
        state = hosting.state_behind(code, viewer)
    except Http404:
        return no_such_room(request)
    if code != state.room.code:
        return redirect(state.room)
    table, last = state.room.table_definition, page_data.last_dealt(state)
    details = find_round(state, last) if last >= 0 else None
    # A tournament may have moved the room from the table of its last round, and chips are not staked again as Coins.
    at_table = details if details and details.round.table == table.slug else None
    is_alike = at_table and bool(at_table.round.tournament) == bool(state.playing)
    own = at_table.verdict_of(viewer) if at_table and is_alike else None
    context = {
        **felt.printing(table),
        **(page_data.on_the_felt(at_table, viewer) if at_table else {}),
        "player_state": page_data.purse_of(wallet)["player_state"],
        "room": state.room,
        "link": request.build_absolute_uri(),
        "invitation": invitation_to(state.room, request),
        "new_room_url": reverse("rooms", query={"table": table.slug, "betting_seconds": state.room.betting_seconds}),
        "barred": why_visitor_is_barred(request, table),
        "tournament_form": tournament_form(),
        "reactions": wording.REACTIONS,
        "max_name_length": MAX_SEAT_NAME_LENGTH,
        "script_data": {
            **felt_data(state),
            "owner": str(wallet.player.public_id) if wallet else "",
            "urls": {"socket": f"{settings.SOCKET_PATH}?room={code}"},
            "lastStakes": {wager.spot: wager.stake_cents for wager in own.wagers} if own else {},
            "maxStakeCents": MAX_STAKE_CENTS,
            "minTotalCents": MIN_FELT_CENTS,
        },
        "room_data": {
            "room": page_data.common_part(state) | page_data.own_part(state, viewer),
            "ending": details and page_data.ending_for(state, details, viewer, None),
        },
    }
    return render(request, "rooms/room.html", context)


@require_safe
def one_round(request: HttpRequest, code: str, number: int) -> HttpResponse:
    state = hosting.state_behind(code, player_of(request))
    return _round_page(
        request, find_round(state, number), state.room, {"reached_by_link": True, "last": state.round.number}
    )


@require_safe
def one_shoe(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """Show one of the room's shoes. The room's page asks through htmx, and gets the summary alone."""
    viewer = player_of(request)
    summary = page_data.shoe_summary(hosting.state_behind(code, viewer), number, viewer)
    if not summary:
        raise Http404
    template = "table/shoe_summary/finished.html" if "HX-Request" in request.headers else "rooms/shoe.html"
    return render(request, template, {"summary": summary, "code": code})


def own_deal_page(request: HttpRequest, deal: Deal) -> HttpResponse:
    """Show the round of one of the player's deals. It omits the room's link, which they may no longer be allowed."""
    if deal.round is None:
        raise Http404
    return _round_page(request, details_of(deal.round), deal.round.room, {"own_deal": deal})


def round_claim(
    details: RoundDetails, its_room: Room | None, viewer: Player | None, *, whole_shoe: bool = False
) -> dict[str, Any]:
    """Return what a page says of a round, for the browser to check. static/js/rooms/messages.js reads it."""
    played = details.round
    return {
        "round": serialize_round(details, viewer),
        "neighbours": serialize_neighbours(played, whole_shoe=whole_shoe),
        "names": page_data.names_by_seat(played, list(without_deleted(its_room.members.all())) if its_room else []),
        "table": played.table,
        "room": its_room and str(its_room.public_id),
        "seeds_retired_at": serialize_time(its_room.seeds_retired_at) if its_room else None,
        "owner": str(viewer.public_id) if viewer else "",
    }


def _round_page(
    request: HttpRequest, details: RoundDetails, its_room: Room | None, more: dict[str, Any]
) -> HttpResponse:
    played, viewer = details.round, player_of(request)
    is_whole_shoe = bool(played.shoe and its_room) and request.GET.get("check") == "shoe"
    claim = round_claim(details, its_room, viewer, whole_shoe=is_whole_shoe)
    record, names = claim["round"], claim["names"]
    reasons = {bet.seat: reason_told(bet, viewer) for bet in details.bets}
    context = {
        **page_data.on_the_felt(details, viewer),
        "round": played,
        "its_room": its_room,
        "is_whole_shoe": is_whole_shoe,
        "roster": [entry | {"name": names.get(entry["seat"])} for entry in record["roster"]],
        "bets": [
            {
                "seat": bet.seat,
                "name": names.get(bet.seat),
                "wagers": bet.wagers,
                "verdict": details.verdict_at(bet.seat),
                "dropped": bet.dropped and wording.why_dropped(reasons[bet.seat]),
            }
            for bet in details.bets_seen_by(viewer)
            if bet.stakes_cents
        ],
        "claim": claim,
    }
    return render(request, "rooms/round.html", context | more)
