"""Making a deal public, finding it by its token, and taking it back."""

import secrets

from django.utils.translation import gettext as _

from casino.models import Deal, PublicDeal
from ganbate.accounts import tombstones
from ganbate.accounts.models import without_deleted
from ganbate.accounts.wallets import locked_wallet
from ganbate.db.transactions import write_transaction
from ganbate.refusals import ConflictError, RefusalError
from ganbate.text import pasted_code

TOKEN_BYTES = 16
# "Download my data" lists all public deals on one line, which must stay short enough for the verifiers to read.
MAX_PUBLIC_DEALS = 500


def publish_deal(deal: Deal) -> PublicDeal:
    """Give a deal a public address, unless it has one. A token is never issued twice."""
    if deal.round_id:
        raise ConflictError("room_deal", _("A deal in a room cannot be made public, because the room is private."))
    if not deal.seed_pair.retired_at:
        raise ConflictError(
            "deal_sealed", _("This deal is still sealed. Prove it first, and then it can be made public.")
        )
    # The lock keeps this from adding a row for a player who is being deleted.
    with locked_wallet(deal.player):
        if deal.player.public_deals.exclude(deal=deal).count() >= MAX_PUBLIC_DEALS:
            raise RefusalError(
                "too_many_public_deals",
                _("You can have %(most)s public deals. Take one back first; a filter on My deals lists them.")
                % {"most": MAX_PUBLIC_DEALS},
            )
        fresh = {"player": deal.player, "token": secrets.token_hex(TOKEN_BYTES)}
        return PublicDeal.objects.get_or_create(deal=deal, defaults=fresh)[0]


def take_back(deal: Deal) -> None:
    with write_transaction():
        public = PublicDeal.objects.filter(deal=deal)
        tombstones.add(map(tombstones.of_link, public.values_list("token", flat=True)))
        public.delete()


def public_deal_at(token: str) -> PublicDeal | None:
    return without_deleted(PublicDeal.objects.select_related("deal__pair")).filter(token=pasted_code(token)).first()
