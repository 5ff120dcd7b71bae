"""Answers to the messages from a room's page. A move is only acknowledged here; `Audience` pushes what changed."""

from collections.abc import Mapping

from django.http import Http404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from casino.baccarat.tables import ALL_SPOTS, table_named
from casino.baccarat.wagers import MIN_FELT_CENTS, Wager, check_layout, total_stake_cents
from casino.forms import below_minimum
from casino.rooms import betting, hosting, page_data, seats, tournaments, wording
from casino.rooms.audience import pass_on
from casino.rooms.serializers import find_round
from casino.rooms.state import RoomState, read_state
from casino.settlement.checks import why_barred
from casino.table.socket_handler import Handler, Message
from fairness.seeds import read_commitment
from ganbate.accounts.models import Player, Wallet
from ganbate.db.transactions import read_snapshot
from ganbate.refusals import ForbiddenError, RefusalError
from ganbate.web import rate_limits

_TOURNAMENT_MOVES = {"pause": tournaments.pause, "resume": tournaments.resume, "end-tournament": tournaments.end}


class RoomHandler(Handler):
    def __init__(self, player: Player, room_pk: int, cookies: Mapping[str, str]) -> None:
        super().__init__(player, cookies)
        self.room_pk = room_pk

    def obey(self, message: Message) -> Message:
        try:
            match message:
                case {"type": "sync", "after": int(after)} if -1 <= after < 2**53:
                    return self._sync(after)
                case {"type": "round", "number": int(number)}:
                    return ending_of_round(self.room_pk, number, self.player)
                case {"type": "share", "round": int(number), "share": str(share), "nextShareHash": str(next_hash)}:
                    return _done(self._share(number, share, read_commitment(next_hash)))
                case {"type": "react", "reaction": str(reaction)} if reaction in wording.REACTIONS:
                    return self._react(reaction)
                case {"type": "sit"} if seats.is_left_out(player=self.player, room_pk=self.room_pk):
                    # A page that was left out sits down again by itself. Count that apart from the player's own moves,
                    # so that their rate limit cannot block it.
                    rate_limits.SHARES.count_player(self.player.pk)
                    return self._move(message)
            rate_limits.ROOM_MOVES.count_player(self.player.pk)
            return self._move(message)
        except Http404:
            raise RefusalError("not_found", _("The room has no such round, or is gone.")) from None

    def _move(self, message: Message) -> Message:
        player, room_pk = self.player, self.room_pk
        match message:
            case {
                "type": "wagers",
                "round": int(number),
                "stakes": dict(stakes),
                "ready": bool(ready),
                "shareHash": str(held),
            }:
                meant = message.get("tournament")
                meant = meant if isinstance(meant, int) else None
                wagers = _read_stakes(stakes, in_coins=meant is None)
                return _done(
                    betting.place_wagers(
                        player=player,
                        room_pk=room_pk,
                        number=number,
                        wagers=wagers,
                        ready=ready,
                        share_hash=held,
                        tournament=meant,
                    )
                )
            case {"type": "sit", "name": str(name), "shareHash": str(share_hash)}:
                seats.sit_down(player=player, room_pk=room_pk, name=name, share_hash=read_commitment(share_hash))
            case {"type": "leave"}:
                seats.stand_up(player=player, room_pk=room_pk)
            case {"type": "remove", "member": int(member_pk)}:
                hosting.remove_seat(player=player, room_pk=room_pk, member_pk=member_pk)
            case {"type": "replace-link", "code": str(code)}:
                hosting.replace_link(player=player, room_pk=room_pk, code=code)
            case {"type": "joining", "open": bool(is_open)}:
                hosting.set_joining(player=player, room_pk=room_pk, is_open=is_open)
            case {"type": "follow-screen", "follows": bool(follows)}:
                hosting.follow_screen(player=player, room_pk=room_pk, follows=follows)
            case {"type": "close"}:
                hosting.close_as_host(player=player, room_pk=room_pk)
            case {"type": "start-tournament", "hands": int(hands), "table": str(slug)}:
                tournaments.start(player=player, room_pk=room_pk, hands=hands, table=table_named(slug))
            case {"type": str(kind), "tournament": int(number)} if kind in _TOURNAMENT_MOVES:
                _TOURNAMENT_MOVES[kind](player=player, room_pk=room_pk, number=number)
            case _:
                return super().obey(message)
        return {"type": "done"}

    def _share(self, number: int, share: str, next_share_hash: str) -> RoomState:
        rate_limits.SHARES.count_player(self.player.pk)
        return betting.send_share(
            player=self.player, room_pk=self.room_pk, number=number, share=share, next_share_hash=next_share_hash
        )

    def _sync(self, after: int) -> Message:
        """Return the balance and missed beads as of round `lastDealt`, which the page must show before them."""
        with read_snapshot():
            state, wallet = read_state(self.room_pk), Wallet.objects.filter(player=self.player).first()
            beads = page_data.beads_after(state, after)
            barred = wallet and why_barred(wallet, state.room.table_definition)
        context = page_data.purse_of(wallet) | {"may_play": wallet and not barred, "barred": barred}
        return {
            "type": "update",
            "html": render_to_string("rooms/update.html", context),
            "beads": beads,
            "lastDealt": page_data.last_dealt(state),
            "lastOwnRound": page_data.last_own_round(state, self.player),
        }

    def _react(self, reaction: str) -> Message:
        rate_limits.REACTIONS.count_player(self.player.pk)
        member = read_state(self.room_pk).member_of(self.player)
        if not (member and member.seat):
            raise ForbiddenError("not_seated", _("Sit down in this room first."))
        pass_on(self.room_pk, {"type": "reaction", "seat": member.seat, "reaction": reaction})
        return {"type": "done"}


def ending_of_round(room_pk: int, number: int, viewer: Player | None) -> Message:
    state = read_state(room_pk)
    if number > page_data.last_dealt(state):
        raise Http404
    return {"type": "ending", "ending": page_data.ending_for(state, find_round(state, number), viewer, None)}


def _done(state: RoomState) -> Message:
    return {"type": "done", "version": state.room.version}


def _read_stakes(stakes: dict[str, int], *, in_coins: bool) -> list[Wager]:
    if not set(stakes) <= set(ALL_SPOTS):
        raise RefusalError("unknown_spot", _("There is no such spot."))
    if wagers := [Wager(spot, stakes[spot]) for spot in ALL_SPOTS if spot in stakes]:
        check_layout(wagers)
        if in_coins and total_stake_cents(wagers) < MIN_FELT_CENTS:
            raise below_minimum()
    return wagers
