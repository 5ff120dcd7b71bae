"""The witness's stakes for a system against `Run`, with hands that were dealt before the run and between its steps."""

import json
import random
from itertools import count, cycle

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import TABLES
from casino.baccarat.verdict import Verdict
from casino.strategies.plans import Plan, Run
from casino.strategies.presets import Preset
from casino.strategies.strategy_json import strategy_record
from casino.strategies.strategy_text import read_strategy_text
from tests.quick.js.test_two_verifiers import ask_javascript
from tests.support.play import wagers
from tests.support.strategies import EAGER_COUNT, SELECTION_TEXTS

BASE = {"banker": 101, "tie": 7}
RULES = "winners BB add 50;every 2 losses multiply 1.1001;profit_above 200 reset;winners PPPPPPP stop"
STAKINGS = [*Preset, "labouchere 2 1", "ladder 1 2 4 on loss", "ladder 2 3 on win", RULES]
EACH_SHOE = ["", "| each_shoe", "| each_shoe stop_profit 500", "| each_shoe stop_profit 900 stop_loss 700"]


class Sitting:
    """A table without a database. It deals hands and describes them as the witness notes them."""

    def __init__(self, table, seed):
        self.table, self.seed, self.shoe, self.notes, self._nonces = table, seed, table.shoe.new(), [], count()

    def deal(self, staked=()):
        cards, before = self.table.shoe.draw(self.shoe, "server", self.seed, next(self._nonces))
        hands = play_hands(cards)
        self.shoe = before and self.table.shoe.after(before, hands)
        verdict = Verdict(hands.winner, pay_wagers(self.table, hands, staked), self.table.rebate)
        note = {
            "table": self.table.slug,
            "paid": {spot: [stake, payout] for spot, stake, payout in verdict.wagers if stake},
            "hands": [hands.player.cards, hands.banker.cards],
            "winner": hands.winner,
            "net": verdict.net_cents,
        }
        self.notes.append(note | ({"shoe": before._asdict()} if before else {}))
        return verdict

    def this_shoe(self):
        return self.notes[len(self.notes) - self.shoe.hand + 1 :] if self.shoe else []


def played(text, table, seed, *, between=(30, 0, 2, 40), stop_loss=None):
    """Return a question for the witness, and what each deal staked. `between` hands are dealt before each step."""
    strategy, line = read_strategy_text(text)
    run = Run(Plan(wagers(**BASE), 999, strategy, stop_loss, line=line), table)
    sitting, steps, staked = Sitting(table, seed), [], []
    for others in between:
        for _ in range(others):
            sitting.deal()
        notes, start = sitting.this_shoe(), len(sitting.notes)
        told = "".join(note["winner"][0].upper() for note in notes)
        if sitting.shoe:
            run.enter_shoe(sitting.shoe.number, told)
        for _ in range(25):
            if (due := run.next_wagers(10**9, sitting.shoe.unseen if sitting.shoe else "")) is None:
                break
            verdict = sitting.deal(due)
            run.record(verdict.winner, verdict.result, verdict.net_cents, 10**9)
            staked.append({spot: cents for spot, cents in due if cents})
            if sitting.shoe and sitting.shoe.hand == 1:
                run.enter_shoe(sitting.shoe.number)
        if deals := sitting.notes[start:]:
            steps.append({"deals": deals, "balances": [10**9] * len(deals), "told": told, "notes": notes})
    form = f"mode=system&deals=999&stop_loss={stop_loss // 100 if stop_loss else ''}"
    question = {"base": BASE, "form": form, "table": table.slug, "json": json.dumps(strategy_record(strategy, line))}
    return question | {"steps": steps}, staked


def test_the_witness_stakes_as_the_server_does_under_every_selection_and_staking():
    chance, cases = random.Random(28), []
    texts = [
        f"{selection} | {staking} {chance.choice(EACH_SHOE)}"
        for selection, staking in zip(cycle([*SELECTION_TEXTS, EAGER_COUNT, "follow"]), STAKINGS * 5)
    ]
    movers = "every 1 losses oppose;winners BP sit_out;every 3 wins switch"
    texts += ["ladder 1 2 4 on loss", movers, *(f"always | {movers} {each_shoe}" for each_shoe in EACH_SHOE)]
    for text in texts:
        tables = [table for table in TABLES.values() if table.has_running_shoe or "count" not in text]
        cases.append(played(text, chance.choice(tables), text, stop_loss=chance.choice([None, None, 2000])))
    answers = ask_javascript("system", [question for question, _staked in cases])
    for text, (_question, staked), found in zip(texts, cases, answers, strict=True):
        assert found == [[stakes, False] for stakes in staked], text


def test_the_witness_prefers_its_notes_and_says_when_it_took_the_sites_word():
    question, staked = played("cycle BBP", TABLES["classic"], "1", between=[70])
    counting, counted = played(EAGER_COUNT, TABLES["classic"], "1", between=[70])
    (step,) = question["steps"]
    # After a restore, notes may hold another deal of the same hand.
    lost = step["notes"][-1] | {"hands": [[0, 0], [0, 0]], "winner": "tie"}
    lying, unseen, restored, count_unseen = ask_javascript(
        "system",
        [
            question | {"steps": [step | {"told": "T" * 70}]},
            question | {"steps": [step | {"notes": step["notes"][5:]}]},
            question | {"steps": [step | {"notes": [*step["notes"][:-1], lost]}]},
            counting | {"steps": [counting["steps"][0] | {"notes": []}]},
        ],
    )
    in_first_shoe = [deal["shoe"]["number"] == 1 for deal in step["deals"]]
    assert set(in_first_shoe) == {True, False}
    assert lying == [[stakes, False] for stakes in staked]
    assert unseen == restored == list(map(list, zip(staked, in_first_shoe, strict=True)))
    assert count_unseen == [[stakes, False] for stakes in counted]
