import subprocess
import sys

import pytest
from django.core.management import call_command

from casino.proof.verify import command
from tests.support.exports import JUDGED, UNREADABLE, lines, sample, text_of
from tests.support.honest_export import honest_export
from tests.support.programs import GANBATE, ROOT, clean_environment


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content):
        (tmp_path / "export").write_bytes(content if isinstance(content, bytes) else text_of(content).encode())
        return command.main([str(tmp_path / "export")]), *capsys.readouterr()

    return run


def test_sealed_deals_are_counted_apart(verify):
    status, out, _ = verify(sample())
    assert status == 0
    assert out.startswith("8 deals verified, in an export of 3 seed pairs. 4 deals still sealed")


def test_a_mismatch_is_printed_with_whom_to_tell(verify, monkeypatch):
    monkeypatch.setenv("GANBATE_CONTACT", "help@ganbate.example")
    status, out, _ = verify(JUDGED["winner"][0])
    assert status == 1
    assert out.splitlines() == [
        f'line 4, nonce 2, winner: is "house", should be "{sample()[3]["winner"]}"',
        "FAILED: 1 finding in 12 deals.",
        "If the file is as you downloaded it, tell the operator: help@ganbate.example",
    ]


def test_only_sealed_deals_is_not_a_pass(verify):
    status, out, _ = verify([*lines(*range(11, 16)), {"type": "end", "scope": "pair", "pairs": 1, "deals": 4}])
    assert status == 2
    assert out.startswith("Nothing can be checked yet. 4 deals still sealed: rotate")


def test_an_unreadable_file_gets_one_line(verify):
    status, out, error = verify(UNREADABLE["CSV"][0])
    assert (status, out, error.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(("name", "cause"), [("absent", "No such file"), (".", "Is a directory")])
def test_a_wrong_path_names_the_cause(tmp_path, capsys, name, cause):
    with pytest.raises(SystemExit, match="2"):
        call_command("verify", tmp_path / name)
    assert cause in capsys.readouterr().err


def test_a_terminal_gets_a_progress_bar(verify, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Verifying:   0%" in verify(sample())[2]


def test_it_reads_a_pipe_without_django_and_writes_nothing(tmp_path):
    environment = clean_environment(
        HOME=tmp_path, GANBATE_DATA_DIR=tmp_path / "data", DATABASE_URL="nonsense", PYTHONPATH=ROOT
    )
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "ganbate", "verify", "/dev/stdin"],
        input=text_of(honest_export(1_100, spots=1)),
        env=environment,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stdout) == (0, "1,100 deals verified, in an export of 1 seed pair.\n")
    assert "casino.proof.verify" in ran.stderr
    assert " django" not in ran.stderr
    assert list(tmp_path.iterdir()) == []


def test_help_lists_both_commands(tmp_path):
    listed = subprocess.check_output([*GANBATE, "help"], env=clean_environment(GANBATE_DATA_DIR=tmp_path), text=True)
    assert {"verify", "audit"} <= set(listed.split())
