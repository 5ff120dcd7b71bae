import re

import pytest
from django.conf import settings
from django.test import Client

from ganbate.accounts.tokens import create_token
from tests.support.html import text_of
from tests.support.play import deal

pytestmark = pytest.mark.django_db


def language_of(page):
    return re.search(r'<html lang="([^"]+)"', page.text)[1]


@pytest.mark.parametrize(
    ("accepted", "tag"),
    [
        ("zh-CN,zh;q=0.9", "zh-Hans"),
        ("zh", "zh-Hans"),
        ("zh-TW", "zh-Hant"),
        ("zh-HK,en;q=0.8", "zh-Hant"),
        ("zh-Hant-MO", "zh-Hant"),
        ("yue", "zh-Hant"),
        ("yue-Hant-HK,en;q=0.8", "zh-Hant"),
        ("fr, zh-yue;q=0.9, en;q=0.8", "zh-Hant"),
        ("yue-Hans", "zh-Hans"),
        ("en,yue;q=0.5", "en"),
        ("ja-JP", "ja"),
        ("fr,ko;q=0.5", "ko"),
        ("fr", "en"),
    ],
)
def test_the_browser_picks_the_language(client, accepted, tag):
    for path in ("/baccarat", "/no-such-page"):
        assert language_of(client.get(path, headers={"Accept-Language": accepted})) == tag


def test_the_switch_overrides_the_browser_and_returns_to_its_page():
    browser = Client(enforce_csrf_checks=True, headers={"Accept-Language": "ja"})
    page = browser.post("/language", {"language": "zh-hant", "next": "/verify?nonce=1"}, follow=True)
    assert (page.redirect_chain, language_of(page)) == ([("/verify?nonce=1", 302)], "zh-Hant")
    assert browser.post("/language", {"language": "xx", "next": "//elsewhere.example"}).url == "/"
    assert browser.cookies[settings.LANGUAGE_COOKIE_NAME].value == "zh-hant"


def test_the_table_uses_the_words_that_players_know(client):
    for language, words in {"zh-hans": "庄闲和", "zh-hant": "莊閒和"}.items():
        assert all(word in text_of(client.get("/baccarat", headers={"Accept-Language": language})) for word in words)


def test_a_refusal_is_translated_on_a_page_and_english_in_the_api(guest, guest_client):
    chinese = {"Accept-Language": "zh-CN"}
    assert "top-up is for a balance below" in guest_client.post("/coins/top-up").text
    assert "top-up is for a balance below" not in guest_client.post("/coins/top-up", headers=chinese).text
    token = {"Authorization": f"Bearer {create_token(player=guest, label='tests')}"}
    assert (
        "top-up is for a balance below"
        in Client().post("/api/coins/refill", {}, "application/json", headers=chinese | token).json()["detail"]
    )


def test_the_admin_stays_english(staff):
    page = staff.get("/admin/", headers={"Accept-Language": "ko"})
    assert (language_of(page), "Log out" in page.text) == ("en", True)


def test_a_cached_fragment_is_not_shown_in_another_language(guest, guest_client):
    url = deal(guest).get_absolute_url()
    assert " gets the " in guest_client.get(url).text
    assert " gets the " not in guest_client.get(url, headers={"Accept-Language": "ja"}).text
