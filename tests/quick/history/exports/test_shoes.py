"""Downloads that hold deals from a running shoe, and what each release's verifier makes of them."""

import csv
import json
import subprocess
import sys

import pytest

from casino.baccarat.tables import TABLES
from casino.history.exports.personal_data import full_export_records
from casino.settlement.deals import settle_deal
from fairness.seed_pairs import rotate_seed_pair
from tests.support.exports import check
from tests.support.play import deal
from tests.support.prebuilt import prebuilt
from tests.support.programs import clean_environment
from tests.support.rooms import play_round, room_of
from tests.upgrade.test_going_back import RELEASE, SECOND_RELEASE, released_sources

DRAGON = TABLES["dragon-panda"]
ALL, ROOMS, EVERYTHING, MY_DATA = (
    "/bets/export",
    "/bets/export?scope=rooms",
    "/bets/export?scope=everything",
    "/account/data",
)


def play_shoes(guest):
    """Three deals alone, with a rotation and a free hand, and two in a room. All are revealed."""
    deal(guest, table=DRAGON, big=100)
    rotate_seed_pair(player=guest, client_seed="mine")
    settle_deal(player=guest, table=DRAGON, wagers=[])
    deal(guest, table=TABLES["classic"])
    _, ann = room_of("Ann", table=DRAGON, host=guest)
    play_round(ann, small=100)
    play_round(ann)
    rotate_seed_pair(player=guest, client_seed="mine")


@pytest.fixture
def download(guest_client, tmp_path):
    def save(address):
        path = tmp_path / f"download-{len(list(tmp_path.iterdir()))}"
        path.write_bytes(guest_client.get(address).getvalue())
        return path

    return save


def test_every_download_verifies_with_no_state_taken_as_given(guest, download):
    play_shoes(guest)
    for address, counts in {ALL: (3, 0), ROOMS: (0, 2), EVERYTHING: (3, 2), MY_DATA: (3, 2)}.items():
        answer = check(path := download(address))
        assert json.loads(path.read_text().splitlines()[0])["format"] == 2
        assert (answer["findings"], answer["tally"]["shoesTakenAsGiven"]) == ([], 0)
        assert (answer["tally"]["deals"], answer["tally"]["roomDeals"]) == counts


def test_a_first_shoe_deal_in_a_room_stays_out_of_a_download_that_has_begun(guest):
    records = full_export_records(guest)
    assert next(records)["format"] == 1
    play_round(room_of("Ann", table=DRAGON, host=guest)[1])
    assert [record for record in records if "room_deal" in record] == []


def test_the_csv_gains_its_shoe_columns_at_the_end_and_only_with_a_shoe_deal(guest, download):
    def rows(address):
        return list(csv.DictReader(download(address).read_text("utf-8-sig").splitlines()))

    deal(guest)
    addresses = {f"{ALL}?format=csv": "banker_bonus_payout_cents", f"{EVERYTHING}&format=csv": "seats_left_out"}
    before = {address: list(rows(address)[0]) for address in addresses}
    play_shoes(guest)
    for address, last_column in addresses.items():
        fresh, first, free, *_ = rows(address)
        assert (before[address][-1], list(first)[: len(before[address])]) == (last_column, before[address])
        assert (first["unseen"], first["cards_left"], first["big_stake_cents"]) == ("'" + "8" * 52, "416", "100")
        assert (fresh["shoe_hand"], first["burn_card"][-1] in "♠♥♦♣") == ("", True)
        assert (free["shoe_number"], free["shoe_hand"], free["burn_card"], free["stake_cents"]) == ("1", "2", "", "0")


@pytest.mark.sqlite_only
@pytest.mark.parametrize("commit", [RELEASE, SECOND_RELEASE])
def test_a_released_verifier_passes_what_it_knows_and_accuses_nothing_else(guest, download, commit):
    source = prebuilt(released_sources) / commit

    def verify(path):
        command = [sys.executable, "-m", "ganbate", "verify", path]
        ran = subprocess.run(command, cwd=source, env=clean_environment(), capture_output=True, text=True)
        return ran.returncode, "Use a newer verifier" in ran.stderr

    first_pair = deal(guest).seed_pair.server_seed_hash
    rotate_seed_pair(player=guest, client_seed="mine")
    # The first release's verifier could not read “Download my data”.
    known = [download(ALL), *([download(MY_DATA)] if commit == SECOND_RELEASE else [])]
    play_shoes(guest)
    known.append(download(f"{ALL}?server_seed_hash={first_pair}"))
    assert [verify(path) for path in known] == [(0, False)] * len(known)
    assert verify(download(ALL)) == (2, True)
    assert [verify(download(address))[0] for address in (ROOMS, EVERYTHING)] == [2, 2]
