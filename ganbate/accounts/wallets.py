"""Changing balances. Every change is made under the wallet's lock, and is written to the ledger."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from ganbate import metrics
from ganbate.accounts.models import STARTING_CENTS, TOP_UP_BELOW_CENTS, LedgerEntry, Player, Wallet
from ganbate.accounts.play_limits import check_may_play
from ganbate.accounts.players import locked_player
from ganbate.db import prepared
from ganbate.db.prepared import Prepared, Slot
from ganbate.db.transactions import write_transaction
from ganbate.live import tell_sockets
from ganbate.money import format_coins
from ganbate.refusals import ForbiddenError, RefusalError

MAX_ADJUSTMENT_CENTS = 10_000_000_00

_LOCKED_WALLET = Prepared(Wallet.objects.select_for_update().filter(player=Slot("player")))


class NoWalletError(ForbiddenError):
    def __init__(self) -> None:
        super().__init__("age_not_confirmed", _("Confirm at the table that you are 18 or over to play."))


@contextmanager
def locked_wallet(
    player: Player, *, cause: str = "", reads: "Sequence[Prepared[Any]]" = (), **values: object
) -> Iterator[Wallet]:
    """Lock a player's wallet for one transaction, in which nothing else can touch their Coins or seeds.

    After the commit, their open tabs are told of the change. `cause` names the request, so that the tab which sent it
    can ignore the message. On PostgreSQL, `reads` share the lock's round trip, and `values` fill their slots.
    """
    with write_transaction(), ExitStack() as ahead:
        with metrics.timing_lock_wait("wallet"):
            ahead.enter_context(prepared.read_ahead((_LOCKED_WALLET, *reads), player=player.pk, **values))
            wallet = _LOCKED_WALLET.first(player=player.pk)
        if not wallet:
            raise NoWalletError
        yield wallet
        tell_changed(player.pk, cause)


def lock_wallet(player: Player) -> Wallet:
    """Lock a player's wallet for the rest of the caller's transaction."""
    if not (wallet := _lock(player.pk)):
        raise NoWalletError
    return wallet


def lock_wallets(player_ids: Iterable[int]) -> dict[int, Wallet]:
    """Lock several wallets, always in the same order so that callers cannot deadlock. Deleted players are skipped."""
    return {key: wallet for key in sorted(player_ids) if (wallet := _lock(key))}


def _lock(player_id: int) -> Wallet | None:
    with metrics.timing_lock_wait("wallet"):
        return _LOCKED_WALLET.first(player=player_id)


def tell_changed(player_id: int, cause: str) -> None:
    tell_sockets(player_id, {"type": "player.changed", "cause": cause})


def post_entries(wallet: Wallet, entries: Sequence[LedgerEntry], *, also_save: Sequence[str] = ()) -> None:
    """Write entries to a locked wallet's ledger and move its balance by them."""
    for entry in entries:
        wallet.balance_cents += entry.amount_cents
        entry.player_id = wallet.player_id
        entry.balance_cents = wallet.balance_cents
    prepared.insert(entries)
    prepared.update(wallet, "balance_cents", *also_save)


def open_wallet(*, player: Player) -> bool:
    """Give a player their starting Coins, once. Return whether this call did so."""
    with locked_player(player):
        wallet, opened = Wallet.objects.get_or_create(player=player)
        if opened:
            _fill(wallet, LedgerEntry.Kind.WELCOME)
        return opened


def top_up(*, player: Player) -> Wallet:
    with locked_wallet(player) as wallet:
        check_may_play(player, wallet, timezone.now())
        if not wallet.can_top_up:
            raise RefusalError(
                "top_up_not_needed",
                _("The free top-up is for a balance below %(threshold)s Coins. You have %(balance)s.")
                % {"threshold": format_coins(TOP_UP_BELOW_CENTS), "balance": format_coins(wallet.balance_cents)},
            )
        _fill(wallet, LedgerEntry.Kind.TOP_UP)
        return wallet


def adjust_balance(*, player: Player, amount_cents: int, reason: str) -> None:
    """Grant Coins on the staff's behalf, or remove them if the amount is negative."""
    if not reason.strip():
        raise RefusalError("reason_required", "Give a reason. The player sees it on their statement.")
    if not 0 < abs(amount_cents) <= MAX_ADJUSTMENT_CENTS:
        raise RefusalError(
            "invalid_amount", f"An adjustment is from 0.01 to {format_coins(MAX_ADJUSTMENT_CENTS)} Coins."
        )
    with locked_wallet(player) as wallet:
        if wallet.balance_cents + amount_cents < 0:
            raise RefusalError("insufficient_coins", f"The player has only {format_coins(wallet.balance_cents)} Coins.")
        kind, now = LedgerEntry.Kind.ADJUSTMENT, timezone.now()
        post_entries(wallet, [LedgerEntry(kind=kind, amount_cents=amount_cents, reason=reason, created_at=now)])


def _fill(wallet: Wallet, kind: LedgerEntry.Kind) -> None:
    amount_cents = STARTING_CENTS - wallet.balance_cents
    post_entries(wallet, [LedgerEntry(kind=kind, amount_cents=amount_cents, created_at=timezone.now())])
