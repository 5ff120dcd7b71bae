"""Checking that each tournament's standings follow from its rounds. No finding quotes a wager."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.spots import Spot
from casino.baccarat.tournament import FEWEST_HANDS, MOST_HANDS, STARTING_CHIPS_CENTS, chips_after
from casino.baccarat.wagers import Wager, check_wagers, total_stake_cents
from casino.models import Bet, Room, Round, Tournament
from casino.operations.audit.deals import Report
from ganbate.accounts.models import without_deleted
from ganbate.refusals import RefusalError

_UNREADABLE = (AttributeError, LookupError, TypeError, ValueError, RefusalError)


@dataclass(slots=True)
class _Replay:
    """A tournament as its rounds so far give it."""

    stored: Tournament
    chips_cents: dict[int, int]
    played: int = 0
    rounds: int = 0

    @property
    def has_run_its_course(self) -> bool:
        return self.played >= self.stored.hands or not any(self.chips_cents.values())

    def covers(self, number: int) -> bool:
        last = self.stored.last_round
        return self.stored.first_round <= number and (last is None or number <= last)


class TournamentCheck:
    """Give this a room's rounds in order, and then call `finish`."""

    def __init__(self, room: Room, report: Report) -> None:
        self._room, self._report = room, report
        self._tournaments = list(room.tournaments.order_by("number"))
        self._replays: list[_Replay] = []
        self._first_table = ""
        for each in self._tournaments:
            try:
                self._replays.append(
                    _Replay(each, {entrant["seat"]: STARTING_CHIPS_CENTS for entrant in each.entrants})
                )
            except _UNREADABLE:
                report(_name_of(each), "its entrants cannot be read")

    def table_of(self, played: Round) -> str:
        """Return the table that a round should be at. Only the start of a tournament moves a room."""
        if not self._tournaments:
            return self._room.table
        # Only its first round tells which table a room had before any tournament.
        self._first_table = self._first_table or played.table
        begun = [each.table for each in self._tournaments if each.first_round <= played.number]
        return begun[-1] if begun else self._first_table

    def problems(self, played: Round) -> Iterator[str]:
        if not (replay := next((each for each in self._replays if each.covers(played.number)), None)):
            if played.tournament is not None or played.chip_wagers is not None:
                yield "is played for chips, but belongs to no tournament"
            return
        replay.rounds += 1
        try:
            yield from self._hand_problems(replay, played)
        except _UNREADABLE:
            yield "its wagers of chips cannot be read"

    def _hand_problems(self, replay: _Replay, played: Round) -> Iterator[str]:
        tournament, hand = replay.stored, replay.played + 1
        if replay.has_run_its_course:
            yield f"comes after tournament {tournament.number} should have ended"
        # Closing a room reveals its open round, whose cards then count for nothing.
        ends_the_room = self._room.closed_at and tournament.ended_early and played.number == tournament.last_round
        is_hand = bool(played.cards) and not (ends_the_room and played.chip_wagers is None)
        due = {
            "number": tournament.number,
            "hand": hand if is_hand or not played.dealt_at else None,
            "secret": hand == tournament.hands,
        }
        if played.tournament != due:
            yield f"is not marked as what it is in tournament {tournament.number}"
        members = {entrant["seat"]: entrant["member"] for entrant in tournament.entrants}
        for entry in played.roster:
            if members.get(entry["seat"]) != entry["member"] or not replay.chips_cents[entry["seat"]]:
                yield f"seat {int(entry['seat'])} is on its roster with no chips"
        if is_hand:
            yield from _pay(replay, played)
        elif played.chip_wagers is not None:
            yield "is not a hand, but has paid wagers of chips"

    def check_bets(self, rounds: Sequence[Round]) -> None:
        """Check that the chips which a round paid are the bets that were placed. A deleted player has no bets left."""
        hands = {played.pk: played for played in rounds if played.dealt_at and played.tournament}
        for bet in without_deleted(Bet.objects.filter(round__in=hands)).order_by("pk") if hands else ():
            try:
                paid = [wager[:2] for wager in (hands[bet.round_id].chip_wagers or {}).get(str(bet.seat), [])]
            except _UNREADABLE:
                continue  # `problems` has reported it.
            if paid != ([] if bet.dropped else bet.stakes_cents):
                self._report(f"round {bet.round_id}, bet {bet.pk}", "its stakes are not the chips that its round paid")

    def finish(self) -> None:
        numbers = [each.number for each in self._tournaments]
        if numbers != list(range(1, (self._room.last_tournament or 0) + 1)):
            self._report("tournaments", "their numbers do not run from 1 to the room's last_tournament")
        if self._tournaments and self._tournaments[-1].table != self._room.table:
            self._report("tournaments", "the last one's table is not the room's")
        for replay in self._replays:
            for problem in _standing_problems(replay):
                self._report(_name_of(replay.stored), problem)


def _name_of(tournament: Tournament) -> str:
    return f"tournament {tournament.pk}, number {tournament.number}"


def _pay(replay: _Replay, played: Round) -> Iterator[str]:
    """Move the chips by a hand, at the rules' prices whatever the round says that it paid."""
    replay.played += 1
    stored = {int(seat): wagers for seat, wagers in (played.chip_wagers or {}).items()}
    has_share = {entry["seat"] for entry in played.roster if entry["share"]}
    for seat in sorted(stored.keys() - (has_share & replay.chips_cents.keys())):
        yield f"seat {seat} played chips without a share or a place"
    for seat, chips_cents in replay.chips_cents.items():
        wagers = [Wager(Spot(spot), stake_cents) for spot, stake_cents, _payout in stored.get(seat, [])]
        if wagers:
            check_wagers(played.table_definition, wagers)
        paid, stake_cents = pay_wagers(played.table_definition, played.hands, wagers), total_stake_cents(wagers)
        if [list(wager) for wager in paid] != stored.get(seat, []):
            yield f"the chips paid to seat {seat} differ from the replay"
        if stake_cents > chips_cents:
            yield f"seat {seat} staked more chips than it had"
        replay.chips_cents[seat] = chips_after(chips_cents, stake_cents, sum(each.payout_cents for each in paid))


def _standing_problems(replay: _Replay) -> Iterator[str]:
    tournament = replay.stored
    if not FEWEST_HANDS <= tournament.hands <= MOST_HANDS:
        yield f"hands should be from {FEWEST_HANDS} to {MOST_HANDS}"
    if len(replay.chips_cents) != len(tournament.entrants):
        yield "has a seat twice"
    if tournament.played != replay.played:
        yield f"played is {tournament.played}, its rounds give {replay.played}"
    for entrant in tournament.entrants:
        if entrant.get("chips_cents") != (right := replay.chips_cents[entrant["seat"]]):
            yield f"the chips of seat {int(entrant['seat'])} should be {right} cents, going by its rounds"
    if tournament.last_round is None:
        return
    if replay.rounds != tournament.last_round - tournament.first_round + 1:
        yield "some of its rounds are missing, or belong to another tournament"
    if tournament.ended_early == replay.has_run_its_course:
        yield "ended_early does not agree with its rounds"
