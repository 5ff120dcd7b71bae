"""Opening and dealing rounds. The deadline is in the database, so any process may deal a round that is due."""

from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from casino.models import Bet, Member, Room, Round, Tournament, Unseated
from casino.models.shoes import shoe_columns
from casino.rooms import chips
from casino.rooms.join_codes import withdraw_code
from casino.rooms.pace import begin_showing
from casino.rooms.state import RoomState, locked_room, read_state, store
from casino.settlement.rounds import settle_bet
from fairness import vault
from fairness.hiding import hiding_seeds
from fairness.seeds import new_server_seed
from fairness.shares import client_seed_from
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.wallets import lock_wallets
from ganbate.refusals import RefusalError


def open_round(room: Room, after: Round | None = None, tournament: Tournament | None = None) -> Round:
    server_seed_hash = vault.seal_round_seed(new_server_seed())
    number, shoe = (after.number + 1, after.next_shoe) if after else (0, room.table_definition.shoe.new())
    opened = Round(
        room_id=room.pk, number=number, table=room.table, server_seed_hash=server_seed_hash, **shoe_columns(shoe)
    )
    opened.tournament = tournament and tournament.next_hand
    store(opened)
    return opened


def current_state(room_pk: int) -> RoomState:
    """Return the room's present state, after dealing its round if that is due."""
    state = read_state(room_pk)
    return deal_if_due(room_pk) if state.round.is_due else state


def deal_if_due(room_pk: int) -> RoomState:
    """Deal the round if it is due. Hold no wallet's lock when calling this, or locks would be taken out of order."""
    with locked_room(room_pk) as state:
        if state.round.is_due:
            end_round(state)
    return state


def hurry_if_all_ready(state: RoomState) -> None:
    """End the time to bet early if every seat on the roster has sent its share, and is ready or has left."""
    if not state.round.roster or state.round.clock_has_run_out:
        return
    still_seated = {member.pk for member in state.seated}
    for entry in state.round.roster:
        bet = state.bet_at(entry["seat"])
        if not entry["share"] or (entry["member"] in still_seated and not (bet and bet.ready)):
            return
    state.round.closes_at = timezone.now()
    store(state.round, "closes_at")


@sensitive_variables()
def end_round(state: RoomState, *, drop_all_as: str = "") -> None:
    """Reveal the locked room's round, settle every seat, and open the next round unless the room is closed."""
    ending, tournament = state.round, state.playing
    # Deleting a player locks their wallet first. Take locks in the same order here, to avoid a deadlock.
    wallets = lock_wallets(bet.player_id for bet in state.bets if bet.stakes_cents)
    players = Player.objects.in_bulk(wallets)
    read_seed = vault.read_round_seed if drop_all_as else vault.read_round_seed_to_deal
    ending.server_seed, ending.dealt_at = read_seed(ending.server_seed_hash), timezone.now()
    ending.client_seed = client_seed_from(entry["share"] for entry in ending.roster)
    if ending.client_seed:
        seeds = ending.server_seed, ending.client_seed, ending.number
        ending.cards, shoe = ending.table_definition.shoe.draw(ending.shoe, *seeds)
        ending.burn_card = shoe.burn_card if shoe else None
    # If this write fails, the seed is still secret, so the error must not quote it.
    with hiding_seeds(ending.server_seed):
        store(ending)
    vault.forget_round_seed(ending.server_seed_hash)

    members = {member.pk: member for member in state.members}
    for entry in ending.roster:
        member, bet = members.get(entry["member"]), state.bet_at(entry["seat"])
        if not member:
            continue
        if bet and bet.stakes_cents:
            if not bet.dropped and (drop_all_as or not entry["share"]):
                drop(bet, drop_all_as or Unseated.LEFT_OUT)
            player, wallet = players.get(bet.player_id), wallets.get(bet.player_id)
            if not (bet.dropped or tournament):
                member.net_cents += _settle(ending, bet, player, wallet)
            elif not bet.dropped and tournament and (refusal := chips.why_not_play(tournament, player, wallet)):
                drop(bet, refusal.code)
            member.last_own_round = ending.number
            store(member, "net_cents", "last_own_round")
        # A seat that sent no share must sit down again, unless its new commitment shows that it already has.
        if member.seat and not (entry["share"] or drop_all_as) and member.share_hash == entry["share_hash"]:
            member.unseated = Unseated.LEFT_OUT
            store(member, "unseated")
    if tournament:
        tournament.ended_early |= bool(state.room.closed_at)
        chips.settle_hand(tournament, ending, state.bets, is_void=bool(drop_all_as))
    begin_showing(state)
    if not state.room.closed_at:
        state.round, state.bets = open_round(state.room, ending, state.playing), []


def _settle(dealt: Round, bet: Bet, player: Player | None, wallet: Wallet | None) -> int:
    """Pay a seat or drop its wagers, and return its net in cents."""
    outcome = settle_bet(dealt, bet, player, wallet)
    if isinstance(outcome, RefusalError):
        drop(bet, outcome.code)
        return 0
    return outcome.verdict.net_cents


def drop(bet: Bet, reason: str) -> None:
    bet.dropped = reason
    store(bet, "dropped")


def unseat(member: Member, reason: Unseated) -> None:
    member.seat, member.unseated = None, reason
    store(member, "seat", "unseated")


def retire_room_seeds() -> int:
    """Cancel every open round after a restore, a failover or a leak, and return the number of rooms.

    The shares that those rounds were waiting for may be known by now, so everyone must sit down again with a new one.
    """
    keys = list(Room.objects.filter(closed_at=None).values_list("pk", flat=True))
    for key in keys:
        with locked_room(key) as state:
            if state.room.closed_at:
                continue
            for entry in state.round.roster:
                entry["share"] = None
            seated = state.seated
            end_round(state, drop_all_as=Unseated.SEEDS_RETIRED)
            for member in seated:
                unseat(member, Unseated.SEEDS_RETIRED)
            state.room.seeds_retired_at = timezone.now()
            store(state.room, "seeds_retired_at")
            # The host may have closed joining since the backup was made, and a leaked database holds the code.
            withdraw_code(state.room)
    return len(keys)
