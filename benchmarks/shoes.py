"""A shoe table beside a fresh table, and the time that counting the odds takes.

    python -m benchmarks.shoes [--rounds 7] [--seconds 2] [--postgresql]

Both tables have eight decks and the same spots. Their cases take turns on one server, so that all meet the same noise.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.clients import ApiPlayer, RunPlayer
from benchmarks.load import set_up_players
from benchmarks.throughput import PLAYERS, RUNNERS, Case
from casino.baccarat.odds import table_odds
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import TABLES
from casino.proof.verify.shoe_check import RUNNING_SHOES
from tests.support.daemons import PostgreSQL
from tests.support.programs import Server

FRESH_TABLE, SHOE_TABLE = "eight-deck", "classic"
# Each measure has its kind of player, their count, and the least share of the fresh table's rate that is aimed at.
MEASURES = {"Single deals": (ApiPlayer, PLAYERS, 0.85), "Deals in runs of 1,000": (RunPlayer, RUNNERS, 0.5)}


def milliseconds_to_count_odds() -> Iterator[float]:
    """Time the odds before each hand of a shoe at each table. Their seeds differ, so that no cache helps."""
    for slug, shoe in RUNNING_SHOES.items():
        state = shoe.new()
        while not shoe.is_last_hand(state):
            cards, state = shoe.draw(state, "a" * 64, slug, state.hand)
            state, began = shoe.after(state, play_hands(cards)), time.perf_counter()
            table_odds(TABLES[slug], state.unseen)
            yield (time.perf_counter() - began) * 1000


async def main(rounds: int, seconds: float, postgresql: bool) -> None:
    print(f"Counting the odds: a median of {statistics.median(milliseconds_to_count_odds()):.2f} ms (target: under 2)")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = {"DATABASE_URL": stack.enter_context(PostgreSQL(durable=True)).url} if postgresql else {}
        site = Server(folder)
        site.variables |= database
        stack.enter_context(site)
        cases = {
            (name, table): Case([player.at(table) for player in await set_up_players(kind, site.origin, count)])
            for name, (kind, count, _) in MEASURES.items()
            for table in (FRESH_TABLE, SHOE_TABLE)
        }
        for _ in range(1 + rounds):
            for case in cases.values():
                await case.measure(seconds)
    for name, (_, _, target) in MEASURES.items():
        fresh, shoe = cases[name, FRESH_TABLE].per_second, cases[name, SHOE_TABLE].per_second
        print(f"{name}: {shoe:,.0f} a second against {fresh:,.0f}, or {shoe / fresh:.2f}× (target: {target}×)")
    if errors := sum(each.errors for case in cases.values() for each in case.samples):
        sys.exit(f"{errors} timed requests failed, so the figures above do not hold.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure a shoe table beside a fresh table.")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=2, help="for each case in each round")
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    asyncio.run(main(**vars(parser.parse_args())))
