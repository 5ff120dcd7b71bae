"""The side spots that more than one table has."""

from casino.baccarat.spots import STAKE_BACK_HUNDREDTHS, SpotRule, pays, side_spot
from ganbate.i18n.words import gettext_noop

_BONUS_LADDER = (
    (9, 3100, gettext_noop("by 9 points")),
    (8, 1100, gettext_noop("by 8 points")),
    (7, 700, gettext_noop("by 7 points")),
    (6, 500, gettext_noop("by 6 points")),
    (5, 300, gettext_noop("by 5 points")),
    (4, 200, gettext_noop("by 4 points")),
)


def pair_spots(hundredths: int) -> tuple[SpotRule, ...]:
    return (
        side_spot(
            "player_pair",
            # Translators: The spot for a pair in Player's hand. Each spot's name must fit a small box on a phone.
            gettext_noop("P Pair"),
            "G",
            gettext_noop("Player’s first two cards have the same rank."),
            pays(hundredths, player_pair=True),
            side="player",
        ),
        side_spot(
            "banker_pair",
            # Translators: The spot for a pair in Banker's hand.
            gettext_noop("B Pair"),
            "K",
            gettext_noop("Banker’s first two cards have the same rank."),
            pays(hundredths, banker_pair=True),
            side="banker",
        ),
    )


def either_pair_spot(hundredths: int) -> SpotRule:
    says = gettext_noop("At least one hand opens with a pair.")
    return side_spot("either_pair", gettext_noop("Either Pair"), "J", says, pays(hundredths, any_pair=True))


def perfect_pair_spot(hundredths: int, says: str) -> SpotRule:
    return side_spot("perfect_pair", gettext_noop("Perfect Pair"), "H", says, pays(hundredths, perfect_pair=True))


def bonus_spots() -> tuple[SpotRule, ...]:
    player, banker = (
        (
            pays(200, winner=side, natural=True, case=gettext_noop("with a natural")),
            pays(STAKE_BACK_HUNDREDTHS, winner="tie", natural=True, case=gettext_noop("on a tie of two naturals")),
            *(pays(price, winner=side, margin=margin, case=case) for margin, price, case in _BONUS_LADDER),
        )
        for side in ("player", "banker")
    )
    for_player = gettext_noop("Player wins with a natural, or by 4 points or more.")
    for_banker = gettext_noop("Banker wins with a natural, or by 4 points or more.")
    return (
        # Translators: The spot that pays by Player's winning margin, also known as Dragon Bonus.
        side_spot("player_bonus", gettext_noop("P Bonus"), "F", for_player, *player, side="player"),
        # Translators: The spot that pays by Banker's winning margin.
        side_spot("banker_bonus", gettext_noop("B Bonus"), "L", for_banker, *banker, side="banker"),
    )


EIGHT_DECK_SIDE_SPOTS = (
    *pair_spots(1200),
    either_pair_spot(600),
    perfect_pair_spot(2600, gettext_noop("At least one hand opens with two cards of the same rank and suit.")),
    *bonus_spots(),
)
