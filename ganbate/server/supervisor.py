"""Several Daphne processes on one listening socket, each replaced when it dies."""

import logging
import multiprocessing
import os
import select
import signal
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings

from ganbate import metrics
from ganbate.environment import SetupError
from ganbate.server import worker

# Wait this long between starts, so that a worker which keeps crashing is not restarted in a tight loop.
RESTART_GAP_SECONDS = 2

logger = logging.getLogger(__name__)


@contextmanager
def _holding_signals() -> Iterator[None]:
    """Give a worker that starts in the block the signal settings that it needs while it loads.

    Ctrl-C reaches every process, so the worker ignores it, and the supervisor stops the worker instead. A forked worker
    still has the supervisor's handlers, so both signals are also held back until it has replaced them.
    """
    signal.pthread_sigmask(signal.SIG_BLOCK, worker.STOP_SIGNALS)
    on_ctrl_c = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, on_ctrl_c)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, worker.STOP_SIGNALS)


class _Worker:
    """A worker process. It writes a byte to its channel when ready, and drains when the supervisor's end closes.

    Where Python starts a process by forking, as on Linux, the worker shares all that the supervisor has loaded.
    """

    def __init__(self, listener: socket.socket, others: "list[_Worker]") -> None:
        self.channel, theirs = socket.socketpair()
        self.is_ready, self.started_at = False, time.monotonic()
        ours = [each.channel for each in (self, *others)]
        arguments = listener, theirs, ours, settings.LISTENING_ON, settings.LAN
        process = multiprocessing.Process(target=worker.main, args=arguments)
        with theirs, _holding_signals():
            process.start()
        assert process.pid
        self.process, self.pid = process, process.pid

    def fileno(self) -> int:
        return self.channel.fileno()


class Supervisor:
    def __init__(self, listener: socket.socket, count: int) -> None:
        self._listener, self._count = listener, count
        self._workers: list[_Worker] = []
        self._has_served = self._stopping = False
        self._next_start = 0.0

    def run(self, on_ready: Callable[[], None]) -> None:
        for stop_signal in worker.STOP_SIGNALS:
            signal.signal(stop_signal, self._note_signal)
        # With this, a module in the current folder cannot be imported in place of an installed package.
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            while not self._stopping:
                while len(self._workers) < self._count and time.monotonic() >= self._next_start:
                    self._workers.append(_Worker(self._listener, self._workers))
                for each in select.select(self._workers, [], [], 0.2)[0]:
                    self._hear_from(each)
                if not self._has_served and all(each.is_ready for each in self._workers) and not self._stopping:
                    self._has_served = True
                    on_ready()
        finally:
            self._drain()

    def _note_signal(self, *_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        self._stopping = True

    def _hear_from(self, each: _Worker) -> None:
        if each.channel.recv(1):
            each.is_ready = True
            logger.info("Worker %d is ready.", each.pid)
            return
        self._workers.remove(each)
        each.channel.close()
        each.process.join()
        status = each.process.exitcode or 0
        metrics.forget_sockets_of(each.pid)
        if self._stopping:
            return
        cause = f"on signal {-status}" if status < 0 else f"with status {status}"
        if not self._has_served:
            raise SetupError(f"a worker ended {cause} as the site started.")
        logger.warning("Worker %d ended %s, and is being replaced.", each.pid, cause)
        self._next_start = each.started_at + RESTART_GAP_SECONDS

    def _drain(self) -> None:
        # Close the port first, so that the kernel stops queueing connections that nobody will accept.
        self._listener.close()
        for each in self._workers:
            each.process.terminate()
        deadline = time.monotonic() + worker.DRAIN_SECONDS + 5
        for each in self._workers:
            each.process.join(deadline - time.monotonic())
            each.process.kill()
