"""Long work, such as a simulation, done in short slices so that visitors can take turns.

A view that waited for the work would hold a thread. So `finish` abandons the request, the server does the work, and the
request is then run again from the start. This time `finish` returns the result.
"""

import time
from collections.abc import Generator
from concurrent.futures import Future
from typing import Any, TypeVar

from django.http import HttpRequest
from django.utils import translation

# The first slices are longer. Most work ends within them, and so is hardly delayed by other visitors' long work.
FIRST_SLICES_SECONDS = (0.05,) * 20
SLICE_SECONDS = 0.01
# The server puts a request's `Work` in its environ under this key.
WORK = "ganbate.work"

Answer = TypeVar("Answer")


class Work:
    """The long work of one request, and its result once it is done."""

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
    """Abandons a request until its work is done.

    It is not an `Exception`, so that Django's error handling ignores it.
    """


def finish(request: HttpRequest, steps: Generator[object, None, Answer]) -> Answer:
    """Run a generator of short steps to its end, and return its result.

    The view runs twice, so it must change nothing before this call, and make the call only once. The second run gets
    the result of the first run's steps. Those run on another thread, so they must not use the database or translate
    text, except through `in_this_language`.
    """
    served: Work | None = request.META.get(WORK)
    work = served or Work()
    if not work.answer.done():
        work.steps = steps
        if served:
            raise HandedOver
    while not work.answer.done():  # With no server, as under Django's test client, do all the work here.
        work.do_slice()
    answer: Answer = work.answer.result()
    return answer


def in_this_language(steps: Generator[object, None, Answer]) -> Generator[None, None, Answer]:
    """Let steps translate text, by carrying the request's language to the thread that runs them."""
    language = translation.get_language()

    def carried() -> Generator[None, None, Answer]:
        while True:
            with translation.override(language):
                try:
                    next(steps)
                except StopIteration as end:
                    answer: Answer = end.value
                    return answer
            yield

    return carried()
