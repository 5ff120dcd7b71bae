from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from casino.history import filters
from casino.models import Deal
from ganbate.web.local_time import COOKIE
from tests.support.html import attributes, text_of
from tests.support.play import deal


@pytest.fixture
def deal_at(guest, monkeypatch):
    def deal_at(*moments):
        with monkeypatch.context() as patch:
            rows = []
            for moment in moments:
                patch.setattr("django.utils.timezone.now", lambda moment=moment: moment)
                rows.append(deal(guest))
        return rows

    return deal_at


@pytest.mark.parametrize("reader", ["Asia/Shanghai", "America/New_York", ""])
def test_a_link_means_the_same_days_to_every_reader(guest_client, deal_at, reader):
    early, late = (str(row.public_id) for row in deal_at(*(datetime(2020, 1, 1, at, tzinfo=UTC) for at in (15, 16))))
    guest_client.cookies[COOKIE] = reader
    for query, wanted in (("", [late, early]), ("&zone=UTC", [late, early]), ("&zone=Asia/Shanghai", [early])):
        assert attributes(guest_client.get(f"/bets?since=2020-01-01&until=2020-01-01{query}"), "data-deal") == wanted


@pytest.mark.parametrize(
    ("query", "offered"),
    [
        ("", ["Asia/Tokyo", "UTC"]),
        ("since=2020-01-01", ["UTC", "Asia/Tokyo"]),
        ("since=2020-01-01&zone=Asia/Seoul", ["Asia/Seoul", "Asia/Tokyo", "UTC"]),
    ],
)
def test_the_form_offers_first_the_zone_in_use(guest_client, query, offered):
    guest_client.cookies[COOKIE] = "Asia/Tokyo"
    form = guest_client.get(f"/bets?{query}").context["form"]
    assert [name for name, _ in form.fields["zone"].widget.choices] == offered


def test_an_unknown_zone_is_named(guest_client):
    page = guest_client.get("/bets?since=2020-01-01&zone=Mars/Olympus")
    assert page.status_code == 422
    assert "no such time zone" in text_of(page)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_calendars_ends_take_in_everything(guest_client, guest, zone):
    deal(guest)
    for last in ("9999-12-30", "9999-12-31"):
        assert len(attributes(guest_client.get(f"/bets?since=0001-01-01&until={last}&zone={zone}"), "data-deal")) == 1


@pytest.mark.parametrize("set_back", [False, True], ids=["steady", "set back"])
@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("America/New_York", "2020-03-08"),  # This day has 23 hours.
        ("America/New_York", "2020-11-01"),  # This one has 25.
        ("America/Sao_Paulo", "2018-11-04"),  # This one has no midnight.
        ("America/Havana", "2020-11-01"),  # This one has two.
        ("Asia/Kathmandu", "2020-01-01"),
    ],
)
def test_a_local_day_holds_exactly_its_deals(guest, deal_at, name, day, set_back):
    zone, start = ZoneInfo(name), datetime.fromisoformat(f"{day}T00:00Z")
    hours = [-20, -6, -5, 2, 3, 4, 5, 12, 18, 19, 25, 26, 27, 28, 29, 40, 50]
    rows = deal_at(*(start + timedelta(hours=each) for each in hours + hours[::2] * set_back))
    found = filters.between_days(Deal.objects.filter(player=guest), start.date(), start.date(), zone)
    assert list(found.order_by("pk")) == [row for row in rows if row.created_at.astimezone(zone).date() == start.date()]
