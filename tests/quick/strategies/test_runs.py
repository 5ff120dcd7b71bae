import itertools
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from casino.baccarat.expectation import expectation_of
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.settlement.luck import charted_before, newest_point
from casino.strategies.base_bets import stakes_to_repeat
from casino.strategies.plans import Plan
from casino.strategies.presets import Preset
from casino.strategies.runs import BATCH_DEALS, CLAIM_LEASE, PageRun, abandon_run, settle_run, take_untold_ending
from casino.strategies.totals import RunEnding
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from ganbate.refusals import ConflictError, RefusalError
from tests.support.play import arrange, assert_books_hold, deal, everything, set_balance, wagers


def run(guest, deals, *, cents=100, key=None, **options):
    plan = Plan(wagers(banker=cents), deals, **options)
    return settle_run(player=guest, table=SINGLE_DECK, plan=plan, request_key=key)


def on_a_page(guest):
    seen = active_seed_pair(guest).server_seed_hash
    return PageRun(player=guest, table=SINGLE_DECK, plan=Plan(wagers(banker=100), 500), server_seed_hash=seen)


def test_every_deal_of_a_run_is_an_ordinary_one(guest):
    set_balance(guest, 10**9)
    deal(guest, tie=0)
    settled = run(guest, 60, cents=100_000)
    assert [row.nonce for row in settled.deals] == list(range(1, 61))
    assert [row.rebated for row in settled.deals] == [True] * 50 + [False] * 10
    assert settled.stopped == "completed"
    assert_books_hold(guest)


def test_stakes_follow_the_real_results(guest):
    set_balance(guest, 10**9)
    deals = run(guest, 40, cents=1, strategy=Preset.MARTINGALE).deals
    for earlier, later in itertools.pairwise(deals):
        following = {"win": 1, "push": earlier.stake_cents, "loss": earlier.stake_cents * 2}
        assert later.stake_cents == following[earlier.result]


@pytest.mark.parametrize("options", [{}, {"stop_loss_cents": 1}], ids=["whole", "no deal placed"])
def test_a_key_replays_the_whole_run(guest, options):
    first = run(guest, 30, key="once", **options)
    deal(guest)
    before, again = everything(), run(guest, 30, key="once", **options)
    assert (again.deals, again.stopped, again.replayed) == (first.deals, first.stopped, True)
    with pytest.raises(ConflictError):
        run(guest, 31, key="once", **options)
    assert everything() == before


def test_a_run_that_cannot_afford_its_first_deal_is_refused(guest):
    before = everything()
    with pytest.raises(RefusalError, match="Too few Coins"):
        run(guest, 5, cents=1_000_001, key="key")
    assert everything() == before


def test_a_step_is_at_most_one_batch_of_few_queries(guest):
    page_run = on_a_page(guest)
    assert len(page_run.step(1)) == 1
    with CaptureQueriesContext(connection) as queries:
        assert len(page_run.step(10_000)) == BATCH_DEALS
    assert len(queries) < 25
    assert page_run.finish() == RunEnding("stop_pressed", 101, page_run.run.profit_cents, 10_100)
    assert_books_hold(guest)


def test_a_player_has_one_run_at_a_time(guest):
    first = on_a_page(guest)
    for second in (lambda: on_a_page(guest), lambda: run(guest, 1)):
        with pytest.raises(ConflictError, match="already have a run"):
            second()
    first.finish()
    assert run(guest, 1).stopped == "completed"


def test_a_claim_that_nobody_gives_up_lapses(guest, monkeypatch):
    crashed = on_a_page(guest)
    crashed.step(3)
    assert take_untold_ending(guest) is None
    later = timezone.now() + CLAIM_LEASE + timedelta(seconds=1)
    monkeypatch.setattr("django.utils.timezone.now", lambda: later)
    assert take_untold_ending(guest) == RunEnding("page_lost", 3, crashed.run.profit_cents, 300)
    successor = on_a_page(guest)
    assert (crashed.step(1), crashed.finish().stopped) == ([], "page_lost")
    assert len(successor.step(1)) == 1


def test_a_clock_set_back_neither_holds_a_claim_nor_ends_a_run(guest, monkeypatch):
    going = on_a_page(guest)

    def set_back_an_hour():
        earlier = timezone.now() - timedelta(hours=1)
        monkeypatch.setattr("django.utils.timezone.now", lambda: earlier)

    set_back_an_hour()
    assert len(going.step(1)) == 1
    set_back_an_hour()
    assert run(guest, 1).stopped == "completed"


def test_the_page_that_lost_a_run_is_told_even_if_another_was(guest):
    lost = on_a_page(guest)
    abandon_run(player=guest, token=lost.token)
    assert take_untold_ending(guest) == take_untold_ending(guest, lost.token) == RunEnding("page_closed", 0, 0)


def test_after_a_run_the_base_bet_is_offered_until_the_next_deal(guest):
    arrange(guest, lambda hands: hands.winner == "player")
    last = run(guest, 2, strategy=Preset.MARTINGALE).deals[-1]
    assert (last.stake_cents, stakes_to_repeat(last)) == (200, {"banker": 100})
    assert stakes_to_repeat(deal(guest, tie=5, player=0)) == {"tie": 5}


def test_a_closed_page_leaves_word_once(guest):
    abandon_run(player=guest, token=on_a_page(guest).token)
    assert [take_untold_ending(guest), take_untold_ending(guest)] == [RunEnding("page_closed", 0, 0), None]


def test_a_rotation_stops_a_run(guest):
    page_run = on_a_page(guest)
    page_run.step(1)
    rotate_seed_pair(player=guest, client_seed="mine")
    assert (page_run.step(1), page_run.finish().stopped) == ([], "seed_rotated")


def test_luck_points_are_thinned_and_exact_however_the_deals_came(guest):
    for count in (1, 126, 1, 1, 1, 3, 400, 1, 499):
        run(guest, count)
        newest, dealt = newest_point(guest), list(guest.deals.order_by("pk"))
        points = [*(guest.luck_points.get(deals=row[0]) for row in charted_before(newest)), newest]
        gaps = {later.deals - earlier.deals for earlier, later in itertools.pairwise(points[:-1])}
        assert (len(gaps) <= 1, min(64, len(dealt)) <= len(points) <= 128, points[-1].deals) == (True, True, len(dealt))
    each = expectation_of(SINGLE_DECK, tuple(wagers(banker=100)), rebated=True)
    for point in points:
        assert point.net_cents == dealt[point.deals - 1].balance_cents - 1_000_000
        assert point.wins == sum(row.result == "win" for row in dealt[: point.deals])
        assert point.expected_net_cents == round(each.net_cents * point.deals)
        assert point.variance == pytest.approx(each.variance_cents * point.deals)
    assert guest.luck_points.count() < 330
