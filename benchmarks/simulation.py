"""Simulated deals a second with NumPy, beside the one-at-a-time `Run`, and a simulation's peak memory.

    python -m benchmarks.simulation

Both play the same plan from the same purse, in turns, and are timed by the processor's clock.
"""

import statistics
import time
import tracemalloc
from itertools import islice

from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS
from casino.baccarat.spots import Spot
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.baccarat.wagers import Wager
from casino.strategies.plans import Plan, Run
from casino.strategies.presets import Preset
from casino.strategies.simulation.endings import endings_of
from casino.strategies.simulation.results import simulate
from casino.strategies.simulation.runs import Purse
from casino.strategies.strategy_text import read_strategy_text
from tests.support.one_at_a_time import Drawn, play_through

RUNS, DEALS, SLOW_RUNS, ROUNDS = 10_000, 1000, 40, 3
PURSE = Purse(1_000_000_00, DAILY_ALLOWANCE_CENTS)
TWENTY_RULES = (
    "every 1 losses multiply 1.5;every 1 wins multiply 0.7;streak 3 losses add 100;streak 2 wins reset;"
    "first_streak 4 losses switch;streak_above 5 losses set 300;streak_below 2 wins add 50;winners BBB back_player;"
    "winners PPP back_banker;winners BPBP sit_out;every 7 deals follow;every 11 deals oppose;every 25 deals reset;"
    "every 3 wins add 25;every 4 losses multiply 1.1;profit_above 50000 set 100;profit_below -50000 set 100;"
    "balance_above 200000000 stop;balance_below 1000 stop;streak 8 losses reset"
)


def one_at_a_time(plan: Plan) -> float:
    drawn = next(endings_of(SINGLE_DECK).draw("benchmark", SLOW_RUNS * DEALS)).tolist()
    endings, began = iter(list(map(Drawn, drawn))), time.process_time()
    deals = sum(
        1
        for _ in range(SLOW_RUNS)
        for _ in play_through(Run(plan, SINGLE_DECK), SINGLE_DECK, PURSE, islice(endings, DEALS))
    )
    return deals / (time.process_time() - began)


def together(plan: Plan) -> float:
    began = time.process_time()
    found = simulate(SINGLE_DECK, plan, PURSE, runs=RUNS, seed="benchmark")
    return float(found.mean_deals) * RUNS / (time.process_time() - began)


def peak_megabytes(plan: Plan) -> float:
    tracemalloc.start()
    together(plan)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    print("| Strategy | `Run`, deals a second | NumPy | Ratio | Peak memory |\n| --- | --- | --- | --- | --- |")
    for text in (*Preset, TWENTY_RULES):
        plan = Plan([Wager(Spot.BANKER, 100)], DEALS, read_strategy_text(text)[0])
        rounds = [(one_at_a_time(plan), together(plan)) for _ in range(ROUNDS)]
        slow, fast = map(statistics.median, zip(*rounds, strict=True))
        name = f"`{text}`" if isinstance(text, Preset) else "20 rules"
        speeds = f"{slow / 1e6:.2f} M | {fast / 1e6:.1f} M | {fast / slow:.0f}×"
        print(f"| {name} | {speeds} | {peak_megabytes(plan):.0f} MB |")


if __name__ == "__main__":
    main()
