"""Giving someone who has confirmed their age all that they need to play."""

from fairness.seed_pairs import open_first_seed_pair
from ganbate.accounts.models import Player
from ganbate.accounts.players import create_guest
from ganbate.accounts.wallets import open_wallet
from ganbate.db.transactions import write_transaction


def set_up_player(*, player: Player | None = None) -> Player:
    """Give a player, or else a new guest, a wallet and a seed pair. A player who has them already is unchanged."""
    with write_transaction():
        player = player or create_guest()
        if open_wallet(player=player):
            open_first_seed_pair(player=player)
    return player
