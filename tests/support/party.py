"""Programs that keep playing in a room through faults, and check that each round holds just what they were told."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from casino.baccarat.tournament import FEWEST_HANDS
from fairness.stream import commitment
from tests.support.api_player import ApiPlayer, stakes
from tests.support.room_players import seats_in_a_new_room

LAYOUTS = [{"banker": 150_00}, {"player": 100_00, "tie": 5_00}]


class Party:
    """Two seats at a shoe table, which play a short tournament, then a round for Coins, and so on."""

    def __init__(self, origin):
        self._seats = seats_in_a_new_room(*(ApiPlayer(origin) for _ in LAYOUTS))
        self._host = self._seats[0]
        self.tournaments = self._rounds = self._coin_deals = 0

    @contextmanager
    def playing(self):
        """Play on a thread. On leaving, finish the tournament that is under way."""
        enough = threading.Event()

        def keep_playing():
            while not (enough.is_set() and self.tournaments):
                self._play_tournament()
                self._coin_deals += self._play_round({seat: {"banker": 100} for seat in self._seats})

        with ThreadPoolExecutor(1) as pool:
            playing = pool.submit(keep_playing)
            try:
                yield self
            finally:
                enough.set()
        playing.result()
        assert sum(len(seat.player.exported("room_deal", "room-export")) for seat in self._seats) == self._coin_deals

    def setbacks(self, status):
        return sum(seat.player.setbacks[status] for seat in self._seats)

    def _play_tournament(self):
        start = {"hands": FEWEST_HANDS, "table": "classic"}
        _ask(self._host, "POST", "/tournament", start, or_refused_as="tournament_under_way")
        self.tournaments += 1
        for hand in range(FEWEST_HANDS):
            self._play_round(dict(zip(self._seats, LAYOUTS, strict=True)))
            told = _ask(self._host)["tournament"]
            assert (told["number"], told["played"]) == (self.tournaments, hand + 1)
        assert told["state"] == "finished"

    def _play_round(self, layouts):
        """Return how many seats played. After a long outage a seat is away, and so may miss the round."""
        number, placed = self._rounds, {}
        for seat, layout in layouts.items():
            move = {"round": number, "ready": True, **stakes(**layout)}
            if _ask(seat, "POST", "/wagers", move, or_refused_as="not_in_round"):
                placed[seat] = layout
        for seat in placed:
            share, seat.share = seat.share, secrets.token_hex(32)
            move = {"round": number, "share": share, "next_share_hash": commitment(seat.share)}
            # The last share deals the round, so a repeat of it comes too late.
            _ask(seat, "POST", "/share", move, or_refused_as="round_over")
        played = {
            bet["seat"]: {wager["spot"]: wager["stake_cents"] for wager in bet["wagers"]}
            for bet in _ask(self._host, path=f"/rounds/{number}")["bets"]
            if not bet["dropped"]
        }
        assert played == {seat.seat: layout for seat, layout in placed.items()}
        self._rounds += 1
        return len(placed)


def _ask(seat, method="GET", path="", body=None, *, or_refused_as=None):
    """Repeat a request until it is answered. Return the answer, or None for the refusal that is allowed."""
    answer = seat.player.until_answered(lambda: seat.ask(method, path, body))
    assert answer.ok or answer.json()["code"] == or_refused_as, answer.text
    return answer.json() if answer.ok else None
