"""The downloads of a player who has played in rooms."""

import csv
import json
import subprocess
import sys
from datetime import timedelta
from unittest.mock import ANY

import pytest
from django.core.management import call_command
from django.utils import timezone

from casino.baccarat.tables import TABLES
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.models import Member, Room
from casino.rooms import tournaments
from casino.rooms.chores import ROOMS_KEPT_DAYS, purge_old_rooms
from casino.table.beads import last_deal_at, recent_beads
from fairness.seed_pairs import rotate_seed_pair
from fairness.stream import commitment
from ganbate.accounts.players import begin_deletion
from ganbate.accounts.removal import remove_deleted_players
from tests.quick.js.test_two_verifiers import assert_same_findings
from tests.support.html import attributes
from tests.support.play import deal
from tests.support.programs import ROOT
from tests.support.rooms import fall_silent, play_round, room_of, run_out_the_clock
from tests.support.tournaments import host_moves, start

ROOMS = "/bets/export?scope=rooms"


@pytest.fixture
def friends(guest):
    """The guest has played two rounds as Ann, and Bob was left out of the second."""
    room, ann, bob = room_of("Ann", "Bob", host=guest)
    play_round(ann, bob)
    ann.bet(tie=2_00)
    ann.send_share()
    run_out_the_clock(room)
    return ann, bob


def records_of(content):
    return list(map(json.loads, content.splitlines()))


def verified(folder, content):
    answer = assert_same_findings(folder, {"download": content})["download"]
    assert answer["findings"] == []
    return answer["tally"]["deals"], answer["tally"]["roomDeals"], answer["tally"]["roundsWithShareLeftOut"]


def test_the_export_verifies_after_a_friend_is_deleted_and_the_room_purged(friends, guest_client, tmp_path):
    deal(friends[0].player)
    answer = guest_client.get(ROOMS)
    content = answer.getvalue()
    assert 'filename="ganbate-rooms-' in answer["Content-Disposition"]
    assert [record["type"] for record in records_of(content)] == ["room_export", "room_deal", "room_deal", "end"]
    assert verified(tmp_path, content) == (0, 2, 1)

    begin_deletion(player=friends[1].player)
    remove_deleted_players()
    Room.objects.update(active_at=timezone.now() - timedelta(ROOMS_KEPT_DAYS + 1))
    assert purge_old_rooms() == 1
    assert guest_client.get(ROOMS).getvalue() == content


@pytest.mark.parametrize("alone", [0, 1])
def test_the_buttons_give_every_deal_that_is_listed(guest, friends, guest_client, tmp_path, alone):
    for _ in range(alone):
        deal(guest)
    page = guest_client.get("/bets")
    links = [link for link in attributes(page, "href") if link.startswith("/bets/export")]
    as_lines, as_csv = (guest_client.get(link).getvalue() for link in links)
    listed = sorted(attributes(page, "data-deal"))
    deals = [record.get("room_deal", record) for record in records_of(as_lines)]
    assert sorted(each["id"] for each in deals if "wagers" in each) == listed
    assert [text for text in (guest.username, "Ann", '"reason"') if text.encode() in as_lines] == []
    assert sorted(row["id"] for row in csv.DictReader(as_csv.decode("utf-8-sig").splitlines())) == listed
    assert verified(tmp_path, as_lines) == (alone, 2, 1)


def test_the_export_is_one_snapshot_read_in_pages(friends, guest_client, monkeypatch):
    monkeypatch.setattr("casino.history.exports.room_deals.ROWS_PER_QUERY", 1)
    answer = guest_client.get(ROOMS)
    play_round(friends[0])
    assert [record.get("nonce") for record in records_of(answer.getvalue())] == [None, 0, 1, None]


def test_the_spreadsheet_has_the_shares(friends, guest_client):
    rows = list(csv.DictReader(guest_client.get(f"{ROOMS}&format=csv").getvalue().decode("utf-8-sig").splitlines()))
    assert [(row["seat"], row["seats_left_out"], row["tie_stake_cents"]) for row in rows] == [
        ("1", "", ""),
        ("1", "2", "200"),
    ]
    assert [row["client_seed"] for row in rows] == [f"'{commitment(row['shares'])}" for row in rows]
    assert [row["server_seed_hash"] for row in rows] == [commitment(row["server_seed"]) for row in rows]


def test_a_stranger_gets_none_of_them(friends, stranger):
    assert records_of(stranger.get(ROOMS).getvalue())[1:] == [{"type": "end", "scope": "rooms", "room_deals": 0}]


@pytest.mark.parametrize("query", ["scope=room", "scope=rooms&format=xml", f"scope=rooms&server_seed_hash={'a' * 64}"])
def test_a_bad_query_is_refused(guest_client, query):
    assert guest_client.get(f"/bets/export?{query}").status_code == 422


def test_my_data_has_the_deals_and_only_my_name(friends, guest_client, tmp_path):
    ann, _ = friends
    content = guest_client.get("/account/data").getvalue()
    account, *others = records_of(content)
    assert account["rooms"] == [
        {
            "id": str(ann.room.public_id),
            "name": "Ann",
            "former_names": [],
            "seat": 1,
            "is_host": True,
            "net_cents": ann.member.net_cents,
            "heard_at": ANY,
        }
    ]
    nested = [{"type": "room_deal", **record["room_deal"]} for record in others if "room_deal" in record]
    assert nested == records_of(guest_client.get(ROOMS).getvalue())[1:-1]
    assert b'"Bob"' not in content
    assert ann.room.code.encode() not in content
    assert verified(tmp_path, content) == (0, 2, 1)


def test_rooms_leave_the_export_of_seed_pairs_as_it_was(guest, guest_client):
    def download():
        return [guest_client.get(f"/bets/export?format={name}").getvalue() for name in ("jsonl", "csv")]

    deal(guest)
    before = download()
    play_round(room_of("Ann", host=guest)[1])
    assert download() == before


@pytest.mark.parametrize("release", ["995f628", "36c950c"])
def test_the_released_verifiers_pass_the_exports(friends, guest_client, tmp_path, release):
    source = subprocess.run(["git", "-C", ROOT, "archive", release], capture_output=True, check=False)
    if source.returncode:
        pytest.skip(f"This copy lacks the history that holds commit {release}.")
    subprocess.run(["tar", "-x", "-C", tmp_path], input=source.stdout, check=True)

    def released_verifier(address):
        (tmp_path / "download").write_bytes(guest_client.get(address).getvalue())
        command = [sys.executable, "-m", "ganbate", "verify", "download"]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        return ran.returncode, ran.stdout

    ann, _ = friends
    deal(ann.player)
    play_round(ann)
    deal(ann.player)
    rotate_seed_pair(player=ann.player, client_seed="next")
    assert released_verifier("/bets/export") == (0, "2 deals verified, in an export of 2 seed pairs.\n")
    status, summary = released_verifier("/bets/export?scope=everything")
    # The first release had no rooms. It calls this file no export, and accuses nobody.
    expected = (2, False) if release == "995f628" else (0, True)
    assert (status, "2 deals verified" in summary and "3 room deals verified" in summary) == expected


def test_dumpdata_holds_the_deals_in_rooms(guest, friends, capsys):
    deal(guest)
    call_command("dumpdata", "casino.Deal")
    rounds = [row["fields"]["round"] for row in json.loads(capsys.readouterr().out)]
    assert (len(rounds), rounds.count(None)) == (4, 1)


def test_a_deal_in_a_room_is_not_shown_at_the_table(guest, friends):
    assert (last_deal_at(guest, SINGLE_DECK), recent_beads(guest, SINGLE_DECK)["beads"]) == (None, [])


def test_a_seat_that_older_verifiers_would_call_a_fault_makes_them_ask_for_a_newer_one(guest, guest_client, tmp_path):
    _room, ann, *others = room_of(*"ABCDEFGHI", host=guest)

    def formats():
        urls = (ROOMS, "/bets/export?scope=everything", "/account/data")
        return [records_of(guest_client.get(url).getvalue())[0]["format"] for url in urls]

    fall_silent(others[-1].player)
    play_round(ann, *others[:-1])
    assert formats() == [1] * 3
    Member.objects.update(heard_at=timezone.now())
    play_round(ann, *others)
    assert formats() == [2] * 3
    assert verified(tmp_path, guest_client.get(ROOMS).getvalue()) == (0, 2, 0)


def test_the_export_verifies_across_tournaments_and_changes_of_table(guest, guest_client, tmp_path):
    _room, ann = room_of("Ann", table=TABLES["classic"], host=guest)
    play_round(ann)
    for slug, hands in (("dragon-panda", 2), ("classic", 0), ("classic", 2)):
        start(ann, table=TABLES[slug])
        for _ in range(hands):
            play_round(ann)
        tournaments.end(**host_moves(ann))
        play_round(ann)
    assert verified(tmp_path, guest_client.get(ROOMS).getvalue()) == (0, 4, 0)
