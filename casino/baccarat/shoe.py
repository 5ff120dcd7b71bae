"""From seeds to the six cards of a deal. The shoe is whole again every time."""

from casino.baccarat.cards import DECK_SIZE
from casino.baccarat.tableau import Hands, play_hands
from casino.baccarat.tables import Table
from fairness import stream

CARDS_PER_DEAL = 6


def draw_from_shoe(table: Table, server_seed: str, client_seed: str, nonce: int) -> list[stream.Draw]:
    return stream.draw(stream.numbers(server_seed, client_seed, nonce, CARDS_PER_DEAL), table.shoe_size)


def card_of(draw: stream.Draw) -> int:
    return draw.item % DECK_SIZE


def draw_cards(table: Table, server_seed: str, client_seed: str, nonce: int) -> list[int]:
    return [card_of(draw) for draw in draw_from_shoe(table, server_seed, client_seed, nonce)]


def deal_hands(table: Table, server_seed: str, client_seed: str, nonce: int) -> Hands:
    return play_hands(draw_cards(table, server_seed, client_seed, nonce))
