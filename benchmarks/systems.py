"""Simulated hands a second from real shoes, peak memory, and the Dragon 7 count's figures over 32 million hands.

    python -m benchmarks.systems

Each system is set beside flat betting at a fresh table in the same run, and is timed by the processor's clock.
"""

import time
import tracemalloc
from math import sqrt

import numpy as np

from benchmarks.simulation import TWENTY_RULES
from casino.baccarat.spots import Spot
from casino.baccarat.tables import TABLES
from casino.baccarat.wagers import Wager
from casino.strategies.plans import Plan
from casino.strategies.simulation.results import Result, simulate
from casino.strategies.simulation.runs import Purse
from casino.strategies.strategy_text import read_strategy_text

RUNS, DEALS, UNIT_CENTS = 10_000, 1000, 100
# Long runs keep small the part of a shoe that each leaves unfinished.
COUNT_DEALS = 3200
PURSE = Purse(1_000_000_00, 0)
DRAGON_COUNT = "count 0 0 0 -1 -1 -1 -1 2 2 0 at 4"
CASES = {
    "Flat, at a fresh table": ("eight-deck", "banker", "flat"),
    "Flat": ("classic", "banker", "flat"),
    "A pattern, a ladder and stops": (
        "classic",
        "banker",
        "after BBB player | ladder 1 2 4 on loss | each_shoe stop_profit 500 stop_loss 800",
    ),
    "A road and Labouchere": ("classic", "banker", "road cockroach_pig | labouchere | each_shoe"),
    "The Dragon 7 count": ("dragon-panda", "dragon_seven", DRAGON_COUNT),
    "20 rules, at a fresh table": ("eight-deck", "banker", TWENTY_RULES),
    "20 rules": ("classic", "banker", f"always | {TWENTY_RULES} | each_shoe"),
}


def play(slug: str, spot: str, text: str, deals: int = DEALS) -> Result:
    plan = Plan([Wager(Spot(spot), UNIT_CENTS)], deals, read_strategy_text(text)[0])
    return simulate(TABLES[slug], plan, PURSE, runs=RUNS, seed="benchmark")


def print_speeds() -> None:
    print("| System | Hands a second | Time, against the first | Peak memory |\n| --- | --- | --- | --- |")
    speeds = []
    for name, case in CASES.items():
        tracemalloc.start()
        play(*case)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        began = time.process_time()
        speeds.append(int(play(*case).by_run.deals.sum()) / (time.process_time() - began))
        print(f"| {name} | {speeds[-1] / 1e6:.1f} M | {speeds[0] / speeds[-1]:.1f}× | {peak / 1e6:.0f} MB |")


def print_dragon_count() -> None:
    found = play(*CASES["The Dragon 7 count"], COUNT_DEALS)
    hands, wagered = int(found.by_run.deals.sum()), found.mean_wagered_cents
    by_shoe = found.shoe_nets_cents / UNIT_CENTS
    print(f"\nThe Dragon 7 count bet on {found.by_run.bets.sum() / hands:.2%} of {hands:,} hands.")
    for name, net, margin in [
        ("by the exact odds of a sample of its bets", -found.expected_cost_cents, found.cost_margin_cents),
        ("by what it won", found.mean_net_cents, found.mean_margin_cents),
    ]:
        print(f"Its edge {name} was {net / wagered:.2%} ± {(margin or np.nan) / wagered:.2%}.")
    print(f"It won {by_shoe.mean():.3f} ± {1.96 * by_shoe.std() / sqrt(len(by_shoe)):.3f} units a shoe.")


if __name__ == "__main__":
    print_speeds()
    print_dragon_count()
