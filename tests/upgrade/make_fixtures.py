"""Install a release from git, use it as players would, and keep what it wrote in `fixtures/`.

    python -m tests.upgrade.make_fixtures

It needs Chromium and a package index. Nothing of the working tree's product is imported or run.
"""

import gzip
import json
import re
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import parse_qsl

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import ROOT, clean_environment, require_chromium, serving
from tests.upgrade.web import Client

RELEASE = "995f628"
FIXTURES = Path(__file__).with_name("fixtures")
NAME, PASSWORD = "Żaneta", "correct horse battery"

# Between them, these use every condition, action and field of a rule.
RULES = [
    {"when": "streak", "count": 2, "of": "losses", "then": "multiply", "factor": 1.1255},
    {"when": "every", "count": 2, "of": "wins", "then": "reset"},
    {"when": "every", "count": 3, "of": "deals", "then": "switch"},
    {"when": "every", "count": 4, "of": "deals", "then": "follow"},
    {"when": "streak", "count": 3, "of": "wins", "then": "oppose"},
    {"when": "profit_above", "amount_cents": 300, "then": "add", "stake_cents": -10},
    {"when": "profit_below", "amount_cents": -300, "then": "set", "stake_cents": 250},
    {"when": "balance_above", "amount_cents": 5_000_000, "then": "stop"},
    {"when": "balance_below", "amount_cents": 100, "then": "stop"},
]
SAVED_STRATEGY = {
    "name": "Slow & steady",
    "rule_when": ["streak", "profit_below"],
    "rule_count": ["3", "1"],
    "rule_of": ["losses", "wins"],
    "rule_amount": ["0", "-250"],
    "rule_then": ["multiply", "set"],
    "rule_value": ["1.75", "12"],
}
LIST_ROUTES = """
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from ganbate.urls import urlpatterns
for view in extract_views_from_urlpatterns(urlpatterns): print(simplify_regex(view[1]))
"""


def install_release(folder):
    """Return its `ganbate` command, which runs on the packages that it pinned."""
    source, programs = folder / "source", folder / "venv/bin"
    for command in (
        ("git", "clone", "--quiet", "--no-checkout", ROOT, source),
        ("git", "-C", source, "checkout", "--quiet", RELEASE),
        (sys.executable, "-m", "venv", programs.parent),
        (programs / "pip", "install", "--quiet", "--constraint", source / "constraints.txt", source),
    ):
        subprocess.run(command, check=True)
    return programs / "ganbate"


def succeeded(answer):
    answer.raise_for_status()
    return answer


def play_in_a_browser(origin):
    """A guest witnesses 7 deals of a pair that is then retired, and 3 of the active one."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=require_chromium()) as browser:
        page = browser.new_page(base_url=origin)

        def deal(path, *spots):
            page.goto(path)
            page.wait_for_selector("#deal:not([disabled])")
            for spot in spots:
                page.locator(f"[data-spot={spot}]").click()
            beads = page.locator("[data-road=bead_plate] [data-mark]")
            count = beads.count()
            with page.expect_request(lambda sent: sent.method == "POST") as sent:
                page.locator("#deal").click()
            expect(beads).to_have_count(count + 1)
            return dict(parse_qsl(sent.value.post_data, keep_blank_values=True))

        expect.set_options(timeout=60_000)
        page.goto("/baccarat")
        page.get_by_role("button", name="I am 18").click()
        page.wait_for_selector("#deal:not([disabled])")
        page.get_by_role("radio", name="1", exact=True).click()
        page.get_by_role("button", name="Settings").click()
        page.get_by_role("radio", name="Instant").check()
        page.locator("[name=sound]").check()
        page.locator("[name=hotkeys]").uncheck()
        deal("/baccarat", "banker", "tie")
        deal("/baccarat", "banker", "either_pair")
        page.get_by_role("button", name="Auto", exact=True).click()
        page.get_by_role("radio", name="Paroli").check()
        page.get_by_label("Deals", exact=True).fill("5")
        page.get_by_role("button", name="Start", exact=True).click()
        expect(page.locator("#notice")).to_contain_text("every deal was played")
        page.goto("/fairness")
        page.get_by_label("New client seed").fill("lucky 龍")
        page.get_by_role("button", name="Rotate and reveal").click()
        expect(page.locator("[data-witness=verified]")).to_contain_text("7 deals verified")
        deal("/baccarat/eight-deck", "player", "perfect_pair")
        deal("/baccarat/eight-deck", "player_bonus")
        table_form = deal("/baccarat", "banker", "banker_pair")
        cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        storage = page.evaluate("({...localStorage})")
    guest = Client(origin, cookies=cookies)
    succeeded(guest.submit("/baccarat/auto/strategies", **SAVED_STRATEGY))
    kept = {"cookies": cookies, "table_form": table_form, "balance_cents": guest.balance_cents()}
    return kept | {"strategy": SAVED_STRATEGY, "local_storage": storage}


def keyed_requests(commitment):
    """Yield each one's key, route and body."""
    base = {"wagers": [{"spot": "banker", "stake_cents": 200}, {"spot": "tie", "stake_cents": 7}]}
    pinned = {**base, "table": "eight-deck", "server_seed_hash": commitment}
    stops = {"stop_loss_cents": 50_000, "stop_profit_cents": 40_000}
    yield "deal", "deals", base
    yield "deal with every field", "deals", pinned
    yield "deal for nothing", "deals", {"wagers": [{"spot": "player", "stake_cents": 0}]}
    yield "run", "runs", {**base, "deals": 2}
    for preset in ("flat", "martingale", "paroli", "1-3-2-6", "dalembert"):
        yield f"run of {preset}", "runs", {**base, "deals": 3, "strategy": preset}
    yield "run with every field", "runs", {**pinned, **stops, "deals": 8, "strategy": RULES}
    yield "run that stops", "runs", {**base, "deals": 50, "stop_loss_cents": 207, "stop_profit_cents": 1}


def play_with_an_account(origin):
    member = Client(origin)
    succeeded(member.submit("/baccarat/confirm-age"))
    succeeded(member.submit("/account/sign-up", username=NAME, password=PASSWORD))
    succeeded(member.submit("/account/email", email="zaneta@ganbate.example", current_password=PASSWORD))
    token = re.search(r"data-new-token>([^<]+)", member.submit("/account", label="My script").text)[1]
    program, keyed = Client(origin, token=token), []
    seed_pair = program.post("/api/seeds/rotate", json={"client_seed": 'mine, "quoted" 🂡'}).json()["seed_pair"]
    for key, route, body in keyed_requests(seed_pair["server_seed_hash"]):
        request = {"key": key, "path": f"/api/baccarat/{route}", "body": body}
        keyed.append(request | {"answer": succeeded(program.send_keyed(request)).json()})
    succeeded(program.post("/api/seeds/rotate", json={"client_seed": "the next"}))
    succeeded(program.post("/api/baccarat/deals", json=keyed[0]["body"]))
    for wagers in ("5000", "8000"):
        succeeded(member.submit("/responsible-play", form="limits", wagers=wagers, loss="7000"))
    succeeded(member.submit("/responsible-play", form="reminder", minutes="30"))
    (FIXTURES / "export.jsonl").write_bytes(succeeded(member.get("/bets/export")).content)
    (FIXTURES / "my-data.jsonl").write_bytes(succeeded(member.get("/account/data")).content)
    kept = {"name": NAME, "password": PASSWORD, "token": token, "cookies": member.cookies.get_dict()}
    return kept | {"keyed": keyed, "balance_cents": member.balance_cents()}


def exclude_a_guest(origin):
    guest = Client(origin)
    succeeded(guest.submit("/baccarat/confirm-age"))
    succeeded(guest.submit("/responsible-play", form="break", length="ever", understood="on"))
    return {"cookies": guest.cookies.get_dict()}


def survey_routes(origin, routes, member):
    """Return the status that each route gives a GET, from the staff for theirs and from the member for the rest."""
    staff, player = Client(origin), Client(origin, cookies=member["cookies"], token=member["token"])
    succeeded(staff.submit("/admin/login/?next=/admin/", username="root", password=PASSWORD))
    statuses = {}
    for route in routes:
        path = re.sub("<[^>]+>", "1", route.replace("<uuid:deal_id>", member["keyed"][0]["answer"]["id"]))
        statuses[path] = (staff if path.startswith("/admin/") else player).get(path).status_code
    found = {path: status for path, status in statuses.items() if status != 404}
    return {"cookies": staff.cookies.get_dict()}, found


def main(folder):
    ganbate, data_dir = install_release(folder), folder / "data"
    environment = clean_environment(GANBATE_DATA_DIR=data_dir, DJANGO_SUPERUSER_PASSWORD=PASSWORD)

    def run(*arguments):
        return subprocess.check_output([ganbate, *arguments], env=environment, cwd=folder, text=True)

    FIXTURES.mkdir(exist_ok=True)
    with serving(data_dir, command=(ganbate, "serve", "--port", "0"), cwd=folder, first_start=True) as origin:
        run("createsuperuser", "--noinput", "--username", "root")
        guest, member, excluded = play_in_a_browser(origin), play_with_an_account(origin), exclude_a_guest(origin)
        staff, routes = survey_routes(origin, run("shell", "-v", "0", "-c", LIST_ROUTES).split(), member)
        (FIXTURES / "openapi.json").write_bytes(Client(origin).get("/api/openapi.json").content)
    run("backup", folder / "backup")
    run("audit")
    assert not list(data_dir.glob("*-wal")), "The database's newest rows are not in its file."
    for path in (data_dir / "ganbate.sqlite3", folder / "backup"):
        (FIXTURES / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes()))
    shutil.copyfile(data_dir / "secret-key", FIXTURES / "secret-key")
    notes = {"release": RELEASE, "made_at": datetime.now(UTC).isoformat(), "routes": routes}
    notes |= {"guest": guest, "member": member, "excluded": excluded, "staff": staff}
    (FIXTURES / "clients.json").write_text(json.dumps(notes) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
