import pytest
from django.utils import translation

from casino.baccarat.narration import closing_line, narrate
from casino.baccarat.tableau import play_hands

CARD_WORTH = {0: 8, 1: 12, **{value: value - 2 for value in range(2, 10)}}


def hands_of(player, banker, third=0):
    return play_hands([CARD_WORTH[value] for value in (player, banker, 0, 0, third, 0)])


@pytest.mark.parametrize(
    ("player", "banker", "third", "line"),
    [
        (5, 3, 0, "Banker has 3 and Player's third card is not an 8: Banker draws."),
        (5, 3, 8, "Banker has 3 and Player's third card is an 8: Banker stands."),
        (0, 4, 1, "Banker has 4 and Player's third card counts 1, outside 2 to 7: Banker stands."),
        (0, 6, 7, "Banker has 6 and Player's third card counts 7, within 6 to 7: Banker draws."),
        (0, 2, 8, "Banker has 2, and Player's third card makes no difference: Banker draws."),
        (0, 7, 7, "Banker has 7, and Player's third card makes no difference: Banker stands."),
        (6, 5, 0, "Player stood and Banker has 5, which is 5 or less: Banker draws."),
        (7, 6, 0, "Player stood and Banker has 6, which is more than 5: Banker stands."),
        (3, 9, 0, "Banker has a natural 9: nobody draws."),
        (8, 9, 0, "Both hands are naturals: nobody draws."),
    ],
)
def test_the_last_decision_is_explained(player, banker, third, line):
    assert [beat.line for beat in narrate(hands_of(player, banker, third)) if beat.card is None][-1] == line


def test_cards_come_in_dealing_order_with_running_points():
    beats = narrate(play_hands([16, 6, 37, 29, 50, 24]))
    assert [(beat.side, beat.card, beat.points) for beat in beats if beat.side] == [
        ("player", 16, 5),
        ("banker", 6, 8),
        ("player", 37, 5),
        ("banker", 29, 3),
        ("player", 50, 5),
        ("banker", 24, 3),
    ]


def test_closing_lines():
    assert closing_line(hands_of(8, 9)) == "Banker wins 9 to 8, with a natural."
    assert closing_line(hands_of(7, 6)) == "Player wins 7 to 6."
    assert closing_line(hands_of(6, 6)) == "Both hands have 6: a tie."


def test_each_language_keeps_its_own_lines():
    def first_line(language):
        with translation.override(language):
            return narrate(hands_of(5, 4))[0].line

    english, japanese, korean, again = map(first_line, ("en", "ja", "ko", "en"))
    assert english == again == "Player gets the 5 of spades and has 5."
    assert len({english, japanese, korean}) == 3
    assert "spades" not in japanese + korean
