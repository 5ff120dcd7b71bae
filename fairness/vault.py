"""Reading and writing unretired server seeds. Apart from backups, no other code touches their tables."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from fairness.hiding import hiding_seeds
from fairness.models import SealedRoundSeed, SealedSeeds
from fairness.stream import commitment
from fairness.timeline import ON_ANOTHER_TIMELINE, check_timeline
from ganbate.accounts.models import Player
from ganbate.db.prepared import Prepared, Slot

MODELS = (SealedSeeds, SealedRoundSeed)

_SEEDS = Prepared(SealedSeeds.objects.filter(player=Slot("player")).values_list("active_seed", "next_seed"))
_ROUND_SEED = Prepared(SealedRoundSeed.objects.filter(pk=Slot("commitment")).values_list("seed"))
SEEDS_TO_DEAL = Prepared(
    SealedSeeds.objects.filter(player=Slot("player")).values_list("active_seed", "next_seed", ON_ANOTHER_TIMELINE)
)
_ROUND_SEED_TO_DEAL = Prepared(
    SealedRoundSeed.objects.filter(pk=Slot("commitment")).values_list("seed", ON_ANOTHER_TIMELINE)
)


@dataclass(frozen=True, slots=True)
class ServerSeeds:
    active: str = field(repr=False)
    next: str = field(repr=False)


def read_seeds(player: Player) -> ServerSeeds:
    return ServerSeeds(*_SEEDS.get(player=player.pk))


def read_seeds_to_deal(player: Player) -> ServerSeeds:
    """Read a player's seeds, unless the database has been wound back since they were made."""
    active, following, on_another_timeline = SEEDS_TO_DEAL.get(player=player.pk)
    check_timeline(on_another_timeline)
    return ServerSeeds(active, following)


def store_seeds(player: Player, seeds: ServerSeeds) -> None:
    row = SealedSeeds(player=player, active_seed=seeds.active, next_seed=seeds.next)
    with hiding_seeds(seeds.active, seeds.next):
        SealedSeeds.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["player"], update_fields=["active_seed", "next_seed"]
        )


def seal_round_seed(seed: str) -> str:
    """Store the server seed of a room's round, and return its commitment."""
    with hiding_seeds(seed):
        return SealedRoundSeed.objects.create(server_seed_hash=commitment(seed), seed=seed).server_seed_hash


def read_round_seed(server_seed_hash: str) -> str:
    return _ROUND_SEED.get(commitment=server_seed_hash)[0]


def read_round_seed_to_deal(server_seed_hash: str) -> str:
    """Read a round's seed, unless the database has been wound back since it was made."""
    seed, on_another_timeline = _ROUND_SEED_TO_DEAL.get(commitment=server_seed_hash)
    check_timeline(on_another_timeline)
    return str(seed)


def forget_round_seed(server_seed_hash: str) -> None:
    SealedRoundSeed.objects.filter(pk=server_seed_hash).delete()


def copy_seeds_from(source: str) -> None:
    """Copy another database's sealed seeds row by row, because PostgreSQL logs the line at which a COPY fails."""
    for row in SealedSeeds.objects.using(source).iterator():
        store_seeds(Player(pk=row.pk), ServerSeeds(row.active_seed, row.next_seed))
    for sealed in SealedRoundSeed.objects.using(source).iterator():
        with hiding_seeds(sealed.seed):
            SealedRoundSeed.objects.create(server_seed_hash=sealed.pk, seed=sealed.seed)


def count_round_seeds_except(commitments: QuerySet[Any, Any]) -> int:
    """Count the sealed round seeds whose commitments are not in this queryset, in a single statement."""
    return SealedRoundSeed.objects.exclude(pk__in=commitments).count()
