import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.test import Client

from casino.baccarat.tables.eight_deck import TABLE as EIGHT_DECK
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.operations.staff.actions import adjust_coins
from casino.settlement.new_players import set_up_player
from casino.strategies.plans import Plan
from casino.strategies.runs import PageRun
from fairness.seed_pairs import active_seed_pair
from ganbate.accounts.models import Player
from ganbate.accounts.responsible_play import take_break
from ganbate.accounts.tokens import create_token
from ganbate.refusals import ForbiddenError
from tests.support.accounts import sign_up
from tests.support.html import attributes, text_of
from tests.support.play import assert_books_hold, balance, deal, everything, wagers

TABLES = "/admin/accounts/player/tables/"


def member_of(group):
    member = Player.objects.create_user(group.lower(), is_staff=True)
    member.groups.add(Group.objects.get(name=group))
    client = Client()
    client.force_login(member)
    return client


@pytest.fixture
def operator(db):
    return member_of("Operators")


def act(client, player, action, **fields):
    return client.post(f"/admin/accounts/player/{player.pk}/act/", {"action": action, **fields}, follow=True)


def logged():
    return list(LogEntry.objects.order_by("pk").values_list("user__username", "change_message"))


def test_support_reads_and_cannot_act(guest):
    support, before = member_of("Support"), everything()
    page = support.get(f"/admin/accounts/player/{guest.pk}/change/")
    assert "10,000.00 Coins" in text_of(page)
    assert "Suspend" not in text_of(page)
    answers = [act(support, guest, "suspend"), support.post(TABLES, {"table": "single-deck", "close": ""})]
    assert ([answer.status_code for answer in answers], everything()) == ([403, 403], before)


def test_coins_move_through_the_ledger_with_a_reason(operator, guest_client, guest):
    act(operator, guest, "coins", direction="grant", amount="1 000,5", reason="<b>Sorry")
    page = act(operator, guest, "coins", direction="remove", amount="0.50", reason="Too much")
    assert balance(guest) == 1_100_000
    assert logged() == [
        ("operators", "Granted 1,000.50 Coins: <b>Sorry"),
        ("operators", "Removed 0.50 Coins: Too much"),
    ]
    for shown in (page, guest_client.get("/coins")):
        assert "<b>Sorry" in text_of(shown)
    assert_books_hold(guest)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"reason": " "}, "required"), ({"amount": "10000.01"}, "has only"), ({"amount": "9" * 30}, "An adjustment is")],
)
def test_a_bad_adjustment_changes_and_logs_nothing(operator, guest, change, cause):
    page = act(operator, guest, "coins", **{"direction": "remove", "amount": "1", "reason": "Why", **change})
    assert (page.status_code, balance(guest), logged()) == (422, 1_000_000, [])
    assert cause in text_of(page)


def test_suspension_holds_on_pages_and_tokens_until_restored(operator, guest_client, guest):
    token = {"Authorization": f"Bearer {create_token(player=guest, label='bot')}"}
    form = {"tie": "5", "request_key": "key", "server_seed_hash": active_seed_pair(guest).server_seed_hash}
    act(operator, guest, "suspend")
    assert guest_client.get("/api/me", headers=token).json()["code"] == "suspended"
    assert "suspended this account" in text_of(guest_client.get("/baccarat"))
    assert guest_client.post("/baccarat", form).status_code == 403
    act(operator, guest, "restore")
    assert (
        guest_client.get("/api/me", headers=token).status_code,
        guest_client.post("/baccarat", form).status_code,
    ) == (200, 302)
    assert logged() == [("operators", "Suspended."), ("operators", "Restored.")]


def test_closing_a_table_stops_its_deals_and_runs_alone(operator, guest_client, guest):
    seen = active_seed_pair(guest).server_seed_hash
    page_run = PageRun(player=guest, table=SINGLE_DECK, plan=Plan(wagers(tie=100), 9), server_seed_hash=seen)
    page_run.step(1)
    operator.post(TABLES, {"table": "single-deck", "close": ""})
    assert (page_run.step(1), page_run.finish().stopped) == ([], "table_closed")
    assert "closed for now" in text_of(guest_client.get("/baccarat"))
    with pytest.raises(ForbiddenError, match="closed"):
        deal(guest)
    deal(guest, table=EIGHT_DECK)
    operator.post(TABLES, {"table": "single-deck", "reopen": ""})
    deal(guest)
    assert logged() == [("operators", "Closed the table."), ("operators", "Reopened the table.")]


def test_a_reset_link_is_for_players_and_stays_out_of_the_log(operator, staff, client):
    ana = sign_up(name="Ana", password="forgotten")
    link = re.search(r"data-reset-link>http://testserver([^<]+)", act(operator, ana, "reset").text)[1]
    client.post(client.get(link).url, {"new_password": "another long phrase"})
    assert Player.objects.get(pk=ana.pk).check_password("another long phrase")
    assert act(operator, Player.objects.get(username="root"), "reset").status_code == 403
    assert logged() == [("operators", "Issued a password reset link.")]


def test_only_a_superuser_makes_staff(operator, staff):
    ana = sign_up(name="Ana", password="x")
    assert act(operator, ana, "role", role="Operators").status_code == 403
    for role, can_read in (("Support", True), ("", False)):
        act(staff, ana, "role", role=role)
        now = Player.objects.get(pk=ana.pk)
        assert (now.is_staff, now.has_perm("casino.view_deal"), now.has_perm("accounts.operate")) == (
            can_read,
            can_read,
            False,
        )


def test_nobody_types_over_a_balance_or_shortens_a_break(staff):
    player = set_up_player()
    take_break(player=player, length=None)
    fields = {"break_until": "2000-01-01", "balance_cents": "1", "wallet-0-balance_cents": "1"}
    before = everything()
    assert staff.post(f"/admin/accounts/player/{player.pk}/change/", fields).status_code == 403
    assert "self-excluded for good" in text_of(act(staff, player, "restore", **fields))
    assert everything() == before


def test_an_operator_cannot_act_on_staff_and_loses_all_powers_when_suspended(operator, staff, guest):
    grant = {"direction": "grant", "amount": "1", "reason": "Why"}
    for member in Player.objects.filter(is_staff=True):
        assert [act(operator, member, "suspend").status_code, act(operator, member, "coins", **grant).status_code] == [
            403,
            403,
        ]
    assert act(staff, Player.objects.get(username="root"), "suspend").status_code == 422
    act(staff, Player.objects.get(username="operators"), "suspend")
    answers = [act(operator, guest, "coins", **grant), operator.get("/admin/casino/deal/")]
    assert ([answer.status_code for answer in answers], logged()) == ([403, 403], [("root", "Suspended.")])


def test_a_reset_link_does_not_survive_a_promotion(operator, staff, client):
    ana = sign_up(name="Ana", password="x")
    link = re.search(r"data-reset-link>http://testserver([^<]+)", act(operator, ana, "reset").text)[1]
    act(staff, ana, "role", role="Operators")
    assert "has been used" in text_of(client.get(link, follow=True))


def test_deleting_the_account_does_not_end_a_suspension(operator, guest_client, guest):
    act(operator, guest, "suspend")
    assert guest_client.post("/account/delete", {"understood": "on"}).status_code == 403
    assert Player.objects.filter(pk=guest.pk).exists()


def test_staff_are_told_that_a_player_has_no_wallet(operator):
    page = act(operator, sign_up(name="Ana", password="x"), "coins", direction="grant", amount="1", reason="Why")
    assert (page.status_code, logged()) == (422, [])
    assert [str(message) for message in page.context["messages"]] == [
        "This player has no Coins to adjust until they confirm their age."
    ]
    assert "Enter in the ledger" not in text_of(page)


def test_staff_read_the_whole_log_by_pages(guest, guest_client):
    support, root = member_of("Support"), Player.objects.create_superuser("root")
    for number in range(60):
        adjust_coins(staff=root, player=guest, amount_cents=1, reason=f"Line {number}")
    (url,) = [url for url in attributes(support.get("/admin/"), "href") if url.endswith("/log/")]
    first = support.get(url)
    (older,) = [query for query in attributes(first, "href") if "before=" in query]
    assert re.findall(r"Line (\d+)", first.text + support.get(url + older).text) == [*map(str, range(59, -1, -1))]
    Player.objects.filter(pk=guest.pk).update(is_staff=True)
    assert guest_client.get(url).status_code == 403
