"""A program that plays through the API, retries with its keys, and remembers what it was told."""

import json
import secrets
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle

import requests

from tests.support.programs import eventually


def stakes(**cents_by_spot):
    return {"wagers": [{"spot": spot, "stake_cents": cents} for spot, cents in cents_by_spot.items()]}


def as_exported(deal):
    return {name: value for name, value in deal.items() if name != "card_names"}


def assert_no_card_is_dealt_twice(deals):
    """Each hand of an eight-deck shoe must begin with just the cards that its earlier hands did not show."""
    seen = defaultdict(Counter)
    for deal in deals:
        if shoe := deal.get("shoe"):
            shown = seen[deal["table"], shoe["number"]]
            assert shoe["unseen"] == "".join(str(8 - shown[card]) for card in range(52))
            shown.update([*deal["player"]["cards"], *deal["banker"]["cards"], shoe["burn_card"]])


class ApiPlayer:
    def __init__(self, origin, token=None):
        self.origin = origin
        self.token = token or requests.post(f"{origin}/api/guests", json={"adult": True}).json()["token"]
        self.acknowledged = {}
        # Statuses that called for a retry; 0 stands for no answer.
        self.setbacks = Counter()
        self._threads = threading.local()

    @property
    def deal_count(self):
        return sum(map(len, self.acknowledged.values()))

    def use_in_this_thread(self, token):
        self._threads.token = token

    def ask(self, method, path, body=None, *, key=None):
        """Each thread keeps a connection of its own."""
        http = vars(self._threads).setdefault("http", None) or requests.Session()
        self._threads.http, http.trust_env = http, False
        token = getattr(self._threads, "token", self.token)
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
        return http.request(method, f"{self.origin}/api/{path}", json=body, headers=headers, timeout=120)

    def play_once(self, body, key):
        answer = self.ask("POST", "baccarat/runs" if "deals" in body else "baccarat/deals", body, key=key)
        if answer.status_code == 201:
            deals = answer.json().get("deals", [answer.json()])
            assert self.acknowledged.setdefault(key, deals) == deals, "One key was given two answers."
        return answer

    def play(self, body=None, key=None):
        """Ask for a deal, or with `deals` a run, until the site gives its answer."""
        body, key = body or stakes(banker=100), key or secrets.token_hex(8)
        return self.until_answered(lambda: self.play_once(body, key))

    def until_answered(self, request):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                if (answer := request()).status_code != 503:
                    return answer
                assert (answer.json()["code"], "Retry-After" in answer.headers) == ("database_unavailable", True)
                self.setbacks[503] += 1
            except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                self.setbacks[0] += 1
            time.sleep(0.2)
        raise TimeoutError("The site did not come back.")

    def rotate(self, client_seed="mine"):
        return self.ask("POST", "seeds/rotate", {"client_seed": client_seed})

    def exported(self, kind, path="export"):
        answer = requests.get(f"{self.origin}/api/{path}", headers={"Authorization": f"Bearer {self.token}"})
        return [record for record in map(json.loads, answer.text.splitlines()) if record.pop("type") == kind]

    def assert_history_is_as_acknowledged(self):
        told = [as_exported(deal) for deals in self.acknowledged.values() for deal in deals]
        assert told
        exported = self.exported("deal")
        assert sorted(exported, key=lambda deal: deal["id"]) == sorted(told, key=lambda deal: deal["id"])
        assert_no_card_is_dealt_twice(exported)


class Load:
    """Players who keep dealing. Half are at a shoe table. Half play runs, whose transactions last longer.

    With `flat_out` they never pause, so that a sudden fault is sure to find deals under way.
    """

    def __init__(self, origin, count=8, *, flat_out=False, within_rate_limits=False):
        self._pause = 0 if flat_out and not within_rate_limits else 0.1
        bodies = [stakes(banker=100)] + [{**stakes(player=10), "deals": 10}] * (not within_rate_limits)
        self._bodies = bodies + [body | {"table": "classic"} for body in bodies]
        self.players = [ApiPlayer(origin) for _ in range(count)]
        self._gate = threading.Lock()

    @contextmanager
    def playing(self):
        enough = threading.Event()

        def keep_playing(player, body):
            while not enough.wait(self._pause):
                with self._gate:
                    pass
                answer = player.play(body)
                assert answer.status_code == 201, answer.text

        with ThreadPoolExecutor(len(self.players)) as pool:
            self._playing = [pool.submit(keep_playing, *each) for each in zip(self.players, cycle(self._bodies))]
            try:
                self.wait_for_more_deals()
                yield self
                self.wait_for_more_deals()
            finally:
                enough.set()
        for each in self._playing:
            each.result()

    def resting(self):
        """Within this, no new deal is asked for, so that a long wait does not pile up deals to audit."""
        return self._gate

    def wait_for_more_deals(self):
        """Until every player has been dealt to twice more, so once on a request sent after this call."""
        goals = [(player, len(player.acknowledged) + 2) for player in self.players]

        def all_dealt_to():
            for each in self._playing:
                if each.done():
                    each.result()
            return all(len(player.acknowledged) >= goal for player, goal in goals)

        eventually(all_dealt_to, 120)

    def setbacks(self, status):
        return sum(player.setbacks[status] for player in self.players)
