from django.urls import path

from casino.api.routes import api
from casino.baccarat.tables import EIGHT_DECK, SINGLE_DECK
from casino.views import auto, bets, coins, guides, table, verify

urlpatterns = [
    # A table's route is named after its slug.
    path("baccarat", table.play, {"table": SINGLE_DECK}, name=SINGLE_DECK.slug),
    path("baccarat/eight-deck", table.play, {"table": EIGHT_DECK}, name=EIGHT_DECK.slug),
    path("baccarat/confirm-age", table.confirm_age, name="confirm-age"),
    path("baccarat/first-seed", table.choose_first_seed, name="first-seed"),
    path("baccarat/clear-roads", table.clear_roads, name="clear-roads"),
    path("baccarat/auto", auto.sheet, name="auto-bet"),
    path("baccarat/auto/dry-run", auto.simulate, name="dry-run"),
    path("baccarat/auto/strategies", auto.strategies, name="strategies"),
    path("baccarat/rules", guides.rules, name="rules"),
    path("house-edge", guides.house_edge, name="house-edge"),
    path("coins", coins.coins, name="coins"),
    path("coins/top-up", table.top_up, name="top-up"),
    path("verify", verify.verify, name="verify"),
    path("bets", bets.bets, name="bets"),
    path("bets/<uuid:deal_id>", bets.bet, name="bet"),
    path("api/", api.urls),
]
