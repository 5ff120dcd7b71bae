"""Folders that take seconds to make, such as a migrated database. A run makes each once, and its tests copy it."""

import atexit
import fcntl
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

# The run's first process makes the place and removes it, so nothing in it goes stale. Workers inherit the variable.
if "GANBATE_TEST_PREBUILT" not in os.environ:
    os.environ["GANBATE_TEST_PREBUILT"] = tempfile.mkdtemp(prefix="ganbate-prebuilt-")
    atexit.register(shutil.rmtree, os.environ["GANBATE_TEST_PREBUILT"], ignore_errors=True)
_PLACE = Path(os.environ["GANBATE_TEST_PREBUILT"])


def prebuilt(build: Callable[[Path], object]) -> Path:
    """Return the folder that `build` fills. Only the first process to ask calls it, and the others wait."""
    folder = _PLACE / build.__name__
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            draft = Path(tempfile.mkdtemp(dir=_PLACE))
            build(draft)
            draft.rename(folder)
    return folder
