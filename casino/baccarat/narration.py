"""The dealer's account of a deal, one line a beat. No line uses a card that is not yet shown."""

from typing import NamedTuple

from casino.baccarat.cards import card_name, points_of, value_of
from casino.baccarat.tableau import Hand, Hands, Winner, banker_draws
from ganbate.i18n.words import cache_by_language
from ganbate.i18n.words import gettext as _


class Beat(NamedTuple):
    """A card landing or, where `card` is None, a decision about a third card."""

    line: str
    side: str | None = None
    position: int | None = None
    card: int | None = None
    points: int | None = None


def narrate(hands: Hands) -> list[Beat]:
    """Every beat before the verdict, in dealing order."""
    player, banker = hands.player, hands.banker
    beats = [
        _card_beat(side, hand, position)
        for position in (0, 1)
        for side, hand in (("player", player), ("banker", banker))
    ]
    if player.natural or banker.natural:
        return [*beats, Beat(_natural_line(hands))]
    for side, hand, line in (("player", player, _player_line(player)), ("banker", banker, _banker_line(hands))):
        beats.append(Beat(line))
        if len(hand.cards) == 3:
            beats.append(_card_beat(side, hand, 2))
    return beats


def closing_line(hands: Hands) -> str:
    high, low = sorted((hands.player.points, hands.banker.points), reverse=True)
    natural = hands.player.natural or hands.banker.natural
    if hands.winner is Winner.TIE:
        line = _("Both hands have a natural %(points)s: a tie.") if natural else _("Both hands have %(points)s: a tie.")
    elif hands.winner is Winner.PLAYER:
        line = (
            _("Player wins %(high)s to %(low)s, with a natural.") if natural else _("Player wins %(high)s to %(low)s.")
        )
    else:
        line = (
            _("Banker wins %(high)s to %(low)s, with a natural.") if natural else _("Banker wins %(high)s to %(low)s.")
        )
    return line % {"points": high, "high": high, "low": low}


def spoken_hands(hands: Hands) -> str:
    """Return both hands in words, for a screen reader."""
    lines = (_("Player %(points)s: %(cards)s."), hands.player), (_("Banker %(points)s: %(cards)s."), hands.banker)
    return " ".join(
        line % {"points": hand.points, "cards": ", ".join(map(card_name, hand.cards))} for line, hand in lines
    )


def _card_beat(side: str, hand: Hand, position: int) -> Beat:
    return _landing(side, position, hand.cards[position], points_of(hand.cards[: position + 1]))


@cache_by_language
def _landing(side: str, position: int, card: int, points: int) -> Beat:
    if side == "player":
        line = _("Player gets the %(card)s and has %(points)s.")
    else:
        line = _("Banker gets the %(card)s and has %(points)s.")
    return Beat(line % {"card": card_name(card), "points": points}, side, position, card, points)


def _natural_line(hands: Hands) -> str:
    if hands.player.natural and hands.banker.natural:
        return _("Both hands are naturals: nobody draws.")
    if hands.player.natural:
        return _("Player has a natural %(points)s: nobody draws.") % {"points": hands.player.points}
    return _("Banker has a natural %(points)s: nobody draws.") % {"points": hands.banker.points}


def _player_line(player: Hand) -> str:
    if len(player.cards) == 3:
        line = _("Player has %(points)s, which is 5 or less: Player draws.")
    else:
        line = _("Player has %(points)s, which is more than 5: Player stands.")
    return line % {"points": player.opening_points}


def _banker_line(hands: Hands) -> str:
    points = hands.banker.opening_points
    draws = len(hands.banker.cards) == 3
    against = [value for value in range(10) if banker_draws(points, value)]
    values = {"points": points}
    if len(hands.player.cards) == 2:
        drawing = _("Player stood and Banker has %(points)s, which is 5 or less: Banker draws.")
        standing = _("Player stood and Banker has %(points)s, which is more than 5: Banker stands.")
    elif len(against) in (0, 10):
        drawing = _("Banker has %(points)s, and Player's third card makes no difference: Banker draws.")
        standing = _("Banker has %(points)s, and Player's third card makes no difference: Banker stands.")
    elif len(against) == 9:
        (values["value"],) = set(range(10)) - set(against)
        drawing = _("Banker has %(points)s and Player's third card is not an %(value)s: Banker draws.")
        standing = _("Banker has %(points)s and Player's third card is an %(value)s: Banker stands.")
    else:
        values |= {"value": value_of(hands.player.cards[2]), "low": against[0], "high": against[-1]}
        drawing = _(
            "Banker has %(points)s and Player's third card counts %(value)s, within %(low)s to %(high)s: Banker draws."
        )
        standing = _(
            "Banker has %(points)s and Player's third card counts %(value)s, outside %(low)s to %(high)s: "
            "Banker stands."
        )
    return (drawing if draws else standing) % values
