"""Starting the site: the port, the database and static files, and then one process or several."""

import errno
import gc
import logging
import socket
import sys

from django.conf import settings
from django.db import connection, connections
from django.utils.module_loading import import_string

from ganbate import metrics
from ganbate.db import setup
from ganbate.environment import SetupError
from ganbate.server import worker
from ganbate.server.supervisor import Supervisor
from ganbate.server.welcome import welcome
from ganbate.web import rate_limits, static_files

logger = logging.getLogger(__name__)


def serve(host: str, port: int, workers: int, *, lan: bool) -> None:
    if lan and settings.PUBLIC_ORIGIN and settings.PUBLIC_ORIGIN.scheme == "https":
        raise SetupError("--lan serves plain HTTP, but GANBATE_URL names an https site. Unset it, or leave out --lan.")
    if workers > 1:
        _check_services_for(workers)
    if settings.REDIS_URL:
        _greet_redis()
    # Bind the port first. If another server has it, this one then stops before changing that server's database.
    listener = _listen(host, port)
    setup.migrate()
    static_files.collect_if_changed()
    connections.close_all()
    metrics.begin_afresh(listener.getsockname()[1], workers)
    worker.apply_options(listener, host, lan=lan)

    def announce() -> None:
        logger.info("Using %s.", setup.database_name())
        # Write bytes, because the locale's encoding may lack the blocks of a QR code.
        sys.stdout.buffer.write(f"{welcome()}\n".encode())
        sys.stdout.flush()

    if workers == 1:
        worker.serve(listener, announce)
    else:
        # Load the site once for all the workers. Each loads Daphne by itself, because that makes an event loop.
        import_string(settings.ASGI_APPLICATION)
        gc.collect()
        gc.freeze()
        Supervisor(listener, workers).run(announce)


def _check_services_for(workers: int) -> None:
    needs = []
    if connection.vendor != "postgresql":
        needs.append("DATABASE_URL on PostgreSQL, because SQLite takes one writer at a time")
    if not settings.REDIS_URL:
        needs.append("REDIS_URL, because processes share live updates and rate counters through it")
    if needs:
        raise SetupError(f"--workers {workers} needs {', and '.join(needs)}.")


def _greet_redis() -> None:
    """Check REDIS_URL. A wrong setting stops the server, but an unreachable Redis does not, since play needs none."""
    import redis

    try:
        rate_limits.redis_storage().get("greeting")
    except (redis.AuthenticationError, redis.ResponseError, TypeError, ValueError) as error:
        raise SetupError(f"REDIS_URL does not work: {error}") from None
    except redis.RedisError as error:
        logger.warning("Starting without Redis, which is out of reach: %s", error)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    takes_both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=takes_both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"port {port} is in use. Pick another with --port, or PORT= for make.") from None
        raise SetupError(f"cannot listen on {host} port {port}: {error.strerror}.") from None
    return listener
