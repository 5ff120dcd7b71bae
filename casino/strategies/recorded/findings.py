"""What reading a text has found so far: its shoes, what was not a result, and what had to be asked."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from ganbate.i18n.words import gettext as _
from ganbate.i18n.words import pgettext
from ganbate.refusals import RefusalError, excerpt

MAX_BYTES = 5 * 1024 * 1024
MAX_SHOES = 25_000
# This is as many as the longest text can spell out, so only streak lengths can pass it.
MAX_HANDS = MAX_BYTES
# Eight decks last for about 80 hands, and never for more than this.
LONGEST_REAL_SHOE = 104
SHORT_SHOE = 20
_EXAMPLES = 5
_LONGEST_QUOTE = 60


class Question(NamedTuple):
    name: str
    text: str
    # Each possible answer, with its wording.
    options: dict[str, str]
    answer: str | None


class UnansweredError(RefusalError):
    """The text can be read in more than one way, and its owner must say which."""

    def __init__(self, question: Question) -> None:
        super().__init__("ambiguous_shoes", question.text)
        self.question = question


class Aside(Enum):
    """A kind of text that was understood, but is not a plain result."""

    HEADING = auto()
    LABEL = auto()
    SIDE_NOTE = auto()
    STREAK = auto()
    POINTS = auto()
    TOTAL = auto()
    GAP = auto()


def unreadable(line_number: int, cause: str) -> RefusalError:
    return RefusalError("unreadable_shoes", cause).about(_("Line %(number)s") % {"number": line_number})


def too_large() -> RefusalError:
    return RefusalError("shoes_too_large", _("That is more than 5 MB of shoes. Try them in parts."))


class Findings:
    def __init__(self, answers: Mapping[str, str]) -> None:
        # Each shoe is its winners in order, as the letters B, P and T.
        self.shoes: list[str] = []
        # These are what the text calls its shoes, or "" where it gives no name.
        self.names: list[str] = []
        self.hands = self.asides = 0
        self.questions: dict[str, Question] = {}
        self.column_notes: list[str] = []
        self.numbers_are = answers.get("numbers_are")
        self._answers = answers
        self._counts: Counter[Aside] = Counter()
        self._examples: defaultdict[Aside, list[tuple[int, str]]] = defaultdict(list)

    def count_hands(self, line_number: int, hands: int) -> None:
        self.hands += hands
        if self.hands > MAX_HANDS:
            cause = _("The streaks come to more than %(most)s hands. Try them in parts.")
            raise unreadable(line_number, cause % {"most": f"{MAX_HANDS:,}"})

    def add_shoe(self, winners: str, name: str) -> None:
        if winners:
            self.names.append(name[:_LONGEST_QUOTE].strip(" :"))
            self.shoes.append(winners)
            self.check_shoe_count(len(self.shoes))

    def check_shoe_count(self, count: int) -> None:
        if count > MAX_SHOES:
            detail = _("That is more than %(most)s shoes. Try them in parts.") % {"most": f"{MAX_SHOES:,}"}
            raise RefusalError("too_many_shoes", detail)

    def set_aside(self, kind: Aside, line_number: int, text: str) -> None:
        self.asides += 1
        self._counts[kind] += 1
        if self._counts[kind] <= _EXAMPLES:
            self._examples[kind].append((line_number, text.strip()[:_LONGEST_QUOTE]))

    @property
    def has_streaks(self) -> bool:
        return bool(self._counts[Aside.STREAK])

    def ask(self, name: str, text: str, options: dict[str, str]) -> str:
        """Return the answer that came with the text, or stop reading if there is none."""
        answer = self._answers.get(name)
        if answer is None or answer not in options:
            raise UnansweredError(Question(name, text, options, None))
        self.questions.setdefault(name, Question(name, text, options, answer))
        return answer

    def notes(self) -> list[str]:
        """Return sentences that account for all that was not read as a plain result."""
        wordings = {
            Aside.HEADING: _("Taken as headings: %(examples)s."),
            Aside.LABEL: _("Taken as numbers, dates or names: %(examples)s."),
            Aside.SIDE_NOTE: _("Pairs and naturals are not used: %(examples)s."),
            Aside.STREAK: _("Read as streak lengths: %(examples)s."),
            Aside.POINTS: _("The numbers beside results are not used: %(examples)s."),
            Aside.TOTAL: _("Taken as totals, and not as hands: %(examples)s."),
            Aside.GAP: _("Hands are missing before these hand numbers: %(examples)s."),
        }
        notes = [wordings[kind] % {"examples": self._listed(kind)} for kind in Aside if self._counts[kind]]
        if long := sum(len(shoe) > LONGEST_REAL_SHOE for shoe in self.shoes):
            note = _("Shoes longer than a real one: %(count)s. To split one, put a blank line where it ends.")
            notes.append(note % {"count": f"{long:,}"})
        if (short := sum(len(shoe) < SHORT_SHOE for shoe in self.shoes)) > 1:
            note = _("Very short shoes: %(count)s. If a shoe runs over several lines, put “Shoe 1” above them.")
            notes.append(note % {"count": f"{short:,}"})
        return [*self.column_notes, *notes]

    def _listed(self, kind: Aside) -> str:
        examples = [
            _("%(text)s (line %(number)s)") % {"text": excerpt(text, 40), "number": number}
            for number, text in self._examples[kind]
        ]
        if more := self._counts[kind] - len(examples):
            examples.append(pgettext("further examples", "and %(count)s more") % {"count": f"{more:,}"})
        return ", ".join(examples)
