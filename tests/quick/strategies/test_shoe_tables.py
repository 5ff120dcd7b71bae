import pytest

from casino.baccarat.tables import TABLES
from casino.models import RunClaim
from casino.strategies.plans import Plan
from casino.strategies.presets import Preset
from casino.strategies.report import RunLog
from casino.strategies.simulation.runs import Purse
from tests.support.html import attributes, text_of
from tests.support.play import deal, wagers

PLAN = {"table": "classic", "banker": "10", "deals": "5", "mode": "preset", "preset": "flat"}
REFUSAL = "“Classic” is a shoe table, and the lab and the dry run do not simulate shoe tables."


@pytest.mark.parametrize("path", ["/baccarat/auto/dry-run", "/lab/open"])
def test_auto_bet_says_that_a_shoe_table_is_not_simulated(guest_client, path):
    answer = guest_client.post(path, PLAN, headers={"HX-Request": "true"})
    assert (answer.status_code, answer.text) == (422, REFUSAL)


@pytest.mark.parametrize(("path", "is_simulated"), [("/baccarat/classic", False), ("/baccarat/eight-deck", True)])
def test_the_sheet_says_so_before_a_button_is_pressed(guest_client, path, is_simulated):
    (address,) = [each for each in attributes(guest_client.get(path), "hx-get") if each.startswith("/baccarat/auto")]
    sheet = guest_client.get(address)
    assert ("do not simulate shoe tables" in text_of(sheet)) != is_simulated
    assert sheet.text.split().count("disabled") == (0 if is_simulated else 2)


@pytest.mark.parametrize(("query", "told"), [("table=classic", REFUSAL), ("lucky_six=10", "has no spot “lucky_six”")])
def test_a_lab_link_that_cannot_be_simulated_opens_the_form_with_the_reason(guest_client, query, told):
    page = guest_client.get(f"/lab?{query}")
    assert told in text_of(page)
    assert "eight-deck" in attributes(page, "value")
    assert "classic" not in attributes(page, "value")
    assert guest_client.get(f"/lab/results?{query}").status_code == 422


def test_a_runs_report_asks_for_no_pretend_runs(guest_client, guest, monkeypatch):
    table = TABLES["classic"]
    log = RunLog(table, Plan(wagers(banker=100), 1, Preset.FLAT, None, None), Purse(1000, 0))
    claim = RunClaim(player=guest, deals=1, token="t", report=log.add([deal(guest, table=table, banker=100)]))
    monkeypatch.setattr("casino.strategies.views.last_finished_run", lambda player: claim)
    report = guest_client.get("/baccarat/auto/report")
    assert "Shoe tables are not simulated" in text_of(report)
    assert attributes(report, "hx-get") == []
