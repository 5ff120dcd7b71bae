"""Players in a real server's rooms: programs that use the API, and pages that hold a socket."""

import json
import secrets
from contextlib import contextmanager

from fairness.stream import commitment
from tests.support.api_player import ApiPlayer, stakes
from tests.support.browserless import hear


def make_room(player):
    """Return the code of a new room. Its clock is the longest, so that only the test runs it out."""
    return player.ask("POST", "rooms", {"betting_seconds": 60}).json()["code"]


class ApiSeat:
    """A program that sits down in a room, and keeps its own shares."""

    def __init__(self, player, code):
        self.player, self.code, self.share = player, code, secrets.token_hex(32)
        self.name = secrets.token_hex(4)
        self.seat = self._move("seat", name=self.name, share_hash=commitment(self.share))["my_seat"]

    def ask(self, method="GET", path="", body=None):
        return self.player.ask(method, f"rooms/{self.code}{path}", body)

    def _move(self, path, **body):
        answer = self.ask("POST", f"/{path}", body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def try_to_bet(self, **cents_by_spot):
        return self.ask("POST", "/wagers", {"round": 0, **stakes(**cents_by_spot)})

    def join_in(self, *, number=0, ready=False, **cents_by_spot):
        """Place wagers and send the share."""
        self._move("wagers", round=number, ready=ready, **stakes(**cents_by_spot or {"banker": 1000}))
        following = secrets.token_hex(32)
        self._move("share", round=number, share=self.share, next_share_hash=commitment(following))
        self.share = following

    def deals(self):
        """Return the player's deals in every room."""
        return self.player.ask("GET", "room-bets").json()["deals"]


def seats_in_a_new_room(*players):
    code = make_room(players[0])
    return [ApiSeat(player, code) for player in players]


def program_of(visitor):
    return ApiPlayer(visitor.origin, visitor.new_token())


class RoomPage:
    """A room's socket, which keeps the newest state that it has been pushed."""

    def __init__(self, socket):
        self.socket, self.room, self.endings = socket, None, []
        self.until(lambda room: room)

    def _hear(self):
        message = hear(self.socket)
        if message["type"] == "room":
            self.room = message["room"]
            self.endings += filter(None, [message["ending"]])
        return message

    def until(self, is_awaited):
        while not is_awaited(self.room):
            self._hear()
        return self.room

    def ask(self, message):
        self.socket.send(json.dumps(message))
        while (answer := self._hear())["type"] in ("room", "reaction", "cue", "peel", "changed", "notice"):
            pass
        return answer

    def sit(self, name):
        """Return the share behind the seat's commitment."""
        share = secrets.token_hex(32)
        assert self.ask({"type": "sit", "name": name, "shareHash": commitment(share)})["type"] == "done"
        self.until(lambda room: room["my_seat"])
        return share


@contextmanager
def room_page(visitor, code):
    with visitor.socket(room=code) as socket:
        yield RoomPage(socket)
