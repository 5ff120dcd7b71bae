"""What needs a real server: mail, password hashes, and sockets that must close."""

import email
import email.policy
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest
import requests
from aiosmtpd.controller import Controller

from tests.support.browserless import Visitor, close_code
from tests.support.programs import GANBATE, clean_environment, free_port, serving

PASSWORD = "correct horse battery"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data_dir, inbox = tmp_path_factory.mktemp("accounts"), Inbox()
    staff = clean_environment(GANBATE_DATA_DIR=data_dir, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    subprocess.run([*GANBATE, "createsuperuser", "--noinput", "--username", "root"], env=staff, check=True)
    smtp = Controller(inbox, hostname="127.0.0.1", port=free_port(), server_hostname="localhost")
    smtp.start()
    with serving(data_dir, EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}") as origin:
        yield origin, data_dir, inbox
    smtp.stop()
    assert " ERROR " not in (data_dir / "log").read_text()


def member(origin):
    visitor = Visitor(origin)
    visitor.name = visitor.owner[:30]
    visitor.post("/account/sign-up", username=visitor.name, password=PASSWORD)
    return visitor


def test_a_password_is_reset_by_mail_and_stored_with_argon2(site):
    origin, data_dir, inbox = site
    ana, elsewhere = member(origin), Visitor(origin)
    ana.post("/account/email", email="ana@ganbate.example", current_password=PASSWORD)
    elsewhere.post("/account/reset", email="ana@ganbate.example")
    (mail,) = inbox
    form_url = elsewhere.http.get(re.search(r"http\S+", mail.get_content())[0]).url
    elsewhere.post(form_url.removeprefix(origin), new_password="another long phrase")
    signed_in = elsewhere.post("/account/sign-in", username=ana.name, password="another long phrase")
    assert (mail["To"], ana.owner in signed_in.text) == ("ana@ganbate.example", True)
    assert "sign-in" in ana.http.get(f"{origin}/bets").url
    with closing(sqlite3.connect(data_dir / "ganbate.sqlite3")) as database:
        hashes = database.execute("select password from accounts_player where not is_guest").fetchall()
    assert {stored.split("$")[1] for (stored,) in hashes} == {"argon2id"}


def suspend(origin, player):
    staff = Visitor(origin)
    staff.post("/admin/login/", username="root", password=PASSWORD)
    listing = staff.http.get(f"{origin}/admin/accounts/player/", params={"q": player.name}).text
    staff.post(re.search(r'href="(/admin/accounts/player/\d+/)change', listing)[1] + "act/", action="suspend")


def elsewhere(path, **fields):
    def act(origin, player):
        other = Visitor(origin)
        other.post("/account/sign-in", username=player.name, password=PASSWORD)
        other.post(path, current_password=PASSWORD, **fields)

    return act


@pytest.mark.parametrize(
    "end",
    [
        suspend,
        elsewhere("/account/sign-out-everywhere"),
        elsewhere("/account/password", new_password="another long phrase"),
        elsewhere("/account/delete", understood="on"),
    ],
    ids=["suspension", "sign out everywhere", "new password", "deletion"],
)
def test_an_open_socket_closes_at_once(site, end):
    origin, player = site[0], member(site[0])
    with player.socket() as socket:
        assert player.start(socket)["type"] == "dealt"
        end(origin, player)
        assert close_code(socket) == 4401
    with player.socket() as socket:
        assert close_code(socket) == 4401
    assert requests.get(f"{origin}/healthz").ok
