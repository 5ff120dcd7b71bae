"""The timed test's questions on the third-card rule, which are dealt as in the dealer's drill."""

from random import Random

from casino.baccarat.tableau import Winner
from casino.learn.drills.questions import Choice, Question
from casino.learn.questions import Call, deal_for, pick_cell, question_for, steps_of
from ganbate.i18n.words import gettext as _


def third_card_question(random: Random, side: Winner) -> Question:
    cell = pick_cell(random)
    if side is Winner.PLAYER:
        step, call = next(steps_of(deal_for(cell, random))), Call.PLAYER_DRAWS
        prompt, standing = _("Does Player take a third card?"), _("Player stands")
    else:
        step, call = question_for(cell, random), Call.BANKER_DRAWS
        prompt, standing = _("Does Banker take a third card?"), _("Banker stands")
    draws, stands = Choice("draws", call.label), Choice("stands", standing)
    answer = draws if step.answer is call else stands
    return Question("hands", {"hands": step.shown}, prompt, (draws, stands), answer, (step.reason(call),))
