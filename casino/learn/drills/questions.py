"""What every drill's question is made of."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Choice(NamedTuple):
    value: str
    label: str


class Question(NamedTuple):
    # This names the template in `templates/learn/drills/figures/` that draws the `facts`.
    figure: str
    facts: Mapping[str, Any]
    prompt: str
    # With no choices, an amount is typed, and the answer's value is in cents.
    choices: tuple[Choice, ...]
    answer: Choice
    reasons: tuple[str, ...]
