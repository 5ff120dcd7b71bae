"""Firefox and WebKit under Selenium, because Playwright drives only its own builds of them."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.cross_browser.page import Page
from tests.support.programs import ROOT, require, serving

WORKER_STATE = "return navigator.serviceWorker.getRegistration().then((found) => found?.active?.state)"
# With no graphics card, most of a browser's time goes on drawing frames that no test looks at.
FIREFOX_SAVINGS = {"layout.frame_rate": 10, "dom.ipc.processPrelaunch.enabled": False}
WEBKIT_SAVINGS = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = require(
        "firefox-esr", "firefox", also_in=["/Applications/Firefox.app/Contents/MacOS"], get_it="apt install firefox-esr"
    )
    options.add_argument("-headless")
    for name, value in FIREFOX_SAVINGS.items():
        options.set_preference(name, value)
    program = require(
        "geckodriver",
        also_in=[ROOT / ".tools/bin"],
        get_it="micromamba create -p ./.tools -c conda-forge geckodriver, or brew install geckodriver",
    )
    with webdriver.Firefox(options, webdriver.FirefoxService(program, log_output=str(folder / "log"))) as driver:
        yield driver


@contextmanager
def virtual_screen():
    """Yield the name of a new X display, because WebKit has no headless mode."""
    command = [require("Xvfb", get_it="apt install xvfb"), "-displayfd", "1", "-screen", "0", "1440x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    get_it = "apt install webkit2gtk-driver"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = require("MiniBrowser", also_in=[*Path("/usr/lib").glob("*/webkit2gtk-*")], get_it=get_it)
    options.add_argument("--automation")
    program = require("WebKitWebDriver", get_it=get_it)
    with virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"} | WEBKIT_SAVINGS
        service = webdriver.WebKitGTKService(program, log_output=str(folder / "log"), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


def forget_visitor(page):
    """Clear the browser, but for the count of pages that decides which service worker it gets."""
    page.open("/healthz").driver.delete_all_cookies()
    # WebKit answers before it has deleted them, so the next page could still belong to the last visitor.
    page.until(lambda: not page.driver.get_cookies(), "the cookies to go")
    page.driver.execute_script("localStorage.clear(); sessionStorage.clear(); localStorage['ganbate.pages-seen'] = 2")
    return page


@pytest.fixture(scope="package")
def origin(tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("site")
    command = (sys.executable, "-m", "tests.cross_browser.watched_server", "serve", "--port", "0")
    with serving(data_dir, command=command, DJANGO_SETTINGS_MODULE="ganbate.settings") as origin:
        yield origin
    assert " ERROR " not in (data_dir / "log").read_text()


@pytest.fixture(scope="package", params=[firefox, webkit])
def driver(request, origin, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        driver.set_window_size(1440, 1000)
        # WebKit fails a page that loads while one service worker replaces another, so the last is installed first.
        page = forget_visitor(Page(driver, origin)).open("/baccarat/rules")
        page.until(lambda: driver.execute_script(WORKER_STATE) == "activated", "the service worker")
        yield driver


@pytest.fixture
def tab(driver, origin):
    """Each browser in turn, as a new visitor. A script error that the test has not taken fails it."""
    page = forget_visitor(Page(driver, origin))
    yield page
    assert page.take_errors() == []
