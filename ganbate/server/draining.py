"""A Daphne server that listens on an existing socket, and finishes its requests before it stops."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakSet

from daphne.server import reactor
from django.conf import settings
from twisted.logger import globalLogPublisher

from ganbate.live.close_codes import RESTARTING
from ganbate.server.connections import Connection, ConnectionFactory
from ganbate.server.pacing import PacedServer
from ganbate.server.sockets import BoundedSocket

# A request may be in transit on a connection that looks idle, so wait this long before closing one.
IDLE_GRACE_SECONDS = 0.5

logger = logging.getLogger(__name__)


def _log_failures(event: dict[str, Any]) -> None:
    """Log Twisted's failures. Daphne discards them, though they are the only sign of a fault below the application."""
    if failure := event.get("log_failure"):
        logger.error("A connection failed", exc_info=failure.value)


class DrainingServer(PacedServer):
    connections: dict[Any, dict[str, Any]]

    def __init__(
        self, application: Any, listener: socket.socket, on_ready: Callable[[], None], drain_seconds: int
    ) -> None:
        def start_listening() -> None:
            globalLogPublisher.addObserver(_log_failures)
            self.ws_factory.protocol = BoundedSocket
            listener.setblocking(False)
            self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, ConnectionFactory(self))
            listener.close()
            reactor.callWhenRunning(on_ready)

        # Daphne requires an endpoint, but can adopt only an IPv4 socket. So give it a dummy endpoint, clear that below,
        # and adopt the socket in `start_listening`.
        super().__init__(
            application,
            endpoints=["adopted"],
            ready_callable=start_listening,
            signal_handlers=False,
            websocket_max_message_size=settings.MAX_BODY_BYTES,
            websocket_max_frame_size=settings.MAX_BODY_BYTES,
        )
        self.endpoints.clear()
        self.http_connections: WeakSet[Connection] = WeakSet()
        self._draining, self._drain_seconds = False, drain_seconds

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        messages = super().create_application(protocol, scope)
        self.connections[protocol]["application_instance"].add_done_callback(partial(self._forget, protocol))
        return messages

    def _forget(self, protocol: Any, application: asyncio.Task[None]) -> None:
        """Free a request that ended well. Daphne would hold its memory for up to a second more."""
        has_ended_well = not (application.cancelled() or application.exception())
        if has_ended_well and "disconnected" in self.connections.get(protocol, ()):
            del self.connections[protocol]

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if self._draining and message["type"] == "http.response.start" and protocol.channel:
            protocol.channel.persistent = False
            protocol.setHeader(b"Connection", b"close")
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Any:
        """Cancel the running applications. Daphne's own method fails on one that has ended or never began."""
        self.connections = {key: each for key, each in self.connections.items() if "application_instance" in each}
        return super().kill_all_applications()

    def protocol_disconnected(self, protocol: Any) -> None:
        if protocol in self.connections:
            super().protocol_disconnected(protocol)

    def drain(self) -> None:
        """Begin to stop. This is safe to call from a signal handler or another thread, and more than once."""
        reactor.callFromThread(self._begin_draining)

    def _begin_draining(self) -> None:
        if not self._draining:
            self._draining = True
            logger.info("Draining: no new connection is taken.")
            self._port.stopListening()
            self._stop_when_drained(time.monotonic())

    def _stop_when_drained(self, began: float) -> None:
        waited = time.monotonic() - began
        for protocol in list(self.connections):
            if isinstance(protocol, BoundedSocket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendClose(RESTARTING)
        still_open = [each for each in self.http_connections if each.transport and each.transport.connected]
        for connection in still_open:
            if waited > IDLE_GRACE_SECONDS and not connection.requests:
                connection.transport.loseConnection()
        tasks = (details.get("application_instance") for details in self.connections.values())
        if not still_open and all(task is None or task.done() for task in tasks):
            self.stop()
        elif waited > self._drain_seconds:
            logger.warning("Stopping with %d connections unfinished.", len(still_open))
            self.stop()
        else:
            reactor.callLater(0.05, self._stop_when_drained, began)
