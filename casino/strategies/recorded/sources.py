"""Where the page's shoes come from: pasted text, a file, or the shoes that were played here."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Generator
from functools import cached_property

from django.http import HttpRequest
from django.utils.translation import gettext as _

from casino.strategies.recorded.findings import MAX_BYTES, Findings
from casino.strategies.recorded.played import Shelf, picked_shoes, shelves_of
from casino.strategies.recorded.reading import check_size, reading_steps, text_of_file
from ganbate.accounts.context import player_of
from ganbate.refusals import RefusalError
from ganbate.web.bodies import make_room_for

QUESTIONS = ("winner_column", "numbers_are", "lines")
FIELDS = ("source", "shoes", "packed_shoes", "file_name", "played", "answered_for", *QUESTIONS)


class Source:
    """The form keeps all three kinds, and `kind` says which is used. The server stores none of them."""

    def __init__(self, request: HttpRequest) -> None:
        sent = request.POST or request.GET
        self._sent, self._player, self._upload = sent, player_of(request), request.FILES.get("shoes_file")
        self.pasted, self.picks = sent.get("shoes", ""), sent.getlist("played")
        self.kind = sent.get("source") or ("file" if self._upload else "played" if self.picks else "text")
        self.file_name = self._upload.name if self._upload else sent.get("file_name", "")

    @property
    def is_empty(self) -> bool:
        kinds = {"file": self._upload or self._sent.get("packed_shoes"), "played": self.picks}
        return not kinds.get(self.kind, self.pasted.strip())

    @property
    def shelves(self) -> list[Shelf]:
        return shelves_of(self._player, self.picks)

    @cached_property
    def packed_file(self) -> str:
        """A browser cannot be made to send a file again, so the form carries it, compressed, in a hidden field."""
        if not self._upload:
            return self._sent.get("packed_shoes", "")
        return b64encode(zlib.compress(self._file, 1)).decode() if len(self._file) <= MAX_BYTES else ""

    @cached_property
    def _file(self) -> bytes:
        if self._upload:
            return bytes(self._upload.read())
        try:
            unpacked = zlib.decompressobj().decompress(b64decode(self._sent.get("packed_shoes", "")), MAX_BYTES + 1)
        except (ValueError, zlib.error):
            raise RefusalError("no_shoes", _("Choose a file first.")) from None
        make_room_for(len(unpacked))
        return unpacked

    @cached_property
    def _text(self) -> str:
        if self.kind == "file":
            return text_of_file(self._file)
        check_size(self.pasted)
        return self.pasted

    @property
    def mark(self) -> str:
        """Answers hold only while the text has the same first line, so that they are not applied to another."""
        return str(zlib.crc32(self._text.lstrip()[:200].partition("\n")[0].strip().encode()))

    def reading(self) -> tuple[Findings, Generator[None, None, None]]:
        """Return what will be found, and the steps that find it. The steps do not use the database."""
        if self.kind == "played":
            found = Findings({})
            return found, _keep(found, picked_shoes(self._player, self.picks))
        answers = {name: self._sent.get(name, "") for name in QUESTIONS}
        found = Findings(answers if self._sent.get("answered_for") == self.mark else {})
        return found, reading_steps(self._text, found)


def _keep(found: Findings, shoes: list[tuple[str, str]]) -> Generator[None, None, None]:
    for winners, name in shoes:
        found.count_hands(0, len(winners))
        found.add_shoe(winners, name)
        yield
