"""Starting a program in a process group of its own.

A run starts hundreds of servers and commands, and loading libraries is most of each start. So `python -m` is forked
from a process that has loaded them already. It still reads its own settings and loads the site by itself.
"""

import atexit
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

_TESTS = Path(__file__).resolve().parents[1]
# Python reads these variables as it starts, so a fork would not obey them.
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ")

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.support.preloaded", __name__])


def start_afresh(
    command: list[str], environment: dict[str, str], cwd: Path, stdout: Path, stderr: Path
) -> "subprocess.Popen[bytes]":
    """Start a program as a shell would, with its output added to the files."""
    with stdout.open("ab") as output, stderr.open("ab") as errors:
        return subprocess.Popen(command, cwd=cwd, env=environment, stdout=output, stderr=errors, start_new_session=True)


def start_process(
    command: list[str], environment: dict[str, str], cwd: Path, stdout: Path, stderr: Path
) -> "subprocess.Popen[bytes] | Fork":
    """Do as `start_afresh` does, but by forking where that makes no difference."""
    own = {name for name, value in environment.items() if value != os.environ.get(name)}
    # A folder of the tests on this path holds only a `sitecustomize`, which a fork can load late.
    hooks = environment["PYTHONPATH"] if "PYTHONPATH" in own else ""
    if _TESTS in Path(hooks).parents:
        own.remove("PYTHONPATH")
    can_fork = command[:2] == [sys.executable, "-m"] and not any(name.startswith(_READ_AT_START) for name in own)
    if can_fork and os.environ.get("GANBATE_TEST_START") == "forked":
        return Fork(command[2:], environment, cwd, [stdout, stderr], hooks)
    return start_afresh(command, environment, cwd, stdout, stderr)


class Fork:
    """A forked `python -m`, with the part of `subprocess.Popen`'s interface that tests use."""

    def __init__(self, *arguments: object) -> None:
        ours, theirs = _forks.Pipe(duplex=False)
        self._process = _forks.Process(target=_run_module, args=(theirs, *arguments))
        with theirs:
            self._process.start()
        with ours:
            ours.recv()  # It has its own process group by now, so it can be stopped.
        assert self._process.pid
        self.pid, self.terminate, self.kill = self._process.pid, self._process.terminate, self._process.kill

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if (status := self.poll()) is None:
            raise TimeoutError(f"Process {self.pid} is still running.")
        return status


def _run_module(
    parent: Connection, arguments: list[str], environment: dict[str, str], cwd: Path, outputs: list[Path], hooks: str
) -> None:
    os.setsid()
    with parent:
        parent.send(None)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate(outputs, 1):
        with path.open("ab") as output:
            os.dup2(output.fileno(), descriptor)
    # The program must find these as a new process would.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    multiprocessing.set_start_method(None, force=True)
    tempfile.tempdir = None
    if hooks:
        sys.path.insert(0, hooks)
        sys.modules.pop("sitecustomize", None)
        import_module("sitecustomize")
    sys.argv = arguments
    try:
        runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)
    finally:
        atexit._run_exitfuncs()  # A fork ends without them.
