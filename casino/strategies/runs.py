"""Settling runs: whole, for the API, or step by step under a claim, for a page."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.utils import timezone
from django.utils.translation import ngettext

from casino.baccarat.table import Table
from casino.baccarat.wagers import check_wagers
from casino.models import Deal, RunClaim
from casino.settlement.batch import Batch
from casino.settlement.receipts import KeyedRequest
from casino.settlement.shoes import winners_in_shoe
from casino.strategies.base_bets import note_base_bet
from casino.strategies.plans import LETTER_OF, Plan, Run, Stop, check_table, first_wagers
from casino.strategies.purses import purse_of
from casino.strategies.report import RunLog
from casino.strategies.systems import System
from casino.strategies.totals import RunEnding
from ganbate.accounts.models import Player
from ganbate.accounts.wallets import locked_wallet
from ganbate.db.prepared import Prepared, Slot
from ganbate.db.transactions import write_transaction
from ganbate.refusals import ConflictError, ForbiddenError

# A claim stops a second run from starting. It must outlast the slowest animation, but lapse soon after a crash.
CLAIM_LEASE = timedelta(seconds=20)
# The clocks of a site's machines may differ by this much.
CLOCK_SKEW = timedelta(seconds=5)
BATCH_DEALS = 100

_CLAIM = Prepared(RunClaim.objects.filter(player=Slot("player")))


@dataclass(frozen=True, slots=True)
class SettledRun:
    deals: list[Deal]
    stopped: Stop
    replayed: bool


def settle_run(
    *, player: Player, table: Table, plan: Plan, request_key: str | None = None, server_seed_hash: str | None = None
) -> SettledRun:
    """Settle a whole run in one transaction. It is refused if its first deal would be."""
    check_wagers(table, plan.wagers)
    check_table(table, plan)
    request = KeyedRequest(player, request_key, "run", table.slug, plan, server_seed_hash)
    with locked_wallet(player) as wallet:
        if earlier := request.earlier_answer():
            return SettledRun(earlier[0], Stop(earlier[1]), replayed=True)
        _refuse_a_second_run(player)
        batch, run = Batch(player, wallet, table, server_seed_hash), Run(plan, table)
        _catch_up(player, table, batch, run)
        _play(batch, run, plan.deals)
        stopped = run.stopped or Stop.COMPLETED
        request.keep(batch.player_state().seed_pair, run.deals, stopped)
        return SettledRun(batch.deals, stopped, replayed=False)


class PageRun:
    """A run that moves only when its page asks for a step, so that nothing plays unattended."""

    def __init__(self, *, player: Player, table: Table, plan: Plan, server_seed_hash: str, token: str = "") -> None:
        check_wagers(table, plan.wagers)
        check_table(table, plan)
        self.player, self.table, self.run = player, table, Run(plan, table)
        self.token = token or secrets.token_hex(16)
        # These are the shoe's winners before a system's latest step. The witness needs any that it did not see.
        self.shoe_winners = ""
        self._server_seed_hash = server_seed_hash
        self._claim = RunClaim.objects.filter(player=player, token=self.token, stopped="")
        with locked_wallet(player, cause=self.token) as wallet:
            _refuse_a_second_run(player)
            self._log = RunLog(table, plan, purse_of(wallet))
            RunClaim(player=player, token=self.token, expires_at=timezone.now() + CLAIM_LEASE).save()

    def step(self, count: int) -> list[Deal]:
        """Settle up to `count` deals in one transaction."""
        run = self.run
        with locked_wallet(self.player, cause=self.token) as wallet:
            if not self._claim.filter(expires_at__gt=timezone.now()).exists():
                run.stopped = Stop.PAGE_LOST
                return []
            try:
                batch = Batch(self.player, wallet, self.table, self._server_seed_hash)
            except ConflictError:
                run.stopped = Stop.SEED_ROTATED
                return []
            self.shoe_winners = _catch_up(self.player, self.table, batch, run)
            _play(batch, run, min(count, BATCH_DEALS))
            self._claim.update(
                expires_at=timezone.now() + CLAIM_LEASE,
                deals=run.deals,
                profit_cents=run.profit_cents,
                report=self._log.add(batch.deals),
            )
            return batch.deals

    def finish(self, stopped: Stop = Stop.STOP_PRESSED) -> RunEnding:
        """End the run and give up its claim. The caller tells the page why it ended."""
        ending = RunEnding(
            self.run.stopped or stopped, self.run.deals, self.run.profit_cents, self._log.totals.wagered_cents
        )
        with write_transaction():
            self._claim.update(stopped=ending.stopped, told=True)
        return ending


def abandon_run(*, player: Player, token: str) -> None:
    """Give up the claim of a run whose page has gone, and keep its ending for the player's next page."""
    with locked_wallet(player):
        RunClaim.objects.filter(player=player, token=token, stopped="").update(stopped=Stop.PAGE_CLOSED)


def take_untold_ending(player: Player, lost_token: str = "") -> RunEnding | None:
    """Return how the last run ended, if its own page was not there to hear it.

    Only the first page to ask is told, except that the page which lost the run is always told.
    """
    claim = _CLAIM.first(player=player.pk)
    if not claim or _seconds_held(claim) or (claim.told and claim.token != lost_token):
        return None
    wagered_cents = claim.report.get("totals", {}).get("wagered_cents", 0)
    ending = RunEnding(Stop(claim.stopped or Stop.PAGE_LOST), claim.deals, claim.profit_cents, wagered_cents)
    with write_transaction():
        unchanged = RunClaim.objects.filter(player=player, token=claim.token, expires_at=claim.expires_at)
        return ending if unchanged.update(stopped=ending.stopped, told=True) else None


def last_finished_run(player: Player) -> RunClaim | None:
    """Return the player's latest run on a page, if it dealt anything and is over."""
    claim = _CLAIM.first(player=player.pk)
    return claim if claim and claim.deals and claim.report and not _seconds_held(claim) else None


def _seconds_held(claim: RunClaim) -> int:
    """Return the seconds left on a claim. Far more than a lease means that the clock changed, so return 0."""
    left = claim.expires_at - timezone.now()
    return ceil(left.total_seconds()) if not claim.stopped and timedelta() < left <= CLAIM_LEASE + CLOCK_SKEW else 0


def _refuse_a_second_run(player: Player) -> None:
    if (claim := _CLAIM.first(player=player.pk)) and (seconds := _seconds_held(claim)):
        detail = ngettext(
            "You already have a run going. Stop it first; if its page is gone, it lapses in %(count)s second.",
            "You already have a run going. Stop it first; if its page is gone, it lapses in %(count)s seconds.",
            seconds,
        )
        raise ConflictError("run_in_progress", detail % {"count": seconds})


def _catch_up(player: Player, table: Table, batch: Batch, run: Run) -> str:
    """Show a system its shoe's winners so far, and return them. Another tab may deal hands between two steps."""
    if not (batch.shoe and isinstance(run.plan.strategy, System)):
        return ""
    winners = "".join(LETTER_OF[winner] for winner in winners_in_shoe(player, table, batch.shoe.number))
    run.enter_shoe(batch.shoe.number, winners)
    return winners


def _play(batch: Batch, run: Run, count: int) -> None:
    while len(batch.deals) < count:
        if (wagers := run.next_wagers(batch.balance_cents, batch.shoe.unseen if batch.shoe else "")) is None:
            break
        if run.sat_out and not run.deals:
            # Without this, a system would sit out hand after hand, waiting for a bet that it cannot afford.
            batch.check_funds(first_wagers(run.plan))
        try:
            deal = batch.play(wagers)
        except ForbiddenError as refusal:
            if not run.deals:
                raise
            run.stopped = Stop.TABLE_CLOSED if refusal.code == "table_closed" else Stop.PLAY_LIMIT
        else:
            run.record(deal.verdict.winner, deal.verdict.result, deal.verdict.net_cents, deal.balance_cents)
            if batch.shoe and batch.shoe.hand == 1:
                run.enter_shoe(batch.shoe.number)
    if run.stopped is Stop.INSUFFICIENT_COINS and not run.deals:
        batch.check_funds(first_wagers(run.plan))
    batch.write()
    if batch.deals:
        note_base_bet(run.plan.wagers, batch.deals[-1])
