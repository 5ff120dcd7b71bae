import re

import pytest

from casino.learn.lessons import LESSONS
from casino.learn.questions import ROWS
from tests.support.html import text_of

pytestmark = pytest.mark.django_db

ANSWERS = "5 banker_wins player_draws banker_draws banker_wins banker_draws 95 banker 4 same"


def test_the_lessons_correct_every_answer_and_end_at_the_classic_table(client):
    address = "/learn/lessons/points"
    for right in ANSWERS.split():
        choices = re.findall(r'name="answer" value="(\w+)"', client.get(address).text)
        assert right in choices
        for choice in choices:
            page = client.get(address, {"answer": choice}).text
            assert re.findall(r'data-correct="(\w+)"', page) == [str(choice == right).lower()]
        address = re.search(r'href="([^"]+)" autofocus', page)[1]
    assert address == "/baccarat/classic"


def test_the_costs_are_a_casinos(client):
    shown = text_of(client.get("/learn/lessons/costs?answer=tie"))
    assert re.findall(r"\d+\.\d\d%", shown) == ["1.24%", "1.06%", "14.36%", "10.36%"]


def test_the_memory_aid_agrees_with_the_engine():
    rows = [[cell.third for cell in ROWS[points][1:] if cell.draws] for points in (4, 5, 6)]
    aid = ", ".join(f"{row[0]}{row[-1]}" for row in rows)
    assert any(f"“{aid}”" in lesson.idea for lesson in LESSONS)


def test_an_unknown_answer_is_asked_again(client):
    assert "Choose one of the answers below." in text_of(client.get("/learn/lessons/player?answer=hit"))


@pytest.mark.parametrize("page", ["", "/drills/payouts", "/drills/test", *(f"/lessons/{x.slug}" for x in LESSONS)])
def test_no_english_sentence_is_left_in_another_language(client, page):
    """`{% translate variable %}` misses the catalogue when the text has a percent sign."""
    shown = text_of(client.get(f"/learn{page}", headers={"accept-language": "ja"}))
    assert "コイン" in shown
    assert re.findall(r"[A-Za-z]+ [a-z]+ [a-z]+", shown) == []
