"""The release's database, backup and downloads open whole."""

import html
import json
import re
from datetime import timedelta

import pytest

from tests.support.programs import run_ganbate
from tests.upgrade.released import CLIENTS, FIXTURES, GUEST, MEMBER, output_of, upgraded_server
from tests.upgrade.web import Client

# Signing in changes the first two, and a restore retires the active pair and adds others.
MAY_CHANGE = {"last_login", "last_seen", "server_seed", "pairs"}


def holds(today, released):
    """Say whether today's JSON has all that the release's had. It may have more fields."""
    if isinstance(released, dict):
        return isinstance(today, dict) and all(
            name in today and holds(today[name], released[name]) for name in released
        )
    if isinstance(released, list):
        return isinstance(today, list) and len(today) == len(released) and all(map(holds, today, released))
    return today == released


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def deal_count(client):
    return sum(record["type"] == "deal" for record in records(client.get("/bets/export").text))


def test_the_audit_is_clean(site):
    assert "Clean: 40 deals" in output_of(site.run("audit"))


@pytest.mark.parametrize("player", [GUEST, MEMBER], ids=["guest", "member"])
def test_a_cookie_leads_to_its_coins(site, player):
    assert Client(site.origin, cookies=player["cookies"]).balance_cents() == player["balance_cents"]


def test_a_new_backup_holds_none_of_the_cookies(site, tmp_path):
    output_of(site.run("backup", tmp_path / "backup"))
    stored = (tmp_path / "backup").read_bytes()
    for player in (GUEST, MEMBER, CLIENTS["staff"]):
        assert player["cookies"]["ganbate_session"].encode() not in stored


def test_the_password_and_the_token_work(site):
    member = Client(site.origin)
    member.submit("/account/sign-in", username=MEMBER["name"], password=MEMBER["password"])
    me = Client(site.origin, token=MEMBER["token"]).get("/api/me").json()
    assert member.balance_cents() == me["balance_cents"] == MEMBER["balance_cents"]


@pytest.mark.parametrize(("path", "name"), [("/bets/export", "export.jsonl"), ("/account/data", "my-data.jsonl")])
def test_a_new_download_has_every_record_of_the_old(site, path, name):
    today = records(Client(site.origin, cookies=MEMBER["cookies"]).get(path).text)
    for record in records((FIXTURES / name).read_text()):
        lasting = {field: value for field, value in record.items() if field not in MAY_CHANGE}
        assert any(holds(each, lasting) for each in today), record


def test_each_key_of_the_api_replays_its_answer(site):
    program = Client(site.origin, token=MEMBER["token"])
    for keyed in MEMBER["keyed"]:
        answer = program.send_keyed(keyed)
        assert (answer.status_code, answer.headers.get("Idempotent-Replayed")) == (201, "true"), keyed["key"]
        assert holds(answer.json(), keyed["answer"]), keyed["key"]


def test_the_key_of_the_tables_form_settles_nothing_more(site):
    guest = Client(site.origin, cookies=GUEST["cookies"])
    answer = guest.submit("/baccarat", **GUEST["table_form"])
    assert (answer.status_code, "data-verdict" in answer.text, deal_count(guest)) == (200, True, 10)


def test_the_saved_strategy_loads(site):
    guest, saved = Client(site.origin, cookies=GUEST["cookies"]), GUEST["strategy"]
    assert html.escape(saved["name"]) in guest.get("/baccarat/auto").text
    form = guest.submit("/baccarat/auto/strategies", load=saved["name"]).text.replace("−", "-")
    for field in ("rule_count", "rule_amount", "rule_value"):
        assert re.findall(f'name="{field}" value="([^"]*)"', form) == saved[field]
    assert {*saved["rule_when"], *saved["rule_then"]} <= set(re.findall(r'value="(\w+)" selected', form))


def test_a_self_exclusion_holds_for_the_player_and_for_the_browser(site):
    cookies = CLIENTS["excluded"]["cookies"]
    player = Client(site.origin, cookies={"ganbate_session": cookies["ganbate_session"]})
    assert "excluded yourself" in player.get("/baccarat").text
    browser = Client(site.origin, cookies={"ganbate_break": cookies["ganbate_break"]})
    refused = browser.submit("/baccarat/confirm-age")
    assert refused.status_code == 403
    assert "no new player" in refused.text.lower()


def stake(server, coins):
    body = {"wagers": [{"spot": "banker", "stake_cents": coins * 100}]}
    return Client(server.origin, token=MEMBER["token"]).post("/api/baccarat/deals", json=body).json()


def test_a_raise_of_a_limit_is_still_pending(site):
    """The limit on wagers is 5,000, rising to 8,000, and the limit on loss is 7,000."""
    assert stake(site, 6000)["code"] == "wager_limit"


def test_the_raise_comes_on_time_and_play_goes_on(tmp_path):
    with upgraded_server(tmp_path, timedelta(hours=25)) as server:
        assert stake(server, 7500)["code"] == "loss_limit"
        assert stake(server, 6000)["nonce"] == 1
        assert "Clean: 41 deals" in output_of(server.run("audit"))


@pytest.mark.parametrize("name", ["export.jsonl", "my-data.jsonl"])
def test_an_old_download_verifies(tmp_path, name):
    assert "29 deals verified" in output_of(run_ganbate(tmp_path, "verify", FIXTURES / name))
