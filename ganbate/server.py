"""`ganbate serve`: one Daphne process on a socket opened here."""

import errno
import socket

from django.conf import settings
from django.db import connections

from ganbate import startup, static_files
from ganbate.environment import SetupError

_WILDCARDS = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(host: str, port: int) -> None:
    # First, so that a second server on a taken port migrates nothing under the running one.
    listener = _listen(host, port)
    startup.migrate()
    static_files.collect_if_changed()
    connections.close_all()

    # Daphne installs Twisted's reactor on import, and the application reads the collected files.
    from daphne.server import reactor

    from ganbate.asgi import application
    from ganbate.paced_server import PacedServer

    table_url = f"{_origin(host, listener.getsockname()[1])}/baccarat"

    def start_listening() -> None:
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        listener.close()
        print(f"Ganbate is dealing at {table_url}", flush=True)

    # Daphne insists on an endpoint, but its own way to adopt a socket knows IPv4 only.
    server = PacedServer(
        application,
        endpoints=["adopted"],
        ready_callable=start_listening,
        websocket_max_message_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        websocket_max_frame_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    )
    server.endpoints.clear()
    server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"port {port} is in use. Pick another with --port, or PORT= for make.") from None
        raise SetupError(f"cannot listen on {host} port {port}: {error.strerror}.") from None
    listener.setblocking(False)
    return listener


def _origin(host: str, port: int) -> str:
    """The origin to print. The address that the operator chose to listen on is allowed as a host."""
    name = _WILDCARDS.get(host, host)
    name = f"[{name}]" if ":" in name else name
    settings.ALLOWED_HOSTS.append(name)
    if origin := settings.PUBLIC_ORIGIN:
        return f"{origin.scheme}://{origin.netloc}"
    return f"http://{name}:{port}"
