"""Reading the table's form, in which each spot is a field holding Coins as typed."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from casino.baccarat.spots import Spot
from casino.baccarat.tables import ALL_SPOTS
from casino.baccarat.wagers import MIN_FELT_CENTS, Wager, repeated_spot, total_stake_cents
from fairness.seeds import read_commitment
from ganbate.money import format_coins, parse_coins
from ganbate.refusals import RefusalError, excerpt

_FIELDS = {"csrfmiddlewaretoken", "request_key", "server_seed_hash", *ALL_SPOTS}


@dataclass(frozen=True, slots=True)
class DealRequest:
    wagers: list[Wager]
    request_key: str
    server_seed_hash: str


def read_deal_request(form: QueryDict) -> DealRequest:
    if unknown := sorted(set(form) - _FIELDS):
        raise RefusalError("unknown_spot", _("There is no spot %(typed)s.") % {"typed": excerpt(unknown[0])})
    wagers = read_wagers(form)
    return DealRequest(wagers, form.get("request_key", ""), read_commitment(form.get("server_seed_hash", "")))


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
