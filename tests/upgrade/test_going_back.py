"""The manual's commands for an upgrade from each release, and for going back to it."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest

from tests.support.api_player import ApiPlayer, stakes
from tests.support.daemons import PostgreSQL
from tests.support.hosting import Machine, blocks_under
from tests.support.prebuilt import prebuilt
from tests.support.programs import ROOT, require, serving
from tests.upgrade.make_fixtures import RELEASE
from tests.upgrade.released import FIXTURES, unpack
from tests.upgrade.web import Client

SECOND_RELEASE = "36c950c"
PASSWORD = "correct horse battery"


def released_sources(folder):
    """Unpack the releases, which run on today's packages. Tests share them, and so their bytecode."""
    for commit in (RELEASE, SECOND_RELEASE):
        unpack_source(commit, folder / commit)
    # Without Brotli, a program takes far less time to collect its static files.
    (folder / "brotli.py").write_text("raise ImportError")


def unpack_source(commit, folder):
    archive = subprocess.run(
        [require("git", get_it="apt install git"), "archive", commit], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"This copy's history lacks commit {commit}.")
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    # A release starts sooner if it collects garbage less often, as today's `ganbate` does.
    (folder / "sitecustomize.py").write_text("import atexit, gc; gc.set_threshold(50_000); atexit.register(gc.freeze)")


@contextmanager
def machine_with(commit, kind, root):
    """Yield a machine on which a release has the fixtures' players, and the variables that lead to its PostgreSQL."""
    machine, program = Machine(root), root / "opt/ganbate/bin/ganbate"
    sources = prebuilt(released_sources)
    machine.write_program("today", machine.ganbate_from(f"{ROOT}:{sources}"))
    machine.write_program(program, machine.ganbate_from(f"{sources / commit}:{sources}"))
    machine.write_program("opt/ganbate/bin/pip", f"cp {root}/today {program}")
    shutil.copy(FIXTURES / "secret-key", machine.data_dir)
    (machine.data_dir / "static").mkdir()  # The release collects its own, and must not write to the run's.
    with ExitStack() as stack:
        server = {}
        if kind == "postgresql":
            port = urlsplit(stack.enter_context(PostgreSQL()).url).port
            server = {"PGHOST": "127.0.0.1", "PGPORT": port, "PGUSER": "postgres"}
            machine.run(blocks_under("deployment.md", "A larger site")[0].partition("redis-server\n")[2], **server)
            machine.configure(DATABASE_URL=f"postgres://ganbate@127.0.0.1:{port}/ganbate")
        machine.configure(GANBATE_URL="")
        machine.run('ganbate restore "$BACKUP"', BACKUP=unpack("backup", root))
        yield machine, server


def site_on(machine):
    command = (machine.root / "usr/local/sbin/ganbate", "serve", "--port", "0")
    return serving(machine.data_dir, command=command)


def runs_the_release(machine):
    return f"={ROOT}:" not in (machine.root / "opt/ganbate/bin/ganbate").read_text()


@pytest.mark.parametrize(("commit", "kind"), [(RELEASE, "sqlite"), (SECOND_RELEASE, "postgresql")])
def test_upgrading_signs_nobody_out_and_going_back_undoes_no_protection(commit, kind, tmp_path):
    with machine_with(commit, kind, tmp_path) as (machine, _):
        with site_on(machine) as origin:
            staying, resting, leaving = browsers = [Client(origin) for _ in range(3)]
            for browser in browsers:
                browser.submit("/baccarat/confirm-age")
            leaving.submit("/account/sign-up", username="Leaving", password=PASSWORD)
        old_static_files = shutil.copytree(machine.data_dir / "static", tmp_path / "old static files")

        machine.run(blocks_under("deployment.md", "Upgrades")[0])
        with site_on(machine) as origin:
            for browser in browsers:
                browser.origin = origin
                assert browser.balance_cents() == 10_000_00
            # Going back loses the deals since the upgrade, among them any at a table that the release lacks.
            assert ApiPlayer(origin).play({"table": "classic", **stakes(banker=100)}).json()["shoe"]["hand"] == 1
            resting.submit("/responsible-play", form="break", length="ever", understood="on")
            assert "is deleted" in leaving.submit("/account/delete", current_password=PASSWORD, understood="on").text

        went_back = machine.run(*blocks_under("deployment.md", "Going back"))
        assert ("1 self-exclusion, 1 deletion" in went_back, "Clean: 40 deals" in went_back) == (True, True)
        assert runs_the_release(machine)
        # This spares the release from collecting its files a second time.
        shutil.rmtree(machine.data_dir / "static")
        old_static_files.rename(machine.data_dir / "static")
        with site_on(machine) as origin:
            staying.origin = origin
            assert staying.balance_cents() == 10_000_00
            excluded = Client(origin, cookies={"ganbate_session": resting.cookies["ganbate_session"]})
            assert "excluded yourself" in excluded.get("/baccarat").text
            assert Client(origin).submit("/account/sign-in", username="Leaving", password=PASSWORD).status_code == 422


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_the_old_program_restores_after_a_failed_upgrade(kind, tmp_path):
    upgrade, _ = blocks_under("deployment.md", "Upgrades")
    old_program, on_sqlite, on_postgresql, restore = blocks_under("deployment.md", "After a failed upgrade")
    with machine_with(RELEASE, kind, tmp_path) as (machine, server):
        upgraded = machine.run(upgrade)
        assert ("Applying accounts.0002" in upgraded, runs_the_release(machine)) == (True, False)
        # A second try must not replace what going back needs.
        machine.run(upgrade, status=1)
        blocks = (old_program, on_postgresql if server else on_sqlite, restore)
        went_back = "".join(machine.run(block, **server) for block in blocks)

    assert runs_the_release(machine)
    before, after = (output.partition("Clean: ")[2].split()[0] for output in (upgraded, went_back))
    assert before == after != "0"
    asked = [line.split()[0] for line in (tmp_path / "systemctl.log").read_text().splitlines()]
    assert asked == ["stop", "daemon-reload", "enable", "stop", "start"]
