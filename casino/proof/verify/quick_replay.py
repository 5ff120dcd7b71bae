"""A fast replay for checking exports. Building the engine's objects costs more than the hashing, so this skips them.

The rules still come from the engine's own functions, through lookup tables. A test checks that both give the same.
"""

import struct
from functools import cache

from casino.baccarat.cards import DECK_SIZE, points_of, value_of
from casino.baccarat.outcome import Outcome, Pairing, pairing_of
from casino.baccarat.payouts import prices_for
from casino.baccarat.tableau import banker_draws, is_natural, player_draws
from casino.baccarat.tables import TABLES
from fairness import stream

_DECK = range(DECK_SIZE)
_VALUES = [value_of(card) for card in _DECK]
_SHOE_SIZES = {slug: table.shoe.size for slug, table in TABLES.items()}
_six_numbers = struct.Struct(">6I").unpack_from


def quick_draw(table: str, server_seed: str, client_seed: str, nonce: int) -> list[int]:
    remaining, cards = _SHOE_SIZES[table], []
    moved: dict[int, int] = {}
    for number in _six_numbers(stream.block(server_seed, client_seed, nonce)):
        position = (number * remaining) >> 32
        remaining -= 1
        cards.append(moved.get(position, position) % DECK_SIZE)
        moved[position] = moved.get(remaining, remaining)
    return cards


def cards_in_drawn_order(player: list[int], banker: list[int]) -> list[int]:
    """Return six cards in the order drawn. A missing third card becomes card 0, a fault if the rules draw it."""
    return [player[0], banker[0], player[1], banker[1], *(player[2:] or [0]), *(banker[2:] or [0])]


def quick_play(table: str, cards: list[int]) -> tuple[list[object], dict[str, int]]:
    """Return [Player's cards, points, Banker's cards, points, winner] for six cards, and each spot's multiplier."""
    player, banker, openings = cards[0:4:2], cards[1:4:2], _openings(table)
    player_points, player_pairing = openings[player[0]][player[1]]
    banker_points, banker_pairing = openings[banker[0]][banker[1]]
    natural = is_natural(player_points) or is_natural(banker_points)
    third_value = None
    if not natural and player_draws(player_points):
        player.append(cards[4])
        third_value = _VALUES[cards[4]]
        player_points = (player_points + third_value) % 10
    if not natural and banker_draws(banker_points, third_value):
        banker.append(cards[5])
        banker_points = (banker_points + _VALUES[cards[5]]) % 10
    winner, multipliers = _settled(
        table, (player_points, banker_points, len(player), len(banker), player_pairing, banker_pairing)
    )
    return [player, player_points, banker, banker_points, winner], multipliers


@cache
def _openings(table: str) -> list[list[tuple[int, Pairing]]]:
    rules = TABLES[table]
    return [
        [(points_of((first, second)), pairing_of(first, second, rules.perfect_by)) for second in _DECK]
        for first in _DECK
    ]


@cache
def _settled(table: str, fields: tuple[int, int, int, int, Pairing, Pairing]) -> tuple[str, dict[str, int]]:
    """Return an outcome's winner and multipliers. A table has a few thousand outcomes, which bounds the cache."""
    outcome = Outcome(*fields)
    return outcome.winner.value, {str(spot): price for spot, price in prices_for(TABLES[table], outcome).items()}
