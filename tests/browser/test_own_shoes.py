"""From the scoreboard at a real table to the lab's answer."""

from tests.support.accessibility import EVERY_RULE, violations
from tests.support.expectations import expect


def test_shoes_go_from_an_offline_scoreboard_to_an_answer(new_table):
    page = new_table(service_workers="allow", viewport={"width": 360, "height": 740}).page
    beads = page.locator("[data-road=bead_plate] [data-mark]")

    def press(*names):
        for name in names:
            page.get_by_role("button", name=name, exact=True).click()

    def assert_fit_for_a_phone():
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert violations(page, EVERY_RULE) == []

    page.goto("/scoreboard")
    press("B Pair", "Banker", "Player", "Tie", "Undo")
    expect(beads.first.locator(".pair-dot.banker")).to_be_visible()
    expect(page.get_by_text("opens without a network")).to_be_visible()

    page.context.set_offline(True)
    page.reload()
    press("Banker")
    expect(beads).to_have_count(3)
    expect(page.locator("[data-ask=P] .big_eye_boy")).to_have_attribute("data-sample", "r")
    press("New shoe", "Player", "Player")
    assert_fit_for_a_phone()
    page.context.set_offline(False)

    press("Test a system on them")
    expect(page.locator("[data-shoes]")).to_have_text("2 shoes · 5 hands")
    page.get_by_label("When and where to bet").select_option("follow")
    press("Test it on my shoes")
    expect(page.locator("[data-answer]")).to_contain_text("made −1 unit (−10.00 Coins)")
    assert_fit_for_a_phone()

    page.locator("textarea").fill(("BP" * 40 + "\n") * 130)
    press("Test it on my shoes")
    expect(page.locator("[data-answer]")).to_contain_text("at least as well more than 99 times in 100", timeout=60_000)

    page.get_by_role("radio", name="Upload").check()
    file = {"name": "bets.csv", "mimeType": "text/csv", "buffer": b"Bet,Result\nB,P\nB,P\nP,P"}
    page.locator("[type=file]").set_input_files(file)
    page.get_by_role("radio", name="“Result”").check()
    expect(page.locator("[data-shoes]")).to_have_text("1 shoe · 3 hands")

    press("Simulated shoes")
    page.wait_for_url("**/lab?*")
    press("Your own shoes")
    expect(page.locator("[data-shoes]")).to_have_text("1 shoe · 3 hands")
    press("Test it on my shoes")
    expect(page.locator("[data-answer]")).to_contain_text("made +2 units")
    with page.expect_download() as download:
        press("Download as CSV")
    assert download.value.path().read_text().splitlines()[1].endswith(",PPP")
