"""Do pages slow down as history grows? Times each with 1,000 deals and with a million, in one run.

    python -m benchmarks.history [--deals 1000000] [--keep FOLDER]

Two SQLite databases are filled through the real settlement service, each with one player. A process for each serves
the pages through Django's test client, turn and turn about, so that both meet the same noise.
"""

import argparse
import multiprocessing
import os
import statistics
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path

SMALL = 1000
ROUNDS = 21


def serve(folder: Path, deals: int, pipe: Connection) -> None:
    os.environ.pop("DATABASE_URL", None)
    os.environ |= {"GANBATE_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "ganbate.settings"}
    import django

    django.setup()
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from ganbate import startup, static_files
    from ganbate.accounts.models import Player

    startup.migrate()
    static_files.collect_if_changed()
    pages = fill(deals)
    clients = {}
    for who in ("guest", "staff"):
        clients[who] = Client(headers={"Host": "localhost"})
        clients[who].force_login(Player.objects.get(is_staff=who == "staff"))
    pipe.send(list(pages))
    while name := pipe.recv():
        url = pages[name]
        with CaptureQueriesContext(connection) as queries:
            began = time.perf_counter()
            answer = clients["staff" if url.startswith("/admin") else "guest"].get(url)
            seconds = time.perf_counter() - began
        if answer.status_code != 200:
            raise SystemExit(f"{url} answered {answer.status_code}")
        pipe.send((seconds, len(queries)))


def fill(deals: int) -> dict[str, str]:
    """Returns the pages to time, by name."""
    from tqdm import trange

    from casino.auto.runs import settle_run
    from casino.baccarat.strategies import Plan
    from casino.baccarat.tables import SINGLE_DECK
    from casino.baccarat.wagers import Spot, Wager
    from casino.enrolment import enrol
    from ganbate.accounts.models import Player

    guest = Player.objects.filter(is_guest=True).first() or enrol()
    if not Player.objects.filter(is_staff=True).exists():
        Player.objects.create_superuser("staff")
    for done in trange(guest.deals.count(), deals, 1000, unit_scale=1000, unit=" deals", disable=None):
        settle_run(player=guest, table=SINGLE_DECK, plan=Plan([Wager(Spot.BANKER, 20)], min(1000, deals - done)))
    early = guest.deals.order_by("pk")[30]
    return {
        "The table": "/baccarat",
        "/fairness": "/fairness",
        "/bets, with the luck chart": "/bets",
        "/bets, last page": f"/bets?before={early.pk}",
        "/bets, by day and result": f"/bets?since={early.created_at:%Y-%m-%d}&result=push",
        "/bets, by a spot never played": "/bets?spot=tie",
        "Admin: front page": "/admin/",
        "Admin: players": "/admin/accounts/player/",
        "Admin: a player": f"/admin/accounts/player/{guest.pk}/change/",
        "Admin: deals": "/admin/casino/deal/",
        "Admin: deals by name": f"/admin/casino/deal/?q={guest.username}",
        "Admin: deals by commitment": f"/admin/casino/deal/?q={early.pair.server_seed_hash}",
        "Admin: deal by id": f"/admin/casino/deal/?q={early.public_id}",
        "Admin: a deal": f"/admin/casino/deal/{early.pk}/change/",
        "Admin: pairs": "/admin/fairness/seedpair/",
        "Admin: ledger": "/admin/accounts/ledgerentry/",
    }


def compare(folder: Path, deals: int) -> None:
    pipes = []
    for size in (SMALL, deals):
        ours, theirs = multiprocessing.Pipe()
        multiprocessing.Process(target=serve, args=(folder / str(size), size, theirs), daemon=True).start()
        theirs.close()
        pipes.append(ours)
    names, _ = [pipe.recv() for pipe in pipes]
    print(f"| Page | {SMALL:,} deals | {deals:,} deals | Ratio | Queries |\n| --- | --- | --- | --- | --- |")
    for name in names:
        samples: list[list[tuple[float, int]]] = [[], []]
        for _ in range(ROUNDS):
            for pipe, taken in zip(pipes, samples, strict=True):
                pipe.send(name)
                taken.append(pipe.recv())
        small, large = (statistics.median(seconds for seconds, _ in taken) * 1000 for taken in samples)
        queries = " and ".join(dict.fromkeys(str(taken[-1][1]) for taken in samples))
        print(f"| {name} | {small:.0f} ms | {large:.0f} ms | {large / small:.2f} | {queries} |")
    print(f"\n{(folder / str(deals) / 'ganbate.sqlite3').stat().st_size / deals:.0f} bytes stored a deal.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time pages against the length of a player's history.")
    parser.add_argument("--deals", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the databases for another run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        compare(options.keep or Path(scratch), options.deals)
