"""Questions on what a bet pays. The hands are played and paid by the engine that settles real deals."""

from random import Random

from casino.baccarat.cards import DECK_SIZE
from casino.baccarat.narration import closing_line
from casino.baccarat.outcome import outcome_of
from casino.baccarat.payouts import pay_wagers
from casino.baccarat.shoe import CARDS_PER_DEAL
from casino.baccarat.spots import MAIN_SPOTS, STAKE_BACK_HUNDREDTHS, Price, Spot, SpotRule
from casino.baccarat.table import Table
from casino.baccarat.tableau import Hands, play_hands
from casino.baccarat.wagers import Wager
from casino.learn.drills.questions import Choice, Question
from ganbate.i18n.words import gettext as _
from ganbate.money import CENTS_PER_COIN, format_whole_coins

# This is even money, less a commission of 5%.
_AFTER_COMMISSION_HUNDREDTHS = 195
_MAIN_STAKES = (*range(15, 200, 5), *range(225, 1000, 25))
_SIDE_STAKES = (2, 3, 4, 5, 10, 15, 20, 25, 50)


def payout_question(random: Random, table: Table) -> Question:
    rule, price = _pick_price(random, table)
    hands = _hands_paid_at(random, table, rule, price)
    is_main = rule.spot in MAIN_SPOTS
    stake = random.choice(_MAIN_STAKES if is_main else _SIDE_STAKES) * CENTS_PER_COIN
    (paid,) = pay_wagers(table, hands, [Wager(rule.spot, stake)])
    amounts = {"return": paid.payout_cents, "winnings": paid.payout_cents - stake}
    if rule.spot == Spot.BANKER and price.hundredths == _AFTER_COMMISSION_HUNDREDTHS:
        amounts["commission"] = stake - amounts["winnings"]
    asked = random.choice(list(amounts))
    prompts = {
        "return": _("What is the whole return, with the stake included?"),
        "winnings": _("What are the winnings alone, without the stake?"),
        "commission": _("How much commission does the house keep?"),
    }
    facts = {
        "table": table,
        "hands": hands,
        "rule": rule,
        "stake_cents": stake,
        "stake": format_whole_coins(stake),
        "asked": asked,
        "prices": [_worded(line) for line in rule.paytable],
        "is_main": is_main,
    }
    answer = Choice(str(amounts[asked]), format_whole_coins(amounts[asked]))
    return Question(
        "payout", facts, prompts[asked], (), answer, (closing_line(hands), *_working(price, stake, amounts))
    )


def _pick_price(random: Random, table: Table) -> tuple[SpotRule, Price]:
    """Pick a line of a paytable. Banker's first line is the commission or the special case, so it comes most often."""
    banker = table.spots[Spot.BANKER]
    if random.random() < 0.4:
        return banker, banker.paytable[0]
    rule = banker if random.random() < 0.25 else random.choice(table.rules)
    return rule, random.choice(rule.paytable)


def _hands_paid_at(random: Random, table: Table, rule: SpotRule, price: Price) -> Hands:
    while True:
        hands = play_hands([card % DECK_SIZE for card in random.sample(range(table.shoe.size), CARDS_PER_DEAL)])
        if rule.price_for(outcome_of(hands, table.perfect_by)) == price:
            return hands


def _to_one(price: Price) -> str:
    return f"{(price.hundredths - STAKE_BACK_HUNDREDTHS) / 100:g}"


def _worded(price: Price) -> tuple[str, str]:
    pays = _("Only the stake comes back") if price.hundredths == STAKE_BACK_HUNDREDTHS else f"{_to_one(price)}:1"
    return pays, price.case and _(price.case)


def _working(price: Price, stake: int, amounts: dict[str, int]) -> list[str]:
    values = {name: format_whole_coins(cents) for name, cents in amounts.items()}
    values |= {"stake": format_whole_coins(stake), "odds": _to_one(price)}
    lines = [_(price.remark)] if price.remark else []
    if "commission" in amounts:
        line = _(
            "The commission is a twentieth of the win: %(stake)s ÷ 20 = %(commission)s. Take a tenth and halve it."
        )
        lines.append(line % values)
    if not amounts["winnings"]:
        return [*lines, _("The winnings are 0, and the whole return is the stake of %(stake)s.") % values]
    line = _(
        "At %(odds)s:1, the winnings are %(stake)s × %(odds)s = %(winnings)s. "
        "With the stake, the whole return is %(return)s."
    )
    return [*lines, line % values]
