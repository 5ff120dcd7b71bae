"""The file from "Download my data", as the site writes it, in both verifiers."""

import pytest

from casino.history.exports.download import json_lines
from casino.history.exports.personal_data import personal_records
from casino.history.exports.snapshot import export_records
from casino.history.public_deals.publishing import MAX_PUBLIC_DEALS
from casino.models import PublicDeal, Room
from casino.proof.verify import command
from casino.rooms.seats import MAX_ROOMS_A_PLAYER, MAX_SEAT_NAME_LENGTH
from casino.strategies.rules import MAX_AMOUNT_CENTS, MAX_RULES
from casino.strategies.saved import MAX_SAVED_STRATEGIES
from fairness.seed_pairs import rotate_seed_pair
from tests.quick.js.test_two_verifiers import assert_same_findings
from tests.support.play import deal, set_balance
from tests.support.rooms import play_round, room_of


@pytest.fixture
def verify_my_data(tmp_path, capsys):
    def download_and_verify(browser):
        content = b"".join(browser.get("/account/data").streaming_content)
        assert_same_findings(tmp_path, {"my data": content})
        (tmp_path / "my-data.jsonl").write_bytes(content)
        return command.main([str(tmp_path / "my-data.jsonl")]), capsys.readouterr().out

    return download_and_verify


def test_the_deals_are_verified_behind_the_longest_account_line(guest, guest_client, verify_my_data):
    rule = {"when": "profit_above", "amount_cents": -MAX_AMOUNT_CENTS, "then": "add", "stake_cents": -MAX_AMOUNT_CENTS}
    for number in range(MAX_SAVED_STRATEGIES):
        guest.strategies.create(name=f"Plan {number}", rules=[rule] * MAX_RULES)
    public = (PublicDeal(deal=deal(guest), player=guest, token=f"{number:032}") for number in range(MAX_PUBLIC_DEALS))
    PublicDeal.objects.bulk_create(public)
    for number in range(MAX_ROOMS_A_PLAYER):
        room = Room.objects.create(code=str(number), betting_seconds=15)
        guest.memberships.create(room=room, name="🂡" * MAX_SEAT_NAME_LENGTH, net_cents=-(2**62))
    rotate_seed_pair(player=guest, client_seed="next")
    assert verify_my_data(guest_client) == (0, "500 deals verified, in an export of 2 seed pairs.\n")


def test_an_account_with_no_wallet_is_not_called_cut_short(staff, verify_my_data):
    assert verify_my_data(staff) == (2, "Nothing can be checked yet. The export has no deals.\n")


def test_play_during_the_download_is_no_finding(guest, tmp_path):
    _, ann = room_of("Ann", host=guest)
    deal(guest)
    set_balance(guest, 500_00)
    contents = {}
    for interrupted_at in ("account", "ledger_entry", "seed_pair", "deal"):
        lines, start = json_lines(personal_records(guest)), ""
        while f'"type": "{interrupted_at}"' not in start:
            start += next(lines)
        deal(guest)
        play_round(ann)
        rotate_seed_pair(player=guest, client_seed="next")
        contents[interrupted_at] = "".join([start, *lines]).encode()
    assert [answer["findings"] for answer in assert_same_findings(tmp_path, contents).values()] == [[]] * 4


def test_a_deal_made_after_the_ledger_was_read_is_no_finding(guest, tmp_path):
    deal(guest)
    ledger = [record for record in personal_records(guest) if record["type"] in ("account", "ledger_entry")]
    deal(guest)
    content = "".join(json_lines([*ledger, *export_records(player=guest)])).encode()
    answer = assert_same_findings(tmp_path, {"my data": content})["my data"]
    assert (answer["findings"], answer["tally"]["deals"]) == ([], 2)
