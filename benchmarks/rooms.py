"""Rooms on sockets: a party of twenty, and then many rooms of eight on 15-second rounds.

    python -m benchmarks.rooms [--party-rounds 20] [--rooms 100 150 200 250] [--rounds 4] [--site two-workers]

Each size gets a new server, and the first size with an error or a left-out share is the last. `--rooms` with no size
times only the party, and `--party-rounds 0` leaves the party out. The processor time is the workers' own, without the
database's.
"""

import argparse
import asyncio
import os
import random
import resource
import statistics
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

from benchmarks.room_guests import MadeRoom, make_rooms
from benchmarks.room_seat import PATIENCE_SECONDS, ROUND_SECONDS, Seat, Tally
from benchmarks.throughput import SITES, start_site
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
    """Read the workers' processor time from Linux, because `ps` gives only whole seconds."""
    stats = [Path(f"/proc/{worker}/stat").read_text().rpartition(")")[2].split() for worker in site.worker_ids()]
    return sum(int(fields[11]) + int(fields[12]) for fields in stats) / os.sysconf("SC_CLK_TCK")


async def sit_down(sockets: AsyncExitStack, room: MadeRoom, tally: Tally) -> list[Seat]:
    seats = [Seat(guest, room.code, tally) for guest in room.guests]
    return await asyncio.gather(*(sockets.enter_async_context(seat.seated()) for seat in seats))


async def measure_party(room: MadeRoom, rounds: int, label: str, spread_seconds: float) -> None:
    """Print how long a twenty-seat round takes from its last share to its last phone."""
    tally = Tally()
    async with AsyncExitStack() as sockets:
        seats = await sit_down(sockets, room, tally)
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


def time_party(site_name: str, rounds: int) -> None:
    print(PARTY_HEADING)
    with ExitStack() as stack:
        made = make_rooms(start_site(stack, site_name), len(SHARES_SPREAD_SECONDS), PARTY_SEATS)
        for room, (label, spread_seconds) in zip(made, SHARES_SPREAD_SECONDS.items(), strict=True):
            asyncio.run(measure_party(room, rounds, label, spread_seconds))
    print()


async def measure(site: Server, rooms: int, rounds: int) -> bool:
    """Print one row of the table, and return whether the server held that many rooms."""
    tally = Tally()
    made = make_rooms(site, rooms, SEATS)
    async with AsyncExitStack() as sockets:
        tables = [await sit_down(sockets, room, tally) for room in made]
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


def fill_rooms(site_name: str, sizes: Sequence[int], rounds: int) -> None:
    files = 2 * SEATS * max(sizes) + 256
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    print(HEADING)
    held = 0
    for rooms in sorted(sizes):
        with ExitStack() as stack:
            if not asyncio.run(measure(start_site(stack, site_name), rooms, rounds)):
                break
        held = rooms
    print(f"\n{SITES[site_name]}: of the sizes tried, {held} rooms of eight had no error and no left-out share.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fill rooms, and time their rounds.")
    parser.add_argument("--party-rounds", type=int, default=20)
    parser.add_argument("--rooms", type=int, nargs="*", default=[100, 150, 200, 250])
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--site", choices=SITES, default="sqlite")
    options = parser.parse_args()
    if options.party_rounds:
        time_party(options.site, options.party_rounds)
    if options.rooms:
        fill_rooms(options.site, options.rooms, options.rounds)
