"""How long a bystander's deal waits beside a greedy player or a chore, on SQLite and on PostgreSQL.

    python -m benchmarks.bystander [--deals 1000000] [--only WORD] [--sites sqlite postgresql]

The yardstick is a flat run of 1,000 on an idle server, timed just before each case. The bystander deals and asks for
/healthz twenty times a second, for as long as the case lasts. In the last case the bystander opens the lab instead.
"""

import argparse
import asyncio
import json
import secrets
import statistics
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from functools import partial
from urllib.parse import urlencode

from benchmarks.chores import Chore, prepare_deletion, prepare_purge
from benchmarks.clients import ApiPlayer, ChangingRunPlayer, Client, RunPlayer, TablePlayer
from benchmarks.simulation import TWENTY_RULES
from benchmarks.throughput import SITES, row, start_site
from casino.baccarat.spots import Spot
from casino.baccarat.tables import DEFAULT_TABLE
from casino.strategies.rules import MAX_RULES
from tests.support.programs import Server

PAUSE_SECONDS = 0.05
YARDSTICK_RUNS = 5
# These rules are the slowest to simulate, because at every deal they take each stake past 64 bits and back.
DEAREST_RULES = ";".join(f"every 1 deals multiply {factor}" for factor in [909.0909] * 10 + [0.0011] * 10)
MAKE_TOKENS = """
from ganbate.accounts import tokens
from ganbate.accounts.models import Player
for player in Player.objects.filter(public_id__in={owners}):
    print(*(tokens.create_token(player=player, label="") for _ in range({each})))
"""


class Prober(Client):
    async def play(self) -> bool:
        return (await self.ask("GET /healthz")).status == 200


class LabVisitor(Client):
    async def play(self) -> bool:
        query = urlencode({"banker": 1, "deals": 1000, "strategy": ["labouchere", TWENTY_RULES]}, doseq=True)
        return (await self.ask(f"GET /lab/results?{query}")).status == 200


class SmallLabVisitor(Client):
    async def play(self) -> bool:
        """Ask for the lab's usual set-up, on cards that nobody has asked for yet."""
        return (await self.ask(f"GET /lab/results?seed={secrets.token_hex(4)}")).status == 200


class DearestLabVisitor(Client):
    async def play(self) -> bool:
        setup = {"deals": 1000, "bankroll": 1_000_000_000, "rebate": "on", "strategy": [DEAREST_RULES] * 2}
        stakes = {str(spot): 1 for spot in DEFAULT_TABLE.spots if spot != Spot.PLAYER}
        return (await self.ask(f"GET /lab/results?{urlencode(setup | stakes, doseq=True)}")).status == 200


class Importer(TablePlayer):
    async def play(self) -> bool:
        """Preview the most that a player can import."""
        rules = ";".join(["every 1 losses add 100"] * MAX_RULES)
        text = json.dumps([{"name": str(number), "rules": rules} for number in range(50)])
        return (await self.ask("POST /strategies", urlencode({"text": text}))).status == 200


class HistoryReader(TablePlayer):
    async def play(self) -> bool:
        """Ask for the slowest page of /bets, whose filter matches nothing."""
        return (await self.ask("GET /bets?spot=tie&result=win")).status == 200


async def timed(client: Client) -> float:
    began = time.perf_counter()
    if not await client.play():
        sys.exit(f"A request of a {type(client).__name__} failed.")
    return time.perf_counter() - began


async def play_all(clients: Sequence[Client], times: int = 1) -> None:
    async def play(client: Client) -> None:
        await client.connect()
        for _ in range(times):
            await timed(client)
        client.close()

    await asyncio.gather(*map(play, clients))


def bots_of(site: Server, players: Sequence[TablePlayer], each: int, kind: type[RunPlayer]) -> list[RunPlayer]:
    """Return clients that play for these players, each with a token of its own."""
    program = MAKE_TOKENS.format(owners=json.dumps([player.owner for player in players]), each=each)
    return [kind(site.origin).use_token(token) for token in site.run("shell", "-v0", "-c", program).stdout.split()]


async def many_runs(site: Server) -> Chore:
    bots = bots_of(site, [await TablePlayer(site.origin).set_up_player()], 8, RunPlayer)
    return partial(play_all, [RunPlayer(site.origin).use_token(bot.token) for bot in bots * 3])


async def changing_runs(site: Server) -> Chore:
    return partial(play_all, bots_of(site, [await TablePlayer(site.origin).set_up_player()], 3, ChangingRunPlayer), 4)


async def history_pages(site: Server, players: int, runs: int) -> Chore:
    owners = [await HistoryReader(site.origin).set_up_player() for _ in range(players)]
    await play_all(bots_of(site, owners, 1, RunPlayer), runs)
    readers = [HistoryReader(site.origin) for _ in range(40)]
    for place, reader in enumerate(readers):
        reader.headers = {"Host": reader.headers["Host"], "Cookie": owners[place % players].headers["Cookie"]}
    return partial(play_all, readers, 2)


async def simulation(site: Server) -> Chore:
    return partial(play_all, [LabVisitor(site.origin)])


async def import_previews(site: Server) -> Chore:
    return partial(play_all, [await Importer(site.origin).set_up_player() for _ in range(2)], 10)


async def small_simulation(site: Server) -> str:
    """Time small simulations alone, and then while the slowest allowed simulation is running."""
    small, greedy = SmallLabVisitor(site.origin), DearestLabVisitor(site.origin)
    for client in (small, greedy):
        await client.connect()
    alone = statistics.median([await timed(small) for _ in range(YARDSTICK_RUNS)])
    dearest = asyncio.ensure_future(timed(greedy))
    beside = max([await timed(small) for _ in range(YARDSTICK_RUNS)])
    if not dearest.cancel():
        sys.exit("The dearest simulation ended before the small ones did.")
    greedy.close()
    return f"{beside * 1000:.0f} ms ({beside / alone:.1f}× its time alone)"


async def watch(site: Server, chore: Chore) -> str:
    runner, bystander = [await kind(site.origin).set_up_player() for kind in (RunPlayer, ApiPlayer)]
    prober = Prober(site.origin)
    for client in (runner, bystander, prober):
        await client.connect()
        await timed(client)
    yardstick = statistics.median([await timed(runner) for _ in range(YARDSTICK_RUNS)])
    working = asyncio.ensure_future(chore())

    async def slowest(client: Client) -> float:
        longest = 0.0
        while not working.done():
            longest = max(longest, await timed(client))
            await asyncio.sleep(PAUSE_SECONDS)
        return longest

    deal, health, _ = await asyncio.gather(slowest(bystander), slowest(prober), working)
    return f"{deal * 1000:.0f} ms ({deal / yardstick:.1f}×), /healthz {health * 1000:.0f} ms"


async def main(deals: int, only: str, sites: list[str]) -> None:
    cases: dict[str, Callable[[Server], Awaitable[Chore]]] = {
        "One player's 24 runs of 1,000 at once, over eight tokens": many_runs,
        "One player's runs with a changing stake on eight spots, three at a time": changing_runs,
        "Forty filtered /bets pages at once, of one player with 25,000 deals": partial(
            history_pages, players=1, runs=25
        ),
        "The same of forty players with 2,000 deals each": partial(history_pages, players=40, runs=2),
        "The largest simulation, of Labouchere and 20 rules": simulation,
        "Two players' import previews, of 50 strategies with 20 rules each": import_previews,
        "`purge_guests` with 600 guests": prepare_purge,
        f"Deleting an account with {deals:,} deals": partial(prepare_deletion, deals=deals),
    }
    with ExitStack() as stack:
        servers = [start_site(stack, name) for name in sites]
        row("Beside", *(SITES[name] for name in sites))
        row(*["---"] * (1 + len(sites)))
        for name, prepare in cases.items():
            if only in name:
                row(name, *[await watch(site, await prepare(site)) for site in servers])
        if only in (name := "The dearest allowed simulation, for a small simulation"):
            row(name, *[await small_simulation(site) for site in servers])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure a bystander's slowest deal beside heavy work.")
    parser.add_argument("--deals", type=int, default=1_000_000, help="of the account that is deleted")
    parser.add_argument("--only", default="", help="run the cases whose names hold this word")
    parser.add_argument("--sites", nargs="+", choices=SITES, default=["sqlite", "postgresql"])
    asyncio.run(main(**vars(parser.parse_args())))
