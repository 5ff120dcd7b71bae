"""The witness's stakes against `Run`, and its reading of the form against `read_plan`."""

import json
import random
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from django.http import QueryDict

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import DEFAULT_TABLE
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.baccarat.verdict import Verdict
from casino.strategies.forms import read_plan
from casino.strategies.plans import Run, Stop
from casino.strategies.presets import Preset
from casino.strategies.rules import STREAK_LENGTH_CONDITIONS, Action, Condition, Counted
from ganbate.refusals import RefusalError
from tests.quick.js.test_two_verifiers import ask_javascript

BASES = [
    {"banker": 1000},
    {"player": 333, "tie": 1},
    {"banker": 701, "either_pair": 2, "player_bonus": 150},
    {"tie": 100, "player_pair": 100},
]
PLAYERS_OWN_STOPS = (Stop.COMPLETED, Stop.RULE, Stop.STOP_LOSS, Stop.STOP_PROFIT)


def random_rule(chance):
    when = chance.choice(list(Condition))
    then = chance.choice([*Action, Action.MULTIPLY, Action.MULTIPLY, Action.ADD, Action.RESET])
    factor = chance.choice([0.5, 2, chance.randint(5000, 20_000) / 10_000])
    return {
        "when": when,
        "count": chance.randint(1, 4),
        "of": chance.choice(["wins", "losses"] if when in STREAK_LENGTH_CONDITIONS else list(Counted)),
        "amount": chance.randint(-3, 3) * 10 + (5000 if when.startswith("balance") else 0),
        "pattern": "".join(chance.choices("BPbp", k=chance.randint(1, 4))),
        "then": then,
        "value": {Action.MULTIPLY: factor, Action.ADD: chance.randint(-500, 900) / 100}.get(then, 1.01),
    }


def random_form(chance, base):
    rules = [random_rule(chance) for _ in range(chance.choice([1, 2, 3, 5, 8, 20]))]
    fields = {
        **{spot: cents / 100 for spot, cents in base.items()},
        **{f"rule_{name}": [rule[name] for rule in rules] for name in rules[0]},
        **{f"on_{result}": chance.choice(["raise", "reset"]) for result in ("win", "loss")},
        **{f"{result}_percent": chance.randint(0, 15_000) / 100 for result in ("win", "loss")},
        **{stop: chance.choice(["", "", 50, 300]) for stop in ("stop_loss", "stop_profit")},
        "mode": chance.choice(["preset", "simple", "custom", "custom", "custom"]),
        "preset": chance.choice(list(Preset)),
        "line": "-".join(str(chance.randint(1, 5)) for _ in range(chance.randint(0, 5))),
        "deals": 50,
    }
    return urlencode(fields, doseq=True)


def played(chance, plan):
    """Return a run's deals as the witness sees them, their balances, and what each staked."""
    run, balance, deals, balances, staked = Run(plan, DEFAULT_TABLE), 5000_00, [], [], []
    while wagers := run.next_wagers(balance):
        hands = play_hands(chance.choices(range(52), k=6))
        verdict = Verdict(hands.winner, pay_wagers(SINGLE_DECK, hands, wagers), rebated=chance.random() < 0.5)
        balance += verdict.net_cents
        run.record(verdict.winner, verdict.result, verdict.net_cents, balance)
        paid = {spot: [stake, payout] for spot, stake, payout in verdict.wagers if stake}
        deals.append({"paid": paid, "winner": verdict.winner, "net": verdict.net_cents})
        balances.append(balance)
        staked.append({spot: stake for spot, stake in wagers if stake})
        balance += chance.choice([0] * 8 + [-20_00, 20_00])  # Another tab plays.
    if run.stopped in PLAYERS_OWN_STOPS:  # One deal too many may stake nothing.
        return [*deals, deals[-1]], [*balances, balance], [*staked, {}]
    return deals, balances, staked


def test_the_witness_stakes_as_the_server_does_under_random_plans():
    chance, questions, answers = random.Random(16), [], []
    while len(questions) < 500:
        base = chance.choice(BASES)
        form = random_form(chance, base)
        with suppress(RefusalError):
            plan = read_plan(QueryDict(form))
            if Run(plan, DEFAULT_TABLE).next_wagers(5000_00):
                deals, balances, staked = played(chance, plan)
                questions.append({"base": base, "form": form, "deals": deals, "balances": balances})
                answers.append(staked)
    for question, found, expected in zip(questions, ask_javascript("stakes", questions), answers, strict=True):
        assert found == expected, question["form"]
    assert any({} in staked[:-1] for staked in answers), "No run sat a deal out."
    assert any(len(stakes) == 2 and "player_bonus" in stakes for staked in answers for stakes in staked)


def test_the_witness_rounds_a_negative_stake_down_as_the_server_does():
    steps = [("set", "0.01"), ("add", "-0.02"), *[("multiply", "0.0001")] * 8, ("add", "2")]
    rules = {"rule_when": ["every"] * 11, "rule_count": [1] * 11, "rule_of": ["deals"] * 11}
    rules["rule_then"], rules["rule_value"] = zip(*steps, strict=True)
    form = urlencode({"tie": 1, "deals": 2, "mode": "custom", **rules}, doseq=True)
    deals, balances, staked = played(random.Random(1), read_plan(QueryDict(form)))
    (found,) = ask_javascript("stakes", [{"base": {"tie": 100}, "form": form, "deals": deals, "balances": balances}])
    assert found == staked == [{"tie": 100}, {"tie": 199}, {}]


def test_the_witness_follows_the_staking_vectors():
    vectors = json.loads((Path(__file__).parents[2] / "vectors/staking.json").read_text())
    deal_of = {result: {"paid": {"player": [1, payout]}, "net": payout - 1} for payout, result in enumerate("LPW")}
    questions = [
        {"base": {"player": 1}, "form": f"preset={each['system']}&deals=99", "balances": []}
        | {"deals": [deal_of[result] for result in each["results"]]}
        for each in vectors
    ]
    found = [[stakes["player"] for stakes in run] for run in ask_javascript("stakes", questions)]
    assert found == [each["base_bets"] for each in vectors]


def rule_with(**fields):
    usual = {"when": "every", "count": "1", "of": "wins", "then": "reset"}
    return {"mode": "custom"} | {f"rule_{name}": value for name, value in (usual | fields).items()}


def first_rule(python_name, javascript_name):
    return lambda plan: getattr(plan.strategy[0], python_name), lambda plan: plan["rules"][0][javascript_name]


BEFORE = ["", "", "", " ", "+", "-", "−", "–", "－", "\u061c-", "- ", "x", "× ", "*", "%", "\u200e", "\x85-", "["]
DIGITS = ["0", "1", "1", "2", "12", "50", "000", "125", "500", "0625", "１", "٢", "۵", "३", "𝟗", "五", "백", "两千"]
MARKS = ["", ".", ".", ",", ",", " ", "'", "。", "،", "٫", "٬", "\u00a0", "\u200b", "-", ", ", " – ", ";"]
AFTER = ["", "", "", " ", "k", " K", "к", "К", "\u212a", " coins", "k Coin", "COİNS", "x", "Ｘ", " %", "٪", ".", "]"]
AFTER += ["百", "십", "万", "コイン", " 코인", "个游戏币"]
# Each field's form, and where Python's plan and JavaScript's hold what was typed.
FIELDS = {
    "deals": ({}, lambda plan: plan.deals, lambda plan: plan["deals"]),
    "stop_loss": ({}, lambda plan: plan.stop_loss_cents, lambda plan: plan["stopLossCents"]),
    "line": ({"preset": "labouchere"}, lambda plan: list(plan.line), lambda plan: plan["line"]),
    "win_percent": ({"mode": "simple", "on_win": "raise"}, *first_rule("factor_units", "value")),
    "rule_count": (rule_with(), *first_rule("count", "count")),
    "rule_amount": (rule_with(when="profit_above"), *first_rule("amount_cents", "amountCents")),
    "rule_value factor": (rule_with(then="multiply"), *first_rule("factor_units", "value")),
    "rule_value coins": (rule_with(then="add"), *first_rule("stake_cents", "value")),
    "rule_pattern": (rule_with(when="winners"), *first_rule("pattern", "pattern")),
}


def random_typing(chance, field):
    if field == "rule_pattern":
        return "".join(chance.choices("BPbpＢｐ𝐁ⓟ ,-，T", k=chance.randint(1, 8)))
    rest = "".join(chance.choice(MARKS) + chance.choice(DIGITS) for _ in range(chance.choice([0, 1, 1, 1, 2, 3])))
    return chance.choice(BEFORE) + chance.choice(DIGITS) + rest + chance.choice(AFTER)


def test_the_witness_reads_whatever_the_server_accepts_as_the_server_does():
    chance, accepted = random.Random(16), []
    for field, (others, in_python, _) in FIELDS.items():
        for _ in range(2000):
            form = urlencode({"tie": 1, "deals": 1, **others, field.split()[0]: random_typing(chance, field)})
            with suppress(RefusalError):
                accepted.append((field, form, in_python(read_plan(QueryDict(form)))))
        assert sum(each[0] == field for each in accepted) > 30, field
    plans = ask_javascript("plan", [form for _, form, _ in accepted])
    for (field, form, expected), plan in zip(accepted, plans, strict=True):
        assert FIELDS[field][2](plan) == expected, QueryDict(form)
