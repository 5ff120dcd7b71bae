import tracemalloc

import pytest

from tests.support.exports import JUDGED, SAVED_AGAIN, UNREADABLE, check, sample, text_of
from tests.support.honest_export import honest_export

NOTHING_ELSE = {"findings": 0, "roomDeals": 0, "roundsWithShareLeftOut": 0, "shoesTakenAsGiven": 0}


@pytest.fixture
def checked(tmp_path):
    def save_and_check(content):
        (tmp_path / "export").write_bytes(content)
        return check(tmp_path / "export")

    return save_and_check


@pytest.mark.parametrize("name", JUDGED)
def test_each_mismatch_is_named_and_nothing_else(checked, name):
    records, places = JUDGED[name]
    findings = checked(text_of(records).encode())["findings"]
    assert [(each["line"], each["nonce"], each["field"]) for each in findings] == places


@pytest.mark.parametrize("name", SAVED_AGAIN)
def test_a_file_saved_again_reads_the_same(checked, name):
    assert checked(SAVED_AGAIN[name])["tally"] == {"seedPairs": 3, "deals": 12, "sealedDeals": 4, **NOTHING_ELSE}


@pytest.mark.parametrize("name", UNREADABLE)
def test_another_file_is_told_what_to_use(checked, name):
    content, cause = UNREADABLE[name]
    message = checked(content)["unreadable"]
    assert cause in message
    assert ". Use " in message


def test_a_file_cut_anywhere_never_passes(checked):
    whole = text_of(sample()).rstrip().encode()
    line_ends = [place + after for place, byte in enumerate(whole) if byte == 10 for after in (0, 1)]
    for length in {*range(0, len(whole), 23), *line_ends, len(whole) - 1}:
        result = checked(whole[:length])
        assert "unreadable" in result or result["findings"][-1]["field"] == "end"


@pytest.mark.parametrize("line", ["[" * 60_000, '{"a": ' + "9" * 5_000, '{"type": NaN}', "{} {}", "7"], ids=len)
def test_a_line_that_is_no_record_is_a_finding(checked, line):
    first, rest = text_of(sample()).split("\n", 1)
    [finding] = checked(f"{first}\n{line}\n{rest}".encode())["findings"]
    assert (finding["line"], finding["problem"]) == (2, "this line is not a whole JSON object")


def test_memory_does_not_grow_with_the_deals(tmp_path):
    path = tmp_path / "export"
    path.write_text(text_of(honest_export(3_000, spots=2, deals_per_seed_pair=30)))
    check(path)  # Fills the cache of outcomes, which has a bound of its own.
    tracemalloc.start()
    try:
        assert check(path)["tally"] == {"seedPairs": 100, "deals": 3_000, "sealedDeals": 0, **NOTHING_ELSE}
        assert tracemalloc.get_traced_memory()[1] < 100_000
    finally:
        tracemalloc.stop()
