"""Questions on Eliot Jacobson's count for the Dragon 7 bet."""

from random import Random

from casino.baccarat.cards import DECK_SIZE, value_of
from casino.baccarat.shoe import CARDS_PER_DEAL
from casino.baccarat.tableau import play_hands
from casino.learn.drills.questions import Choice, Question
from ganbate.i18n.words import gettext as _
from ganbate.i18n.words import gettext_noop

# Each card's value, from 0 to 9, gives its tag.
TAGS = (0, 0, 0, 0, -1, -1, -1, -1, 2, 2)
BET_FROM = 4
STEP_NAMES = {
    "running": gettext_noop("Running count"),
    "true": gettext_noop("True count"),
    "bet": gettext_noop("Bet or wait"),
}


def count_question(random: Random, step: str) -> Question:
    if step == "running":
        return _running_question(random)
    # A counter judges the cards left to the nearest half deck. The counts lie close to the one that calls for a bet.
    halves = random.randint(2, 14)
    spread = halves * 2 if step == "true" else halves
    running, unseen = BET_FROM * halves // 2 + random.randint(-spread, spread), halves * DECK_SIZE // 2
    true = running * DECK_SIZE // unseen
    facts = {"running": running, "shown": _signed(running), "unseen": unseen, "decks": f"{halves / 2:g}"}
    working = _("Divide the running count by the decks unseen: %(running)s ÷ %(decks)s rounds down to %(true)s.")
    reason = working % (facts | {"true": true})
    if step == "true":
        prompt = _("What is the true count, rounded down?")
        return Question("count", facts, prompt, _numbers_around(random, true), _number(true), (reason,))
    bet, wait = Choice("bet", _("Bet on Dragon 7")), Choice("wait", _("Wait for a better count"))
    rule = _("Bet only when the true count is %(least)s or more.") % {"least": BET_FROM}
    prompt = _("Does the count call for a bet on the next hand?")
    return Question("count", facts, prompt, (bet, wait), bet if true >= BET_FROM else wait, (reason, rule))


def _running_question(random: Random) -> Question:
    hands, before = play_hands(random.choices(range(DECK_SIZE), k=CARDS_PER_DEAL)), random.randint(-9, 15)
    tags = [TAGS[value_of(card)] for card in hands.player.cards + hands.banker.cards]
    after = before + sum(tags)
    values = {"tags": ", ".join(map(_signed, tags)), "before": _signed(before), "after": _signed(after)}
    reason = _("In order, these cards count %(tags)s. That takes the running count from %(before)s to %(after)s.")
    facts = {"hands": hands, "running": before, "shown": _signed(before)}
    prompt = _("What is the running count after these cards?")
    return Question("count", facts, prompt, _numbers_around(random, after), _number(after), (reason % values,))


def _numbers_around(random: Random, right: int) -> tuple[Choice, ...]:
    lowest = right - random.randrange(4)
    return tuple(map(_number, range(lowest, lowest + 4)))


def _number(count: int) -> Choice:
    return Choice(str(count), _signed(count))


def _signed(count: int) -> str:
    return f"{count:+}".replace("-", "−") if count else "0"
