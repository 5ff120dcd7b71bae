from casino.baccarat.shoe import FreshShoe
from casino.baccarat.side_spots import bonus_spots, either_pair_spot, pair_spots, perfect_pair_spot
from casino.baccarat.spots import banker_spot, pays, player_spot, tie_spot
from casino.baccarat.table import Table
from ganbate.i18n.words import gettext_noop

TABLE = Table(
    slug="single-deck",
    name=gettext_noop("Single deck"),
    summary=gettext_noop("One deck, shuffled for every deal, at Ganbate’s own prices."),
    position=1,
    shoe=FreshShoe(decks=1),
    rebate=True,
    perfect_by="colour",
    rules=(
        player_spot(),
        banker_spot(pays(195, winner="banker")),
        tie_spot(),
        *pair_spots(1683),
        either_pair_spot(867),
        perfect_pair_spot(2550, gettext_noop("At least one hand opens with two cards of the same rank and colour.")),
        *bonus_spots(),
    ),
)
