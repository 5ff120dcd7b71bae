import re

import pytest

from casino.baccarat import rebate
from tests.support.html import attributes, text_of
from tests.support.play import arrange, deal

pytestmark = pytest.mark.django_db


def test_the_tableau_grid(client):
    rows = re.findall(r"\d((?: [DS]){11})", text_of(client.get("/baccarat/rules")))
    assert [row.replace(" ", "") for row in rows] == [
        *["DDDDDDDDDDD"] * 3,
        "DDDDDDDDDSD",
        "DSSDDDDDDSS",
        "DSSSSDDDDSS",
        "SSSSSSSDDSS",
        "SSSSSSSSSSS",
    ]


def test_the_rules_hold_each_paytable_and_no_hex(client):
    page = client.get("/baccarat/rules")
    for fact in (
        "same rank. 16.83×",
        "same rank and suit. 26.00×",
        "by 9 points 31.00×",
        "Banker wins with 6. with two cards 12 to 1 with three cards 20 to 1",
        "1 to 1 with 6 1 to 2",
        "Five or six cards are dealt. 0.54 to 1 Dragon and Panda, exactly",
        "begins with 16 cards left",
        "up to 100,000.00 Coins",
    ):
        assert fact in text_of(page)
    assert not re.search("[0-9a-f]{8}", text_of(page))
    assert "/verify/example" in attributes(page, "href")


def test_the_worked_deal_adds_up_and_verifies(client):
    page = client.get("/verify/example")
    for fact in (
        "100.00 on Player and 10.00 on P Bonus, 200.00 comes back: net +90.00, or 1.82×",
        "202.02 comes back: net +92.02, or 1.84×",
    ):
        assert fact in text_of(page)
    (link,) = [url for url in attributes(page, "href") if url.startswith("/verify?")]
    assert attributes(client.get(link), "data-seed-check") == ["matches"]


@pytest.mark.parametrize("url", ["/", "/baccarat/rules", "/house-edge"])
def test_a_summary_with_a_percent_sign_is_translated(client, url):
    assert "5%のコミッション" in text_of(client.get(url, headers={"Accept-Language": "ja"}))


def test_the_contents_list_every_section_in_order(client):
    page = client.get("/baccarat/rules").text
    listed = re.findall(r'<li><a href="#(\w+)">([^<]+)', page)
    assert listed == re.findall(r'<h2(?: id="(\w+)")?>([^<]+)', page)
    assert ("roads", "Reading the roads") in listed


def test_the_rules_follow_the_engine(client, monkeypatch):
    monkeypatch.setattr(rebate, "DAILY_ALLOWANCE_CENTS", 777_00)
    shown = text_of(client.get("/baccarat/rules"))
    assert "777.00 Coins of stakes a day" in shown


def test_the_house_edge_page_has_the_exact_figures(client):
    shown = text_of(client.get("/house-edge"))
    for fact in (
        "Banker 1.0117% 0.0119% 1.95× 45.9624% 55.3240% 98.9883% 99.9881%",
        "P Pair 1.0000% 0.0000% 16.83× 5.8824% 5.8824% 99.0000% 100.0000%",
        "Perfect Pair 13.0294% 12.1509% 26.00× 3.3450% 3.3450% 86.9706% 87.8491%",
        "Tie 15.75 14.90",
        "From a whole shoe, no bet here gains on average",
        "Counting can, at a shoe table.",
        "Dragon 7 7.6113% 40 to 1 2.2534% 2.2534% 92.3887% Panda 8",
    ):
        assert fact in shown
    assert shown.count("Edge with rebate") == 2


def test_the_statement_is_the_players_own_ledger(guest_client, stranger, guest):
    arrange(guest, lambda hands: hands.winner == "banker")
    url = deal(guest, player=2500).get_absolute_url()
    page = guest_client.get("/coins")
    assert re.search(r"Deal .* −25\.00 9,975\.00 Starting Coins .* \+10,000\.00 10,000\.00", text_of(page))
    assert url in page.text
    assert url not in stranger.get("/coins").text


def test_the_privacy_page_gives_the_periods_that_the_code_keeps(client):
    page = client.get("/privacy")
    for period in ("not come for 400 days", "unused for 30 days", "after 15 minutes", "stay away for 400 days"):
        assert period in text_of(page)
    assert "/account" in attributes(page, "href")
