"""Rehearsing a restore. The copy reveals seeds that the real site still uses, so it is deleted afterwards."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path


def rehearse(path: Path) -> int:
    """Restore a backup into a temporary site and audit it. Return the status of the step that fails, or 0."""
    with tempfile.TemporaryDirectory(prefix="ganbate-rehearsal-") as folder:
        # Each step runs in its own process, with settings that cannot reach the real database or Redis.
        variables = {**os.environ, "GANBATE_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        ganbate = [sys.executable, "-P", "-m", "ganbate"]
        restore = subprocess.run([*ganbate, "restore", path.absolute()], env=variables, stdout=subprocess.DEVNULL)
        return restore.returncode or subprocess.run([*ganbate, "audit"], env=variables).returncode
