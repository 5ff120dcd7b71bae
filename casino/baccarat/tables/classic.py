from casino.baccarat.shoe import RunningShoe
from casino.baccarat.side_spots import EIGHT_DECK_SIDE_SPOTS
from casino.baccarat.spots import banker_spot, pays, player_spot, tie_spot
from casino.baccarat.table import Table
from ganbate.i18n.words import gettext_noop

TABLE = Table(
    slug="classic",
    name=gettext_noop("Classic"),
    summary=gettext_noop("An eight-deck shoe that runs down, with a 5% commission on Banker’s wins."),
    position=3,
    shoe=RunningShoe(decks=8, cut=16),
    rules=(
        player_spot(),
        banker_spot(pays(195, winner="banker", remark=gettext_noop("Banker pays less a 5% commission."))),
        tie_spot(),
        *EIGHT_DECK_SIDE_SPOTS,
    ),
)
