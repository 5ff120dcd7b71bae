"""Which format an export has.

Verifiers that read only format 1 know two tables and eight seats, and would report a deal beyond those as a fault.
Format 2 makes them ask for a newer verifier instead, so an export has it only if it holds such a deal.
"""

from django.db.models import Q, QuerySet

from casino.baccarat.tables import TABLES
from casino.models import Deal

FORMAT_1_TABLES = ("single-deck", "eight-deck")
FORMAT_1_SEATS = 8


def format_for(deals: QuerySet[Deal]) -> int:
    return 2 if deals.filter(table__in=[slug for slug in TABLES if slug not in FORMAT_1_TABLES]).exists() else 1


def format_with_rosters(deals: QuerySet[Deal]) -> int:
    """Return the format of an export that gives the roster of each deal in a room."""
    # No seat is on a roster twice, so if any is above eight, then one of the first nine is.
    high_seats = [(f"round__roster__{place}__seat__gt", FORMAT_1_SEATS) for place in range(FORMAT_1_SEATS + 1)]
    return 2 if deals.filter(Q(*high_seats, _connector=Q.OR)).exists() else format_for(deals)
