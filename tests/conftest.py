import gc
import os

import hypothesis
import pytest
from django.conf import settings
from django.core.signals import setting_changed
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.test import Client

from tests.support.daemons import PostgreSQL

pytest.register_assert_rewrite("tests.support.play")

from casino.pages.home_screen.worker import worker_url  # noqa: E402
from casino.settlement.new_players import set_up_player  # noqa: E402
from ganbate.accounts.models import Player  # noqa: E402
from ganbate.web import fragments, rate_limits  # noqa: E402

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
hypothesis.settings.load_profile("seeded")


@receiver(setting_changed)
def forget_cached_markup(**_):
    """Markup that was cached under one test's settings must not reach the next test."""
    fragments._rendered.cache_clear()
    worker_url.cache_clear()


def group_of(item):
    """Name the tests that one worker takes together, so that the servers and browsers that they share start once."""
    # The tests of going back are slow and share nothing, so another worker may take them.
    shares_a_package = item.path.parent.name in ("cross_browser", "upgrade") and "going_back" not in item.path.name
    return str((item.path.parent if shares_a_package else item.path).relative_to(item.config.rootpath))


def pytest_itemcollected(item):
    """Mark the tests that use Django's database, so that they can be run again on PostgreSQL."""
    if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
        item.add_marker("database")
    # Any worker may take a browser test on the usual site. They come last, and keep all the workers busy to the end.
    if item.path.parent.name != "browser" or hasattr(item.module, "site"):
        item.add_marker(pytest.mark.xdist_group(group_of(item)))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Playwright's tests go last, because its event loop stays running, and Django then refuses to query.

    Among them, whole files and slow tests go first, so that no worker is left alone with one at the end.
    """

    def place(item):
        is_long = item.get_closest_marker("xdist_group") or item.get_closest_marker("slow")
        return (1, not is_long) if "playwright" in item.fixturenames else (0, 0)

    items.sort(key=place)


def pytest_collection_finish():
    """The tests and all that they import live to the end, so the garbage collector need not search them again."""
    gc.collect()
    gc.freeze()


def pytest_xdist_auto_num_workers():
    """Spare workers use the time that the others spend waiting for servers and clocks. Quick tests seldom wait."""
    return os.cpu_count() + (0 if settings.ON_POSTGRESQL else 2)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """pytest-django asks for this before it makes the test database."""
    if settings.ON_POSTGRESQL:
        with PostgreSQL(settings.DATABASES["default"]["PORT"]):
            yield
    else:
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """The server's threads keep their connections, and PostgreSQL will not drop a database that has any."""
    opened = set()
    connection_created.connect(lambda connection, **_: opened.add(connection), weak=False)
    yield
    for connection in opened:
        connection.inc_thread_sharing()
        connection.close()


@pytest.fixture
def restart_rate_limits(settings):
    """Turns rate limits on, with nothing counted. Call it to forget this process's counts, as a restart would."""
    settings.RATE_LIMITS, restart = True, rate_limits._limiter.cache_clear
    restart()
    yield restart
    restart()


@pytest.fixture
def client(db):
    """A visitor's browser. Any request checks the connection that an earlier test left open, so it needs `db`."""
    return Client()


@pytest.fixture
def guest(db):
    return set_up_player()


@pytest.fixture
def guest_client(guest):
    """The guest's browser."""
    client = Client()
    client.force_login(guest)
    return client


@pytest.fixture
def staff(db):
    """A superuser's browser."""
    client = Client()
    client.force_login(Player.objects.create_superuser("root", password="x"))
    return client


@pytest.fixture
def stranger(db):
    client = Client()
    client.force_login(set_up_player())
    return client
