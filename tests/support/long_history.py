"""Run as a program: makes a guest with many deals in a server's database, and prints their token."""

import os
import sys

import django


def make_guest(deals):
    from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
    from casino.settlement.batch import Batch
    from casino.settlement.new_players import set_up_player
    from fairness.seed_pairs import rotate_seed_pair
    from ganbate.accounts.tokens import create_token
    from ganbate.accounts.wallets import locked_wallet
    from tests.support.play import wagers

    guest = set_up_player()
    layout = wagers(banker=1, tie=0, player_pair=0, banker_pair=0, either_pair=0, perfect_pair=0, player_bonus=0)
    for _ in range(deals // 1_000):
        with locked_wallet(guest) as wallet:
            batch = Batch(guest, wallet, SINGLE_DECK, None)
            for _ in range(1_000):
                batch.play(layout)
            batch.write()
    rotate_seed_pair(player=guest, client_seed="mine")
    return create_token(player=guest, label="tests")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "ganbate.settings"
    django.setup()
    print(make_guest(int(sys.argv[1])))
