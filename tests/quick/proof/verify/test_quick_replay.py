import pytest

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import TABLES
from casino.baccarat.wagers import Wager
from casino.proof.verify.quick_replay import quick_draw, quick_play
from tests.support.cards import draw_cards


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_shortcut_gives_what_the_engine_gives(table):
    one_coin_each = [Wager(spot, 100) for spot in table.spots]
    for nonce in range(4000):
        cards = draw_cards(table, "a" * 64, "頑張って", nonce)
        assert quick_draw(table.slug, "a" * 64, "頑張って", nonce) == cards
        hands = play_hands(cards)
        assert quick_play(table.slug, cards) == (
            [[*hands.player.cards], hands.player.points, [*hands.banker.cards], hands.banker.points, hands.winner],
            {wager.spot: wager.payout_cents for wager in pay_wagers(table, hands, one_coin_each)},
        )
