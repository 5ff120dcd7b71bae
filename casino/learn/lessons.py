"""The lessons, in order. Each has one idea and one question, whose answer comes from the engine."""

from dataclasses import dataclass
from typing import NamedTuple

from casino.baccarat.cards import points_of, value_of
from casino.baccarat.odds import SpotOdds, table_odds
from casino.baccarat.spots import MAIN_SPOTS, STAKE_BACK_HUNDREDTHS, Spot
from casino.baccarat.tableau import Winner
from casino.baccarat.tables import TABLES
from casino.learn.questions import Call, Question
from ganbate.i18n.words import gettext as _
from ganbate.i18n.words import gettext_noop

# This table has a casino's prices.
CASINO_TABLE = TABLES["classic"]
# The lengths of the columns in the pictured Big Road. The first and the last are Banker's.
ROAD_RUNS = (2, 1, 1, 3, 4)


class Quiz(NamedTuple):
    prompt: str
    # Each answer's value in the address, with its label.
    choices: dict[str, str]
    right: str
    reason: str


@dataclass(frozen=True, slots=True)
class Lesson:
    slug: str
    title: str
    idea: str
    cards: Question | None = None
    # This names a template in `learn/figures/`.
    figure: str = ""

    def quiz(self, answer: str = "") -> Quiz:
        """Return the question, with the reason that suits this answer."""
        if self.cards is None:
            return _QUIZZES[self.slug]()
        if self.slug == "points":
            return _points_quiz(self.cards.player)
        reason = self.cards.reason(Call(answer) if answer in list(Call) else self.cards.answer)
        return Quiz(_("What happens next?"), {call: call.label for call in Call}, self.cards.answer, reason)


def taught_bets() -> list[SpotOdds]:
    spots = table_odds(CASINO_TABLE).spots
    return [spots[spot] for spot in (*MAIN_SPOTS, Spot("player_pair"))]


def _numbers(*numbers: int) -> dict[str, str]:
    return {str(number): str(number) for number in sorted(numbers)}


def _points_quiz(cards: tuple[int, ...]) -> Quiz:
    values, points = [value_of(card) for card in cards], points_of(cards)
    figures = {"sum": " + ".join(map(str, values)), "total": sum(values), "points": points}
    reason = _("%(sum)s makes %(total)s, and its last digit is %(points)s.") % figures
    return Quiz(_("How many points does Player have?"), _numbers(points, max(values), sum(values)), str(points), reason)


def _bets_quiz() -> Quiz:
    won = table_odds(CASINO_TABLE).spots[Spot.BANKER].best_hundredths - STAKE_BACK_HUNDREDTHS
    reason = _("You keep your 100 and win %(won)s. The casino takes the other %(kept)s as its commission.")
    prompt = _("You bet 100 on Banker, and Banker wins. What is your profit?")
    return Quiz(prompt, _numbers(50, won, 100), str(won), reason % {"won": won, "kept": 100 - won})


def _costs_quiz() -> Quiz:
    bets = taught_bets()
    cheapest = min(bets, key=lambda bet: bet.edge).spot
    choices = {str(bet.spot): bet.spot.label if bet.spot in MAIN_SPOTS else _("A pair") for bet in bets}
    lost = {bet.spot.removeprefix("player_"): f"{float(bet.edge) * 100:.2f}" for bet in bets}
    reason = _(
        "For every 100 that you bet, you lose on average %(banker)s on Banker, %(pair)s on a pair and %(tie)s on a tie."
    )
    return Quiz(_("Which bet do you think costs least?"), choices, cheapest, reason % lost)


def _roads_quiz() -> Quiz:
    reason = _("The last column is the newest, and it has %(count)s red rings.") % {"count": ROAD_RUNS[-1]}
    prompt = _("How many times in a row has Banker just won?")
    return Quiz(prompt, _numbers(ROAD_RUNS[0], ROAD_RUNS[-1], sum(ROAD_RUNS[::2])), str(ROAD_RUNS[-1]), reason)


def _patterns_quiz() -> Quiz:
    chance = round(100 * table_odds(CASINO_TABLE).outcomes[Winner.BANKER])
    choices = {"lower": _("Lower than usual"), "same": _("About the same"), "higher": _("Higher than usual")}
    reason = _("Banker wins about %(chance)s deals in 100, whatever came before. The roads predict nothing.")
    return Quiz(_("After this streak, what is Banker’s chance?"), choices, "same", reason % {"chance": chance})


_QUIZZES = {"bets": _bets_quiz, "costs": _costs_quiz, "roads": _roads_quiz, "patterns": _patterns_quiz}

LESSONS = (
    Lesson(
        "points",
        gettext_noop("Counting points"),
        gettext_noop(
            "Two hands are dealt, called Player and Banker. Neither is yours: you bet on which gets more points. "
            "An ace counts 1, and tens and picture cards count 0. Add up a hand’s cards and keep only the last "
            "digit, so 9 + 4 is 3 points."
        ),
        Question((5, 19), (37, 41)),
    ),
    Lesson(
        "naturals",
        gettext_noop("Naturals"),
        gettext_noop(
            "A hand with 8 or 9 points on its first two cards is a natural. If either hand has one, nobody draws "
            "another card and the higher hand wins at once. Equal points are a tie."
        ),
        Question((25, 0), (29, 40)),
    ),
    Lesson(
        "player",
        gettext_noop("Player’s rule"),
        gettext_noop(
            "With no natural, Player goes first. On 0 to 5 points, Player draws one more card. On 6 or 7, Player "
            "stands, which means taking no card. No hand gets more than three cards."
        ),
        Question((13, 40), (10, 31)),
    ),
    Lesson(
        "banker",
        gettext_noop("Banker, when Player stood"),
        gettext_noop(
            "Banker goes second. If Player stood, Banker follows the same rule: draw on 0 to 5, and stand on 6 or 7. "
            "Then the higher hand wins."
        ),
        Question((4, 24), (38, 41)),
    ),
    Lesson(
        "third-card",
        gettext_noop("Banker, when Player drew"),
        gettext_noop(
            "If Player drew, two things decide: Banker’s own points, and Player’s third card, which lies sideways. "
            "With 0 to 2 points, Banker always draws. With 7, Banker always stands. With 3, Banker draws unless "
            "Player’s third card is an 8."
        ),
        Question((11, 15, 32), (51, 13)),
    ),
    Lesson(
        "memory-aid",
        gettext_noop("Banker on 4, 5 and 6"),
        gettext_noop(
            "Remember “27, 47, 67”. With 4 points, Banker draws if Player’s third card is 2 to 7. With 5 points, that "
            "card must be 4 to 7. With 6 points, it must be 6 or 7. That completes the rule."
        ),
        Question((12, 14, 30), (22, 43)),
        "banker_rule",
    ),
    Lesson(
        "bets",
        gettext_noop("The bets"),
        gettext_noop(
            "Before the deal, you bet on Player, Banker or a tie. A winning Player bet earns as much as you bet. "
            "Banker wins more often, so a casino keeps a twentieth of that bet’s profit. On a tie, both bets come "
            "back. A pair bet wins if the hand you chose starts with two of a kind."
        ),
        figure="bets",
    ),
    Lesson(
        "costs",
        gettext_noop("What each bet really costs"),
        gettext_noop(
            "Every bet pays less than its chance deserves, so over time you lose a share of all that you bet. That "
            "share is the house edge. These figures are for a casino’s prices, as at our Classic table."
        ),
        figure="bets",
    ),
    Lesson(
        "roads",
        gettext_noop("Reading the roads"),
        gettext_noop(
            "The scoreboards are called roads. On the Big Road, a red ring is a Banker win and a blue ring is a "
            "Player win. A streak goes down a column, and a new winner starts the next column."
        ),
        figure="road",
    ),
    Lesson(
        "patterns",
        gettext_noop("What the roads can tell you"),
        gettext_noop(
            "Three smaller roads describe the Big Road’s shape. On them, red means that its pattern repeated, and "
            "blue that it broke. All the roads record only the past."
        ),
        figure="road",
    ),
)
