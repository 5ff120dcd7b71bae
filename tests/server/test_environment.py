"""The URLs that operators set, as they type them."""

import sqlite3
from contextlib import closing

import pytest

from ganbate import environment
from ganbate.environment import SetupError

URLS = {
    "DATABASE_URL": ("postgres://me:{}@127.0.0.1/coins", environment.database),
    "REDIS_URL": ("redis://me:{}@127.0.0.1/0", lambda folder: environment.redis_url()),
    "EMAIL_URL": ("smtp+tls://me:{}@127.0.0.1", lambda folder: environment.mail_server()),
}


@pytest.mark.parametrize("name", URLS)
@pytest.mark.parametrize("password", ["hu/sh", "hu?sh", "/hush", "12/hush==", "12?hush", "a@b/hush", "12/a?hush"])
def test_a_raw_password_gets_a_hint_and_is_not_shown(monkeypatch, tmp_path, name, password):
    url, read = URLS[name]
    monkeypatch.setenv(name, url.format(password))
    with pytest.raises(SetupError, match=f"{name} .* Percent-encode") as refusal:
        read(tmp_path)
    assert password not in str(refusal.value)


@pytest.mark.parametrize(("typed", "password"), [("a%2Fb%3F", "a/b?"), ("a@b", "a@b"), ("a#b", "a#b")])
def test_a_password_that_can_be_read_is_taken(monkeypatch, tmp_path, typed, password):
    monkeypatch.setenv("DATABASE_URL", f"postgres://me:{typed}@127.0.0.1:5432/coins?application_name=a@b")
    assert environment.database(tmp_path)["PASSWORD"] == password


@pytest.mark.parametrize(
    "host",
    ["my_site.example", "*.example", "a.example,b.example", "a b.example", "a.example.", "10.0.0.01", "faß.example"],
)
def test_an_origin_that_no_request_can_match_is_refused(monkeypatch, host):
    monkeypatch.setenv("GANBATE_URL", f"https://{host}")
    with pytest.raises(SetupError, match="Its host is"):
        environment.public_origin()


@pytest.mark.parametrize(
    ("url", "port", "security"),
    [
        ("smtp://localhost", 25, []),
        ("smtp+tls://localhost", 587, ["EMAIL_USE_TLS"]),
        ("smtp+ssl://localhost", 465, ["EMAIL_USE_SSL"]),
        ("smtps://localhost", 465, ["EMAIL_USE_SSL"]),
        ("smtps://localhost:587", 587, ["EMAIL_USE_TLS"]),
    ],
)
def test_each_mail_scheme_has_its_own_port(monkeypatch, url, port, security):
    monkeypatch.setenv("EMAIL_URL", url)
    config = environment.mail_server()
    assert (config["EMAIL_PORT"], [name for name in config if "_USE_" in name]) == (port, security)


def test_sqlite_flushes_each_commit_through_the_drives_cache(tmp_path):
    with closing(sqlite3.connect(tmp_path / "database")) as database:
        database.executescript(environment.database(tmp_path)["OPTIONS"]["init_command"])
        assert [database.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "synchronous")] == [(1,), (2,)]
