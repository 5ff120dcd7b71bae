"""Card names in English, for people who read the API's answers.

The names go in a separate field, so that a hand looks the same in the API as in an export.
"""

from collections.abc import Iterable
from functools import cache

from django.utils import translation

from casino.baccarat.cards import DECK_SIZE, card_name
from casino.models import Deal
from casino.serializers import Record, serialize_deal


@cache
def _english_names() -> tuple[str, ...]:
    with translation.override(None):
        return tuple(map(card_name, range(DECK_SIZE)))


def names_of(cards: Iterable[int]) -> list[str]:
    names = _english_names()
    return [names[card] for card in cards]


def with_card_names(record: Record) -> Record:
    """Add `card_names` to a deal or a round. It is null if the round has no cards yet."""
    player, banker = record["player"], record["banker"]
    record["card_names"] = player and {"player": names_of(player["cards"]), "banker": names_of(banker["cards"])}
    return record


def named_deal(deal: Deal) -> Record:
    return with_card_names(serialize_deal(deal))
