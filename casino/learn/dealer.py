"""The dealer's drill: reading its cards from an address, and choosing what to deal."""

from random import Random

from casino.baccarat.cards import DECK_SIZE, points_of
from casino.baccarat.tableau import Hands, is_natural
from casino.learn.questions import CELLS, Call, Question, deal_for, deal_natural, pick_cell
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError, excerpt

# A case is what a learner can get wrong: a cell of Banker's tableau, Player's rule at some points, or one of these.
NATURAL, WINNER = "natural", "winner"
_PLAYER_CASES = {f"player-{points}": points for points in range(10) if not is_natural(points)}
_CARDS = {str(card): card for card in range(DECK_SIZE)}


def read_card(text: str) -> int:
    if text.strip() not in _CARDS:
        detail = _("%(typed)s is not a card. Cards are numbered from 0 to 51.") % {"typed": excerpt(text)}
        raise RefusalError("invalid_card", detail)
    return _CARDS[text.strip()]


def _read_hand(name: str, text: str) -> tuple[int, ...]:
    cards = tuple(map(read_card, text.split(","))) if text else ()
    if len(cards) not in (2, 3):
        detail = _("“%(name)s” needs two or three cards, such as %(name)s=16,37.") % {"name": name}
        raise RefusalError("invalid_hand", detail)
    return cards


def read_question(player_text: str, banker_text: str) -> Question:
    """Read two hands, and refuse a third card that the rules would not have dealt. A shoe may repeat a card."""
    player, banker = _read_hand("player", player_text), _read_hand("banker", banker_text)
    draws = (
        (player, Call.PLAYER_DRAWS, Question(player[:2], banker[:2]), _("Player cannot have a third card here.")),
        (banker, Call.BANKER_DRAWS, Question(player, banker[:2]), _("Banker cannot have a third card here.")),
    )
    for cards, call, before, fault in draws:
        if len(cards) == 3 and before.answer is not call:
            raise RefusalError("impossible_hand", f"{fault} {before.reason(call)}")
    return Question(player, banker)


def read_call(text: str) -> Call:
    if text not in list(Call):
        detail = _("%(typed)s is not a call. Use one of these: %(calls)s.")
        raise RefusalError("invalid_call", detail % {"typed": excerpt(text), "calls": ", ".join(Call)})
    return Call(text)


def deal_case(case: str, random: Random) -> Hands:
    """Deal a hand that tests this case. Any other text gets the drill's own mix, which favours the hard cells."""
    if case in CELLS:
        return deal_for(CELLS[case], random)
    if case == NATURAL or (not case and random.random() < 0.1):
        return deal_natural(random)
    while True:
        hands = deal_for(pick_cell(random), random)
        if _PLAYER_CASES.get(case) in (None, hands.player.opening_points):
            return hands


def cases_of(question: Question, call: Call) -> list[str]:
    """Name every case that a right call shows to be known, or the one case that a wrong call missed."""
    if question.has_natural:
        return [NATURAL]
    answer, cell = question.answer, question.cell
    players = [f"player-{points_of(question.player)}"] if len(question.player) == len(question.banker) == 2 else []
    bankers = [cell.key] if cell else []
    if call is answer:
        return players + bankers + ([] if call in (Call.PLAYER_DRAWS, Call.BANKER_DRAWS) else [WINNER])
    if players and Call.PLAYER_DRAWS in (call, answer):
        return players
    return bankers if bankers and {call, answer} & {Call.PLAYER_DRAWS, Call.BANKER_DRAWS} else [WINNER]


def after_draw(question: Question, card: int) -> Question | None:
    """Give this card to the hand that draws next. Return None if the deal is over."""
    if question.answer is Call.PLAYER_DRAWS:
        return Question((*question.player, card), question.banker)
    if question.answer is Call.BANKER_DRAWS:
        return Question(question.player, (*question.banker, card))
    return None
