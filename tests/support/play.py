"""Shortcuts for setting a player up, and the invariants that every test can end on."""

from itertools import count

from django.utils import timezone

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.rebate import DAILY_ALLOWANCE_CENTS
from casino.baccarat.spots import Spot
from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
from casino.baccarat.wagers import Wager
from casino.models import DailyTotal, Deal, LuckPoint, Receipt, VisitPoint
from casino.settlement.deals import settle_deal
from casino.settlement.luck import newest_point
from fairness import vault
from fairness.models import SealedSeeds, SeedPair
from fairness.seed_pairs import active_seed_pair, rotate_seed_pair
from fairness.stream import commitment
from ganbate.accounts.models import LedgerEntry, Player, Wallet
from ganbate.accounts.wallets import locked_wallet, post_entries
from tests.support.cards import SHOE_TABLES, deal_hands, draw_cards


def wagers(**stakes_cents):
    return [Wager(Spot(spot), cents) for spot, cents in stakes_cents.items()]


def deal(guest, *, table=SINGLE_DECK, key=None, seen=None, **stakes_cents):
    layout = wagers(**(stakes_cents or {"player": 100}))
    return settle_deal(player=guest, table=table, wagers=layout, request_key=key, server_seed_hash=seen).deal


def balance(player):
    return Wallet.objects.get(player=player).balance_cents


def set_balance(player, cents):
    with locked_wallet(player) as wallet:
        amount_cents = cents - wallet.balance_cents
        post_entries(wallet, [LedgerEntry(kind="top_up", amount_cents=amount_cents, created_at=timezone.now())])


def client_seed_for(server_seed, wanted, table=SINGLE_DECK):
    """A client seed whose first deal is one that `wanted` accepts."""
    seeds = (f"seed-{number}" for number in count())
    return next(seed for seed in seeds if wanted(deal_hands(table, server_seed, seed, 0)))


def arrange(player, wanted, table=SINGLE_DECK):
    """Rotate so that the player's next deal is one that `wanted` accepts."""
    rotate_seed_pair(player=player, client_seed=client_seed_for(vault.read_seeds(player).next, wanted, table))


def everything():
    """Every row that play can change, to show that a refusal changed none."""
    models = (Player, Wallet, LedgerEntry, SeedPair, SealedSeeds, Deal, Receipt, DailyTotal, LuckPoint, VisitPoint)
    return [list(model.objects.order_by("pk").values()) for model in models]


def assert_books_hold(player):
    running = 0
    for entry in player.ledger.order_by("pk"):
        running += entry.amount_cents
        assert entry.balance_cents == running >= 0
    assert balance(player) == running

    seeds = vault.read_seeds(player)
    seed_pairs = list(player.seed_pairs.order_by("pk"))
    assert seed_pairs[-1] == active_seed_pair(player)
    commitments = [seed_pair.server_seed_hash for seed_pair in seed_pairs[1:]] + [commitment(seeds.next)]
    assert [seed_pair.next_server_seed_hash for seed_pair in seed_pairs] == commitments
    entries = {entry.deal_id: entry for entry in player.ledger.filter(kind="deal")}
    assert len(entries) == player.deals.count()
    for seed_pair in seed_pairs:
        server_seed = seed_pair.revealed_seed or seeds.active
        assert commitment(server_seed) == seed_pair.server_seed_hash
        deals = list(seed_pair.deals.order_by("pk"))
        assert [row.nonce for row in deals] == list(range(seed_pair.nonce))
        for row in deals:
            assert row.cards == draw_cards(
                row.table_definition, server_seed, seed_pair.client_seed, row.nonce, row.shoe
            )
            staked = [Wager(spot, stake) for spot, stake, _ in row.verdict.wagers]
            assert row.verdict.wagers == pay_wagers(row.table_definition, row.hands, staked)
            entry = entries[row.public_id]
            assert (entry.amount_cents, entry.balance_cents) == (row.verdict.net_cents, row.balance_cents)

    for table in SHOE_TABLES.values():
        shoe = table.shoe.new()
        for row in player.deals.filter(table=table.slug, round=None).order_by("pk"):
            assert row.shoe._replace(burn_card=None) == shoe
            shoe = table.shoe.after(row.shoe, row.hands)

    luck = newest_point(player)
    deals = list(player.deals.all())
    assert (luck.deals, luck.net_cents) == (len(deals), sum(row.verdict.net_cents for row in deals))

    for total in player.daily_totals.all():
        deals = list(player.deals.filter(table=total.table, created_at__date=total.day))
        assert total.wins + total.pushes + total.losses == len(deals)
        assert total.stake_cents == sum(row.stake_cents for row in deals)
        assert total.payout_cents == sum(row.payout_cents for row in deals)
        assert total.rebated_stake_cents == sum(row.stake_cents for row in deals if row.rebated)
        that_day = player.daily_totals.filter(day=total.day)
        assert sum(other.rebated_stake_cents for other in that_day) <= DAILY_ALLOWANCE_CENTS
