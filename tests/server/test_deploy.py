"""The larger site's files in deploy/, with a real nginx in front of two workers."""

import configparser
import os
import re
import shlex
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
import requests
from django.conf import settings

from casino.strategies.rules import MAX_AMOUNT_CENTS, MAX_RULES
from casino.strategies.simulation.results import MAX_SEED_LENGTH, MAX_STRATEGIES
from tests.support.api_player import ApiPlayer
from tests.support.browserless import Visitor, ask, hear
from tests.support.daemons import PostgreSQL, Redis, make_certificate
from tests.support.hosting import DEPLOY, changed
from tests.support.programs import (
    ROOT,
    Server,
    clean_environment,
    eventually,
    free_port,
    is_listening,
    require,
    run_ganbate,
)

# These include the lines that a larger site takes the # off.
VARIABLES = dict(re.findall(r"(?m)^#?(\w+)='(.*)'$", (DEPLOY / "ganbate.env").read_text()))


def command_of_the_unit(port):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(DEPLOY / "ganbate.service")
    changes = {"/opt/ganbate/bin": Path(sys.executable).parent, "8000": port, "${WORKERS}": VARIABLES["WORKERS"]}
    return shlex.split(changed(unit["Service"]["ExecStart"], changes))


def start_nginx(folder, ports):
    nginx = require("nginx", also_in=["/usr/sbin"], get_it="apt install nginx-light, or brew install nginx")
    make_certificate(folder)
    changes = {
        "127.0.0.1:8000": f"127.0.0.1:{ports['ganbate']}",
        "listen 80;": f"listen 127.0.0.1:{ports['http']};",
        "listen 443 ": f"listen 127.0.0.1:{ports['https']} ",
        "listen [::]": "# ",
        "https://baccarat.example": f"https://localhost:{ports['https']}",
        "baccarat.example": "localhost",
        "/etc/ssl/ganbate": folder,
        "/var/log/nginx": folder,
    }
    site = changed((DEPLOY / "nginx.conf").read_text(), changes)
    scratch = "".join(
        f"{use}_temp_path {folder}/{use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
    (folder / "nginx.conf").write_text(main)
    return subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deploy")
    ports = {name: free_port() for name in ("ganbate", "http", "https")}
    with PostgreSQL(migrated=True) as database, Redis() as redis, pytest.MonkeyPatch.context() as patch:
        variables = {
            **{name: value for name, value in VARIABLES.items() if name != "GANBATE_DATA_DIR"},
            "GANBATE_URL": f"https://localhost:{ports['https']}",
            "GANBATE_RATE_LIMITS": "on",
            "DATABASE_URL": database.url,
            "REDIS_URL": redis.url,
        }
        patch.setenv("REQUESTS_CA_BUNDLE", str(folder / "fullchain.pem"))
        with Server(folder / "data", command=command_of_the_unit(ports["ganbate"]), **variables) as server:
            server.ports, server.folder, nginx = ports, folder, start_nginx(folder, ports)
            try:
                eventually(lambda: is_listening(ports["https"]))
                yield server
            finally:
                nginx.terminate()
                nginx.wait(30)


def test_a_player_deals_and_runs_over_tls(site):
    visitor = Visitor(site.origin)
    assert (len(site.worker_ids()), {cookie.secure for cookie in visitor.http.cookies}) == (2, {True})
    with visitor.socket(ssl=ssl.create_default_context(cafile=site.folder / "fullchain.pem")) as socket:
        assert ask(socket, type="sync", cursor=0)["type"] == "update"
        dealt = visitor.deal("first")
        assert (dealt.status_code, dealt.headers["Strict-Transport-Security"]) == (200, "max-age=31536000")
        assert hear(socket) == {"type": "changed", "cause": "first"}
        assert len(visitor.start(socket, instant=True)["beads"]) == 100
    assert len(ApiPlayer(site.origin, visitor.new_token()).exported("deal")) == 101
    assert site.run("audit").returncode == 0


def test_plain_http_goes_to_https(site):
    answer = requests.get(f"http://localhost:{site.ports['http']}/bets?x=1", allow_redirects=False)
    assert (answer.status_code, answer.headers["Location"]) == (301, f"{site.origin}/bets?x=1")
    assert requests.get(f"http://127.0.0.1:{site.ports['ganbate']}/healthz", allow_redirects=False).text == "ok\n"


@pytest.mark.parametrize("body", [b" " * 70_000, [b" " * 7_000] * 10], ids=["whole", "chunked"])
def test_a_long_body_gets_the_same_problem_from_nginx(site, body):
    answer = requests.post(f"{site.origin}/api/guests", data=body if isinstance(body, bytes) else iter(body))
    assert (answer.status_code, answer.json()["code"]) == (413, "body_too_large")
    own = requests.post(f"http://127.0.0.1:{site.ports['ganbate']}/api/guests", data=b" " * 70_000)
    assert (answer.headers["Content-Type"], answer.json()["detail"]) == (
        own.headers["Content-Type"],
        own.json()["detail"],
    )


def test_the_most_shoes_get_through_nginx(site):
    page = requests.post(f"{site.origin}/lab/shoes", files={"shoes_file": ("庄闲和" * 23 + "\n") * 25_000})
    assert 'data-shoes="25000"' in page.text
    for origin in (site.origin, f"http://127.0.0.1:{site.ports['ganbate']}"):
        refused = requests.post(f"{origin}/api/baccarat/backtests", data=bytes(settings.MAX_UPLOAD_BYTES + 1))
        assert (refused.status_code, "more than 5 MB" in refused.json()["detail"]) == (413, True)
    assert (
        requests.post(f"{site.origin}/api/baccarat/backtests", data=bytes(settings.MAX_UPLOAD_BYTES)).status_code == 401
    )


class FromAnotherAddress(requests.adapters.HTTPAdapter):
    def init_poolmanager(self, *arguments, **options):
        super().init_poolmanager(*arguments, **options, source_address=("127.0.0.2", 0))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address as it stands.")
def test_a_client_cannot_pass_for_another_address(site):
    stranger = requests.Session()
    for scheme in ("http://", "https://"):
        stranger.mount(scheme, FromAnotherAddress())

    def new_guest(http, origin, claiming):
        headers = {"X-Forwarded-For": claiming, "X-Forwarded-Proto": "https"}
        return http.post(f"{origin}/api/guests", json={"adult": True}, headers=headers, allow_redirects=False)

    statuses = [new_guest(stranger, site.origin, f"192.0.2.{number}").status_code for number in range(101)]
    assert statuses == [201] * 100 + [429]
    assert new_guest(requests, site.origin, "192.0.2.1").status_code == 201
    assert new_guest(stranger, f"http://127.0.0.1:{site.ports['ganbate']}", "192.0.2.1").status_code == 301


def test_nginx_logs_no_seed_or_private_link(site):
    requests.get(f"{site.origin}/verify?server_seed=hush&client_seed=hush&nonce=0")
    for path in ("rooms/hush", "rooms/hush/rounds/1", "api/rooms/hush", "deals/hush", "baccarat/auto/report/hush"):
        requests.get(f"{site.origin}/{path}")
    requests.get(f"{site.origin}/account/reset/MQ/hush")
    eventually(lambda: "/account/reset/" in (site.folder / "ganbate.log").read_text())
    logged = (site.folder / "ganbate.log").read_text()
    assert ('"/verify" 200' in logged, '"/rooms/-"' in logged, "hush" in logged) == (True, True, False)


def test_the_longest_lab_address_gets_through_nginx(site):
    rules = ";".join([f"balance_above {MAX_AMOUNT_CENTS} add {MAX_AMOUNT_CENTS}"] * MAX_RULES)
    query = {"strategy": [rules] * MAX_STRATEGIES, "seed": "🎲" * MAX_SEED_LENGTH}
    page = requests.get(f"{site.origin}/lab", params=query)
    assert ([each.status_code for each in (*page.history, page)], len(page.url) > 5000) == ([302, 200], True)


def test_check_deploy_is_clean_with_an_https_url(tmp_path):
    ran = run_ganbate(tmp_path, "check", "--deploy", "--fail-level", "WARNING", GANBATE_URL=VARIABLES["GANBATE_URL"])
    assert (ran.returncode, ran.stdout + ran.stderr) == (0, "System check identified no issues (2 silenced).\n")


def run_wrapper(folder, last_line, *arguments):
    """Run the shipped wrapper on the shipped settings and one more line."""
    (folder / "env").write_text(changed((DEPLOY / "ganbate.env").read_text(), {"/var/lib/ganbate": folder}) + last_line)
    changes = {
        "/etc/ganbate.env": folder / "env",
        "/var/lib/ganbate": folder,
        "/usr/sbin/runuser -u ganbate --": "/usr/sbin/runuser -u root --" if os.geteuid() == 0 else "",
        "/opt/ganbate/bin": Path(sys.executable).parent,
    }
    (folder / "wrapper").write_text(changed((DEPLOY / "ganbate").read_text(), changes))
    command, environment = ["sh", folder / "wrapper", *arguments], clean_environment(PYTHONPATH=ROOT)
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("quote", ["'", '"'])
def test_the_wrapper_backs_up_the_services_database(site, tmp_path, quote):
    url = site.variables["DATABASE_URL"].replace("@", ":hush@") + "?sslmode=disable&application_name=ganbate"
    ran = run_wrapper(tmp_path, f"WORKERS=2\nDATABASE_URL={quote}{url}{quote}\n", "backup", "a file")
    assert (ran.returncode, "Used the PostgreSQL database name=postgres" in ran.stderr) == (0, True), ran.stderr
    assert ((tmp_path / "a file").exists(), (tmp_path / "ganbate.sqlite3").exists()) == (True, False)
    assert "hush" not in ran.stdout + ran.stderr


@pytest.mark.parametrize("value", ["postgres:///a?hush=1&b=2", "Ana <hush@a.example>", '"$hush"', "'hush' # Note"])
def test_the_wrapper_refuses_a_line_that_systemd_would_read_in_another_way(tmp_path, value):
    ran = run_wrapper(tmp_path, f"GANBATE_CONTACT={value}", "help")
    number = len((tmp_path / "env").read_text().splitlines())
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (1, "", 1)
    assert (f"line {number} of" in ran.stderr, "hush" in ran.stderr) == (True, False)
