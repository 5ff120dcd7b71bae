"""Two sites on one Redis."""

import asyncio

from ganbate.live.relay import Relay
from tests.support.daemons import Redis


def test_a_site_hears_its_own_workers_and_no_other_database():
    async def hear(url):
        heard = asyncio.Queue()
        Relay(f"{url}/0", {"room.1"}, lambda group, event: heard.put_nowait(event["type"]), {})
        # A URL with no number means database 0.
        own, other = Relay(url, set(), print, {}), Relay(f"{url}/1", set(), print, {})
        found = []
        async with asyncio.timeout(30):
            # The first takes a moment to subscribe, so both sites speak until it has heard several events.
            while len(found) < 6:
                other.publish("room.1", {"type": "other"})
                own.publish("room.1", {"type": "own"})
                await asyncio.sleep(0.02)
                found += [heard.get_nowait() for _ in range(heard.qsize())]
        return set(found)

    with Redis() as redis:
        assert asyncio.run(hear(redis.url)) == {"own"}
