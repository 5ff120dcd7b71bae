"""Simulations under the server's bridge, which does them a slice at a time."""

import asyncio

import pytest

from casino.strategies.lab import simulations, views
from ganbate.server.http_bridge import serve_http

pytestmark = pytest.mark.django_db(transaction=True)


class Visit:
    def __init__(self, query):
        self.heard, self._said = [], asyncio.Queue()
        self._said.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": "/lab/results", "query_string": query.encode()}
        scope |= {"http_version": "1.1", "headers": [(b"host", b"testserver")], "client": ("127.0.0.1", 1)}
        self.served = asyncio.create_task(serve_http(scope, self._said.get, self._hear))

    async def _hear(self, message):
        self.heard.append(message)

    async def answer(self):
        await asyncio.wait_for(self.served, 60)
        return self.heard[0]["status"], dict(self.heard[0]["headers"]).get(b"RateLimit-Remaining")

    async def leave(self):
        self._said.put_nowait({"type": "http.disconnect"})
        await asyncio.wait_for(self.served, 60)


@pytest.mark.usefixtures("restart_rate_limits")
def test_others_are_answered_beside_endless_work_which_stops_when_its_visitor_leaves(monkeypatch):
    log = []
    simulations.kept_results.clear()

    def endless():
        log.append("begun")
        try:
            while True:
                yield
        finally:
            log.append("stopped")

    monkeypatch.setattr(
        views, "setup_steps", lambda setup: endless() if setup.seed == "endless" else simulations.setup_steps(setup)
    )

    async def play():
        greedy = Visit("seed=endless")
        # The first is simulated, the second is kept from it, and the third draws a new seed each time it is read.
        answers = [await Visit(f"deals=5&runs=5&seed={seed}").answer() for seed in ("1", "1", "")]
        assert log == ["begun"]
        await greedy.leave()
        return answers, greedy.heard

    assert asyncio.run(play()) == ([(200, b"28"), (200, b"27"), (200, b"26")], [])
    assert log == ["begun", "stopped"]


def test_a_fault_in_a_slice_is_answered_as_any_other(monkeypatch):
    monkeypatch.setattr(views, "setup_steps", lambda setup: (1 / 0 for _ in "x"))

    async def play():
        return await Visit("seed=faulty").answer()

    assert asyncio.run(play())[0] == 500
