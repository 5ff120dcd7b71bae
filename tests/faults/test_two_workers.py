"""What is done on one worker reaches pages on another, with PostgreSQL and Redis between them."""

import copy
import re
import subprocess

import pytest

from fairness.stream import commitment
from tests.support.browserless import Visitor, ask, close_code, hear
from tests.support.daemons import PostgreSQL, Redis
from tests.support.programs import GANBATE, clean_environment, eventually
from tests.support.room_players import make_room, program_of, room_page
from tests.support.room_screens import next_of, screen_page
from tests.support.sites import Site

PASSWORD = "correct horse battery"
STAFF_PAGES = "/admin/accounts/player/"


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """Each worker has a port of its own, so that a test can choose between them."""
    with (
        PostgreSQL(migrated=True) as database,
        Redis() as redis,
        Site(tmp_path_factory.mktemp("one"), database, redis) as one,
        one.another_machine(tmp_path_factory.mktemp("other")) as other,
    ):
        yield one, other


@pytest.fixture(scope="module")
def staff(workers):
    """A superuser on the first worker."""
    site = workers[0]
    environment = clean_environment(
        GANBATE_DATA_DIR=site.data_dir, DJANGO_SUPERUSER_PASSWORD=PASSWORD, **site.variables
    )
    subprocess.run([*GANBATE, "createsuperuser", "--noinput", "--username", "root"], env=environment, check=True)
    visitor = Visitor(site.origin)
    visitor.post("/admin/login/", username="root", password=PASSWORD)
    return visitor


@pytest.fixture
def player(workers):
    """A guest on the second worker."""
    return Visitor(workers[1].origin)


def page_of(visitor, path):
    return visitor.http.get(visitor.origin + path).text


def synced(socket):
    return ask(socket, type="sync", cursor=0)["html"]


def test_a_screen_paces_a_phone_and_sees_its_squeeze_while_a_second_screen_only_follows(workers, player):
    code, in_sight = make_room(program_of(player)), {"type": "ping", "present": True}
    with (
        room_page(player, code) as phone,
        screen_page(workers[0].origin, code) as first,
        screen_page(workers[1].origin, code) as second,
    ):
        first.ask(in_sight)
        first.until(lambda room: first.leads)
        second.ask(in_sight)
        share = phone.sit("Ana")
        phone.ask(
            {"type": "wagers", "round": 0, "stakes": {"banker": 100}, "ready": True, "shareHash": commitment(share)}
        )
        first.ask(in_sight)
        phone.ask({"type": "share", "round": 0, "share": share, "nextShareHash": "a" * 64})
        for page in (phone, first, second):
            assert page.until(lambda room: room["pace"]["showing"])["pace"]["showing"]["squeezers"] == {"banker": 1}
        assert (first.leads, second.leads) == (True, False)

        second.ask({"type": "cue", "round": 0, "step": 20})
        second.ask({"type": "shown", "round": 0})
        first.ask({"type": "cue", "round": 0, "step": 6})
        assert next_of("cue", phone)["step"] == 6
        peel = {"type": "peel", "step": 6, "fold": [0, -1000, 250], "turned": False}
        assert phone.ask(peel | {"fold": [0, "up", 0.5]})["code"] == "invalid_message"
        phone.ask(peel)
        assert next_of("peel", first) == peel | {"push": True, "round": 0, "seat": 1}

        first.socket.close()
        phone.until(lambda room: room["pace"] == {"has_screen": False, "follows_screen": True, "showing": None})
        eventually(lambda: second.ask(in_sight) and second.leads)


def test_a_notice_reaches_open_tables_and_leaves_them(staff, player):
    with player.socket() as socket:
        staff.post(f"{STAFF_PAGES}notice/", text="Back at ten.")
        assert hear(socket) == {"type": "notice", "text": "Back at ten."}
        assert "Back at ten." in page_of(player, "/privacy")
        with player.socket() as later:
            assert hear(later) == {"type": "notice", "text": "Back at ten."}
        staff.post(f"{STAFF_PAGES}notice/", take_down="Back at ten.")
        assert hear(socket) == {"type": "notice", "text": ""}
    assert "Back at ten." not in page_of(player, "/privacy")


def test_an_open_table_hears_that_it_is_closed_and_reopened(staff, player):
    with player.socket() as socket:
        assert "data-may-play" in synced(socket)
        for action, mark, status in (("close", "data-closed", 403), ("reopen", "data-may-play", 200)):
            staff.post(f"{STAFF_PAGES}tables/", table="single-deck", **{action: ""})
            assert hear(socket)["type"] == "changed"
            assert mark in synced(socket)
            assert player.deal(action).status_code == status


def test_a_suspension_ends_a_run_until_it_is_lifted(workers, staff, player):
    listing = page_of(staff, f"{STAFF_PAGES}?q={player.commitment}")
    act = re.search(rf'href="({STAFF_PAGES}\d+/)change', listing)[1] + "act/"
    with player.socket() as socket:
        assert player.start(socket)["type"] == "dealt"
        staff.post(act, action="suspend")
        assert hear(socket, skipping="changed")["detail"] == "The staff suspended this account."
        assert close_code(socket) == 4401
    assert player.deal("suspended").status_code == 403
    assert "The staff suspended this account." in page_of(player, "/account")
    staff.post(act, action="restore")
    assert (player.deal("restored").status_code, player.nonce()) == (200, 2)
    workers[0].assert_sound()


def test_a_player_who_returns_on_another_worker_finds_all_as_it_was(workers, player):
    player.post("/account/sign-up", username="Mei", password=PASSWORD)
    player.deal("first")
    balance = re.search(r'data-balance-cents="\d+"', page_of(player, "/baccarat"))[0]

    by_cookie, by_password = copy.copy(player), Visitor(workers[0].origin)
    by_cookie.origin = workers[0].origin
    by_password.post("/account/sign-in", username="Mei", password=PASSWORD)
    for returned in (by_cookie, by_password):
        page = page_of(returned, "/baccarat")
        assert [part in page for part in (player.owner, player.commitment, balance)] == [True] * 3

    with player.socket() as socket:
        synced(socket)
        by_cookie.deal("first")
        assert by_cookie.nonce() == 1
        by_cookie.deal("second")
        assert hear(socket)["type"] == "changed"
        assert len(ask(socket, type="sync", cursor=0)["beads"]) == 2
    workers[1].assert_sound()
