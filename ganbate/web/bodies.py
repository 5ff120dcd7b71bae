"""How long a request's body may be, and freeing the memory that long ones leave behind."""

import gc

from django.conf import settings

_COLLECT_AFTER_BYTES = 8 * 1024 * 1024

_uncollected_bytes = 0


def most_body_bytes(path: str) -> int:
    """Return the limit for a path, which may still have its query or a trailing slash."""
    is_upload = path.partition("?")[0].rstrip("/") in settings.UPLOAD_PATHS
    return settings.MAX_UPLOAD_BYTES if is_upload else settings.MAX_BODY_BYTES


def make_room_for(upload_bytes: int) -> None:
    """Collect garbage after every few megabytes of uploads.

    A finished request is left in reference cycles, with several copies of its body. Python collects those by their
    count and not their size, so it would let gigabytes pile up.
    """
    global _uncollected_bytes
    _uncollected_bytes += upload_bytes
    if _uncollected_bytes > _COLLECT_AFTER_BYTES:
        _uncollected_bytes = 0
        gc.collect()
