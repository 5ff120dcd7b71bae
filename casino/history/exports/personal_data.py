""" "Download my data": all that the site holds about a player, except hashes of secrets and unretired seeds."""

from collections.abc import Iterator
from dataclasses import asdict

from django.utils import timezone

from casino.history.exports.formats import format_with_rosters
from casino.history.exports.room_deals import room_deals_by_id
from casino.history.exports.snapshot import ROWS_PER_QUERY, export_records
from casino.models import Member
from casino.serializers import Record
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.play_limits import LimitKind, limit_of

_ACCOUNT = ("username", "email", "is_guest", "is_suspended", "date_joined", "last_login", "last_seen")
_WALLET = ("balance_cents", "opened_at", "break_until", "reminder_minutes")
_PUBLIC_DEAL = ("deal__public_id", "token", "created_at")
_MEMBERSHIP = ("name", "former_names", "seat", "is_host", "net_cents", "heard_at")
_ENTRY = ("id", "created_at", "kind", "amount_cents", "balance_cents", "deal_id")


def personal_records(player: Player) -> Iterator[Record]:
    wallet = Wallet.objects.filter(player=player).first()
    last_entry = _last_entry(player)
    yield {
        "type": "account",
        "format": format_with_rosters(player.deals.all()),
        **{name: getattr(player, name) for name in _ACCOUNT},
        **{name: getattr(wallet, name, None) for name in _WALLET},
        "limits": {kind: asdict(limit_of(wallet, kind, timezone.now())) for kind in LimitKind} if wallet else {},
        "api_tokens": list(player.api_tokens.values("label", "created_at")),
        "strategies": list(player.strategies.values("name", "rules", "base_bet_cents")),
        "public_deals": [
            {"deal_id": deal_id, "token": token, "created_at": created_at}
            for deal_id, token, created_at in player.public_deals.order_by("pk").values_list(*_PUBLIC_DEAL)
        ],
        # A room's code is left out, because it may be a new link that the player was not meant to have.
        "rooms": [
            {"id": member.room.public_id, **{name: getattr(member, name) for name in _MEMBERSHIP}, **_chips_of(member)}
            for member in player.memberships.select_related("room").order_by("pk")
        ],
    }
    yield from _ledger_and_deals(player, (*_ENTRY, "reason"), last_entry, has_wallet=bool(wallet))


def _chips_of(member: Member) -> Record:
    """Return a member's seat and chips in each of their room's tournaments, if they have played in any."""
    held = member.room.tournaments.order_by("number") if member.room.last_tournament else ()
    played = [
        {"number": each.number, "seat": entrant["seat"], "chips_cents": entrant["chips_cents"]}
        for each in held
        if (entrant := each.entrant_of(member))
    ]
    return {"tournaments": played} if played else {}


def full_export_records(player: Player) -> Iterator[Record]:
    """Yield every deal, in the layout of the personal data, which earlier verifiers read. Nothing names the player."""
    wallet = Wallet.objects.filter(player=player).first()
    last_entry = _last_entry(player)
    yield {
        "type": "account",
        "format": format_with_rosters(player.deals.all()),
        "balance_cents": wallet and wallet.balance_cents,
    }
    yield from _ledger_and_deals(player, _ENTRY, last_entry, has_wallet=bool(wallet))


def _last_entry(player: Player) -> int:
    """Fix where the ledger ends before the format is chosen, so that it brings no deal that needs a later format."""
    return player.ledger.order_by("pk").values_list("pk", flat=True).last() or 0


def _ledger_and_deals(
    player: Player, fields: tuple[str, ...], last_entry: int, *, has_wallet: bool
) -> Iterator[Record]:
    after = room_deal_count = 0
    ledger = player.ledger.filter(pk__lte=last_entry).order_by("pk")
    while entries := list(ledger.filter(pk__gt=after).values(*fields)[:ROWS_PER_QUERY]):
        after = entries[-1]["id"]
        # Older verifiers report a line of an unknown type as a fault, so a room's deal goes inside its ledger entry.
        in_rooms = room_deals_by_id([entry["deal_id"] for entry in entries if entry["deal_id"]])
        room_deal_count += len(in_rooms)
        for entry in entries:
            nested = {"room_deal": in_rooms[entry["deal_id"]]} if entry["deal_id"] in in_rooms else {}
            yield {"type": "ledger_entry", **entry, **nested}
    for record in export_records(player=player) if has_wallet else ():
        yield record | {"room_deals": room_deal_count} if record["type"] == "end" and room_deal_count else record
