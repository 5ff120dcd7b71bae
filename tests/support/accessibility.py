"""Checking a page with axe-core."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.expectations import expect

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "rules": {"target-size": {"enabled": True}},
    "resultTypes": ["violations"],
}
EVERY_RULE = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}


def violations(page, options=WCAG, *, within=":root"):
    """The library's own call would load axe-core again each time, and fetch every rule that passed."""
    page.wait_for_load_state()
    # A part that waits for an answer is dimmed, and would fail the rule on contrast.
    expect(page.locator("[aria-busy=true], .htmx-request")).to_have_count(0)
    if not page.evaluate("Boolean(window.axe?.run)"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("async (asked) => (await axe.run(...asked)).violations", [within, options])
    return [(page.url, each["id"], [node["html"][:120] for node in each["nodes"][:3]]) for each in found]
