"""The preview of an import: a form that shows what was found, and asks which to save under what names."""

from collections.abc import Mapping, Sequence
from itertools import count

from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _

from casino.strategies.files.found import Found
from casino.strategies.files.rows import Row
from casino.strategies.files.stake import likely_base_bet
from casino.strategies.savable import Savable, read_savable, savable_record
from casino.strategies.saved import MAX_SAVED_STRATEGIES, name_among
from ganbate.accounts.names import MAX_NAME_LENGTH
from ganbate.refusals import RefusalError

_SALT = "ganbate.import-preview"
Saved = Mapping[str, Savable]


def first_rows(found: Sequence[Found], saved: Saved) -> list[Row]:
    """Give each strategy a free name. Tick those that are new and lose no blocks, while there is room."""
    taken: dict[str, object] = dict(saved)
    room = MAX_SAVED_STRATEGIES - len(saved)
    rows = [Row(index, each, each.name, likely_base_bet(each.blocks)) for index, each in enumerate(found)]
    for row in rows:
        if row.found.problem:
            continue
        content = row.rules or row.found.blocks
        row.name = _free_name(row.name, content, taken)
        if row.name in taken:
            row.hint = _("You have this one already.") if row.name in saved else _("This one is listed twice.")
            continue
        taken[row.name] = content
        if row.name != row.found.name:
            row.hint = _("Other rules have the name “%(name)s”, so these get a new one.") % {"name": row.found.name}
        if room <= 0:
            row.hint = _("There is no room for this one: you can keep %(most)s strategies.") % {
                "most": MAX_SAVED_STRATEGIES
            }
        elif not row.left_out:
            row.is_chosen, room = True, room - 1
    return rows


def _free_name(wanted: str, content: object, taken: Mapping[str, object]) -> str:
    name, numbers = name_among(taken, wanted), count(2)
    while taken.get(name, content) != content:
        suffix = f" ({next(numbers)})"
        name = wanted[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
    return name


def pack(rows: Sequence[Row]) -> str:
    """Return what is shown as the form's hidden field. It is compressed, so that the largest import fits a request."""
    packed = [
        [
            savable_record(row.found.rules),
            row.found.blocks,
            row.found.problem,
            [row.their_base, row.our_base],
            [each.number for each in row.offered] if row.has_too_many else [],
        ]
        for row in rows
    ]
    return signing.dumps(packed, salt=_SALT, compress=True)


def posted_rows(form: QueryDict) -> list[Row]:
    """Return the rows as the player left them."""
    try:
        packed = signing.loads(form.get("found", ""), salt=_SALT)
    except signing.BadSignature:
        raise RefusalError("invalid_import", _("This preview cannot be read. Import the strategies again.")) from None
    rows, choices = [], form.getlist("chosen")
    for index, (records, blocks, problem, shown_bases, boxes) in enumerate(packed):
        name, ticked = form.get(f"name-{index}", ""), form.getlist(f"rules-{index}")
        theirs = form.get(f"their-base-{index}", shown_bases[0])
        ours = form.get(f"our-base-{index}", shown_bases[1])
        found = Found(name, read_savable(records) if records else (), tuple(blocks), problem)
        unticked = frozenset(number for number in boxes if str(number) not in ticked)
        row = Row(index, found, name, theirs, ours, unticked, is_rescaled=[theirs, ours] != shown_bases)
        was_ticked = any(choice.partition("-")[0] == str(index) for choice in choices)
        row.is_chosen = not problem and (row.choice in choices if row.left_out else was_ticked)
        rows.append(row)
    return rows


def check_names(rows: Sequence[Row], saved: Saved) -> None:
    """Put an error on each chosen row whose name will not do."""
    taken = dict(saved)
    for row in rows:
        if not row.is_chosen:
            continue
        try:
            row.name = name_among(taken, row.name)
        except RefusalError as refusal:
            row.error = refusal.detail
            continue
        if not row.obstacle and taken.setdefault(row.name, row.rules) != row.rules:
            row.error = _("Other rules have the name “%(name)s”. Choose another.") % {"name": row.name}
