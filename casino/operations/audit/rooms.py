"""Checking rooms: their rounds, sealed seeds, bets and each member's net.

No finding quotes stored text or replayed cards, which could be secret. A deleted player's rows are skipped, because
their removal may be half done.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import chain, islice

from django.db.models import F, QuerySet, Sum
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from casino.models import Bet, Room, Round, room_deals
from casino.operations.audit.deals import ROWS_AT_A_TIME, Report
from casino.operations.audit.shoes import ShoeChain, has_possible_shoe
from casino.operations.audit.tournaments import TournamentCheck
from casino.rooms.chores import ROOMS_KEPT_DAYS
from fairness import vault
from fairness.models import SealedRoundSeed
from fairness.shares import client_seed_from
from fairness.stream import commitment
from ganbate.accounts.models import without_deleted


def check_room(room: Room, report: Report) -> None:
    next_number = open_rounds = 0
    shoes, tournaments = ShoeChain(), TournamentCheck(room, report)
    for page in _pages(room.rounds.order_by("number")):
        for played in page:
            row = _name_of(played)
            if played.number != next_number:
                report(row, f"number should be {next_number}")
            if played.table != tournaments.table_of(played):
                report(row, "table is not the room's")
            if open_rounds:
                report(row, "comes after a round that is still open")
            next_number, open_rounds = played.number + 1, open_rounds + (not played.dealt_at)
            is_sound = _check_round(played, report)
            for problem in chain(shoes.problems(played, is_sound=is_sound), tournaments.problems(played)):
                report(row, problem)
        _check_bets(room, page, report)
        tournaments.check_bets(page)
    if open_rounds != (wanted := 0 if room.closed_at else 1):
        report("rounds", f"the count of open ones is {open_rounds}, should be {wanted}")
    elif not next_number:
        report("rounds", "there is none")
    tournaments.finish()
    _check_tallies(room, report)


def check_round_of_purged_room(played: Round, report: Report) -> None:
    if not played.dealt_at:
        report(_name_of(played), "is still open")
    _check_round(played, report)


def check_sealed_seeds(report: Report) -> None:
    awaited = Round.objects.filter(dealt_at=None).values("server_seed_hash")
    if orphans := vault.count_round_seeds_except(awaited):
        report("sealed seeds", f"the count of those with no open round is {orphans}, should be 0")


def _pages(rounds: QuerySet[Round]) -> Iterator[list[Round]]:
    rows = rounds.iterator(ROWS_AT_A_TIME)
    while page := list(islice(rows, ROWS_AT_A_TIME)):
        yield page


def _name_of(played: Round) -> str:
    return f"round {played.pk}, number {played.number}"


def _check_round(played: Round, report: Report) -> bool:
    """Report a round's problems, and return whether it has none."""
    problems = problems_of_round(played)
    for problem in problems:
        report(_name_of(played), problem)
    return not problems


@sensitive_variables()
def problems_of_round(played: Round) -> list[str]:
    if not has_possible_shoe(played):
        return ["its shoe is not one that its table can have"]
    try:
        return [*_roster_problems(played), *(_dealt_problems if played.dealt_at else _open_problems)(played)]
    except (AttributeError, LookupError, TypeError, ValueError):
        return ["its table, roster or seeds cannot be read as a round's"]


@sensitive_variables()
def _roster_problems(played: Round) -> Iterator[str]:
    seats = [int(entry["seat"]) for entry in played.roster]
    if seats != sorted(set(seats)):
        yield "its roster is not in seat order, or has a seat twice"
    for seat, entry in zip(seats, played.roster, strict=True):
        if entry["share"] is not None and commitment(entry["share"]) != entry["share_hash"]:
            yield f"the share of seat {seat} does not match its commitment"


@sensitive_variables()
def _dealt_problems(played: Round) -> Iterator[str]:
    client_seed = client_seed_from(entry["share"] for entry in played.roster)
    if played.client_seed != client_seed:
        yield "its client seed does not follow from its shares"
    if commitment(played.server_seed) != played.server_seed_hash:
        yield "its server seed is missing or does not match its commitment"
        return
    cards: list[int] = []
    shoe = None
    if client_seed:
        cards, shoe = played.table_definition.shoe.draw(played.shoe, played.server_seed, client_seed, played.number)
    if played.cards != cards:
        yield "cards differs from the replay"
    if played.burn_card != (shoe and shoe.burn_card):
        yield "burn_card differs from the replay"


@sensitive_variables()
def _open_problems(played: Round) -> Iterator[str]:
    server_seed = ""
    with suppress(SealedRoundSeed.DoesNotExist):
        server_seed = vault.read_round_seed(played.server_seed_hash)
    if commitment(server_seed) != played.server_seed_hash:
        yield "its sealed seed is missing or does not match its commitment"
    if played.client_seed or played.cards or played.burn_card is not None:
        yield "is open, but has a client seed or cards"


def _check_bets(room: Room, rounds: Sequence[Round], report: Report) -> None:
    """Check that each played bet has one deal, and each deal one bet, with the same round, seat and player."""
    dealt = [played.pk for played in rounds if played.dealt_at and not played.tournament]
    deals = {
        (deal.round_id, deal.seat, deal.player_id): deal
        for deal in without_deleted(room_deals().filter(round__in=[played.pk for played in rounds]))
    }
    for bet in without_deleted(Bet.objects.filter(round__in=dealt)).order_by("pk"):
        deal = deals.pop((bet.round_id, bet.seat, bet.player_id), None)
        row, was_played = f"round {bet.round_id}, bet {bet.pk}", bet.stakes_cents and not bet.dropped
        if was_played and not deal:
            report(row, "has no deal")
        elif deal and not was_played:
            report(row, f"was dropped or has no wagers, but has deal {deal.public_id}")
        elif deal and bet.stakes_cents != [wager[:2] for wager in deal.wagers]:
            report(row, f"its stakes are not those of deal {deal.public_id}")
    if not _may_have_lost_bets(room):
        for deal in deals.values():
            report(f"round {deal.round_id}, deal {deal.public_id}", "has no bet")


def _may_have_lost_bets(room: Room) -> bool:
    """Return whether the room may be half deleted. A purge closes an old room, and then deletes its bets in steps."""
    return bool(room.closed_at) and room.active_at < timezone.now() - timedelta(ROOMS_KEPT_DAYS)


def _check_tallies(room: Room, report: Report) -> None:
    by_player = without_deleted(room_deals().filter(round__room=room)).values_list("player")
    nets_cents = dict(by_player.annotate(net_cents=Sum(F("payout_cents") - F("stake_cents"))))
    for member in without_deleted(room.members.all()).order_by("pk"):
        if member.net_cents != (right := nets_cents.pop(member.player_id, 0)):
            report(f"member {member.pk}", f"net_cents is {member.net_cents}, its deals give {right}")
    for player_pk in nets_cents:
        report(f"player {player_pk}", "has deals here, but is no member")
