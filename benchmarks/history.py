"""Do deals and pages slow down as history grows? Times each with 1,000 deals and with a million, in one run.

    python -m benchmarks.history [--deals 1000000] [--keep FOLDER] [--only WORD]

Two SQLite databases are filled through the real settlement service, each with one player. A process for each serves
the pages through Django's test client, turn and turn about, so that both meet the same noise.
"""

import argparse
import multiprocessing
import os
import secrets
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from tests.support.programs import clean_environment

SMALL = 1000
ROUNDS = 41


def serve(folder: Path, deals: int, pipe: Connection) -> None:
    environment = clean_environment(GANBATE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="ganbate.settings")
    os.environ.clear()
    os.environ |= environment
    import django

    django.setup()
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from ganbate.db import setup
    from ganbate.web import static_files

    setup.migrate()
    static_files.collect_if_changed()
    requests = requests_for(fill(deals))
    pipe.send(list(requests))
    while name := pipe.recv():
        # Queries are counted in a request of their own, because watching them slows them.
        with CaptureQueriesContext(connection) as queries:
            requests[name]()
        query_count = sum(not query["sql"].startswith(("BEGIN", "COMMIT")) for query in queries)
        began = time.perf_counter()
        answer = requests[name]()
        seconds = time.perf_counter() - began
        if answer.status_code not in (200, 201):
            raise SystemExit(f"{name} answered {answer.status_code}")
        pipe.send((seconds, query_count))


def requests_for(pages: dict[str, str]) -> dict[str, Callable[[], Any]]:
    from django.test import Client

    from fairness.seed_pairs import active_seed_pair
    from ganbate.accounts.models import Player
    from ganbate.accounts.tokens import create_token

    player = Player.objects.get(is_guest=True)
    guest, staff = Client(headers={"Host": "localhost"}), Client(headers={"Host": "localhost"})
    guest.force_login(player, "ganbate.accounts.sessions.SignedInPlayers")
    staff.force_login(Player.objects.get(is_staff=True))
    player.api_tokens.all().delete()
    bearer, commitment = f"Bearer {create_token(player=player, label='')}", active_seed_pair(player).server_seed_hash

    def deal_by_api() -> Any:
        headers = {"Authorization": bearer, "Idempotency-Key": secrets.token_hex(16)}
        wagers = [{"spot": "banker", "stake_cents": 100}]
        return guest.post("/api/baccarat/deals", {"wagers": wagers}, "application/json", headers=headers)

    def deal_at_the_table() -> Any:
        form = {"banker": "1", "request_key": secrets.token_hex(16), "server_seed_hash": commitment}
        return guest.post("/baccarat", form, headers={"HX-Request": "true"})

    fetches = {name: partial((staff if url.startswith("/admin") else guest).get, url) for name, url in pages.items()}
    return {"A deal, API": deal_by_api, "A deal, at the table": deal_at_the_table, **fetches}


def fill(deals: int) -> dict[str, str]:
    """Fill the database with deals, and return the pages to time, by name."""
    from django.utils import timezone
    from tqdm import trange

    from casino.baccarat.spots import Spot
    from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
    from casino.baccarat.wagers import Wager
    from casino.settlement.new_players import set_up_player
    from casino.strategies.plans import Plan
    from casino.strategies.runs import settle_run
    from ganbate.accounts.models import Player, Wallet

    # In a kept database the visit must go on, so that the table's page still shows one of every deal.
    Wallet.objects.update(last_deal_at=timezone.now())
    guest = Player.objects.filter(is_guest=True).first() or set_up_player()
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
        "Admin: deals by commitment": f"/admin/casino/deal/?q={early.seed_pair.server_seed_hash}",
        "Admin: deal by id": f"/admin/casino/deal/?q={early.public_id}",
        "Admin: a deal": f"/admin/casino/deal/{early.pk}/change/",
        "Admin: pairs": "/admin/fairness/seedpair/",
        "Admin: ledger": "/admin/accounts/ledgerentry/",
    }


def compare(folder: Path, deals: int, only: str) -> None:
    pipes = []
    for size in (SMALL, deals):
        ours, theirs = multiprocessing.Pipe()
        multiprocessing.Process(target=serve, args=(folder / str(size), size, theirs), daemon=True).start()
        theirs.close()
        pipes.append(ours)
    names, _ = [pipe.recv() for pipe in pipes]
    print(f"| Page | {SMALL:,} deals | {deals:,} deals | Ratio | Queries |\n| --- | --- | --- | --- | --- |")
    for name in [name for name in names if only in name]:
        samples: list[list[tuple[float, int]]] = [[], []]
        for _ in range(ROUNDS):
            for pipe, taken in zip(pipes, samples, strict=True):
                pipe.send(name)
                taken.append(pipe.recv())
        small, large = (statistics.median(seconds for seconds, _ in taken) * 1000 for taken in samples)
        # A busy machine changes speed from second to second, so compare each two neighbouring samples.
        ratio = statistics.median(second[0] / first[0] for first, second in zip(*samples, strict=True))
        queries = " and ".join(dict.fromkeys(str(taken[-1][1]) for taken in samples))
        print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {ratio:.2f} | {queries} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time pages against the length of a player's history.")
    parser.add_argument("--deals", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the databases for another run")
    parser.add_argument("--only", default="", help="time the pages whose names hold this word")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        compare(options.keep or Path(scratch), options.deals, options.only)
