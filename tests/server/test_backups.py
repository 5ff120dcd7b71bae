"""Backup and restore on a running site, and the move from SQLite to PostgreSQL."""

import fcntl
import gzip
import json
import shutil
import signal
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.support.api_player import ApiPlayer, Load, stakes
from tests.support.browserless import Visitor
from tests.support.daemons import PostgreSQL
from tests.support.programs import GANBATE, Server, copy_empty_database, eventually, run_ganbate
from tests.support.sites import KINDS, Site, running_site

PASSWORD = "correct horse battery"


def succeeds(ran):
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def rows_in(backup, statement):
    with closing(sqlite3.connect(backup)) as file:
        return file.execute(statement).fetchall()


def with_json_read(row):
    """PostgreSQL keeps an object's keys in an order of its own."""
    return [json.loads(value) if str(value).startswith("{") else value for value in row]


@pytest.mark.parametrize("kind", KINDS)
def test_no_seed_of_a_backup_deals_again(kind, tmp_path):
    backup = tmp_path / "backup"
    with running_site(kind, tmp_path / "site") as site:
        player, load = ApiPlayer(site.origin), Load(site.origin, 4, flat_out=True)
        at_a_shoe = {"table": "classic", **stakes(banker=100)}
        player.play(at_a_shoe, key="kept")
        with load.playing():
            succeeds(site.run("backup", backup))
        assert stat.S_IMODE(backup.stat().st_mode) == 0o600
        sealed = {
            seed for row in rows_in(backup, "SELECT active_seed, next_seed FROM fairness_sealedseeds") for seed in row
        }
        lost = player.play(at_a_shoe, key="lost").json()
        revealed = {player.rotate().json()["revealed"]["server_seed"] for _ in range(2)}
        assert revealed < sealed

        refused = site.run("restore", backup)
        assert (refused.returncode, "--replace" in refused.stderr, len(player.exported("deal"))) == (1, True, 2)
        with load.playing():
            assert "retired every active and next seed" in succeeds(site.run("restore", backup, "--replace"))

        del player.acknowledged["lost"]
        assert player.play(at_a_shoe, key="kept").headers["Idempotent-Replayed"] == "true"
        # The shoe goes back to where the backup left it, and its next hand is drawn with a new seed.
        again = player.play(at_a_shoe).json()
        assert (again["shoe"], again["server_seed_hash"] != lost["server_seed_hash"]) == (lost["shoe"], True)
        for each in (player, *load.players):
            for _ in range(2):
                dealt, retired = each.play().json(), each.rotate().json()["revealed"]
                assert dealt["server_seed_hash"] == retired["server_seed_hash"]
                assert retired["server_seed"] not in sealed
        # Not even a request that was under way got a deal out of them.
        counts = "SELECT server_seed_hash, nonce FROM fairness_seedpair"
        assert set(rows_in(backup, counts)) <= set(site.sql(counts))
        assert sealed <= {seed for (seed,) in site.sql("SELECT revealed_seed FROM fairness_seedpair")}
        site.assert_sound(player)
        player.rotate()
        (tmp_path / "export").write_bytes(player.ask("GET", "export").content)
        succeeds(site.run("verify", tmp_path / "export"))


def test_a_site_moves_to_postgresql_on_a_new_machine_and_back(tmp_path):
    with Site(tmp_path / "old", GANBATE_SECRET_KEY="", DJANGO_SUPERUSER_PASSWORD=PASSWORD) as old:
        succeeds(old.run("createsuperuser", "--noinput", "--username", "root"))
        guest, member, player = Visitor(old.origin), Visitor(old.origin), ApiPlayer(old.origin)
        guest.deal("first")
        guest.post("/responsible-play", form="limits", wagers="50", loss="")
        guest.post("/account/sign-in", username="nobody", password="wrong", leave_guest="on")
        member.post("/account/sign-up", username="Żaneta\\N", password=PASSWORD)
        player.rotate('tab\\t, "quotes" and 🂡')
        player.play({**stakes(banker=100, tie=7), "deals": 300})
        player.rotate()
    succeeds(old.run("backup", tmp_path / "there"))
    for visitor in (guest, member):
        assert visitor.http.cookies["ganbate_session"].encode() not in (tmp_path / "there").read_bytes()

    with PostgreSQL() as database:
        new = Site(tmp_path / "new", database, GANBATE_SECRET_KEY="")
        assert "Restored 301 deals of 4 players" in succeeds(new.run("restore", tmp_path / "there"))
        succeeds(new.run("backup", tmp_path / "back"))
        with new:
            guest.origin = member.origin = player.origin = new.origin
            assert "50.00" in guest.http.get(f"{new.origin}/responsible-play").text
            assert "Żaneta\\N" in member.http.get(f"{new.origin}/account").text
            staff, newcomer = Visitor(new.origin), ApiPlayer(new.origin)
            assert "Ganbate staff" in staff.post("/admin/login/?next=/admin/", username="root", password=PASSWORD).text
            assert player.play().status_code == newcomer.play().status_code == 201
            new.assert_sound(player, newcomer)

    tables = {name for (name,) in rows_in(tmp_path / "there", "SELECT name FROM sqlite_master WHERE type = 'table'")}
    for table in tables - {
        "django_migrations",
        "sqlite_sequence",
        "fairness_timeline",
        "fairness_seedpair",
        "fairness_sealedseeds",
    }:
        before, after = (rows_in(tmp_path / name, f"SELECT * FROM {table} ORDER BY 1") for name in ("there", "back"))
        assert list(map(with_json_read, before)) == list(map(with_json_read, after)), table
    succeeds(run_ganbate(tmp_path / "again", "restore", tmp_path / "back"))
    assert "Clean: 301 deals" in succeeds(run_ganbate(tmp_path / "again", "audit"))


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    copy_empty_database(folder := tmp_path_factory.mktemp("demo"))
    succeeds(run_ganbate(folder, "demo", "--deals", 300))
    succeeds(run_ganbate(folder, "backup", folder / "backup"))
    return folder


def from_a_later_release(backup, path):
    shutil.copy(backup, path)
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('casino', '9999_x', '2099-01-01')")


def without_a_seed(backup, path):
    shutil.copy(backup, path)
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("DELETE FROM fairness_sealedseeds WHERE rowid = (SELECT max(rowid) FROM fairness_sealedseeds)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda backup, path: None, "there is no file"),
        (lambda backup, path: path.touch(), "not made by `ganbate backup`"),
        (lambda backup, path: shutil.copy(backup.with_name("ganbate.sqlite3"), path), "not made by"),
        (lambda backup, path: path.write_bytes(backup.read_bytes()[:200_000]), "malformed"),
        (lambda backup, path: path.write_bytes(gzip.compress(backup.read_bytes())), "unpack it"),
        (from_a_later_release, "Upgrade first"),
        (without_a_seed, "lacks a seed"),
    ],
    ids=["missing", "empty", "a plain copy", "cut short", "compressed", "later", "without a seed"],
)
def test_a_bad_backup_gets_one_line_and_changes_nothing(demo, tmp_path, make, cause):
    make(demo / "backup", tmp_path / "file")
    before = rows_in(demo / "ganbate.sqlite3", "SELECT * FROM fairness_seedpair")
    ran = run_ganbate(demo, "restore", tmp_path / "file", "--replace")
    assert (ran.returncode, cause in ran.stderr.splitlines()[-1], "Traceback" in ran.stderr) == (1, True, False)
    assert rows_in(demo / "ganbate.sqlite3", "SELECT * FROM fairness_seedpair") == before


def test_a_backup_overwrites_nothing_and_needs_a_site(demo, tmp_path):
    for folder, path, cause in [
        (demo, demo / "ganbate.sqlite3", "already there"),
        (demo, tmp_path / "nowhere" / "file", "No such file"),
        (tmp_path, tmp_path / "file", "GANBATE_DATA_DIR"),
    ]:
        ran = run_ganbate(folder, "backup", path)
        assert (ran.returncode, ran.stderr.count("\n"), cause in ran.stderr) == (1, 1, True)


def test_a_rehearsal_audits_a_copy_and_leaves_nothing(demo, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    shutil.copy(demo / "backup", tmp_path / "unsound")
    with closing(sqlite3.connect(tmp_path / "unsound")) as file, file:
        file.execute("UPDATE accounts_wallet SET balance_cents = balance_cents + 1")
    variables = {"TMPDIR": scratch, "DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite3"}
    for backup, status, verdict in [(demo / "backup", 0, "Clean: "), (tmp_path / "unsound", 1, "FAILED: ")]:
        ran = run_ganbate(tmp_path / "data", "restore", backup, "--rehearse", **variables)
        assert (ran.returncode, verdict in ran.stdout) == (status, True), ran.stdout + ran.stderr
        assert {path.name for path in tmp_path.rglob("*")} == {"scratch", "unsound"}


def test_seeds_can_be_retired_by_themselves(demo, tmp_path):
    shutil.copy(demo / "ganbate.sqlite3", tmp_path)
    sealed = "SELECT active_seed FROM fairness_sealedseeds UNION SELECT next_seed FROM fairness_sealedseeds"
    before = set(rows_in(tmp_path / "ganbate.sqlite3", sealed))
    succeeds(run_ganbate(tmp_path, "retire_seeds"))
    assert before
    assert before <= set(rows_in(tmp_path / "ganbate.sqlite3", "SELECT revealed_seed FROM fairness_seedpair"))
    assert before.isdisjoint(rows_in(tmp_path / "ganbate.sqlite3", sealed))
    succeeds(run_ganbate(tmp_path, "audit"))


def test_a_restore_that_fails_late_leaves_postgresql_as_it_was(tmp_path):
    with PostgreSQL(migrated=True) as database, Site(tmp_path / "site", database) as site:
        player = ApiPlayer(site.origin)
        succeeds(site.run("backup", tmp_path / "backup"))
        player.play({**stakes(banker=1), "deals": 20})
        later = ApiPlayer(site.origin)
        without_a_seed(tmp_path / "backup", tmp_path / "damaged")
        assert site.run("restore", tmp_path / "damaged", "--replace").returncode == 1
        newcomer = ApiPlayer(site.origin)
        assert [each.play().status_code for each in (player, later, newcomer)] == [201] * 3
        site.assert_sound(player, later, newcomer)

        (site.data_dir / "ganbate.sqlite3").touch()
        assert "ganbate.sqlite3 away" in succeeds(site.run("restore", tmp_path / "backup", "--replace"))


def test_a_site_in_use_takes_the_secret_key_only_when_told(demo, tmp_path):
    copy_empty_database(tmp_path)
    succeeds(run_ganbate(tmp_path, "createsuperuser", "--noinput", "--username", "root"))
    own, theirs = ((folder / "secret-key").read_text() for folder in (tmp_path, demo))
    assert "--with-secret-key" in succeeds(run_ganbate(tmp_path, "restore", demo / "backup", "--replace"))
    assert (tmp_path / "secret-key").read_text() == own
    succeeds(run_ganbate(tmp_path, "restore", demo / "backup", "--replace", "--with-secret-key"))
    assert (tmp_path / "secret-key").read_text() == theirs


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_stopped_restore_leaves_no_copy_and_no_traceback(demo, tmp_path, how):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job, and its children, would ignore it.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    with (tmp_path / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Holds it just after it has made its copy.
        restoring = Server(tmp_path, command=[*GANBATE, "restore", demo / "backup"])
        restoring.launch()
        eventually(lambda: list(tmp_path.glob("restore-*/backup")))
        restoring.stop(how)
    assert (restoring.process.poll(), list(tmp_path.glob("restore-*"))) == (128 + how, [])
    # On a busy machine it may have said that it is still migrating.
    assert [line for line in restoring.output().splitlines() if " INFO " not in line] == []
