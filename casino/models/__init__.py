# Django finds the models through these imports, which other modules use too.
# ruff: noqa: F401
# mypy: implicit-reexport

from casino.models.deals import (
    ClosedTable,
    Deal,
    PublicDeal,
    Receipt,
    RoadsClearing,
    room_deals,
    seed_pair_deals,
    table_choices,
    verifier_url,
)
from casino.models.notice import MAX_NOTICE_LENGTH, Notice
from casino.models.rooms import Bet, Member, Room, RosterEntry, Round, RoundState, Unseated
from casino.models.runs import BaseBet, RunClaim, SavedStrategy
from casino.models.totals import DailyTotal, LuckPoint, RunningTotals, SpotTotal, VisitPoint, swing_cents
from casino.models.tournaments import Tournament
