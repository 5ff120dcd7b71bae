"""Thirty-two connections as one player, at the edge of the balance and of the rebate allowance."""

import itertools
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.api_player import ApiPlayer, stakes
from tests.support.browserless import Visitor
from tests.support.sites import HOOKS, running_site

CONNECTIONS = 32
ALLOWANCE_CENTS = 50_000_00
# Ties mostly lose, so these keep the balance near nothing. All are small enough for the rebate.
STAKES_CENTS = [1_000_00, 1_000_00, 999_99, 700_01, 333_33, 1]
EDGES = {"insufficient_coins", "topped up", "top_up_not_needed", "rotated", "replayed", "past the allowance"}


def storm(player, tokens):
    """Goes on until every edge has been met three times. Returns how often each outcome came."""
    outcomes, requests, numbers, failed = Counter(), [], itertools.count(), threading.Event()

    def outcome_of_one(chance):
        action = chance.choices(["deal", "run", "retry", "top up", "rotate"], [8, 1, 4, 3, 1])[0]
        if action == "rotate":
            answer, success = player.rotate(), "rotated"
        elif action == "top up":
            answer, success = player.ask("POST", "coins/refill"), "topped up"
        else:
            if action != "retry" or not requests:
                body = stakes(tie=chance.choice(STAKES_CENTS)) | ({"deals": 3} if action == "run" else {})
                requests.append(request := (body, str(next(numbers))))
            else:
                request = chance.choice(requests[-4:])  # Most likely still under way.
            answer, success = player.play_once(*request), "dealt"
            if "Idempotent-Replayed" in answer.headers:
                success = "replayed"
            elif answer.json().get("rebated") is False:
                success = "past the allowance"
        outcome = success if answer.ok else answer.json()["code"]
        assert outcome in {*EDGES, "dealt"}, f"An unexpected answer: {answer.text}"
        return outcome

    def connection(seed):
        chance = Random(seed)
        player.use_in_this_thread(tokens[seed % len(tokens)])
        try:
            for step in range(400):
                if failed.is_set() or (step > 10 and all(outcomes[edge] >= 3 for edge in EDGES)):
                    return
                outcomes.update([outcome_of_one(chance)])
        except BaseException:
            failed.set()
            raise

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        list(pool.map(connection, range(CONNECTIONS)))
    return outcomes


def check_a_storm(site):
    # Many tokens, or the server would let only a few requests at a time as far as the lock.
    visitor = Visitor(site.origin)
    tokens = [visitor.new_token() for _ in range(CONNECTIONS // 2)]
    player = ApiPlayer(site.origin, tokens[0])
    outcomes = storm(player, tokens)
    site.assert_sound(player)
    assert set(outcomes) >= EDGES
    rebated_cents = Counter()
    for deal in player.exported("deal"):
        rebated_cents[deal["created_at"][:10]] += deal["stake_cents"] * deal["rebated"]
    assert ALLOWANCE_CENTS - max(STAKES_CENTS) < max(rebated_cents.values()) <= ALLOWANCE_CENTS


def test_every_request_finds_the_wallet_as_the_last_one_left_it(site):
    check_a_storm(site)


def test_the_same_fails_with_the_lock_taken_out(kind, tmp_path):
    with running_site(kind, tmp_path, PYTHONPATH=HOOKS, GANBATE_TEST_UNLOCKED="yes") as site:
        alone = ApiPlayer(site.origin)
        alone.play()
        site.assert_sound(alone)
        with pytest.raises(AssertionError, match=r"An unexpected answer|two answers|FAILED"):
            check_a_storm(site)
