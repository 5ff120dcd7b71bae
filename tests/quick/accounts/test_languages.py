import pytest
from django.utils.translation import trans_real

from ganbate.accounts.players import set_email
from tests.support.accounts import sign_up
from tests.support.html import attributes

pytestmark = pytest.mark.django_db


def test_a_reset_mail_is_in_the_language_of_whoever_asks(client, settings, mailoutbox, monkeypatch):
    settings.MAIL_IS_SET_UP = True
    set_email(player=sign_up(name="Ana & Ben", password="correct horse battery"), email="ana@ganbate.example")
    monkeypatch.setattr(trans_real.translation("ja"), "gettext", lambda message: f"[ja] {message}")
    client.post("/account/reset", {"email": "ana@ganbate.example"}, headers={"Accept-Language": "ja"})
    (mail,) = mailoutbox
    assert mail.subject == "[ja] Reset your Ganbate password"
    assert [line[:4] for line in mail.body.splitlines() if line] == ["[ja]", "[ja]", "http", "[ja]"]
    assert "“Ana & Ben”" in mail.body


@pytest.mark.parametrize(
    ("language", "numbers"),
    [
        ("en", []),
        ("zh-hans", ["1834633", "28323998", "18006668668"]),
        ("zh-hant", ["1834633", "28323998"]),
        ("ja", ["0120321153"]),
        ("ko", ["1336"]),
    ],
)
def test_the_help_that_is_listed_fits_the_language(client, language, numbers):
    links = attributes(client.get("/responsible-play", headers={"Accept-Language": language}), "href")
    assert [link.removeprefix("tel:") for link in links if link.startswith("tel:")] == numbers
    assert "https://www.gamblingtherapy.org/" in links
    assert ("https://www.gamcare.org.uk/" in links) == (language == "en")
