"""Each process's copy of the staff's notice. Pages show the copy, so no request asks the database for it."""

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
    """Bring the copy and the open pages up to date. While the database is out of reach, the copy stays as it is."""
    global _text
    with suppress(Error):
        text = Notice.objects.filter(pk=1).values_list("text", flat=True).first() or ""
        if text != _text:
            _text = text
            live.tell_group(live.EVERY_PAGE, {"type": "notice.changed"})


background_reading = BackgroundChore(reread_notice, round_seconds=REREAD_SECONDS)
