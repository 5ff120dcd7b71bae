from datetime import UTC, datetime

import pytest

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.settlement.new_players import set_up_player
from fairness.seed_pairs import rotate_seed_pair
from ganbate.db import paging
from tests.support.html import attributes, text_of
from tests.support.play import deal

TIMES = [(1, 0, 0, 0), (1, 23, 59, 59), (2, 0, 0, 0), (2, 12, 0, 0), (2, 23, 59, 59), (4, 0, 0, 0)]


@pytest.fixture
def dealt(guest, monkeypatch):
    rows, other = [], set_up_player()
    for index, time in enumerate(TIMES):
        monkeypatch.setattr("django.utils.timezone.now", lambda time=time: datetime(2020, 1, *time, tzinfo=UTC))
        spot = "player" if index % 3 == 0 else "player_pair"
        rows.append(deal(guest, table=EIGHT_DECK if index % 2 else SINGLE_DECK, **{spot: 100}))
        deal(other)
    monkeypatch.undo()
    return rows


def listed(page, dealt):
    ids = [str(row.public_id) for row in dealt]
    return sorted(ids.index(deal_id) for deal_id in attributes(page, "data-deal"))


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("table=eight-deck", [1, 3, 5]),
        ("spot=player", [0, 3]),
        ("spot=player&table=single-deck&result=&since=", [0]),
        ("since=2020-01-02", [2, 3, 4, 5]),
        ("until=2020-01-02", [0, 1, 2, 3, 4]),
        ("since=2+Jan+2020&until=2020/01/02", [2, 3, 4]),
        ("since=2020-01-03&until=2020-01-03", []),
        ("since=0001-01-01&until=9999-12-31", [0, 1, 2, 3, 4, 5]),
    ],
)
def test_filters(guest_client, dealt, query, wanted):
    assert listed(guest_client.get(f"/bets?{query}"), dealt) == wanted


def deal_on(days, guest, monkeypatch):
    """Deal once on each of these days of January, a second from the first midnight where the day allows."""
    rows, other = [], set_up_player()
    with monkeypatch.context() as patch:
        for index, day in enumerate(map(int, days)):
            moment = datetime(2020, 1, day, *((23, 59, 59) if day == 1 else (0, 0, 1)), tzinfo=UTC)
            patch.setattr("django.utils.timezone.now", lambda moment=moment: moment)
            rows.append(deal(guest))
            if index % 5 == 2:
                rotate_seed_pair(player=guest, client_seed="next")
                deal(other)
    return rows


@pytest.mark.parametrize(
    "days", ["1112221112", "1222222222222221222", "1311111111222222223", "2222222222111111111", "1111121212122222"]
)
def test_the_day_filter_is_right_after_a_clock_was_set_back(guest_client, guest, monkeypatch, days):
    rows = deal_on(days, guest, monkeypatch)
    for first, last in ("11", "22", "33", "12", "23"):
        page = guest_client.get(f"/bets?since=2020-01-0{first}&until=2020-01-0{last}")
        assert listed(page, rows) == [index for index, day in enumerate(days) if first <= day <= last]


@pytest.mark.parametrize("result", ["win", "push", "loss"])
def test_the_filter_by_result(guest_client, dealt, result):
    wanted = [index for index, row in enumerate(dealt) if row.verdict.result == result]
    assert listed(guest_client.get("/bets", {"result": result}), dealt) == wanted


def test_a_rare_match_is_searched_for_a_stretch_at_a_time(guest_client, dealt, monkeypatch):
    monkeypatch.setattr(paging, "MAX_ROWS_SEARCHED", 2)
    pages = [guest_client.get("/bets?spot=player")]
    while cursor := pages[-1].context["page"].older_cursor:
        pages.append(guest_client.get(f"/bets?spot=player&before={cursor}"))
    assert [listed(page, dealt) for page in pages] == [[], [3], [0]]
    assert "Press Older to search further back" in text_of(pages[0])
    assert listed(guest_client.get(f"/bets?spot=player&after={pages[-1].context['page'].newer_cursor}"), dealt) == [3]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("since=01/02/2020", "year-month-day"),
        ("since=2020-02-01&until=2020-01-01", "before the first"),
        ("spot=x", "choice"),
    ],
)
def test_a_bad_filter_is_named(guest_client, query, cause):
    page = guest_client.get(f"/bets?{query}")
    assert page.status_code == 422
    assert cause in text_of(page)


def test_the_luck_panel_covers_the_whole_history(guest_client, dealt):
    wins, losses = (sum(row.result == result for row in dealt) for result in ("win", "loss"))
    for url in ("/bets", "/baccarat"):
        shown = text_of(guest_client.get(url))
        assert "Wagered 6.00" in shown
        assert f"Wins {wins} Even {6 - wins - losses} Losses {losses}" in shown
