from datetime import timedelta
from importlib import import_module
from itertools import groupby
from types import SimpleNamespace

import time_machine
from django.apps import apps
from django.db import connection
from django.utils import timezone

from casino.baccarat.tables import TABLES
from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.models import VisitPoint
from casino.settlement.luck import charted_before, newest_point
from casino.strategies.plans import Plan
from casino.strategies.runs import settle_run
from casino.table.luck_chart import luck_chart
from casino.table.visits import reset_visit, visit_of
from ganbate.accounts.models import Wallet
from tests.support.html import attributes, text_of
from tests.support.play import arrange, deal, wagers

HTMX = {"HX-Request": "true"}
TOTALS = ("deals", "wins", "losses", "stake_cents", "net_cents", "expected_net_microcents")


def visit(guest):
    return visit_of(Wallet.objects.get(player=guest))


def run(guest, deals):
    settle_run(player=guest, table=SINGLE_DECK, plan=Plan(wagers(banker=100), deals), request_key=None)


def test_a_visit_is_what_the_running_totals_gained_since_the_reset(guest, guest_client):
    run(guest, 150)
    before = newest_point(guest)
    assert guest_client.post("/baccarat/reset-visit", {"next": "/baccarat"}).url == "/baccarat"
    for _ in range(3):
        run(guest, 100)
        deal(guest, table=EIGHT_DECK, tie=333, player_bonus=250)
        shown = visit(guest)
    after = newest_point(guest)
    for name in TOTALS:
        assert getattr(shown.totals, name) == getattr(after, name) - getattr(before, name)
    assert [point[0] for point in charted_before(shown.totals)] == list(range(4, 303, 4))

    decided = guest.deals.order_by("pk").values_list("result", flat=True)[150:]
    streaks = [(result, len(list(row))) for result, row in groupby(each for each in decided if each != "push")]
    assert shown.totals.most_wins_in_a_row == max(length for result, length in streaks if result == "win")
    assert shown.totals.most_losses_in_a_row == max(length for result, length in streaks if result == "loss")

    assert text_of(guest_client.get("/baccarat")).count("303 deals") == 1


def test_a_push_ends_no_streak(guest):
    seen = []
    for winner in ("player", "tie", "player", "banker"):
        arrange(guest, lambda hands, winner=winner: hands.winner == winner)
        deal(guest, player=100)
        seen.append((visit(guest).totals.wins_in_a_row, visit(guest).totals.losses_in_a_row))
    assert seen == [(1, 0), (1, 0), (2, 0), (0, 1)]


def test_half_an_hour_without_a_deal_ends_a_visit(guest):
    with time_machine.travel(timezone.now()) as clock:
        deal(guest)
        clock.shift(timedelta(minutes=29))
        deal(guest)
        assert visit(guest).totals.deals == 2
        clock.shift(timedelta(minutes=30))
        assert visit(guest).totals.deals == 0
        deal(guest, tie=700)
        assert visit(guest).totals.stake_cents == 700
        assert guest.visit_points.count() == 1


def test_a_reset_shows_no_balance_and_leaves_the_reminder_counting(guest, guest_client, client):
    deal(guest)
    sitting = Wallet.objects.values("sitting_started_at", "sitting_net_cents")
    before = sitting.get()
    assert client.post("/baccarat/reset-visit", headers=HTMX).status_code == 403
    for _ in range(2):
        assert attributes(guest_client.post("/baccarat/reset-visit", headers=HTMX), "data-into") == ["visit"]
    assert (visit(guest).totals.deals, sitting.get()) == (0, before)


def test_a_long_visit_is_whole_at_the_first_look(guest, guest_client):
    for deals in (1000, 1000, 5):
        run(guest, deals)
    assert text_of(guest_client.get("/baccarat")).count("2,005 deals") == 2
    assert visit(guest).actual == luck_chart(guest).actual


def test_the_upgrade_adds_up_a_visit_that_is_under_way(guest):
    run(guest, 20)
    reset_visit(player=guest)
    run(guest, 135)
    deal(guest, table=TABLES["classic"], tie=333)
    deal(guest)
    rows = guest.visit_points.order_by("deals").values_list(*(each.name for each in VisitPoint._meta.fields[1:]))
    before = list(rows.all())
    guest.visit_points.all().delete()
    import_module("casino.migrations.0016_visit_points").add_up_visits(apps, SimpleNamespace(connection=connection))
    assert list(rows.all()) == before
