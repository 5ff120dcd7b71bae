"""The results in one line of text, or in one cell of a table."""

import re
from collections.abc import Generator
from dataclasses import dataclass

from casino.strategies.recorded import words
from casino.strategies.recorded.findings import LONGEST_REAL_SHOE, MAX_HANDS, Aside, Findings, unreadable
from casino.strategies.winner_words import BANKER, PLAYER, TIE
from ganbate.i18n.words import gettext as _
from ganbate.refusals import excerpt

# In a line's winners, this stands where the text says that a shoe ends.
SHOE_END = "E"
_TOKENS_A_STEP = 500
_LETTERS = {
    "b": "B",
    "p": "P",
    "t": "T",
    "庄": "B",
    "莊": "B",
    "闲": "P",
    "閒": "P",
    "和": "T",
    " ": "",
    ",": "",
    "\t": "",
}
_TO_LETTERS = str.maketrans(_LETTERS)
# Most lines are this simple, and are read without looking at each result.
_PLAIN = re.compile(f"[BPT{''.join(_LETTERS)}]++")
# A line may hold several shoes, with a semicolon or a bar after each.
_PLAIN_SHOES = re.compile(f"(?:[BPT{''.join(_LETTERS)}]{{40,}}+(?:[;|]|$))++")
_TO_SHOES = str.maketrans(_LETTERS | dict.fromkeys(";|", SHOE_END))
_WORD_END = "(?!(?!x[0-9])[a-z])"
_GAP = f"[{words.SEPARATORS}{words.QUOTES}()]"
_PAIR_IN_BRACKETS = r" ?\((?:bp|pp|[bp])(?:[ ,+/&]{1,3}+(?:bp|pp|[bp]))?\)"
_RESULT = (
    # A streak's length may come first, as in 3B.
    "(?:(?P<before>[0-9]++)(?: ?[x×*] ?)?)?"
    f"(?:(?P<B>{BANKER})|(?P<P>{PLAYER})|(?P<T>{TIE})|(?P<run>[bpt]++(?:e[bpt]++)*+e?+))"
    f"(?:{words.WINS})?{_WORD_END}"
    # Otherwise it may follow, as in B3, Bx3 and B(3), or stand apart, as in B 3.
    r"(?(before)|(?:(?: ?[x×*] ?|\((?=[0-9]++\)))?(?P<after>[0-9]++)"
    r"|[ \t,;:=-]{1,3}+(?P<apart>[0-9]++)(?![^\W\d]|[.):] ?[^\W\d]| ?[\[×*]| x))?)"
    rf"(?P<pairs>[*^]{{1,2}}+|{_PAIR_IN_BRACKETS}|\+(?:bp|pp)(?:\+(?:bp|pp))?(?![a-z]))?"
)
_TOKENS = {
    "whole_shoe": '"[bpt]{2,}+"',
    "gap": f"[{words.SEPARATORS}]++|{_GAP}",
    "side_note": f"(?:{words.SIDE_NOTE})(?![a-z])",
    "shoe_end": rf"(?:[0-9]{{1,9}}+ ?)?[\[{{]|[\]}}]|e(?![a-z])|{words.SHOE_LABEL}|(?:{words.NEW_SHOE})(?![a-z])",
    "end": "end(?![a-z])",
    "hand_label": rf"{words.HAND_LABEL}|[0-9]{{1,9}}+[.):] ?(?=[^\W\d])",
    "result": _RESULT,
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _TOKENS.items()), re.IGNORECASE)
_LABEL = re.compile(
    f"{_GAP}*+(?:(?P<shoe>{words.SHOE_LABEL})|{words.DATE}|(?P<hand>{words.HAND_LABEL})"
    rf"|(?:# ?)?(?P<number>[0-9]{{1,12}}+)(?=(?! ?[x×*]){_GAP}|[bpt]{{2}}))",
    re.IGNORECASE,
)
_NAME = re.compile(r"[^:\[]{1,60}+:(?![0-9])")
_WORD = re.compile(f"[^{words.SEPARATORS}{words.QUOTES}()]{{1,40}}+")
_MOST_LABELS = 6
# A streak this long comes once in thousands of shoes, but a side's wins in a shoe are usually more.
_UNLIKELY_STREAK = 20


@dataclass(slots=True)
class Line:
    # These are the letters B, P and T, with `SHOE_END` wherever the line closes a shoe.
    winners: str = ""
    # A streak such as B3 is one entry, and BBB is three.
    entries: int = 0
    has_streaks: bool = False
    has_totals: bool = False
    # This is false if the line holds a streak, a pair or anything else that the reader is told about.
    is_plain: bool = True
    # This is what stands before the results, such as "Shoe 3" or a date.
    label: str = ""
    starts_shoe: bool = False
    number: int | None = None
    says_end: bool = False
    # This is the first word that could not be read. The fields above then describe the part before it.
    stray: str = ""


def read_line(text: str, line_number: int, found: Findings) -> Generator[None, None, Line]:
    """Read a line, pausing now and then if it is long."""
    line = Line()
    start = _read_label(text, line)
    if _PLAIN.fullmatch(text, start):
        line.winners = text[start:].translate(_TO_LETTERS)
        line.entries = len(line.winners)
        return line
    if _PLAIN_SHOES.fullmatch(text, start) and len(shoes := text[start:].translate(_TO_SHOES)) > LONGEST_REAL_SHOE:
        line.winners, line.entries = shoes + SHOE_END, len(shoes)
        return line

    parts: list[str] = []
    asides = found.asides
    last_streak, at, tokens, hands, streaks, spaced_streak = "", start, 0, 0, 0, ""
    while at < len(text):
        if (tokens := tokens + 1) % _TOKENS_A_STEP == 0:
            yield
        token = _TOKEN.match(text, at)
        if not token or _is_a_word(token["run"] or ""):
            line.stray = _word_at(text, at)
            return line
        at, kind = token.end(), token.lastgroup
        if kind == "result":
            letters = (token["run"] or ("B" if token["B"] else "P" if token["P"] else "T")).upper()
            digits = token["before"] or token["after"] or token["apart"]
            if digits and len(letters) == 1 and _is_total(token[0], digits, hands, line_number, found):
                line.has_totals = True
                continue
            line.entries += len(letters)
            if token["pairs"]:
                found.set_aside(Aside.SIDE_NOTE, line_number, token[0])
            if digits:
                streaks, spaced_streak = streaks + 1, spaced_streak or token["apart"]
                length = _streak_length(token[0], digits, letters == last_streak, line_number, found)
                letters = (
                    letters[0] * (length - 1) + letters if token["before"] else letters + letters[-1] * (length - 1)
                )
            last_streak = letters[-1] if digits else ""
            parts.append(letters)
            if (hands := hands + len(letters)) > MAX_HANDS:
                found.count_hands(line_number, hands)
        elif kind == "whole_shoe":
            parts.append(token[0][1:-1].upper() + SHOE_END)
            line.entries += len(token[0]) - 2
        elif kind == "side_note":
            found.set_aside(Aside.SIDE_NOTE, line_number, token[0])
        elif kind != "gap":
            if kind != "hand_label" and (kind != "end" or text[at : at + 80].strip(' ,;."')):
                parts.append(SHOE_END)
                last_streak = ""
            line.says_end = kind == "end"
            if any(map(str.isdigit, token[0])):
                found.set_aside(Aside.LABEL, line_number, token[0].rstrip("[{"))

    # A number that stands apart, or starts the line, is a streak's length only if the other results have one too.
    if spaced_streak and streaks < line.entries:
        line.stray = spaced_streak
    elif streaks == 1 < line.entries and text[start].isdigit():
        line.stray = _word_at(text, start)
    line.winners, line.has_streaks, line.is_plain = "".join(parts), bool(streaks), found.asides == asides
    return line


def read_cell(text: str, line_number: int, found: Findings) -> Line:
    """Read a text that is short enough to need no pause."""
    steps = read_line(text, line_number, found)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        line: Line = end.value
        return line


def plain_results(text: str) -> str:
    """Return the winners in a short text, with each streak as one, or "" if it holds anything but results."""
    line = read_cell(text, 0, Findings({"numbers_are": "points"}))
    return "" if line.stray or line.label else line.winners.replace(SHOE_END, "")


def resembles_results(text: str) -> bool:
    """Say whether a short text is more likely results with a slip in them than a heading."""
    found = [word for word in _WORD.findall(text) if not word.isdigit()]
    results = [plain_results(word) for word in found]
    has_slip = any(2 * sum(map(_is_result_letter, word)) > len(word) > 2 for word in found)
    return has_slip or any(len(each) > 1 for each in results) or 0 < len(found) <= 2 * sum(map(bool, results))


def stray_cause(word: str, *, is_alone: bool = False) -> str:
    if word[0].isdigit() and not is_alone:
        cause = _(
            "%(text)s could be a streak’s length, a score or a line’s number. Write a streak as B3, or remove it."
        )
    else:
        cause = _("%(text)s is not Banker, Player or Tie.")
    return cause % {"text": excerpt(word)}


def ask_about_numbers(example: str, line_number: int, found: Findings, *, may_be_total: bool = False) -> None:
    """Ask about numbers that do not behave like streak lengths. Many people note each hand's points in the same way."""
    if "numbers_are" in found.questions:
        return
    question = _("Line %(number)s: what is the number in %(text)s?") % {"number": line_number, "text": excerpt(example)}
    options = {"streaks": _("The length of a streak"), "points": _("The hand’s points or its number")}
    if may_be_total:
        options["totals"] = _("A total of that side’s wins")
    found.ask("numbers_are", question, options)


def _is_total(entry: str, digits: str, hands_in_line: int, line_number: int, found: Findings) -> bool:
    """Many people count each side's wins after a shoe. Such a count must not pass for a streak."""
    is_suspect = _UNLIKELY_STREAK <= int(digits[:12]) <= found.hands + hands_in_line and not found.has_streaks
    if is_suspect or found.numbers_are == "totals":
        ask_about_numbers(entry, line_number, found, may_be_total=True)
    if found.numbers_are == "totals":
        found.set_aside(Aside.TOTAL, line_number, entry)
    return found.numbers_are == "totals"


def _is_a_word(run: str) -> bool:
    """An E among results ends a shoe, but “bet” and “Pete” are words."""
    return run.lower() in ("bet", "pet") or (run.istitle() and "e" in run)


def _streak_length(entry: str, digits: str, repeats_side: bool, line_number: int, found: Findings) -> int:
    length = int(digits[:12])
    if repeats_side or not length or found.numbers_are == "points":
        ask_about_numbers(entry, line_number, found)
    if found.numbers_are == "points":
        found.set_aside(Aside.POINTS, line_number, entry)
        return 1
    if not 1 <= length <= LONGEST_REAL_SHOE:
        cause = _("%(text)s is no streak. A streak has 1 to %(most)s hands.")
        raise unreadable(line_number, cause % {"text": excerpt(entry), "most": LONGEST_REAL_SHOE})
    found.set_aside(Aside.STREAK, line_number, entry)
    return length


def _read_label(text: str, line: Line) -> int:
    """Note the numbers, dates and names with which a line starts, and return where they end."""
    at = 0
    for _each in range(_MOST_LABELS):
        if label := _LABEL.match(text, at):
            if label["number"] and line.number is not None:
                break
            line.starts_shoe |= bool(label["shoe"])
            if numbered := label["number"] or label["hand"]:
                line.number = int("".join(filter(str.isdigit, numbered)))
        elif not (label := _NAME.match(text, at)) or resembles_results(label[0][:-1]):
            break
        at = label.end()
    line.label = text[:at].strip(' ,;"\t')
    return at


def _word_at(text: str, at: int) -> str:
    word = _WORD.match(text, at)
    return word[0] if word else text[at]


def _is_result_letter(letter: str) -> bool:
    return letter in "BPTbpt庄莊闲閒和"
