"""The reader's time zone, and times written in it.

The zone is kept apart from Django's current one, which stays UTC: limits, totals and exports count UTC days.
"""

from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import dateformat, formats, timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ganbate.web.middleware import Handler

COOKIE = "ganbate_zone"
DEFAULT_ZONE = ZoneInfo("UTC")
reader_zone: ContextVar[ZoneInfo] = ContextVar("reader_zone", default=DEFAULT_ZONE)

# Django's English date formats are American, so English has its own here. Other languages use the named setting.
_ENGLISH_AND_OTHER_FORMATS = {
    "long": ("j F Y", "DATE_FORMAT"),
    "medium": ("j M Y", "DATE_FORMAT"),
    "short": ("j M", "MONTH_DAY_FORMAT"),
}


@cache
def _zone_names() -> frozenset[str]:
    # Some systems list the server's own zone as "localtime".
    return frozenset(available_timezones() - {"localtime"})


def zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in _zone_names() else None


def zone_in(cookies: Mapping[str, str]) -> ZoneInfo:
    return zone_named(cookies.get(COOKIE, "")) or DEFAULT_ZONE


def choose_zone(get_response: Handler) -> Handler:
    """Take the zone from the browser's cookie. What programs and staff read stays in UTC."""

    def middleware(request: HttpRequest) -> HttpResponse:
        stays_utc = request.path.startswith(settings.ENGLISH_PATHS)
        before = reader_zone.set(DEFAULT_ZONE if stays_utc else zone_in(request.COOKIES))
        try:
            return get_response(request)
        finally:
            reader_zone.reset(before)

    return middleware


def local(when: datetime) -> datetime:
    return when.astimezone(reader_zone.get())


def format_day(day: date, length: str = "long") -> str:
    english, other = _ENGLISH_AND_OTHER_FORMATS[length]
    # Django's short Chinese dates pad the month with a zero. Remove it, to match the long ones.
    return dateformat.format(day, english if _is_english() else formats.get_format(other).replace("m月", "n月"))


def format_time(when: datetime, length: str = "long", clock: str = "%H:%M") -> str:
    """Write a time in the zone that it carries, and name that zone's offset, as in "8 January 2030, 20:00 UTC+8"."""
    return f"{format_day(when, length)}{', ' if _is_english() else ' '}{when:{clock}} {_offset_name(when)}"


def format_local_time(when: datetime) -> str:
    return format_time(local(when))


def describe_turnover() -> str:
    """Say when the next midnight UTC is for the reader, or nothing if it is their midnight too."""
    midnight = local(datetime.combine(timezone.now().date() + timedelta(days=1), time.min, UTC))
    if not midnight.utcoffset():
        return ""
    # Translators: The time is on a 24-hour clock, such as 08:00.
    return _("Midnight UTC is %(time)s in your time zone.") % {"time": f"{midnight:%H:%M}"}


def _is_english() -> bool:
    return get_language() in (settings.LANGUAGE_CODE, None)


def _offset_name(when: datetime) -> str:
    offset = when.utcoffset() or timedelta()
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    sign = "+" if offset > timedelta() else "−"
    return "UTC" + (f"{sign}{hours}" if offset else "") + (f":{minutes:02}" if minutes else "")
