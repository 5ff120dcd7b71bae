"""Requests that are turned down, with nothing changed."""

from ganbate.i18n.words import gettext as _


class RefusalError(Exception):
    """A refused request, with a stable `code` for programs and a `detail` that names the cause for people."""

    status = 422

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail

    def about(self, subject: str) -> "RefusalError":
        """Return the same refusal, saying which of several things it concerns."""
        # Translators: What a refusal concerns, such as a spot's name, and then the refusal as a whole sentence.
        return RefusalError(self.code, _("%(subject)s: %(detail)s") % {"subject": subject, "detail": self.detail})


class ForbiddenError(RefusalError):
    """The request is sound, but this player may not make it now."""

    status = 403


class ConflictError(RefusalError):
    """The request was made against a state that no longer holds."""

    status = 409


class BusyError(RefusalError):
    """The same request may well succeed in a moment."""

    status = 429

    def __init__(self, code: str, detail: str, *, retry_seconds: int = 1) -> None:
        super().__init__(code, detail)
        self.retry_seconds = retry_seconds


def excerpt(text: str, limit: int = 24) -> str:
    """Quote a user's text for a message, cutting it short if it is long."""
    return f"“{text}”" if len(text) <= limit else f"“{text[:limit]}…”"
