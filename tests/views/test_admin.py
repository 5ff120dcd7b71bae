import pytest
from django.contrib import admin
from django.test import Client

from casino.baccarat.tables import EIGHT_DECK
from casino.models import Deal
from fairness import vault
from fairness.models import SealedSeeds, SeedPair
from fairness.pairs import rotate_pair
from ganbate.accounts.models import LedgerEntry, Player
from tests.support.html import text_of
from tests.support.play import deal, everything

RECORDS = (Player, Deal, SeedPair, LedgerEntry)
each_record = pytest.mark.parametrize("model", RECORDS)


@pytest.fixture
def staff(db):
    client = Client()
    client.force_login(Player.objects.create_superuser("root", password="x"))
    return client


@pytest.fixture
def dealt(guest):
    deal(guest)
    rotate_pair(player=guest, client_seed="mine")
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


def test_staff_find_records(staff, guest, dealt):
    assert found(staff, Player, {"q": guest.username[4:].upper()}) == [guest]
    assert found(staff, Deal, {"q": str(dealt.public_id)}) == [dealt]
    assert found(staff, Deal, {"q": dealt.pair.server_seed_hash}) == [dealt]
    assert found(staff, Deal, {"table__exact": "eight-deck", "player": guest.pk}) == [dealt]
    assert found(staff, SeedPair, {"q": dealt.pair.server_seed_hash[:12], "retired_at__isempty": 1}) == [dealt.pair]
    assert [entry.deal_id for entry in found(staff, LedgerEntry, {"q": str(dealt.public_id)})] == [dealt.public_id]
    assert str(dealt.public_id) in text_of(staff.get(f"{list_url(Deal)}{dealt.pk}/change/"))
    assert "Banker: staked 12.34" in text_of(staff.get(f"{list_url(Deal)}{dealt.pk}/change/"))


def test_a_player_is_no_staff(seated):
    assert seated.get(list_url(Deal)).url.startswith("/admin/login/")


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
    pages = [staff.get(url + path) for path in paths]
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
