import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.models import Deal, Room
from casino.settlement.new_players import set_up_player
from fairness import vault
from fairness.models import SealedSeeds, SeedPair
from fairness.seed_pairs import rotate_seed_pair
from ganbate.accounts.models import LedgerEntry, Player
from tests.support.html import attributes, text_of
from tests.support.play import deal, everything
from tests.support.rooms import play_round, room_of

RECORDS = (Player, Deal, SeedPair, LedgerEntry)
each_record = pytest.mark.parametrize("model", RECORDS)


@pytest.fixture
def dealt(guest):
    deal(guest)
    rotate_seed_pair(player=guest, client_seed="mine")
    return deal(guest, table=EIGHT_DECK, banker=1234)


def list_url(model):
    return f"/admin/{model._meta.app_label}/{model._meta.model_name}/"


def found(staff, model, query):
    return list(staff.get(list_url(model), query).context["cl"].result_list)


def lookups(model, depth):
    """Every path to a column that a filter in the address could name."""
    for field in model._meta.get_fields(include_hidden=True):
        if not field.is_relation:
            yield field.name
        elif depth:
            yield from (f"{field.name}__{rest}" for rest in lookups(field.related_model, depth - 1))


def test_staff_search_by_name_deal_id_or_commitment(staff, guest, dealt):
    deal(set_up_player())
    for text in (f" {str(dealt.public_id).upper()} ", f"https://site.example{dealt.get_absolute_url()}"):
        assert (found(staff, Deal, {"q": text}), found(staff, Player, {"q": text})) == ([dealt], [guest])
    for text in (dealt.pair.server_seed_hash, str(dealt.pair)):
        assert [found(staff, model, {"q": text}) for model in (Deal, SeedPair, Player)] == [
            [dealt],
            [dealt.pair],
            [guest],
        ]
    assert found(staff, Player, {"q": guest.username[:16].upper()}) == [guest]
    assert found(staff, Deal, {"q": guest.username}) == found(staff, Deal, {"player": guest.pk})
    assert len(found(staff, LedgerEntry, {"q": guest.username})) == 3


def test_staff_search_by_a_verify_link(staff, guest):
    _, wanted, _ = (deal(guest) for _ in range(3))
    rotate_seed_pair(player=guest, client_seed="mine")
    link = f"https://site.example{Deal.objects.get(pk=wanted.pk).verify_url}"
    for text in (link, link.replace("&", "&amp;"), link.partition("&server_seed_hash")[0]):
        assert [found(staff, model, {"q": text}) for model in (Deal, SeedPair, Player)] == [
            [wanted],
            [wanted.seed_pair],
            [guest],
        ]

    room, ann = room_of("Ann", host=guest)
    play_round(ann)
    play_round(ann)
    in_a_room = Deal.objects.latest("pk")
    for text in (in_a_room.verify_url, in_a_room.round.server_seed_hash):
        assert [found(staff, model, {"q": text}) for model in (Deal, Room, Player)] == [[in_a_room], [room], [guest]]


def test_a_deal_shows_its_cards_and_wagers_and_whether_it_replays(staff, dealt):
    url = f"{list_url(Deal)}{dealt.pk}/change/"
    page = staff.get(url)
    assert attributes(page, "data-card") == [str(card) for card in dealt.hands.player.cards + dealt.hands.banker.cards]
    for fact in ("Eight decks", "Banker: staked 12.34", "Replays from its seeds"):
        assert fact in text_of(page)
    Deal.objects.update(payout_cents=1)
    assert "DOES NOT REPLAY" in text_of(staff.get(url))


def test_the_front_page_adds_up_the_days_and_spots(staff, guest):
    dealt = [deal(guest, tie=cents) for cents in (300, 400)]
    shown = text_of(staff.get("/admin/"))
    returned = sum(row.verdict.spots_payout_cents for row in dealt) / 7
    # One standard deviation of Tie is 2.6216 stakes, and √(3² + 4²) ÷ 7 of that is 187.26%.
    assert re.search(rf"Tie 7 {returned:.2f}%( \(outside\))? 84.25% 0.0% to 458.8%", shown)
    for fact in ("Players who dealt 1 today", "Deals 2 today", "Coins wagered 7.00 today"):
        assert fact in shown


def test_no_page_counts_or_scans_the_deals_and_none_takes_more_queries_as_they_grow(staff, guest, dealt):
    urls = ["/admin/", *map(list_url, RECORDS), f"{list_url(Player)}{guest.pk}/change/"]
    urls += [f"{list_url(Deal)}?q={text}" for text in (guest.username, dealt.public_id, dealt.pair.server_seed_hash)]

    def queries_of(url):
        with CaptureQueriesContext(connection) as queries:
            assert staff.get(url).status_code == 200
        return [query["sql"] for query in queries]

    before = [len(queries_of(url)) for url in urls * 2][len(urls) :]
    for _ in range(12):
        deal(set_up_player())
        deal(guest)
    after = [queries_of(url) for url in urls]
    assert list(map(len, after)) == before
    for sql in (sql for queries in after for sql in queries if re.search("casino_deal|ledgerentry", sql)):
        assert re.search(r'LIMIT \d|"nonce" IN|ORDER BY "\w+"."id" DESC$', sql), sql


def test_older_records_lie_past_the_counted_ones(staff, guest, monkeypatch):
    for module in ("casino.operations.staff.base", "casino.templatetags.staff"):
        monkeypatch.setattr(f"{module}.MAX_COUNTED", 60)
    oldest = [deal(guest) for _ in range(62)][:2]
    (older,) = {url for url in attributes(staff.get(list_url(Deal), {"p": 2}), "href") if "id__lt" in url}
    assert list(staff.get(list_url(Deal) + older).context["cl"].result_list) == oldest[::-1]


def test_the_walk_covers_every_model_in_the_admin():
    assert set(filter(admin.site.is_registered, apps.get_models())) == {*RECORDS, Room}  # test_rooms.py has rooms.


def test_a_player_is_no_staff(guest_client):
    assert guest_client.get(list_url(Deal)).url.startswith("/admin/login/")


@each_record
def test_even_a_superuser_only_reads(staff, dealt, model):
    url, pk, before = list_url(model), model.objects.last().pk, everything()
    answers = [staff.post(url + path, {"post": "yes"}) for path in ("add/", f"{pk}/change/", f"{pk}/delete/")]
    staff.post(url, {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
    assert [answer.status_code for answer in answers] == [403] * 3
    assert everything() == before


@each_record
def test_no_page_search_or_filter_yields_a_sealed_seed(staff, guest, dealt, model, caplog):
    seeds, url = vault.read_seeds(guest), list_url(model)
    assert not admin.site.is_registered(SealedSeeds)
    paths = ["", *(f"{row.pk}/{page}/" for row in model.objects.all() for page in ("change", "history"))]
    pages = [staff.get("/admin/"), *(staff.get(url + path) for path in paths)]
    assert {page.status_code for page in pages} == {200}
    for seed in (seeds.active, seeds.next):
        assert seed not in "".join(page.text for page in pages) + caplog.text
        assert found(staff, model, {"q": seed}) == []
    seed_lookups = [name for name in lookups(model, depth=2) if name.endswith("seed")]
    assert any(name.endswith("active_seed") for name in seed_lookups)
    for lookup in seed_lookups:
        assert staff.get(url, {f"{lookup}__startswith": seeds.active[:8]}).status_code == 400, lookup


@each_record
@pytest.mark.parametrize(
    "query", ["password__startswith=md5", f"player={'9' * 30}", "player=x", "created_at__year=99999", "id__regex=("]
)
def test_a_hand_edited_filter_is_refused(staff, model, query):
    assert staff.get(f"{list_url(model)}?{query}").status_code in (302, 400)


def test_staff_find_every_account_with_an_email_through_an_index(staff, guest, dealt):
    other = set_up_player()
    Player.objects.filter(pk__in=[guest.pk, other.pk]).update(email="Ana@ganbate.example")
    for text in (" ana@GANBATE.example ", "Ana <ana@ganbate.example>", "mailto:ana@ganbate.example"):
        assert found(staff, Player, {"q": text}) == [other, guest]
    assert found(staff, Player, {"q": "na@ganbate.example"}) == []
    with CaptureQueriesContext(connection) as queries:
        assert dealt in found(staff, Deal, {"q": "ana@ganbate.example"})
    (search,) = [query["sql"] for query in queries if "LOWER(" in query["sql"]]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {search}")
        assert "player_by_email" in str(cursor.fetchall())
