"""Which questions make up a round of a drill, and which make up the timed test."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from casino.baccarat.tableau import Winner
from casino.baccarat.tables import TABLES
from casino.learn.drills.count import STEP_NAMES, count_question
from casino.learn.drills.payouts import payout_question
from casino.learn.drills.questions import Question
from casino.learn.drills.roads import ROAD_NAMES, road_question
from casino.learn.drills.third_card import third_card_question

ROUND_LENGTH = 10


def spread_over(kinds: Sequence[str]) -> list[str]:
    """Give the kind of each question in a round. The kinds take turns, so that a round leaves none out."""
    return list(islice(cycle(kinds), ROUND_LENGTH))


def timed_test(random: Random) -> list[Question]:
    """Every test has the same mix, so that its scores can be compared."""
    questions = [
        *(third_card_question(random, side) for side in [Winner.PLAYER, *[Winner.BANKER] * 6]),
        *(payout_question(random, table) for table in random.sample(list(TABLES.values()), 5)),
        *(road_question(random, road) for road in ROAD_NAMES),
        *(count_question(random, step) for step in STEP_NAMES),
    ]
    random.shuffle(questions)
    return questions
