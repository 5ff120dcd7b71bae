"""The staff's notice. Every page shows it, so each process keeps a copy to save a query on every request."""

from contextlib import suppress

from django.db import Error

from casino.models import Notice
from ganbate import live
from ganbate.db.chores import BackgroundChore

REREAD_SECONDS = 5

_text = ""


def shown_notice() -> str:
    return _text


def reread_notice() -> None:
    """Read the notice again, and tell open pages if it changed. If the database is down, keep the old copy."""
    global _text
    with suppress(Error):
        text = Notice.objects.filter(pk=1).values_list("text", flat=True).first() or ""
        if text != _text:
            _text = text
            live.tell_group(live.EVERY_PAGE, {"type": "notice.changed"})


background_reading = BackgroundChore(reread_notice, every_seconds=REREAD_SECONDS)
