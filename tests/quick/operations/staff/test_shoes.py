from fractions import Fraction

import pytest

from casino.baccarat.odds import table_odds
from casino.baccarat.tables import TABLES
from casino.operations.staff.front_page import front_page
from tests.support.html import text_of
from tests.support.play import deal

TABLE = TABLES["dragon-panda"]


def test_the_expected_return_follows_the_cards_that_were_unseen(guest):
    dealt = [deal(guest, table=TABLE, dragon_seven=100 * hand) for hand in range(1, 9)]
    returns = [row.stake_cents * table_odds(TABLE, row.unseen).spots["dragon_seven"].rtp for row in dealt]
    ((shown,),) = [entry["spots"] for entry in front_page()["tables"] if entry["spots"]]
    assert float(shown["expected"]) == pytest.approx(float(Fraction(sum(returns), 3600)), abs=1e-8)


def test_a_deal_shows_its_shoe(staff, guest):
    dealt = deal(guest, table=TABLE)
    shown = text_of(staff.get(f"/admin/casino/deal/{dealt.pk}/change/"))
    for fact in ("Shoe 1, hand 1, 416 cards left, burn card", "8" * 52, "Replays from its seeds."):
        assert fact in shown
