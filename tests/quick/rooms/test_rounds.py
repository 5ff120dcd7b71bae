import json
from datetime import timedelta

import pytest
from django.utils import timezone

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS
from casino.baccarat.tables import TABLES
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.models import ClosedTable, Round, room_deals
from casino.rooms import betting, hosting, rounds, seats
from casino.rooms.chores import deal_overdue_rounds
from casino.rooms.rounds import current_state
from casino.rooms.serializers import details_of, serialize_room, serialize_round
from casino.rooms.state import read_state
from casino.settlement import paying
from casino.settlement.luck import newest_point
from casino.settlement.new_players import set_up_player
from casino.settlement.player_state import player_state_of
from fairness.models import SealedRoundSeed
from fairness.stream import commitment
from ganbate.accounts import players
from ganbate.accounts.models import STARTING_CENTS, Wallet
from tests.support import vectors
from tests.support.play import balance, deal, set_balance, wagers
from tests.support.rooms import Friend, play_round, refusal, room_of, run_out_the_clock, wind_clock_down

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("vector", vectors.load("rooms"))
def test_a_round_deals_as_the_vectors_do(vector, monkeypatch):
    room = hosting.open_room(player=set_up_player(), table=TABLES[vector["table"]]).room
    monkeypatch.setattr(rounds, "new_server_seed", iter([vector["server_seed"], "next"]).__next__)
    room.rounds.all().delete()
    rounds.open_round(room, after=Round(number=vector["number"] - 1))
    friends = [Friend(room, f"Seat {place}") for place in range(len(vector["shares"]))]
    for friend, share in zip(friends, vector["shares"], strict=True):
        friend.share = share
        seats.sit_down(
            player=friend.player, room_pk=room.pk, name=friend.name, share_hash=commitment(share or friend.name)
        )
    friends[0].bet(tie=100)
    for friend in friends:
        if friend.share:
            friend.send_share()
    record = serialize_round(details_of(run_out_the_clock(room)), None)
    assert [entry["share"] for entry in record["roster"]] == vector["shares"]
    assert [record[name] for name in ("client_seed", "winner")] == [vector["client_seed"], vector["winner"]]
    assert [record[side]["cards"] for side in ("player", "banker")] == [vector["player"], vector["banker"]]


def test_every_seat_is_paid_on_the_same_cards_with_no_rebate():
    room, ana, ben = room_of("Ana", "Ben")
    ana.bet(banker=1000, tie=100, ready=True)
    ben.bet(player=500, ready=True)
    assert balance(ana.player) == STARTING_CENTS
    assert ana.send_share().round.state == "betting"
    assert (ben.send_share().round.number, read_state(room.pk).round.state) == (1, "waiting")
    played = room.rounds.get(number=0)
    for friend, staked in ((ana, wagers(banker=1000, tie=100)), (ben, wagers(player=500))):
        own = room_deals().get(player=friend.player)
        assert (own.cards, own.rebated) == (played.cards, False)
        assert own.verdict.wagers == pay_wagers(SINGLE_DECK, played.hands, staked)
        net_cents = own.verdict.net_cents
        assert balance(friend.player) - STARTING_CENTS == friend.member.net_cents == net_cents
        assert friend.player.ledger.get(deal_id=own.public_id).amount_cents == net_cents
        assert (newest_point(friend.player).deals, newest_point(friend.player).net_cents) == (1, net_cents)
        state = player_state_of(friend.player)
        assert (state.rebate_left_cents, state.seed_pair.nonce) == (DAILY_ALLOWANCE_CENTS, 0)
        assert state.wallet.sitting_net_cents == net_cents
        assert list(friend.player.deals.all()) == [own]


def test_no_seed_or_share_shows_before_the_round_is_dealt():
    room, ana, _ = room_of("Ana", "Ben")
    ana.bet(banker=100)
    share = ana.share
    shown = json.dumps(serialize_room(ana.send_share(), ana.player))
    seed = SealedRoundSeed.objects.get().seed
    assert share not in shown
    assert seed not in shown
    assert run_out_the_clock(room).server_seed == seed
    assert SealedRoundSeed.objects.get().seed != seed


def test_only_a_wager_starts_the_clock_and_a_latecomer_joins_the_next_round():
    room, ana = room_of("Ana")
    assert ana.bet(ready=True).round.state == "waiting"
    assert refusal(ana.send_share) == (409, "round_waiting")
    opened = ana.bet(banker=100).round
    assert timedelta(seconds=29) < opened.closes_at - timezone.now() <= timedelta(seconds=30)
    ben = Friend(room, "Ben").sit()
    assert refusal(ben.bet, tie=100) == refusal(ben.send_share) == (409, "not_in_round")
    assert ana.bet().round.closes_at == opened.closes_at
    ana.send_share()
    assert run_out_the_clock(room).cards
    assert not room_deals().exists()
    assert [entry["seat"] for entry in play_round(ana, ben).roster] == [1, 2]


def test_a_seat_without_its_share_is_left_out_and_needs_a_new_commitment():
    room, ana, ben = room_of("Ana", "Ben")
    ana.bet(banker=100, ready=True)
    ben.bet(banker=100, ready=True)
    ana.send_share()
    record = serialize_round(details_of(run_out_the_clock(room)), ana.player)
    assert [bet["dropped"] for bet in record["bets"]] == [None, "left_out"]
    assert (balance(ben.player), ben.member.seat) == (STARTING_CENTS, 2)
    assert refusal(ben.bet, tie=100) == (403, "not_seated")
    again = {"player": ben.player, "room_pk": room.pk, "name": "Ben", "share_hash": commitment(ben.share)}
    assert refusal(seats.sit_down, **again) == (422, "spent_share")
    assert ben.sit().member.seat == 2


def test_with_no_share_nothing_is_dealt_and_the_seed_is_revealed():
    room, ana = room_of("Ana")
    ana.bet(banker=100)
    record = serialize_round(details_of(run_out_the_clock(room)), None)
    assert (record["state"], record["client_seed"], record["winner"]) == ("dealt", None, None)
    assert commitment(record["server_seed"]) == record["server_seed_hash"]
    assert not room_deals().exists()


def test_a_share_must_match_and_is_never_used_again():
    room, ana = room_of("Ana")
    first = ana.share
    play_round(ana)
    ana.bet(banker=100)
    move = {"player": ana.player, "room_pk": room.pk, "number": 1}
    assert refusal(betting.send_share, **move, share=first, next_share_hash="a" * 64) == (422, "share_mismatch")
    assert refusal(betting.send_share, **move, share="A" * 64, next_share_hash="a" * 64) == (422, "invalid_share")
    for used in (first, ana.share):
        assert (
            refusal(betting.send_share, **move, share=ana.share, next_share_hash=commitment(used))[1] == "spent_share"
        )
    for _ in range(2):
        betting.send_share(**move, share=ana.share, next_share_hash="a" * 64)
    assert ana.member.share_hash == "a" * 64


def test_a_move_after_the_deadline_deals_the_round_without_it():
    room, ana = room_of("Ana")
    ana.bet(banker=100)
    ana.send_share()
    wind_clock_down(room)
    assert refusal(ana.bet, number=0, tie=5000) == (409, "round_over")
    assert room_deals().get().stake_cents == 100
    assert refusal(ana.bet, number=2, tie=100) == (409, "round_not_begun")


def test_the_servers_chore_deals_a_round_that_nobody_asks_for():
    room, ana = room_of("Ana")
    ana.bet(banker=100)
    ana.send_share()
    deal_overdue_rounds()
    assert not room_deals().exists()
    wind_clock_down(room)
    deal_overdue_rounds()
    assert room_deals().count() == 1


def wallet_change(**fields):
    return lambda player: Wallet.objects.filter(player=player).update(**fields)


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("insufficient_coins", lambda player: set_balance(player, 999)),
        ("wager_limit", wallet_change(limits={"wagers": [999, None, None]})),
        ("loss_limit", wallet_change(limits={"loss": [999, None, None]})),
        ("on_break", wallet_change(break_until=timezone.now() + timedelta(days=9))),
        ("suspended", lambda player: players.set_suspended(player=player, suspended=True)),
    ],
)
def test_wagers_are_checked_when_placed_and_again_as_they_settle(code, change):
    room, ana, ben = room_of("Ana", "Ben")
    for friend in (ana, ben):
        friend.bet(banker=600, tie=400)
        friend.send_share()
    change(ana.player)
    ana.player.refresh_from_db()
    assert refusal(ana.bet, banker=1000)[1] == code
    details = details_of(run_out_the_clock(room))
    assert [each.player_id for each in room_deals()] == [ben.player.pk]
    told = [serialize_round(details, friend.player)["bets"][0]["dropped"] for friend in (ana, ben)]
    assert told == [code, "not_placed"]


def test_a_closed_table_closes_its_rooms_too():
    room, ana = room_of("Ana")
    ana.bet(banker=100)
    ana.send_share()
    ClosedTable.objects.create(table=room.table)
    assert run_out_the_clock(room).bets.get().dropped == "table_closed"
    assert refusal(ana.bet, tie=100) == refusal(Friend(room, "Ben").sit) == refusal(room_of) == (403, "table_closed")


def test_a_rooms_stakes_count_towards_the_limit_at_the_solo_table():
    _, ana = room_of("Ana")
    wallet_change(limits={"wagers": [1050, None, None]})(ana.player)
    play_round(ana, banker=1000)
    assert refusal(deal, ana.player, tie=100) == (403, "wager_limit")


def test_a_round_settles_for_all_seats_or_for_none(monkeypatch):
    room, *friends = room_of("Ana", "Ben")
    for friend in friends:
        friend.bet(banker=100)
        friend.send_share()
    with monkeypatch.context() as patch:
        only_one_write = [paying.Payer.write]
        patch.setattr(paying.Payer, "write", lambda payer: only_one_write.pop()(payer))
        with pytest.raises(IndexError):
            run_out_the_clock(room)
    assert (room_deals().count(), Round.objects.get().server_seed) == (0, "")
    assert [balance(friend.player) for friend in friends] == [STARTING_CENTS] * 2
    run_out_the_clock(room)
    assert room_deals().count() == 2


def test_retiring_seeds_ends_the_open_round_undealt_and_unseats_everyone():
    room, ana, ben = room_of("Ana", "Ben")
    ana.bet(banker=100)
    ana.send_share()
    leaked = SealedRoundSeed.objects.get().seed
    assert rounds.retire_room_seeds() == 1
    ended, state = room.rounds.get(number=0), read_state(room.pk)
    assert (ended.server_seed, ended.cards, ended.bets.get().dropped) == (leaked, [], "seeds_retired")
    assert (state.round.number, state.seated, bool(state.room.seeds_retired_at)) == (1, [], True)
    assert play_round(ana.sit(), ben.sit()).server_seed != leaked


@pytest.mark.parametrize(("seconds_back", "number"), [(3, 0), (3600, 1)])
def test_a_clock_that_is_set_far_back_does_not_hold_a_round(seconds_back, number):
    room, ana, _ = room_of("Ana", "Ben")
    playing = ana.bet(banker=100).round
    Round.objects.filter(pk=playing.pk).update(closes_at=playing.closes_at + timedelta(seconds=seconds_back))
    assert current_state(room.pk).round.number == number
