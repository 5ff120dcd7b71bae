"""The selections, which say where and whether a system bets.

This is their one definition. Live play and recorded shoes use it, and tests hold the simulation and the witness to it.
"""

from dataclasses import dataclass
from enum import StrEnum

from casino.baccarat.cards import DECK_SIZE, value_of
from casino.baccarat.roads import DERIVED_ROADS
from casino.baccarat.spots import Spot
from casino.strategies.rules import MAX_PATTERN_LENGTH

MAX_PATTERNS = 20
MAX_CYCLE_LENGTH = 100
TAG_COUNT = 10
MAX_TAG = 100
MAX_TRUE_COUNT = 1000

SIDE_OF = {"P": Spot.PLAYER, "B": Spot.BANKER}
OTHER_SIDE = {Spot.PLAYER: Spot.BANKER, Spot.BANKER: Spot.PLAYER}


class Winners:
    """What is remembered of the winners so far. Ties are left out."""

    __slots__ = ("count", "latest", "streaks")

    def __init__(self, letters: str = "") -> None:
        self.count = 0
        # These are the last few, as letters, oldest first.
        self.latest = ""
        # These are the lengths of the Big Road's streaks.
        self.streaks: list[int] = []
        for letter in letters:
            self.add(letter)

    def add(self, letter: str) -> None:
        if letter == "T":
            return
        if self.latest.endswith(letter):
            self.streaks[-1] += 1
        else:
            self.streaks.append(1)
        self.count += 1
        self.latest = (self.latest + letter)[-MAX_PATTERN_LENGTH:]


class Named(StrEnum):
    """The selections that need no more than a name."""

    # This places the base bet as it lies on every hand, for a system that only wants `each_shoe`.
    ALWAYS = "always"
    FOLLOW = "follow"
    CHOP = "chop"
    BEFORE_LAST = "before_last"

    def side(self, winners: Winners) -> Spot | None:
        side = SIDE_OF.get(winners.latest[-2:-1] if self is Named.BEFORE_LAST else winners.latest[-1:])
        return OTHER_SIDE[side] if side and self is Named.CHOP else side


@dataclass(frozen=True, slots=True)
class After:
    """Backs the side that is named for the longest pattern that the winners end with."""

    # Each is a pattern and its side. They are sorted, shortest first, so that equal selections compare equal.
    patterns: tuple[tuple[str, Spot], ...]
    RECEIPT_FIELDS = ("patterns",)

    def __post_init__(self) -> None:
        object.__setattr__(self, "patterns", tuple(sorted(self.patterns, key=lambda each: (len(each[0]), each[0]))))

    def side(self, winners: Winners) -> Spot | None:
        for pattern, side in reversed(self.patterns):
            if winners.latest.endswith(pattern):
                return side
        return None


@dataclass(frozen=True, slots=True)
class Cycle:
    letters: str
    RECEIPT_FIELDS = ("letters",)

    def side(self, winners: Winners) -> Spot:
        return SIDE_OF[self.letters[winners.count % len(self.letters)]]


@dataclass(frozen=True, slots=True)
class Road:
    """Backs the side whose win would repeat a derived road's last colour."""

    name: str
    RECEIPT_FIELDS = ("name",)

    def side(self, winners: Winners) -> Spot | None:
        streaks, back = winners.streaks, DERIVED_ROADS[self.name]
        if len(streaks) <= back + (streaks[-1:] == [1]):
            return None
        length, earlier = streaks[-1], streaks[-1 - back]
        was_red = earlier != length - 1 if length > 1 else streaks[-2] == streaks[-2 - back]
        # The two sides give opposite colours. Another win for the last winner gives red unless the lengths match.
        last = SIDE_OF[winners.latest[-1]]
        return last if (earlier != length) == was_red else OTHER_SIDE[last]


@dataclass(frozen=True, slots=True)
class Count:
    """Places the base bet as it lies whenever the true count is `at` or more."""

    # They are for the ace, 2 … 9, and the tens.
    tags: tuple[int, ...]
    at: int
    RECEIPT_FIELDS = ("tags", "at")

    def tag_of(self, card: int) -> int:
        return self.tags[value_of(card) - 1]

    def running_count(self, unseen: str, decks: int) -> int:
        return sum([self.tag_of(card) * (decks - int(left)) for card, left in enumerate(unseen)])

    def bets(self, unseen: str, decks: int) -> bool:
        return self.running_count(unseen, decks) * DECK_SIZE >= self.at * sum(map(int, unseen))


Selection = Named | After | Cycle | Road | Count

# Eliot Jacobson's count for the Dragon 7 bet.
DRAGON_SEVEN_COUNT = Count((0, 0, 0, -1, -1, -1, -1, 2, 2, 0), at=4)


def picks_a_side(selection: Selection) -> bool:
    return selection is not Named.ALWAYS and not isinstance(selection, Count)
