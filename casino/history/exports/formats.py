"""Which format an export has.

Verifiers that read only format 1 know two tables, and would report a deal at any other as a fault. Format 2 makes them
ask for a newer verifier instead, so an export has it only if it holds such a deal.
"""

from django.db.models import QuerySet

from casino.baccarat.tables import TABLES
from casino.models import Deal

FORMAT_1_TABLES = ("single-deck", "eight-deck")


def format_for(deals: QuerySet[Deal]) -> int:
    return 2 if deals.filter(table__in=[slug for slug in TABLES if slug not in FORMAT_1_TABLES]).exists() else 1
