"""Finding the programs that tests and benchmarks need, and running Ganbate's own server."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, Self, TypeVar

from tests.support.prebuilt import prebuilt
from tests.support.processes import start_afresh, start_process

ROOT = Path(__file__).resolve().parents[2]
GANBATE = (sys.executable, "-m", "ganbate")

Found = TypeVar("Found")


def clean_environment(**extra: object) -> dict[str, str]:
    ours = re.compile("GANBATE_(?!TEST_)|(DATABASE|REDIS|EMAIL)_URL$")
    kept = {name: value for name, value in os.environ.items() if not ours.match(name)}
    return kept | {name: str(value) for name, value in extra.items()}


def free_port() -> int:
    """Return a port that the system gives to no other process for a minute, though a server may ask for it by number.

    A connection that the listening side closes first leaves its port in TIME_WAIT, which reserves it.
    """
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def slow_reader(port: int) -> socket.socket:
    """Connect as a distant client does. With loopback's huge packets, the kernel would take megabytes for it unread."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * 1024)
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 512)
    client.connect(("127.0.0.1", port))
    return client


def eventually(look: Callable[[], Found | None], patience: float = 60) -> Found:
    """Wait until `look` finds something. The patience only keeps a failure from hanging."""
    deadline = time.monotonic() + patience
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError("What was awaited did not happen.")
        time.sleep(0.05)
    return found


def require(*names: str, get_it: str, also_in: Sequence[Path | str] = ()) -> str:
    """The path of a program. Without it a test is skipped, or in CI fails."""
    import pytest

    search = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    for name in names:
        if path := shutil.which(name, path=search):
            return path
    outcome = pytest.fail if os.environ.get("CI") else pytest.skip
    raise outcome.Exception(f"{names[0]} is not installed. To get it: {get_it}")


def require_chromium() -> str:
    """Prefer the headless shell, which takes a quarter less time than the whole browser."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "Google Chrome")
    on_a_mac = ["/Applications/Google Chrome.app/Contents/MacOS"]
    return require(*names, also_in=on_a_mac, get_it="apt install chromium, or install Google Chrome")


def require_node() -> str:
    return require("node", get_it="apt install nodejs, or brew install node (version 20 or later)")


def run_ganbate(data_dir: Path, *arguments: object, **variables: object) -> "subprocess.CompletedProcess[str]":
    return run_python(data_dir, [*GANBATE, *map(str, arguments)], **variables)


def run_python(data_dir: Path, command: list[str], **variables: object) -> "subprocess.CompletedProcess[str]":
    with NamedTemporaryFile("r") as stdout, NamedTemporaryFile("r") as stderr:
        environment = clean_environment(GANBATE_DATA_DIR=data_dir, **variables)
        process = start_process(command, environment, ROOT, Path(stdout.name), Path(stderr.name))
        try:
            return subprocess.CompletedProcess(command, process.wait(600), stdout.read(), stderr.read())
        finally:
            process.kill()


def _first_start(folder: Path) -> None:
    with Server(folder, first_start=True):
        pass
    # The database's file is copied without its write-ahead log.
    with closing(sqlite3.connect(folder / "ganbate.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint")


def link_static_files(data_dir: Path) -> None:
    """Give the folder its static files, unless it has some. They are hard links, so never write to one."""
    if not (data_dir / "static").exists():
        shutil.copytree(prebuilt(_first_start) / "static", data_dir / "static", copy_function=os.link)


def copy_empty_database(data_dir: Path) -> None:
    """Give the folder a migrated SQLite database, unless it has one."""
    if not (data_dir / "ganbate.sqlite3").exists():
        shutil.copy(prebuilt(_first_start) / "ganbate.sqlite3", data_dir)


class Server:
    """A real server, in a process group of its own. Its output goes to `data_dir`/log.

    `start` copies in the static files and the SQLite database that a first start would make, unless `first_start`.
    """

    origin: str

    def __init__(
        self,
        data_dir: Path,
        *,
        command: Sequence[str | Path] = (*GANBATE, "serve", "--port", "0"),
        cwd: Path = ROOT,
        patience: float = 60,
        first_start: bool = False,
        **variables: object,
    ) -> None:
        data_dir.mkdir(exist_ok=True)
        self.data_dir, self.log = data_dir, data_dir / "log"
        # Tests make more guests from one address than real play does.
        self.variables = {"GANBATE_RATE_LIMITS": "off", **variables}
        self._command, self._cwd, self._patience, self._first_start = command, cwd, patience, first_start

    def launch(self) -> None:
        environment = clean_environment(GANBATE_DATA_DIR=self.data_dir, **self.variables)
        self.log.touch()
        self._log_start = self.log.stat().st_size
        start = start_afresh if self._first_start else start_process
        self.process = start(list(map(str, self._command)), environment, self._cwd, self.log, self.log)

    def wait_until_ready(self) -> None:
        def announced() -> re.Match[str] | None:
            if self.process.poll() is not None:
                raise RuntimeError(self.output())
            return re.search(r"dealing at (\S+)/baccarat\n", self.output())

        self.origin = eventually(announced, self._patience)[1]

    def start(self) -> None:
        if not self._first_start:
            link_static_files(self.data_dir)
            if not str(self.variables.get("DATABASE_URL")).startswith("postgres"):
                copy_empty_database(self.data_dir)
        self.launch()
        try:
            self.wait_until_ready()
        except BaseException:
            self.stop(signal.SIGKILL)
            raise

    def stop(self, how: int = signal.SIGTERM) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, how)
        self.process.wait(60)

    def output(self) -> str:
        """Since the last start."""
        return self.log.read_bytes()[self._log_start :].decode()

    def worker_ids(self) -> list[int]:
        """Of the processes that serve requests now."""
        output = self.output()
        started, ended = (re.findall(rf"Worker (\d+) {verb}", output) for verb in ("is ready", "ended"))
        return [int(each) for each in started if each not in ended] if started else [self.process.pid]

    def resident_megabytes(self) -> float:
        listed = subprocess.check_output(["ps", "-o", "rss=", "-p", ",".join(map(str, self.worker_ids()))])
        return sum(map(int, listed.split())) * 1024 / 1e6

    def run(self, *arguments: object) -> "subprocess.CompletedProcess[str]":
        """Another command, on the same database."""
        return run_ganbate(self.data_dir, *arguments, **self.variables)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


@contextmanager
def serving(data_dir: Path, **options: Any) -> Iterator[str]:
    """Yields a real server's origin."""
    with Server(data_dir, **options) as server:
        yield server.origin
