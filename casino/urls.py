"""The game's addresses. Those for accounts are in `ganbate.accounts.urls`, and the API's in its routers."""

from django.urls import include, path

from casino.api.routes import api
from casino.baccarat.tables import DEFAULT_TABLE, TABLES
from casino.history import shoes, story
from casino.history import views as history
from casino.history.exports import views as exports
from casino.history.public_deals import views as public_deals
from casino.pages.guides import views as guides
from casino.pages.home_screen import views as home_screen
from casino.pages.live_odds import views as live_odds
from casino.pages.scoreboard import views as scoreboard
from casino.proof.seeds import views as seeds
from casino.proof.verify import views as verify
from casino.rooms import join_views, screen_view, tournament_views
from casino.rooms import views as rooms
from casino.strategies import views as auto_bet
from casino.strategies.files import views as strategy_files
from casino.strategies.lab import views as lab
from casino.strategies.recorded import views as recorded
from casino.table import actions as table_actions
from casino.table import views as table

_TABLE_PATHS = {"baccarat" if each is DEFAULT_TABLE else f"baccarat/{slug}": each for slug, each in TABLES.items()}
DEAL_PATHS = {"/api/baccarat/deals", *(f"/{each}" for each in _TABLE_PATHS)}

urlpatterns = [
    # Django tries routes in order, so those that deal come first.
    path("api/", api.urls),
    *(path(route, table.play, {"table": each}, name=each.slug) for route, each in _TABLE_PATHS.items()),
    path("baccarat/confirm-age", table_actions.confirm_age, name="confirm-age"),
    path("baccarat/first-seed", table_actions.choose_first_seed, name="first-seed"),
    path("baccarat/clear-roads", table_actions.clear_roads, name="clear-roads"),
    path("baccarat/reset-visit", table_actions.reset_visit, name="reset-visit"),
    path("baccarat/auto", auto_bet.sheet, name="auto-bet"),
    path("baccarat/auto/dry-run", auto_bet.simulate, name="dry-run"),
    path("baccarat/auto/report", auto_bet.report, name="run-report"),
    path("baccarat/auto/report/<slug:token>", auto_bet.report_place, name="run-place"),
    path("baccarat/auto/strategies", auto_bet.strategies, name="strategies"),
    path("baccarat/rules", guides.rules, name="rules"),
    path("baccarat/<slug:slug>/odds", live_odds.at_table, name="live-odds"),
    path("join", join_views.join, name="join"),
    path("screen", join_views.screen_by_code, name="screen"),
    path("rooms", rooms.rooms, name="rooms"),
    path("rooms/<str:code>", rooms.room, name="room"),
    path("rooms/<str:code>/qr.svg", join_views.qr_code, name="room-qr"),
    path("rooms/<str:code>/screen", screen_view.screen, name="room-screen"),
    path("rooms/<str:code>/rounds/<int:number>", rooms.one_round, name="round"),
    path("rooms/<str:code>/shoes/<int:number>", rooms.one_shoe, name="room-shoe"),
    path("rooms/<str:code>/tournaments/<int:number>", tournament_views.results, name="tournament"),
    path("rooms/<str:code>/tournaments/<int:number>/rounds", tournament_views.rounds),
    path("rooms/<str:code>/odds", live_odds.in_room, name="room-odds"),
    path("strategies", strategy_files.strategies, name="strategies-page"),
    path("strategies/export", strategy_files.export, name="export-strategies"),
    path("lab", lab.lab, name="lab"),
    path("lab/preview", lab.preview, name="lab-preview"),
    path("lab/results", lab.results, name="lab-results"),
    path("lab/results.csv", lab.download, name="lab-csv"),
    path("lab/progress", lab.progress, name="lab-progress"),
    path("lab/open", lab.open_with_plan, name="open-lab"),
    path("lab/shoes", recorded.own_shoes, name="lab-shoes"),
    path("scoreboard", scoreboard.scoreboard, name="scoreboard"),
    path("scoreboard-worker.js", scoreboard.service_worker, name="scoreboard-worker"),
    path("", include("casino.learn.urls")),
    path("house-edge", guides.house_edge, name="house-edge"),
    path("privacy", guides.privacy, name="privacy"),
    path("coins", guides.coins, name="coins"),
    path("coins/top-up", table_actions.top_up, name="top-up"),
    path("fair", story.fair, name="fair"),
    path("fair/<uuid:deal_id>", story.fair_deal, name="fair-deal"),
    path("fairness", seeds.fairness, name="fairness"),
    path("fairness/pairs", seeds.revealed_seed_pairs, name="revealed-seed-pairs"),
    path("bets", history.bets, name="bets"),
    path("bets/shoes", shoes.shoes, name="shoes"),
    path("bets/shoes/<slug:slug>", shoes.shoes, name="shoes"),
    path("bets/shoes/<slug:slug>/<int:number>", shoes.shoe, name="shoe"),
    path("bets/shoes/<slug:slug>/<int:number>/prove", shoes.prove, name="prove-shoe"),
    path("bets/<uuid:deal_id>", history.bet, name="bet"),
    path("bets/<uuid:deal_id>/prove", history.prove, name="prove"),
    path("bets/<uuid:deal_id>/publish", public_deals.publish, name="publish"),
    path("bets/<uuid:deal_id>/take-back", public_deals.unpublish, name="take-back"),
    path("deals/<str:token>", public_deals.public_deal, name="public-deal"),
    path("bets/export", exports.export, name="export"),
    path("account/data", exports.personal_data, name="my-data"),
    path("verify", verify.verify, name="verify"),
    path("verify/example", guides.worked_deal, name="worked-deal"),
    path("verify/offline", verify.offline_verifier, name="offline-verifier"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker, name="service-worker"),
    path("no-network", home_screen.no_network),
]
