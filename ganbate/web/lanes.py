"""Sharing threads out by player, so that nobody's work waits behind a pile of somebody else's."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

Answer = TypeVar("Answer")
Job = Callable[[], Any]


class Lane:
    """Threads for one kind of work.

    Each player has one job at most on the threads or in their queue, and their other jobs wait on no thread.
    The queue therefore goes round the players, however many jobs each has sent.
    """

    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, name)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_busy(self) -> bool:
        return bool(self._turns)

    async def run(self, whose: Hashable, job: Callable[[], Answer], *, alone: bool = False) -> Answer:
        """Run a job in its player's turn. With `alone` it joins no group, in a lane that makes them."""
        async with self._turns.setdefault(whose, asyncio.Lock()):
            return await (self._submit_alone(job) if alone else self._submit(job))

    def _submit(self, job: Callable[[], Answer]) -> asyncio.Future[Answer]:
        return self._submit_alone(job)

    def _submit_alone(self, job: Callable[[], Answer]) -> asyncio.Future[Answer]:
        # Each job gets an empty context, so that Django's per-request state cannot pass to the next one.
        return asyncio.get_running_loop().run_in_executor(self._pool, Context().run, job)


class GroupLane(Lane):
    """One thread, which takes the waiting players' jobs together and answers none of them until all are done."""

    def __init__(self, name: str, run_group: Callable[[Sequence[Job]], Sequence[Any]], most: int) -> None:
        super().__init__(name, 1)
        self._run_group, self._most = run_group, most
        self._waiting: deque[tuple[Job, asyncio.Future[Any]]] = deque()
        self._worker: asyncio.Task[None] | None = None

    def _submit(self, job: Callable[[], Answer]) -> asyncio.Future[Answer]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((job, answer))
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return answer

    async def _work(self) -> None:
        while self._waiting:
            taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), self._most))]
            group = {answer: job for job, answer in taken if not answer.cancelled()}
            done = self._submit_alone(partial(self._run_group, list(group.values())))
            await asyncio.wait([done])
            for place, answer in enumerate(group):
                if answer.cancelled():
                    continue
                if error := done.exception():
                    answer.set_exception(error)
                else:
                    answer.set_result(done.result()[place])
