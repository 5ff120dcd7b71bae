import re
from collections import Counter
from random import Random

import pytest

from casino.learn.dealer import cases_of, deal_case
from casino.learn.questions import CELLS, Call, Question, question_for, steps_of
from tests.support.html import text_of

pytestmark = pytest.mark.django_db

# Banker's tableau as casinos print it: Player stood, and then Player's third card from 0 to 9.
PRINTED = ["DDDDDDDDDDD"] * 3 + ["DDDDDDDDDSD", "DSSDDDDDDSS", "DSSSSDDDDSS", "SSSSSSSDDSS", "SSSSSSSSSSS"]


def drill(client, question, **more):
    hands = {"player": question.player, "banker": question.banker}
    return client.get("/learn/dealer", {side: ",".join(map(str, cards)) for side, cards in hands.items()} | more)


def marks(response):
    return re.findall(r'data-correct="(\w+)"', response.text)


def test_every_cell_of_the_tableau_is_marked_as_casinos_print_it(client):
    random = Random(1)
    assert len(CELLS) == 88
    for cell in CELLS.values():
        question = question_for(cell, random)
        draws = PRINTED[cell.banker_points][0 if cell.third is None else cell.third + 1] == "D"
        response = drill(client, question, call="banker_draws")
        assert question.cell == cell
        assert marks(response) == [str(draws).lower()], cell
        assert ("Banker draws." if draws else "Banker stands.") in text_of(response)


@pytest.mark.parametrize(
    ("player", "banker", "right"),
    [
        ((16, 37), (6, 29), "player_draws"),
        ((25, 0), (29, 40), "banker_wins"),
        ((4, 24), (4, 24), "tie"),
        ((16, 37, 4), (6, 29), "banker_draws"),
        ((16, 37, 1), (6, 29, 8), "player_wins"),
    ],
)
def test_one_call_of_five_is_right(client, player, banker, right):
    question = Question(player, banker)
    asked = drill(client, question)
    assert marks(asked) == []
    assert re.findall(r'data-card="(\d+)"', asked.text) == [str(card) for card in player + banker]
    for call in Call:
        assert marks(drill(client, question, call=call.value)) == [str(call == right).lower()]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("player=16,52&banker=6,29", "“52” is not a card."),
        ("player=16,²&banker=6,29", "“²” is not a card."),
        ("player=16&banker=6,29", "“player” needs two or three cards"),
        ("player=16,37", "“banker” needs two or three cards"),
        ("player=4,24,1&banker=6,29", "Player cannot have a third card here. Player has 6"),
        ("player=16,37,1&banker=29,40", "Player cannot have a third card here. Banker has a natural 8"),
        ("player=16,37&banker=6,29,1", "Banker cannot have a third card here. Player has 5"),
        ("player=16,37,6&banker=6,29,1", "Banker cannot have a third card here. Banker has 3"),
        ("player=16,37&banker=6,29&call=hit", "“hit” is not a call."),
    ],
)
def test_impossible_cards_are_refused_with_their_cause(client, query, cause):
    response = client.get(f"/learn/dealer?{query}")
    assert (response.status_code, marks(response)) == (422, [])
    assert cause in text_of(response)


def test_the_card_that_was_chosen_with_the_deal_is_dealt_next(client):
    asked = client.get("/learn/dealer?case=3-8")
    fields = dict(re.findall(r'name="(player|banker|third)" value="([\d,]+)"', asked.text))
    answered = client.get("/learn/dealer", fields | {"call": "player_draws"})
    assert int(fields["third"]) % 13 == 6
    assert f"?player={fields['player']},{fields['third']}&amp;banker={fields['banker']}" in answered.text


def test_hard_cells_are_dealt_far_more_often_than_by_chance():
    """A real shoe gives Banker 3 against an 8, or 6 against a 6, in fewer than 1 deal in 100."""
    random = Random(1)
    seen = Counter(step.cell.key for _ in range(1500) for step in steps_of(deal_case("", random)) if step.cell)
    assert seen["3-8"] + seen["6-6"] > 1500 * 0.04


@pytest.mark.parametrize("case", ["natural", "player-5", "player-6", "6-stood", "4-1", "winner"])
def test_a_missed_case_can_be_dealt_again(case):
    steps = steps_of(deal_case(case, Random(1)))
    assert case in [each for step in steps for each in cases_of(step, step.answer)]


def test_a_miss_is_laid_to_the_rule_that_it_broke():
    both_stand = Question((4, 24), (5, 24))
    missed = [cases_of(both_stand, call) for call in (Call.PLAYER_DRAWS, Call.BANKER_DRAWS, Call.TIE)]
    assert missed == [["player-6"], ["7-stood"], ["winner"]]
