"""Reading the table's form, in which each spot is a field holding Coins as typed."""

import re
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from casino.baccarat.spots import Spot
from casino.baccarat.tables import ALL_SPOTS
from casino.baccarat.wagers import MIN_FELT_CENTS, Wager, repeated_spot, total_stake_cents
from fairness.seeds import read_commitment
from ganbate.money import format_coins, parse_coins
from ganbate.refusals import RefusalError, excerpt

_FIELDS = {"csrfmiddlewaretoken", "request_key", "server_seed_hash", "free_hands", "shoe_number", *ALL_SPOTS}
# No shoe lasts this many hands, so asking for them deals the rest of it.
MOST_FREE_HANDS = 200


@dataclass(frozen=True, slots=True)
class DealRequest:
    wagers: list[Wager]
    request_key: str
    server_seed_hash: str
    # A free hand has no wagers. Only a request for several names its shoe.
    hands: int = 1
    shoe_number: int = 0


def read_deal_request(form: QueryDict) -> DealRequest:
    if unknown := sorted(set(form) - _FIELDS):
        raise RefusalError("unknown_spot", _("There is no spot %(typed)s.") % {"typed": excerpt(unknown[0])})
    # With no script, the button for a free hand also sends whatever the spots' fields hold. They are not played.
    wagers = [] if "free_hands" in form else read_wagers(form)
    key, commitment = form.get("request_key", ""), read_commitment(form.get("server_seed_hash", ""))
    hands = _whole_number(form.get("free_hands", "1"))
    if not 1 <= hands <= MOST_FREE_HANDS:
        detail = _("Ask for 1 to %(most)s free hands.") % {"most": MOST_FREE_HANDS}
        raise RefusalError("invalid_free_hands", detail)
    shoe_number = _whole_number(form.get("shoe_number", ""))
    if hands > 1 and not shoe_number:
        raise RefusalError(
            "invalid_free_hands", _("Several free hands need the number of their shoe. Reload the page.")
        )
    return DealRequest(wagers, key, commitment, hands, shoe_number)


def _whole_number(typed: str) -> int:
    return int(typed) if re.fullmatch("[0-9]{1,9}", typed) else 0


def read_wagers(form: QueryDict) -> list[Wager]:
    wagers = [Wager(spot, cents) for spot in ALL_SPOTS if spot in form and (cents := _stake_cents(form, spot))]
    if total_stake_cents(wagers) < MIN_FELT_CENTS:
        raise below_minimum()
    return wagers


def below_minimum() -> RefusalError:
    detail = _("Put at least %(amount)s Coin on the felt.") % {"amount": format_coins(MIN_FELT_CENTS)}
    return RefusalError("below_minimum", detail)


def _stake_cents(form: QueryDict, spot: Spot) -> int:
    if len(form.getlist(spot)) > 1:
        raise repeated_spot(spot)
    try:
        return parse_coins(form.get(spot, ""))
    except RefusalError as refusal:
        raise refusal.about(spot.label) from None
