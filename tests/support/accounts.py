"""Changing accounts in one call, without their forms."""

from django.contrib.auth.hashers import make_password

from ganbate.accounts import players, removal


def sign_up(*, name, password, guest=None):
    return players.sign_up(name=name, password_hash=make_password(password), guest=guest)


def set_password(*, player, password):
    players.set_password(player=player, password_hash=make_password(password))


def delete_player(*, player):
    players.begin_deletion(player=player)
    removal.remove_deleted_players(pk=player.pk)
