"""Systems in live play, and the pages that simulate a shoe table."""

import pytest

from casino.baccarat.tables import DEFAULT_TABLE, TABLES
from casino.strategies.plans import Plan
from casino.strategies.runs import PageRun, settle_run
from casino.strategies.selections import Road, Winners
from casino.strategies.shoe_play import DealtHand, ShoePlay
from casino.strategies.strategy_text import read_strategy_text
from fairness.seed_pairs import active_seed_pair
from ganbate.refusals import RefusalError
from tests.support.html import attributes, text_of
from tests.support.play import assert_books_hold, deal, set_balance, wagers
from tests.support.strategies import DRAGON_COUNT, EAGER_COUNT

CLASSIC, DRAGON_PANDA = TABLES["classic"], TABLES["dragon-panda"]
FORM = {"table": "classic", "banker": "10", "deals": "5", "mode": "preset", "preset": "flat"}


def plan(text, deals, **base):
    return Plan(wagers(**base or {"banker": 100}), deals, read_strategy_text(text)[0])


def on_a_page(guest, table, played):
    """The token is fixed, because it seeds the pretend runs of the report."""
    seen = active_seed_pair(guest).server_seed_hash
    return PageRun(player=guest, table=table, plan=played, server_seed_hash=seen, token="0" * 32)


def staked(row):
    return {spot: cents for spot, cents, _paid in row.verdict.wagers}


def replayed(table, played, rows):
    """Return the wagers that the definition makes on the same shoes."""
    numbers = sorted({row.shoe.number for row in rows})
    shoes = [[DealtHand(row.hands, row.shoe) for row in rows if row.shoe.number == number] for number in numbers]
    return [dict(hand.wagers) for hand in ShoePlay(table, played, shoes)]


def test_a_run_plays_across_shoes_as_the_definition_does_and_sits_out_with_free_hands(guest):
    played = plan("after BB player | ladder 1 2 4 on loss | each_shoe stop_profit 300 stop_loss 800", 170)
    assert settle_run(player=guest, table=CLASSIC, plan=played).stopped == "completed"
    rows = list(guest.deals.order_by("pk"))
    assert list(map(staked, rows)) == replayed(CLASSIC, played, rows)
    assert rows[0].wagers == []
    assert_books_hold(guest)


@pytest.mark.parametrize("text", ["cycle BPP", "road small_road", EAGER_COUNT])
def test_a_run_that_starts_in_mid_shoe_has_seen_the_hands_before_it_and_between_its_steps(guest, text):
    settle_run(player=guest, table=CLASSIC, plan=Plan([], 30))
    page_run, rows = on_a_page(guest, CLASSIC, played := plan(text, 100)), []
    for count in (1, 20, 1, 50):
        rows += page_run.step(count)
        deal(guest, table=CLASSIC, tie=1)  # Another tab plays.
    every = list(guest.deals.order_by("pk"))
    expected = dict(zip([row.nonce for row in every], replayed(CLASSIC, played, every), strict=True))
    assert list(map(staked, rows)) == [expected[row.nonce] for row in rows]
    assert rows[-1].shoe.number == 2


def test_a_staking_goes_on_from_step_to_step_within_a_shoe(guest):
    page_run = on_a_page(guest, CLASSIC, played := plan("chop | dalembert | each_shoe", 100))
    rows = [row for _ in range(10) for row in page_run.step(10)]
    assert list(map(staked, rows)) == replayed(CLASSIC, played, list(guest.deals.order_by("pk")))


def test_at_a_fresh_table_a_system_sees_only_its_own_run(guest):
    settle_run(player=guest, table=DEFAULT_TABLE, plan=plan("flat", 20))
    rows = settle_run(player=guest, table=DEFAULT_TABLE, plan=plan("road big_eye_boy", 30)).deals
    letters = "".join(row.winner[0].upper() for row in rows)
    sides = [Road("big_eye_boy").side(Winners(letters[:place])) for place in range(30)]
    assert list(map(staked, rows)) == [{side: 100} if side else {"banker": 0} for side in sides]


def test_a_system_that_could_not_afford_its_first_bet_is_refused_before_it_sits_out(guest):
    set_balance(guest, 99)
    with pytest.raises(RefusalError, match="Too few Coins"):
        settle_run(player=guest, table=CLASSIC, plan=plan("after BBB player", 10))
    assert not guest.deals.exists()


def test_the_dry_run_and_the_lab_take_a_shoe_table(guest_client):
    told = text_of(guest_client.post("/baccarat/auto/dry-run", FORM, headers={"HX-Request": "true"}))
    assert "Loses 0.53 Coins in an average run" in told
    assert "Each pretend run starts with a new shoe." in told
    address = guest_client.post("/lab/open", FORM, headers={"HX-Request": "true"})["HX-Redirect"]
    assert "table=classic" in address
    assert "0.53" in text_of(guest_client.get(address.replace("/lab", "/lab/results")))


def test_the_report_of_a_count_says_that_such_a_run_wins(guest_client, guest, monkeypatch):
    monkeypatch.setattr("casino.strategies.dry_run.MAX_RUNS", 200)
    page_run = on_a_page(guest, DRAGON_PANDA, plan(DRAGON_COUNT, 80, dragon_seven=100))
    page_run.step(80)
    page_run.finish()
    (address,) = attributes(guest_client.get("/baccarat/auto/report"), "hx-get")[:1]
    assert "On average such a run wins" in text_of(guest_client.get(address))
