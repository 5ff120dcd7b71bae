"""Rooms and their deals in the admin."""

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.models import Bet, Deal, Member, Room, Round, room_deals
from fairness.models import SealedRoundSeed
from ganbate.accounts.models import Player
from ganbate.accounts.players import begin_deletion
from tests.quick.operations.audit.test_audit import audit
from tests.quick.operations.staff.test_actions import logged, member_of
from tests.quick.operations.staff.test_admin import RECORDS, found, list_url, lookups
from tests.support.html import attributes, form_with, text_of
from tests.support.play import deal
from tests.support.rooms import play_round, room_of, wind_clock_down


@pytest.fixture
def ann(guest):
    """The guest has played a round with Bob. In the open round, her wager and share are in."""
    _, ann, bob = room_of("Ann", "Bob", host=guest)
    play_round(ann, bob, banker=12_34)
    ann.bet(tie=1_00)
    ann.send_share()
    return ann


@pytest.fixture
def dealt(ann):
    return room_deals().get(player=ann.player)


def page_of(row):
    return f"{list_url(type(row))}{row.pk}/change/"


def test_a_room_is_found_by_link_member_or_deal(staff, ann, dealt):
    room, code = ann.room, ann.room.code
    play_round(room_of("Cy")[1])
    Player.objects.filter(pk=ann.player.pk).update(email="ann@ganbate.example")
    links = (
        f" {code.upper()} ",
        f"Join us: https://site.example/rooms/{code}.",
        f"<site.example/rooms/{code}/rounds/0>",
    )
    for text in (*links, ann.player.username, "ann@ganbate.example", dealt.get_absolute_url()):
        assert found(staff, Room, {"q": text}) == [room], text
    for text in (code[:-1], "Ann", str(deal(ann.player).public_id)):
        assert found(staff, Room, {"q": text}) == [], text
    assert len(found(staff, Player, {"q": code})) == 2
    in_room = list(room_deals().filter(round__room=room).order_by("-pk"))
    assert found(staff, Deal, {"q": code}) == found(staff, Deal, {"round__room": room.pk}) == in_room


def test_its_deals_are_listed_found_and_counted(staff, ann, dealt):
    alone = deal(ann.player, player=1_00)
    assert found(staff, Deal, {"player": ann.player.pk}) == [alone, dealt]
    assert found(staff, Deal, {"q": str(dealt.public_id)}) == [dealt]
    assert found(staff, Player, {"q": str(dealt.public_id)}) == [ann.player]
    page = staff.get(page_of(ann.player))
    assert {page_of(dealt), page_of(ann.room)} <= set(attributes(page, "href"))
    assert "2 deals, 13.34 wagered" in text_of(page)
    assert "Deals 3 today" in text_of(staff.get("/admin/"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda: room_deals().update(payout_cents=1),
        lambda: room_deals().update(nonce=5),
        lambda: Round.objects.filter(number=0).update(server_seed="b" * 64),
    ],
)
def test_a_deal_shows_its_round_and_whether_it_replays(staff, ann, dealt, damage):
    page = staff.get(page_of(dealt))
    for fact in (f"Room: {ann.room}", "Round: 0", "Seat: 1", "Banker: staked 12.34", "Replays from its seeds"):
        assert fact in text_of(page)
    damage()
    assert "DOES NOT REPLAY" in text_of(staff.get(page_of(dealt)))


def test_a_deal_of_a_purged_room_still_replays(staff, dealt):
    Room.objects.all().delete()
    shown = text_of(staff.get(page_of(dealt)))
    assert "Room: Purged" in shown
    assert "Replays from its seeds" in shown


def test_a_deleted_member_is_not_shown(staff, ann):
    assert "Ann" in text_of(staff.get(page_of(ann.room)))
    begin_deletion(player=ann.player)
    shown = text_of(staff.get(page_of(ann.room)))
    assert ("Ann" in shown, "Bob" in shown, len(found(staff, Deal, {}))) == (False, True, 1)


def test_no_page_search_or_filter_yields_an_open_seed_a_share_or_the_link(staff, ann, caplog):
    share = Round.objects.get(dealt_at=None).roster[0]["share"]
    secrets = (SealedRoundSeed.objects.get().seed, share, ann.room.code)
    assert not any(map(admin.site.is_registered, (SealedRoundSeed, Round, Bet, Member)))
    shown = staff.get("/admin/").text
    for model in (*RECORDS, Room):
        url = list_url(model)
        rows = found(staff, model, {})
        for path in ("", *(f"{row.pk}/{page}/" for row in rows for page in ("change", "history"))):
            page = staff.get(url + path)
            assert page.status_code == 200
            shown += page.text
        assert [found(staff, model, {"q": text}) for text in (*secrets[:2], share[:8])] == [[], [], []]
    assert [secret for secret in secrets if secret[:12] in shown + caplog.text] == []
    for model, known in ((Room, "rounds__roster"), (Deal, "round__room__rounds__roster")):
        names = {name for name in lookups(model, depth=3) if name.endswith(("roster", "seed", "code", "codes"))}
        assert known in names
        for name in names:
            assert staff.get(list_url(model), {f"{name}__icontains": share[:8]}).status_code == 400, name


def test_even_a_superuser_cannot_edit_or_delete_a_room(staff, ann):
    url, before = list_url(Room), list(Room.objects.values())
    paths = ("add/", f"{ann.room.pk}/change/", f"{ann.room.pk}/delete/")
    assert [staff.post(url + path, {"post": "yes"}).status_code for path in paths] == [403] * 3
    assert list(Room.objects.values()) == before


def test_an_operator_closes_a_room_once(ann):
    operator = member_of("Operators")
    address, fields = form_with(operator.get(page_of(ann.room)), "Close this room")
    assert operator.get(address).status_code == 405
    for _ in range(2):
        shown = text_of(operator.post(address, fields, follow=True))
        assert "Closed the room." in shown
        assert ("Close this room" in shown, "already" in shown) == (False, False)
    assert "This room was closed already." in text_of(operator.post(address, follow=True))
    assert logged() == [("operators", "Closed the room.")]
    assert Bet.objects.get(round__number=1).dropped == "room_closed"
    assert (SealedRoundSeed.objects.count(), room_deals().count(), audit()) == (0, 2, [])


def test_a_round_that_is_due_is_dealt_before_its_room_is_closed(staff, ann):
    wind_clock_down(ann.room)
    staff.post(f"{list_url(Room)}{ann.room.pk}/close/")
    assert (Room.objects.filter(closed_at=None).count(), room_deals().count(), audit()) == (0, 3, [])


def test_support_reads_a_room_and_cannot_close_it(ann, guest_client):
    support, address = member_of("Support"), f"{list_url(Room)}{ann.room.pk}/close/"
    page = support.get(page_of(ann.room))
    assert (page.status_code, "Close this room" in page.text) == (200, False)
    assert support.post(address).status_code == 403
    assert guest_client.post(address).url.startswith("/admin/login/")
    assert (Room.objects.get().closed_at, logged()) == (None, [])


def test_no_page_takes_more_queries_as_rooms_grow(staff, ann):
    def count_queries(url):
        with CaptureQueriesContext(connection) as queries:
            assert staff.get(url).status_code == 200
        return len(queries)

    urls = [list_url(Room), list_url(Deal), page_of(ann.room), page_of(ann.player)]
    before = [count_queries(url) for url in urls * 2][len(urls) :]
    for _ in range(3):
        play_round(room_of("Ann", host=ann.player)[1])
    assert list(map(count_queries, urls)) == before
