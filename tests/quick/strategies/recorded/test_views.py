import csv
from io import BytesIO, StringIO
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from casino.baccarat.tables.classic import TABLE as CLASSIC
from casino.strategies.recorded.findings import MAX_BYTES
from tests.support.html import attributes, field_value, text_of
from tests.support.play import deal, everything
from tests.support.rooms import play_round, room_of

pytestmark = pytest.mark.django_db

PAGE = "/lab/shoes"
SYSTEM = {"where": "after", "pattern_winners": "BBB", "pattern_side": "player", "staking": "ladder", "steps": "1-2-4"}


def upload(content, name="shoes.csv"):
    file = BytesIO(content)
    file.name = name
    return file


def test_pasted_shoes_are_previewed_without_a_token_or_a_player():
    before = everything()
    page = Client(enforce_csrf_checks=True).post(PAGE, {"shoes": "Shoe 1: B* P^ T\n<b>: PP"})
    assert (attributes(page, "data-shoes"), attributes(page, "data-hands")) == (["2"], ["5"])
    assert "Pairs and naturals are not used: “B*” (line 1)" in text_of(page)
    assert (field_value(page, "preview_winners"), page.context["answer"]) == ("BPT", None)
    assert "<b>:" not in page.text
    assert everything() == before


def test_the_answer_begins_with_one_sentence(client):
    answer = client.post(PAGE, SYSTEM | {"shoes": "BBBBBP\nBBBTP"}).context["answer"]
    assert answer["sentence"].startswith("On these 2 shoes the system made +2 units (+20.00 Coins); on fairly dealt")
    assert [figure for _title, figure, _detail in answer["figures"]] == [
        *("+2 units", "5", "2", "3 units", "4 units", "9 units")
    ]
    assert [(row["net"], row["so_far"]) for row in answer["rows"]] == [("+1", "+1"), ("+1", "+2")]
    assert answer["play_url"].startswith("/baccarat/classic?banker=10&deals=80&strategy=after+BBB+player")


def test_the_figures_of_many_shoes_come_before_the_comparison(client):
    page = client.post(PAGE, SYSTEM | {"shoes": "BBBP" * 1500, "go": "figures"}, headers={"HX-Request": "true"})
    assert "made +1,500 units (+15,000.00 Coins). Now it is playing fairly dealt shoes" in text_of(page)
    assert "comparing" in attributes(page, "id")


def test_a_shoe_too_long_to_compare_still_gets_its_figures(client, monkeypatch):
    monkeypatch.setattr("casino.strategies.simulation.fair_shoes._MOST_HANDS", 10)
    page = client.post(PAGE, {"where": "always", "staking": "dalembert", "shoes": "B" * 20})
    assert page.context["answer"]["sentence"] == "On your shoes the system made +19 units (+190.00 Coins)."
    assert page.context["why_not_compared"]
    assert "comparing" not in attributes(page, "id")


def test_the_page_says_where_the_maximum_ended_the_test(client):
    page = client.post(PAGE, {"where": "always", "staking": "martingale", "shoes": "PPPP\n" + "P" * 20})
    assert "The test ended early, at hand 11 of shoe 2" in text_of(page)


def test_the_csv_has_each_shoe_and_keeps_names_as_text(client):
    answer = client.post(PAGE, SYSTEM | {"shoes": 'Shoe,Winner\n"=1+1, x",B\n,B\n,B\n,P\n007,B', "go": "csv"})
    rows = list(csv.DictReader(StringIO(answer.content.decode("utf-8-sig"))))
    assert [(row["shoe"], row["name"], row["net_units"], row["net_coins"], row["winners"]) for row in rows] == [
        ("1", "'=1+1, x", "1.0", "10.00", "BBBP"),
        ("2", "'007", "0.0", "0.00", "B"),
        ("all", "", "1.0", "10.00", ""),
    ]


def test_a_file_is_carried_through_a_question_whose_answer_holds_for_it_alone(client):
    asked = client.post(PAGE, {"shoes_file": upload("押,开\r\n庄,闲\r\n庄,和".encode("utf-16"))})
    assert (asked.status_code, "Which column holds the winner" in text_of(asked)) == (422, True)
    kept = {name: field_value(asked, name) for name in ("packed_shoes", "answered_for")}
    kept |= {"source": "file", "winner_column": "2"}
    assert client.post(PAGE, kept).context["found"].shoes == ["PT"]
    assert client.post(PAGE, kept | {"shoes_file": upload(b"A,C\nB,P\nB,T")}).context["is_asking"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (lambda: {"shoes": "BP\nBXB"}, "Line 2: “BXB” is not Banker, Player or Tie."),
        (lambda: {"shoes_file": upload(b"\xd7\xaf\xcf\xd0")}, "not text in UTF-8"),
        (lambda: {"shoes_file": upload(b"B" * (MAX_BYTES + 1))}, "more than 5 MB"),
        (lambda: {"source": "file", "packed_shoes": "damaged"}, "Choose a file first."),
        (lambda: {"played": "classic:1"}, "Your sign-in has ended"),
        (lambda: {"shoes": "BP", "where": "always", "spot": "dragon_seven"}, "hold only winners"),
    ],
)
def test_a_refusal_keeps_the_form(client, fields, words):
    page = client.post(PAGE, SYSTEM | fields())
    assert (page.status_code, words in text_of(page), field_value(page, "steps")) == (422, True, "1-2-4")


def test_the_system_goes_to_the_simulated_shoes_and_back(client):
    there = client.post(PAGE, SYSTEM | {"shoes": "BP", "go": "simulated"}).url
    assert parse_qs(urlsplit(there).query)["strategy"] == ["after BBB player | ladder 1 2 4 on loss"]
    for steps in ("1-2-4", "1-x"):
        back = client.get("/lab", SYSTEM | {"steps": steps, "go": "own-shoes"}, follow=True)
        assert (back.request["PATH_INFO"], field_value(back, "steps")) == (PAGE, steps)


def test_shoes_played_here_can_be_picked_or_read_from_an_export(guest_client, guest):
    hands = [(deal(guest, table=CLASSIC, banker=100), deal(guest, banker=100)) for _ in range(3)]
    in_shoe, fresh = ("".join(each.winner[0].upper() for each in deals) for deals in zip(*hands, strict=True))
    for pick in ("classic:1", "classic:all"):
        assert guest_client.get(PAGE, {"played": pick}).context["found"].shoes == [in_shoe]
    assert "You have dealt no shoe with this number" in text_of(guest_client.get(PAGE, {"played": "classic:2"}))
    export = b"".join(guest_client.get("/bets/export?format=csv&scope=everything").streaming_content)
    assert guest_client.post(PAGE, {"shoes_file": upload(export)}).context["found"].shoes == [in_shoe, fresh]


def test_a_rooms_shoe_is_offered_whole_to_those_who_played_in_it(guest_client, guest):
    _room, host, friend = room_of("Ana", "Bo", table=CLASSIC, host=guest)
    dealt = [play_round(host, friend)]
    host.leave()
    dealt.append(play_round(friend))
    _other, stranger = room_of("Cy", table=CLASSIC)
    not_theirs = play_round(stranger)
    assert [pick for pick in attributes(guest_client.get(PAGE), "value") if pick.startswith("rooms:")] == [
        *("rooms:all", f"rooms:{dealt[0].pk}")
    ]
    for pick in ("rooms:all", f"rooms:{dealt[0].pk}"):
        shoes = guest_client.get(PAGE, {"played": pick}).context["found"].shoes
        assert shoes == ["".join(each.hands.winner[0].upper() for each in dealt)]
    assert guest_client.get(PAGE, {"played": f"rooms:{not_theirs.pk}"}).status_code == 422
