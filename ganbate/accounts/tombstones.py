"""Tombstones, which stop a restore from bringing back a deleted player, a revoked token, or an ended link or room.

Each leaves the hash of its random id, with no name or time. A restore removes whatever in the backup matches one.
"""

import hashlib
from collections.abc import Iterable
from uuid import UUID

from ganbate.accounts.models import Tombstone


def of_player(public_id: UUID) -> str:
    return hashlib.sha256(f"player:{public_id}".encode()).hexdigest()


def of_token(digest: str) -> str:
    return hashlib.sha256(f"token:{digest}".encode()).hexdigest()


def of_link(code: str) -> str:
    return hashlib.sha256(f"link:{code}".encode()).hexdigest()


def of_room(public_id: UUID) -> str:
    return hashlib.sha256(f"room:{public_id}".encode()).hexdigest()


def add(digests: Iterable[str]) -> None:
    """Store tombstones, in the transaction that removes what they stand for."""
    Tombstone.objects.bulk_create((Tombstone(digest) for digest in digests), batch_size=500, ignore_conflicts=True)
