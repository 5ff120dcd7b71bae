"""Strategies that a player has saved by name."""

from collections.abc import Mapping, Sequence
from typing import Any

from casino.baccarat.strategy_rules import read_rules
from ganbate.accounts.models import Player
from ganbate.accounts.names import read_any_name
from ganbate.accounts.wallets import locked_wallet
from ganbate.refusals import RefusalError

MAX_SAVED_STRATEGIES = 50


def save_strategy(*, player: Player, name: str, rules: Sequence[Mapping[str, Any]]) -> bool:
    """Returns whether it replaced one of the same name."""
    name = read_any_name(name)
    read_rules(rules)
    with locked_wallet(player):
        if player.strategies.exclude(name=name).count() >= MAX_SAVED_STRATEGIES:
            raise RefusalError(
                "too_many_strategies", f"You have {MAX_SAVED_STRATEGIES} strategies, the most. Delete one first."
            )
        return not player.strategies.update_or_create(name=name, defaults={"rules": list(rules)})[1]


def delete_strategy(*, player: Player, name: str) -> None:
    with locked_wallet(player):
        player.strategies.filter(name=name).delete()
