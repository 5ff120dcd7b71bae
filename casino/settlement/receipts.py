"""Receipts, which make retries safe: a request whose key was seen before gets its first answer and settles nothing."""

import hashlib
import json
import re
from dataclasses import fields
from typing import Any

from django.utils.translation import gettext as _

from casino.models import Deal, Receipt
from fairness.models import SeedPair
from ganbate.accounts.models import Player
from ganbate.db import prepared
from ganbate.db.prepared import Prepared, Slot
from ganbate.refusals import ConflictError, RefusalError

MAX_REQUEST_KEY_LENGTH = 255

RECEIPT = Prepared(Receipt.objects.filter(player=Slot("player"), key=Slot("key")))


def encode_request(*asked: object) -> str:
    """Return the JSON whose hash a receipt stores.

    If this encoding changed, the retry of a stored request would be refused as a different request.
    tests/vectors/receipts.json therefore fixes it.
    """
    return json.dumps(asked, default=_encode_dataclass)


def _encode_dataclass(value: Any) -> list[object]:
    """Encode a dataclass as the values of its `RECEIPT_FIELDS`, in order.

    Any other field is added by name, and only if it differs from its default. A new field therefore leaves the hashes
    of stored requests as they were.
    """
    others = {each.name: each.default for each in fields(value) if each.name not in value.RECEIPT_FIELDS}
    named = [{name: getattr(value, name)} for name in sorted(others) if getattr(value, name) != others[name]]
    return [getattr(value, name) for name in value.RECEIPT_FIELDS] + named


class KeyedRequest:
    """Finds or stores a request's receipt, under the wallet's lock. A request with no key has no receipt."""

    def __init__(self, player: Player, key: str | None, *asked: object) -> None:
        if key is not None and not re.fullmatch(f"[ -~]{{1,{MAX_REQUEST_KEY_LENGTH}}}", key):
            raise RefusalError(
                "invalid_request_key",
                _("A request key is 1 to %(most)s printable ASCII characters.") % {"most": MAX_REQUEST_KEY_LENGTH},
            )
        self._player, self._key = player, key
        self._fingerprint = hashlib.sha256(encode_request(*asked).encode()).hexdigest()[:32]

    def earlier_answer(self) -> tuple[list[Deal], str] | None:
        """Return the deals that this key settled and, for a run, why it stopped."""
        receipt = RECEIPT.first(player=self._player.pk, key=self._key) if self._key else None
        if not receipt:
            return None
        if receipt.fingerprint != self._fingerprint:
            raise ConflictError(
                "request_key_reused",
                _("This request key has already settled a different request, so nothing was dealt."),
            )
        nonces = receipt.first_nonce, receipt.first_nonce + receipt.deal_count - 1
        return list(receipt.pair.deals.filter(nonce__range=nonces).order_by("nonce")), receipt.stopped

    def keep(self, seed_pair: SeedPair, deal_count: int, stopped: str = "") -> None:
        """Record that the seed pair's last `deal_count` deals answered this request."""
        if self._key:
            receipt = prepared.new_row(
                Receipt,
                player_id=self._player.pk,
                key=self._key,
                fingerprint=self._fingerprint,
                pair_id=seed_pair.pk,
                first_nonce=seed_pair.nonce - deal_count,
                deal_count=deal_count,
                stopped=stopped,
            )
            prepared.insert([receipt])
