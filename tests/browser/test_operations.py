"""An open table while the site restarts, is restored, or says no."""

import pytest

from tests.support.expectations import expect
from tests.support.sites import Site
from tests.support.table import Backstage, Table


@pytest.fixture
def server(tmp_path):
    with Site(tmp_path, GANBATE_RATE_LIMITS="on") as running:
        yield running


@pytest.fixture
def table(server, browser):
    with browser.new_context(base_url=server.origin) as context:
        yield Table(context.new_page(), Backstage(server.origin, server.data_dir)).sit().wait_for_socket()


def test_a_deal_waits_out_a_restart_and_settles_once(server, table):
    table.spot("banker").click()
    server.stop()
    table.deal_button.click()
    expect(table.notice).to_contain_text("Trying again")
    server.start()
    expect(table.verdict).to_be_visible()
    assert len(table.settled_ids()) == 1


def test_after_a_restore_the_table_chooses_a_new_client_seed_and_the_witness_raises_no_alarm(server, table, tmp_path):
    table.play("banker")
    server.run("backup", tmp_path / "backup").check_returncode()
    server.run("restore", tmp_path / "backup", "--replace").check_returncode()
    table.deal_button.click()
    expect(table.notice).to_contain_text("nothing was dealt")
    expect(table.page.locator("[data-nonce]")).to_have_text("0")
    expect(table.page.locator("[data-server-chose]")).to_have_count(0)
    table.ready().play()
    expect(table.beads).to_have_count(2)
    seed_pairs = "select distinct client_seed_by_server from fairness_seedpair where nonce > 0"
    assert table.site.sql(seed_pairs) == [(0,)]
    table.rotate("mine")
    expect(table.page.locator("#witness-report li")).to_contain_text(["1 deal checked in part", "1 deal verified"])
    expect(table.page.locator(".alarm:visible")).to_have_count(0)


def test_one_table_too_many_is_told_and_still_deals(table):
    table.page.evaluate(
        """async () => {
          const { owner } = JSON.parse(document.getElementById("table-data").textContent);
          const url = `ws://${location.host}/baccarat/socket?table=single-deck&owner=${owner}`;
          window.held = Array.from({ length: 20 }, () => new WebSocket(url));
          await Promise.all(held.map((socket) => new Promise((opened) => (socket.onopen = opened))));
        }"""
    )
    crowded = Table(table.page.context.new_page(), table.site).open()
    expect(crowded.notice).to_contain_text("too many tables open")
    crowded.play("tie")
