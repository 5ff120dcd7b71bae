"""Static files: bundled, hashed and compressed once, collected only when they have changed."""

import hashlib
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, Storage
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from ganbate.db.setup import folder_lock
from ganbate.web import bundles

# No page loads these, and some are megabytes.
_UNUSED = ["*.d.ts", "redoc.*", "*-4.js", "*-4.min.js"]

# This matches the hashed files that players' pages load.
_FOR_PLAYERS = re.compile(r"(css|js|img|django_htmx)/.*\.[0-9a-f]{12}\.\w+")
# Comments that start a line are a quarter of a bundle's size.
_COMMENT = re.compile(r"(?ms)^ */\*.*?\*/|^ *// .*?$")


class _SparingCompressor(Compressor):  # type: ignore[misc]
    """Uses Brotli only on what players load. On the admin's and the API docs' files it would slow the first start."""

    def compress(self, path: str) -> list[str]:
        if _FOR_PLAYERS.fullmatch(Path(os.path.relpath(path, settings.STATIC_ROOT)).as_posix()):
            return list(super().compress(path))
        return list(Compressor(use_brotli=False, quiet=True).compress(path))


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A page asks for many addresses, and Django would parse and join each one again.
        self.url = cache(super().url)

    def create_compressor(self, **options: Any) -> Compressor:
        return _SparingCompressor(**options)

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: Any) -> Iterator[Any]:
        """Hash bundles in place of the project's scripts and stylesheets, which stay as they are for people to read."""
        made = InMemoryStorage()
        paths = {name: source for name, source in paths.items() if not name.startswith("js/")}
        texts = {name: bundles.bundle_styles(name) for name in paths if name.startswith("css/")}
        for name, text in (texts | {name: bundles.bundle_script(name) for name in page_scripts()}).items():
            paths[name] = made, made.save(name, ContentFile(_COMMENT.sub("", text).encode()))
        yield from super().post_process(paths, **options)


def page_scripts() -> list[str]:
    """Return the scripts that templates name. Only these are bundled, since compressing a bundle is slow."""
    templates = "".join(
        path.read_text(encoding="utf-8") for path in (settings.ASSETS_DIR / "templates").rglob("*.html")
    )
    return sorted(set(re.findall(r"""['"](js/[\w/-]+\.js)['"]""", templates)))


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
    # What is collected also depends on the code that makes it.
    paths |= {"bundler": bundles.__file__, "storage": __file__}
    digest = hashlib.sha256(str(page_scripts()).encode())
    for name, path in sorted(paths.items()):
        digest.update(name.encode() + b"\0" + Path(path).read_bytes())
    return digest.hexdigest()
