"""Simulated runs played by the real `Run`, a deal at a time: the yardstick for the NumPy simulation."""

from collections.abc import Iterable, Iterator

from casino.baccarat.payouts import payout_cents
from casino.baccarat.rebate import qualifies_for_rebate, with_rebate
from casino.baccarat.table import Table
from casino.baccarat.verdict import result_of
from casino.strategies.plans import Run, Stop
from casino.strategies.simulation.endings import endings_of
from casino.strategies.simulation.runs import Purse


def play_through(run: Run, table: Table, purse: Purse, drawn: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Yield each deal's stake and net."""
    endings = [
        (each.winner, dict(zip(table.spots, each.prices_hundredths, strict=True))) for each in endings_of(table).all
    ]
    allowance, wagered = purse.allowance_cents, 0
    for place in drawn:
        if not (wagers := run.next_wagers(purse.balance_cents + run.profit_cents)):
            return
        (winner, prices), stake, paid = endings[place], 0, 0
        for spot, cents in wagers:
            stake += cents
            paid += payout_cents(cents, prices[spot])
        wagered += stake
        if (purse.wager_room_cents is not None and wagered > purse.wager_room_cents) or (
            purse.loss_room_cents is not None and stake - run.profit_cents > purse.loss_room_cents
        ):
            run.stopped = Stop.PLAY_LIMIT
            return
        rebated = qualifies_for_rebate(stake, allowance)
        allowance -= stake * rebated
        net = (with_rebate(paid) if rebated else paid) - stake
        run.record(winner, result_of(stake, paid), net, purse.balance_cents + run.profit_cents + net)
        yield stake, net
