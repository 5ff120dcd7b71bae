"""What the server itself refuses, before the application sees it."""

import json
import select
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest
import requests
from websockets.exceptions import ConnectionClosed

from tests.support.browserless import Visitor, ask, close_code
from tests.support.programs import Server, eventually, serving

LIMIT = 65_536


def answer_to(origin, start_of_request):
    with socket.create_connection(("127.0.0.1", urlsplit(origin).port), 30) as client:
        client.sendall(start_of_request)
        return client.makefile("rb").read()


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 65537\r\n\r\n",
        b"Content-Length: 99999999999999\r\nExpect: 100-continue\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nffffffff\r\n" + b" " * (LIMIT + 1),
        b"Transfer-Encoding: chunked\r\n\r\n" + b"1\r\n \r\n" * (LIMIT + 1),
        b"Transfer-Encoding: chunked\r\n\r\n10001\r\n" + b" " * (LIMIT + 1) + b"\r\n0\r\n\r\nGET / HTTP/1.1\r\n\r\n",
    ],
    ids=["no body sent", "asking first", "one endless chunk", "small chunks", "with a request behind it"],
)
def test_a_long_body_is_refused_before_it_ends(origin, rest):
    head, body = answer_to(origin, b"POST /api/guests HTTP/1.1\r\nHost: 127.0.0.1\r\n" + rest).split(b"\r\n\r\n")
    assert (head[:12], json.loads(body)["code"]) == (b"HTTP/1.1 413", "body_too_large")


@pytest.mark.parametrize("form", [bytes, lambda body: iter([body[:9], body[9:]])], ids=["whole", "chunked"])
def test_the_limit_is_exact(origin, form):
    bodies = (b'{"adult": true}'.ljust(length) for length in (LIMIT, LIMIT + 1, 10_000_000))
    assert [requests.post(f"{origin}/api/guests", data=form(body)).status_code for body in bodies] == [201, 413, 413]


def test_only_recorded_shoes_may_be_longer(origin):
    headers = {"Accept-Language": "ja"}
    page = requests.post(
        f"{origin}/lab/shoes", files={"shoes": (None, ("BP" * 100 + "\n") * 400 + "X")}, headers=headers
    )
    assert (page.status_code, "401行目" in page.text) == (422, True)
    start = b"POST /api/baccarat/backtests?x HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 11534337\r\n\r\n"
    assert b"more than 5 MB" in answer_to(origin, start)


def test_a_process_holds_only_so_many_uploads(origin):
    start = b"POST /lab/shoes HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 11000000\r\n\r\n"
    with ExitStack() as stack:
        address = ("127.0.0.1", urlsplit(origin).port)
        clients = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(7)]
        for client in clients:
            client.sendall(start + bytes(10_000_000))
        refused, _, _ = select.select(clients, [], [], 30)
        assert refused[0].recv(12) == b"HTTP/1.1 429"
        assert requests.post(f"{origin}/api/guests", json={"adult": True}).status_code == 201


def test_answered_uploads_do_not_pile_up_in_memory(tmp_path):
    with Server(tmp_path) as server:
        sizes = []
        for _ in range(12):
            requests.post(f"{server.origin}/lab/shoes", files={"shoes_file": "BXB\n" + "B" * 5_000_000})
            sizes.append(server.resident_megabytes())
    # Each one that is not freed adds over 50 MB.
    assert min(sizes[-4:]) - max(sizes[:4]) < 100


def test_one_very_long_header_is_answered(origin):
    assert answer_to(origin, b"GET / HTTP/1.1\r\nCookie: " + b"x" * 17_000 + b"\r\n\r\n").startswith(b"HTTP/1.1 400")


def test_pages_and_the_table_are_told_in_their_own_form(origin):
    page, line = (
        requests.post(f"{origin}/verify", data={"x": "x" * LIMIT}, headers={"HX-Request": asked})
        for asked in (None, "true")
    )
    assert (page.status_code, "<h1" in page.text, "at most 65,536 bytes" in page.text) == (413, True, True)
    assert (line.status_code, line.text) == (413, "A request's body has at most 65,536 bytes.")


def test_a_socket_that_sends_pings_and_reads_nothing_is_cut_off(origin):
    visitor = Visitor(origin)
    cookies = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
    with socket.create_connection(("127.0.0.1", urlsplit(origin).port), 60) as client:
        client.sendall(
            f"GET /baccarat/socket?table=single-deck&owner={visitor.owner} HTTP/1.1\r\nHost: {urlsplit(origin).netloc}"
            f"\r\nOrigin: {origin}\r\nCookie: {cookies}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert client.recv(1000).startswith(b"HTTP/1.1 101")
        with pytest.raises(ConnectionError):
            client.sendall((b"\x89\xfd" + bytes(4 + 125)) * 400_000)


def test_a_player_has_twenty_sockets_at_most(tmp_path):
    def is_seated(visitor):
        with visitor.socket() as socket, suppress(ConnectionClosed):
            return ask(socket, type="sync", cursor=0)
        return None

    with serving(tmp_path, GANBATE_RATE_LIMITS="on") as origin, ExitStack() as stack:
        visitor = Visitor(origin)
        tabs = [stack.enter_context(visitor.socket()) for _ in range(21)]
        assert close_code(tabs[20]) == 4409
        assert all(ask(tab, type="sync", cursor=0)["type"] == "update" for tab in tabs[:20])
        assert is_seated(Visitor(origin))
        tabs[0].close()
        assert eventually(lambda: is_seated(visitor))
