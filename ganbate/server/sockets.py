"""WebSockets whose queues are bounded. On its own, Daphne keeps all that either side has yet to read."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from ganbate.live.close_codes import TOO_FAST

MAX_WAITING_MESSAGES = 100
MAX_UNREAD_BYTES = 1024 * 1024


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _unread_bytes = 0

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        if self.application_queue.qsize() < MAX_WAITING_MESSAGES:
            super().onMessage(payload, isBinary)
        else:
            self.sendClose(TOO_FAST)

    def sendData(self, data: bytes, *args: Any, **options: Any) -> None:  # noqa: N802
        transport = self.transport
        self._unread_bytes = self._unread_bytes + len(data) if transport.producerPaused else 0
        if self._unread_bytes > MAX_UNREAD_BYTES:
            self.dropConnection(abort=True)
            return
        # Twisted would first ask the event loop whether the socket has room, which costs more than the write itself.
        is_queue_empty = not (transport.dataBuffer or transport._tempDataLen)
        sent = transport.writeSomeData(data) if is_queue_empty and transport.connected else 0
        # In place of a count, a broken connection gives an error, which Twisted's own write will meet and handle.
        transport.write(data[sent:] if isinstance(sent, int) else data)

    def handle_reply(self, message: dict[str, Any]) -> None:
        """Drop a reply to a closed socket. The application may still be answering when the server closes it."""
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)
