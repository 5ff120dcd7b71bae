"""A room's socket, on a server with its limits on."""

import sqlite3
import time
from contextlib import ExitStack, closing

import pytest

from casino.rooms.audience import MAX_SCREENS, MAX_WATCHERS, POLL_SECONDS
from casino.rooms.state import SEATS
from fairness.stream import commitment
from ganbate.web import rate_limits
from tests.support.browserless import Visitor, close_code, hear
from tests.support.programs import Server, eventually
from tests.support.room_players import make_room, program_of, room_page
from tests.support.room_screens import screen_page, screen_socket
from tests.support.sites import HOOKS

HASH = "a" * 64


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rooms")
    with Server(folder, GANBATE_RATE_LIMITS="on", PYTHONPATH=HOOKS, GANBATE_TEST_QUERIES=folder / "queries") as running:
        yield running
    assert " ERROR " not in running.output()


@pytest.fixture
def host(server):
    return Visitor(server.origin)


@pytest.fixture
def code(host):
    return make_room(program_of(host))


def wagers(share, **changes):
    usual = {"type": "wagers", "round": 0, "stakes": {"banker": 100}, "ready": False, "shareHash": commitment(share)}
    return usual | changes


def share_message(share, **changes):
    return {"type": "share", "round": 0, "share": share, "nextShareHash": HASH} | changes


def until_quiet(server):
    """Wait until the sockets make no query for longer than a room takes to poll. Return their queries so far."""
    queries = server.data_dir / "queries"

    def stays_quiet():
        before = queries.read_text()
        time.sleep(1.5 * POLL_SECONDS)
        return queries.read_text() == before and before

    return eventually(stays_quiet, 20)


def test_watchers_are_limited_but_a_seat_always_gets_in(server, host, code):
    with room_page(host, code) as page:
        page.sit("Ana")
    *watchers, last = (Visitor(server.origin) for _ in range(MAX_WATCHERS + len(SEATS)))

    def gets_in(visitor):
        with visitor.socket(room=code) as socket:
            return hear(socket)["type"] == "room"

    with ExitStack() as stack:
        sockets = [stack.enter_context(watcher.socket(room=code)) for watcher in watchers]
        assert {hear(socket)["type"] for socket in sockets} == {"room"}
        with last.socket(room=code) as socket:
            assert ("as many watchers" in hear(socket)["detail"], close_code(socket)) == (True, 4423)
        assert (gets_in(host), gets_in(watchers[0])) == (True, True)
        sockets[0].close()
        eventually(lambda: gets_in(last))


def test_a_screen_only_watches_and_is_turned_out_with_the_watchers(server, host, code):
    with room_page(host, code) as page, ExitStack() as stack:
        share = page.sit("Ana")
        screen, *_others = (stack.enter_context(screen_page(server.origin, code)) for _ in range(MAX_SCREENS))
        with screen_socket(server.origin, code) as one_too_many:
            assert close_code(one_too_many) == 4423
        moves = [wagers(share), {"type": "close"}, {"type": "cue", "round": 0, "step": 2**60}, [], None]
        assert {screen.ask(move)["code"] for move in moves} == {"invalid_message"}
        assert screen.ask({"type": "round", "number": 0})["code"] == "not_found"
        assert screen.ask({"type": "roads"}) == {"type": "roads", "beads": [], "lastDealt": -1}
        screen.ask({"type": "ping", "present": True})
        page.until(lambda room: room["pace"]["has_screen"])
        page.ask({"type": "replace-link", "code": code})
        assert close_code(screen.socket) == 4404
        assert page.until(lambda room: not room["pace"]["has_screen"])["code"] != code
    with screen_socket(server.origin, code) as stale:
        assert (hear(stale)["final"], close_code(stale)) == (True, 4404)


def test_reactions_are_limited_and_use_up_no_move(host, code):
    with room_page(host, code) as page:
        share = page.sit("Ana")
        answers = [page.ask({"type": "react", "reaction": "luck"}) for _ in range(41)]
        assert {answer.get("code") for answer in answers[: rate_limits.REACTIONS.most]} == {None}
        assert "rate_limited" in {answer.get("code") for answer in answers}
        assert page.ask(wagers(share))["type"] == "done"


def test_a_seat_that_has_run_out_of_moves_can_still_send_its_share(host, code):
    program = program_of(host)
    with room_page(host, code) as page:
        share = page.sit("Ana")
        page.ask(wagers(share))

        def runs_out():
            while program.ask("DELETE", "rooms/nowhere/seat").status_code != 429:
                pass
            return page.ask(wagers(share)).get("code") == "rate_limited"

        eventually(runs_out)
        assert page.ask(share_message(share))["type"] == "done"


def test_a_replaced_link_keeps_the_seats_and_turns_watchers_out(server, host, code):
    friend, watcher = Visitor(server.origin), Visitor(server.origin)
    with room_page(host, code) as hosts, room_page(friend, code) as friends, room_page(watcher, code) as watchers:
        friends.sit("Ben")
        watchers.until(lambda room: room["seats"])
        assert friends.ask({"type": "replace-link", "code": code})["code"] == "not_host"
        assert hosts.ask({"type": "replace-link", "code": code})["type"] == "done"
        new_code = friends.until(lambda room: room["code"] != code)["code"]
        while (told := hear(watchers.socket))["type"] == "room":
            assert told["room"]["code"] == code
        assert (told["type"], close_code(watchers.socket)) == ("closing", 4404)
    with watcher.socket(room=code) as socket:
        assert close_code(socket) == 4404
    with room_page(friend, code) as old, room_page(watcher, new_code) as new:
        assert (old.room["code"], old.room["my_seat"], new.room["my_seat"]) == (new_code, 1, None)


@pytest.mark.parametrize("unknown", ["nowhere", "%00", "%ff"])
def test_a_code_of_no_room_is_turned_away(host, unknown):
    with host.socket(room=unknown) as socket:
        assert close_code(socket) == 4404


def test_a_bad_message_is_refused_and_the_socket_lives(host, code):
    with room_page(host, code) as page:
        share = page.sit("Ana")
        bad = [
            (None, "invalid_message"),
            ({"type": ["wagers"]}, "invalid_message"),
            ({"type": "sync", "after": 2**70}, "invalid_message"),
            ({"type": "ping", "present": 1}, "invalid_message"),
            ({"type": "react", "reaction": "<b>"}, "invalid_message"),
            ({"type": "round", "number": 0}, "not_found"),
            ({"type": "round", "number": -(2**70)}, "not_found"),
            ({"type": "sit", "name": "\0", "shareHash": HASH}, "invalid_text"),
            ({"type": "sit", "name": "\ud800", "shareHash": HASH}, "invalid_text"),
            ({"type": "sit", "name": "Ana", "shareHash": "\ud800"}, "invalid_commitment"),
            ({"type": "replace-link", "code": "\0"}, "link_replaced"),
            (wagers(share, round=2**70), "round_not_begun"),
            (wagers(share, stakes={"dragon": 100}), "unknown_spot"),
            *((wagers(share, stakes={"tie": stake}), "invalid_stake") for stake in (True, 1.5, "9", [], -1, 2**70)),
            (wagers(share, stakes={"tie": 0}), "below_minimum"),
            (wagers(share, shareHash=""), "seat_elsewhere"),
            (share_message("\ud800" * 64), "invalid_share"),
            (share_message(share), "round_waiting"),
        ]
        assert [page.ask(message).get("code") for message, _ in bad] == [refusal for _, refusal in bad]
        assert page.ask({"type": "remove", "member": 2**70})["type"] == "done"
        assert page.ask(wagers(share))["type"] == "done"


def test_a_watcher_is_sent_no_secret(server, host, code):
    watcher = Visitor(server.origin)
    host.post("/account/sign-up", username="hidden-account", password="correct horse battery")
    with room_page(host, code) as page, watcher.socket(room=code) as socket:
        share = page.sit("Ana")
        page.ask(wagers(share, stakes={"tie": 123}))
        version = page.ask(share_message(share))["version"]
        before = [hear(socket)]
        while before[-1]["room"]["version"] < version:
            before.append(hear(socket))
        page.ask(wagers(share, stakes={"tie": 123}, ready=True))
        while not (after := hear(socket))["ending"]:
            before.append(after)
        page.until(lambda room: room["last_dealt"] == 0)
    assert share not in str(before)
    assert after["ending"]["round"]["server_seed"] not in str(before)
    assert "hidden-account" not in str([before, after])
    assert ["purse" in ending["html"] for ending in (page.endings[0], after["ending"])] == [True, False]


def test_a_deleted_players_seat_goes_though_their_page_was_closed(server, host, code):
    with room_page(host, code) as page:
        page.sit("Ana")
    with room_page(Visitor(server.origin), code) as page:
        until_quiet(server)
        assert [seat["name"] for seat in page.room["seats"]] == ["Ana"]
        host.post("/account/delete", understood="on")
        page.until(lambda room: not room["seats"])


def ping(page, *, present):
    assert page.ask({"type": "ping", "present": present}) == {"type": "done"}


def is_away(room):
    return room["seats"][0]["away"]


def test_a_hidden_pages_seat_is_away_at_once_and_its_share_does_not_bring_it_back(server, host, code):
    with room_page(host, code) as page, room_page(Visitor(server.origin), code) as watcher:
        share = page.sit("Ana")
        page.ask(wagers(share))
        ping(page, present=False)
        ping(page, present=True)
        version = watcher.until(lambda room: room["round"]["state"] == "betting")["version"]
        assert not is_away(watcher.room)
        ping(page, present=False)
        assert watcher.until(is_away)["version"] == version
        page.ask(share_message(share))
        assert is_away(watcher.until(lambda room: room["version"] > version))
        ping(page, present=True)
        watcher.until(lambda room: not is_away(room))


def test_a_silent_seat_goes_away_while_one_that_pings_stays_for_a_few_writes(server, host, code):
    queries = server.data_dir / "queries"
    with room_page(host, code) as silent, room_page(Visitor(server.origin), code) as pinging:
        pinging.sit("Ben")
        ping(pinging, present=True)
        silent.sit("Ana")
        before, pings = len(queries.read_text()), 0
        pinging.until(lambda room: len(room["seats"]) == 2)

        def ping_until_away():
            nonlocal pings
            pings += 1
            ping(pinging, present=True)
            return pinging.room["seats"][1]["away"]

        eventually(ping_until_away, 30)
        assert not is_away(pinging.room)
        assert 0 < queries.read_text()[before:].count("UPDATE") < pings / 5


def test_a_seat_that_has_run_out_of_moves_can_come_back_from_being_left_out(server, host, code):
    program = program_of(host)
    with room_page(host, code) as page:
        page.ask(wagers(page.sit("Ana")))
        assert page.ask({"type": "sync", "after": -1})["lastOwnRound"] is None
        with closing(sqlite3.connect(server.data_dir / "ganbate.sqlite3")) as database, database:
            its_room = "SELECT id FROM casino_room WHERE code = ?"
            database.execute(f"UPDATE casino_round SET closes_at = '2000-01-01' WHERE room_id = ({its_room})", [code])
        program.ask("GET", f"rooms/{code}")
        assert is_away(page.until(lambda room: room["my_unseating"] == "left_out"))
        assert page.ask({"type": "sync", "after": -1})["lastOwnRound"] == 0
        while program.ask("DELETE", "rooms/nowhere/seat").status_code != 429:
            pass
        page.sit("Ana")
        page.until(lambda room: not is_away(room))


def test_an_idle_room_makes_no_query(server, host, code):
    with room_page(host, code) as page:
        page.sit("Ana")
        assert "casino_room" in until_quiet(server)
