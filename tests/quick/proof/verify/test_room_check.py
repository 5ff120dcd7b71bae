"""Exports of deals in rooms, in both verifiers."""

import pytest

from casino.proof.verify import command
from tests.quick.js.test_two_verifiers import ODD_VALUES, assert_same_findings, paths_in
from tests.support.exports import text_of
from tests.support.room_exports import JUDGED, changed, export_of, my_data, my_data_changed, room_deal, sample


def test_both_find_each_kind_of_damage_and_nothing_else(tmp_path):
    answers = assert_same_findings(tmp_path, {name: text_of(records).encode() for name, (records, _) in JUDGED.items()})
    found = {
        name: [(each["line"], each["nonce"], each["field"]) for each in answer["findings"]]
        for name, answer in answers.items()
    }
    assert found == {name: findings for name, (_, findings) in JUDGED.items()}


def test_both_find_the_same_whatever_a_field_holds(tmp_path):
    contents = {
        (line, path, repr(value)): text_of(changed(line, *path, to=value)).encode()
        for line in (1, 3, 5)
        for path in paths_in(sample()[line - 1])
        for value in ODD_VALUES
    }
    for line, field in ((3, "room_deal"), (20, "room_deals")):
        for value in ODD_VALUES:
            contents[line, (field,), repr(value)] = text_of(my_data_changed(line, field, to=value)).encode()
    answers = assert_same_findings(tmp_path, contents)
    passed = {path for (_, path, value), answer in answers.items() if value == "{}" and answer.get("findings") == []}
    assert passed == set()


@pytest.mark.parametrize(
    ("records", "status", "summary"),
    [
        (sample(), 0, "2 room deals verified. 1 round had a share left out, and so cannot be called proved."),
        (export_of(room_deal(0)), 0, "1 room deal verified."),
        (export_of(room_deal(0, left_out=[5])), 2, "1 round had a share left out, and so cannot be called proved."),
        (export_of(), 2, "Nothing can be checked yet. The export has no deals."),
        (JUDGED["payout"][0], 1, "FAILED: 1 finding in 3 deals."),
        (
            my_data(),
            0,
            "8 deals verified, in an export of 3 seed pairs. 2 room deals verified. "
            "4 deals still sealed: rotate your seed pair and export again.",
        ),
    ],
)
def test_the_summary(tmp_path, capsys, monkeypatch, records, status, summary):
    monkeypatch.delenv("GANBATE_CONTACT", raising=False)
    (path := tmp_path / "rooms.jsonl").write_text(text_of(records))
    assert (command.main([str(path)]), capsys.readouterr().out.splitlines()[-1]) == (status, summary)
