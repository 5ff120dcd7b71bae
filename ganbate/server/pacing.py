"""Back-pressure for downloads. On its own, Daphne keeps in memory all that a slow reader has yet to take."""

import asyncio
import socket
from contextlib import suppress
from typing import Any

from daphne.server import Server

MAX_UNSENT_BYTES = 128 * 1024
STALL_SECONDS = 120


class _Valve:
    """A Twisted push producer whose `open` event is cleared while the connection's buffer is full."""

    def __init__(self) -> None:
        self.open = asyncio.Event()
        self.open.set()

    def pauseProducing(self) -> None:  # noqa: N802
        self.open.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.open.set()

    # The reader has left, so there is nothing to wait for.
    stopProducing = resumeProducing  # noqa: N815


class PacedServer(Server):  # type: ignore[misc]
    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Send a message. After part of a body, wait until the connection's buffer has space for more."""
        if message["type"] != "http.response.body" or protocol.finished or protocol.channel is None:
            await super().handle_reply(protocol, message)
        elif message.get("more_body"):
            valve = protocol.producer or self._fit_valve(protocol)
            await super().handle_reply(protocol, message)
            try:
                await asyncio.wait_for(valve.open.wait(), STALL_SECONDS)
            except TimeoutError:
                protocol.transport.abortConnection()
        else:
            if protocol.producer:
                protocol.unregisterProducer()
            await super().handle_reply(protocol, message)

    def _fit_valve(self, request: Any) -> _Valve:
        def cut_off_if_unfinished(application: object) -> None:
            """Drop the connection, so that the reader sees a failed download, not a short file or an endless wait."""
            if not request.finished and request.channel is not None:
                request.transport.abortConnection()

        # The kernel would buffer megabytes for a stalled reader, so limit it, on the systems that have this option.
        with suppress(AttributeError, OSError):
            request.transport.getHandle().setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, MAX_UNSENT_BYTES)
        valve = _Valve()
        request.registerProducer(valve, streaming=True)
        request.notifyFinish().addBoth(lambda outcome: valve.stopProducing())
        self.connections[request]["application_instance"].add_done_callback(cut_off_if_unfinished)
        return valve
