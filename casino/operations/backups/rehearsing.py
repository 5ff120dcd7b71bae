"""Rehearsing a restore. The copy reveals seeds that are live on the real site, so it does not outlast the rehearsal."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path


def rehearse(path: Path) -> int:
    """Restore a backup into a temporary site and audit it. Return the status of the step that fails, or 0."""
    with tempfile.TemporaryDirectory(prefix="ganbate-rehearsal-") as folder:
        # Each step is a process of its own, with settings that lead to neither the real database nor its Redis.
        variables = {**os.environ, "GANBATE_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        ganbate = [sys.executable, "-P", "-m", "ganbate"]
        restore = subprocess.run([*ganbate, "restore", path.absolute()], env=variables, stdout=subprocess.DEVNULL)
        return restore.returncode or subprocess.run([*ganbate, "audit"], env=variables).returncode
