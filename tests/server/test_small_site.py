"""The manual's small recipe: SQLite behind a real Caddy, with the timers."""

import re
import ssl
import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests

from tests.support.api_player import ApiPlayer
from tests.support.browserless import Visitor, ask, hear
from tests.support.hosting import Machine, blocks_under, changed, on_loopback
from tests.support.programs import Server, clean_environment, eventually, free_port, require


@contextmanager
def caddy(machine, port, upstream_port):
    """Run the installed Caddyfile on loopback with a local certificate, and yield the file of its authority."""
    program, folder = require("caddy", get_it="apt install caddy, or brew install caddy"), machine.root / "caddy"
    options = ["admin off", "default_bind 127.0.0.1", f"https_port {port}", f"http_port {free_port()}"]
    options += ["local_certs", "skip_install_trust", "ocsp_stapling off", f"storage file_system {folder}"]
    changes = {"\n{\n": "\n".join(["\n{", *options, ""]), "baccarat.example": "localhost", "8000": upstream_port}
    config, log = machine.root / "etc/caddy/Caddyfile", machine.root / "caddy.log"
    config.write_text(changed(config.read_text(), changes))
    homes = clean_environment(HOME=folder, XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
    command = [program, "run", "--config", config]
    with log.open("w") as output, subprocess.Popen(command, env=homes, stderr=output) as process:
        try:
            eventually(lambda: process.poll() is not None or "certificate obtained" in log.read_text())
            assert process.poll() is None, log.read_text()
            yield folder / "pki/authorities/local/root.crt"
        finally:
            process.kill()


def test_a_player_deals_and_runs_through_caddy(tmp_path, monkeypatch):
    machine, port, upstream_port = Machine(tmp_path), free_port(), free_port()
    origin = f"https://localhost:{port}"
    machine.configure(GANBATE_URL=origin)
    command, variables = machine.service("ganbate")
    assert variables.pop("GANBATE_DATA_DIR") == str(machine.data_dir)
    with caddy(machine, port, upstream_port) as authority:
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(authority))
        with Server(machine.data_dir, command=on_loopback(command, upstream_port), **variables) as server:
            visitor = Visitor(origin)
            assert ("SQLite" in server.output(), {each.secure for each in visitor.http.cookies}) == (True, {True})
            with visitor.socket(ssl=ssl.create_default_context(cafile=authority)) as socket:
                assert ask(socket, type="sync", cursor=0)["type"] == "update"
                assert "max-age=31536000" in visitor.deal("first").headers["Strict-Transport-Security"]
                assert hear(socket) == {"type": "changed", "cause": "first"}
                assert len(visitor.start(socket, instant=True)["beads"]) == 100
            assert len(ApiPlayer(origin, visitor.new_token()).exported("deal")) == 101
            too_long = requests.post(f"{origin}/api/guests", data=b" " * 70_000)
            assert (too_long.status_code, too_long.json()["code"]) == (413, "body_too_large")
            shoes = requests.post(f"{origin}/lab/shoes", files={"shoes_file": "B" * 5_000_000})
            assert 'data-hands="5000000"' in shoes.text

        failed = requests.get(f"{origin}/verify?server_seed=hush", headers={"Referer": f"{origin}/account/reset/hush"})
        assert failed.status_code == 502
        eventually(lambda: '"status":502' in (tmp_path / "caddy.log").read_text())
        assert "hush" not in (tmp_path / "caddy.log").read_text()


def test_the_timers_commands_do_the_chores_and_keep_the_newest_backups(tmp_path):
    machine, folder = Machine(tmp_path), tmp_path / "var/lib/ganbate/backups"

    def start(name):
        command, variables = machine.service(name)
        return subprocess.check_output(command, env=clean_environment(**variables), text=True)

    machine.run("ganbate migrate")
    assert start("ganbate-chores") == "Guests purged: 0\n"
    assert "Removed" not in start("ganbate-backup")
    (first,) = folder.iterdir()
    oldest = folder / "ganbate-20010101T000000.000000Z.backup"
    oldest.hardlink_to(first)
    machine.configure(KEEP_BACKUPS=2)
    assert start("ganbate-backup").endswith(f"\nRemoved {oldest}.\n")
    assert (len(kept := sorted(folder.iterdir())), kept[0]) == (2, first)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has systemd.")
def test_systemd_accepts_the_units_that_the_manual_enables(tmp_path):
    program = require("systemd-analyze", get_it="apt install systemd")
    units = sorted((Machine(tmp_path).root / "etc/systemd/system").iterdir())
    ran = subprocess.run([program, "verify", "--man=no", *units], capture_output=True, text=True)
    assert (ran.returncode, "ganbate" in ran.stdout + ran.stderr) == (0, False), ran.stderr
    enabled = re.search(r"enable --now (.*)", blocks_under("deployment.md", "A small site")[1])[1].split()
    assert enabled == ["ganbate", *(unit.name for unit in units if unit.suffix == ".timer")]
