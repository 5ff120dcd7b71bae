"""PostgreSQL, PgBouncer and Redis, new and on loopback, for a test or a benchmark to stop and start."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from tests.support.prebuilt import prebuilt
from tests.support.programs import eventually, free_port, is_listening, require, run_ganbate


class PostgreSQL:
    """A cluster of its own, copied from one that the run has made. With `migrated`, it has Ganbate's empty tables."""

    def __init__(self, port: int = 0, *, durable: bool = False, migrated: bool = False) -> None:
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = require("initdb", also_in=debian, get_it="apt install postgresql, or brew install postgresql")
        self._programs = Path(initdb).resolve().parent
        self._port, self._durable, self._migrated = port or free_port(), durable, migrated
        self.url = f"postgres://postgres@127.0.0.1:{self._port}/postgres"
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), *arguments, "-D", "data"]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        options = f"-p {self._port} -h 127.0.0.1 -k {self._folder} -c fsync={self._durable}"
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def log(self) -> str:
        return Path(self._folder, "log").read_text()

    def stop(self) -> None:
        """As a crash would: the next start recovers from the log."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    def copy_files(self) -> None:
        """Take the base backup that `recover_copy` goes back to."""
        self.stop()
        subprocess.run(["cp", "-a", "data", "copy"], user=self._user, cwd=self._folder, check=True)
        self.start()

    def recover_copy(self) -> None:
        """Lose every commit since `copy_files`, by promoting the copy as a standby that had fallen behind."""
        self.stop()
        script = "rm -r data && cp -a copy data && touch data/standby.signal"
        subprocess.run(["sh", "-c", script], user=self._user, cwd=self._folder, check=True)
        self.start()
        self._run("pg_ctl", "promote")

    def _empty_cluster(self, folder: Path) -> None:
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync", "--wal-segsize=1")
        Path(self._folder, "data").rename(folder / "data")

    def _migrated_cluster(self, folder: Path) -> None:
        with PostgreSQL() as cluster:
            run_ganbate(folder, "migrate", DATABASE_URL=cluster.url).check_returncode()
            cluster._run("pg_ctl", "stop")
            Path(cluster._folder, "data").rename(folder / "data")

    def __enter__(self) -> Self:
        self._folder = tempfile.mkdtemp(prefix="ganbate-pg-")
        if self._user:
            shutil.chown(self._folder, self._user)
        original = prebuilt(self._migrated_cluster if self._migrated else self._empty_cluster)
        # Unlike `shutil`, this keeps the files' owner.
        subprocess.run(["cp", "-Rp", original / "data", self._folder], check=True)
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if Path(self._folder, "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)


@contextmanager
def pooler(database: PostgreSQL, *, size: int) -> Iterator[str]:
    """Yield the URL of a PgBouncer that lends each transaction the next of its connections."""
    program, port = require("pgbouncer", also_in=["/usr/sbin"], get_it="apt install pgbouncer"), free_port()
    config = Path(database._folder, "pgbouncer.ini")
    config.write_text(
        f"[databases]\npostgres = host=127.0.0.1 port={database._port} user=postgres\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        f"pool_mode = transaction\nserver_round_robin = 1\ndefault_pool_size = {size}\n"
    )
    config.chmod(0o644)
    with subprocess.Popen([program, "--quiet", config], user=database._user) as process:
        try:
            eventually(lambda: is_listening(port))
            yield f"postgres://postgres@127.0.0.1:{port}/postgres"
        finally:
            process.kill()


def make_certificate(folder: Path) -> None:
    """Write fullchain.pem and privkey.pem, for localhost."""
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    openssl = require("openssl", get_it="apt install openssl")
    subprocess.run([openssl, *request.split(), *subject.split()], cwd=folder, check=True, capture_output=True)


class Redis:
    def __init__(self) -> None:
        self._program = require("redis-server", "valkey-server", get_it="apt install redis-server")
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}"

    def start(self) -> None:
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=tempfile.gettempdir(), stdout=subprocess.DEVNULL)
        eventually(lambda: is_listening(self._port))

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
