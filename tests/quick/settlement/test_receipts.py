"""A receipt's fingerprint never changes, or stored request keys would be refused. Never edit a vector."""

from dataclasses import dataclass

import pytest

from casino.baccarat.tables import TABLES
from casino.models import Receipt
from casino.settlement.deals import settle_deal
from casino.settlement.receipts import encode_request
from casino.strategies.plans import Plan
from casino.strategies.rules import Action, Condition, Rule
from casino.strategies.runs import settle_run
from casino.strategies.strategy_json import read_strategy
from fairness.models import SeedPair
from tests.support import vectors
from tests.support.play import wagers


@pytest.mark.parametrize("vector", vectors.load("receipts"))
def test_a_request_is_stored_under_its_vector(guest, vector):
    table, seen = TABLES[vector["table"]], vector["server_seed_hash"]
    SeedPair.objects.update(server_seed_hash=seen or "")
    common = {"player": guest, "table": table, "request_key": "key", "server_seed_hash": seen}
    asked = wagers(**{wager["spot"]: wager["stake_cents"] for wager in vector["wagers"]})
    if plan := vector.get("plan"):
        asked = Plan(asked, **plan | {"strategy": read_strategy(plan["strategy"])[0]})
        settle_run(plan=asked, **common)
    else:
        settle_deal(wagers=asked, **common)
    assert encode_request(vector["kind"], table.slug, asked, seen) == vector["encoded"]
    assert Receipt.objects.get().fingerprint == vector["fingerprint"]


@dataclass(frozen=True)
class LaterPlan(Plan):
    pause: int | None = None


@dataclass(frozen=True)
class LaterRule(Rule):
    times: int = 1


def test_a_new_field_changes_only_the_requests_that_use_it():
    def encoded(plan, rule):
        return encode_request(LaterPlan(wagers(tie=1), 5, (LaterRule(Condition.EVERY, Action.STOP, **rule),), **plan))

    assert encoded({}, {}) == encode_request(Plan(wagers(tie=1), 5, (Rule(Condition.EVERY, Action.STOP),)))
    uses = [({}, {}), ({"pause": 0}, {}), ({"pause": 2}, {}), ({}, {"times": 2})]
    assert len({encoded(*use) for use in uses}) == len(uses)
