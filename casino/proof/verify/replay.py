"""Replaying one deal from pasted values, with warnings where they differ from this site's records."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from casino.baccarat.cards import DECK_SIZE
from casino.baccarat.shoe import CARDS_PER_DEAL, RunningShoe, pile_of
from casino.baccarat.table import Table
from casino.baccarat.tableau import Hands, play_hands
from casino.baccarat.tables import TABLES
from casino.models import Deal, Round
from fairness import stream
from fairness.models import SeedPair
from fairness.seeds import is_standard_seed
from ganbate.accounts.models import without_deleted
from ganbate.refusals import RefusalError


class SeedCheck(StrEnum):
    MATCHES = "matches"
    DOES_NOT_MATCH = "does_not_match"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Verification:
    server_seed_hash: str
    message: str
    block: bytes
    draws: list[stream.Draw]
    # These are the cards that the draws pick from, in their order before the first draw.
    pile: list[int]
    cards: list[int]
    # Only a table with a running shoe has these two, and only a shoe's first hand has a burn card.
    unseen: str | None
    burn_card: int | None
    hands: Hands
    seed_check: SeedCheck
    warnings: list[str]


def read_unseen(table: Table, typed: str) -> str | None:
    """Return the unseen cards to deal from, or None at a table with a fresh shoe. Blank means a whole shoe."""
    if isinstance(table.shoe, RunningShoe):
        return table.shoe.read_unseen(typed)
    if typed.strip():
        detail = _(
            "“%(table)s” deals every hand from a whole shoe. Leave the unseen cards out, or choose another table."
        )
        raise RefusalError("invalid_unseen", detail % {"table": table.label})
    return None


def verify_deal(
    *,
    table: Table,
    server_seed: str,
    client_seed: str,
    nonce: int,
    server_seed_hash: str | None = None,
    unseen: str | None = None,
) -> Verification:
    """Replay a deal, and check its seed against `server_seed_hash` or else this site's retired seed pairs."""
    whole = str(table.shoe.decks) * DECK_SIZE
    unseen = (unseen or whole) if table.has_running_shoe else None
    computed_hash = stream.commitment(server_seed)
    retired = without_deleted(SeedPair.objects.filter(server_seed_hash=computed_hash)).exclude(retired_at=None).first()
    if server_seed_hash:
        seed_check = SeedCheck.MATCHES if computed_hash == server_seed_hash else SeedCheck.DOES_NOT_MATCH
    else:
        seed_check = SeedCheck.MATCHES if retired else SeedCheck.UNKNOWN

    warnings = [
        _mix_up(server_seed, server_seed_hash),
        _shape_warning(server_seed),
        _record_warning(retired, table, client_seed, nonce, unseen)
        if retired
        else _round_warning(computed_hash, unseen),
    ]
    pile, burns = pile_of(unseen or whole), unseen == whole
    draws = stream.draw(stream.numbers(server_seed, client_seed, nonce, CARDS_PER_DEAL + burns), len(pile))
    cards = [pile[draw.item] for draw in draws[:CARDS_PER_DEAL]]
    return Verification(
        server_seed_hash=computed_hash,
        message=stream.block_message(client_seed, nonce),
        block=stream.block(server_seed, client_seed, nonce),
        draws=draws,
        pile=pile,
        cards=cards,
        unseen=unseen,
        burn_card=pile[draws[-1].item] if burns else None,
        hands=play_hands(cards),
        seed_check=seed_check,
        warnings=[warning for warning in warnings if warning],
    )


def _mix_up(server_seed: str, server_seed_hash: str | None) -> str | None:
    if server_seed_hash and stream.commitment(server_seed_hash) == server_seed:
        return _("The server seed and its hash are in each other’s fields. Swap them and verify again.")
    committed_here = Q(server_seed_hash=server_seed) | Q(next_server_seed_hash=server_seed)
    if server_seed == server_seed_hash or without_deleted(SeedPair.objects.filter(committed_here)).exists():
        return _(
            "What you gave as the server seed is a commitment: the hash of a seed, not the seed. These cards "
            "are therefore not your deal’s. The seed itself is shown once its seed pair has been rotated."
        )
    return None


def _shape_warning(server_seed: str) -> str | None:
    if is_standard_seed(server_seed):
        return None
    shape = ngettext(
        "This site’s server seeds are 64 hex digits, and this one (%(count)s character) is not.",
        "This site’s server seeds are 64 hex digits, and this one (%(count)s characters) is not.",
        len(server_seed),
    ) % {"count": len(server_seed)}
    if server_seed != server_seed.strip():
        return shape + " " + _("It was used exactly as typed, the spaces around it included.")
    return shape + " " + _("It was used exactly as typed.")


def _record_warning(seed_pair: SeedPair, table: Table, client_seed: str, nonce: int, unseen: str | None) -> str | None:
    """Warn if the site used this seed with another client seed, nonce, table or shoe. A typo can look like cheating."""
    if client_seed != seed_pair.client_seed:
        return _("This site used that server seed with a different client seed, so it never dealt these cards.")
    dealt = Deal.objects.filter(pair=seed_pair, nonce=nonce).only("table", "unseen").first()
    if dealt is None:
        return _("That seed pair was rotated before it reached this nonce, so this site never dealt these cards.")
    if dealt.table != table.slug:
        warning = _("This site dealt that nonce at another table. Choose “%(table)s” to see its cards.")
        return warning % {"table": TABLES[dealt.table].label}
    return _shoe_warning(dealt.unseen, unseen)


def _round_warning(server_seed_hash: str, unseen: str | None) -> str | None:
    if not unseen:
        return None
    played = Round.objects.filter(server_seed_hash=server_seed_hash).exclude(dealt_at=None)
    return _shoe_warning(played.values_list("unseen", flat=True).first(), unseen)


def _shoe_warning(recorded: str | None, given: str | None) -> str | None:
    if recorded in (None, given):
        return None
    warning = _("This site dealt that hand from other unseen cards. To see its cards, give these: %(unseen)s")
    return warning % {"unseen": recorded}
