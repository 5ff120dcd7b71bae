"""The JavaScript verifier against the Python engine, and against `ganbate verify`."""

import json
import random
import subprocess
from pathlib import Path

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import TABLES
from casino.baccarat.verdict import Verdict
from casino.baccarat.wagers import MAX_STAKE_CENTS, Wager
from casino.serializers import serialize_hands
from fairness.seeds import MAX_NONCE
from tests.support.exports import JUDGED, SAVED_AGAIN, UNREADABLE, changed, check, sample, text_of
from tests.support.programs import require_node

ODD_VALUES = [None, True, -1, 0, 1.5, 2**53, "", "constructor", "é\x1b🂡", "\ud800", "b" * 64, [], [1, 2], {}]


def ask_javascript(task, questions):
    node = require_node()
    command = [node, Path(__file__).with_name("run-verifier.js"), task]
    return json.loads(subprocess.check_output(command, input=json.dumps(questions).encode(), timeout=120))


def seeded_deal(chance):
    table, server_seed = chance.choice(list(TABLES.values())), chance.randbytes(32).hex()
    client_seed = "".join(chance.choices("az09: é\u0301頑🂡\ufeff", k=chance.randint(1, 64)))
    nonce, rebated = chance.randint(0, chance.choice([9, MAX_NONCE])), chance.random() < 0.5
    wagers = [Wager(spot, chance.randint(0, chance.choice([99, MAX_STAKE_CENTS]))) for spot in table.spots]
    cards, shoe = table.shoe.draw(None, server_seed, client_seed, nonce)
    hands = play_hands(cards)
    verdict = Verdict(hands.winner, pay_wagers(table, hands, wagers), rebated)
    question = {"table": table.slug, "serverSeed": server_seed, "clientSeed": client_seed, "nonce": nonce}
    question |= {"wagers": [wager._asdict() for wager in wagers], "rebated": rebated}
    answer = {
        "cards": cards,
        "burnCard": shoe and shoe.burn_card,
        **serialize_hands(hands),
        "wagers": [wager._asdict() for wager in verdict.wagers],
    }
    return question, answer | {"stake_cents": verdict.stake_cents, "payout_cents": verdict.payout_cents}


def test_both_engines_agree_on_seeded_deals():
    chance = random.Random(6)
    questions, answers = zip(*(seeded_deal(chance) for _ in range(5_000)), strict=True)
    for question, found, expected in zip(questions, ask_javascript("replay", questions), answers, strict=True):
        assert found == expected, question


def paths_in(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from paths_in(child, (*path, key))


def assert_same_findings(folder, contents):
    paths = [folder / str(number) for number in range(len(contents))]
    for path, content in zip(paths, contents.values(), strict=True):
        path.write_bytes(content)
    answers = dict(zip(contents, ask_javascript("check", list(map(str, paths))), strict=True))
    for name, path in zip(contents, paths, strict=True):
        assert answers[name] == check(path), name
    return answers


def test_both_verifiers_find_the_same_in_damaged_and_resaved_files(tmp_path):
    whole = text_of(sample()).encode()
    contents = {name: text_of(records).encode() for name, (records, _) in JUDGED.items()}
    contents |= {name: content for name, (content, _) in UNREADABLE.items()}
    contents |= {f"cut at {length}": whole[:length] for length in range(0, len(whole), 97)}
    assert_same_findings(tmp_path, contents | SAVED_AGAIN)


def test_both_verifiers_find_the_same_whatever_a_field_holds(tmp_path):
    records = sample()
    contents = {
        (line, path, repr(value)): text_of(changed(line, *path, to=value)).encode()
        for line in (6, 7, 12, 16)
        for path in paths_in(records[line - 1])
        for value in ODD_VALUES
    }
    answers = assert_same_findings(tmp_path, contents)
    passed = {path for (line, path, value), answer in answers.items() if value == "{}" and answer.get("findings") == []}
    assert passed == set()
