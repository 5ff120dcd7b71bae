"""A seat's moves in a round: its wagers and its share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Literal

from django.utils import timezone
from django.utils.translation import gettext as _

from casino.baccarat.wagers import Wager, check_wagers
from casino.models import Bet, Member, RoundState, Unseated
from casino.rooms import chips
from casino.rooms.pace import showing_until
from casino.rooms.rounds import deal_if_due, hurry_if_all_ready
from casino.rooms.seats import check_commitment_is_new, spent_share
from casino.rooms.state import RoomState, has_spent, locked_room, store
from casino.settlement.rounds import check_bet
from fairness.shares import read_share
from fairness.stream import commitment
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.wallets import lock_wallet
from ganbate.refusals import ConflictError, ForbiddenError, RefusalError


class _OverdueError(Exception):
    """The round is due, though nobody has dealt it yet."""


def place_wagers(
    *,
    player: Player,
    room_pk: int,
    number: int,
    wagers: Sequence[Wager],
    ready: bool,
    share_hash: str | None = None,
    tournament: int | Literal["any"] | None = "any",
) -> RoomState:
    """Replace a seat's wagers. A browser passes `share_hash`, the commitment of its share; the API passes none.

    `tournament` is the number of the tournament whose chips are meant, or None for Coins.
    """
    with _move_in_round(room_pk, number) as state:
        if tournament != "any":
            chips.check_meant_for(state, tournament)
        if wagers:
            check_wagers(state.room.table_definition, wagers)
        member = state.member_of(player)
        if not (member and member.seat) or member.unseated:
            raise _not_seated(member)
        if state.playing:
            chips.check_takes_part(state.playing, member)
        if state.round.clock_has_run_out:
            raise ConflictError("round_over", _("The time to bet has run out, so this came too late."))
        entry = state.round.entry_of(member)
        if state.round.roster and not entry:
            raise ConflictError(
                "not_in_round", _("This round began before you sat down or came back. You join the next one.")
            )
        # The browser that holds the share checks the wagers. It would accuse the site of forging any that another
        # browser placed, so refuse those.
        if share_hash not in (None, entry["share_hash"] if entry else member.share_hash):
            raise ConflictError("seat_elsewhere", _("Your seat is being played in another browser."))
        wallet = lock_wallet(player)
        bet = _own_bet(state, player, member.seat)
        # Once a share is in, the server may know the cards, so a browser's wagers are final. An API client chooses when
        # to send its share, and may go on betting.
        if share_hash is not None and entry and entry["share"]:
            if set(wagers) != set(() if bet.dropped else bet.wagers):
                raise ConflictError("wagers_final", _("Your wagers are final for this round."))
            ready = ready or bet.ready
        elif wagers:
            _check_stakes(state, member, player, wallet, wagers)
            if state.round.state is RoundState.WAITING:
                _start_clock(state, member)
        bet.stakes_cents = [[str(spot), stake_cents] for spot, stake_cents in wagers]
        bet.ready, bet.by_program, bet.dropped = ready, share_hash is None, ""
        store(bet)
    return _dealt_if_due(state)


def _check_stakes(state: RoomState, member: Member, player: Player, wallet: Wallet, wagers: Sequence[Wager]) -> None:
    if not state.playing:
        check_bet(player, wallet, state.room.table_definition, wagers)
    elif refusal := chips.why_not_play(state.playing, player, wallet):
        raise refusal
    else:
        chips.check_chip_bet(state, state.playing, member, wagers)


def send_share(*, player: Player, room_pk: int, number: int, share: str, next_share_hash: str) -> RoomState:
    """Store a seat's share, and the commitment of its next one. It is safe to repeat until the round is dealt."""
    share_hash = commitment(read_share(share))
    with _move_in_round(room_pk, number) as state:
        if not (member := state.member_of(player)):
            raise _not_seated(member)
        if state.round.state is RoundState.WAITING:
            raise ConflictError(
                "round_waiting", _("The roster is fixed by the first wager. Keep your share until then.")
            )
        if not (entry := state.round.entry_of(member)):
            raise ConflictError("not_in_round", _("You are not on this round’s roster. Keep your share for the next."))
        if share_hash != entry["share_hash"]:
            raise RefusalError("share_mismatch", _("That share does not match the commitment on the roster."))
        lock_wallet(player)  # This keeps the player from being deleted while their rows are written.
        # A player may have given the same commitment in two rooms. If the other room has had the share, it is spent.
        was_sent_elsewhere = not entry["share"] and has_spent(player, share_hash)
        if was_sent_elsewhere or next_share_hash == share_hash:
            raise spent_share()
        check_commitment_is_new(state, player, member, next_share_hash)
        # If the player has meanwhile sat down in another browser, keep that browser's commitment.
        if entry["share"] or member.share_hash == share_hash:
            member.share_hash = next_share_hash
            store(member, "share_hash")
        entry["share"] = share
        store(state.round, "roster")
        bet = _own_bet(state, player, entry["seat"])
        bet.spent_share_hash = share_hash
        store(bet)
    return _dealt_if_due(state)


@contextmanager
def _move_in_round(room_pk: int, number: int) -> Iterator[RoomState]:
    """Lock the room for a move in round `number`. Refuse the move if that round is over or has not begun."""
    over = ConflictError(
        "round_over", _("Round %(number)s has been dealt, so this came too late.") % {"number": f"{number:,}"}
    )
    began_at = timezone.now()
    try:
        with locked_room(room_pk, stores_last=True) as state:
            state.check_open()
            if state.round.is_due:
                raise _OverdueError
            if number < state.round.number:
                raise over
            if number > state.round.number:
                raise _not_begun(number)
            # The move that starts the clock is pushed at once, because the others' time to bet is running.
            state.news_can_wait = state.round.state is RoundState.BETTING
            state.move_began_at = began_at
            yield state
            hurry_if_all_ready(state)
    except _OverdueError:
        raise over if number < deal_if_due(room_pk).round.number else _not_begun(number) from None


def _dealt_if_due(state: RoomState) -> RoomState:
    return deal_if_due(state.room.pk) if state.round.is_due else state


def _start_clock(state: RoomState, starter: Member) -> None:
    """Start the time to bet, and fix the roster: the seat that bet first, and every other that is not away.

    In a tournament, a seat with no chips only watches, so the round does not wait for it.
    """
    if state.is_away(starter):
        starter.heard_at = state.read_at
        store(starter, "heard_at")
    # A program can bet while a screen still shows the last round. The others' time to bet begins only after that.
    state.round.closes_at = (showing_until(state) or timezone.now()) + timedelta(seconds=state.room.betting_seconds)
    state.round.roster = [
        {"seat": member.seat, "member": member.pk, "share_hash": member.share_hash, "share": None}
        for member in state.present
        if not state.playing or state.playing.chips_of(member)
    ]
    store(state.round, "closes_at", "roster")
    # A seat may have pressed Ready and then gone away. It is not on the roster, so delete its bet.
    playing = {entry["seat"] for entry in state.round.roster}
    for bet in [bet for bet in state.bets if bet.seat not in playing]:
        state.bets.remove(bet)
        bet.delete()


def _own_bet(state: RoomState, player: Player, seat: int) -> Bet:
    if not (bet := state.bet_at(seat)):
        state.bets.append(bet := Bet(round_id=state.round.pk, player_id=player.pk, seat=seat))
    return bet


def _not_begun(number: int) -> ConflictError:
    return ConflictError("round_not_begun", _("Round %(number)s has not begun.") % {"number": f"{number:,}"})


def _not_seated(member: Member | None) -> ForbiddenError:
    if member and member.unseated == Unseated.LEFT_OUT:
        return ForbiddenError(
            "not_seated", _("A round was dealt while you were away. Sit down again, with a new commitment, to play on.")
        )
    return ForbiddenError("not_seated", _("Sit down in this room first."))
