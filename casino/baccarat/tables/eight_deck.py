from casino.baccarat.shoe import FreshShoe
from casino.baccarat.side_spots import EIGHT_DECK_SIDE_SPOTS
from casino.baccarat.spots import banker_spot, pays, player_spot, tie_spot
from casino.baccarat.table import Table
from ganbate.i18n.words import gettext_noop

TABLE = Table(
    slug="eight-deck",
    name=gettext_noop("Eight decks"),
    summary=gettext_noop("Eight decks, shuffled for every deal, at a casino’s prices."),
    position=2,
    shoe=FreshShoe(decks=8),
    rebate=True,
    rules=(player_spot(), banker_spot(pays(195, winner="banker")), tie_spot(), *EIGHT_DECK_SIDE_SPOTS),
)
