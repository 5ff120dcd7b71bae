"""From seeds to numbers: the commitment, the HMAC block and draws without replacement."""

import hashlib
import hmac
import struct
from collections.abc import Sequence
from typing import NamedTuple

NUMBERS_PER_BLOCK = 8


class Draw(NamedTuple):
    """One step of a draw, with the intermediate values that a verifier shows."""

    number: int
    remaining: int
    position: int
    item: int

    @property
    def fraction(self) -> float:
        """Return the number as a fraction of 1, for display. The draw itself uses integers only."""
        return self.number / 2**32


def commitment(server_seed: str) -> str:
    return hashlib.sha256(server_seed.encode()).hexdigest()


def block_message(client_seed: str, nonce: int, cursor: int = 0) -> str:
    return f"{client_seed}:{nonce}:{cursor}"


def block(server_seed: str, client_seed: str, nonce: int, cursor: int = 0) -> bytes:
    """Return one HMAC-SHA256 block of the stream. The key is the seed's text; its hex digits are not decoded."""
    return hmac.digest(server_seed.encode(), block_message(client_seed, nonce, cursor).encode(), "sha256")


def numbers(server_seed: str, client_seed: str, nonce: int, count: int) -> list[int]:
    """Return the first `count` unsigned 32-bit numbers of a nonce's stream."""
    found: list[int] = []
    while len(found) < count:
        cursor = len(found) // NUMBERS_PER_BLOCK
        found += struct.unpack(">8I", block(server_seed, client_seed, nonce, cursor))
    return found[:count]


def draw(stream_numbers: Sequence[int], size: int) -> list[Draw]:
    """Draw one of the items 0 to `size` − 1 for each number, without replacement.

    The number picks a position among the remaining items, and the last of them then moves into that position.
    """
    moved: dict[int, int] = {}  # This holds only the positions whose item has been replaced.
    draws = []
    for taken, number in enumerate(stream_numbers):
        remaining = size - taken
        position = (number * remaining) >> 32
        draws.append(Draw(number, remaining, position, moved.get(position, position)))
        moved[position] = moved.get(remaining - 1, remaining - 1)
    return draws
