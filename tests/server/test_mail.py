"""A reset link, mailed by a real server to a local SMTP server that wants TLS and a password."""

import email
import email.policy
import re
import ssl
from contextlib import contextmanager

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail

from ganbate import environment
from tests.support.browserless import Visitor
from tests.support.daemons import make_certificate
from tests.support.programs import free_port, serving

PASSWORD = "correct horse battery"
TLS_OPTIONS = {"smtp+tls": "tls_context", "smtp+ssl": "ssl_context", "smtps": "ssl_context"}

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.append((bool(server.transport.get_extra_info("ssl_object")), session.auth_data.password, mail))
        return "250 OK"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    make_certificate(folder := tmp_path_factory.mktemp("mail"))
    return folder / "fullchain.pem"


@contextmanager
def mail_server(certificate, scheme, option):
    """Yield the server's URL and its inbox. With no `option`, it offers no TLS."""
    context, inbox = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Inbox()
    context.load_cert_chain(certificate, certificate.with_name("privkey.pem"))
    server = Controller(
        inbox,
        hostname="127.0.0.1",
        port=free_port(),
        server_hostname="localhost",
        authenticator=lambda *given: AuthResult(success=True, auth_data=given[-1]),
        auth_require_tls=False,
        **({option: context} if option else {}),
    )
    server.start()
    try:
        yield f"{scheme}://me:a%2Fb@localhost:{server.port}", inbox
    finally:
        server.stop()


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_a_password_is_reset_by_a_link_mailed_over_tls(certificate, tmp_path, scheme):
    with (
        mail_server(certificate, scheme, TLS_OPTIONS[scheme]) as (url, inbox),
        serving(tmp_path, EMAIL_URL=url, SSL_CERT_FILE=certificate) as origin,
    ):
        ana = Visitor(origin)
        ana.post("/account/sign-up", username="Ana", password=PASSWORD)
        ana.post("/account/email", email="ana@ganbate.example", current_password=PASSWORD)
        ana.post("/account/reset", email="ana@ganbate.example")
        ((is_encrypted, password, mail),) = inbox
        assert (is_encrypted, password, mail["To"]) == (True, b"a/b", "ana@ganbate.example")
        form_url = ana.http.get(re.search(r"http\S+", mail.get_content())[0]).url
        assert "Your password is changed" in ana.post(form_url.removeprefix(origin), new_password="a new phrase").text


@pytest.fixture
def send(monkeypatch, settings):
    def send_to(url):
        monkeypatch.setenv("EMAIL_URL", url)
        for name, value in environment.mail_server().items():
            setattr(settings, name, value)
        send_mail("Subject", "Text", None, ["ana@ganbate.example"])

    return send_to


@pytest.mark.parametrize(("scheme", "option"), TLS_OPTIONS.items())
def test_mail_goes_only_to_a_server_whose_certificate_is_trusted(certificate, send, monkeypatch, scheme, option):
    with mail_server(certificate, scheme, option) as (url, inbox):
        with pytest.raises(ssl.SSLCertVerificationError):
            send(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        send(url)
    assert [received[:2] for received in inbox] == [(True, b"a/b")]


def test_starttls_never_falls_back_to_plain_text(certificate, send):
    with mail_server(certificate, "smtp+tls", None) as (url, inbox), pytest.raises(OSError, match="STARTTLS"):
        send(url)
    assert inbox == []
