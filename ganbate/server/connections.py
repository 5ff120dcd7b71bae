"""HTTP connections with a limit on the body. On its own, Daphne takes in a whole body before the application runs."""

import io
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from twisted.web.http import HTTPChannel

from ganbate.web.bodies import most_body_bytes
from ganbate.web.errors import too_large, too_many_uploads

# A client has this long to send a whole request. An idle connection is closed after the same time.
REQUEST_SECONDS = 60
# Closing a connection with unread bytes resets it, and the client may then never see the 413. So after a refusal, go on
# reading and discarding bytes, up to these limits.
LINGER_SECONDS = 5
LINGER_BYTES = 16 * 1024 * 1024
# An upload stays in memory until it is answered, so a process takes only this many bytes of them at once.
MAX_HELD_UPLOAD_BYTES = 64 * 1024 * 1024

_held_uploads: WeakKeyDictionary["Connection", int] = WeakKeyDictionary()


class _Request(WebRequest):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments, parsePOSTFormSubmission=False)  # Django parses forms itself.

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self.content = io.BytesIO()  # Twisted would open a temporary file for a chunked body.

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self.channel.takes_body(self.content.tell() + len(data)):
            self.content.write(data)
        else:
            self.content = io.BytesIO()  # Free what has arrived, since the connection lingers.


class Connection(HTTPChannel):  # type: ignore[misc]
    requestFactory = _Request  # noqa: N815
    transport: Any
    _request_has_begun = _refused = False
    _dropped_bytes = 0

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if not self._refused:
            super().dataReceived(data)
            return
        self._dropped_bytes += len(data)
        if self._dropped_bytes > LINGER_BYTES:
            self.transport.abortConnection()

    def rawDataReceived(self, data: bytes) -> None:  # noqa: N802
        if not self._refused:  # Ignore any of the body that arrived together with the refused headers.
            super().rawDataReceived(data)

    def lineLengthExceeded(self, line: bytes) -> None:  # noqa: N802
        """Answer one very long header with a 400. Twisted does so only for many long ones."""
        self._respondToBadRequestAndDisconnect()

    def resetTimeout(self) -> None:  # noqa: N802
        """Time a request from its first byte. Twisted restarts the timer at every byte, so a trickle never ends."""
        if not self._request_has_begun:
            self._request_has_begun = True
            super().resetTimeout()

    def allHeadersReceived(self) -> None:  # noqa: N802
        if (self.length or 0) > most_body_bytes(self._path.decode("latin-1")):
            self._refuse(too_large)
        else:
            super().allHeadersReceived()

    def allContentReceived(self) -> None:  # noqa: N802
        if not self._refused:
            self._request_has_begun = False
            super().allContentReceived()

    def requestDone(self, request: object) -> None:  # noqa: N802
        _held_uploads.pop(self, None)
        super().requestDone(request)

    def connectionLost(self, reason: object) -> None:  # noqa: N802
        _held_uploads.pop(self, None)
        super().connectionLost(reason)

    def takes_body(self, length: int) -> bool:
        """Say whether a body may grow to this length. If it may not, refuse the request."""
        if length > settings.MAX_BODY_BYTES and not self._refused:
            _held_uploads[self] = length
            if length > most_body_bytes(self._path.decode("latin-1")):
                self._refuse(too_large)
            elif sum(_held_uploads.values()) > MAX_HELD_UPLOAD_BYTES:
                self._refuse(too_many_uploads)
        return not self._refused

    def _refuse(self, answer: Callable[[HttpRequest], HttpResponse]) -> None:
        self._refused = True
        _held_uploads.pop(self, None)
        request = HttpRequest()
        request.path = self._path.decode("latin-1")
        request.META["HTTP_HX_REQUEST"] = self.requests[-1].getHeader("HX-Request")
        response = answer(request)
        response["Content-Length"] = len(response.content)
        response["X-Content-Type-Options"] = "nosniff"
        response["Connection"] = "close"
        self.transport.write(f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n".encode())
        self.transport.write(response.serialize())
        self.transport.loseWriteConnection()
        self.setTimeout(LINGER_SECONDS)


class ConnectionFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: object) -> Connection:  # noqa: N802
        connection = Connection()
        connection.factory, connection.timeOut = self, REQUEST_SECONDS
        self.server.http_connections.add(connection)
        return connection

    def log(self, request: object) -> None:
        """Log nothing. Twisted would spend time formatting an access log's line that Daphne then discards."""
