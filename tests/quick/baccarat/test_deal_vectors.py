import pytest

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import TABLES
from casino.baccarat.verdict import Verdict
from fairness import stream
from fairness.stream import commitment
from tests.support import vectors
from tests.support.cards import draw_cards
from tests.support.play import wagers


@pytest.mark.parametrize("vector", vectors.load("deals"))
def test_deal(vector):
    table = TABLES[vector["table"]]
    cards = draw_cards(table, vector["server_seed"], vector["client_seed"], vector["nonce"])
    hands = play_hands(cards)
    paid = pay_wagers(table, hands, wagers(**vector["stakes_cents"]))

    assert cards == vector["cards"]
    assert (list(hands.player.cards), list(hands.banker.cards)) == (vector["player"], vector["banker"])
    assert hands.winner == vector["winner"]
    assert {wager.spot: wager.payout_cents for wager in paid} == vector["payouts_cents"]
    assert Verdict(hands.winner, paid, rebated=False).payout_cents == vector["payout_cents"]
    assert Verdict(hands.winner, paid, rebated=True).payout_cents == vector["rebated_payout_cents"]


def test_the_working_of_the_worked_deal():
    draws = stream.draw(stream.numbers("a" * 64, "ganbate", 2, 6), 52)
    assert commitment("a" * 64) == "ffe054fe7ae0cb6dc65c3af9b61d5209f439851db43d0ba5997337df154668eb"
    assert [draw.position for draw in draws] == [16, 6, 37, 29, 6, 24]
    assert [draw.item for draw in draws] == [16, 6, 37, 29, 50, 24]
    assert f"{draws[0].fraction:.8f}" == "0.32310497"
