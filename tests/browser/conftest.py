import os

import pytest
from playwright.sync_api import expect

from tests.support.programs import require_chromium, serving
from tests.support.table import Backstage, Table

expect.set_options(timeout=20_000)

FEWER_PROCESSES = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
# With too little memory for one tile, Chromium lays pages out but does not paint them and so saves time.
UNPAINTED = ["--force-gpu-mem-available-mb=1", "--default-tile-width=2048", "--default-tile-height=2048"]
UNPAINTED += ["--max-untiled-layer-width=4096", "--max-untiled-layer-height=4096"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("site")
    with serving(data_dir, GANBATE_CONTACT="help@ganbate.example") as origin:
        yield Backstage(origin, data_dir)
    assert " ERROR " not in (data_dir / "log").read_text()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    unpainted = UNPAINTED if os.environ.get("GANBATE_TEST_PAINT") == "off" else []
    return {**browser_type_launch_args, "executable_path": require_chromium(), "args": FEWER_PROCESSES + unpainted}


@pytest.fixture(scope="session")
def browser_context_args(site):
    return {"base_url": site.origin}


@pytest.fixture
def new_table(new_context, site):
    """Opens a tab in a new browser. A script error fails the test, as does anything that the CSP blocks."""
    faults = []

    def open_tab(**options):
        # A service worker would take navigations out of reach of the tests that intercept them.
        context = new_context(**{"service_workers": "block"} | options)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return Table(context.new_page(), site)

    yield open_tab
    assert faults == []


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def second_tab(table, site):
    return lambda: Table(table.page.context.new_page(), site).open()
