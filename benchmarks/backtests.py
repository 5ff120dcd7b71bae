"""How long recorded shoes take through the API, and how long another player's deals wait meanwhile.

    python -m benchmarks.backtests [--shoes 1000] [--rounds 5]

The ratio is to a flat run of 1,000 deals on the same server.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import requests

from tests.support.programs import Server

HANDS_A_SHOE = 80
WAGERS: list[Any] = [{"spot": "banker", "stake_cents": 100}]
SYSTEM = {
    "selection": {"after": {"BBB": "player"}},
    "staking": {"preset": "ladder", "steps": [1, 2, 4], "on": "loss"},
    "each_shoe": {"stop_profit_cents": 500},
}
WORDS = {"B": "Banker", "P": "Player", "T": "Tie"}


def as_csv(shoes: list[str]) -> str:
    rows = (f"{number},{WORDS[winner]}\n" for number, shoe in enumerate(shoes, start=1) for winner in shoe)
    return "Shoe,Winner\n" + "".join(rows)


CASES: dict[str, tuple[Callable[[list[str]], str], object]] = {
    "A shoe to a line, a pattern with a ladder": ("\n".join, SYSTEM),
    "A shoe to a line, a road with Fibonacci": (
        "\n".join,
        {"selection": {"road": "small_road"}, "staking": "fibonacci"},
    ),
    "Words, flat": (lambda shoes: "\n".join(", ".join(map(WORDS.__getitem__, shoe)) for shoe in shoes), "flat"),
    "A hand to a row, flat": (as_csv, "flat"),
}


class Guest:
    def __init__(self, origin: str) -> None:
        self.origin, self.http = origin, requests.Session()
        token = self.http.post(f"{origin}/api/guests", json={"adult": True}).json()["token"]
        self.http.headers["Authorization"] = f"Bearer {token}"

    def seconds_to_post(self, route: str, **body: Any) -> float:
        began, headers = time.perf_counter(), {"Idempotency-Key": str(random.random())}
        answer = self.http.post(f"{self.origin}/api/baccarat/{route}", json={"wagers": WAGERS, **body}, headers=headers)
        answer.raise_for_status()
        return time.perf_counter() - began


def main(shoes: int, rounds: int) -> None:
    chance = random.Random(1)
    dealt = ["".join(chance.choices("BPT", (4586, 4462, 952), k=HANDS_A_SHOE)) for _ in range(shoes)]
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as site, ThreadPoolExecutor(1) as pool:
        tester, bystander = Guest(site.origin), Guest(site.origin)
        run = statistics.median(bystander.seconds_to_post("runs", deals=1000) for _ in range(3))
        for name, (layout, strategy) in CASES.items():
            body = {"shoes": layout(dealt), "strategies": [strategy]}
            if len(body["shoes"]) > 5_000_000:
                print(f"{name}: so many shoes pass the limit of 5 MB")
                continue
            seconds = statistics.median(tester.seconds_to_post("backtests", **body) for _ in range(rounds))
            testing, waits = pool.submit(tester.seconds_to_post, "backtests", **body), [0.0]
            while not testing.done():
                waits.append(bystander.seconds_to_post("deals"))
                time.sleep(0.05)
            compared = tester.seconds_to_post("backtests", **body, compare=True)
            print(f"{name}: {seconds:.2f} s ({seconds / run:.1f}×), or {compared:.2f} s with fair shoes to compare")
            print(f"  The slowest deal beside it took {max(waits) * 1000:.0f} ms.")
    print(f"Each is {shoes:,} shoes. The target for 1,000 is under 2 s.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure backtests of recorded shoes.")
    parser.add_argument("--shoes", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    main(**vars(parser.parse_args()))
