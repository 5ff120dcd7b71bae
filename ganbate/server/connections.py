"""HTTP connections with a limit on the body. On its own, Daphne takes in a whole body before the application runs."""

import io
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from django.http import HttpRequest
from twisted.web.http import HTTPChannel

from ganbate.web.errors import too_large

# A client has this long to send a whole request. An idle connection is closed after the same time.
REQUEST_SECONDS = 60
# Closing a connection with unread bytes resets it, and the client may then never see the 413. So after a refusal, go on
# reading and discarding bytes, up to these limits.
LINGER_SECONDS = 5
LINGER_BYTES = 16 * 1024 * 1024


def _is_too_long(length: int) -> bool:
    return length > (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0)


class _Request(WebRequest):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments, parsePOSTFormSubmission=False)  # Django parses forms itself.

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self.content = io.BytesIO()  # Twisted would open a temporary file for a chunked body.

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if _is_too_long(self.content.tell() + len(data)):
            self.channel.refuse_body()
        else:
            self.content.write(data)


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
        if _is_too_long(self.length or 0):
            self.refuse_body()
        else:
            super().allHeadersReceived()

    def allContentReceived(self) -> None:  # noqa: N802
        if not self._refused:
            self._request_has_begun = False
            super().allContentReceived()

    def refuse_body(self) -> None:
        if self._refused:
            return
        self._refused = True
        request = HttpRequest()
        request.path = self._path.decode("latin-1")
        request.META["HTTP_HX_REQUEST"] = self.requests[-1].getHeader("HX-Request")
        response = too_large(request)
        response["Content-Length"] = len(response.content)
        response["X-Content-Type-Options"] = "nosniff"
        response["Connection"] = "close"
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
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
