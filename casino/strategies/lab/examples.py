"""Well-known systems and the player's own, each as the query of a link, from which the builder fills itself in."""

from urllib.parse import urlencode

from django.utils.translation import gettext_lazy as _

from casino.strategies.links import DEFAULT_BASE_BET, plain_coins
from casino.strategies.savable import Savable, SavedSystem, read_savable
from casino.strategies.selections import DRAGON_SEVEN_COUNT, Named
from casino.strategies.strategy_text import strategy_text
from casino.strategies.systems import System
from casino.strategies.wording import DRAGON_COUNT_NAME, ROADS, SELECTION_NAMES
from ganbate.accounts.models import Player


def _query(strategy: str, spot: str = "banker", coins: str = "") -> str:
    return urlencode({"strategy": strategy, spot: coins or DEFAULT_BASE_BET})


def own_examples(player: Player | None) -> list[tuple[str, str]]:
    rows = player.strategies.order_by("name") if player else []
    return [(row.name, _own_query(read_savable(row.rules), row.base_bet_cents)) for row in rows]


def _own_query(saved: Savable, base_bet_cents: int | None) -> str:
    if isinstance(saved, SavedSystem):
        return saved.query
    return _query(strategy_text(saved), coins=plain_coins(base_bet_cents))


EXAMPLES = (
    (_("Against a streak"), _query("after BBB player PPP banker | ladder 1 2 4 on loss | each_shoe stop_profit 5000")),
    (SELECTION_NAMES[Named.FOLLOW], _query("follow")),
    (DRAGON_COUNT_NAME, _query(strategy_text(System(DRAGON_SEVEN_COUNT)), "dragon_seven")),
    (SELECTION_NAMES[Named.CHOP], _query("chop")),
    (SELECTION_NAMES[Named.BEFORE_LAST], _query("before_last")),
    (_("Banker, Banker, Player"), _query("cycle BBP")),
    (ROADS["big_eye_boy"], _query("road big_eye_boy")),
    (_("The 1-2-4 ladder"), _query("ladder 1 2 4 on loss")),
)
