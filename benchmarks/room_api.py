"""An eight-seat round through the API, in empty views.

    python -m benchmarks.room_api [--rounds 60]

In a round each seat bets and then sends its share, one request after another, and the last share deals it. Rounds take
turns with as many requests for the baseline's empty view. The first five warm up and are dropped.
"""

import argparse
import asyncio
import json
import secrets
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.clients import STAKES_CENTS, ApiPlayer, Client
from benchmarks.load import set_up_players
from benchmarks.throughput import baseline
from fairness.stream import commitment
from tests.support.programs import Server

SEATS, WARM_UP_ROUNDS = 8, 5
REQUESTS_A_ROUND = 2 * SEATS
WAGERS = [{"spot": spot, "stake_cents": cents} for spot, cents in STAKES_CENTS.items()]


async def post(player: ApiPlayer, path: str, **body: object) -> Any:
    answer = await player.ask(f"POST {path}", json.dumps(body))
    if answer.status not in (200, 201):
        raise ConnectionError(answer.body.decode())
    return json.loads(answer.body)


async def play_round(room: str, number: int, shares: dict[ApiPlayer, str]) -> None:
    for player in shares:
        await post(player, f"{room}/wagers", round=number, wagers=WAGERS, ready=True)
    for player, share in shares.items():
        shares[player] = secrets.token_hex(32)
        await post(player, f"{room}/share", round=number, share=share, next_share_hash=commitment(shares[player]))


async def measure(site: Server, empty_view: Client, rounds: int) -> None:
    players = await set_up_players(ApiPlayer, site.origin, SEATS)
    for client in (empty_view, *players):
        await client.connect()
    room = f"/api/rooms/{(await post(players[0], '/api/rooms'))['code']}"
    shares = {player: secrets.token_hex(32) for player in players}
    for player, share in shares.items():
        await post(player, f"{room}/seat", name=secrets.token_hex(4), share_hash=commitment(share))
    round_seconds, view_seconds = [], []
    for number in range(WARM_UP_ROUNDS + rounds):
        began = time.perf_counter()
        await play_round(room, number, shares)
        dealt = time.perf_counter()
        for _ in range(REQUESTS_A_ROUND):
            await empty_view.play()
        round_seconds.append(dealt - began)
        view_seconds.append((time.perf_counter() - dealt) / REQUESTS_A_ROUND)
    a_round, a_view = (statistics.median(each[WARM_UP_ROUNDS:]) for each in (round_seconds, view_seconds))
    print(
        f"An eight-seat round through the API takes {a_round * 1000:.0f} ms, and an empty view {a_view * 1000:.1f} ms. "
        f"That is {a_round / a_view:.1f} empty views."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time an eight-seat round through the API beside the baseline.")
    parser.add_argument("--rounds", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, baseline() as origin:
        asyncio.run(measure(server, Client(origin), options.rounds))
