"""Several processes and machines, and stopping without dropping a request."""

import json
import os
import signal
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
import requests

from tests.support.api_player import ApiPlayer, stakes
from tests.support.browserless import Visitor, close_code
from tests.support.daemons import PostgreSQL, Redis
from tests.support.programs import eventually, free_port, is_listening, link_static_files, run_ganbate
from tests.support.sites import HOOKS, KINDS, Site, running_site


@pytest.mark.parametrize(
    ("variables", "needs"),
    [
        ({}, (True, True)),
        ({"REDIS_URL": f"redis://127.0.0.1:{free_port()}"}, (True, False)),
        ({"DATABASE_URL": f"postgres://127.0.0.1:{free_port()}/none"}, (False, True)),
    ],
)
def test_two_workers_need_postgresql_and_redis(tmp_path, variables, needs):
    ran = run_ganbate(tmp_path, "serve", "--port", "0", "--workers", "2", **variables)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert ("DATABASE_URL on PostgreSQL, because" in ran.stderr, "REDIS_URL, because" in ran.stderr) == needs


@pytest.mark.parametrize("count", ["0", "-1", "two", "65"])
def test_a_bad_count_of_workers_is_named(tmp_path, count):
    ran = run_ganbate(tmp_path, "serve", "--workers", count)
    assert (ran.returncode, "from 1 to 64" in ran.stderr) == (2, True)


@pytest.mark.parametrize("kind", KINDS)
def test_sigterm_finishes_what_is_under_way_and_takes_nothing_new(kind, tmp_path):
    with running_site(kind, tmp_path) as site:
        visitor, player, body = Visitor(site.origin), ApiPlayer(site.origin), json.dumps(stakes(tie=1))
        head = f"Host: 127.0.0.1\r\nAuthorization: Bearer {player.token}\r\nContent-Length: {len(body)}\r\n"
        with (
            socket.create_connection(("127.0.0.1", site.port), 60) as uploading,
            visitor.socket() as tab,
            site.connect() as other_writer,
            closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as waiting,
        ):
            assert visitor.start(tab)["type"] == "dealt"
            uploading.sendall(f"POST /api/baccarat/deals HTTP/1.1\r\n{head}Expect: 100-continue\r\n\r\n".encode())
            assert uploading.recv(100).startswith(b"HTTP/1.1 100")
            waiting.request("GET", "/healthz")  # So that its connection is already open.
            assert waiting.getresponse().read() == b"ok\n"
            other_writer.execute("BEGIN")
            other_writer.execute("UPDATE accounts_wallet SET balance_cents = balance_cents")
            waiting.request("POST", "/api/baccarat/deals", body, {"Authorization": f"Bearer {player.token}"})

            site.process.terminate()
            assert close_code(tab) == 4503
            eventually(lambda: not is_listening(site.port))
            other_writer.execute("ROLLBACK")
            with waiting.getresponse() as answer:
                assert (answer.status, answer.headers["Connection"]) == (201, "close")
            uploading.sendall(body.encode())
            assert uploading.makefile("rb").read().startswith(b"HTTP/1.1 201")
        assert site.process.wait(60) == 0
        assert (" WARNING " in site.output(), " ERROR " in site.output()) == (False, False), site.output()
        assert site.sql("SELECT count(*) FROM casino_runclaim WHERE stopped = ''") == [(0,)]


@pytest.mark.parametrize("method", ["", "spawn"], ids=["as on this machine", "as on macOS"])
def test_both_workers_serve_and_none_outlives_its_supervisor(tmp_path, method):
    with running_site("postgresql", tmp_path, PYTHONPATH=HOOKS, GANBATE_TEST_WORKERS_START_BY=method) as site:
        for paused in site.worker_ids():
            os.kill(paused, signal.SIGSTOP)
            try:
                assert requests.get(f"{site.origin}/healthz", timeout=60).status_code == 200
            finally:
                os.kill(paused, signal.SIGCONT)
        assert len(site.worker_ids()) == 2
        site.process.kill()
        eventually(lambda: not is_listening(site.port))


def start_together(stack, machines):
    for machine in machines:
        machine.launch()
        stack.callback(machine.stop)
    for machine in machines:
        machine.wait_until_ready()
    assert sum("Applied" in machine.output() for machine in machines) == 1
    assert machines[0].sql("SELECT app, name FROM django_migrations GROUP BY 1, 2 HAVING count(*) > 1") == []


def test_machines_that_start_together_migrate_once_and_share_everything(tmp_path):
    with ExitStack() as stack:
        database, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
        machines = [Site(tmp_path / name, database, redis, GANBATE_RATE_LIMITS="on") for name in "abc"]
        for machine in machines:
            link_static_files(machine.data_dir)
        start_together(stack, machines)

        visitor = Visitor(machines[0].origin)
        for number, machine in enumerate(machines):
            visitor.origin = machine.origin
            assert (visitor.deal(f"key {number}").status_code, visitor.nonce()) == (200, number + 1)
        token = visitor.new_token()
        players = [ApiPlayer(machine.origin, token) for machine in machines]
        assert [player.ask("GET", "export").status_code for player in players * 11] == [200] * 30 + [429] * 3


def test_servers_that_start_together_in_one_folder_migrate_once(tmp_path):
    with ExitStack() as stack:
        servers = [Site(tmp_path, GANBATE_SECRET_KEY="") for _ in range(2)]
        servers[1].log = tmp_path / "second.log"
        start_together(stack, servers)
        visitor = Visitor(servers[0].origin)
        visitor.origin = servers[1].origin
        assert visitor.deal("key").status_code == 200
