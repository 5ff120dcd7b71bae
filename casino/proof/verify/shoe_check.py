"""Checking that each running shoe moves as the rules say. static/js/proof/verify/shoe-check.js must report the same."""

import re
from collections import Counter
from typing import Any, NamedTuple

from casino.baccarat.cards import DECK_SIZE
from casino.baccarat.shoe import CARDS_PER_DEAL, RunningShoe, ShoeState
from casino.baccarat.tableau import Hands, play_hands
from casino.baccarat.tables import TABLES
from casino.proof.verify.findings import Fault, FieldError, is_count, is_deal_id, should_be, should_equal
from casino.proof.verify.quick_replay import cards_in_drawn_order

RUNNING_SHOES = {slug: table.shoe for slug, table in TABLES.items() if isinstance(table.shoe, RunningShoe)}

_UNSEEN = re.compile("[0-9]{52}")
_FEWEST_CARDS_DEALT, _MOST_CARDS_BURNT = 4, 10


def read_shoe(table: str, found: Any) -> ShoeState | None:
    """Return a deal's state of the shoe, or None at a table with a fresh shoe. Raise FieldError if it cannot be."""
    if table not in RUNNING_SHOES:
        if found is not None:
            raise FieldError("shoe", "missing at a table with a fresh shoe", found)
        return None
    if type(found) is not dict:
        raise FieldError("shoe", "the state of a shoe", found)
    for field in ("number", "hand", "cards_left"):
        if not is_count(found.get(field)) or not found[field]:
            raise FieldError(f"shoe.{field}", "a whole number from 1", found.get(field))
    state = ShoeState._make(map(found.get, ShoeState._fields))
    if type(state.unseen) is not str or not _UNSEEN.fullmatch(state.unseen):
        raise FieldError("shoe.unseen", "52 digits", state.unseen)
    if not (is_count(state.burn_card, DECK_SIZE - 1) if state.hand == 1 else state.burn_card is None):
        raise FieldError("shoe.burn_card", "a card in hand 1, and null in any other", state.burn_card)
    if not is_possible(RUNNING_SHOES[table], state):
        wanted = f"what a shoe can hold before hand {state.hand}, with {state.cards_left} cards left"
        raise FieldError("shoe.unseen", wanted, state.unseen)
    return state


def is_possible(shoe: RunningShoe, state: ShoeState) -> bool:
    """Return whether some run of hands could have left a shoe in this state."""
    if state.hand == 1:
        return state._replace(burn_card=None) == shoe.new(state.number)
    unseen, hands = sum(map(int, state.unseen)), state.hand - 1
    return (
        len(state.unseen) == DECK_SIZE
        and int(max(state.unseen)) <= shoe.decks
        and state.burn_card is None
        and 1 <= unseen - state.cards_left <= _MOST_CARDS_BURNT
        and _FEWEST_CARDS_DEALT * hands <= shoe.size - unseen - 1 <= CARDS_PER_DEAL * hands
        and state.cards_left + CARDS_PER_DEAL > shoe.cut
    )


def _could_follow(shoe: RunningShoe, earlier: ShoeState, later: ShoeState, most_hands: int) -> bool:
    """Return whether at most this many hands, which the file does not show, could lead from one state to the other."""
    if later.number == earlier.number:
        is_within = all(now <= then for now, then in zip(later.unseen, earlier.unseen, strict=True))
        return is_within and 0 < later.hand - earlier.hand <= most_hands
    to_finish = max(0, earlier.cards_left - shoe.cut - _MOST_CARDS_BURNT - 1) // CARDS_PER_DEAL + 1
    return later.number > earlier.number and to_finish + later.hand - 1 <= most_hands


class _Left(NamedTuple):
    """The state in which the deal on a line left its shoe. Line 0 stands for the time before the first deal."""

    line: int
    nonce: int
    state: ShoeState


class ShoeCheck:
    """A check that each state follows from the deal before. A player has a shoe at each table, and a room has one."""

    def __init__(self) -> None:
        self.taken_as_given = 0
        # These first deals at a table began in mid-play, which is a fault if the file turns out to hold every deal.
        self.late_starts: list[tuple[int, int]] = []
        # A shoe's entry is None after a deal with a fault, so that one wrong deal is not held against the next.
        self._left: dict[tuple[str, str | None], _Left | None] = {}

    def add(self, line: int, deal: dict[str, Any], *, in_room: bool, is_sound: bool) -> list[Fault]:
        """Find the faults in a deal's shoe. They are looked for only if the deal has no other fault."""
        if type(deal.get("table")) is not str or deal["table"] not in RUNNING_SHOES:
            return []
        key = _key_of(deal, in_room)
        if not is_sound:
            self._left[key] = None
            return []
        shoe, state = RUNNING_SHOES[deal["table"]], ShoeState._make(map(deal["shoe"].get, ShoeState._fields))
        hands = play_hands(cards_in_drawn_order(deal["player"]["cards"], deal["banker"]["cards"]))
        before = self._left.get(key, _Left(0, -1, shoe.new()))
        faults = _missing_card(state, hands)
        if before and not faults:
            faults = self._faults_since(before, line, deal, state, in_room)
        if key[1] is not None:
            self._left[key] = None if faults else _Left(line, deal["nonce"], shoe.after(state, hands))
        return faults

    def _faults_since(
        self, before: _Left, line: int, deal: dict[str, Any], state: ShoeState, in_room: bool
    ) -> list[Fault]:
        fields = zip(ShoeState._fields[:-1], before.state, state, strict=False)
        if not (differing := next((each for each in fields if each[1] != each[2]), None)):
            return []
        source = f"the deal on line {before.line}" if before.line else "the room's first round"
        if not in_room and not before.line:
            self.late_starts.append((line, deal["nonce"]))
        elif not in_room or (rounds_between := deal["nonce"] - before.nonce - 1) <= 0:
            field, expected, found = differing
            return [(f"shoe.{field}", f"{should_equal(expected, found)}, going by {source}")]
        elif not _could_follow(RUNNING_SHOES[deal["table"]], before.state, state, rounds_between):
            return [("shoe", f"cannot follow from {source}, whatever the rounds between were")]
        self.taken_as_given += 1
        return []


def _key_of(deal: dict[str, Any], in_room: bool) -> tuple[str, str | None]:
    """Name a deal's shoe by its table and room. A purged room has no id, so its deals cannot be linked."""
    room = deal["room"] if is_deal_id(deal.get("room")) else None
    return deal["table"], room if in_room else ""


def _missing_card(state: ShoeState, hands: Hands) -> list[Fault]:
    """A sealed deal cannot be dealt again, but its cards must at least have been in the shoe."""
    for card, count in Counter((*hands.player.cards, *hands.banker.cards)).items():
        if count > int(state.unseen[card]):
            return [("shoe.unseen", should_be(f"digits that hold card {card}, which was dealt", state.unseen))]
    return []
