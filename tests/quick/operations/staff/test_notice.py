import re

import pytest
from django.db import OperationalError

from casino.models import Notice
from casino.table import notice_board
from tests.quick.operations.staff.test_actions import logged, member_of
from tests.support.html import text_of

pytestmark = pytest.mark.django_db

FORM = "/admin/accounts/player/notice/"
TEXT = "<b>Closed</b> at 9 & back at 10."


@pytest.fixture(autouse=True)
def taken_down_afterwards(db, monkeypatch):
    yield
    monkeypatch.undo()
    Notice.objects.all().delete()
    notice_board.reread_notice()


@pytest.fixture
def send(django_capture_on_commit_callbacks):
    def send(client, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            return client.post(FORM, fields, follow=True)

    return send


def test_every_page_shows_the_notice_as_text_until_it_is_taken_down(send, guest_client):
    operator, pages = member_of("Operators"), ["/baccarat", "/privacy", "/account", "/api/docs", "/no-such-page"]
    send(operator, text="An older one")
    send(operator, text=f" {TEXT.replace(' at ', chr(10) + ' at ')} ")
    for url in pages:
        assert TEXT in text_of(guest_client.get(url))
    assert TEXT in text_of(member_of("Support").get("/admin/"))
    assert "still up" in text_of(send(operator, take_down="An older one"))
    send(operator, take_down=TEXT)
    assert not any(TEXT in text_of(guest_client.get(url)) for url in pages)
    done = ["Posted the notice: An older one", f"Posted the notice: {TEXT}", "Took the notice down."]
    assert logged() == [("operators", each) for each in done]


def test_showing_it_needs_no_database(send, staff, client, monkeypatch, django_assert_num_queries):
    def fail(**_):
        raise OperationalError

    send(staff, text=TEXT)
    monkeypatch.setattr(Notice.objects, "filter", fail)
    notice_board.reread_notice()
    with django_assert_num_queries(0):
        assert TEXT in text_of(client.get("/no-such-page"))


def test_a_form_that_is_sent_again_does_not_bring_it_back(send, staff):
    key = re.search(r'name="form_key" value="([^"]+)"', staff.get("/admin/").text)[1]
    send(staff, text=TEXT, form_key=key)
    send(staff, take_down=TEXT)
    send(staff, text=TEXT, form_key=key)
    assert (Notice.objects.exists(), notice_board.shown_notice(), len(logged())) == (False, "", 2)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"text": " \u200b "}, "1 to 200"), ({"text": "x" * 201}, "1 to 200"), ({"take_down": ""}, "down already")],
)
def test_a_refusal_names_its_cause(send, staff, fields, cause):
    assert cause in text_of(send(staff, **fields))
    assert (Notice.objects.exists(), logged()) == (False, [])


def test_only_operators_post_one(send, guest_client):
    assert send(member_of("Support"), text=TEXT).status_code == 403
    assert "Log in" in text_of(send(guest_client, text=TEXT))
    assert not Notice.objects.exists()


def test_dangerous_actions_are_marked_and_their_undoing_is_not(staff, guest):
    def marked(url):
        return re.findall(r'<button class="button danger"[^>]*>([^<]+)', staff.get(url).text)

    page = f"/admin/accounts/player/{guest.pk}/change/"
    assert (marked(page), marked("/admin/")) == (["Enter in the ledger", "Suspend"], ["Close this table"] * 5)
    staff.post(f"/admin/accounts/player/{guest.pk}/act/", {"action": "suspend"})
    assert marked(page) == ["Enter in the ledger"]
