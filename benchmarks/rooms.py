"""Rooms on one process: a party of twenty, and then many rooms of eight on 15-second rounds.

    python -m benchmarks.rooms [--party-rounds 20] [--rooms 100 200 400] [--rounds 4]

Each size gets a new server, and the first size with an error or a left-out share is the last. `--rooms` with no size
times only the party.
"""

import argparse
import asyncio
import json
import os
import random
import resource
import statistics
import tempfile
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.clients import ApiPlayer, TablePlayer
from benchmarks.load import set_up_players
from benchmarks.room_seat import PATIENCE_SECONDS, ROUND_SECONDS, Seat, Tally
from tests.support.programs import Server

SEATS, PARTY_SEATS = 8, 20
PARTY_AIM_SECONDS = 0.3
# A party's shares come one by one as people press Ready, or all at once as the clock runs out. These are their spreads.
SHARES_SPREAD_SECONDS = {"One by one": 1, "All at once": 0}
PARTY_HEADING = """\
| Twenty shares | Errors | Last share to last phone, median | Worst | Within 300 ms |
| --- | --- | --- | --- | --- |"""
HEADING = """\
| Rooms of eight | Errors | Left-out shares | Close to cards, median | Worst | CPU a round | Of one core | Memory |
| --- | --- | --- | --- | --- | --- | --- | --- |"""


def processor_seconds(site: Server) -> float:
    """Read the server's processor time from Linux, because `ps` gives only whole seconds."""
    fields = Path(f"/proc/{site.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def make_room(origin: str, seats: int = SEATS) -> tuple[str, list[TablePlayer]]:
    host = await ApiPlayer(origin).set_up_player()
    await host.connect()
    made = await host.ask("POST /api/rooms", json.dumps({"betting_seconds": ROUND_SECONDS}))
    host.close()
    return json.loads(made.body)["code"], await set_up_players(TablePlayer, origin, seats)


async def measure_party(site: Server, rounds: int, label: str, spread_seconds: float) -> None:
    """Print how long a twenty-seat round takes from its last share to its last phone."""
    tally = Tally()
    code, players = await make_room(site.origin, PARTY_SEATS)
    async with AsyncExitStack() as sockets:
        seats = [await sockets.enter_async_context(Seat(player, code, tally).seated()) for player in players]
        for number in range(rounds):
            async with asyncio.timeout(PATIENCE_SECONDS):
                await asyncio.gather(*(seat.get_ready(number) for seat in seats))
                await asyncio.gather(*(seat.share_and_see(number, random.uniform(0, spread_seconds)) for seat in seats))
    waits = [tally.seen_at[each] - shared_at for each, shared_at in tally.shared_at.items()]
    print(
        f"| {label} | {tally.errors.total() + tally.left_out} | {statistics.median(waits) * 1000:,.0f} ms "
        f"| {max(waits) * 1000:,.0f} ms | {sum(wait <= PARTY_AIM_SECONDS for wait in waits)} of {rounds} |",
        flush=True,
    )


def time_party(rounds: int) -> None:
    print(PARTY_HEADING)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as site:
        for label, spread_seconds in SHARES_SPREAD_SECONDS.items():
            asyncio.run(measure_party(site, rounds, label, spread_seconds))
    print()


async def measure(site: Server, rooms: int, rounds: int) -> bool:
    """Print one row of the table, and return whether the server held that many rooms."""
    tally = Tally()
    made = [await make_room(site.origin) for _ in range(rooms)]
    async with AsyncExitStack() as sockets:
        tables = [
            [await sockets.enter_async_context(Seat(player, code, tally).seated()) for player in players]
            for code, players in made
        ]
        began = processor_seconds(site)
        await asyncio.gather(
            *(seat.play(rounds, ROUND_SECONDS * place / rooms) for place, seats in enumerate(tables) for seat in seats)
        )
        a_round, megabytes = (processor_seconds(site) - began) / (rooms * rounds), site.resident_megabytes()
    tally.errors.update(line for line in site.output().splitlines() if " ERROR " in line)
    waits = list(tally.waits.values()) or [float("nan")]
    print(
        f"| {rooms} | {tally.errors.total()} | {tally.left_out} | {statistics.median(waits) * 1000:,.0f} ms "
        f"| {max(waits) * 1000:,.0f} ms | {a_round * 1000:.0f} ms | {a_round * rooms / ROUND_SECONDS:.0%} "
        f"| {megabytes:.0f} MB |",
        flush=True,
    )
    for error, count in tally.errors.most_common(5):
        print(f"{count:,} times: {error}")
    return not (tally.errors or tally.left_out)


def fill_rooms(sizes: Sequence[int], rounds: int) -> None:
    files = 2 * SEATS * max(sizes) + 256
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    print(HEADING)
    held = 0
    for rooms in sorted(sizes):
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as site:
            if not asyncio.run(measure(site, rooms, rounds)):
                break
        held = rooms
    print(f"\nOf the sizes tried, one process holds {held} rooms of eight with no error and no left-out share.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fill rooms on one process, and time their rounds.")
    parser.add_argument("--party-rounds", type=int, default=20)
    parser.add_argument("--rooms", type=int, nargs="*", default=[100, 200, 400])
    parser.add_argument("--rounds", type=int, default=4)
    options = parser.parse_args()
    if options.party_rounds:
        time_party(options.party_rounds)
    if options.rooms:
        fill_rooms(options.rooms, options.rounds)
