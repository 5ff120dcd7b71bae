import os
from contextlib import ExitStack

import pytest

from tests.support.programs import require_chromium, serving
from tests.support.table import Backstage, Table
from tests.support.warm_contexts import WarmContexts

FEWER_PROCESSES = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
# A test's pages live too briefly to gain from optimised code, or from collecting garbage often or on other threads.
SHORT_LIVES = "--no-maglev --no-turbofan --single-threaded --min-semi-space-size=32 --initial-old-space-size=256"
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
    flags = [*FEWER_PROCESSES, *unpainted, f"--js-flags={SHORT_LIVES} --no-memory-reducer"]
    return {**browser_type_launch_args, "executable_path": require_chromium(), "args": flags}


@pytest.fixture
def browser_context_args(site):
    return {"base_url": site.origin}


@pytest.fixture(scope="session")
def warm_contexts(browser):
    return WarmContexts(browser)


@pytest.fixture
def new_table(new_context, warm_contexts, site):
    """Opens a tab as a new visitor. A script error fails the test, as does anything that the CSP blocks.

    With `unused`, or any option but `viewport` and `has_touch`, it also has a new process and an empty cache.
    """
    faults = []

    def note_error(error):
        faults.append(error.error)

    def note_blocked(line):
        if "Content Security Policy" in line.text:
            faults.append(line.text)

    def open_tab(*, unused=False, **options):
        if unused or options.keys() - {"viewport", "has_touch"}:
            # A service worker would take navigations out of reach of the tests that intercept them.
            page = new_context(**{"service_workers": "block"} | options).new_page()
        else:
            page = tabs.enter_context(warm_contexts.tab(site.origin, **options))
        for event, note in (("weberror", note_error), ("console", note_blocked)):
            page.context.on(event, note)
            tabs.callback(page.context.remove_listener, event, note)
        return Table(page, site)

    with ExitStack() as tabs:
        yield open_tab
    assert faults == []


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def second_tab(table, site):
    return lambda: Table(table.page.context.new_page(), site).open()


@pytest.fixture
def another_device(new_table):
    """Opens a tab for a table's player, with storage of its own, so that only the server can tell it anything."""

    def open_tab(table):
        other = new_table()
        other.page.context.add_cookies(table.page.context.cookies())
        return other

    return open_tab
