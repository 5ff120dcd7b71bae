import re

from casino.baccarat.tables import TABLES
from casino.settlement.shoes import next_shoe
from ganbate.accounts.models import Player
from tests.support.html import attributes, text_of

TABLE_PATHS = ["/baccarat", *(f"/baccarat/{slug}" for slug in list(TABLES)[1:])]


def test_it_leads_to_every_table_and_job_and_makes_no_player(client, db):
    page = client.get("/")
    links = re.findall(r'<a [^>]*href="([^"]+)"', page.text.partition("<main")[2].partition("</main>")[0])
    assert set(links) == {*TABLE_PATHS, "/learn", "/lab", "/rooms", "/fair", "/scoreboard"}
    assert all(table.summary in text_of(page) for table in TABLES.values())
    assert not Player.objects.exists()


def test_it_shows_a_shoe_only_once_it_is_begun(guest_client, guest):
    assert "Go on with your shoe" not in guest_client.get("/").text
    seen = guest.seed_pairs.get().server_seed_hash
    guest_client.post("/baccarat/classic", {"player": "5", "request_key": "key", "server_seed_hash": seen})
    left = next_shoe(guest, TABLES["classic"]).cards_left
    words = text_of(guest_client.get("/"))
    assert words.count("Go on with your shoe") == 1
    assert f"Shoe 1 · Next: hand 2 · {left} cards left" in words


def test_the_header_has_six_links_and_the_languages(client, db):
    header = client.get("/").text.partition("</header>")[0]
    links = re.findall(r'<a [^>]*href="([^"]+)"', header.partition("<nav")[2].partition("</nav>")[0])
    assert links == ["/baccarat", "/learn", "/lab", "/rooms", "/fair", "/account/sign-in"]
    assert header.count('name="language"') == 5


def test_the_default_table_owns_its_prices_and_leads_to_the_others(client, db):
    page = client.get("/baccarat")
    assert "prices and rebate are Ganbate’s own" in text_of(page)
    assert set(TABLE_PATHS) <= set(attributes(page, "href"))
