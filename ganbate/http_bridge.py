"""HTTP, on Django's WSGI handler in a pool of long-lived threads.

The stock ASGI handler would hop threads for each middleware and open a database connection for each request.
"""

import asyncio
import os
from collections.abc import Awaitable, Callable
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

REQUEST_THREADS = 8

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ganbate.settings")
_django: Any = WSGIMiddleware(get_wsgi_application(), workers=REQUEST_THREADS)  # type: ignore[arg-type]


async def serve_http(scope: Message, receive: Receive, send: Send) -> None:
    body = bytearray()
    # One byte past the limit is enough for Django to refuse the request.
    while len(body) <= (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0):
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        if not message.get("more_body"):
            break

    async def whole_body() -> Message:
        return {"type": "http.request", "body": bytes(body)}

    # Django reads no more than the stated length, and a chunked body states none.
    headers = [header for header in scope["headers"] if header[0] != b"content-length"]
    headers.append((b"content-length", b"%d" % len(body)))
    # Daphne takes root_path from a header that any client can send.
    scope = {**scope, "headers": headers, "root_path": ""}
    # Daphne cancels the task of a reader who has left, which would block a2wsgi's thread for good.
    await asyncio.shield(_django(scope, whole_body, send))
