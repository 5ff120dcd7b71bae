"""Reading the operator's environment variables, with one-line errors for bad ones."""

import os
import re
import secrets
import sqlite3
import tempfile
import warnings
from contextlib import suppress
from functools import cache, partial
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy
from platformdirs import user_data_path

SQLITE_FILE = "ganbate.sqlite3"
LOCK_WAIT_SECONDS = 10
MIN_SECRET_KEY_LENGTH = 50
# SQLite truncates its write-ahead log to this size, which is twice what the log reaches in ordinary use.
WAL_KEPT_BYTES = 8 * 2**20
# This matches a URL whose password has an unencoded / or ?. A parser would read part of that password as the host.
_SPLIT_PASSWORD = re.compile(r"://[^/?]*:[^/?]*(?=[/?])[^?]*(\?[^=]*)?@")


class SetupError(Exception):
    """A problem that the operator must put right. It is not an `ImproperlyConfigured`, which Django would hide."""


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _bad_url(name: str, example: str) -> SetupError:
    """Return the error for a malformed URL. It leaves the URL out, because that may hold a password."""
    return SetupError(f"{name} must look like {example}. Percent-encode a password: %2F for /, %3F for ?, %23 for #.")


def with_home(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise SetupError(f"{path} starts with the home folder of a user who does not exist.") from None


def data_path() -> Path:
    chosen = variable("GANBATE_DATA_DIR")
    return with_home(Path(chosen)).resolve() if chosen else user_data_path("ganbate", appauthor=False)


def make_folder(folder: Path) -> Path:
    try:
        # The database holds unretired seeds, so only its owner may open the folder.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"cannot use {folder} as GANBATE_DATA_DIR: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    if key := variable("GANBATE_SECRET_KEY"):
        if len(key) < MIN_SECRET_KEY_LENGTH or len(set(key)) < 5:
            raise SetupError(f"GANBATE_SECRET_KEY must be {MIN_SECRET_KEY_LENGTH} or more random characters.")
        return key
    path = folder / "secret-key"
    try:
        if not path.exists():
            _create_once(path, secrets.token_urlsafe(50))
        key = path.read_text().strip()
    except OSError as error:
        raise SetupError(f"cannot keep a secret key in {path}: {error.strerror}.") from None
    if not key:
        raise SetupError(f"{path} is empty. Restore it, or delete it to sign everyone out with a new key.")
    return key


def secret_key_on_demand(folder: Path) -> str:
    """Return the key or, on a new site, a lazy string that makes the key when it is first read."""
    if variable("GANBATE_SECRET_KEY") or (folder / "secret-key").exists():
        return secret_key(folder)
    return lazy(cache(lambda: secret_key(make_folder(folder))), str)()


def replace_secret_key(folder: Path, key: str) -> None:
    draft = folder / "secret-key.new"
    draft.unlink(missing_ok=True)
    _create_once(draft, key)
    draft.replace(folder / "secret-key")


def _create_once(path: Path, text: str) -> None:
    """Write a file unless it exists. It is hard-linked into place, so racing processes see one whole text."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)


def _open_sqlite(folder: Path, config: dict[str, Any], /, *arguments: Any, **options: Any) -> sqlite3.Connection:
    """Create a private file for the database before connecting. SQLite would let everyone read it and its log."""
    make_folder(folder)
    if config["NAME"] != ":memory:":
        with suppress(OSError):
            Path(config["NAME"]).touch(0o600, exist_ok=False)
    return sqlite3.Connection(*arguments, **options)


def database(folder: Path) -> dict[str, Any]:
    """Return Django's settings for the database. An SQLite file is not made until the first connection."""
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / SQLITE_FILE}
    if url := variable("DATABASE_URL"):
        try:
            with warnings.catch_warnings(action="ignore"):
                config = {} if _SPLIT_PASSWORD.search(url) else environ.Env.db_url_config(url)
        except (ValueError, ImproperlyConfigured):
            config = {}
    options = config.setdefault("OPTIONS", {})
    if config.get("ENGINE") == "django.db.backends.sqlite3":
        options["transaction_mode"] = "IMMEDIATE"
        options["timeout"] = LOCK_WAIT_SECONDS
        # Without fullfsync, macOS leaves a commit in the drive's cache, where a power cut loses it.
        options["init_command"] = (
            "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            f"PRAGMA journal_size_limit={WAL_KEPT_BYTES}"
        )
        options["factory"] = partial(_open_sqlite, folder, config)
    elif config.get("ENGINE") == "django.db.backends.postgresql" and (config["NAME"] or options.get("service")):
        if "pool" in options:
            raise SetupError("DATABASE_URL takes no pool: each of Ganbate's threads keeps its own connection.")
        # Without these time-outs, a thread would wait a quarter of an hour for a database that has left the network.
        waits = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 10, "keepalives_interval": 5}
        config["OPTIONS"] = waits | options
    else:
        raise _bad_url("DATABASE_URL", "postgres://user:password@host:5432/name")
    # Requests run on long-lived threads, each of which keeps its connection.
    return {**config, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def redis_url() -> str:
    url = variable("REDIS_URL")
    with suppress(ValueError):
        parts = urlsplit(url)
        by_network = parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0
        if not url or (by_network and not _SPLIT_PASSWORD.search(url)) or url.startswith("unix:///"):
            return url
    raise _bad_url("REDIS_URL", "redis://:password@host:6379/0")


def rate_limits() -> bool:
    setting = variable("GANBATE_RATE_LIMITS")
    if setting.lower() not in ("", "on", "off"):
        raise SetupError(f"GANBATE_RATE_LIMITS must be on or off, not {setting!r}.")
    return setting.lower() != "off"


def public_origin() -> SplitResult | None:
    """Return GANBATE_URL as a browser sends it: in lower case and ASCII, and without a default port."""
    url = variable("GANBATE_URL")
    if not url:
        return None
    with suppress(ValueError):
        typed = urlsplit(url.lower())
        default_port = {"http": 80, "https": 443}.get(typed.scheme)
        has_more = typed.path.strip("/") or typed.query or typed.username
        if default_port and typed.hostname and typed.port != 0 and not has_more:
            host = _host_as_sent(typed.hostname)
            return urlsplit(
                f"{typed.scheme}://{host}" + ("" if typed.port in (None, default_port) else f":{typed.port}")
            )
    raise SetupError(
        f"GANBATE_URL must be an origin such as https://baccarat.example, not {url!r}. "
        "Its host is one IP address, or one name of letters, digits and hyphens with dots between."
    )


def _host_as_sent(host: str) -> str:
    """Raise ValueError for a host that Django refuses in a request, or that browsers spell in another way."""
    if ":" in host and "%" not in host:
        return f"[{ip_address(host)}]"
    sent = host.encode("idna").decode()
    if re.search("[ßς]", host) or not re.fullmatch(r"[a-z0-9.-]*[a-z0-9-]", sent):
        raise ValueError(host)
    return str(ip_address(sent)) if sent.rpartition(".")[2].isdigit() else sent


def mail_server() -> dict[str, Any]:
    """Return Django's EMAIL_ settings, or an empty dictionary if no mail is set up."""
    url = variable("EMAIL_URL")
    if not url:
        return {}
    with suppress(ValueError, ImproperlyConfigured):
        config: dict[str, Any] = environ.Env.email_url_config(url)
        if url.startswith("smtp") and config["EMAIL_HOST"] and not _SPLIT_PASSWORD.search(url.replace("#", "/")):
            # django-environ reads smtps as STARTTLS, which is right only on ports 25 and 587. Elsewhere, use TLS at
            # once.
            if url.startswith("smtps:") and config["EMAIL_PORT"] not in (25, 587):
                config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
            port = 465 if config.get("EMAIL_USE_SSL") else 587 if config.get("EMAIL_USE_TLS") else 25
            return {"EMAIL_PORT": port} | {name: value for name, value in config.items() if value}
    raise _bad_url("EMAIL_URL", "smtp+tls://user:password@host:587")


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each) for each in variable("GANBATE_TRUSTED_PROXIES").replace(",", " ").split()]
    except ValueError as error:
        raise SetupError(f"GANBATE_TRUSTED_PROXIES takes addresses or networks: {error}.") from None
