"""Letting players take turns on a pool of threads, so that one player's many requests cannot hold up the others."""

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
    """A pool of threads for one kind of work.

    Each player has at most one job running or queued in the pool. Their other jobs wait on the event loop, so players
    take turns however many jobs each has sent.
    """

    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, name)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_busy(self) -> bool:
        return bool(self._turns)

    async def run(self, whose: Hashable, job: Callable[[], Answer], *, alone: bool = False) -> Answer:
        """Run a job when its player's turn comes. With `alone`, a `GroupLane` does not group it with other jobs."""
        async with self._turns.setdefault(whose, asyncio.Lock()):
            return await (self._submit_alone(job) if alone else self._submit(job))

    def _submit(self, job: Callable[[], Answer]) -> asyncio.Future[Answer]:
        return self._submit_alone(job)

    def _submit_alone(self, job: Callable[[], Answer]) -> asyncio.Future[Answer]:
        # Each job gets an empty context, so that Django's per-request state cannot pass to the next one.
        return asyncio.get_running_loop().run_in_executor(self._pool, Context().run, job)


class GroupLane(Lane):
    """A lane of one thread, which runs the waiting jobs as a group and returns their results when all are done."""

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
