"""Exports as streamed responses, for both the site and the API."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from django.core.serializers.json import DjangoJSONEncoder
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from casino.history.exports.personal_data import full_export_records, personal_records
from casino.history.exports.room_deals import room_export_records
from casino.history.exports.snapshot import export_records
from casino.history.exports.spreadsheet import ROOM_COLUMNS, csv_lines
from casino.serializers import Record
from fairness.seeds import read_commitment
from ganbate.accounts.models import Player
from ganbate.refusals import RefusalError, excerpt
from ganbate.web import rate_limits

CHUNK_CHARACTERS = 64 * 1024
CONTENT_TYPES = {"jsonl": "application/x-ndjson", "csv": "text/csv; charset=utf-8"}
_encode = DjangoJSONEncoder().encode


def export_response(*, player: Player, server_seed_hash: str, file_format: str) -> StreamingHttpResponse:
    """Stream a player's export. A blank commitment means every seed pair, and a blank format JSON Lines."""
    file_format = _read_format(file_format)
    commitment = read_commitment(server_seed_hash) if server_seed_hash else None
    rate_limits.EXPORTS.count_player(player.pk)
    records = export_records(player=player, server_seed_hash=commitment)
    lines = csv_lines(records) if file_format == "csv" else json_lines(records)
    name = f"ganbate-{commitment[:12] if commitment else 'all'}-{timezone.now():%Y-%m-%d}.{file_format}"
    return _download(lines, name, file_format)


def room_export_response(*, player: Player, file_format: str) -> StreamingHttpResponse:
    """Stream a player's deals in rooms. A blank format means JSON Lines."""
    return _with_room_columns(player, room_export_records, "rooms", file_format)


def full_export_response(*, player: Player, file_format: str) -> StreamingHttpResponse:
    """Stream all of a player's deals, played alone or in rooms. A blank format means JSON Lines."""
    records_of = _deals_alone_then_in_rooms if file_format == "csv" else full_export_records
    return _with_room_columns(player, records_of, "everything", file_format)


def _deals_alone_then_in_rooms(player: Player) -> Iterator[Record]:
    return chain(export_records(player=player), room_export_records(player))


def _with_room_columns(
    player: Player, records_of: Callable[[Player], Iterator[Record]], scope: str, file_format: str
) -> StreamingHttpResponse:
    file_format = _read_format(file_format)
    rate_limits.EXPORTS.count_player(player.pk)
    records = records_of(player)
    lines = csv_lines(records, ROOM_COLUMNS) if file_format == "csv" else json_lines(records)
    return _download(lines, f"ganbate-{scope}-{timezone.now():%Y-%m-%d}.{file_format}", file_format)


def personal_data_response(player: Player) -> StreamingHttpResponse:
    rate_limits.EXPORTS.count_player(player.pk)
    return _download(json_lines(personal_records(player)), f"ganbate-my-data-{timezone.now():%Y-%m-%d}.jsonl", "jsonl")


def _read_format(typed: str) -> str:
    if typed and typed not in CONTENT_TYPES:
        raise RefusalError(
            "unknown_format", _("There is no format %(format)s. Use jsonl or csv.") % {"format": excerpt(typed)}
        )
    return typed or "jsonl"


def _download(lines: Iterable[str], name: str, file_format: str) -> StreamingHttpResponse:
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
