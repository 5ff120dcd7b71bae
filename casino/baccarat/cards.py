"""A card is an integer from 0 to 51: thirteen ranks, 2 to ace, in each of four suits."""

from collections.abc import Iterable

DECK_SIZE = 52
RANK_NAMES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king", "ace")
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")
RANK_VALUES = (2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 1)


def rank_of(card: int) -> int:
    return card % 13


def suit_of(card: int) -> int:
    return card // 13


def is_red(card: int) -> bool:
    return suit_of(card) in (1, 2)


def value_of(card: int) -> int:
    return RANK_VALUES[card % 13]


def points_of(cards: Iterable[int]) -> int:
    return sum(map(value_of, cards)) % 10


def card_name(card: int) -> str:
    return f"{RANK_NAMES[rank_of(card)]} of {SUIT_NAMES[suit_of(card)]}"
