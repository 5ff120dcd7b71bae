"""The game's models."""

from casino.models.deals import (
    ClosedTable,
    Deal,
    PublicDeal,
    Receipt,
    RoadsClearing,
    new_deal_id,
    room_deals,
    seed_pair_deals,
    table_choices,
    verifier_url,
)
from casino.models.notice import MAX_NOTICE_LENGTH, Notice
from casino.models.rooms import Bet, Member, Room, RosterEntry, Round, RoundState, Unseated
from casino.models.runs import BaseBet, RunClaim, SavedStrategy
from casino.models.totals import MICROCENTS, DailyTotal, LuckPoint, SpotTotal, swing_cents

__all__ = [
    "MAX_NOTICE_LENGTH",
    "MICROCENTS",
    "BaseBet",
    "Bet",
    "ClosedTable",
    "DailyTotal",
    "Deal",
    "LuckPoint",
    "Member",
    "Notice",
    "PublicDeal",
    "Receipt",
    "RoadsClearing",
    "Room",
    "RosterEntry",
    "Round",
    "RoundState",
    "RunClaim",
    "SavedStrategy",
    "SpotTotal",
    "Unseated",
    "new_deal_id",
    "room_deals",
    "seed_pair_deals",
    "swing_cents",
    "table_choices",
    "verifier_url",
]
