"""How long a request's body may be."""

from django.conf import settings


def most_body_bytes(path: str) -> int:
    """Return the limit for a path, which may still have its query or a trailing slash."""
    is_upload = path.partition("?")[0].rstrip("/") in settings.UPLOAD_PATHS
    return settings.MAX_UPLOAD_BYTES if is_upload else settings.MAX_BODY_BYTES
