"""Two savings that Linux offers a run. Together they take about an eighth off the browser tests."""

import os
import sys
import tempfile
from contextlib import suppress

IN_MEMORY = "/dev/shm"


def use_sparingly() -> None:
    """Call this before anything makes a temporary file or starts a process, so that all of them inherit it."""
    if sys.platform != "linux":
        return
    # A process that wakes then waits its turn, in place of interrupting another and emptying the processor's caches.
    with suppress(OSError):  # Some containers refuse this.
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    # In a container this folder is often tiny, or may not hold programs.
    with suppress(FileNotFoundError):
        found = os.statvfs(IN_MEMORY)
        if found.f_bavail * found.f_frsize > 4 * 2**30 and not found.f_flag & os.ST_NOEXEC:
            tempfile.tempdir = os.environ.setdefault("TMPDIR", IN_MEMORY)
