"""Deals a second beside the baseline, on SQLite and on PostgreSQL with one and two workers.

    python -m benchmarks.throughput [--rounds 7] [--seconds 2] [--sites sqlite ...] [--cases api ...] [--crowd 1000]

Every server is up for the whole run, and the cases take turns, so that all meet the same noise. The first round
warms up and is dropped. Commits are durable everywhere.
"""

import argparse
import asyncio
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psycopg

from benchmarks.clients import (
    ApiPlayer,
    ChangingRunPlayer,
    Client,
    FullPageReader,
    PageReader,
    RunPlayer,
    ShoePlayer,
    TablePlayer,
)
from benchmarks.load import Sample, sample, set_up_players
from tests.support.daemons import PostgreSQL, Redis
from tests.support.programs import GANBATE, ROOT, Server, eventually, free_port, is_listening

PLAYERS, RUNNERS = 32, 4
CROWD_SECONDS = 10
SITES = {"sqlite": "SQLite", "postgresql": "PostgreSQL", "two-workers": "PostgreSQL, two workers"}
# Each case has its row's label, its kind of player and their count. A lone player is timed, and many are counted.
CASES: dict[str, tuple[str, type[Client], int]] = {
    "api": (f"Single deals a second, {PLAYERS} players, API", ApiPlayer, PLAYERS),
    "table": ("The same at a fresh table", TablePlayer, PLAYERS),
    "shoe": ("The same at a shoe table", ShoePlayer, PLAYERS),
    "alone": ("One player's median deal, API", ApiPlayer, 1),
    "page": ("One player's median page of the table, after 10 deals", PageReader, 1),
    "full-page": ("The same after 500 deals, with full roads and charts", FullPageReader, 1),
    "runs": ("Deals a second in runs of 1,000, API", RunPlayer, RUNNERS),
    "changing": ("The same with a changing stake on eight spots", ChangingRunPlayer, RUNNERS),
}
STORAGE_ROWS = {"api": "Bytes stored a single deal", "runs": "Bytes stored a deal of a run"}


@dataclass
class Case:
    clients: Sequence[Client]
    stored_bytes: Callable[[], int] = int
    samples: list[Sample] = field(default_factory=list)
    bytes_added: int = 0

    async def measure(self, seconds: float) -> None:
        before = self.stored_bytes()
        self.samples.append(await sample(self.clients, seconds))
        self.bytes_added += self.stored_bytes() - before

    @property
    def per_second(self) -> float:
        return statistics.median(each.per_second for each in self.samples[1:])

    @property
    def median_ms(self) -> float:
        return statistics.median(each.median_ms for each in self.samples[1:])

    @property
    def bytes_a_deal(self) -> float:
        return self.bytes_added / sum(each.requests * self.clients[0].units_per_request for each in self.samples)


@contextmanager
def baseline() -> Iterator[str]:
    port = free_port()
    command = [sys.executable, "-m", "daphne", "-v0", "-p", str(port), "benchmarks.baseline:application"]
    with subprocess.Popen(command, cwd=ROOT) as process:
        try:
            eventually(lambda: is_listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def start_site(stack: ExitStack, name: str) -> Server:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    if name == "sqlite":
        return stack.enter_context(Server(folder))
    workers = 2 if name == "two-workers" else 1
    site = Server(
        folder,
        command=(*GANBATE, "serve", "--port", "0", "--workers", str(workers)),
        DATABASE_URL=stack.enter_context(PostgreSQL(durable=True)).url,
        REDIS_URL=stack.enter_context(Redis()).url if workers > 1 else "",
    )
    return stack.enter_context(site)


def size_reader(site: Server) -> Callable[[], int]:
    def read() -> int:
        if url := site.variables.get("DATABASE_URL"):
            with psycopg.connect(str(url)) as server:
                return int(server.execute("SELECT pg_database_size(current_database())").fetchall()[0][0])
        with closing(sqlite3.connect(site.data_dir / "ganbate.sqlite3")) as file:
            return int(
                file.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
            )

    return read


async def case_at(site: Server, name: str) -> Case:
    _, kind, count = CASES[name]
    return Case(await set_up_players(kind, site.origin, count), size_reader(site) if name in STORAGE_ROWS else int)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def report(many: Case, one: Case, sites: list[str], by_name: dict[str, list[Case]]) -> None:
    spread = [each.per_second for each in many.samples[1:]]
    print(
        f"Baseline: {many.per_second:.0f} requests a second (from {min(spread):.0f} to {max(spread):.0f}), "
        f"and a median of {one.median_ms:.1f} ms for one client.\n"
    )
    row("Measure", *(SITES[name] for name in sites))
    row(*["---"] * (1 + len(sites)))
    for name, cases in by_name.items():
        label, _, count = CASES[name]
        if count == 1:
            row(label, *(f"{case.median_ms:.1f} ms ({case.median_ms / one.median_ms:.2f}×)" for case in cases))
        else:
            row(label, *(f"{case.per_second:,.0f} ({case.per_second / many.per_second:.2f}×)" for case in cases))
    for name, label in STORAGE_ROWS.items():
        if name in by_name:
            row(label, *(f"{case.bytes_a_deal:.0f}" for case in by_name[name]))


async def report_crowds(servers: list[Server], crowd: int) -> None:
    crowds = []
    for site in servers:
        halves = [await set_up_players(kind, site.origin, crowd // 2) for kind in (TablePlayer, ApiPlayer)]
        crowds.append(await sample([*halves[0], *halves[1]], CROWD_SECONDS))
    row(f"Errors, {crowd:,} players at once", *(f"{each.errors} in {each.requests:,}" for each in crowds))
    row("Their slowest deal", *(f"{each.slowest_ms / 1000:.1f} s" for each in crowds))
    row("Resident memory after them", *(f"{site.resident_megabytes():.0f} MB" for site in servers))


async def main(rounds: int, seconds: float, sites: list[str], cases: list[str], crowd: int) -> None:
    with ExitStack() as stack:
        clients = await set_up_players(Client, stack.enter_context(baseline()), PLAYERS)
        many, one = Case(clients), Case(clients[:1])
        servers = [start_site(stack, name) for name in sites]
        by_name = {name: [await case_at(site, name) for site in servers] for name in cases}
        every_case = [many, one, *(case for at_each_site in by_name.values() for case in at_each_site)]
        for _ in range(1 + rounds):
            for case in every_case:
                await case.measure(seconds)
        report(many, one, sites, by_name)
        if crowd:
            await report_crowds(servers, crowd)
        if errors := sum(each.errors for case in every_case for each in case.samples):
            sys.exit(f"{errors} timed requests failed, so the figures above do not hold.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure deals a second beside the baseline.")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=2, help="for each case in each round")
    parser.add_argument("--sites", nargs="+", choices=SITES, default=list(SITES))
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--crowd", type=int, default=1000, help="players at once, after the cases; 0 leaves this out")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    asyncio.run(main(**vars(parser.parse_args())))
