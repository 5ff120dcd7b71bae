"""Starting, pausing and ending a room's tournament."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from casino.baccarat.table import Table
from casino.baccarat.tournament import FEWEST_HANDS, MOST_HANDS, STARTING_CHIPS_CENTS
from casino.models import Member, RoundState, Tournament
from casino.models.shoes import SHOE_COLUMNS, shoe_columns
from casino.rooms.hosting import as_host, not_host
from casino.rooms.rounds import current_state, end_round
from casino.rooms.state import RoomState, locked_room, store
from casino.settlement.checks import is_closed, table_closed, why_barred
from ganbate.accounts.models import Player, Wallet
from ganbate.refusals import ConflictError, RefusalError

# After this long, any seat may end a pause. This covers a host with no seat, of whom nobody can tell if they have gone.
LONGEST_PAUSE = timedelta(minutes=10)


def start(*, player: Player, room_pk: int, hands: int, table: Table | None = None) -> RoomState:
    """Give everyone who is seated their chips. The open round becomes the first hand, at `table` if one is given."""
    with as_host(player, room_pk) as state:
        if not FEWEST_HANDS <= hands <= MOST_HANDS:
            detail = _("A tournament has %(fewest)s to %(most)s hands.")
            raise RefusalError("invalid_hands", detail % {"fewest": FEWEST_HANDS, "most": MOST_HANDS})
        if state.playing:
            raise ConflictError("tournament_under_way", _("A tournament is already under way."))
        if state.round.state is not RoundState.WAITING:
            raise ConflictError("round_under_way", _("A round is under way. Start the tournament once it is dealt."))
        room, table = state.room, table or state.room.table_definition
        if is_closed(table):
            raise table_closed()
        if not (members := _free_to_play(state, table)):
            raise ConflictError("nobody_seated", _("Nobody who can play has sat down yet."))
        if table.slug != room.table:
            _move_to(table, state)
        room.last_tournament = (room.last_tournament or 0) + 1
        store(room, "last_tournament")
        state.tournament = Tournament(
            room_id=room.pk,
            number=room.last_tournament,
            table=table.slug,
            hands=hands,
            first_round=state.round.number,
            entrants=[{"seat": each.seat, "member": each.pk, "chips_cents": STARTING_CHIPS_CENTS} for each in members],
        )
        store(state.tournament)
        state.round.tournament = state.tournament.next_hand
        store(state.round, "tournament")
        # A seat may have pressed Ready to sit out a round for Coins. It did not mean to sit out the first hand.
        state.round.bets.all().delete()
        state.bets = []
    return state


def _free_to_play(state: RoomState, table: Table) -> list[Member]:
    wallets = Wallet.objects.select_related("player").in_bulk([member.player_id for member in state.seated])
    return [each for each in state.seated if (wallet := wallets.get(each.player_id)) and not why_barred(wallet, table)]


def _move_to(table: Table, state: RoomState) -> None:
    """Move a room to another table, before its open round has any wagers.

    A room has one shoe at each table, which waits as its last hand left it. Otherwise a move would be a way to shuffle.
    """
    last = state.room.rounds.filter(table=table.slug).order_by("-number").first()
    vars(state.round).update(shoe_columns(last.next_shoe if last else table.shoe.new()))
    state.room.table = state.round.table = table.slug
    store(state.room, "table")
    store(state.round, "table", *SHOE_COLUMNS)


def pause(*, player: Player, room_pk: int, number: int | None = None) -> RoomState:
    """Let no new hand begin. One whose clock is running is played out."""
    with as_host(player, room_pk) as state:
        tournament = _under_way(state, number)
        tournament.paused_at = tournament.paused_at or timezone.now()
        store(tournament, "paused_at")
    return state


def resume(*, player: Player, room_pk: int, number: int | None = None) -> RoomState:
    current_state(room_pk)
    with locked_room(room_pk) as state:
        state.check_open()
        if not may_resume(state, state.member_of(player)):
            raise not_host()
        tournament = _under_way(state, number)
        tournament.paused_at = None
        store(tournament, "paused_at")
    return state


def may_resume(state: RoomState, member: Member | None) -> bool:
    """Return whether a member may end a pause. A host whose phone has gone to sleep must not hold up the room."""
    host, paused_at = state.host, state.playing and state.playing.paused_at
    if member and member is host:
        return True
    if not (member and member.seat and paused_at):
        return False
    return not host or bool(host.seat and state.is_away(host)) or state.read_at - paused_at >= LONGEST_PAUSE


def end(*, player: Player, room_pk: int, number: int | None = None) -> RoomState:
    """End the tournament, with the places as they stand. A hand whose clock is running is played out first."""
    with as_host(player, room_pk) as state:
        if state.tournament and not state.playing and number in (None, state.tournament.number):
            return state
        tournament = _under_way(state, number)
        tournament.ended_early = True
        store(tournament, "ended_early")
        # The round ends too, so that a wager of chips which is still on its way cannot be played for Coins.
        if state.round.state is RoundState.WAITING:
            end_round(state)
    return state


def _under_way(state: RoomState, number: int | None) -> Tournament:
    """Return the tournament that is being played. A page gives its number, so that an old tab cannot touch another."""
    if not state.playing or number not in (None, state.playing.number):
        raise ConflictError("no_tournament", _("That tournament is not being played."))
    return state.playing
