"""A browser comes back with what the release's scripts stored in it."""

import json
from uuid import UUID

import pytest
from playwright.sync_api import sync_playwright

from tests.support.expectations import expect
from tests.support.programs import require_chromium
from tests.upgrade.released import FIXTURES, GUEST, upgraded_server


@pytest.fixture
def tab():
    """Playwright ends with each test, because its event loop disturbs other tests."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=require_chromium()) as browser:
        tab, errors = browser.new_page(), []
        tab.on("pageerror", lambda error: errors.append(error))
        yield tab
    assert errors == []


def with_an_older_bead(stored):
    """The server sends the latest beads itself, so only one that it does not know shows that the store was read."""
    beads = json.loads(stored)
    return json.dumps([beads[0] | {"id": str(UUID(int=UUID(beads[0]["id"]).int - 1))}, *beads])


def test_the_beads_preferences_and_witness_notes_carry_over(tab, tmp_path):
    storage = {
        key: with_an_older_bead(text) if ".beads." in key else text for key, text in GUEST["local_storage"].items()
    }
    with upgraded_server(tmp_path) as server:
        tab.context.add_cookies([{"name": k, "value": v, "url": server.origin} for k, v in GUEST["cookies"].items()])
        tab.goto(f"{server.origin}/healthz")
        tab.evaluate("values => { Object.assign(localStorage, values) }", storage)

        for path, count in (("/baccarat/eight-deck", 3), ("/baccarat", 9)):
            tab.goto(server.origin + path)
            expect(tab.locator("[data-road=bead_plate] [data-mark]")).to_have_count(count)
        expect(tab.get_by_role("radio", name="1", exact=True)).to_be_checked()
        tab.get_by_role("button", name="Settings").click()
        expect(tab.get_by_role("radio", name="Instant")).to_be_checked()
        expect(tab.locator("[name=sound]")).to_be_checked()
        expect(tab.locator("[name=hotkeys]")).not_to_be_checked()
        expect(tab.locator("#table-alarm")).to_be_hidden()

        tab.goto(f"{server.origin}/fairness")
        expect(tab.locator("[data-witness=waiting]")).to_contain_text("3 deals noted")
        tab.get_by_role("button", name="Rotate and reveal").click()
        expect(tab.locator("[data-witness=verified]")).to_contain_text(["3 deals verified", "7 deals verified"])
        for doubt in ("unwitnessed", "not chosen in this browser"):
            expect(tab.locator("#witness-report")).not_to_contain_text(doubt)
        expect(tab.locator("#witness-alarm")).to_be_hidden()


def test_the_offline_verifier_takes_old_downloads(tab, upgraded, tmp_path):
    verifier = tmp_path / "verifier.html"
    verifier.write_bytes(tab.request.get(f"{upgraded.origin}/verify/offline").body())
    for name in ("export.jsonl", "my-data.jsonl"):
        tab.goto(verifier.as_uri())
        tab.locator("[type=file]").set_input_files(FIXTURES / name)
        expect(tab.locator("#export-result")).to_contain_text("29 deals verified")
