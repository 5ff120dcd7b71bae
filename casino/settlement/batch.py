"""Dealing from a player's own seed pair."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from casino.baccarat.table import Table
from casino.baccarat.wagers import Wager
from casino.models import Deal
from casino.settlement.paying import Payer
from casino.settlement.player_state import PlayerState
from casino.settlement.shoes import next_shoe
from fairness import vault
from fairness.seed_pairs import active_seed_pair
from ganbate.accounts.models import Player, Wallet
from ganbate.db import prepared
from ganbate.refusals import ConflictError


class Batch(Payer):
    """A `Payer` that draws the cards from the player's active seed pair, using the next nonce for each deal."""

    def __init__(self, player: Player, wallet: Wallet, table: Table, server_seed_hash: str | None) -> None:
        super().__init__(player, wallet, table)
        self._seed_pair = active_seed_pair(player)
        if server_seed_hash not in (None, self._seed_pair.server_seed_hash):
            raise ConflictError(
                "stale_commitment",
                _("Your seed pair has been rotated since you saw its commitment, so nothing was dealt."),
            )
        self._seeds = vault.read_seeds_to_deal(player)
        # This is the shoe before the next hand, or None at a table with a fresh shoe.
        self.shoe = next_shoe(player, table)

    @sensitive_variables()
    def play(self, wagers: Sequence[Wager]) -> Deal:
        self.check(wagers)
        seed_pair = self._seed_pair
        cards, shoe = self._table.shoe.draw(self.shoe, self._seeds.active, seed_pair.client_seed, seed_pair.nonce)
        deal = self.pay(
            wagers, cards, shoe, with_rebate=self._table.rebate, pair_id=seed_pair.pk, nonce=seed_pair.nonce
        )
        self.shoe = shoe and self._table.shoe.after(shoe, deal.hands)
        deal.pair = seed_pair  # This saves a query when the deal is shown.
        seed_pair.nonce += 1
        return deal

    def _write_origin(self) -> None:
        prepared.update(self._seed_pair, "nonce")

    def player_state(self) -> PlayerState:
        return PlayerState(self._wallet, self._allowance_cents, self._seed_pair)
