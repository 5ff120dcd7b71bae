"""Sitting down in a room, and getting up."""

from django.utils.translation import gettext as _

from casino.models import Member, RoundState, Unseated
from casino.rooms.rounds import current_state, drop, hurry_if_all_ready, unseat
from casino.rooms.state import SEATS, RoomState, group_of, has_spent, locked_room, store
from casino.settlement.checks import why_barred
from ganbate.accounts.models import Player, Wallet, deleted_players
from ganbate.accounts.names import check_name_is_visible, name_key, tidy_name
from ganbate.accounts.wallets import lock_wallet, lock_wallets
from ganbate.live import tell_group
from ganbate.refusals import ConflictError, ForbiddenError, RefusalError
from ganbate.text import check_text

MAX_SEAT_NAME_LENGTH = 16
MAX_RENAMES = 20
MAX_MEMBERS_A_ROOM = 100
MAX_ROOMS_A_PLAYER = 100


def read_seat_name(typed: str) -> str:
    name = tidy_name(check_text(typed, _("The name")))
    if not 1 <= len(name) <= MAX_SEAT_NAME_LENGTH:
        raise RefusalError(
            "invalid_name",
            _("A name in a room has 1 to %(most)s characters; this one has %(length)s.")
            % {"most": MAX_SEAT_NAME_LENGTH, "length": f"{len(name):,}"},
        )
    check_name_is_visible(name)
    return name


def sit_down(*, player: Player, room_pk: int, name: str, share_hash: str) -> RoomState:
    """Seat a player, who plays from the next roster on. If already seated, they get this name and commitment."""
    name = read_seat_name(name)
    current_state(room_pk)
    with locked_room(room_pk) as state:
        state.check_open()
        if refusal := why_barred(lock_wallet(player), state.room.table_definition):
            raise refusal
        member = state.member_of(player) or _new_member(state, player)
        if member.unseated == Unseated.REMOVED:
            raise ForbiddenError("removed", _("The host has removed you from this room. You can still watch."))
        if any(other is not member and name_key(other.name) == name_key(name) for other in state.seated):
            raise ConflictError("name_taken", _("Somebody at this table has that name. Pick another."))
        # A share that missed its round may have reached the server since, so it cannot be used again.
        if member.unseated in (Unseated.LEFT_OUT, Unseated.SEEDS_RETIRED) and share_hash == member.share_hash:
            raise spent_share()
        check_commitment_is_new(state, player, member, share_hash)
        member.seat = member.seat or _take_seat(state, member)
        _rename(member, name, state.round.number)
        member.share_hash, member.unseated, member.heard_at = share_hash, "", state.read_at
        store(member)
    return state


def _rename(member: Member, name: str, open_round: int) -> None:
    """Rename a member from the open round on. Earlier rounds keep the name that they were played under."""
    named_since = member.former_names[-1][0] + 1 if member.former_names else 0
    if named_since < open_round and member.name not in ("", name):
        if len(member.former_names) >= MAX_RENAMES:
            detail = _("You have changed your name in this room %(most)s times, which is the limit. Keep “%(name)s”.")
            raise RefusalError("too_many_names", detail % {"most": MAX_RENAMES, "name": member.name})
        member.former_names.append([open_round - 1, member.name])
    member.name = name


def stand_up(*, player: Player, room_pk: int) -> RoomState:
    """Give up a seat, if the player has one. A host who does so hands the room to the next seat."""
    current_state(room_pk)
    with locked_room(room_pk) as state:
        if (member := state.member_of(player)) and (seat := member.seat) and not state.room.closed_at:
            vacate(state, member, Unseated.LEFT)
            if member.is_host and state.seated:
                heir = next((other for other in state.seated if (other.seat or 0) > seat), state.seated[0])
                member.is_host, heir.is_host = False, True
                store(member, "is_host")
                store(heir, "is_host")
    return current_state(room_pk)


def vacate(state: RoomState, member: Member, reason: Unseated) -> None:
    """Unseat a member of a locked room. Their wagers are dropped, but a share that they have sent still counts."""
    lock_wallets([member.player_id])  # Deleting a player locks the wallet first. The same order avoids a deadlock.
    if bet := state.bet_at(member.seat or 0):
        if state.round.state is RoundState.WAITING:
            state.bets.remove(bet)
            bet.delete()
        elif bet.stakes_cents:
            drop(bet, reason)
    unseat(member, reason)
    hurry_if_all_ready(state)


def tell_rooms_of_deletion(instance: Wallet, **details: object) -> None:
    """Tell a player's rooms that the player is gone. This runs when their wallet is deleted."""
    for room_pk in Member.objects.filter(player=instance.player_id).values_list("room", flat=True):
        tell_group(group_of(room_pk), {"type": "room.changed"})


def is_left_out(*, player: Player, room_pk: int) -> bool:
    return Member.objects.filter(room=room_pk, player=player, unseated=Unseated.LEFT_OUT).exists()


def check_commitment_is_new(state: RoomState, player: Player, member: Member, share_hash: str) -> None:
    """Refuse the commitment of a used share. Refuse another member's too, or their page would suspect a forgery."""
    is_copied = any(other is not member and other.share_hash == share_hash for other in state.members)
    if is_copied or has_spent(player, share_hash):
        raise spent_share()


def spent_share() -> RefusalError:
    return RefusalError("spent_share", _("That commitment is of a share that has been used. Make a new share."))


def check_may_join_another_room(player: Player) -> None:
    if player.memberships.count() >= MAX_ROOMS_A_PLAYER:
        raise RefusalError(
            "too_many_rooms",
            _("You have been in %(most)s rooms lately, which is the limit. Use one of them.")
            % {"most": MAX_ROOMS_A_PLAYER},
        )


def _new_member(state: RoomState, player: Player) -> Member:
    check_may_join_another_room(player)
    if len(state.members) >= MAX_MEMBERS_A_ROOM:
        raise ConflictError(
            "room_full",
            _("%(most)s people have sat here, which is the limit. Make a new room.") % {"most": MAX_MEMBERS_A_ROOM},
        )
    state.members.append(member := Member(room_id=state.room.pk, player_id=player.pk))
    return member


def _take_seat(state: RoomState, member: Member) -> int:
    seat = _free_seat(state, member)
    # A deleted player's rows may still hold the seat, since they are removed a little later.
    state.room.members.filter(seat=seat, player__in=deleted_players()).delete()
    state.round.bets.filter(seat=seat, player__in=deleted_players()).delete()
    return seat


def _free_seat(state: RoomState, member: Member) -> int:
    """Return the lowest free seat. A seat on the open round's roster is not free until that round is dealt.

    A tournament's seats are kept for their players until it ends, so nobody else can come by their chips.
    """
    if entry := state.round.entry_of(member) or (state.playing and state.playing.entrant_of(member)):
        return entry["seat"]
    taken = {other.seat for other in state.seated} | {entry["seat"] for entry in state.round.roster}
    kept = {entrant["seat"] for entrant in state.playing.entrants} if state.playing else set()
    if seat := next((seat for seat in SEATS if seat not in taken | kept), None):
        return seat
    if kept - {other.seat for other in state.seated}:
        raise ConflictError("room_full", _("A seat comes free when this tournament ends. You can watch until then."))
    if len(state.seated) < len(SEATS):
        raise ConflictError("room_full", _("A seat comes free when this round is dealt. Try again then."))
    raise ConflictError(
        "room_full", _("All %(seats)s seats are taken. You can watch until one is free.") % {"seats": len(SEATS)}
    )
