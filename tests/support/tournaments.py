"""Tournaments, played through the services."""

from casino.baccarat.tableau import play_hands
from casino.models import Round
from casino.rooms import tournaments
from casino.rooms.serializers import serialize_room
from casino.rooms.state import read_state
from fairness import vault
from fairness.shares import client_seed_from

START = 10_000_00


def host_moves(host):
    return {"player": host.player, "room_pk": host.room.pk}


def start(host, hands=5, table=None):
    return tournaments.start(**host_moves(host), hands=hands, table=table)


def told(room):
    """Return the room's tournament as the API tells it."""
    return serialize_room(read_state(room.pk), None)["tournament"]


def chips(room):
    return {each["seat"]: each["chips_cents"] for each in told(room)["standings"]}


def play_hand(stakes_by_friend):
    """Have each friend place their own wagers and send their share. The first must stake. Return the dealt round."""
    for friend, stakes in stakes_by_friend.items():
        number = friend.bet(ready=True, **stakes).round.number
    for friend in stakes_by_friend:
        friend.send_share()
    return Round.objects.get(room=friend.room, number=number, dealt_at__isnull=False)


def foresee(*friends):
    """Return the hands that the open round will have if just these friends' shares arrive."""
    coming = read_state(friends[0].room.pk).round
    client_seed = client_seed_from(each.share for each in sorted(friends, key=lambda friend: friend.member.seat))
    seeds = vault.read_round_seed(coming.server_seed_hash), client_seed, coming.number
    return play_hands(coming.table_definition.shoe.draw(coming.shoe, *seeds)[0])
