"""Gettext for the modules that must not import Django. It returns English until Django has started."""

from collections.abc import Callable
from functools import cache, wraps
from gettext import NullTranslations
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Words = TypeVar("Words")


class _English(NullTranslations):
    def get_language(self) -> None:
        return None


# `ganbate.i18n.apps` sets this to `django.utils.translation`, which follows the language of each request.
translator: Any = _English()


def gettext(message: str) -> str:
    return str(translator.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return str(translator.ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    return str(translator.pgettext(context, message))


def gettext_noop(message: str) -> str:
    """Mark a constant for the catalogues. It is translated where it is used, since no language is known yet."""
    return message


def cache_by_language(function: Callable[Arguments, Words]) -> Callable[Arguments, Words]:
    """Cache a function's results for each language. Nothing is evicted, so its arguments must have few values."""
    cached: Callable[..., Words] = cache(lambda language, *args, **named: function(*args, **named))

    @wraps(function)
    def in_this_language(*args: Arguments.args, **named: Arguments.kwargs) -> Words:
        return cached(translator.get_language(), *args, **named)

    return in_this_language
