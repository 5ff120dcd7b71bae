"""A room's screen with no browser: a socket that has no cookies."""

from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.browserless import hear
from tests.support.room_players import RoomPage


class ScreenPage(RoomPage):
    leads = False

    def _hear(self):
        message = super()._hear()
        self.leads = message.get("leads", self.leads)
        return message


def screen_socket(origin, code):
    return connect(f"{origin.replace('http', 'ws')}/baccarat/socket?screen={code}", origin=origin, proxy=None)


@contextmanager
def screen_page(origin, code):
    with screen_socket(origin, code) as socket:
        yield ScreenPage(socket)


def next_of(kind, page):
    """Return the next message of a kind that a page's socket is sent."""
    while (message := hear(page.socket))["type"] != kind:
        pass
    return message
