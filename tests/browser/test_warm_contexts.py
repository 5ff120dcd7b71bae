"""What one test does in a browser must not reach the next test that uses its context."""

import pytest

from tests.support.table import Table
from tests.support.warm_contexts import WarmContexts

TRACES = "[localStorage.length, sessionStorage.length, window.planted ?? null, new Date().getFullYear() > 2000]"


@pytest.mark.parametrize(
    ("act", "is_used_again"),
    [
        (lambda page: page.add_init_script("window.planted = true"), True),
        (lambda page: page.context.add_init_script("window.planted = true"), False),
        (lambda page: page.clock.install(time=1), False),
    ],
    ids=["a tab's script", "a context's script", "the clock"],
)
def test_the_next_tab_is_a_new_visitor(browser, site, act, is_used_again):
    contexts = WarmContexts(browser)
    with contexts.tab(site.origin) as first:
        Table(first, site).sit().page.evaluate("sessionStorage.left = 'behind'")
        act(first)
    with contexts.tab(site.origin) as second:
        second.goto("/healthz")
        assert (second.evaluate(TRACES), second.context.cookies()) == ([0, 0, None, True], [])
        assert (first.is_closed(), second.context is first.context) == (True, is_used_again)
    second.context.close()
