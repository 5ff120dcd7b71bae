"""Exports as streamed responses, for both the site and the API."""

from collections.abc import Iterable, Iterator
from itertools import chain

from django.core.serializers.json import DjangoJSONEncoder
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from casino.history.exports.formats import format_for
from casino.history.exports.personal_data import full_export_records, personal_records
from casino.history.exports.room_deals import room_export_records
from casino.history.exports.snapshot import export_records
from casino.history.exports.spreadsheet import csv_lines
from casino.serializers import Record
from fairness.seeds import read_commitment
from ganbate.accounts.models import Player
from ganbate.refusals import RefusalError, excerpt
from ganbate.web import rate_limits

CHUNK_CHARACTERS = 64 * 1024
CONTENT_TYPES = {"jsonl": "application/x-ndjson", "csv": "text/csv; charset=utf-8"}
_encode = DjangoJSONEncoder().encode


def export_response(*, player: Player, server_seed_hash: str, file_format: str) -> StreamingHttpResponse:
    """Stream the deals of the seed pair with this commitment, or of every seed pair if it is blank."""
    file_format = _read_format(file_format)
    commitment = read_commitment(server_seed_hash) if server_seed_hash else None
    rate_limits.EXPORTS.count_player(player.pk)
    records = export_records(player=player, server_seed_hash=commitment)
    lines = csv_lines(records, format_for(player.deals.all())) if file_format == "csv" else json_lines(records)
    return _download(lines, commitment[:12] if commitment else "all", file_format)


def room_export_response(*, player: Player, file_format: str, scope: str = "rooms") -> StreamingHttpResponse:
    """Stream a player's deals in rooms. The scope "everything" adds the deals that they played alone."""
    file_format = _read_format(file_format)
    rate_limits.EXPORTS.count_player(player.pk)
    if scope == "rooms":
        records = room_export_records(player)
    elif file_format == "csv":
        records = chain(export_records(player=player), room_export_records(player))
    else:
        records = full_export_records(player)
    if file_format == "csv":
        return _download(csv_lines(records, format_for(player.deals.all()), with_rooms=True), scope, file_format)
    return _download(json_lines(records), scope, file_format)


def personal_data_response(player: Player) -> StreamingHttpResponse:
    rate_limits.EXPORTS.count_player(player.pk)
    return _download(json_lines(personal_records(player)), "my-data", "jsonl")


def _read_format(typed: str) -> str:
    if typed and typed not in CONTENT_TYPES:
        raise RefusalError(
            "unknown_format", _("There is no format %(format)s. Use jsonl or csv.") % {"format": excerpt(typed)}
        )
    return typed or "jsonl"


def _download(lines: Iterable[str], subject: str, file_format: str) -> StreamingHttpResponse:
    name = f"ganbate-{subject}-{timezone.now():%Y-%m-%d}.{file_format}"
    headers = {
        "Content-Type": CONTENT_TYPES[file_format],
        "Content-Disposition": content_disposition_header(as_attachment=True, filename=name),
        # Without this header, nginx would spool the whole export to disk for a slow reader.
        "X-Accel-Buffering": "no",
    }
    return StreamingHttpResponse(_chunks(lines), headers=headers)


def json_lines(records: Iterable[Record]) -> Iterator[str]:
    """Encode each record as a line of ASCII JSON, so that no editor's encoding can change a client seed."""
    return (_encode(record) + "\n" for record in records)


def _chunks(lines: Iterable[str]) -> Iterator[str]:
    chunk = ""
    for line in lines:
        chunk += line
        if len(chunk) >= CHUNK_CHARACTERS:
            yield chunk
            chunk = ""
    yield chunk
