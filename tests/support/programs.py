"""Finding the programs that tests need, and starting them."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GANBATE = (sys.executable, "-m", "ganbate")


def clean_environment(**extra):
    ours = re.compile("GANBATE_(?!TEST_)|(DATABASE|REDIS|EMAIL)_URL$")
    kept = {name: value for name, value in os.environ.items() if not ours.match(name)}
    return kept | {name: str(value) for name, value in extra.items()}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def require(*names, get_it, also_in=()):
    """The path of a program. Without it a test is skipped, or in CI fails."""
    import pytest

    search = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    for name in names:
        if path := shutil.which(name, path=search):
            return path
    outcome = pytest.fail if os.environ.get("CI") else pytest.skip
    return outcome(f"{names[0]} is not installed. To get it: {get_it}")


@contextmanager
def postgresql(port):
    """A new cluster on a loopback port. Yields its URL."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb = Path(require("initdb", also_in=debian, get_it="apt install postgresql, or brew install postgresql"))
    pg_ctl = initdb.resolve().with_name("pg_ctl")
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="ganbate-pg-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run(initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off"
        run(pg_ctl, "start", "-D", "data", "-l", "log", "-o", options)
        try:
            yield f"postgres://postgres@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "stop", "-D", "data", "-m", "immediate")


@contextmanager
def serving(data_dir, *, command=(*GANBATE, "serve", "--port", "0"), cwd=ROOT, patience=60, **variables):
    """A real server. Yields its origin; its output goes to `data_dir`/log."""
    data_dir.mkdir(exist_ok=True)
    log = data_dir / "log"
    environment = clean_environment(GANBATE_DATA_DIR=data_dir, **variables)
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=cwd, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        deadline = time.monotonic() + patience
        while not (ready := re.search(r"dealing at (\S+)/baccarat\n", log.read_text())):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield ready[1]
    finally:
        if process.poll() is None:
            os.killpg(process.pid, 15)
        process.wait(20)
