"""What a server counts and times for /metrics. Without GANBATE_METRICS_TOKEN it does nothing, and loads no library.

Every label's value comes from the code, and never from a request, so the series are few and name nobody.
"""

import os
import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from time import perf_counter
from typing import TYPE_CHECKING, Literal

from django.conf import settings
from django.db import connection, transaction

from ganbate.environment import make_folder

if TYPE_CHECKING:
    from prometheus_client import Metric

# If this variable is set when prometheus-client loads, each process writes its figures to the folder that it names.
_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)

SocketKind = Literal["table", "room"]
Lock = Literal["database", "wallet", "room"]


class _Meters:
    def __init__(self) -> None:
        from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, disable_created_metrics

        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = own = CollectorRegistry()
        self.deals = Counter("ganbate_deals", "Deals committed.", ["table"], registry=own)
        self.refusals = Counter("ganbate_refusals", "Requests turned down.", ["code", "via"], registry=own)
        self.deal_seconds = Histogram(
            "ganbate_deal_seconds", "From asking for a single deal to its commit.", buckets=_SECONDS, registry=own
        )
        self.lock_waits = Histogram(
            "ganbate_lock_wait_seconds", "Time taken to get a lock.", ["lock"], buckets=_SECONDS, registry=own
        )
        self.sockets = Gauge("ganbate_sockets", "Open sockets.", ["kind"], multiprocess_mode="livesum", registry=own)
        for kind in ("table", "room"):
            self.sockets.labels(kind)


meters = cache(_Meters)


def begin_afresh(port: int, workers: int) -> None:
    """Give a starting server's workers an empty folder for their figures.

    The folder is named after the port, which the caller has already bound, so no other server is using it.
    """
    if not settings.METRICS_TOKEN:
        return
    folder = settings.DATA_DIR / "metrics" / str(port)
    shutil.rmtree(folder, ignore_errors=True)
    os.environ.pop(_FOLDER_VARIABLE, None)
    if workers > 1:
        os.environ[_FOLDER_VARIABLE] = str(make_folder(folder))


def forget_sockets_of(worker_id: int) -> None:
    """Stop counting a dead worker's sockets as open. Its counters are kept, so that no total goes down."""
    if settings.METRICS_TOKEN:
        from prometheus_client.multiprocess import mark_process_dead

        mark_process_dead(worker_id)  # type: ignore[no-untyped-call]


def collect() -> "list[Metric]":
    """Return the figures of all this server's workers."""
    from prometheus_client.multiprocess import MultiProcessCollector

    if _FOLDER_VARIABLE in os.environ:
        return list(MultiProcessCollector(None).collect())  # type: ignore[no-untyped-call]
    return list(meters().registry.collect())


def count_deals(table: str, count: int) -> None:
    if settings.METRICS_TOKEN:
        _after_commit(lambda: meters().deals.labels(table).inc(count))


def time_deal(began: float) -> None:
    if settings.METRICS_TOKEN:
        _after_commit(lambda: meters().deal_seconds.observe(perf_counter() - began))


def count_refusal(via: Literal["page", "api"], code: str, status: int) -> None:
    if not settings.METRICS_TOKEN:
        return
    count = meters().refusals.labels(code, via).inc
    if status >= 500:
        count()  # A failed request is never committed or run again, so count it now.
    else:
        _after_commit(count)


def count_socket_refusal(code: str) -> None:
    """Count a socket's refusal at once. It is in no transaction, and may be on the event loop."""
    if settings.METRICS_TOKEN:
        meters().refusals.labels(code, "socket").inc()


def time_lock_wait(lock: Lock, began: float) -> None:
    if settings.METRICS_TOKEN:
        meters().lock_waits.labels(lock).observe(perf_counter() - began)


def timing_lock_wait(lock: Lock) -> AbstractContextManager[object]:
    """Time a block that takes a lock, whether it gets the lock or not."""
    return meters().lock_waits.labels(lock).time() if settings.METRICS_TOKEN else nullcontext()


def count_sockets(kind: SocketKind, change: Literal[1, -1]) -> None:
    if settings.METRICS_TOKEN:
        meters().sockets.labels(kind).inc(change)


def _after_commit(count: Callable[[], None]) -> None:
    """Count only after the commit, because requests whose transaction is rolled back run again."""
    if connection.in_atomic_block:
        transaction.on_commit(count, robust=True)
    else:
        count()  # `on_commit` would connect first, and the database may be down.
