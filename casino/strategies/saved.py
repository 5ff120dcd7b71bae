"""Strategies that a player has saved by name."""

from collections.abc import Collection, Mapping
from typing import Any

from django.core import signing
from django.utils.translation import gettext as _

from casino.strategies.presets import Preset
from casino.strategies.savable import Savable, read_savable, savable_record, strategy_in
from casino.strategies.systems import Strategy
from ganbate.accounts.models import Player
from ganbate.accounts.names import plain_form, read_any_name
from ganbate.accounts.wallets import locked_wallet
from ganbate.refusals import ConflictError, RefusalError

# This is the JSON of `savable_record`.
Record = list[dict[str, Any]] | dict[str, Any]

MAX_SAVED_STRATEGIES = 50
_UNDO_SALT = "ganbate.deleted-strategy"


def strategies_of(player: Player) -> dict[str, Savable]:
    return {strategy.name: read_savable(strategy.rules) for strategy in player.strategies.order_by("name")}


def name_among(names: Collection[str], typed: str) -> str:
    """Return the one of `names` that looks like the typed name, to avoid look-alikes, or else it tidied."""
    if typed in names:
        return typed
    return next((name for name in names if plain_form(name) == plain_form(typed)), None) or read_any_name(typed)


def name_meant(player: Player, typed: str) -> str:
    return name_among(list(player.strategies.values_list("name", flat=True)), typed)


def saved_name(player: Player, strategy: Strategy) -> str:
    """Return the name under which the player keeps this strategy, or nothing."""
    if isinstance(strategy, Preset):
        return ""
    return next((name for name, saved in strategies_of(player).items() if strategy_in(saved) == strategy), "")


def add_strategies(
    *, player: Player, strategies: Mapping[str, Savable], base_bets: Mapping[str, int | None] | None = None
) -> None:
    """Save all the strategies or none. One that the player has already is passed over, and none is replaced."""
    with locked_wallet(player):
        kept = strategies_of(player)
        for name, rules in strategies.items():
            if kept.get(name, rules) != rules:
                raise ConflictError(
                    "name_taken", _("Nothing was saved, because other rules have the name “%(name)s”.") % {"name": name}
                )
        new = [name for name in strategies if name not in kept]
        if (total := len(kept) + len(new)) > MAX_SAVED_STRATEGIES:
            detail = _(
                "Nothing was saved, because you would have %(total)s strategies and the most is %(most)s. "
                "Choose fewer, or delete some first."
            )
            raise RefusalError("too_many_strategies", detail % {"total": total, "most": MAX_SAVED_STRATEGIES})
        for name in new:
            records = savable_record(strategies[name])
            player.strategies.create(name=name, rules=records, base_bet_cents=(base_bets or {}).get(name))


def save_strategy(*, player: Player, name: str, rules: Record) -> bool:
    """Save a strategy, and return whether it replaced one of the same name."""
    read_savable(rules)
    with locked_wallet(player):
        return _store(player, name_meant(player, name), rules)


def _store(player: Player, name: str, rules: Record) -> bool:
    if player.strategies.exclude(name=name).count() >= MAX_SAVED_STRATEGIES:
        raise RefusalError(
            "too_many_strategies",
            _("You have %(most)s strategies, the most. Delete one first.") % {"most": MAX_SAVED_STRATEGIES},
        )
    return not player.strategies.update_or_create(name=name, defaults={"rules": rules})[1]


def save_with_undo(*, player: Player, name: str, rules: Record, may_replace: bool) -> str | None:
    """Save a strategy. If that replaces other rules, return the text from which `undo_deletion` restores them."""
    with locked_wallet(player):
        name = name_meant(player, name)
        old = player.strategies.filter(name=name).first()
        lost = old.rules if old and read_savable(old.rules) != read_savable(rules) else None
        if lost and not may_replace:
            raise ConflictError("name_taken", _("Other rules have the name “%(name)s”.") % {"name": name})
        save_strategy(player=player, name=name, rules=rules)
    return signing.dumps([name, lost, rules, old and old.base_bet_cents], salt=_UNDO_SALT) if lost else None


def delete_strategy(*, player: Player, name: str) -> str | None:
    """Delete a strategy. Return the text from which `undo_deletion` restores it, or None if there was none."""
    with locked_wallet(player):
        if not (strategy := player.strategies.filter(name=name).first()):
            return None
        strategy.delete()
    return signing.dumps([strategy.name, strategy.rules, None, strategy.base_bet_cents], salt=_UNDO_SALT)


def undo_deletion(*, player: Player, deleted: str) -> str:
    """Restore a strategy that was deleted or replaced, and return its name."""
    try:
        # A page from an earlier release sends only the name and the rules.
        name, rules, replacement, base_bet_cents = (signing.loads(deleted, salt=_UNDO_SALT) + [None] * 2)[:4]
    except signing.BadSignature:
        raise RefusalError("invalid_undo", _("That is not a strategy that was deleted here.")) from None
    with locked_wallet(player):
        if (present := player.strategies.filter(name=name).first()) and present.rules not in (rules, replacement):
            raise ConflictError("name_taken", _("Other rules have since been saved as “%(name)s”.") % {"name": name})
        _store(player, name, rules)
        player.strategies.filter(name=name).update(base_bet_cents=base_bet_cents)
    return str(name)
