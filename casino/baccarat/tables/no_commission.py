from casino.baccarat.shoe import RunningShoe
from casino.baccarat.side_spots import pair_spots
from casino.baccarat.spots import banker_spot, pays, player_spot, side_spot, tie_spot
from casino.baccarat.table import Table
from ganbate.i18n.words import gettext_noop

_TWO_CARDS, _THREE_CARDS = gettext_noop("with two cards"), gettext_noop("with three cards")
_HALF_PAY = gettext_noop("Banker won with 6, which pays half.")

TABLE = Table(
    slug="no-commission",
    name=gettext_noop("No commission"),
    summary=gettext_noop("Banker pays in full, but half when it wins with 6. It has the Lucky 6 and Lucky 7 bets."),
    position=4,
    shoe=RunningShoe(decks=8, cut=16),
    rules=(
        player_spot(),
        banker_spot(
            pays(150, winner="banker", banker_points=6, case=gettext_noop("with 6"), remark=_HALF_PAY),
            pays(200, winner="banker"),
        ),
        tie_spot(),
        *pair_spots(1200),
        side_spot(
            "lucky_six",
            gettext_noop("Lucky 6"),
            "L",
            gettext_noop("Banker wins with 6."),
            pays(1300, winner="banker", banker_points=6, banker_cards=2, case=_TWO_CARDS),
            pays(2100, winner="banker", banker_points=6, banker_cards=3, case=_THREE_CARDS),
            side="banker",
        ),
        side_spot(
            "small_six",
            gettext_noop("Small 6"),
            "H",
            gettext_noop("Banker wins with a two-card 6."),
            pays(2300, winner="banker", banker_points=6, banker_cards=2),
            side="banker",
        ),
        side_spot(
            "big_six",
            gettext_noop("Big 6"),
            "J",
            gettext_noop("Banker wins with a three-card 6."),
            pays(5100, winner="banker", banker_points=6, banker_cards=3),
            side="banker",
        ),
        side_spot(
            "lucky_seven",
            gettext_noop("Lucky 7"),
            "F",
            gettext_noop("Player wins with 7."),
            pays(700, winner="player", player_points=7, player_cards=2, case=_TWO_CARDS),
            pays(1600, winner="player", player_points=7, player_cards=3, case=_THREE_CARDS),
            side="player",
        ),
    ),
)
