"""A strategy that an import found, before it is saved."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from casino.strategies.savable import Savable
from ganbate.accounts.names import MAX_NAME_LENGTH, tidy_name
from ganbate.text import check_text


@dataclass(frozen=True, slots=True)
class Found:
    name: str
    rules: Savable
    # A strategy from Stake has blocks in place of rules, until the preview's answers say how to convert them.
    blocks: tuple[dict[str, Any], ...] = ()
    # Why it cannot be saved. It then has no rules.
    problem: str = ""


def fitting_name(given: object) -> str:
    """Return a name that can be saved. The preview shows it, and the player can change it there."""
    name = tidy_name(check_text(given, _("A name"))) if isinstance(given, str) else ""
    return name[:MAX_NAME_LENGTH].rstrip() or _("Imported strategy")
