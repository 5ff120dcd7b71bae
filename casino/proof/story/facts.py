"""The values that decide one deal's cards, whether it was played alone or in a room, or is the example."""

from dataclasses import dataclass

from casino.baccarat.cards import DECK_SIZE
from casino.baccarat.shoe import CARDS_PER_DEAL
from casino.baccarat.table import Table
from casino.baccarat.tableau import Hands, play_hands
from casino.baccarat.tables import DEFAULT_TABLE
from casino.models import Deal
from fairness import stream

_EXAMPLE_SERVER_SEED = "5be1c07d93a2486fb1e4d8027c6a39f5e80b47d2a916c3f7048d5eb2971fa6c3"
_EXAMPLE_CLIENT_SEED = "an example"


@dataclass(frozen=True, slots=True)
class Facts:
    table: Table
    commitment: str
    # This is None while the deal is sealed.
    server_seed: str | None
    client_seed: str
    nonce: int
    hands: Hands
    unseen: str | None = None
    # In a room, these are the players' shares that made the client seed, in seat order.
    shares: tuple[str, ...] = ()


def facts_of(deal: Deal) -> Facts:
    table, hands = deal.table_definition, deal.hands
    if played := deal.round:
        shares = tuple(entry["share"] for entry in played.roster if entry["share"])
        seeds = played.server_seed_hash, played.server_seed, played.client_seed
        return Facts(table, *seeds, played.number, hands, played.unseen, shares)
    seeds = deal.seed_pair.server_seed_hash, deal.seed_pair.revealed_seed, deal.seed_pair.client_seed
    return Facts(table, *seeds, deal.nonce, hands, deal.unseen)


def example_facts() -> Facts:
    """Return a deal that nobody played, for a visitor who has none of their own."""
    seeds = _EXAMPLE_SERVER_SEED, _EXAMPLE_CLIENT_SEED
    draws = stream.draw(stream.numbers(*seeds, 0, CARDS_PER_DEAL), DEFAULT_TABLE.shoe.decks * DECK_SIZE)
    hands = play_hands([draw.item % DECK_SIZE for draw in draws])
    return Facts(DEFAULT_TABLE, stream.commitment(_EXAMPLE_SERVER_SEED), *seeds, 0, hands)
