"""The ASGI application."""

from channels.routing import ProtocolTypeRouter

from ganbate.http_bridge import Message, Receive, Send, serve_http


async def refuse_socket(scope: Message, receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


application = ProtocolTypeRouter({"http": serve_http, "websocket": refuse_socket})
