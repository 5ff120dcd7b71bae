"""Rate limits: how often one player or address may ask for something."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext
from limits import RateLimitItemPerMinute
from limits.storage import RedisStorage

from ganbate.refusals import BusyError

MAX_LOCAL_COUNTS = 100_000
# A deal is waiting, so Redis gets one short try, and after a failure it is left alone for a while.
REDIS_TIMEOUT_SECONDS = 0.25
REDIS_REST_SECONDS = 5
# This counts a request and returns the time left in one round trip. The library's own calls would take three.
_COUNT_SCRIPT = b"""
local count = redis.call("incr", KEYS[1])
if count == 1 then redis.call("expire", KEYS[1], ARGV[1]) end
return {count, redis.call("pttl", KEYS[1])}
"""

logger = logging.getLogger(__name__)


class _Count(NamedTuple):
    allowed: bool
    left: int
    most: int
    span_seconds: int
    ends_at: float

    @property
    def seconds(self) -> int:
        return min(max(1, ceil(self.ends_at - time.monotonic())), self.span_seconds)


# A request may run more than once. Its counts are kept in its environ under this key, so that it is counted once.
COUNTED = "ganbate.counted"
# This holds the current request's counts. It is unset while a socket's message is handled.
_counted: ContextVar[dict[str, _Count]] = ContextVar("counted")


def tell_rate_left(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that adds the RateLimit headers, for whichever of the request's limits has the least left."""

    def middleware(request: HttpRequest) -> HttpResponse:
        counted: dict[str, _Count] = request.META.get(COUNTED, {})
        token = _counted.set(counted)
        try:
            response = respond(request)
        finally:
            _counted.reset(token)
        if counted:
            tightest = min(counted.values(), key=lambda rate: (rate.left, -rate.seconds))
            response["RateLimit-Limit"] = tightest.most
            response["RateLimit-Remaining"] = tightest.left
            response["RateLimit-Reset"] = tightest.seconds
        return response

    return middleware


@dataclass(frozen=True, slots=True)
class RateLimit:
    things: str  # This is part of the counter's key, so it is never translated.
    most: int
    minutes: int
    heading: str = field(default=gettext_noop("Too many tries"), compare=False)

    def count_player(self, player_id: int) -> None:
        self._count(f"player:{player_id}", by_address=False)

    def count_address(self, request: HttpRequest) -> None:
        self._count(f"address:{_network_of(request.META['REMOTE_ADDR'])}", by_address=True)

    def _count(self, key: str, *, by_address: bool) -> None:
        """Count one, and raise BusyError past the limit."""
        if not settings.RATE_LIMITS:
            return
        counted, key = _counted.get({}), f"{self.things}:{key}"
        if key not in counted:
            rate = RateLimitItemPerMinute(self.most, self.minutes)
            count, ends_at = _limiter().hit(rate.key_for(key), rate.get_expiry())
            counted[key] = _Count(count <= self.most, max(0, self.most - count), self.most, rate.get_expiry(), ends_at)
        if not counted[key].allowed:
            wait = counted[key].seconds
            raise BusyError("rate_limited", f"{self._stated(by_address)} {_when_to_retry(wait)}", retry_seconds=wait)

    def _stated(self, by_address: bool) -> str:
        if by_address:
            # Translators: The heading is such as “Too many deals”. The address is an IP address.
            limit = ngettext(
                "%(heading)s: the limit is %(most)s a minute from one address.",
                "%(heading)s: the limit is %(most)s in %(minutes)s minutes from one address.",
                self.minutes,
            )
        else:
            limit = ngettext(
                "%(heading)s: the limit is %(most)s a minute for one player.",
                "%(heading)s: the limit is %(most)s in %(minutes)s minutes for one player.",
                self.minutes,
            )
        return limit % {"heading": _(self.heading), "most": f"{self.most:,}", "minutes": self.minutes}


GUESTS = RateLimit("new guests", 100, 10, gettext_noop("Too many new guests"))
SIGN_UPS = RateLimit("sign-ups", 30, 10, gettext_noop("Too many sign-ups"))
ACCOUNT_FORMS = RateLimit("sign-ins and account changes", 120, 1, gettext_noop("Too many sign-ins and account changes"))
RESET_MAILS = RateLimit("reset mails", 10, 60, gettext_noop("Too many reset mails"))
DEALS = RateLimit("deals", 1200, 1, gettext_noop("Too many deals"))
RUNS = RateLimit("runs", 60, 1, gettext_noop("Too many runs"))
ROTATIONS = RateLimit("rotations", 60, 1, gettext_noop("Too many rotations"))
DRY_RUNS = RateLimit("dry runs", 20, 1, gettext_noop("Too many dry runs"))
SIMULATIONS = RateLimit("simulations", 30, 1, gettext_noop("Too many simulations"))
IMPORTS = RateLimit("imports", 60, 1, gettext_noop("Too many imports"))
EXPORTS = RateLimit("exports", 30, 1, gettext_noop("Too many exports"))
ROOMS = RateLimit("new rooms", 20, 10, gettext_noop("Too many new rooms"))
JOIN_CODES = RateLimit("room codes", 100, 10, gettext_noop("Too many room codes"))
ROOM_MOVES = RateLimit("moves in rooms", 300, 1, gettext_noop("Too many moves in rooms"))
# Shares are counted apart from other moves, so that a player who places chips too fast can still send their share.
SHARES = RateLimit("shares", 300, 1, gettext_noop("Too many shares"))
REACTIONS = RateLimit("reactions", 20, 1, gettext_noop("Too many reactions"))


class _Limiter:
    """Counts in Redis, or in this process if there is no Redis or it is out of reach."""

    def __init__(self) -> None:
        self._redis = redis_storage() if settings.REDIS_URL else None
        self._script = self._redis.get_connection().register_script(_COUNT_SCRIPT) if self._redis else None
        self._down_until = 0.0
        # The library's memory storage has no bound, and scans every count each 10 ms. This holds each key's count and
        # when it ends, with the least recently used first.
        self._local: OrderedDict[str, tuple[int, float]] = OrderedDict()
        self._lock = threading.Lock()

    def hit(self, key: str, span_seconds: int) -> tuple[int, float]:
        """Count one request. Return the count so far, and the time at which it starts again."""
        if self._redis and self._script and time.monotonic() >= self._down_until:
            try:
                count, milliseconds = self._script([self._redis.prefixed_key(key)], [span_seconds])
            except Exception as error:
                if not self._down_until:
                    logger.warning("Redis is out of reach, so rates are counted in this process: %s", error)
                self._down_until = time.monotonic() + REDIS_REST_SECONDS
            else:
                self._down_until = 0.0
                return count, time.monotonic() + milliseconds / 1000
        with self._lock:
            now, local = time.monotonic(), self._local
            count, ends_at = local.pop(key, (0, now))
            local[key] = (count + 1, ends_at) if ends_at > now else (1, now + span_seconds)
            while len(local) > MAX_LOCAL_COUNTS or next(iter(local.values()))[1] <= now:
                local.popitem(last=False)
            return local[key]


_limiter = cache(_Limiter)


def redis_storage() -> RedisStorage:
    timeout = REDIS_TIMEOUT_SECONDS
    return RedisStorage(
        settings.REDIS_URL, key_prefix="ganbate.rate", socket_timeout=timeout, socket_connect_timeout=timeout
    )


def _network_of(address: str) -> str:
    """Return the address, or for IPv6 its /64, because one household has a whole /64."""
    parsed = ip_address(address.partition("%")[0])
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
    return address


def _when_to_retry(seconds: int) -> str:
    if seconds > 90:
        minutes = ceil(seconds / 60)
        return ngettext("Try again in a minute.", "Try again in %(count)s minutes.", minutes) % {"count": minutes}
    return ngettext("Try again in a second.", "Try again in %(count)s seconds.", seconds) % {"count": seconds}
