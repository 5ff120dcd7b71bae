"""Both verifiers on exports of deals from a running shoe."""

import pytest

from casino.proof.verify.command import Exit, verify_file
from tests.quick.js.test_two_verifiers import ODD_VALUES, assert_same_findings, paths_in
from tests.support.exports import changed, check, text_of
from tests.support.shoe_exports import HONEST, LIES, alone, in_room


def saved(records, folder):
    (folder / "export").write_text(text_of(records))
    return folder / "export"


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_shoe_passes_and_the_summary_says_what_was_taken_as_given(name, tmp_path, capsys):
    records, given = HONEST[name]
    path = saved(records, tmp_path)
    assert (verify_file(path), check(path)["tally"]["shoesTakenAsGiven"]) == (Exit.VERIFIED, given)
    assert ("the shoe is taken as given" in capsys.readouterr().out) == bool(given)


@pytest.mark.parametrize("name", LIES)
def test_a_lie_about_the_shoe_is_found_where_it_is_told(name, tmp_path):
    records, place = LIES[name]
    findings = check(saved(records, tmp_path))["findings"]
    assert [(each["line"], each["nonce"], each["field"]) for each in findings] == [place]


def test_both_verifiers_find_the_same(tmp_path):
    contents = {name: records for name, (records, _) in (HONEST | LIES).items()}
    for source, line in ((alone, 2), (alone, 3), (lambda: in_room(0, 1, 3), 3)):
        for path in paths_in(source()[line - 1]):
            for value in ODD_VALUES if path[0] in ("shoe", "room", "table") else ():
                contents[source, line, path, repr(value)] = changed(line, *path, to=value, source=source)
    assert_same_findings(tmp_path, {name: text_of(records).encode() for name, records in contents.items()})
