from datetime import UTC, datetime, timedelta

import pytest

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.settlement.player_state import player_state_of
from casino.strategies.plans import Plan
from casino.strategies.runs import settle_run
from fairness.seed_pairs import rotate_seed_pair
from ganbate.accounts import responsible_play
from ganbate.accounts.models import Wallet
from ganbate.accounts.play_limits import Limit, LimitKind, limit_of
from ganbate.accounts.wallets import top_up
from ganbate.refusals import ForbiddenError
from tests.support.play import arrange, assert_books_hold, balance, deal, everything, set_balance, wagers

HOUR = timedelta(hours=1)


class Clock:
    now = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("django.utils.timezone.now", lambda: clock.now)
    return clock


def limit(guest, **cents):
    responsible_play.set_limits(player=guest, cents_by_kind={LimitKind(kind): each for kind, each in cents.items()})


def refused(guest, **stakes):
    before = everything()
    with pytest.raises(ForbiddenError) as refusal:
        deal(guest, **stakes)
    assert everything() == before
    return refusal.value


def test_the_wager_limit_covers_both_tables_until_utc_midnight(guest, clock):
    limit(guest, wagers=1000)
    deal(guest, table=EIGHT_DECK, player=600)
    assert "room for a stake of 4.00" in refused(guest, player=401).detail
    deal(guest, player=400)
    assert refused(guest, player=1).code == "wager_limit"
    clock.now += 12 * HOUR
    deal(guest, player=1000)


def test_a_deal_that_could_pass_the_loss_limit_is_not_placed(guest):
    limit(guest, loss=1000)
    assert refused(guest, player=1001).code == "loss_limit"
    arrange(guest, lambda hands: hands.winner == "player")
    assert deal(guest, player=990).payout_cents == 2000
    assert refused(guest, player=2011).code == "loss_limit"
    deal(guest, player=2010)


@pytest.mark.parametrize("kind", ["wagers", "loss"])
def test_limits_hold_inside_a_batch(guest, kind):
    limit(guest, **{kind: 500})
    arrange(guest, lambda hands: hands.winner != "tie")
    settled = settle_run(player=guest, table=SINGLE_DECK, plan=Plan(wagers(tie=500), 1000))
    assert (len(settled.deals), settled.stopped, balance(guest)) == (1, "play_limit", 999_500)
    with pytest.raises(ForbiddenError):
        settle_run(player=guest, table=SINGLE_DECK, plan=Plan(wagers(tie=500), 1000))
    assert_books_hold(guest)


@pytest.mark.parametrize("higher", [2000, None])
def test_raising_or_removing_takes_a_day(guest, clock, higher):
    limit(guest, wagers=1000)
    limit(guest, wagers=higher)
    clock.now += 24 * HOUR - timedelta(seconds=1)
    limit(guest, wagers=higher)
    refused(guest, player=1001)
    clock.now += timedelta(seconds=1)
    deal(guest, player=2000)


def test_lowering_holds_at_once_and_cancels_a_raise(guest, clock):
    for cents in (1000, 5000, 700):
        limit(guest, loss=cents)
    assert limit_of(Wallet.objects.get(), LimitKind.LOSS, clock.now + 48 * HOUR) == Limit(700)


def test_a_break_stops_play_but_not_rotation_and_is_never_shortened(guest, clock):
    settled = deal(guest, key="before")
    set_balance(guest, 500)
    for length in ("week", "day"):
        responsible_play.take_break(player=guest, length=responsible_play.BREAKS[length])
    clock.now += 7 * 24 * HOUR - timedelta(seconds=1)
    assert refused(guest).detail == "You are on a break until 8 January 2030, 12:00 UTC."
    with pytest.raises(ForbiddenError):
        top_up(player=guest)
    assert deal(guest, key="before") == settled
    rotate_seed_pair(player=guest, client_seed="still allowed")
    clock.now += timedelta(seconds=1)
    deal(guest)


def test_self_exclusion_does_not_end(guest, clock):
    responsible_play.take_break(player=guest, length=None)
    clock.now += timedelta(days=50_000)
    assert "for good" in refused(guest).detail


def test_the_reminder_tells_time_and_net_until_dismissed(guest, clock):
    def after(minutes):
        clock.now += timedelta(minutes=minutes)
        deal(guest, tie=0)
        return player_state_of(guest).reminder

    responsible_play.set_reminder(player=guest, minutes=15)
    arrange(guest, lambda hands: hands.winner != "tie")
    deal(guest, tie=700)
    assert [after(14), after(1)] == ["", "You have been playing for 15 minutes. Your net is −7.00."]
    assert "16 minutes" in after(1)
    responsible_play.dismiss_reminder(player=guest)
    assert (after(14), "31 minutes" in after(1)) == ("", True)
    assert [after(30), after(15)] == ["", "You have been playing for 15 minutes. Your net is 0.00."]
