"""A seeded life of deals, runs, shoes, retries, rotations, limits, midnights and tournaments.

A model foretells every answer.
"""

import os
from collections import Counter
from datetime import UTC, datetime, time, timedelta
from math import ceil
from random import Random

import pytest

from tests.faults.simulated_party import Party
from tests.support.api_player import ApiPlayer, stakes
from tests.support.browserless import Visitor
from tests.support.model import SIDE_SPOTS, TABLES, Model
from tests.support.sites import HOOKS, KINDS, running_site

# `make soak` asks for more. They are shared between the databases, and among lives short enough to repeat and to hold
# in memory. Each life has its own seed and site.
ALL_STEPS, LONGEST_LIFE, FIRST_SEED = int(os.environ.get("GANBATE_TEST_STEPS", 1000)), 5000, 8
LIVES = ceil(ALL_STEPS / len(KINDS) / LONGEST_LIFE)
STEPS = max(ceil(ALL_STEPS / len(KINDS) / LIVES), 500)
BIRTH = datetime(2040, 2, 27, 22, tzinfo=UTC)
TICK = timedelta(microseconds=1)
MUST_BE_MET = {
    *("on_break", "insufficient_coins", "wager_limit", "loss_limit", "top_up_not_needed", "request_key_reused"),
    *("completed", "stop_loss", "play_limit", "replayed", "topped up", "midnight", "allowance spent", "shuffled"),
    "tournament",
}


def as_the_model_has_it(deal):
    return {
        "cards": [deal["player"]["cards"], deal["banker"]["cards"]],
        "shoe": deal.get("shoe"),
        "paid": [wager["payout_cents"] for wager in deal["wagers"]],
        **{name: deal[name] for name in ("nonce", "rebated", "payout_cents", "balance_cents")},
    }


class Life:
    def __init__(self, script, seed):
        self.script, self.seed, self.chance, self.met = script, seed, Random(seed), Counter()
        self.model, self.settled, self.step = Model(BIRTH), {}, 0
        self.party = Party(self)
        self.write_script()

    def write_script(self):
        draft = self.script.with_suffix(".new")
        draft.write_text(f"{self.model.now.isoformat()} {self.seed}-{self.step}")
        draft.replace(self.script)

    def begin(self, site):
        self.site, self.visitor = site, Visitor(site.origin)
        self.player = ApiPlayer(site.origin, self.visitor.new_token())
        self.step += 1
        self.write_script()
        self.rotate()

    def take_a_step(self):
        self.step += 1
        self.write_script()
        actions = {self.deal: 30, self.run: 14, self.retry: 8, self.rotate: 3, self.top_up: 12, self.wait: 8}
        actions |= {self.set_limits: 2, self.take_a_day_off: 0.4, self.party.play: 0.5}
        self.chance.choices(list(actions), list(actions.values()))[0]()
        me = self.player.ask("GET", "me").json()
        standing = me["balance_cents"], me["rebate_left_cents"], me["seed_pair"]["nonce"]
        assert standing == (self.model.balance, 50_000_00 - self.model.today["rebated"], self.model.nonce), self.step
        self.met["allowance spent"] += me["rebate_left_cents"] < 500_00
        self.met["shuffled"] += all(shoe.number > 1 for shoe in self.model.shoes.values())

    def layout(self):
        # The fresh tables come more often, because only they can spend the allowance.
        (table,) = self.chance.choices(list(TABLES), [1 if each in self.model.shoes else 2 for each in TABLES])
        first = self.chance.choice(["player", "banker"])
        others = self.chance.sample(SIDE_SPOTS[table], self.chance.randrange(3))
        total = self.chance.choice([3, 333_33, 900_00, 1_000_00, 1_000_01, min(self.model.balance + 3, 100_000_00) - 3])
        return table, {first: total - total // 4 * len(others)} | dict.fromkeys(others, total // 4)

    def expect(self, foretold, body):
        key = f"step-{self.step}"
        answer = self.player.play_once(body, key).json()
        if isinstance(foretold, str):
            assert answer.get("code") == foretold, self.step
            self.met[foretold] += 1
            return
        told = [as_the_model_has_it(deal) for deal in self.player.acknowledged.get(key, [])], answer.get("stopped")
        assert told == foretold, (self.step, answer)
        self.settled[key] = body
        self.met[foretold[1]] += 1

    def deal(self):
        table, layout = self.layout()
        deal = self.model.deal(table, layout)
        self.expect(deal if isinstance(deal, str) else ([deal], None), {"table": table, **stakes(**layout)})

    def run(self):
        (table, layout), count = self.layout(), self.chance.choice([1, 5, 60])
        if self.chance.random() < 0.3:
            layout, count = {"banker": self.chance.choice([400_00, 700_01])}, 130  # Enough to spend the allowance.
        strategy, stop_loss = self.chance.choice(["flat", "martingale"]), self.chance.choice([None, None, 2_000_00])
        foretold = self.model.run(table, layout, count, martingale=strategy == "martingale", stop_loss=stop_loss)
        plan = {"deals": count, "strategy": strategy, "stop_loss_cents": stop_loss}
        self.expect(foretold, {"table": table, **stakes(**layout), **plan})

    def retry(self):
        if self.settled:
            key, body = self.chance.choice(list(self.settled.items()))
            assert self.player.play_once(body, key).headers["Idempotent-Replayed"] == "true"
            assert self.player.play_once(body | stakes(tie=7), key).json()["code"] == "request_key_reused"
            self.met.update(["replayed", "request_key_reused"])

    def rotate(self):
        ((promised,),) = self.site.sql("SELECT next_seed FROM fairness_sealedseeds ORDER BY player_id LIMIT 1")
        assert self.player.rotate(f"ś {self.step}").status_code == 200
        self.model.rotate(promised, f"ś {self.step}")

    def top_up(self):
        foretold = self.model.top_up()
        assert self.player.ask("POST", "coins/refill").json().get("code") == foretold
        self.met[foretold or "topped up"] += 1

    def wait(self):
        """To the last microsecond of the day, or else its first, or for some hours."""
        now = self.model.now
        midnight = datetime.combine(now.date() + timedelta(days=1), time.min, UTC)
        later = self.chance.choice([midnight - TICK, now + timedelta(hours=self.chance.randint(1, 9))])
        self.met["midnight"] += now + TICK == midnight
        self.model.pass_time_to(midnight if now + TICK == midnight else later)
        self.write_script()

    def set_limits(self):
        coins = {
            "wagers": self.chance.choice([None, None, None, 20_000, 90_000]),
            "loss": self.chance.choice([None, None, None, 5_000, 30_000]),
        }
        fields = {kind: amount or "" for kind, amount in coins.items()}
        assert self.visitor.post("/responsible-play", form="limits", **fields).status_code == 200
        for kind, amount in coins.items():
            self.model.set_limit(kind, amount and amount * 100)

    def take_a_day_off(self):
        assert self.visitor.post("/responsible-play", form="break", length="day", understood="on").status_code == 200
        self.model.take_a_day_off()


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(KINDS * LIVES, FIRST_SEED)))
def test_the_site_does_as_the_model_does(seed, kind, tmp_path, record_property):
    life = Life(tmp_path / "script", seed)
    with running_site(kind, tmp_path / "site", PYTHONPATH=HOOKS, GANBATE_TEST_SCRIPT=life.script) as site:
        life.begin(site)
        for _ in range(STEPS):
            life.take_a_step()
        # A short life can miss a rare case by chance, so it goes on until it has met them all.
        while missing := MUST_BE_MET - set(+life.met):
            assert life.step < 2 * LONGEST_LIFE, missing
            life.take_a_step()
        site.assert_sound(life.player)
    record_property("simulated steps", life.step - 1)
    record_property("simulated deals", life.player.deal_count)
    record_property("simulated days", (life.model.now - BIRTH).days)
