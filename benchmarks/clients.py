"""Players for the benchmarks. They write HTTP by hand, because a library would take processor time from the server."""

import asyncio
import json
import re
import secrets
from collections.abc import Mapping
from typing import NamedTuple, Self
from urllib.parse import urlencode, urlsplit

from casino.baccarat.spots import Spot
from casino.baccarat.tables import DEFAULT_TABLE

# Each deal stakes the table's minimum on two spots, so that nobody runs out of Coins.
STAKES_CENTS = {"banker": 100, "player_pair": 100}


class Answer(NamedTuple):
    status: int
    head: str
    body: bytes


class Client:
    """One kept-alive connection. `play` is the request to be timed, and says whether it succeeded."""

    units_per_request = 1

    def __init__(self, origin: str) -> None:
        self.origin, self._address = origin, urlsplit(origin)
        self.headers = {"Host": self._address.netloc}

    async def connect(self) -> None:
        self._reader, self._writer = await asyncio.open_connection(self._address.hostname, self._address.port)

    def close(self) -> None:
        self._writer.close()

    async def ask(self, target: str, body: str = "", headers: Mapping[str, str] = {}) -> Answer:
        lines = [f"{name}: {value}\r\n" for name, value in {**self.headers, **headers}.items()]
        self._writer.write(f"{target} HTTP/1.1\r\n{''.join(lines)}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        length = int(_find(r"(?i)content-length: (\d+)", head))
        return Answer(int(head[9:12]), head, await self._reader.readexactly(length))

    async def set_up_player(self) -> Self:
        return self

    async def play(self) -> bool:
        return (await self.ask("GET /")).status == 200


class ApiPlayer(Client):
    _wagers = [{"spot": spot, "stake_cents": cents} for spot, cents in STAKES_CENTS.items()]
    _target, _body = "POST /api/baccarat/deals", json.dumps({"wagers": _wagers})

    async def set_up_player(self) -> Self:
        await self.connect()
        self.headers["Content-Type"] = "application/json"
        token = json.loads((await self.ask("POST /api/guests", '{"adult": true}')).body)["token"]
        self.close()
        return self.use_token(token)

    def use_token(self, token: str) -> Self:
        self.token = token
        self.headers |= {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        return self

    def at(self, table: str) -> Self:
        self._body = json.dumps(json.loads(self._body) | {"table": table})
        return self

    async def play(self) -> bool:
        return await self._post() is not None

    async def _post(self) -> bytes | None:
        answer = await self.ask(self._target, self._body, {"Idempotency-Key": secrets.token_hex(16)})
        return answer.body if answer.status == 201 else None


class RunPlayer(ApiPlayer):
    units_per_request = 1000
    _target = "POST /api/baccarat/runs"
    _body = json.dumps({"wagers": [{"spot": spot, "stake_cents": 20} for spot in STAKES_CENTS], "deals": 1000})

    async def play(self) -> bool:
        return (await self._post() or b"").count(b'"nonce"') == self.units_per_request


class ChangingRunPlayer(RunPlayer):
    """Plays the slowest kind of run: eight spots, with stakes that keep changing, so that no cache helps."""

    _side_bets = tuple(spot for spot in DEFAULT_TABLE.spots if spot not in (Spot.PLAYER, Spot.BANKER))
    _rule = {"when": "every", "count": 1, "of": "deals", "then": "add", "stake_cents": 2}

    async def play(self) -> bool:
        # Most of the stake is on Banker, whose edge is small, so that the Coins last.
        wagers = [{"spot": spot, "stake_cents": 1 + secrets.randbelow(3)} for spot in self._side_bets]
        wagers.append({"spot": Spot.BANKER, "stake_cents": 100 + secrets.randbelow(100)})
        self._body = json.dumps({"wagers": wagers, "deals": self.units_per_request, "strategy": [self._rule]})
        return await super().play()


class TablePlayer(Client):
    """A player who sends the same requests as the table's script."""

    _path = "/baccarat"

    async def set_up_player(self) -> Self:
        await self.connect()
        self.headers["Content-Type"] = "application/x-www-form-urlencoded"
        cookies: dict[str, str] = {}
        for target in ("GET /baccarat", "POST /baccarat/confirm-age", "GET /baccarat"):
            answer = await self.ask(target)
            cookies |= dict(re.findall(r"(?i)set-cookie: (\w+)=(\w+)", answer.head))
            self.headers["Cookie"] = "; ".join(map("=".join, cookies.items()))
            self.headers["X-CSRFToken"] = cookies["csrftoken"]
        self.owner = _find(r'"owner": "([^"]+)"', answer.body.decode())
        self._commitment = _find(r"data-commitment>(\w+)", answer.body.decode())
        self.headers |= {"HX-Request": "true", "Origin": self.origin, "Accept-Encoding": "gzip"}
        self.close()
        return self

    async def play(self) -> bool:
        form = {spot: str(cents // 100) for spot, cents in STAKES_CENTS.items()}
        form |= {"request_key": secrets.token_hex(16), "server_seed_hash": self._commitment}
        return (await self.ask(f"POST {self._path}", urlencode(form))).status == 200


class ShoePlayer(TablePlayer):
    _path = "/baccarat/classic"


class PageReader(TablePlayer):
    """Opens the table's page, after a few deals."""

    _deals = 10

    async def set_up_player(self) -> Self:
        await super().set_up_player()
        await self.connect()
        for _ in range(self._deals):
            await super().play()
        self.close()
        del self.headers["HX-Request"]
        return self

    async def play(self) -> bool:
        return (await self.ask(f"GET {self._path}")).status == 200


class FullPageReader(PageReader):
    """After this many deals, the page's roads and charts are as full as they get."""

    _deals = 500


def _find(pattern: str, text: str) -> str:
    if found := re.search(pattern, text):
        return found[1]
    raise ConnectionError(f"An answer has no {pattern}.")
