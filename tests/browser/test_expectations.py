"""The cheap assertions must fail wherever Playwright's own do."""

import pytest

from tests.support.expectations import expect

PAGE = '<p id="shown" data-mark="a">1 (one)\n  deal</p><p id="unseen" hidden>2 deals</p>'


def test_each_assertion_passes_and_fails_as_it_should(table):
    table.page.set_content(PAGE)
    shown, unseen, missing, both = map(table.page.locator, ("#shown", "#unseen", "#missing", "p"))
    for name, arguments, holding, failing in [
        ("to_be_attached", [], [shown, unseen], [missing]),
        ("to_be_visible", [], [shown], [unseen, missing]),
        ("to_be_hidden", [], [unseen, missing], [shown]),
        ("to_have_attribute", ["data-mark", "a"], [shown], [unseen, missing]),
        ("to_have_text", ["1 (one) deal"], [shown], [unseen, missing]),
        ("to_contain_text", ["(one) d"], [shown], [unseen, missing]),
    ]:
        for locator in holding:
            getattr(expect(locator), name)(*arguments)
        for locator in [*failing, both]:
            with pytest.raises(AssertionError):
                getattr(expect(locator), name)(*arguments, timeout=1)
