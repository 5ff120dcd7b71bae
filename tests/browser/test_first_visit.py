import gzip

import pytest
import requests

from tests.support.any_language import deal, sit_down
from tests.support.expectations import expect
from tests.support.table import six_cards


def shown_hands(page):
    return {
        side: page.locator(f"[data-hand={side}] [data-card]").evaluate_all("all => all.map(card => card.dataset.card)")
        for side in ("player", "banker")
    }


def test_a_newcomer_plays_rotates_and_verifies(table):
    page = table.page
    page.goto("/")
    page.get_by_role("link", name="Play now").click()
    table.spot("banker").click()
    expect(table.notice).to_contain_text("18 or over")
    expect(page.get_by_text("Place your chips")).to_be_hidden()
    page.get_by_role("button", name="I am 18").click()
    table.ready().play("banker", "tie")
    dealt = shown_hands(page)

    page.get_by_role("link", name="My deals").first.click()
    expect(page.locator("[data-deal]")).to_contain_text("Sealed")
    page.get_by_role("link", name="Unseal and check them").click()
    expect(page.get_by_label("New client seed")).not_to_be_empty()
    page.get_by_label("New client seed").fill("my own seed")
    page.get_by_role("button", name="Rotate").dblclick()
    expect(page.locator("[data-client-seed]")).to_have_text("my own seed")
    expect(page.locator("[data-server-seed]")).to_have_count(1)

    page.get_by_role("link", name="Check the deals").click()
    page.locator("[data-deal]").get_by_role("link", name="Verify").click()
    page.wait_for_load_state()
    expect(page.get_by_role("heading", name="The server seed matches")).to_be_visible()
    assert shown_hands(page) == dealt


def test_deal_waits_for_a_client_seed_made_in_the_browser(table):
    held = []
    table.page.route("**/first-seed", lambda route: held.append(route))
    table.page.goto("/baccarat")
    with table.page.expect_request("**/first-seed") as sent:
        table.page.get_by_role("button", name="I am 18").dblclick()
    table.spot("player").click()
    expect(table.deal_button).to_be_disabled()
    held[0].continue_()
    expect(table.deal_button).to_be_enabled()
    assert table.page.locator("[data-client-seed]").text_content() == sent.value.post_data_json["client_seed"]


def test_the_other_table_has_its_own_prices_and_beads(table):
    hands = table.sit_before(six_cards("tie"), "/baccarat/eight-deck")
    expect(table.spot("player_pair")).to_contain_text("12.00×")
    table.play("player")
    expect(table.verdict).to_contain_text("Tie — stakes returned")
    assert shown_hands(table.page)["banker"] == [str(card) for card in hands.banker.cards]
    table.page.get_by_role("main").get_by_role("link", name="Single deck").click()
    expect(table.ready().spot("player_pair")).to_contain_text("16.83×")
    assert (len(table.stored_beads("eight-deck")), table.stored_beads()) == (1, [])


def fetched_for_the_home_screen(page, origin):
    """What a browser fetches beside the page, out of its sight: the manifest, an icon, the worker and its page."""
    icon = page.request.get("/manifest.webmanifest").json()["icons"][0]["src"]
    return [origin + path for path in ("/manifest.webmanifest", icon, "/service-worker.js", "/no-network")]


def weigh(url):
    with requests.get(url, stream=True) as answer:
        return len(answer.raw.read()) + sum(len(f"{name}: {value}\r\n") for name, value in answer.headers.items())


@pytest.mark.parametrize("language", ["en", "zh-CN", "zh-TW", "ja", "ko"])
def test_a_first_visit_weighs_at_most_150_kb(new_table, site, language):
    """Counts all that crosses the network up to the first verdict, headers included."""
    table, sizes, kinds = new_table(locale=language, unused=True), [], set()
    table.page.on("request", lambda request: kinds.add(request.resource_type))
    devtools = table.page.context.new_cdp_session(table.page)
    devtools.on("Network.loadingFinished", lambda answer: sizes.append(answer["encodedDataLength"]))
    devtools.on(
        "Network.requestWillBeSent",
        lambda sent: sizes.append(sent.get("redirectResponse", {}).get("encodedDataLength", 0)),
    )
    devtools.send("Network.enable")
    sit_down(table.page)
    deal(table.page)
    table.page.wait_for_load_state("networkidle")
    assert "font" not in kinds
    weight = sum(sizes) + sum(map(weigh, fetched_for_the_home_screen(table.page, site.origin)))
    htmx = next((site.data_dir / "static/django_htmx").glob("htmx-2.min.js"))
    assert len(gzip.compress(htmx.read_bytes())) < weight <= 150_000
    print(f"A first visit in {language}: {weight:,} bytes")


def test_without_scripts_a_plain_form_deals_and_verifies(new_table):
    table = new_table(java_script_enabled=False)
    page = table.page
    page.goto("/baccarat")
    page.get_by_role("button", name="I am 18").click()
    expect(page.locator("#seeds")).to_contain_text("chosen by the server")
    page.get_by_label("Stake on Banker").fill("1.000")
    table.deal_button.click()
    expect(table.notice).to_contain_text("two ways")
    page.get_by_label("Stake on Banker").fill("12,5")
    table.deal_button.click()
    expect(table.verdict).to_be_visible()
    page.wait_for_load_state()
    dealt = shown_hands(page)
    page.goto("/fairness")
    page.get_by_label("New client seed").fill("typed")
    page.get_by_role("button", name="Rotate").click()
    page.goto("/bets")
    expect(page.locator("[data-deal]")).to_contain_text("12.50 on Banker")
    page.locator("[data-deal]").get_by_role("link", name="Verify").click()
    page.wait_for_load_state()
    assert shown_hands(page) == dealt


def test_the_api_docs_work_from_this_origin_alone(table):
    table.page.goto("/api/docs")
    table.page.get_by_text("/api/odds").click()
    table.button("Try it out").click()
    table.button("Execute").click()
    expect(table.page.locator(".live-responses-table")).to_contain_text("97/2499")
