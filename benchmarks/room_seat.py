"""A seat in a room, whose socket behaves as the page's does."""

import asyncio
import json
import random
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Self

from pydantic_core import from_json
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

from benchmarks.clients import STAKES_CENTS
from fairness.stream import commitment

ROUND_SECONDS = 15
# Wagers are sent at least this long before betting closes. If one is refused as late, the server was slow.
SPARE_SECONDS = 3
PATIENCE_SECONDS = 15
PING_SECONDS = 3

Message = dict[str, Any]


class Guest(NamedTuple):
    origin: str
    owner: str
    cookie: str


@dataclass(slots=True)
class Tally:
    errors: Counter[str] = field(default_factory=Counter)
    left_out: int = 0
    # For each room and round, this holds the seconds from the close of betting until every seat had the cards.
    waits: dict[tuple[str, int], float] = field(default_factory=dict)
    # These hold when each round's last share was sent, and when its cards reached the last seat.
    shared_at: dict[tuple[str, int], float] = field(default_factory=dict)
    seen_at: dict[tuple[str, int], float] = field(default_factory=dict)


class Seat:
    def __init__(self, guest: Guest, code: str, tally: Tally) -> None:
        self._guest, self._code, self._tally = guest, code, tally
        self._share = secrets.token_hex(32)
        self._room: Message = {}
        self._ending: Message = {}
        self._answers: asyncio.Queue[Message] = asyncio.Queue()
        self._news = asyncio.Event()
        self._asking = asyncio.Lock()

    @asynccontextmanager
    async def seated(self) -> AsyncIterator[Self]:
        origin, cookie = Origin(self._guest.origin), {"Cookie": self._guest.cookie}
        url = f"{origin.replace('http', 'ws')}/baccarat/socket?room={self._code}&owner={self._guest.owner}"
        async with connect(url, origin=origin, additional_headers=cookie, proxy=None, ping_interval=None) as socket:
            self._socket, listening = socket, asyncio.create_task(self._listen())
            await self._ask(type="sync", after=-1)
            await self._ask(type="sit", name=secrets.token_hex(4), shareHash=commitment(self._share))
            pinging = asyncio.create_task(self._keep_pinging())
            yield self
            pinging.cancel()
        await listening

    async def play(self, rounds: int, after_seconds: float) -> None:
        await asyncio.sleep(after_seconds)
        try:
            for number in range(rounds):
                async with asyncio.timeout(ROUND_SECONDS + PATIENCE_SECONDS):
                    await self._play_round(number)
        except (TimeoutError, ConnectionClosed) as error:
            self._tally.errors[repr(error)] += 1

    async def _play_round(self, number: int) -> None:
        """Change the wagers twice, and then send the share. The first seat starts the clock as soon as it can.

        The first seat is never ready, so it sends its share as the clock runs out, and every round lasts that long.
        """
        await self._until(lambda: bool(self._room.get("my_seat")) and self._room["round"]["number"] >= number)
        wagers = {"type": "wagers", "round": number, "shareHash": commitment(self._share)}
        layouts = [{"banker": STAKES_CENTS["banker"]}, STAKES_CENTS]
        if is_first := self._room["my_seat"] == 1:
            await self._ask(**wagers, stakes=layouts.pop(0), ready=False)
        await self._until(lambda: self._room["round"]["state"] == "betting" or self._room["last_dealt"] >= number)
        close = time.monotonic() + (self._room["seconds_left"] or 0)
        moments = sorted(random.uniform(time.monotonic(), close - SPARE_SECONDS) for _ in layouts)
        for moment, stakes in zip(moments, layouts, strict=True):
            await asyncio.sleep(moment - time.monotonic())
            await self._ask(**wagers, stakes=stakes, ready=not is_first and stakes is layouts[-1])
        if is_first:
            await asyncio.sleep(close - time.monotonic())
        await self.share_and_see(number)

    async def get_ready(self, number: int) -> None:
        """Bet and press Ready, but hold the share back."""
        await self._until(lambda: bool(self._room.get("my_seat")) and self._room["round"]["number"] >= number)
        await self._ask(type="wagers", round=number, shareHash=commitment(self._share), stakes=STAKES_CENTS, ready=True)

    async def share_and_see(self, number: int, after_seconds: float = 0) -> None:
        """Send the share, and wait for the cards."""
        await asyncio.sleep(after_seconds)
        held, self._share = self._share, secrets.token_hex(32)
        self._tally.shared_at[self._code, number] = time.monotonic()
        await self._ask(type="share", round=number, share=held, nextShareHash=commitment(self._share))
        await self._until(lambda: bool(self._ending) and self._ending["round"]["number"] >= number)

    async def _keep_pinging(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._ask(type="ping", present=True)
                await asyncio.sleep(PING_SECONDS)

    async def _ask(self, **message: object) -> None:
        async with self._asking, asyncio.timeout(PATIENCE_SECONDS):
            await self._socket.send(json.dumps(message))
            answer = await self._answers.get()
        if answer["type"] == "refused":
            self._tally.errors[answer["code"]] += 1

    async def _until(self, has_happened: Callable[[], bool]) -> None:
        while not has_happened():
            self._news.clear()
            await self._news.wait()

    async def _listen(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self._socket:
                message = from_json(text)
                if message["type"] == "room":
                    self._room = message["room"]
                    if message["ending"]:
                        self._note_ending(message["ending"])
                    self._news.set()
                elif message["type"] not in ("changed", "closing"):
                    self._answers.put_nowait(message)

    def _note_ending(self, ending: Message) -> None:
        self._ending, dealt, seat = ending, ending["round"], ending["my_seat"]
        wait = time.time() - datetime.fromisoformat(dealt["closes_at"]).timestamp()
        self._tally.waits[self._code, dealt["number"]] = wait  # The last seat's overwrites the others'.
        self._tally.seen_at[self._code, dealt["number"]] = time.monotonic()
        if not any(entry["seat"] == seat and entry["share"] for entry in dealt["roster"]):
            self._tally.left_out += 1
        elif not any(bet["seat"] == seat and not bet["dropped"] for bet in dealt["bets"]) or not ending["html"]:
            self._tally.errors["A seat's wagers were not played."] += 1
