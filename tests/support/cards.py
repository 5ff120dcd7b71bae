"""The cards that seeds give, without a database."""

from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import TABLES

FRESH_TABLES = {slug: table for slug, table in TABLES.items() if not table.has_running_shoe}
SHOE_TABLES = {slug: table for slug, table in TABLES.items() if table.has_running_shoe}


def draw_cards(table, server_seed, client_seed, nonce, shoe=None):
    return table.shoe.draw(shoe, server_seed, client_seed, nonce)[0]


def deal_hands(table, server_seed, client_seed, nonce, shoe=None):
    return play_hands(draw_cards(table, server_seed, client_seed, nonce, shoe))
