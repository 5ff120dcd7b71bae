"""Auditing every player and room in turn. They are independent, so each is read in a snapshot of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from casino.models import Room, Round
from casino.operations.audit import books, rooms, sequences
from casino.operations.audit.deals import ROWS_AT_A_TIME, Report, replayed_deals
from ganbate.accounts.models import Player
from ganbate.db.transactions import read_snapshot


@dataclass(slots=True)
class AuditTally:
    players: int = 0
    deals: int = 0
    findings: int = 0


def audit_database(on_finding: Callable[[str], None], on_step: Callable[[], object] = lambda: None) -> AuditTally:
    """Audit every player and room. `on_step` is called once for each player, deal and room."""
    tally = AuditTally()

    @contextmanager
    def auditing(subject: str) -> Iterator[Report]:
        def report(row: str, problem: str) -> None:
            tally.findings += 1
            on_finding(f"{subject}, {row}: {problem}")

        with read_snapshot():
            try:
                yield report
            except (TypeError, ValueError) as error:
                # SQLite lets a column hold any type. The message is withheld, since it may quote the value.
                report("rows", f"one holds a value of the wrong type ({type(error).__name__}); the rest were skipped")

    def count_deal() -> None:
        tally.deals += 1
        on_step()

    for pk in _keys(Player.objects.all()):
        with auditing(f"player {pk}") as report:
            if player := Player.objects.select_related("wallet").filter(pk=pk).first():
                tally.players += 1
                _check_player(player, report, count_deal)
        on_step()
    for pk in _keys(Room.objects.all()):
        with auditing(f"room {pk}") as report:
            if room := Room.objects.filter(pk=pk).first():
                rooms.check_room(room, report)
        on_step()
    for page in _pages_of_keys(Round.objects.filter(room=None)):
        with auditing("purged rooms") as report:
            for played in Round.objects.filter(pk__in=page).order_by("pk"):
                rooms.check_round_of_purged_room(played, report)
    with auditing("rooms") as report:
        rooms.check_sealed_seeds(report)
    with auditing("sequences") as report:
        sequences.check_sequences(report)
    return tally


def _check_player(player: Player, report: Report, on_deal: Callable[[], object]) -> None:
    deals = books.with_charts_checked(player, replayed_deals(player, report, on_deal), report)
    books.check_daily_totals(player, deals, report)
    books.check_balance(player, report)
    books.check_deal_entries(player, report)
    books.check_references(player, report)


def _keys(rows: QuerySet[Any]) -> Iterator[int]:
    return (pk for page in _pages_of_keys(rows) for pk in page)


def _pages_of_keys(rows: QuerySet[Any]) -> Iterator[list[int]]:
    """Yield the rows' keys a page at a time. One open cursor would keep a snapshot open for the whole audit."""
    pks = rows.order_by("pk").values_list("pk", flat=True)
    page = list(pks[:ROWS_AT_A_TIME])
    while page:
        yield page
        page = list(pks.filter(pk__gt=page[-1])[:ROWS_AT_A_TIME])
