"""Which files `ganbate backup --keep` removes."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from casino.management.commands import backup
from casino.operations.backups import files, series
from ganbate.environment import SetupError


def dated(folder, year):
    return folder / f"ganbate-{year}0101T000000.000000Z.backup"


def made(path):
    files.add_secret_key(path)
    return path


@pytest.mark.parametrize(("keep", "left"), [(1, 1), (2, 2), (4, 4), (5, 4), (6, 4)])
def test_the_newest_are_kept(tmp_path, keep, left):
    paths = [made(dated(tmp_path, year)) for year in range(2001, 2005)]
    assert series.remove_older(paths[-1], keep=keep) == paths[:-left]
    assert sorted(tmp_path.iterdir()) == paths[-left:]


def test_nothing_else_is_removed(tmp_path):
    by_hand = made(tmp_path / "before-upgrade.backup")
    with closing(sqlite3.connect(made(dated(tmp_path, 2001)))) as another_sites, another_sites:
        another_sites.execute("UPDATE ganbate_backup SET secret_key = 'another'")
    dated(tmp_path, 2002).write_text("Not a backup.")
    dated(tmp_path, 2003).mkdir()
    dated(tmp_path, 2004).symlink_to(by_hand)
    made(dated(tmp_path, 2005).with_suffix(".backup.keep"))
    made(dated(tmp_path, 9999))
    newest, before = made(series.next_path(tmp_path)), set(tmp_path.iterdir())
    assert (series.remove_older(newest, keep=1), set(tmp_path.iterdir())) == ([], before)


@pytest.mark.parametrize(("table", "column"), [("accounts_siteid", "id"), ("accounts_player", "public_id")])
def test_a_new_secret_key_leaves_no_backup_of_this_site_behind(tmp_path, settings, table, column):
    def made_with(year, mark):
        settings.SECRET_KEY = f"the key of {year}"
        with closing(sqlite3.connect(made(dated(tmp_path, year)), isolation_level=None)) as file:
            file.execute(f"CREATE TABLE {table} AS SELECT ? AS {column}", [mark])
        return dated(tmp_path, year)

    ours, _, newest = made_with(2001, "ours"), made_with(2002, "theirs"), made_with(2003, "ours")
    assert series.remove_older(newest, keep=1) == [ours]


def fill_the_disk(path):
    raise OSError(28, "No space left on device")


@pytest.mark.parametrize(
    ("take", "cause"), [(fill_the_disk, "No space"), (lambda path: path.write_text("Cut short"), "is damaged")]
)
def test_nothing_is_removed_unless_the_new_backup_is_whole(db, tmp_path, monkeypatch, take, cause):
    old = made(dated(tmp_path, 2001))
    monkeypatch.setattr(backup, "take_backup", take)
    with pytest.raises(SetupError, match=cause):
        call_command("backup", tmp_path, "--keep", "1")
    assert old.exists()


@pytest.mark.parametrize("number", ["0", "-1", "1.5", ""])
def test_the_number_to_keep_is_one_or_more(tmp_path, number):
    with pytest.raises(CommandError, match="1 or more"):
        call_command("backup", tmp_path, f"--keep={number}")


def test_the_folder_is_made_private_and_cannot_be_a_file(tmp_path):
    assert series.next_path(tmp_path / "new").parent.stat().st_mode & 0o777 == 0o700
    with pytest.raises(SetupError, match="name a folder"):
        series.next_path(made(tmp_path / "file"))
