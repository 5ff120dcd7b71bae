"""Long work that a view hands over, to be done a slice at a time between other visitors' slices.

A view that waited would hold a thread. So its request is dropped at `finish`, and runs again once the work is done.
"""

import time
from collections.abc import Generator
from concurrent.futures import Future
from typing import Any, TypeVar

from django.http import HttpRequest

# Most work ends within its first few slices. They are longer, so that it is hardly slowed by work that goes on and on.
FIRST_SLICES_SECONDS = (0.05,) * 20
SLICE_SECONDS = 0.01
# The server puts a request's `Work` in its environ under this key.
WORK = "ganbate.work"

Answer = TypeVar("Answer")


class Work:
    """What one request has handed over, if anything."""

    steps: Generator[object, None, Any]

    def __init__(self) -> None:
        self.answer: Future[Any] = Future()
        self._first_slices = iter(FIRST_SLICES_SECONDS)

    def do_slice(self) -> None:
        until = time.monotonic() + next(self._first_slices, SLICE_SECONDS)
        try:
            next(self.steps)
            while time.monotonic() < until:
                next(self.steps)
        except StopIteration as end:
            self.answer.set_result(end.value)
        except Exception as error:
            self.answer.set_exception(error)


class HandedOver(BaseException):
    """Drops a request whose work is yet to be done. It is no `Exception`, so that no error handler answers it."""


def finish(request: HttpRequest, steps: Generator[object, None, Answer]) -> Answer:
    """Return what a generator of short steps returns.

    A view calls this at most once, and changes nothing before it. The answer is that of the steps which the request
    gave on its first run. They run on another thread, so they use neither the database nor the visitor's language.
    """
    served: Work | None = request.META.get(WORK)
    work = served or Work()
    if not work.answer.done():
        work.steps = steps
        if served:
            raise HandedOver
    while not work.answer.done():  # With no server, as under Django's test client, nobody else needs a turn.
        work.do_slice()
    answer: Answer = work.answer.result()
    return answer
