"""Settling the seats of a room's round, all on the same cards."""

from collections.abc import Sequence

from casino.baccarat.table import Table
from casino.baccarat.wagers import Wager
from casino.models import Bet, Deal, Round
from casino.settlement.paying import Payer
from casino.settlement.reads import reads_of_a_seat
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.wallets import NoWalletError, tell_changed
from ganbate.refusals import RefusalError


def check_bet(player: Player, wallet: Wallet, table: Table, wagers: Sequence[Wager]) -> None:
    """Refuse wagers that would be dropped if their round were dealt now."""
    with reads_of_a_seat(player, table, to_pay=False):
        Payer(player, wallet, table).check(wagers)


def cause_of(room_pk: int | None) -> str:
    """Mark a wallet's change as this room's. Its pages ignore the change, since the balance comes with the cards."""
    return f"room:{room_pk}"


def settle_bet(dealt: Round, bet: Bet, player: Player | None, wallet: Wallet | None) -> Deal | RefusalError:
    """Pay one seat's wagers, or return why they are refused. Its wallet must be locked. Rooms give no rebate."""
    if not (player and wallet):
        return NoWalletError()
    with reads_of_a_seat(player, dealt.table_definition, to_pay=True):
        payer = Payer(player, wallet, dealt.table_definition)
        try:
            payer.check(bet.wagers)
        except RefusalError as refusal:
            return refusal
        deal = payer.pay(
            bet.wagers, dealt.cards, dealt.shoe, with_rebate=False, round_id=dealt.pk, seat=bet.seat, nonce=dealt.number
        )
    payer.write()
    tell_changed(player.pk, cause_of(dealt.room_id))
    return deal
