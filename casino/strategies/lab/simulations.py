"""The lab's simulations in this process: how far each has got, and the results of the latest few."""

from collections.abc import Generator

from casino.strategies.lab.setup import Setup
from casino.strategies.simulation.results import Result, simulation_steps

_KEPT = 8

percent_done: dict[Setup, int] = {}
# The results hold no text, so they serve visitors in every language.
kept_results: dict[Setup, list[Result]] = {}


def setup_steps(setup: Setup) -> Generator[None, None, tuple[Setup, list[Result]]]:
    """Simulate a set-up. Return it too, since reading a blank seed again would give another set-up."""
    found: list[Result] = []
    try:
        for plan in setup.plans:
            steps = simulation_steps(setup.table, plan, setup.purse, runs=setup.run_count, seed=setup.seed)
            try:
                while True:
                    percent = 100 * (len(found) * plan.deals + next(steps)) // (len(setup.plans) * plan.deals)
                    # Several visitors may have asked for the same, and the first to finish serves them all.
                    if results := kept_results.get(setup):
                        return setup, results
                    percent_done[setup] = max(percent, percent_done.get(setup, 0))
                    yield
            except StopIteration as end:
                found.append(end.value)
    finally:
        percent_done.pop(setup, None)
    kept_results[setup] = found
    if len(kept_results) > _KEPT:
        del kept_results[next(iter(kept_results))]
    return setup, found
