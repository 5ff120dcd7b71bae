"""What every command does: it names its database, fails in one line, and makes no file that it does not need."""

import json
import resource
import stat
import subprocess
import sys
import tomllib

import pytest

from tests.support.programs import GANBATE, ROOT, clean_environment, free_port, run_ganbate


def python(code, data_dir, *arguments):
    environment = clean_environment(GANBATE_DATA_DIR=data_dir, DJANGO_SETTINGS_MODULE="ganbate.settings")
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, timeout=120)


def one_line(ran):
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (1, "", 1), ran.stderr
    return ran.stderr


@pytest.mark.parametrize("arguments", [["help"], ["backup", "--help"], ["check"]], ids=" ".join)
def test_a_command_that_needs_no_file_makes_none(tmp_path, arguments):
    ran = run_ganbate(tmp_path / "data", *arguments)
    assert (ran.returncode, ran.stderr, list(tmp_path.iterdir())) == (0, "", [])


def test_importing_the_settings_makes_no_file(tmp_path):
    python("import ganbate.settings", tmp_path).check_returncode()
    assert list(tmp_path.iterdir()) == []


def test_a_program_gets_private_files(tmp_path):
    code = "import django; django.setup(); from django.core import signing; from django.db import connection;"
    code += "connection.cursor(); assert signing.loads(signing.dumps(1)) == 1"
    folder = tmp_path / "data"
    python(code, folder).check_returncode()
    private = folder, folder / "secret-key", folder / "ganbate.sqlite3"
    assert [stat.S_IMODE(path.stat().st_mode) for path in private] == [0o700, 0o600, 0o600]


def test_a_command_names_its_database_apart_from_its_output(tmp_path):
    for command in (["migrate"], ["purge_guests"], ["backup", tmp_path / "backup"], ["dumpdata", "contenttypes"]):
        ran = run_ganbate(tmp_path, *command)
        assert (ran.returncode, ran.stderr) == (0, f"Used the SQLite database {tmp_path}/ganbate.sqlite3.\n")
    assert json.loads(ran.stdout)


@pytest.mark.parametrize(
    ("command", "cause"),
    [("purge_guests", "is new or out of date"), ("retire_seeds", "is new"), ("clearsessions", "no such table")],
)
def test_a_new_folder_gets_one_line(tmp_path, command, cause):
    line = one_line(run_ganbate(tmp_path, command))
    assert (cause in line, f"{tmp_path}/ganbate.sqlite3" in line) == (True, True)


@pytest.mark.parametrize("command", ["purge_guests", "migrate", "createsuperuser"])
def test_a_database_that_is_down_gets_one_line(tmp_path, command):
    port = free_port()
    line = one_line(run_ganbate(tmp_path, command, DATABASE_URL=f"postgres://me:hush@127.0.0.1:{port}/coins"))
    assert (f"name=coins host=127.0.0.1 port={port}" in line, "hush" in line) == (True, False)


def test_serving_with_no_room_gets_one_line_at_each_stage(tmp_path):
    def serve_with_files_of(size):
        return subprocess.run(
            [*GANBATE, "serve", "--port", "0"],
            env=clean_environment(GANBATE_DATA_DIR=tmp_path, PYTHONDONTWRITEBYTECODE=1),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
            cwd=ROOT,
            capture_output=True,
            text=True,
            timeout=120,
        )

    assert "cannot keep a secret key" in one_line(serve_with_files_of(0))
    assert "cannot open the database" in one_line(serve_with_files_of(40_000))
    run_ganbate(tmp_path, "migrate").check_returncode()
    assert "cannot run serve: File too large" in one_line(serve_with_files_of(40_000))


def test_serving_on_windows_gets_one_line(tmp_path):
    as_on_windows = "import platform, sys; platform.system = lambda: 'Windows'; sys.modules['resource'] = None"
    assert "WSL" in one_line(python(f"{as_on_windows}; from ganbate.cli import main; main()", tmp_path, "serve"))


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["serve", "--version"]], ids=" ".join)
def test_the_version_is_ganbates_own(tmp_path, arguments):
    ours = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    ran = run_ganbate(tmp_path / "data", *arguments)
    assert (ran.returncode, ran.stdout, list(tmp_path.iterdir())) == (0, f"ganbate {ours}\n", [])


def test_a_home_folder_of_nobody_gets_one_line(tmp_path):
    assert "~no-such-user" in one_line(run_ganbate(tmp_path, "restore", "~no-such-user/site.backup"))
