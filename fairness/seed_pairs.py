"""A player's chain of seed pairs: the first one, and rotation."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from fairness import vault
from fairness.hiding import hiding_seeds
from fairness.models import SeedPair
from fairness.seeds import new_client_seed, new_server_seed, read_client_seed
from fairness.stream import commitment
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.wallets import locked_wallet
from ganbate.db.chores import chore_step
from ganbate.db.prepared import Prepared, Slot
from ganbate.refusals import ConflictError

PLAYERS_A_STEP = 10

ACTIVE_SEED_PAIR = Prepared(SeedPair.objects.filter(player=Slot("player"), retired_at=None))


class Rotation(NamedTuple):
    revealed: SeedPair
    active: SeedPair


def active_seed_pair(player: Player) -> SeedPair:
    return ACTIVE_SEED_PAIR.get(player=player.pk)


@sensitive_variables()
def open_first_seed_pair(*, player: Player) -> SeedPair:
    with locked_wallet(player):
        return _activate(player, new_server_seed(), new_client_seed(), client_seed_by_server=True)


@sensitive_variables()
def rotate_seed_pair(*, player: Player, client_seed: str, next_server_seed_hash: str | None = None) -> Rotation:
    """Reveal the active server seed, and start a seed pair from `client_seed` and the next server seed."""
    client_seed = read_client_seed(client_seed)
    with locked_wallet(player):
        seed_pair = active_seed_pair(player)
        if next_server_seed_hash not in (None, seed_pair.next_server_seed_hash):
            raise ConflictError(
                "stale_commitment",
                _("That next commitment is no longer the current one, so this request rotated nothing."),
            )
        return Rotation(seed_pair, _retire(player, seed_pair, client_seed, client_seed_by_server=False))


def retire_every_seed() -> int:
    """Retire every active and next seed, after a database was wound back or leaked. Return the number of players.

    Each player is left with two new server seeds, which no copy of the database holds. The work is committed in steps,
    so a caller who needs all or nothing must open a transaction first.
    """
    wallets = Wallet.objects.order_by("pk").values_list("pk", flat=True)
    keys, retired = list(wallets), 0
    for start in range(0, len(keys), PLAYERS_A_STEP):
        with chore_step():
            for key in wallets.select_for_update().filter(pk__in=keys[start : start + PLAYERS_A_STEP]):
                seed_pair = active_seed_pair(player := Player(pk=key))
                # Rotate twice. The next seed gets a seed pair with no deals, so that the chain of commitments has no
                # gap.
                for _seed in ("active", "next"):
                    seed_pair = _retire(player, seed_pair, new_client_seed(), client_seed_by_server=True)
                retired += 1
    return retired


@sensitive_variables()
def _retire(player: Player, seed_pair: SeedPair, client_seed: str, *, client_seed_by_server: bool) -> SeedPair:
    """Retire a seed pair, and return the one that follows it."""
    seeds = vault.read_seeds(player)
    seed_pair.revealed_seed, seed_pair.retired_at = seeds.active, timezone.now()
    # If this write fails the seed is still in use, so the error must not quote it.
    with hiding_seeds(seeds.active):
        SeedPair.objects.filter(pk=seed_pair.pk).update(
            revealed_seed=seed_pair.revealed_seed, retired_at=seed_pair.retired_at
        )
    return _activate(player, seeds.next, client_seed, client_seed_by_server=client_seed_by_server)


def _activate(player: Player, server_seed: str, client_seed: str, *, client_seed_by_server: bool) -> SeedPair:
    seeds = vault.ServerSeeds(active=server_seed, next=new_server_seed())
    vault.store_seeds(player, seeds)
    return SeedPair.objects.create(
        player=player,
        server_seed_hash=commitment(seeds.active),
        next_server_seed_hash=commitment(seeds.next),
        client_seed=client_seed,
        client_seed_by_server=client_seed_by_server,
    )
