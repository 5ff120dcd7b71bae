from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import translation

from ganbate.accounts import responsible_play
from ganbate.accounts.models import Player
from ganbate.accounts.play_limits import LimitKind
from ganbate.web.local_time import COOKIE, format_time, reader_zone
from tests.support.html import attributes, text_of
from tests.support.play import deal

pytestmark = pytest.mark.django_db

# It is 00:59 on 2 January in Shanghai.
NOW = datetime(2030, 1, 1, 16, 59, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _stopped_clock(time_machine):
    time_machine.move_to(NOW, tick=False)


@pytest.fixture
def shanghai(guest_client):
    guest_client.cookies[COOKIE] = "Asia/Shanghai"
    return guest_client


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("Asia/Shanghai", "2 Jan, 00:59 UTC+8"),
        ("Asia/Calcutta", "1 Jan, 22:29 UTC+5:30"),
        ("America/St_Johns", "1 Jan, 13:29 UTC−3:30"),
        *((bad, "1 Jan, 16:59 UTC ") for bad in ("", "Mars/Olympus", "Asia", "../UTC", "localtime", "x" * 3000)),
    ],
    ids=lambda value: value[:20],
)
def test_a_deal_is_listed_in_the_cookies_zone_or_else_in_utc(guest_client, guest, zone, shown):
    deal(guest)
    guest_client.cookies[COOKIE] = zone
    assert shown in text_of(guest_client.get("/bets"))


def test_a_deals_page_writes_out_utc_too(shanghai, guest):
    page = shanghai.get(deal(guest).get_absolute_url())
    assert "2 Jan 2030, 00:59:00 UTC+8 (1 Jan 2030, 16:59:00 UTC)" in text_of(page)
    assert "Deal of 2 January 2030" in text_of(page)
    assert "1 Jan 2030, 16:59:00 UTC" in attributes(shanghai.get("/coins"), "title")


@pytest.mark.parametrize(
    ("language", "long", "short"),
    [
        ("en", "1 January 2030, 16:59 UTC", "1 Jan, 16:59 UTC"),
        ("zh-hans", "2030年1月1日 16:59 UTC", "1月1日 16:59 UTC"),
        ("zh-hant", "2030年1月1日 16:59 UTC", "1月1日 16:59 UTC"),
        ("ja", "2030年1月1日 16:59 UTC", "1月1日 16:59 UTC"),
        ("ko", "2030년 1월 1일 16:59 UTC", "1월 1일 16:59 UTC"),
    ],
)
def test_each_language_has_its_own_dates(language, long, short):
    with translation.override(language):
        assert (format_time(NOW), format_time(NOW, "short")) == (long, short)


def test_a_break_and_a_raise_end_in_local_time(shanghai, guest):
    for cents in (100, 200):
        responsible_play.set_limits(player=guest, cents_by_kind={LimitKind.LOSS: cents})
    responsible_play.take_break(player=guest, length=timedelta(weeks=1))
    shown = text_of(shanghai.get("/responsible-play"))
    assert "until 9 January 2030, 00:59 UTC+8" in shown
    assert "3 Jan 2030, 00:59:00 UTC+8" in shown


@pytest.mark.parametrize("url", ["/baccarat", "/baccarat/rules", "/responsible-play"])
def test_midnight_utc_is_given_in_local_time(guest_client, url):
    assert "in your time zone" not in text_of(guest_client.get(url))
    guest_client.cookies[COOKIE] = "Asia/Seoul"
    assert "Midnight UTC is 09:00 in your time zone." in text_of(guest_client.get(url))


def test_the_midnight_given_is_the_next_one_when_the_clocks_change(client, time_machine):
    time_machine.move_to(datetime(2030, 3, 10, 1, tzinfo=UTC))
    client.cookies[COOKIE] = "America/New_York"
    assert "Midnight UTC is 20:00" in text_of(client.get("/baccarat/rules"))


def test_a_limits_refusal_says_when_the_day_turns(shanghai, guest):
    responsible_play.set_limits(player=guest, cents_by_kind={LimitKind.WAGERS: 100})
    form = {"player": "5", "request_key": "key", "server_seed_hash": guest.seed_pairs.get().server_seed_hash}
    assert "Midnight UTC is 08:00" in text_of(shanghai.post("/baccarat", form, follow=True))


def test_days_exports_and_the_admin_stay_in_utc(shanghai, guest, staff):
    Player.objects.update(last_seen=date(2029, 12, 1))
    form = {"player": "5", "request_key": "key", "server_seed_hash": guest.seed_pairs.get().server_seed_hash}
    shanghai.post("/baccarat", form, follow=True)
    assert guest.daily_totals.get().day == Player.objects.get(pk=guest.pk).last_seen == date(2030, 1, 1)
    assert "2030-01-01" in shanghai.get("/bets/export")["Content-Disposition"]
    assert reader_zone.get().key == "UTC"
    staff.cookies[COOKIE] = "Asia/Shanghai"
    assert "1 Jan 2030, 16:59:00 UTC " in text_of(staff.get("/admin/casino/deal/"))


def test_times_are_redrawn_and_unreadable_ones_left(shanghai):
    asked = [f"moment {NOW.isoformat()}", "turnover ", "moment soon", "other 2030-01-01", "moment 9999-12-31T23:00Z"]
    moment, turnover, *unreadable = shanghai.get("/clocks", {"clock": asked}).json()["clocks"]
    assert ">2 Jan 2030, 00:59:00 UTC+8<" in moment
    assert "08:00" in turnover
    assert unreadable == [None] * 3
