"""Exports and the audit against a real server, on both databases.

Downloads take turns, so by the time one has been read whole, any other that was not held back has ended too.
"""

import http.client
import json
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests

from casino.proofs.verify_command import verify_file
from tests.support.daemons import PostgreSQL
from tests.support.programs import GANBATE, ROOT, clean_environment, serving

# About 13 MB, which is well beyond what the kernel buffers for a socket.
DEALS = 14_000
MORE_THAN_THE_THREADS = 12
TIE = {"wagers": [{"spot": "tie", "stake_cents": 1}]}


@dataclass
class Site:
    origin: str
    log: Path
    environment: dict
    token: str = ""

    def run(self, *command):
        return subprocess.run(command, env=self.environment, cwd=ROOT, capture_output=True, text=True, timeout=300)

    def ask(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}", **options.pop("headers", {})}
        return requests.request(method, f"{self.origin}/api/{path}", headers=headers, timeout=300, **options)

    def export(self):
        return self.ask("GET", "export", headers={"Accept-Encoding": "identity"})

    @contextmanager
    def stalled_download(self):
        address = urlsplit(self.origin)
        with closing(http.client.HTTPConnection(address.hostname, address.port, timeout=300)) as reader:
            reader.connect()
            reader.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 128 * 1024)
            reader.request("GET", "/api/export", headers={"Authorization": f"Bearer {self.token}"})
            with reader.getresponse() as answer:
                assert answer.status == 200
                yield answer

    @contextmanager
    def late_deal_changed(self, field, value):
        late = f"Deal.objects.filter(nonce={DEALS - 1})"
        update = f"print(repr({late}.get().{field})); {late}.update({field}={value!r})"
        before = self.run(*GANBATE, "shell", "-v0", "-c", update).stdout.strip()
        try:
            yield
        finally:
            self.run(*GANBATE, "shell", "-c", f"{late}.update({field}={before})").check_returncode()


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads")
    with ExitStack() as stack:
        url = stack.enter_context(PostgreSQL()).url if request.param == "postgresql" else ""
        origin = stack.enter_context(serving(folder, DATABASE_URL=url))
        site = Site(origin, folder / "log", clean_environment(GANBATE_DATA_DIR=folder, DATABASE_URL=url))
        made = site.run(sys.executable, "-m", "tests.support.long_history", str(DEALS))
        assert made.returncode == 0, made.stderr
        site.token = made.stdout.strip()
        yield site


def test_stalled_readers_hold_up_no_deal_and_keep_their_snapshot(site, tmp_path):
    before = site.export().content
    with ExitStack() as stack:
        readers = [stack.enter_context(site.stalled_download()) for _ in range(MORE_THAN_THE_THREADS)]
        assert site.ask("POST", "baccarat/deals", json=TIE).status_code == 201
        assert site.ask("POST", "seeds/rotate", json={"client_seed": "meanwhile"}).status_code == 200
        read_late = readers[0].read()
    assert read_late == before
    (tmp_path / "export").write_bytes(read_late)
    assert verify_file(tmp_path / "export") == 0


def test_the_server_does_not_read_ahead_of_a_slow_reader(site):
    with site.stalled_download() as reader:
        site.export()
        with site.late_deal_changed("balance_cents", 123_456_789):
            assert json.loads(reader.read().splitlines()[DEALS])["balance_cents"] == 123_456_789


def test_an_abandoned_download_stops_and_a_failed_one_is_cut_off(site):
    already_logged = len(site.log.read_text())
    with site.late_deal_changed("cards", []):
        for _ in range(MORE_THAN_THE_THREADS):
            with site.stalled_download() as reader:
                reader.read(1_000)
        assert site.ask("POST", "baccarat/deals", json=TIE).status_code == 201
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            site.export()
    logged = site.log.read_text()[already_logged:]
    # One that ran on would have failed on the late deal too, or been killed by Daphne with a warning.
    assert re.findall(r"(?m)^\d{4}-.*?: (.*?)(?: \||$)", logged) == ["A download failed part of the way through."]


def test_a_connection_is_used_again_after_a_compressed_download(site):
    active = site.ask("GET", "me").json()["seed_pair"]["server_seed_hash"]
    with requests.Session() as browser:
        browser.headers["Authorization"] = f"Bearer {site.token}"
        for _ in range(2):
            answer = browser.get(f"{site.origin}/api/export?server_seed_hash={active}", timeout=300)
            assert answer.headers["Content-Encoding"] == "gzip"
            assert json.loads(answer.text.splitlines()[-1])["type"] == "end"


def test_an_audit_during_play_is_clean(site):
    audited = threading.Event()

    def play():
        rounds = 0
        while not audited.wait(0.05):
            site.ask("POST", "baccarat/deals", json=TIE).raise_for_status()
            site.ask("POST", "seeds/rotate", json={"client_seed": "busy"}).raise_for_status()
            rounds += 1
        return rounds

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            ran = site.run(*GANBATE, "audit")
        finally:
            audited.set()
    assert playing.result() > 0
    assert (ran.returncode, ran.stdout[:6]) == (0, "Clean:"), ran.stdout + ran.stderr


def test_an_audit_of_the_wrong_folder_is_not_clean(tmp_path):
    ran = Site("", tmp_path, clean_environment(GANBATE_DATA_DIR=tmp_path)).run(*GANBATE, "audit")
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 1)
    assert "GANBATE_DATA_DIR" in ran.stderr
