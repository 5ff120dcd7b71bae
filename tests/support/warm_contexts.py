"""Browser contexts that one test after another uses, each as a new visitor.

A new context starts a process, fetches the site's files and compiles its scripts, which is a quarter of a usual test's
time. A warm context has done that already. Each test still gets a new tab, with no cookies and empty storage.
"""

from collections import defaultdict
from contextlib import ExitStack, contextmanager
from unittest import mock

# Any other call on a context may leave something behind, such as an init script, so that context is not used again.
HARMLESS = {"add_cookies", "clear_cookies", "cookies", "new_cdp_session", "new_page", "on"}


@contextmanager
def lasting_calls(context):
    """Yield a list that gains the name of each call that might change the context, or its clock, for good."""
    called = []
    with ExitStack() as patches:
        for target in (context, context.clock):
            for name, member in vars(type(target)).items():
                if callable(member) and not name.startswith("_") and name not in HARMLESS:

                    def noting(*arguments, name=name, call=getattr(target, name), **options):  # noqa: B008
                        called.append(name)
                        return call(*arguments, **options)

                    patches.enter_context(mock.patch.object(target, name, noting))
        yield called


class WarmContexts:
    def __init__(self, browser):
        self._browser = browser
        # Each idle context has one tab, the keeper, whose process lives on between tests.
        self._keepers = defaultdict(list)

    def _new_keeper(self, origin, has_touch):
        context = self._browser.new_context(base_url=origin, has_touch=has_touch, service_workers="block")
        keeper = context.new_page()
        keeper.goto("/healthz")
        return keeper

    @contextmanager
    def tab(self, origin, *, has_touch=False, viewport=None):
        """Yield a blank tab.

        Further tabs of its context get processes of their own, so races between tabs are real. They get Playwright's
        default size, and not `viewport`.
        """
        idle = self._keepers[origin, has_touch]
        keeper = idle.pop() if idle else self._new_keeper(origin, has_touch)
        context = keeper.context
        context.clear_cookies()
        # A popup runs in the keeper's process. It must not know of its opener, or it would be unlike a visitor's tab.
        with keeper.expect_popup() as opened:
            keeper.evaluate("localStorage.clear(); open().opener = null")
        if viewport:
            opened.value.set_viewport_size(viewport)
        with lasting_calls(context) as called:
            yield opened.value
        if called:
            context.close()
            return
        for page in context.pages:
            if page is not keeper:
                page.close()
        idle.append(keeper)
