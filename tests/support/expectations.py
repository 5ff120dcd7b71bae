"""Playwright's `expect`, made cheap while it waits.

Each time that an assertion on one element does not hold yet, Playwright describes the whole page for a failure message.
That takes longer than most deals. Assertions on a list do not, so the common assertions wait as lists of one element.
"""

import json
import re
from contextlib import suppress

from playwright import sync_api

sync_api.expect.set_options(timeout=20_000)


def expect(target, message=None):
    return Expectation(target, message)


class Expectation:
    def __init__(self, target, message):
        self._target, self._usual = target, sync_api.expect(target, message)

    def __getattr__(self, name):
        return getattr(self._usual, name)

    def _await(self, as_list, usual, *arguments, timeout=None):
        """If the wait fails or the locator is ambiguous, the usual assertion takes one look and says what is wrong."""
        with suppress(AssertionError):
            as_list(timeout)
            if self._target.count() < 2:
                return
        usual(*arguments, timeout=1)

    def _await_count(self, matches, count, usual, *arguments, **options):
        listed = sync_api.expect(matches)
        self._await(lambda timeout: listed.to_have_count(count, timeout=timeout), usual, *arguments, **options)

    def to_be_attached(self, **options):
        self._await_count(self._target, 1, self._usual.to_be_attached, **options)

    def to_be_visible(self, **options):
        self._await_count(self._target.filter(visible=True), 1, self._usual.to_be_visible, **options)

    def to_be_hidden(self, **options):
        self._await_count(self._target.filter(visible=True), 0, self._usual.to_be_hidden, **options)

    def to_have_attribute(self, name, value, **options):
        if not isinstance(value, str):
            return self._usual.to_have_attribute(name, value, **options)
        matches = self._target.and_(self._target.page.locator(f"[{name}={json.dumps(value, ensure_ascii=False)}]"))
        return self._await_count(matches, 1, self._usual.to_have_attribute, name, value, **options)

    def to_have_text(self, text, **options):
        if isinstance(text, list):
            return self._usual.to_have_text(text, **options)
        return self._await_text(text, self._usual.to_have_text, text, **options)

    def to_contain_text(self, text, **options):
        if isinstance(text, list) or "use_inner_text" in options:
            return self._usual.to_contain_text(text, **options)
        # Playwright compares strings with their white space collapsed, and looks for a pattern anywhere in the text.
        pattern = re.compile(r"\s+".join(map(re.escape, text.split()))) if isinstance(text, str) else text
        return self._await_text(pattern, self._usual.to_contain_text, text, **options)

    def _await_text(self, whole, usual, *arguments, **options):
        self._await(lambda timeout: self._usual.to_have_text([whole], timeout=timeout), usual, *arguments, **options)
