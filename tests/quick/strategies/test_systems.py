"""The definition of systems: what they back and stake, and how they are written down."""

import random

import pytest

from casino.baccarat.cards import value_of
from casino.baccarat.roads import DERIVED_ROADS, derived_road
from casino.baccarat.tables import TABLES
from casino.strategies.plans import Plan, SatOut, Stop
from casino.strategies.selections import DRAGON_SEVEN_COUNT, Road, Winners
from casino.strategies.shoe_play import ShoePlay, deal_shoe
from casino.strategies.strategy_json import read_strategy, strategy_record
from casino.strategies.strategy_text import read_strategy_text, strategy_text
from casino.strategies.systems import System
from ganbate.refusals import RefusalError
from tests.support import vectors
from tests.support.play import wagers

CLASSIC = TABLES["classic"]
SWITCH = {"when": "every", "count": 1, "of": "losses", "then": "switch"}
TAGS = [0, 0, 0, -1, -1, -1, -1, 2, 2, 0]


def play(text, *shoes, table=CLASSIC, **base):
    return ShoePlay(table, Plan(wagers(**base or {"player": 100}), 1, read_strategy_text(text)[0]), shoes)


def stakes(text, *shoes, **base):
    return [hand.stake_cents // 100 for hand in play(text, *shoes, **base)]


@pytest.mark.parametrize("vector", vectors.load("systems"), ids=lambda vector: str(vector["system"]))
def test_the_vectors(vector):
    strategy, _line = read_strategy(vector["system"])
    hands = list(ShoePlay(CLASSIC, Plan(wagers(banker=vector["base_cents"]), 1, strategy), vector["shoes"]))
    by_shoe = [[hand for hand in hands if hand.shoe == number] for number in range(len(vector["shoes"]))]
    assert ["".join((hand.backed or "-")[0].upper() for hand in shoe) for shoe in by_shoe] == vector["backed"]
    assert [sum(hand.net_cents for hand in shoe) for shoe in by_shoe] == vector["shoe_nets_cents"]
    assert sum(hand.stake_cents for hand in hands) == vector["wagered_cents"]
    assert strategy_record(strategy) == vector["system"]
    assert read_strategy_text(strategy_text(strategy))[0] == strategy


@pytest.mark.parametrize(("name", "back"), DERIVED_ROADS.items())
def test_a_road_selection_agrees_with_the_road_as_it_is_drawn(name, back):
    pick = random.Random(name)
    for _ in range(300):
        letters = "".join(pick.choices("BPT", k=pick.randrange(20)))
        road, side = derived_road(letters, back), Road(name).side(Winners(letters))
        assert bool(side) == bool(road)
        assert not side or derived_road(letters + side[0].upper(), back)[-1].mark == road[-1].mark


def test_a_count_has_seen_the_burn_card_and_every_card_dealt_but_none_burnt_face_down():
    shoe, seen, expected = deal_shoe(table := TABLES["dragon-panda"], "3"), [], []
    for hands, state in shoe:
        running = sum(TAGS[(value_of(card) or 10) - 1] for card in seen)
        expected.append(running * 52 >= 416 - len(seen))
        seen += [*hands.player.cards, *hands.banker.cards, *([state.burn_card] if state.hand == 1 else [])]
    played = play("count 0 0 0 -1 -1 -1 -1 2 2 0 at 1", shoe, table=table, dragon_seven=100)
    assert [not hand.sat_out for hand in played] == expected
    assert 0 < sum(expected) < len(expected)


def test_side_wagers_are_placed_and_sat_out_with_the_main_one():
    first, second = play("follow", "BT", player=100, tie=10)
    assert (first.wagers, first.sat_out) == ((), SatOut.SELECTION)
    assert (dict(second.wagers), second.net_cents) == ({"banker": 100, "tie": 10}, 80)


def test_a_hand_sat_out_moves_no_rule_but_one_that_stops():
    assert stakes("after BB player | winners B multiply 2", "BBBB") == [0, 0, 1, 2]
    stopping = play("after BB player | winners PP stop", "BPPBBB")
    assert (len(list(stopping)), stopping.stopped) == (3, Stop.RULE)


def test_the_staking_goes_on_into_the_next_shoe_unless_each_shoe_starts_it_afresh():
    assert stakes("always | martingale", "BB", "BB") == [1, 2, 4, 8]
    assert stakes("always | martingale | each_shoe", "BB", "BB") == [1, 2, 1, 2]
    assert stakes("always | profit_below -150 set 500 | each_shoe", "BBB", "BBB") == [1, 1, 5] * 2


def test_each_hand_says_why_it_was_sat_out():
    played = play("always | flat | each_shoe stop_profit 100 stop_loss 100", "PB", "BP")
    assert [hand.sat_out for hand in played] == [None, SatOut.SHOE_PROFIT, None, SatOut.SHOE_LOSS]
    assert [hand.sat_out for hand in play("every 1 losses sit_out", "BB")] == [None, SatOut.RULE]


def test_a_stake_past_the_maximum_ends_play_only_when_it_is_to_be_placed():
    played = play("after B player | martingale", "BB", "PPBB", player=100_000_00)
    assert (len(list(played)), played.stopped) == (5, Stop.TABLE_MAXIMUM)
    afresh = play("after B player | martingale | each_shoe", "BB", "PPBB", player=100_000_00)
    assert (len(list(afresh)), afresh.stopped) == (6, None)


@pytest.mark.parametrize(
    "text",
    [
        "ladder 1 2 4 on loss",
        "chop | labouchere 2 4",
        "after BB banker BBB player | ladder 1 3 on win | each_shoe stop_profit 3000 stop_loss 8000",
        "cycle BBP | every 1 losses multiply 2;every 1 wins reset | each_shoe",
        "count 0 0 0 -1 -1 -1 -1 2 2 0 at 4 | flat",
        "always | every 1 losses switch | each_shoe stop_loss 500",
    ],
)
def test_the_text_of_links_and_the_json_both_come_back_unchanged(text):
    strategy, line = read_strategy_text(text)
    assert strategy_text(strategy, line) == text
    assert read_strategy(strategy_record(strategy, line)) == (strategy, line)


def test_a_selection_alone_stakes_flat_and_may_be_typed_in_any_case():
    assert read_strategy_text("Count 0 0 0 -1 -1 -1 -1 2 2 0 AT 4")[0] == System(DRAGON_SEVEN_COUNT)
    assert read_strategy_text("After bbb Player bb banker") == read_strategy_text("after BB banker BBB player | flat")


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"selection": "streak"}, "Selection: it is one of always, follow, chop, before_last, or else"),
        ({"selection": None}, "Selection: it is one of"),
        ({"selection": {"after": {}}}, "1 to 20 patterns, not 0"),
        ({"selection": {"after": ["BB"]}}, "names a side for each pattern"),
        ({"selection": {"after": {"BTB": "player"}}}, "“BTB”: the pattern is 1 to 12 letters"),
        ({"selection": {"after": {"BB": "tie"}}}, "“BB” is one of player, banker"),
        ({"selection": {"after": {"BB": "player", "b b": "banker"}}}, "BB is given twice"),
        ({"selection": {"cycle": ""}}, "the pattern is 1 to 100 letters"),
        ({"selection": {"cycle": "B", "road": "small_road"}}, "“road” has no meaning here"),
        ({"selection": {"road": "big_road"}}, "one of big_eye_boy, small_road, cockroach_pig"),
        ({"selection": {"count": TAGS[1:], "at": 4}}, "a count has ten tags"),
        ({"selection": {"count": [0] * 10, "at": 4}}, "every tag is 0"),
        ({"selection": {"count": TAGS}}, "“at” is missing"),
        ({"selection": {"count": TAGS, "at": True}}, "the true count to bet at is a whole number"),
        ({"staking": "double"}, "Staking: “preset” is one of flat, "),
        ({"staking": "ladder"}, "“steps” is missing"),
        ({"staking": {"preset": "ladder", "steps": [1, 0], "on": "win"}}, "“steps” is 1 to 20 whole numbers"),
        ({"staking": {"preset": "ladder", "steps": [1], "on": "push"}}, "“on” is one of loss, win"),
        ({"staking": {"selection": "chop", "staking": "flat"}}, "cannot hold another system"),
        ({"staking": [SWITCH]}, "Rule 1: the selection says where and whether to bet"),
        ({"staking": [{**SWITCH, "then": "sit_out"}]}, "no rule may move sides or sit out"),
        ({"each_shoe": True}, "Each shoe: it holds a stop on profit"),
        ({"each_shoe": {"stop_loss": 5}}, "“stop_loss” has no meaning here"),
        ({"each_shoe": {"stop_profit_cents": 0}}, "the amount is from 0.01"),
        ({"stop": 1}, "“stop” has no meaning here"),
    ],
)
def test_bad_json_is_refused_with_its_cause(changes, told):
    with pytest.raises(RefusalError, match=told):
        read_strategy({"selection": "follow", "staking": "flat"} | changes)


@pytest.mark.parametrize(
    ("text", "more", "told"),
    [
        ("after BBB", {}, "“BBB” is one of player, banker"),
        ("count 1 2 3", {}, "“at” is missing"),
        ("follow | ladder 1 2", {}, "“on” is missing"),
        ("follow | ", {}, "Staking: “” is neither"),
        ("follow | flat | each_shoe stop_loss 1 stop_loss 2", {}, "Each shoe: write it as in"),
        ("follow | flat | each_shoe | flat", {}, "three parts at most"),
        ("follow", {"tie": 100}, "the base bet backs neither Player nor Banker"),
        ("follow | ladder 2 on win | each_shoe stop_loss 199", {}, "less than the first stake, 2.00"),
        ("count 1 0 0 0 0 0 0 0 0 0 at 1", {"table": TABLES["eight-deck"]}, "A count needs a shoe table"),
        ("count 1 0 0 0 0 0 0 0 0 0 at 1", {}, "A count needs the cards"),
        ("follow", {"table": TABLES["no-commission"]}, "what Banker pays at “No commission” depends on the cards"),
        ("flat", {"player_pair": 100}, "depends on the cards"),
        ("balance_below 5 stop", {}, "no rule can test the balance"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(text, more, told):
    with pytest.raises(RefusalError, match=f"(?i){told}"):
        play(text, "BP", **more)
