"""Prepared statements give what the ORM gives."""

from datetime import date, timedelta, timezone

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import UUIDField
from django.forms import model_to_dict

from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.models import DailyTotal, Deal, LuckPoint, Receipt
from casino.strategies.plans import Plan
from casino.strategies.runs import settle_run
from fairness.models import SeedPair
from ganbate.accounts.models import LedgerEntry, Player, Wallet
from ganbate.db import prepared
from ganbate.db.prepared import Prepared, Slot
from tests.support.play import deal, wagers


def columns(row):
    return [(value, type(value)) for value in (getattr(row, field.attname) for field in row._meta.concrete_fields)]


@pytest.mark.parametrize("model", [Player, Wallet, LedgerEntry, SeedPair, Deal, Receipt, DailyTotal, LuckPoint])
def test_a_row_is_read_and_written_back_unchanged(guest, model):
    deal(guest, key="100% '%s' ?")
    row = model.objects.latest("pk")
    read = Prepared(model.objects.filter(pk=Slot("key"))).get(key=row.pk)
    assert (columns(read), read._state.adding, read._state.db) == (columns(row), False, "default")
    prepared.update(read)
    assert columns(model.objects.get(pk=row.pk)) == columns(row)


def test_rows_that_take_several_statements_each_get_their_key(guest):
    dealt = settle_run(player=guest, table=SINGLE_DECK, plan=Plan(wagers(banker=1), 200)).deals
    assert list(map(model_to_dict, dealt)) == list(map(model_to_dict, guest.deals.order_by("nonce")))


def test_errors_are_djangos(guest):
    twin = deal(guest)
    with pytest.raises(IntegrityError), transaction.atomic():
        prepared.insert([twin])
    with pytest.raises(Deal.DoesNotExist):
        Prepared(Deal.objects.filter(nonce=Slot("nonce"))).get(nonce=9)


def test_the_wallet_is_locked_where_rows_can_be(guest, django_assert_max_num_queries):
    with django_assert_max_num_queries(20) as queries:
        deal(guest)
    assert any("FOR UPDATE" in query["sql"] for query in queries) == (connection.vendor == "postgresql")


@pytest.mark.parametrize("model", [Player, Wallet, LedgerEntry, SeedPair, Deal, Receipt, DailyTotal, LuckPoint])
def test_a_slot_of_any_column_finds_what_the_orm_finds(guest, model):
    deal(guest, key="one")
    deal(guest, key="two")
    for name, value in model.objects.values().latest("pk").items():
        if value is not None:
            rows = model.objects.order_by("pk")
            found = Prepared(rows.filter(**{name: Slot("value")})).all(value=value)
            assert found == list(rows.filter(**{name: value})) != [], name


def test_a_slot_takes_a_value_in_any_form_that_the_orm_takes(guest):
    _, middle, _ = (deal(guest) for _ in range(3))
    in_tokyo = middle.created_at.astimezone(timezone(timedelta(hours=9)))
    rows = Deal.objects.order_by("pk")
    for lookup, value in [
        ("public_id", str(middle.public_id)),
        ("created_at", in_tokyo),
        ("created_at__gte", in_tokyo),
        ("created_at__date", middle.created_at.date()),
        ("player__ledger__deal_id", middle.public_id),
    ]:
        found = Prepared(rows.filter(**{lookup: Slot("value")})).all(value=value)
        assert found == list(rows.filter(**{lookup: value})) != [], lookup
    both = rows.filter(created_at__range=(Slot("when"), Slot("when")), public_id__in=[Slot("id")])
    assert Prepared(both).all(when=in_tokyo, id=middle.public_id) == [middle]


def test_a_slot_whose_field_is_unknown_is_refused(guest):
    dealt = deal(guest)

    def players(slot):
        return Prepared(Player.objects.filter(pk__in=Deal.objects.filter(public_id=slot).values("player")))

    with pytest.raises(TypeError, match="output_field"):
        players(Slot("id")).all(id=dealt.public_id)
    assert players(Slot("id", UUIDField())).all(id=dealt.public_id) == [guest]


@pytest.mark.parametrize("model", [LedgerEntry, Deal, Receipt, DailyTotal, LuckPoint])
def test_a_new_row_has_the_models_defaults(model):
    assert columns(prepared.new_row(model, player_id=7)) == columns(model(player_id=7))


def test_new_rows_share_no_default_and_are_stored_whole(guest):
    rows = [prepared.new_row(DailyTotal, player_id=guest.pk, day=date(2030, 1, day), table="any") for day in (1, 2)]
    rows[0].spots["tie"] = [1, 0, 1]
    prepared.insert(rows)
    assert list(guest.daily_totals.order_by("day").values_list("wins", "spots")) == [(0, {"tie": [1, 0, 1]}), (0, {})]


def test_a_new_row_refuses_a_name_that_is_no_column():
    with pytest.raises(TypeError, match="DailyTotal has no column win"):
        prepared.new_row(DailyTotal, win=1)


def test_writes_in_one_round_trip_all_land_and_keep_their_text(guest, django_assert_num_queries):
    texts = ["100%s; -- '", "%(x)s %%"]
    rows = [prepared.new_row(DailyTotal, player_id=guest.pk, day=date(2030, 1, 1), table=text) for text in texts]
    guest.email = "%s;@example.org"
    with django_assert_num_queries(1 if connection.vendor == "postgresql" else 3), prepared.one_round_trip():
        prepared.insert(rows[:1])
        prepared.update(guest, "email")
        prepared.insert(rows[1:])
    assert [DailyTotal.objects.get(pk=row.pk).table for row in rows] == texts
    assert Player.objects.get(pk=guest.pk).email == guest.email


def test_a_read_made_ahead_answers_once_and_only_for_the_same_values(guest, django_assert_num_queries):
    names = Prepared(Player.objects.filter(pk=Slot("player")).values_list("username"))
    wallets = Prepared(Wallet.objects.filter(player=Slot("player")))
    with prepared.read_ahead([names, wallets], player=guest.pk):
        with django_assert_num_queries(0 if connection.vendor == "postgresql" else 1):
            assert names.get(player=guest.pk) == (guest.username,)
        Player.objects.update(username="Ana")
        assert names.get(player=guest.pk) == ("Ana",)
        assert wallets.first(player=guest.pk + 1) is None
