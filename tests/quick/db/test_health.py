import threading
from types import SimpleNamespace

import pytest

from ganbate.db import health


@pytest.fixture
def checks_at(monkeypatch):
    """Return a function that says whether work at a given time has the connection checked."""
    monkeypatch.setattr(health, "_thread", threading.local())

    def is_checked(seconds, *, errors_occurred=False, in_atomic_block=False):
        checks, connection = [], SimpleNamespace(errors_occurred=errors_occurred, in_atomic_block=in_atomic_block)
        monkeypatch.setattr(health, "connection", connection)
        monkeypatch.setattr(health, "time", SimpleNamespace(monotonic=lambda: seconds))
        monkeypatch.setattr(health, "close_old_connections", lambda: checks.append(seconds))
        health.check_connection()
        return bool(checks)

    return is_checked


def test_a_busy_thread_checks_its_connection_ten_times_a_second(checks_at):
    assert [seconds for seconds in (1, 1.05, 1.09, 1.11, 1.15, 9) if checks_at(seconds)] == [1, 1.11, 9]


def test_an_error_has_it_checked_at_once_but_never_in_a_transaction(checks_at):
    assert checks_at(1)
    assert not checks_at(1.01, errors_occurred=True, in_atomic_block=True)
    assert checks_at(1.02, errors_occurred=True)
