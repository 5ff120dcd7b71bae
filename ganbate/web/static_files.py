"""Static files: hashed names, compressed once, collected only when they have changed."""

import hashlib
import os
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles.finders import find, get_finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from ganbate.db.setup import folder_lock

# No page loads these, and some are megabytes.
_UNUSED = ["*.d.ts", "redoc.*", "*-4.js", "*-4.min.js"]
_IMPORT = r'(?m)(?P<matched>^(?P<head>import [^;"]*)"(?P<url>\.[^"]+)";)'

# This matches the hashed files that players' pages load.
_FOR_PLAYERS = re.compile(r"(css|js|img|django_htmx)/.*\.[0-9a-f]{12}\.\w+")
_DOC_COMMENT = re.compile(rb"(?ms)^ */\*\*.*?\*/")


class _SparingCompressor(Compressor):  # type: ignore[misc]
    """Uses Brotli only on what players load. On the admin's and the API docs' files it would slow the first start."""

    def compress(self, path: str) -> list[str]:
        if _FOR_PLAYERS.fullmatch(Path(os.path.relpath(path, settings.STATIC_ROOT)).as_posix()):
            return list(super().compress(path))
        return list(Compressor(use_brotli=False, quiet=True).compress(path))


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's own rewriting of imports fails on JSDoc comments and on dependencies' scripts, so use a narrower pattern.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", ((_IMPORT, '%(head)s"%(url)s";'),)))
    # A module's hash depends on those of its imports, so each level of imports needs one more pass.
    max_post_process_passes = 15

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A page asks for a hundred addresses, and Django would parse and join each one again.
        self.url = cache(super().url)

    def create_compressor(self, **options: Any) -> Compressor:
        return _SparingCompressor(**options)

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Strip JSDoc, which is a fifth of their size, from the hashed scripts. Line numbers stay the same."""
        if name.startswith("js/") and _FOR_PLAYERS.fullmatch(name):
            source = b"".join(content.chunks())
            content = ContentFile(_DOC_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source))
        return str(super()._save(name, content))


def source_of(name: str) -> str:
    return Path(str(find(name))).read_text(encoding="utf-8")


@cache
def imports_of(module: str) -> frozenset[str]:
    """Return every module that this one imports, directly or not."""
    direct = frozenset(urljoin(module, found["url"]) for found in re.finditer(_IMPORT, source_of(module)))
    return direct.union(*map(imports_of, direct))


def collect_if_changed() -> None:
    """Collect the static files if their sources have changed. Compressing takes seconds even when nothing is new."""
    root = Path(settings.STATIC_ROOT)
    stamp = root / ".sources"
    sources = _digest_of_sources()
    with folder_lock():
        if not stamp.exists() or stamp.read_text() != sources:
            # Without `clear`, Django would skip a source that was replaced by a file with an older date.
            call_command("collectstatic", interactive=False, clear=True, ignore_patterns=_UNUSED, verbosity=0)
            stamp.write_text(sources)


def _digest_of_sources() -> str:
    paths = {name: storage.path(name) for finder in get_finders() for name, storage in finder.list(_UNUSED)}
    digest = hashlib.sha256()
    for name, path in sorted(paths.items()):
        digest.update(name.encode() + b"\0" + Path(path).read_bytes())
    return digest.hexdigest()
