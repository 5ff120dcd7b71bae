"""The export file and a strategy's link, and the reading of whatever a player imports."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import parse_qs, urlencode

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from casino.baccarat.tables import ALL_SPOTS
from casino.strategies.files.found import Found, fitting_name
from casino.strategies.files.stake import read_stake_strategy
from casino.strategies.presets import Preset
from casino.strategies.rules import Condition, read_rules
from casino.strategies.savable import Savable, SavedSystem, read_savable, savable_record, saved_system
from casino.strategies.saved import MAX_SAVED_STRATEGIES
from casino.strategies.selections import Named
from casino.strategies.strategy_json import LADDER, SELECTION_KINDS, is_system
from casino.strategies.strategy_text import read_strategy_text, strategy_text
from casino.strategies.wording import PRESETS
from ganbate.money import parse_coins
from ganbate.refusals import RefusalError, excerpt
from ganbate.text import check_text

FORMAT = "ganbate-strategies"
# Version 2 adds systems. An export with none is still version 1, which earlier releases can read.
RULES_VERSION, VERSION = 1, 2
# This is more than the largest export, and less than the limit on a request's body.
MAX_IMPORT_BYTES = 64_000
# A strategy copied from a script may follow comments and an assignment. A link that starts with // is no comment.
_COMMENTS = re.compile(r"(?:\s|//(?!\S*[?&]strategy=)[^\r\n]*|/\*.*?\*/)*", re.DOTALL)
_ASSIGNMENT = re.compile(r"(?:(?:const|let|var)\s+)?[\w$.]+\s*=\s*(?=[{\[])")


def too_large_message() -> str:
    return _("This is too large to import. The most is %(most)s bytes.") % {"most": f"{MAX_IMPORT_BYTES:,}"}


def export_text(strategies: Collection[tuple[str, Savable]]) -> str:
    """Return the export, a strategy to a line. Rules are text, since the largest export would not import as JSON."""
    entries = [
        {"name": name, **(savable_record(saved) if isinstance(saved, SavedSystem) else {"rules": strategy_text(saved)})}
        for name, saved in strategies
    ]
    lines = ",\n".join(json.dumps(entry, ensure_ascii=False, separators=(",", ":")) for entry in entries)
    version = VERSION if any("system" in entry for entry in entries) else RULES_VERSION
    return f'{{"format":"{FORMAT}","version":{version},"strategies":[\n{lines}\n]}}\n'


def link_query(name: str, rules: Savable) -> str:
    """Return a strategy's link query. The name is last, so that a full stop after the link cannot spoil a rule."""
    query = rules.query if isinstance(rules, SavedSystem) else urlencode({"strategy": strategy_text(rules)})
    return f"{query}&{urlencode({'name': name})}"


def read_link_query(query: str) -> list[Found]:
    """Return the strategies in the query of a strategy's link, or of a link to the lab or the table."""
    fields = parse_qs(query)
    if "strategy" not in fields:
        raise _invalid(_("This link holds no strategy."))
    _check_count(len(fields["strategy"]))
    link = {name: values[0] for name, values in fields.items()}
    return [_from_text(link.get("name"), text, link) for text in fields["strategy"]]


def read_import(raw: bytes) -> list[Found]:
    """Return the strategies in a file or a pasted text, or refuse it with the cause."""
    if len(raw) > MAX_IMPORT_BYTES:
        raise RefusalError("import_too_large", too_large_message())
    try:
        text = check_text(raw.decode(json.detect_encoding(raw)), pgettext("the imported text", "This"))
    except UnicodeDecodeError:
        raise _invalid(_("This is not text in UTF-8, UTF-16 or UTF-32. Choose a JSON file.")) from None
    # A chat puts backticks around code, and a mail puts angle brackets around a link.
    text = re.sub(r"^```(json|javascript|js)", "", text.strip()).strip("\ufeff` \t\r\n").strip()
    if not text:
        raise _invalid(_("This is empty, so there is nothing to import."))
    in_place = _blank_start(_ASSIGNMENT, _blank_start(_COMMENTS, text))
    if not (text := in_place.lstrip()):
        raise _invalid(_("This holds only a comment, so there is nothing to import."))
    if text.startswith(("{", "[")):
        try:
            return _from_document(_parse(in_place.rstrip("; \t\r\n")))
        except RecursionError:  # A value that only just parses can still be too deep to quote.
            raise _invalid(_("This JSON is nested too deeply.")) from None
    if text.lstrip("<").lower().startswith(("http://", "https://", "/")):
        return read_link_query("".join(text.strip("<>").split()).partition("#")[0].partition("?")[2])
    if text.split()[0].lower().partition("|")[0].rstrip(";") in (*Condition, *Preset, *Named, *SELECTION_KINDS, LADDER):
        return [_from_text("", text)]
    raise _invalid(_("This is neither JSON nor a shared link. It starts with %(text)s.") % {"text": excerpt(text)})


def _blank_start(pattern: re.Pattern[str], text: str) -> str:
    """Turn a leading match into spaces, so that an error in the rest keeps its line and column."""
    start = len(text) - len(text.lstrip())
    end = match.end() if (match := pattern.match(text, start)) else 0
    return re.sub(r"[^\n]", " ", text[:end]) + text[end:]


def _parse(text: str) -> Any:
    try:
        document = json.loads(text)
        # An escape can spell a lone surrogate, which no page could show.
        check_text(json.dumps(document, ensure_ascii=False), pgettext("the imported text", "This"))
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise _invalid(_("This JSON ends too early. Part of it may have been cut off.")) from None
        place = {"text": excerpt(text[error.pos :], 12), "line": f"{error.lineno:,}", "column": f"{error.colno:,}"}
        raise _invalid(_("This is not valid JSON: see %(text)s at line %(line)s, column %(column)s.") % place) from None
    except ValueError:
        raise _invalid(_("This JSON holds a number with too many digits.")) from None
    return document


def _from_document(document: Any) -> list[Found]:
    if isinstance(document, dict) and "strategies" in document:
        if document.get("format") == FORMAT:
            _check_version(document.get("version"))
        document = document["strategies"]
    entries = document if isinstance(document, list) else [document]
    first = _keys(entries[0] if entries else None)
    if "when" in first:
        return [_from_records("", entries)]
    if "on" in first and "steps" not in first:
        return [read_stake_strategy("", entries)]
    _check_count(len(entries))
    found = []
    for number, entry in enumerate(entries, start=1):
        try:
            found.append(_from_entry(entry))
        except RefusalError as refusal:
            raise (
                refusal.about(_("Strategy %(number)s") % {"number": number}) if len(entries) > 1 else refusal
            ) from None
    return found


def _check_version(version: object) -> None:
    if version in (None, ""):
        raise _invalid(_("This export names no version. This site reads version %(known)s.") % {"known": VERSION})
    if version not in (RULES_VERSION, str(RULES_VERSION), VERSION, str(VERSION)):
        raise _invalid(
            _("This export has the version %(version)s, and this site reads version %(known)s.")
            % {"version": excerpt(str(version)), "known": VERSION}
        )


def _from_entry(entry: Any) -> Found:
    keys = _keys(entry)
    if "system" in keys:
        return Found(fitting_name(entry.get("name")), read_savable(entry))
    if is_system(entry) or "steps" in keys:
        return Found(fitting_name(""), read_savable({"system": entry}))
    if "rules" in keys:
        read = _from_text if isinstance(entry["rules"], str) else _from_records
        return read(entry.get("name"), entry["rules"])
    if "blocks" in keys:
        return read_stake_strategy(entry.get("label") or entry.get("name"), entry["blocks"])
    match entry:
        case {"options": {"conditions": {"blocks": blocks}}}:
            return read_stake_strategy(entry.get("name"), blocks)
    raise _invalid(_("This JSON is not a strategy: it has neither “rules” nor Stake’s “blocks”."))


def _from_records(name: object, records: Any) -> Found:
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise _invalid(_("The rules are not a list of objects, each with “when” and “then”."))
    return Found(fitting_name(name), read_rules(records))


def _from_text(name: object, text: str, link: Mapping[str, str] = {}) -> Found:
    """A system takes its table and base bet from its link, if it came in one."""
    strategy, _line = read_strategy_text(text)
    if isinstance(strategy, Preset):
        problem = _("This is a preset. Every player has it in the auto-bet panel, so there is nothing to save.")
        return Found(str(PRESETS[strategy][0]), (), problem=problem)
    if not isinstance(strategy, tuple):
        stakes_cents = {spot: parse_coins(link[spot]) for spot in ALL_SPOTS if spot in link}
        return Found(fitting_name(name), saved_system(strategy, link.get("table"), stakes_cents))
    return Found(fitting_name(name), strategy)


def _keys(entry: Any) -> set[str]:
    return set(entry) if isinstance(entry, dict) else set()


def _check_count(count: int) -> None:
    if not count:
        raise _invalid(_("This holds no strategies."))
    if count > MAX_SAVED_STRATEGIES:
        raise _invalid(
            _("This holds %(count)s strategies. The most in one import is %(most)s.")
            % {"count": f"{count:,}", "most": MAX_SAVED_STRATEGIES}
        )


def _invalid(detail: str) -> RefusalError:
    return RefusalError("invalid_import", detail)
