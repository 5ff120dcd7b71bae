"""One Daphne process, alone or as a worker of `supervisor`."""

import gc
import logging
import os
import resource
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import django
from django.conf import settings
from django.utils.module_loading import import_string

DRAIN_SECONDS = 20
STOP_SIGNALS = signal.SIGTERM, signal.SIGINT


def apply_options(listener: socket.socket, host: str, *, lan: bool) -> None:
    """Tell the settings where the site listens. Call it once in each process."""
    from ganbate.web.home_network import allowed_hosts  # A worker must set Django up first.

    settings.LISTENING_ON, settings.LISTENING_PORT, settings.LAN = host, listener.getsockname()[1], lan
    settings.ALLOWED_HOSTS = allowed_hosts(host, lan=lan)


def serve(listener: socket.socket, on_ready: Callable[[], None], *, lifeline: int | None = None) -> None:
    """Serve until drained: after SIGTERM or SIGINT, or when the other end of the `lifeline` pipe closes."""
    # Each socket is an open file, and the default limit is often only 1,024, so raise it as far as is allowed.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)

    # Import these late: importing Daphne installs Twisted's reactor, and the application needs collected static files.
    from ganbate.server.draining import DrainingServer

    application = import_string(settings.ASGI_APPLICATION)

    def drain(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A second Ctrl-C does not wait.
        server.drain()

    def drain_when_orphaned(pipe: int) -> None:
        with suppress(OSError):
            os.read(pipe, 1)
        server.drain()

    server = DrainingServer(application, listener, on_ready, DRAIN_SECONDS)
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, drain)
    if lifeline is not None:
        threading.Thread(target=drain_when_orphaned, args=[lifeline], daemon=True).start()
    for chore in settings.BACKGROUND_CHORES:
        import_string(chore).start()
    # Everything loaded so far lives until the process ends, so tell the garbage collector to stop scanning it.
    gc.collect()
    gc.freeze()
    # A run keeps tens of thousands of objects alive. At the default threshold of 700, collecting garbage would take a
    # fifth of its time.
    gc.set_threshold(50_000)
    # A deal releases Python's GIL at each query, and a busy thread then keeps it for this long. Shorten that wait.
    sys.setswitchinterval(0.001)
    server.run()


def main(
    listener: socket.socket, channel: socket.socket, supervisors_ends: list[socket.socket], host: str, lan: bool
) -> None:
    """Be a worker of `supervisor`."""
    # While a worker holds a copy of one of these, nobody can tell that the supervisor has gone.
    for end in supervisors_ends:
        end.close()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    # Where Python does not fork, as on macOS, the worker begins with nothing loaded.
    django.setup()
    logging.captureWarnings(True)
    apply_options(listener, host, lan=lan)

    def report_ready() -> None:
        with suppress(OSError):
            channel.send(b".")

    serve(listener, report_ready, lifeline=channel.fileno())
