"""HTTP, on Django's WSGI handler in lanes of long-lived threads.

The stock ASGI handler would hop threads for each middleware and open a database connection for each request.
A streamed response leaves the pool once its view returns, and waits for its reader on no thread at all.
"""

import asyncio
import io
import logging
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.http import FileResponse, StreamingHttpResponse

from ganbate import live
from ganbate.db.health import check_connection
from ganbate.server.turns import LANES, is_safe_to_redo, lane_for, whose_turn
from ganbate.web.bodies import make_room_for, most_body_bytes
from ganbate.web.rate_limits import COUNTED
from ganbate.web.slices import WORK, HandedOver, Work

GIVE_WAY_SECONDS = 0.05
# A simulation holds memory once it has begun, so each visitor may have only this many under way. The rest wait.
MAX_BEGUN_WORK = 8

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

logger = logging.getLogger(__name__)


class _Request(WSGIRequest):
    def close(self) -> None:
        """Free what the request holds. It is in reference cycles, which would wait for the garbage collector."""
        super().close()
        vars(self).clear()


_django: Any = WSGIHandler()
_django.request_class = _Request
# All downloads take turns on one thread, so that many of them slow deals no more than one does.
_download_thread = ThreadPoolExecutor(1, "download")
_work_places: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()


for signal in (request_started, request_finished):
    signal.disconnect(close_old_connections)
    signal.connect(check_connection)


async def serve_http(scope: Message, receive: Receive, send: Send) -> None:
    live.start()
    body = bytearray()
    # `ganbate serve` refuses a long body before this. Under another ASGI server, stop reading once past the limit, and
    # Django will refuse the request.
    while len(body) <= most_body_bytes(scope["path"]):
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        if not message.get("more_body"):
            break

    if len(body) > settings.MAX_BODY_BYTES:
        make_room_for(len(body))
    environ = _environ(scope, bytes(body))
    body.clear()
    lane = lane_for(environ)
    whose = await whose_turn(environ, lane)
    while not (reply := await lane.run(whose, partial(_respond, environ), alone=not is_safe_to_redo(environ))):
        if not await _work_while_awaited(environ[WORK], whose, receive):
            return
    start, content = reply
    await send(start)
    if isinstance(content, bytes):
        await send({"type": "http.response.body", "body": content})
    else:
        await _stream(content, receive, send)


async def _work_while_awaited(work: Work, whose: Hashable, receive: Receive) -> bool:
    """Do a request's long work in slices, taking turns with other visitors. Return False if its visitor left first."""
    visitor_left = asyncio.create_task(_disconnection(receive))
    try:
        async with _work_places.setdefault(whose, asyncio.Semaphore(MAX_BEGUN_WORK)):
            while not work.answer.done() and not visitor_left.done():
                await LANES["slices"].run(whose, work.do_slice)
        work.steps.close()
        return not visitor_left.done()
    finally:
        visitor_left.cancel()


def _environ(scope: Message, body: bytes) -> Any:
    # Django reads only as much as Content-Length says, and a chunked request has no such header, so set it.
    headers = [header for header in scope["headers"] if header[0] != b"content-length"]
    headers.append((b"content-length", b"%d" % len(body)))
    # Daphne takes root_path from a header that any client can send, so ignore it.
    scope = {**scope, "headers": headers, "root_path": ""}
    environ: Any = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
    # A request may run more than once. These keep its rate counts and finished work from one run to the next.
    return environ | {COUNTED: {}, WORK: Work()}


def _respond(environ: Any) -> tuple[Message, bytes | StreamingHttpResponse] | None:
    """Return a request's reply, or None if it has handed over work that must be done first."""
    start: Message = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        start["status"] = int(status[:3])
        start["headers"] = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]

    environ["wsgi.input"].seek(0)  # The request may have run before.
    try:
        response = _django(dict(environ), start_response)
    except HandedOver:
        return None
    if environ["REQUEST_METHOD"] == "HEAD":
        response.close()
        return start, b""
    # Static files are small, and should not queue behind exports.
    if response.streaming and not isinstance(response, FileResponse):
        return start, response
    with closing(response):
        return start, b"".join(response)


async def _stream(response: StreamingHttpResponse, receive: Receive, send: Send) -> None:
    """Make each chunk only when `send` has taken the one before, and stop when the reader leaves."""
    chunks = iter(response)
    reader_left = asyncio.create_task(_disconnection(receive))
    try:
        while not reader_left.done():
            chunk = await asyncio.wrap_future(_download_thread.submit(_next_chunk, chunks))
            await send({"type": "http.response.body", "body": chunk or b"", "more_body": chunk is not None})
            if chunk is None:
                break
    except Exception:
        # It is too late for an error page. The server drops the connection, so the reader sees a failed download.
        logger.exception("A download failed part of the way through.")
    finally:
        reader_left.cancel()
        _download_thread.submit(response.close)


def _next_chunk(chunks: Iterator[bytes]) -> bytes | None:
    # A request releases Python's GIL at every query, and would then wait for this busy thread to give it back. So pause
    # between chunks while any request is running.
    if any(lane.is_busy for lane in LANES.values()):
        time.sleep(GIVE_WAY_SECONDS)
    check_connection()
    return next(chunks, None)


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
