import pytest
from django.template.loader import render_to_string
from django.utils import translation

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.spots import Spot
from casino.baccarat.tableau import play_hands
from casino.baccarat.tables import TABLES
from casino.baccarat.verdict import Verdict
from casino.baccarat.wagers import Wager
from casino.table.felt import showing_hands
from casino.table.prices import printed_price
from tests.support.cards import SHOE_TABLES
from tests.support.html import text_of

TWO, THREE, FOUR, SIX, SEVEN, KING = 0, 1, 2, 4, 5, 11
BANKER_SIX = [KING, KING, TWO, SIX, KING, KING]
BANKER_SEVEN = [KING, KING, SIX, SEVEN, KING, KING]
DRAGON = [KING, KING, KING, THREE, KING, FOUR]


@pytest.mark.parametrize(
    ("table", "spot", "printed"),
    [
        ("classic", "player", ["1 to 1"]),
        ("classic", "banker", ["1 to 1 less 5%"]),
        ("classic", "tie", ["8 to 1"]),
        ("classic", "player_bonus", ["1–30 to 1"]),
        ("no-commission", "banker", ["1 to 1", "1 to 2 with 6"]),
        ("no-commission", "lucky_six", ["12/20 to 1"]),
        ("dragon-panda", "banker", ["1 to 1", "Push on a Dragon 7"]),
        ("dragon-panda", "small", ["3 to 2"]),
        ("dragon-panda", "big", ["0.54 to 1"]),
    ],
)
def test_prices_read_as_a_casino_prints_them(table, spot, printed):
    price = printed_price(TABLES[table].spots[spot])
    assert [price.short, *price.exceptions] == printed


def verdict_of(slug, cards, spot):
    table, hands = TABLES[slug], play_hands(cards)
    verdict = Verdict(hands.winner, pay_wagers(table, hands, [Wager(Spot(spot), 100_00)]), rebated=False)
    return render_to_string("table/stage/verdict.html", showing_hands(table, hands, verdict, table.shoe.new()))


@pytest.mark.parametrize(
    ("table", "cards", "words"),
    [
        ("classic", BANKER_SEVEN, "5% commission"),
        ("no-commission", BANKER_SIX, "pays half"),
        ("dragon-panda", DRAGON, "Dragon 7"),
    ],
)
def test_the_verdict_says_why_banker_paid_less(table, cards, words):
    assert words in verdict_of(table, cards, "banker")
    assert "Rebate" not in verdict_of(table, cards, "banker")
    assert "remark" not in verdict_of(table, cards, "player")
    with translation.override("ja"):
        assert "remark" in verdict_of(table, cards, "banker")
        assert words not in verdict_of(table, cards, "banker")


def test_a_win_that_is_paid_in_full_has_no_remark():
    assert "remark" not in verdict_of("no-commission", BANKER_SEVEN, "banker")


@pytest.mark.parametrize("table", SHOE_TABLES)
def test_a_shoe_table_shows_no_rebate_or_allowance(guest_client, table):
    words = text_of(guest_client.get(f"/baccarat/{table}")).lower()
    assert "8 to 1" in words
    assert "edge rebate" not in words
    assert "allowance" not in words
