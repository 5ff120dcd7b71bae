"""The ASGI application."""

from channels.routing import ProtocolTypeRouter
from channels.sessions import CookieMiddleware

from ganbate.http_bridge import serve_http  # First, because it sets Django up.

# isort: split
from casino.live.consumer import TableConsumer

application = ProtocolTypeRouter({"http": serve_http, "websocket": CookieMiddleware(TableConsumer.as_asgi())})
