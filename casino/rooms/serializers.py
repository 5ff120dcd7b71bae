"""Rooms and rounds as the JSON that programs and the room's page read."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from django.db.models import Q
from django.http import Http404

from casino.baccarat.payouts import PaidWager
from casino.baccarat.spots import Spot
from casino.baccarat.tournament import places_of
from casino.baccarat.verdict import Verdict
from casino.models import Bet, Deal, Member, Round, RoundState, Tournament, Unseated
from casino.rooms import wording
from casino.rooms.join_codes import shown_code
from casino.rooms.state import RoomState, bets_of, deals_of, read_round
from casino.serializers import Record, serialize_hands, serialize_roster, serialize_time
from ganbate.accounts.models import Player

# Anyone may see these reasons for dropping wagers. The others would reveal a player's balance, limits or account.
_PUBLIC_REASONS = {*Unseated.values, "room_closed", "table_closed", ""}
PRIVATE_REASON = "not_placed"


@dataclass(frozen=True, slots=True)
class RoundDetails:
    round: Round
    bets: Sequence[Bet]
    # These are the round's deals, by seat.
    deals: dict[int, Deal]

    def bet_of(self, player: Player | None) -> Bet | None:
        return next((bet for bet in self.bets if player and bet.player_id == player.pk), None)

    def paid_at(self, seat: int) -> list[list[Any]] | None:
        """Return [spot, stake, payout] for each of a seat's wagers, in Coins or chips, or None if it played none."""
        deal = self.deals.get(seat)
        return deal.wagers if deal else (self.round.chip_wagers or {}).get(str(seat))

    def verdict_at(self, seat: int) -> Verdict | None:
        if not (paid := self.paid_at(seat)):
            return None
        wagers = tuple(PaidWager(Spot(spot), stake_cents, payout_cents) for spot, stake_cents, payout_cents in paid)
        return Verdict(self.round.hands.winner, wagers, rebated=False)

    def verdict_of(self, player: Player | None) -> Verdict | None:
        bet = self.bet_of(player)
        return self.verdict_at(bet.seat) if bet else None

    def bets_seen_by(self, viewer: Player | None) -> Sequence[Bet]:
        """Return the bets as a viewer may know them. Of another seat's secret bet, that is only whether it is ready."""
        if not self.round.has_secret_bets:
            return self.bets
        own = self.bet_of(viewer)
        return [bet if bet is own else Bet(seat=bet.seat, ready=bet.ready) for bet in self.bets]


def details_of(played: Round) -> RoundDetails:
    if played.tournament:
        return chip_details(played, bets_of(played))
    deals = {deal.seat or 0: deal for deal in deals_of(played)}
    # The bets of a deleted room are gone, so they are rebuilt from its deals.
    bets = bets_of(played) if played.room_id else [_bet_behind(deal) for deal in deals.values()]
    return RoundDetails(played, bets, deals)


def chip_details(played: Round, bets: Sequence[Bet]) -> RoundDetails:
    """Return a tournament's round. A deleted player's bet is rebuilt with no owner, since the standings rest on it."""
    known = {bet.seat for bet in bets}
    ownerless = [
        Bet(seat=int(seat), stakes_cents=[wager[:2] for wager in wagers])
        for seat, wagers in (played.chip_wagers or {}).items()
        if int(seat) not in known
    ]
    return RoundDetails(played, [*bets, *ownerless], {})


def _bet_behind(deal: Deal) -> Bet:
    return Bet(player_id=deal.player_id, seat=deal.seat or 0, stakes_cents=[wager[:2] for wager in deal.wagers])


def find_round(state: RoomState, number: int) -> RoundDetails:
    if number == state.round.number and not state.round.dealt_at:
        return RoundDetails(state.round, state.bets, {})
    if not 0 <= number <= state.round.number:
        raise Http404
    return details_of(read_round(state.room.pk, number))


def find_tournament(state: RoomState, number: int) -> Tournament:
    if not (state.tournament and 1 <= number <= state.tournament.number):
        raise Http404
    return state.tournament if number == state.tournament.number else state.room.tournaments.get(number=number)


def serialize_room(state: RoomState, viewer: Player | None) -> Record:
    room, host = state.room, state.host
    return {
        "id": str(room.public_id),
        "code": room.code,
        "join_code": shown_code(room),
        "table": room.table,
        "betting_seconds": room.betting_seconds,
        "closed": room.closed_at is not None,
        "seeds_retired_at": serialize_time(room.seeds_retired_at),
        "host_seat": host and host.seat,
        "seats": [
            {"seat": each.seat, "name": each.name, "net_cents": each.net_cents, "away": state.is_away(each)}
            for each in state.seated
        ],
        "round": serialize_round(RoundDetails(state.round, state.bets, {}), viewer),
        "tournament": state.tournament and serialize_tournament(state.tournament, state.members),
        **serialize_own_seat(state, state.member_of(viewer)),
    }


def serialize_tournament(tournament: Tournament, members: Sequence[Member]) -> Record:
    """Return a tournament with its standings, best first. A deleted player keeps their place, and has no name."""
    last = tournament.last_round
    names = {member.pk: member.name if last is None else member.name_in(last) for member in members}
    places = places_of([entrant["chips_cents"] for entrant in tournament.entrants])
    standings = [
        {"seat": each["seat"], "name": names.get(each["member"]), "chips_cents": each["chips_cents"], "place": place}
        for each, place in zip(tournament.entrants, places, strict=True)
    ]
    return {
        "number": tournament.number,
        "table": tournament.table,
        "hands": tournament.hands,
        "played": tournament.played,
        "state": "finished" if tournament.is_finished else "playing",
        "paused": tournament.paused_at is not None,
        "ended_early": tournament.ended_early,
        "first_round": tournament.first_round,
        "last_round": last,
        "standings": sorted(standings, key=itemgetter("place")),
    }


def serialize_own_seat(state: RoomState, member: Member | None) -> Record:
    entrant = state.tournament and state.tournament.entrant_of(member)
    return {
        "my_seat": member and member.seat,
        "my_share_hash": member.share_hash if member and member.seat and not member.unseated else None,
        "my_unseating": (member and member.unseated) or None,
        "my_tournament_seat": entrant["seat"] if entrant else None,
    }


def serialize_round(details: RoundDetails, viewer: Player | None) -> Record:
    played = details.round
    dealt = played.state is RoundState.DEALT
    # If an API client took back a page's wagers, list the empty bet. The page would otherwise accuse the site.
    told = (bet for bet in details.bets_seen_by(viewer) if bet.stakes_cents or bet.ready or (dealt and bet.by_program))
    bets = sorted(told, key=lambda bet: bet.seat)
    return {
        "number": played.number,
        "state": played.state,
        "table": played.table,
        "tournament": played.tournament,
        "closes_at": serialize_time(played.closes_at),
        "server_seed_hash": played.server_seed_hash,
        "roster": serialize_roster(played),
        "bets": [_serialize_bet(bet, details.paid_at(bet.seat), viewer) for bet in bets],
        "server_seed": played.server_seed if dealt else None,
        "client_seed": played.client_seed or None,
        **(serialize_hands(played.hands) if played.cards else {"player": None, "banker": None, "winner": None}),
        **({"shoe": played.shoe._asdict()} if played.shoe else {}),
    }


def serialize_neighbours(played: Round, *, whole_shoe: bool) -> list[Record]:
    """Return the rounds that show how the shoe came to this round: the one before it, or the shoe's other hands too."""
    if not (played.shoe and played.room_id):
        return []
    at_table = Round.objects.filter(room=played.room_id, table=played.table)
    wanted = Q(pk__in=at_table.filter(number__lt=played.number).order_by("-number").values("pk")[:1])
    if whole_shoe:
        wanted |= Q(shoe_number=played.shoe_number) & ~Q(client_seed="") & ~Q(number=played.number)
    rounds = at_table.filter(wanted).order_by("number")
    return [serialize_round(RoundDetails(each, [], {}), None) for each in rounds]


def reason_told(bet: Bet, viewer: Player | None) -> str:
    """Return why a seat's wagers were dropped, as far as the viewer may know it."""
    is_own = viewer is not None and viewer.pk == bet.player_id
    may_know = bet.dropped in _PUBLIC_REASONS or (is_own and bet.dropped in wording.DROPPED)
    return bet.dropped if may_know else PRIVATE_REASON


def _serialize_bet(bet: Bet, paid: list[list[Any]] | None, viewer: Player | None) -> Record:
    wagers = paid or [[*wager, None] for wager in bet.stakes_cents]
    return {
        "seat": bet.seat,
        "ready": bet.ready,
        "wagers": [{"spot": spot, "stake_cents": stake, "payout_cents": back} for spot, stake, back in wagers],
        "dropped": reason_told(bet, viewer) or None,
        "by_program": bet.by_program,
    }
