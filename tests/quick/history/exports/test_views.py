import csv
import io
import json

import pytest
from django.http import HttpResponse
from django.template.loader import render_to_string

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.history.exports.snapshot import export_records
from casino.proof.verify.command import verify_file
from casino.serializers import serialize_deal, serialize_seed_pair
from fairness import vault
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from ganbate.accounts.models import Player
from tests.support.html import attributes, text_of
from tests.support.play import deal

pytestmark = pytest.mark.django_db


def records_of(response):
    return [json.loads(line) for line in response.getvalue().splitlines()]


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"), newline="")))


@pytest.fixture
def small_pages(monkeypatch):
    monkeypatch.setattr("casino.history.exports.snapshot.ROWS_PER_QUERY", 2)
    monkeypatch.setattr("casino.history.exports.download.CHUNK_CHARACTERS", 1_000)


def test_an_export_lists_every_pair_and_deal_and_verifies(guest_client, guest, small_pages, tmp_path, capsys):
    for count, client_seed in enumerate(["mine", "\u2028頑張って\xa0", '"\\', "🂡" * 64, "last"]):
        for _ in range(count):
            deal(guest, table=EIGHT_DECK, banker=199, tie=7)
        rotate_seed_pair(player=guest, client_seed=client_seed)
    deal(guest)
    expected = []
    for seed_pair in guest.seed_pairs.order_by("pk"):
        expected.append({"type": "seed_pair", "format": 1, **serialize_seed_pair(seed_pair)})
        expected += [{"type": "deal", **serialize_deal(row)} for row in seed_pair.deals.order_by("nonce")]

    answer = guest_client.get("/bets/export")
    assert answer["Content-Disposition"].startswith('attachment; filename="ganbate-all-')
    assert records_of(answer) == [*expected, {"type": "end", "scope": "all", "pairs": 6, "deals": 11}]
    (tmp_path / "export").write_bytes(guest_client.get("/bets/export").getvalue())
    assert verify_file(tmp_path / "export") == 0
    assert capsys.readouterr().out.startswith("10 deals verified")


@pytest.mark.parametrize("one_seed_pair", [False, True])
def test_play_during_a_download_changes_nothing_in_it(guest, small_pages, one_seed_pair):
    rotate_seed_pair(player=guest, client_seed="mine")
    deal(guest)
    named = active_seed_pair(guest).server_seed_hash if one_seed_pair else None
    before = list(export_records(player=guest, server_seed_hash=named))
    records = export_records(player=guest, server_seed_hash=named)
    read = []
    for record in records:
        read.append(record)
        deal(guest)
        rotate_seed_pair(player=guest, client_seed="meanwhile")
    assert read == before


@pytest.mark.parametrize("file_format", ["jsonl", "csv"])
def test_no_unretired_seed_is_exported(guest_client, guest, file_format):
    dealt, seeds = deal(guest), vault.read_seeds(guest)
    body = guest_client.get("/bets/export", {"format": file_format}).getvalue().decode()
    assert [text in body for text in (str(dealt.public_id), seeds.active, seeds.next)] == [True, False, False]


def test_a_retired_pair_links_to_its_own_export(guest_client, stranger, guest):
    deal(guest)
    retired = rotate_seed_pair(player=guest, client_seed="mine").revealed
    deal(guest)
    [url] = [url for url in attributes(guest_client.get("/fairness"), "href") if url.startswith("/bets/export")]
    seed_pair, _, end = records_of(guest_client.get(url))
    assert (seed_pair["server_seed"], end["scope"]) == (retired.revealed_seed, "pair")
    assert stranger.get(url).status_code == 404


@pytest.mark.parametrize(("one_seed_pair", "deals"), [(False, 2), (True, 1)])
def test_the_links_offer_both_formats(guest_client, guest, one_seed_pair, deals):
    first = deal(guest)
    commitment = first.pair.server_seed_hash if one_seed_pair else None
    rotate_seed_pair(player=guest, client_seed="mine")
    deal(guest)
    links = HttpResponse(render_to_string("history/exports/links.html", {"commitment": commitment}))
    as_lines, as_csv = map(guest_client.get, attributes(links, "href"))
    assert records_of(as_lines)[-1]["deals"] == len(rows_of(as_csv)) == deals


@pytest.mark.parametrize(
    "client_seed", ["=1+1", "+1", "-1", "@SUM(A1)", "007", "3/4", "'quoted", 'a,"b"', "＝頑張って"]
)
def test_a_client_seed_stays_text_in_the_csv(guest_client, guest, client_seed):
    rotate_seed_pair(player=guest, client_seed=client_seed)
    deal(guest)
    assert rows_of(guest_client.get("/bets/export?format=csv"))[0]["client_seed"] == f"'{client_seed}"


def test_a_csv_row_holds_the_deal(guest_client, guest):
    dealt = deal(guest, player=100, tie=5)
    revealed = rotate_seed_pair(player=guest, client_seed="mine").revealed
    [row] = rows_of(guest_client.get("/bets/export?format=csv"))
    assert (row["id"], row["server_seed"]) == (str(dealt.public_id), revealed.revealed_seed)
    assert (row["player_stake_cents"], row["tie_stake_cents"], row["banker_stake_cents"]) == ("100", "5", "")
    assert (int(row["net_cents"]), int(row["banker_points"])) == (dealt.verdict.net_cents, dealt.hands.banker.points)
    deck = [rank + suit for suit in "♠♥♦♣" for rank in [*map(str, range(2, 11)), *"JQKA"]]
    assert tuple(map(deck.index, row["player_cards"].split())) == dealt.hands.player.cards


@pytest.mark.parametrize(("query", "cause"), [("format=xlsx", "Use jsonl or csv"), ("server_seed_hash=ab", "64 hex")])
def test_a_bad_query_names_the_cause(guest_client, query, cause):
    answer = guest_client.get(f"/bets/export?{query}")
    assert answer.status_code == 422
    assert cause in text_of(answer)


def test_an_export_needs_a_player_with_a_wallet(client):
    assert client.get("/bets/export").url.startswith("/account/sign-in")
    client.force_login(Player.objects.create_user("ana"))
    assert client.get("/bets/export").status_code == 403
