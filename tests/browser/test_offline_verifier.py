"""The downloaded file, opened from disk with no network."""

import pytest

from fairness.stream import commitment
from tests.support import room_exports, shoe_exports
from tests.support.accessibility import EVERY_RULE, violations
from tests.support.expectations import expect
from tests.support.exports import JUDGED, SAVED_AGAIN, UNREADABLE, sample, text_of
from tests.support.honest_export import honest_export

SEED = "a" * 64
DROP = """texts => {
  const dataTransfer = new DataTransfer();
  for (const text of texts) dataTransfer.items.add(new File([text], "dropped.jsonl"));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
WATCH_THE_BAR = """() => {
  window.shares = [];
  const bar = document.querySelector("progress");
  new MutationObserver(() => shares.push(bar.value)).observe(bar, {attributes: true});
}"""


@pytest.fixture
def verifier(table, new_context, tmp_path):
    table.page.goto("/verify")
    with table.page.expect_download() as download:
        table.page.get_by_role("link", name="Download the offline verifier").click()
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)

    faults = []
    page = new_context(offline=True).new_page()
    page.add_init_script("delete Crypto.prototype.subtle")
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: faults.append(line.text))
    page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
    page.goto(path.as_uri())
    yield page
    assert faults == []


def choose(page, content):
    page.get_by_label("Choose an export").set_input_files({"name": "export.jsonl", "mimeType": "", "buffer": content})
    return page.locator("#export-result")


def check_deal(page, **fields):
    for name, value in {"server_seed": SEED, "client_seed": "ganbate", "nonce": "2", **fields}.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="Verify").click()
    return page.locator("#deal-result")


def test_it_works_out_a_hand_from_a_shoe_and_follows_one_through_an_export(verifier):
    seed_pair, first, second, *_ = shoe_exports.alone()
    seeds = {"server_seed": seed_pair["server_seed"], "client_seed": "mine"}
    expect(verifier.get_by_label("Unseen cards")).to_be_hidden()
    verifier.get_by_label("Table").select_option(first["table"])
    for deal, unseen in ((first, ""), (second, f"'{second['shoe']['unseen']} ")):
        result = check_deal(verifier, **seeds, nonce=str(deal["nonce"]), unseen=unseen)
        cards = result.locator("[data-card]").evaluate_all("cards => cards.map((card) => Number(card.dataset.card))")
        assert cards == deal["player"]["cards"] + deal["banker"]["cards"]
        assert ("Burn card" in result.inner_text()) == (deal is first)
    for unseen, cause in {
        "8" * 51: "this has 51",
        "9" * 52: "holds 8",
        "0" * 52: "fewer than 12",
        "x": "alone",
    }.items():
        expect(check_deal(verifier, unseen=unseen)).to_be_empty()
        expect(verifier.locator("#unseen-error")).to_contain_text(cause)
    result = choose(verifier, text_of(shoe_exports.second_pair("pair")).encode())
    expect(result).to_contain_text("For 1 deal, the shoe is taken as given")


def test_it_works_out_one_deal(verifier):
    result = check_deal(verifier, server_seed=f" “{SEED.upper()}” ", server_seed_hash=commitment(SEED))
    expect(result).to_contain_text("The server seed matches")
    expect(result.locator("[data-verdict]")).to_have_text("Player wins")
    cards = result.locator("[data-card]").evaluate_all("cards => cards.map((card) => Number(card.dataset.card))")
    assert cards == [16, 37, 50, 6, 29, 24]

    in_ascii = check_deal(verifier, nonce="1234").inner_text()
    assert check_deal(verifier, nonce="١٬٢٣٤").inner_text() == in_ascii != ""

    expect(check_deal(verifier, server_seed_hash="b" * 64)).to_contain_text("help@ganbate.example")
    expect(check_deal(verifier, server_seed=commitment(SEED), server_seed_hash=SEED)).to_contain_text("mixed up")
    expect(check_deal(verifier, server_seed_hash="")).to_contain_text("unchecked")
    expect(check_deal(verifier, nonce="1.5")).to_be_empty()
    expect(verifier.get_by_label("Nonce")).to_be_focused()
    expect(verifier.get_by_label("Nonce")).to_have_accessible_description(
        "Enter a whole number from 0 to 9,007,199,254,740,991."
    )


def test_it_judges_chosen_and_dropped_files(verifier):
    result = choose(verifier, SAVED_AGAIN["PowerShell"])
    expect(result).to_contain_text("8 deals verified")
    expect(result).to_contain_text("4 deals still sealed")
    expect(choose(verifier, UNREADABLE["CSV"][0])).to_contain_text("This is the CSV")

    verifier.evaluate(DROP, [text_of(JUDGED["winner"][0]).replace("house", "<b>house")])
    expect(result).to_contain_text("fails verification")
    expect(verifier.get_by_role("listitem")).to_contain_text(['Line 4, nonce 2 winner: is "<b>house"'])
    verifier.evaluate(DROP, [text_of(sample())] * 2)
    expect(result).to_contain_text("one export at a time")
    expect(verifier.get_by_role("listitem")).to_have_count(0)


def test_a_long_export_moves_the_bar_and_lists_only_the_first_findings(verifier):
    verifier.evaluate(WATCH_THE_BAR)
    result = choose(verifier, text_of(honest_export(5_000, spots=2)).replace('"winner"', '"loser"').encode())
    expect(result).to_contain_text("5,000 findings in 5,000 deals. The first 200 are listed.")
    expect(verifier.get_by_role("listitem")).to_have_count(200)
    shares = verifier.evaluate("shares")
    assert (shares == sorted(shares), len(set(shares)) > 3, shares[-1]) == (True, True, 1)


def test_it_verifies_what_was_played_at_the_table(verifier, table):
    table.sit().play("banker", "tie")
    seen = table.page.locator("[data-commitment]").text_content()
    table.page.goto("/fairness")
    table.page.get_by_role("button", name="Rotate").click()
    table.page.get_by_role("link", name="See its deals").wait_for()
    with table.page.expect_download() as download:
        table.page.locator("#retired").get_by_role("link", name="Export").first.click()
    expect(choose(verifier, download.value.path().read_bytes())).to_contain_text("1 deal verified")
    expect(verifier.get_by_role("list", name="commitments to compare")).to_have_text(f"1 deal under {seen}")
    my_data = table.page.request.get("/account/data").body()
    expect(choose(verifier, my_data)).to_contain_text("seed pairs, every revealed seed matches")


@pytest.mark.parametrize("width", [1440, 360])
def test_it_is_accessible(verifier, width):
    verifier.set_viewport_size({"width": width, "height": 800})
    expect(choose(verifier, text_of(JUDGED["chain"][0]).encode())).to_contain_text("fails")
    check_deal(verifier, server_seed_hash=commitment(SEED))
    assert violations(verifier, EVERY_RULE | {"preload": False}) == []
    assert not verifier.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_it_checks_deals_in_rooms(verifier):
    result = choose(verifier, text_of(room_exports.sample()).encode())
    expect(result).to_contain_text("2 deals verified")
    expect(result).to_contain_text("1 round had a share left out")
    only_left_out = room_exports.export_of(room_exports.room_deal(0, left_out=[5]))
    expect(choose(verifier, text_of(only_left_out).encode()).get_by_role("heading")).to_have_text("Not proved")
    expect(choose(verifier, text_of(room_exports.my_data()).encode())).to_contain_text("10 deals verified")
    expect(choose(verifier, text_of(room_exports.JUDGED["share"][0]).encode())).to_contain_text("1 finding in 3 deals")
    expect(verifier.locator("#export-findings")).to_contain_text("roster[0].share")
