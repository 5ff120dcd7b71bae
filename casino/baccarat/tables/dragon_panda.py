from casino.baccarat.shoe import RunningShoe
from casino.baccarat.side_spots import pair_spots
from casino.baccarat.spots import banker_spot, pays, player_spot, side_spot, tie_spot
from casino.baccarat.table import Table
from ganbate.i18n.words import gettext_noop

_ON_A_DRAGON = gettext_noop("on a Dragon 7")
_PUSH = gettext_noop("Banker won with a Dragon 7, so its stake is returned.")

TABLE = Table(
    slug="dragon-panda",
    name=gettext_noop("Dragon and Panda"),
    summary=gettext_noop(
        "Banker pays in full, but only returns the stake on a three-card 7. It has the Dragon 7 and Panda 8 bets."
    ),
    position=5,
    shoe=RunningShoe(decks=8, cut=16),
    rules=(
        player_spot(),
        banker_spot(
            pays(100, winner="banker", banker_points=7, banker_cards=3, case=_ON_A_DRAGON, remark=_PUSH),
            pays(200, winner="banker"),
        ),
        tie_spot(),
        *pair_spots(1200),
        side_spot(
            "dragon_seven",
            gettext_noop("Dragon 7"),
            "L",
            gettext_noop("Banker wins with a three-card 7."),
            pays(4100, winner="banker", banker_points=7, banker_cards=3),
            side="banker",
        ),
        side_spot(
            "panda_eight",
            gettext_noop("Panda 8"),
            "F",
            gettext_noop("Player wins with a three-card 8."),
            pays(2600, winner="player", player_points=8, player_cards=3),
            side="player",
        ),
        # Translators: The spot that wins if only four cards are dealt.
        side_spot("small", gettext_noop("Small"), "H", gettext_noop("Four cards are dealt."), pays(250, cards_dealt=4)),
        side_spot(
            "big",
            # Translators: The spot that wins if five or six cards are dealt.
            gettext_noop("Big"),
            "J",
            gettext_noop("Five or six cards are dealt."),
            pays(154, cards_dealt=5),
            pays(154, cards_dealt=6),
        ),
    ),
)
