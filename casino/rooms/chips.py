"""Checking and paying a tournament's wagers. Chips live in the tournament's row, and never in a wallet or a deal."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.tournament import chips_after
from casino.baccarat.wagers import Wager, total_stake_cents
from casino.models import Bet, Member, Round, RoundState, Tournament
from casino.rooms.state import RoomState, store
from casino.settlement.checks import is_closed, table_closed
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.play_limits import check_may_play
from ganbate.accounts.wallets import NoWalletError
from ganbate.money import format_coins
from ganbate.refusals import ConflictError, RefusalError


def check_meant_for(state: RoomState, tournament_number: int | None) -> None:
    """Refuse wagers that were meant for Coins if the round is played for chips, and the reverse."""
    if tournament_number == (state.playing and state.playing.number):
        return
    if state.playing:
        detail = _("A tournament has begun, so those wagers were not placed. Bet again, with its chips.")
    else:
        detail = _("That tournament is over, so those wagers were not placed.")
    raise ConflictError("wrong_tournament", detail)


def check_takes_part(tournament: Tournament, member: Member) -> None:
    if not tournament.entrant_of(member):
        raise ConflictError("not_in_tournament", _("This tournament began without you. You join the next one."))
    if not tournament.chips_of(member):
        raise ConflictError("out_of_chips", _("You are out of chips. You can watch the rest of the tournament."))


def check_chip_bet(state: RoomState, tournament: Tournament, member: Member, wagers: Sequence[Wager]) -> None:
    """Refuse wagers that the seat's chips do not cover, or that would begin a hand during a pause."""
    if tournament.paused_at and state.round.state is RoundState.WAITING:
        raise ConflictError("tournament_paused", _("The host has paused the tournament."))
    stake_cents, chips_cents = total_stake_cents(wagers), tournament.chips_of(member)
    if stake_cents > chips_cents:
        raise RefusalError(
            "insufficient_chips",
            _("Too few chips: the stake is %(stake)s and you have %(chips)s.")
            % {"stake": format_coins(stake_cents), "chips": format_coins(chips_cents)},
        )


def why_not_play(tournament: Tournament, player: Player | None, wallet: Wallet | None) -> RefusalError | None:
    """Return why a player may not stake chips now. Breaks and suspensions hold, but daily limits are for Coins."""
    if not (player and wallet):
        return NoWalletError()
    try:
        check_may_play(player, wallet, timezone.now())
    except RefusalError as refusal:
        return refusal
    return table_closed() if is_closed(tournament.table_definition) else None


def settle_hand(tournament: Tournament, dealt: Round, bets: Sequence[Bet], *, is_void: bool) -> None:
    """Move every seat's chips by a round that has just been dealt, and finish the tournament if it is over."""
    if dealt.cards and not is_void:
        _pay(tournament, dealt, [bet for bet in bets if bet.stakes_cents and not bet.dropped])
    else:
        dealt.tournament = tournament.next_hand | {"hand": None}
    store(dealt, "tournament", "chip_wagers")
    has_run_its_course = tournament.played == tournament.hands or not any(
        entrant["chips_cents"] for entrant in tournament.entrants
    )
    if has_run_its_course or tournament.ended_early:
        tournament.last_round, tournament.paused_at = dealt.number, None
        tournament.ended_early = not has_run_its_course
    store(tournament)


def _pay(tournament: Tournament, dealt: Round, bets: Sequence[Bet]) -> None:
    paid = {bet.seat: pay_wagers(dealt.table_definition, dealt.hands, bet.wagers) for bet in bets}
    dealt.chip_wagers = {
        str(seat): [[str(spot), stake, payout] for spot, stake, payout in wagers] for seat, wagers in paid.items()
    }
    for entrant in tournament.entrants:
        wagers = paid.get(entrant["seat"], ())
        entrant["chips_cents"] = chips_after(
            entrant["chips_cents"], sum(each.stake_cents for each in wagers), sum(each.payout_cents for each in wagers)
        )
    tournament.played += 1
