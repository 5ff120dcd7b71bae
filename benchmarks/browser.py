"""What a player feels at the table, in a Chromium that is slowed to a phone: 4× the processor time, 150 ms round trips.

    python -m benchmarks.browser [--visits 3] [--deals 3]

Each visit is a new browser with an empty cache, which then deals and squeezes. The server speaks HTTP/1.1, so the
browser fetches six files at a time. Bandwidth is not limited. The page itself takes the times.
"""

import argparse
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from tests.support.programs import require_chromium, serving

SLOWDOWN, ROUND_TRIP_MS = 4, 150
FRAME_MS = 1000 / 60
DRAG_STEPS = 45
WATCHER = """
window.appearing = (selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector) && (watcher.disconnect(), resolve(Date.now()));
  const watcher = new MutationObserver(look);
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
  look();
});
window.playable = appearing("#deal:not([disabled])");
window.recordFrames = () => {
  const frames = [];
  let next = requestAnimationFrame(function note(at) {
    frames.push(at);
    next = requestAnimationFrame(note);
  });
  window.stopFrames = () => (cancelAnimationFrame(next), frames);
};
"""
DEAL = """async () => {
  await appearing("#deal:not([disabled], [aria-disabled=true])");
  const pressed = Date.now();
  document.querySelector("#deal").click();
  const firstCard = await appearing(".slot .card-back");
  recordFrames();
  await appearing("[data-verdict]");
  return [firstCard - pressed, stopFrames()];
}"""
BEGIN_SQUEEZE = """async () => {
  await appearing("#deal:not([disabled], [aria-disabled=true])");
  document.querySelector("#deal").click();
  await appearing("#squeeze:not([hidden]) .squeeze-card:not([hidden])");
  await Promise.allSettled(document.querySelector("#squeeze").getAnimations({ subtree: true }).map((a) => a.finished));
  return document.querySelector(".squeeze-card").getBoundingClientRect().toJSON();
}"""


def open_phone(browser: Browser) -> tuple[Page, CDPSession]:
    page = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
    page.add_init_script(WATCHER)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    devtools.send("Network.enable")
    link = {"offline": False, "latency": ROUND_TRIP_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", link)
    return page, devtools


def first_visit(page: Page, origin: str) -> tuple[float, float]:
    """Return the seconds until the scripts have run, and until Deal works for a visitor who confirms their age then."""
    began = time.time()
    page.goto(f"{origin}/baccarat", wait_until="domcontentloaded")
    loaded = time.time()
    page.evaluate("document.querySelector('.confirm-age').requestSubmit()")
    return loaded - began, page.evaluate("playable") / 1000 - began


def squeeze(page: Page, devtools: CDPSession) -> list[float]:
    """Drag a finger across the first card that is squeezed, and return the times of the frames meanwhile."""
    card = page.evaluate(BEGIN_SQUEEZE)
    page.evaluate("recordFrames()")
    for step in range(DRAG_STEPS):
        finger = {"x": card["x"] + 2 + card["width"] * step / DRAG_STEPS, "y": card["y"] + card["height"] / 2}
        devtools.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]}
        )
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    frames: list[float] = page.evaluate("stopFrames()")
    page.keyboard.press("Escape")
    page.evaluate("appearing('[data-verdict]')")
    return frames


def dropped(recordings: list[list[float]]) -> str:
    gaps = [max(1, round((later - at) / FRAME_MS)) for frames in recordings for at, later in pairwise(frames)]
    return f"{1 - len(gaps) / sum(gaps):.1%} of {sum(gaps):,}"


def main(visits: int, deals: int) -> None:
    arrivals, first_cards, dealing, squeezing = [], [], [], []
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as origin, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require_chromium())
        # The server compiles its templates at the first request, which no player but the first waits for.
        browser.new_context().request.get(f"{origin}/baccarat")
        for _ in range(visits):
            page, devtools = open_phone(browser)
            arrivals.append(first_visit(page, origin))
            page.locator("[data-spot=banker]").click()
            for _ in range(deals):
                first_card_ms, frames = page.evaluate(DEAL)
                first_cards.append(first_card_ms)
                dealing.append(frames)
            page.locator("[data-preference=squeeze]").dispatch_event("click")
            squeezing.append(squeeze(page, devtools))
            page.close()
    loaded, playable = map(statistics.median, zip(*arrivals, strict=True))
    print("| Measure | Result | Target |\n| --- | --- | --- |")
    print(f"| First visit to a playable table, median | {playable:.2f} s ({loaded:.2f} s to ask the age) | 2 s |")
    print(f"| Deal to the first card, median | {statistics.median(first_cards):.0f} ms | {ROUND_TRIP_MS + 100} ms |")
    print(f"| Frames dropped in a deal | {dropped(dealing)} | under 5% |")
    print(f"| Frames dropped in a squeeze | {dropped(squeezing)} | under 5% |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure what a player feels, in a Chromium slowed to a phone.")
    parser.add_argument("--visits", type=int, default=3)
    parser.add_argument("--deals", type=int, default=3, help="in each visit")
    main(**vars(parser.parse_args()))
