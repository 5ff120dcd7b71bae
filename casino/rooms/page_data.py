"""What a room's page is sent: the room, its roads, and a dealt round as beats for the felt."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from casino.baccarat.verdict import Verdict
from casino.models import Member, Round, Unseated, room_deals
from casino.rooms.pace import serialize_pace
from casino.rooms.serializers import RoundDetails, find_round, serialize_own_seat, serialize_room, serialize_round
from casino.rooms.state import RoomState
from casino.rooms.tournaments import may_resume
from casino.serializers import Record
from casino.table import felt
from casino.table.beads import MAX_BEADS, Bead, bead_of
from casino.table.shoe_summary import ShoeSummary
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.reminders import due_reminder


def last_dealt(state: RoomState) -> int:
    """Return the number of the last round that was dealt, or -1."""
    return state.round.number - (not state.round.dealt_at)


def last_own_round(state: RoomState, viewer: Player | None) -> int | None:
    """Return the number of the last dealt round in which the viewer had wagers, whether played or dropped."""
    member = state.member_of(viewer)
    return member.last_own_round if member else None


def common_part(state: RoomState) -> Record:
    """Return the room as everyone sees it. A browser's clock may be wrong, so the deadline is sent as seconds left."""
    record = serialize_room(state, None)
    for seat, member in zip(record["seats"], state.seated, strict=True):
        seat["member"] = member.pk
    closes_at = state.round.closes_at
    return record | {
        "version": state.room.version,
        "last_dealt": last_dealt(state),
        "pace": serialize_pace(state),
        "removed": [member.pk for member in state.members if member.unseated == Unseated.REMOVED],
        "seconds_left": (closes_at - timezone.now()).total_seconds() if closes_at else None,
    }


def own_part(state: RoomState, viewer: Player | None) -> Record:
    member = state.member_of(viewer)
    own = serialize_own_seat(state, member)
    # The common part holds nobody's secret bet, so a seat that has one gets the round as it alone may see it.
    if state.round.has_secret_bets and (details := find_round(state, state.round.number)).bet_of(viewer):
        own["round"] = serialize_round(details, viewer)
    return own | {
        "my_name": member.name if member else "",
        "i_am_host": member is not None and member is state.host,
        "i_may_resume": may_resume(state, member),
    }


def beads_after(state: RoomState, number: int) -> list[Bead]:
    """Return the beads of the rounds after this one. At a shoe table, the roads start with the shoe."""
    dealt, shoe = _rounds_with_cards(state).filter(number__gt=number), state.round.next_shoe
    newest = dealt.order_by("-number")[: shoe.hand - 1 if shoe else MAX_BEADS]
    return [_bead_of(played) for played in reversed(newest)]


def shoe_summary(state: RoomState, number: int, viewer: Player | None) -> ShoeSummary | None:
    rounds = list(_rounds_with_cards(state).filter(shoe_number=number).order_by("number"))
    deals = list(room_deals().filter(round__in=rounds, player=viewer)) if viewer else []
    return ShoeSummary(state.room.table_definition, number, rounds, deals) if rounds else None


def _rounds_with_cards(state: RoomState) -> QuerySet[Round]:
    return state.room.rounds.filter(table=state.room.table, number__lte=last_dealt(state)).exclude(client_seed="")


def names_by_seat(played: Round, members: Sequence[Member]) -> dict[int, str]:
    """Return each seat's name as it was in that round. A name is missing if its player or the room has been deleted."""
    names = {member.pk: member.name_in(played.number) for member in members}
    return {entry["seat"]: names[entry["member"]] for entry in played.roster if entry["member"] in names}


def on_the_felt(details: RoundDetails, viewer: Player | None) -> dict[str, Any]:
    """Return the template context that shows a dealt round's cards, with the viewer's own wagers."""
    played = details.round
    if not played.cards:
        return {}
    verdict = details.verdict_of(viewer) or Verdict(played.hands.winner, (), rebated=False)
    return felt.showing_hands(played.table_definition, played.hands, verdict, played.shoe) | {"round": played}


def purse_of(wallet: Wallet | None) -> dict[str, Any]:
    return {
        "wallet": wallet,
        "player_state": wallet and {"wallet": wallet, "reminder": due_reminder(wallet, timezone.now())},
    }


def ending_for(state: RoomState, details: RoundDetails, viewer: Player | None, wallet: Wallet | None) -> Record:
    """Return what a page needs to show and check a dealt round. If `wallet` is None, its balance is not updated."""
    played, bet = details.round, details.bet_of(viewer)
    context = on_the_felt(details, viewer)
    html = render_to_string("rooms/dealt.html", context | purse_of(wallet) | {"room": state.room}) if context else ""
    return {
        "round": serialize_round(details, viewer),
        "names": names_by_seat(played, state.members),
        "html": html,
        "bead": _bead_of(played) if played.cards else None,
        "my_seat": bet and bet.seat,
    }


def _bead_of(played: Round) -> Bead:
    return bead_of(played.number, played.hands.winner, played.cards)
