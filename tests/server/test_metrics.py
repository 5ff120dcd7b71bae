"""/metrics and the staff's notice, on a real server with one worker and with two."""

import os
import signal
from contextlib import ExitStack

import pytest
import requests

from tests.support.browserless import Visitor, ask, close_code
from tests.support.metrics import HEADERS, TOKEN, figures_in
from tests.support.programs import eventually
from tests.support.sites import KINDS, running_site

DEALS, SOCKETS = "deals_total{table=single-deck}", "sockets{kind=table}"


@pytest.fixture(scope="module", params=KINDS)
def site(request, tmp_path_factory):
    with running_site(request.param, tmp_path_factory.mktemp("site"), GANBATE_METRICS_TOKEN=TOKEN) as running:
        yield running


def figures(site):
    return figures_in(requests.get(f"{site.origin}/metrics", headers={**HEADERS, "Host": "10.1.2.3"}))


def on_each_worker(site):
    """Pause all the workers but one, in turn, so that it takes the new connections."""
    workers = site.worker_ids()
    for awake in workers:
        with ExitStack() as paused:
            for other in set(workers) - {awake}:
                os.kill(other, signal.SIGSTOP)
                paused.callback(os.kill, other, signal.SIGCONT)
            yield


def test_the_figures_add_up_over_workers_outlast_one_and_end_with_the_server(site):
    count, refused = len(site.worker_ids()), "refusals_total{code=invalid_message,via=socket}"
    with ExitStack() as stack:
        tabs = []
        for _ in on_each_worker(site):
            visitor = Visitor(site.origin)
            assert visitor.deal("key").ok
            tabs.append(stack.enter_context(visitor.socket()))
            assert ask(tabs[-1], type="nonsense")["type"] == "refused"
        for _ in on_each_worker(site):
            found = figures(site)
            assert [found[name] for name in (DEALS, SOCKETS, refused, "deal_seconds_count")] == [count] * 4
        assert (found["lock_wait_seconds_count{lock=database}"] > 0) == (not site.database)

        if site.database:
            os.kill(site.worker_ids()[0], signal.SIGKILL)
            eventually(lambda: "is being replaced" in site.output())
            assert (figures(site)[DEALS], figures(site)[SOCKETS]) == (2, 1)
        tabs[-1].send("not JSON")
        assert close_code(tabs[-1]) == 4400
        assert (figures(site)[SOCKETS], figures(site)["refusals_total{code=closed_4400,via=socket}"]) == (0, 1)

    site.stop()
    site.start()
    assert {name for name, value in figures(site).items() if value and "lock=database" not in name} == set()


def test_a_notice_reaches_every_worker_and_is_taken_down_on_each(site):
    def is_shown():
        return "Back at ten" in requests.get(f"{site.origin}/no-such-page").text

    site.sql("INSERT INTO casino_notice VALUES (1, 'Back at ten')")
    for _ in on_each_worker(site):
        assert eventually(is_shown)
    site.sql("DELETE FROM casino_notice")
    for _ in on_each_worker(site):
        assert eventually(lambda: not is_shown())
