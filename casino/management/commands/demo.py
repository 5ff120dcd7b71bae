from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone
from tqdm import tqdm

from casino.baccarat.spots import Spot
from casino.baccarat.tables import TABLES
from casino.baccarat.wagers import Wager
from casino.models import Deal
from casino.settlement.new_players import set_up_player
from casino.strategies.plans import Plan
from casino.strategies.runs import settle_run
from fairness.seed_pairs import rotate_seed_pair
from fairness.seeds import new_client_seed
from ganbate.accounts.models import Player, Wallet
from ganbate.accounts.wallets import top_up
from ganbate.db.commands import DatabaseCommand
from ganbate.db.setup import database_name, migrate


class Command(DatabaseCommand):
    help = "Fill a database that has no deals with guests and their play, through the real settlement service."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=20)
        parser.add_argument("--deals", type=int, default=10_000, help="in all (default: %(default)s)")
        parser.add_argument("--days", type=int, default=30, help="to spread them over (default: %(default)s)")

    def handle(self, *args: Any, players: int, deals: int, days: int, **options: Any) -> None:
        if min(players, deals, days) < 1 or days > 3650:
            raise CommandError("--players, --deals and --days are at least 1, and --days at most 3,650.")
        migrate()
        if Deal.objects.exists():
            raise CommandError(f"{database_name()} already has deals. Point GANBATE_DATA_DIR at a new folder.")
        random, span, played = Random(0), timedelta(days=days - 1), 0
        began = timezone.now() - span
        longest_run = max(2, min(1000, deals // (days * 5)))
        clock = _backdated(lambda: began + span * (played / deals))
        with clock, tqdm(total=deals, unit=" deals", disable=None) as progress:
            guests = [set_up_player() for _ in range(players)]
            while played < deals:
                count = _play_a_while(
                    random.choice(guests), min(random.randint(1, longest_run), deals - played), random
                )
                played += count
                progress.update(count)
        Player.objects.filter(pk__in=[guest.pk for guest in guests]).update(date_joined=began)
        self.stdout.write(f"Dealt {played:,} deals to {players:,} guests.")


@contextmanager
def _backdated(clock: Callable[[], datetime]) -> Iterator[None]:
    """Replace Django's clock in this process, because settlement deliberately has no argument for the time."""
    real, timezone.now = timezone.now, clock
    try:
        yield
    finally:
        timezone.now = real


def _play_a_while(guest: Player, deals: int, random: Random) -> int:
    if Wallet.objects.get(player=guest).can_top_up:
        top_up(player=guest)
    if random.random() < 0.1:
        rotate_seed_pair(player=guest, client_seed=new_client_seed())
    table = random.choice(list(TABLES.values()))
    side_spots = [spot for spot in table.spots if spot not in (Spot.PLAYER, Spot.BANKER)]
    wagers = [Wager(random.choice([Spot.PLAYER, Spot.BANKER]), random.choice([5_00, 25_00, 100_00]))]
    wagers += [Wager(spot, 5_00) for spot in random.sample(side_spots, random.randint(0, 2))]
    return len(settle_run(player=guest, table=table, plan=Plan(wagers, deals)).deals)
