"""Fifty stalled or abandoned downloads, and as many uploads."""

from contextlib import ExitStack, suppress

from tests.support.api_player import ApiPlayer, Load
from tests.support.programs import slow_reader

CLIENTS = 50
# An export of 4.5 MB, so fifty that were kept in memory would take over twice what the test allows.
DEALS = 5_000
BODIES = [
    b"Content-Length: 60000\r\n\r\n" + b" " * 59_000,
    b"Transfer-Encoding: chunked\r\n\r\nea60\r\n" + b" " * 59_000,
    b"Content-Length: 900000000\r\n\r\n" + b" " * 8_000_000,
    b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + b" " * 8_000_000,
]


def stall(stack, site, token):
    """Downloads of which the start is read, and uploads that never end."""

    def connect(request):
        client = stack.enter_context(slow_reader(site.port))
        with suppress(ConnectionError):
            client.sendall(request)
        return client

    head = f" HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n".encode()
    for number in range(CLIENTS):
        assert connect(b"GET /api/export" + head + b"\r\n").recv(15) == b"HTTP/1.1 200 OK"
        connect(b"POST /api/baccarat/deals" + head + BODIES[number % len(BODIES)])


def test_deals_go_on_and_memory_stays_flat(site):
    hoarder = ApiPlayer(site.origin, site.guest_with_history(DEALS))
    load, megabytes = Load(site.origin), []
    with load.playing():
        before = site.resident_megabytes()
    for _ in range(3):
        with ExitStack() as stalled:
            stall(stalled, site, hoarder.token)
            with load.playing():
                pass
            # Downloads take turns, so by the end of this one any that was not held back has been made whole.
            assert len(hoarder.exported("deal")) == DEALS
            megabytes.append(site.resident_megabytes())
    assert (max(megabytes) - before < 100, megabytes[2] - megabytes[1] < 20) == (True, True), (before, megabytes)
    assert (load.setbacks(0), load.setbacks(503), " ERROR " in site.output()) == (0, 0, False)
    site.assert_sound(*load.players)
