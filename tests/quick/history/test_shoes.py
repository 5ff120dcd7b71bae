import pytest

from casino.baccarat.tables.classic import TABLE as CLASSIC
from casino.history import shoes
from casino.rooms.page_data import beads_after
from casino.rooms.state import read_state
from casino.settlement.deals import settle_deal
from casino.settlement.shoes import next_shoe
from casino.table.beads import clear_roads, recent_beads
from tests.support.html import attributes, text_of
from tests.support.play import deal
from tests.support.rooms import play_round, room_of

pytestmark = pytest.mark.django_db

FROM_THE_TABLE = {"HX-Request": "true"}


def free_hand(player):
    return settle_deal(player=player, table=CLASSIC, wagers=[], request_key=None, server_seed_hash=None).deal


def deal_out_the_shoe(player):
    deals = [deal(player, table=CLASSIC, banker=1000)]
    while next_shoe(player, CLASSIC).hand > 1:
        deals.append(free_hand(player))
    return deals


def as_text(deals):
    return " ".join({"banker": "B", "player": "P", "tie": "T"}[each.hands.winner] for each in deals)


def test_a_finished_shoe_has_a_page_and_leaves_the_roads_to_the_next(guest_client, guest, monkeypatch):
    deals = deal_out_the_shoe(guest)
    assert recent_beads(guest, CLASSIC) == {"beads": [], "cursor": 0, "whole": True}
    first = free_hand(guest)
    clear_roads(player=guest, table=CLASSIC)
    assert [bead["id"] for bead in recent_beads(guest, CLASSIC)["beads"]] == [str(first.public_id)]

    page = guest_client.get("/bets/shoes/classic/1")
    summary = page.context["summary"]
    assert attributes(page, "data-deal") == [str(each.public_id) for each in deals]
    assert as_text(deals) in attributes(page, "data-copy")
    assert (summary.is_over, summary.stake_cents, summary.net_cents) == (True, 1000, deals[0].verdict.net_cents)
    assert summary.counts["tie"] == sum(each.winner == "tie" for each in deals)
    assert summary.counts["banker_pair"] == sum(each.cards[1] % 13 == each.cards[3] % 13 for each in deals)
    assert "Shoe 1 is over" in text_of(guest_client.get("/bets/shoes/classic/1", headers=FROM_THE_TABLE))
    assert "Still being dealt" in text_of(guest_client.get("/bets/shoes/classic/2"))

    assert "/bets/shoes" in attributes(guest_client.get("/bets"), "href")
    assert attributes(guest_client.get("/bets/shoes"), "data-shoe-number") == ["2", "1"]
    monkeypatch.setattr(shoes, "SHOES_PER_PAGE", 1)
    for query, shown, leads_to in (("", "2", 2), ("?before=2", "1", 3), ("?before=99", "2", 2)):
        listed = guest_client.get(f"/bets/shoes/classic{query}")
        assert attributes(listed, "data-shoe-number") == [shown]
        assert f"/bets/shoes/classic?before={leads_to}" in attributes(listed, "href")


def test_only_ones_own_shoes_open(guest_client, guest, stranger):
    assert "No shoes here yet" in text_of(guest_client.get("/bets/shoes"))
    free_hand(guest)
    for path in ("classic/2", "classic/0", f"classic/{10**30}", "dragon-panda/1", "eight-deck/1", "nowhere"):
        assert guest_client.get(f"/bets/shoes/{path}").status_code == 404
    assert stranger.get("/bets/shoes/classic/1").status_code == 404
    assert "not a cursor" in text_of(guest_client.get("/bets/shoes?before=x"))


def test_free_hands_are_named_and_filtered_and_are_no_push(guest_client, guest):
    free, staked = free_hand(guest), deal(guest, table=CLASSIC, tie=100)
    for query, wanted in (("stake=free", [free]), ("stake=staked", [staked]), ("result=push", [])):
        assert attributes(guest_client.get(f"/bets?{query}"), "data-deal") == [str(each.public_id) for each in wanted]
    assert "Free hand Classic · Shoe 1, hand 1" in text_of(guest_client.get("/bets"))


def test_a_rooms_shoe_has_its_rounds_and_the_readers_own_net(client):
    room, ana = room_of("Ana", table=CLASSIC)
    for _ in range(2):
        play_round(ana, tie=100)
    assert [bead["id"] for bead in beads_after(read_state(room.pk), -1)] == ["0", "1"]
    url, deals = f"/rooms/{room.code}/shoes/1", list(ana.player.deals.order_by("pk"))
    assert "No stake" in text_of(client.get(url, headers=FROM_THE_TABLE))
    client.force_login(ana.player)
    page = client.get(url)
    assert as_text(deals) in attributes(page, "data-copy")
    assert page.context["summary"].net_cents == sum(each.verdict.net_cents for each in deals)
    assert client.get(f"/rooms/{room.code}/shoes/2").status_code == 404
