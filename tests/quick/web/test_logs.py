import logging
import secrets
from types import SimpleNamespace

import pytest
from django.contrib.sessions.backends.db import SessionStore

from fairness import vault
from ganbate import environment
from ganbate.accounts.tokens import create_token
from ganbate.accounts.views.password_reset import reset_link
from ganbate.server.logs import OneLine


@pytest.fixture
def log(caplog, monkeypatch):
    monkeypatch.setattr(caplog.handler, "formatter", OneLine())
    return caplog


def test_a_fault_is_one_line_that_says_where_and_holds_no_secret(guest, client, log, monkeypatch, rf):
    seed, token, session = vault.read_seeds(guest).active, create_token(player=guest, label=""), SessionStore()
    session.create()
    link = reset_link(rf.get("/"), guest)
    hidden = [seed, token, session.session_key, link, "/verify?client_seed=hush", "redis://:hush@host"]

    def fail(*_):
        raise RuntimeError(f"{' '.join(hidden)}\nDETAIL: Failing row contains (hush)")

    monkeypatch.setattr("casino.baccarat.shoe.FreshShoe.draw", fail)
    client.raise_request_exception = False
    body = {"wagers": [{"spot": "tie", "stake_cents": 1}]}
    client.post("/api/baccarat/deals", body, "application/json", headers={"Authorization": f"Bearer {token}"})
    (line,) = log.text.splitlines()
    assert all(part in line for part in ("ERROR", "/api/baccarat/deals", "RuntimeError", "settlement/batch.py:"))
    assert line.count("[withheld]") == len(hidden)
    assert not any(secret in line for secret in (seed[:16], token[4:], session.session_key, link[-20:], "hush"))


def test_libraries_under_a_folder_named_ganbate_do_not_crowd_out_our_frames(log):
    library = {}
    source = "def dive(depth): return dive(depth - 1) if depth else 1 / 0"
    exec(compile(source, "/opt/ganbate/lib/python3.11/site-packages/django/deep.py", "exec"), library)
    try:
        environment.make_folder(SimpleNamespace(mkdir=lambda **_: library["dive"](20)))
    except ZeroDivisionError:
        logging.getLogger("ganbate").exception("Failed")
    assert (log.text.count("django/deep.py"), "ganbate/environment.py" in log.text) == (3, True)


def test_text_from_outside_cannot_start_a_line_or_steer_a_terminal(log):
    logging.getLogger("ganbate").warning("Not found: %s", "/a\n2026 ERROR forged\r\x1b[2J\u2028")
    assert log.text.endswith("Not found: /a\\n2026 ERROR forged\\r\\x1b[2J\n")


def test_a_seed_is_withheld_wherever_it_stands(log):
    seed = secrets.token_hex(32)
    logging.getLogger("ganbate").warning("key=x%sy, %s...", seed, seed[:40].upper())
    assert log.text.endswith("key=x[withheld]y, [withheld]...\n")


@pytest.mark.parametrize("path", ["/rooms/{}/rounds/2", "/api/rooms/{}/seat", "/deals/{}", "/baccarat/auto/report/{}"])
def test_the_secret_part_of_a_link_is_withheld(log, path):
    logging.getLogger("django.request").error("Service Unavailable: %s", path.format("Hu-sh_1"))
    assert log.text.endswith(f"{path.format('[withheld]')}\n")
