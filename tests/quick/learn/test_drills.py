"""Every kind of question in the drills is held to the engine, and every reason to its answer."""

import re
from collections import Counter
from random import Random

import pytest

from casino.baccarat.cards import value_of
from casino.baccarat.odds import spot_odds
from casino.baccarat.outcome import outcome_of
from casino.baccarat.payouts import pay_wagers
from casino.baccarat.roads import DERIVED_ROADS, bead_plate, big_road, derived_road
from casino.baccarat.spots import Spot
from casino.baccarat.tableau import Winner, banker_draws, player_draws
from casino.baccarat.tables import TABLES
from casino.baccarat.wagers import Wager
from casino.learn.drills.count import TAGS, count_question
from casino.learn.drills.payouts import payout_question
from casino.learn.drills.roads import road_question
from casino.learn.drills.rounds import timed_test
from casino.learn.drills.third_card import third_card_question
from ganbate.money import parse_coins


def many(make, kind, count=200):
    random = Random(26)
    return [make(random, kind) for _ in range(count)]


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_payouts_are_what_the_table_pays(table):
    spots, asked, prices = set(), set(), Counter()
    for question in many(payout_question, table, 300):
        hands, rule, stake = (question.facts[name] for name in ("hands", "rule", "stake_cents"))
        paid = pay_wagers(table, hands, [Wager(rule.spot, stake)])[0].payout_cents
        right = {"return": paid, "winnings": paid - stake, "commission": stake // 20}[question.facts["asked"]]
        assert int(question.answer.value) == parse_coins(question.answer.label) == right
        assert question.answer.label in " ".join(question.reasons[1:])
        spots.add(rule.spot)
        asked.add(question.facts["asked"])
        prices[rule.price_for(outcome_of(hands, table.perfect_by))] += 1
    assert spots == set(table.spots)
    assert ("commission" in asked) == (table.slug in ("single-deck", "eight-deck", "classic"))
    special = {"no-commission": 150, "dragon-panda": 100}.get(table.slug, 195)
    ((commonest, times),) = prices.most_common(1)
    assert (commonest.hundredths, times > 100) == (special, True)


@pytest.mark.parametrize(("road", "lay_out", "rules"), [("bead_plate", bead_plate, 1), ("big_road", big_road, 4)])
def test_a_mark_goes_where_the_engine_puts_it(road, lay_out, rules):
    questions = many(road_question, road)
    for question in questions:
        cell = lay_out(question.facts["outcomes"] + question.facts["coming"])[-1]
        assert question.answer.label == f"Column {cell.col + 1}, row {cell.row + 1}"
        assert question.answer in question.choices
        assert {square["choice"] for square in question.facts["squares"]} == {None, *question.choices}
        assert len(question.choices) > 1
        if "dragon tail" in question.reasons[0]:
            assert cell.row > 0
            assert cell.row == lay_out(question.facts["outcomes"])[-1].row
    assert len({question.reasons for question in questions}) == rules


@pytest.mark.parametrize(("road", "back"), DERIVED_ROADS.items())
def test_a_derived_mark_follows_from_the_columns_in_its_reason(road, back):
    for question in many(road_question, road):
        outcomes, reason = question.facts["outcomes"], question.reasons[1]
        after = derived_road(outcomes + question.facts["coming"], back)
        assert len(after) == len(derived_road(outcomes, back)) + 1
        numbers = list(map(int, re.findall(r"\d+", reason)))
        if reason.startswith("The winner changes"):
            near, far, near_length, far_length = numbers
            is_red = near_length == far_length
        else:
            near, near_length, far, far_length = numbers
            is_red = near_length != far_length + 1
        assert question.answer.value == after[-1].mark == ("r" if is_red else "b")
        assert near - far == back


def test_the_running_count_adds_each_card_shown():
    for question in many(count_question, "running"):
        hands = question.facts["hands"]
        values = [value_of(card) for card in hands.player.cards + hands.banker.cards]
        change = 2 * sum(value >= 8 for value in values) - sum(4 <= value <= 7 for value in values)
        assert int(question.answer.value) == question.facts["running"] + change
        assert question.answer in question.choices


def test_the_true_count_decides_the_bet():
    for question in many(count_question, "true"):
        assert int(question.answer.value) == question.facts["running"] // float(question.facts["decks"])
        assert question.answer in question.choices
    for question in many(count_question, "bet"):
        assert (question.answer.value == "bet") == (question.facts["running"] >= 4 * float(question.facts["decks"]))


def test_the_tags_follow_the_exact_odds_of_dragon_seven():
    def edge(unseen):
        return float(spot_odds(TABLES["dragon-panda"], Spot("dragon_seven"), unseen).edge)

    whole = edge("8" * 52)
    assert round(whole * 100, 1) == 7.6
    for card in range(13):
        gain = whole - edge("8" * card + "7" + "8" * (51 - card))
        assert {2: gain > 0.004, -1: gain < -0.002, 0: abs(gain) < 0.002}[TAGS[value_of(card)]]


def test_third_cards_follow_the_tableau():
    for question in many(third_card_question, Winner.PLAYER):
        assert (question.answer.value == "draws") == player_draws(question.facts["hands"].player.points)
    for question in many(third_card_question, Winner.BANKER):
        hands = question.facts["hands"]
        third = value_of(hands.player.cards[2]) if len(hands.player.cards) == 3 else None
        assert (question.answer.value == "draws") == banker_draws(hands.banker.points, third)
        assert question.reasons[0].endswith(f"Banker {question.answer.value}.")


def test_the_timed_test_mixes_twenty_questions():
    figures = Counter(question.figure for question in timed_test(Random(1)))
    assert figures == {"hands": 7, "payout": 5, "road": 5, "count": 3}


@pytest.mark.django_db
@pytest.mark.parametrize(("page", "count"), [("payouts", 10), ("roads?only=big_road", 10), ("count", 10), ("test", 20)])
def test_a_page_holds_its_whole_round_for_anyone(client, page, count):
    assert client.get(f"/learn/drills/{page}").text.count("data-answer=") == count


@pytest.mark.django_db
def test_a_drill_keeps_to_the_table_chosen(client):
    questions = client.get("/learn/drills/payouts?only=classic").context["questions"]
    assert {question.facts["table"].slug for question in questions} == {"classic"}
    assert client.get("/learn/drills/payouts?only=roulette").status_code == 404
