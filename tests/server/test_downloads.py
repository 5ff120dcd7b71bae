"""Exports and the audit against a real server, on both databases.

Downloads take turns, so by the time one has been read whole, any other that was not held back has ended too.
"""

import http.client
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import pytest
import requests

from casino.proof.verify.command import verify_file
from tests.support.api_player import ApiPlayer
from tests.support.daemons import PostgreSQL
from tests.support.programs import run_ganbate, slow_reader
from tests.support.sites import KINDS, Site

# About 6.5 MB, which is beyond the 4 MB that Linux buffers for a socket at most.
DEALS = 7_000
MORE_THAN_THE_THREADS = 12
TIE = {"wagers": [{"spot": "tie", "stake_cents": 1}]}


class Hoarder(ApiPlayer):
    def __init__(self, server):
        super().__init__(server.origin, server.guest_with_history(DEALS))
        self.server = server

    def export(self):
        headers = {"Authorization": f"Bearer {self.token}", "Accept-Encoding": "identity"}
        return requests.get(f"{self.origin}/api/export", headers=headers, timeout=300)

    @contextmanager
    def stalled_download(self):
        address = urlsplit(self.origin)
        with closing(http.client.HTTPConnection(address.hostname, address.port)) as reader:
            reader.sock = slow_reader(address.port)
            reader.sock.settimeout(300)
            reader.request("GET", "/api/export", headers={"Authorization": f"Bearer {self.token}"})
            with reader.getresponse() as answer:
                assert answer.status == 200
                yield answer

    @contextmanager
    def late_deal_changed(self, field, value):
        late = f"Deal.objects.filter(nonce={DEALS - 1})"
        update = f"print(repr({late}.get().{field})); {late}.update({field}={value!r})"
        before = self.server.run("shell", "-v0", "-c", update).stdout.strip()
        try:
            yield
        finally:
            self.server.run("shell", "-c", f"{late}.update({field}={before})").check_returncode()


@pytest.fixture(scope="module", params=KINDS)
def player(request, tmp_path_factory):
    """On one process, where downloads take turns."""
    with ExitStack() as stack:
        database = stack.enter_context(PostgreSQL(migrated=True)) if request.param == "postgresql" else None
        yield Hoarder(stack.enter_context(Site(tmp_path_factory.mktemp("downloads"), database)))


def test_stalled_readers_hold_up_no_deal_and_keep_their_snapshot(player, tmp_path):
    before = player.export().content
    with ExitStack() as stack:
        readers = [stack.enter_context(player.stalled_download()) for _ in range(MORE_THAN_THE_THREADS)]
        assert player.ask("POST", "baccarat/deals", TIE).status_code == 201
        assert player.ask("POST", "seeds/rotate", {"client_seed": "meanwhile"}).status_code == 200
        read_late = readers[0].read()
    assert read_late == before
    (tmp_path / "export").write_bytes(read_late)
    assert verify_file(tmp_path / "export") == 0


def test_the_server_does_not_read_ahead_of_a_slow_reader(player):
    with player.stalled_download() as reader:
        player.export()
        with player.late_deal_changed("balance_cents", 123_456_789):
            assert json.loads(reader.read().splitlines()[DEALS])["balance_cents"] == 123_456_789


def test_an_abandoned_download_stops_and_a_failed_one_is_cut_off(player):
    already_logged = len(player.server.log.read_text())
    with player.late_deal_changed("cards", []):
        for _ in range(MORE_THAN_THE_THREADS):
            with player.stalled_download() as reader:
                reader.read(1_000)
        assert player.ask("POST", "baccarat/deals", TIE).status_code == 201
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            player.export()
    logged = player.server.log.read_text()[already_logged:]
    # One that ran on would have failed on the late deal too, or been killed by Daphne with a warning.
    assert re.findall(r"(?m)^\d{4}-.*?: (.*?)(?: \||$)", logged) == ["A download failed part of the way through."]


def test_a_connection_is_used_again_after_a_compressed_download(player):
    active = player.ask("GET", "me").json()["seed_pair"]["server_seed_hash"]
    with requests.Session() as browser:
        browser.headers["Authorization"] = f"Bearer {player.token}"
        for _ in range(2):
            answer = browser.get(f"{player.origin}/api/export?server_seed_hash={active}", timeout=300)
            assert answer.headers["Content-Encoding"] == "gzip"
            assert json.loads(answer.text.splitlines()[-1])["type"] == "end"


def test_an_audit_during_play_is_clean(player):
    audited = threading.Event()

    def play():
        rounds = 0
        while not audited.wait(0.05):
            player.ask("POST", "baccarat/deals", TIE).raise_for_status()
            player.ask("POST", "seeds/rotate", {"client_seed": "busy"}).raise_for_status()
            rounds += 1
        return rounds

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            ran = player.server.run("audit")
        finally:
            audited.set()
    assert playing.result() > 0
    assert (ran.returncode, ran.stdout[:6]) == (0, "Clean:"), ran.stdout + ran.stderr


def test_an_audit_of_the_wrong_folder_is_not_clean(tmp_path):
    ran = run_ganbate(tmp_path, "audit")
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 1)
    assert "GANBATE_DATA_DIR" in ran.stderr
