import asyncio
import threading
from functools import partial

import pytest

from ganbate.web.lanes import GroupLane, Lane


def test_the_queue_goes_round_the_players():
    async def play():
        lane, order, gate = Lane("test", 1), [], threading.Event()
        jobs = [lane.run("gate", gate.wait), *(lane.run(name, partial(order.append, name)) for name in "aaaabbc")]
        everything = asyncio.gather(*jobs)
        await asyncio.sleep(0)
        assert lane.is_busy
        gate.set()
        await everything
        return "".join(order)

    assert asyncio.run(play()) == "abcabaa"


def test_one_players_stuck_jobs_take_one_thread():
    async def play():
        lane, gate = Lane("test", 2), threading.Event()
        stuck = asyncio.gather(*(lane.run("a", partial(gate.wait, 60)) for _ in range(5)))
        await asyncio.sleep(0)
        await lane.run("b", gate.set)
        return await stuck

    assert asyncio.run(play()) == [True] * 5


def test_a_group_has_a_limit_and_one_job_a_player_and_skips_those_who_left():
    groups = []

    def run_group(jobs):
        groups.append("".join(job() for job in jobs))
        return list(groups[-1])

    async def play():
        lane = GroupLane("test", run_group, most=3)
        jobs = [asyncio.ensure_future(lane.run(name, name.upper)) for name in "aabcde"]
        await asyncio.sleep(0)
        jobs.pop().cancel()
        return await asyncio.gather(*jobs)

    assert asyncio.run(play()) == list("AABCD")
    assert (groups[0], sorted("".join(groups[1:]))) == ("ABC", ["A", "D"])


def test_a_job_that_goes_alone_joins_no_group():
    async def play():
        lane = GroupLane("test", lambda jobs: [job().upper() for job in jobs], most=3)
        return await asyncio.gather(*(lane.run(name, name.lower, alone=name == "b") for name in "abc"))

    assert asyncio.run(play()) == list("AbC")


def test_a_group_lane_outlives_a_fault():
    async def play():
        lane = GroupLane("test", lambda jobs: [job() for job in jobs], most=3)
        with pytest.raises(ZeroDivisionError):
            await lane.run("a", lambda: 1 / 0)
        return await lane.run("a", lambda: 1)

    assert asyncio.run(play()) == 1
