from itertools import accumulate

import pytest

from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.models import RunClaim
from casino.strategies.plans import Plan
from casino.strategies.presets import Preset
from casino.strategies.runs import PageRun, abandon_run
from fairness.seed_pairs import active_seed_pair
from ganbate.accounts.models import Wallet
from ganbate.money import format_coins, format_signed_coins
from tests.support.html import attributes, text_of
from tests.support.play import arrange, deal, set_balance, wagers

HTMX = {"HX-Request": "true"}
DRY_RUN = {"table": "single-deck", "player": "10", "deals": "50", "preset": "flat"}


def start(guest, plan):
    return PageRun(
        player=guest, table=SINGLE_DECK, plan=plan, server_seed_hash=active_seed_pair(guest).server_seed_hash
    )


def place_of(client):
    (url,) = attributes(client.get("/baccarat/auto/report"), "hx-get")
    return client.get(url)


def test_a_report_has_the_totals_of_the_deals_and_keeps_their_extremes(guest, guest_client):
    run, deals = start(guest, Plan(wagers(banker=10), 300, Preset.DALEMBERT)), []
    while not run.run.stopped:
        assert guest_client.get("/baccarat/auto/report").text == ""
        deals += run.step(100)
    run.finish()
    stakes, nets = [each.stake_cents for each in deals], [0, *accumulate(each.verdict.net_cents for each in deals)]
    deepest = max(earlier - later for place, earlier in enumerate(nets) for later in nets[place:])
    wagered, peak, drawdown = map(format_coins, (sum(stakes), max(stakes), deepest))
    figures = f"Wagered {wagered} Peak stake {peak} Biggest fall {drawdown} Net {format_signed_coins(nets[-1])}"
    assert f"every deal was played. Deals 300 {figures}" in text_of(guest_client.get("/baccarat/auto/report"))
    curve = dict(RunClaim.objects.get().report["curve"])
    assert curve.items() <= dict(enumerate(nets)).items()
    assert (min(curve.values()), max(curve.values()), len(curve) < 210) == (min(nets), max(nets), True)


def test_a_run_whose_page_went_is_set_among_runs_of_its_own_length(guest, guest_client, stranger):
    arrange(guest, lambda hands: hands.winner == "tie")
    run = start(guest, Plan(wagers(tie=1000), 500))
    run.step(1)
    abandon_run(player=guest, token=run.token)
    assert "its page was closed" in text_of(guest_client.get("/baccarat/auto/report"))
    found = place_of(guest_client).context
    assert (found["better"], found["worst_cents"], found["worse"]) == (0, -1000, pytest.approx(0.906, abs=0.04))
    assert "<path" not in stranger.get(f"/baccarat/auto/report/{run.token}").text


def dry_run(client, **fields):
    return client.post("/baccarat/auto/dry-run", DRY_RUN | fields, headers=HTMX)


def test_a_dry_run_names_its_plan(guest_client):
    assert "<b>Oscar’s Grind</b>, for up to 50 deals" in dry_run(guest_client, preset="oscars_grind").text


def test_a_dry_run_stops_at_what_the_days_limit_leaves(guest, guest_client):
    deal(guest, player=5000)
    Wallet.objects.update(limits={"wagers": [8000, None, None]})
    text = text_of(dry_run(guest_client))
    assert "wagers 30.00 in all, over 3 deals" in text
    assert "did not allow the next deal 100.0%" in text
    refused = dry_run(guest_client, player="31")
    assert (refused.status_code, "leaves room for a stake of 30.00" in refused.text) == (403, True)


def test_a_dry_run_refuses_a_base_bet_above_the_balance(guest, guest_client):
    set_balance(guest, 999)
    refused = dry_run(guest_client)
    assert (refused.status_code, refused.text) == (422, "Too few Coins: the stake is 10.00 and you have 9.99.")
