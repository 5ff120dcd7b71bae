"""Simulated runs played by the real `Run`, a deal at a time: the yardstick for the NumPy simulation."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from casino.baccarat.payouts import payout_cents
from casino.baccarat.rebate import qualifies_for_rebate, with_rebate
from casino.baccarat.table import Table
from casino.baccarat.tables import DEFAULT_TABLE
from casino.baccarat.verdict import Result, result_of
from casino.strategies.plans import Plan, Run, Stop
from casino.strategies.simulation.endings import endings_of
from casino.strategies.simulation.runs import STOPS, ManyRuns, Purse
from casino.strategies.simulation.shoes import pretend_hands


class Drawn(NamedTuple):
    ending: int
    unseen: str = ""
    ends_shoe: bool = False


def play_through(run: Run, table: Table, purse: Purse, drawn: Iterable[Drawn]) -> Iterator[tuple[int, int, Result]]:
    """Yield each deal's stake, net and result."""
    endings = [
        (each.winner, dict(zip(table.spots, each.prices_hundredths, strict=True))) for each in endings_of(table).all
    ]
    allowance, wagered = purse.allowance_cents, 0
    for place, unseen, ends_shoe in drawn:
        if (wagers := run.next_wagers(purse.balance_cents + run.profit_cents, unseen)) is None:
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
        rebated = table.rebate and qualifies_for_rebate(stake, allowance)
        allowance -= stake * rebated
        net = (with_rebate(paid) if rebated else paid) - stake
        run.record(winner, result_of(stake, paid), net, purse.balance_cents + run.profit_cents + net)
        if ends_shoe:
            run.enter_shoe(run.deals)
        yield stake, net, result_of(stake, paid)


def assert_as_run_plays(plan: Plan, purse: Purse, table: Table = DEFAULT_TABLE, runs: int = 6) -> ManyRuns:
    """Play the same hands with NumPy and with `Run`, and compare them hand for hand."""
    many, dealer = ManyRuns(table, plan, purse, runs), pretend_hands(table, plan.selection, "test", runs)
    drawn, wagered, profits = [], [], []
    for _ in range(plan.deals):
        many.step(hands := next(dealer))
        unseen = [hands.counted.unseen_in(place) if hands.counted else "" for place in range(runs)]
        drawn.append([Drawn(hands.endings[place], unseen[place], place in hands.ends_shoe) for place in range(runs)])
        wagered.append(many.wagered_cents.tolist())
        profits.append(many.profit_cents.tolist())
    shoe_nets = []
    for place in range(runs):
        run, its_hands = Run(plan, table), [row[place] for row in drawn]
        deals = list(play_through(run, table, purse, its_hands))
        stakes, nets, results = zip(*deals, *[(0, 0, Result.PUSH)] * (plan.deals - len(deals)), strict=True)
        assert [row[place] for row in wagered] == list(accumulate(stakes))
        curve = list(accumulate(nets))
        assert [row[place] for row in profits] == curve
        drawdown = max(peak - net for peak, net in zip(accumulate([0, *curve], max), [0, *curve], strict=True))
        losing_runs = "".join(result[0] for result in results if result is not Result.PUSH).split("w")
        assert (STOPS[many.stops[place]], many.deals[place]) == (run.stopped, run.deals)
        assert (many.peak_stake_cents[place], many.drawdown_cents[place]) == (max(stakes), drawdown)
        assert many.bets[place] == sum(map(bool, stakes))
        assert many.longest_losing_run[place] == max(map(len, losing_runs))
        ends = [deal for deal, hand in enumerate(its_hands) if hand.ends_shoe]
        begun = [end for before, end in zip([-1, *ends], ends, strict=False) if before + 1 < run.deals]
        at_ends = [curve[min(end, run.deals - 1)] for end in begun]
        shoe_nets += [after - before for before, after in zip([0, *at_ends], at_ends, strict=False)]
    assert sorted(net for nets in many.shoe_nets_cents for net in nets) == sorted(shoe_nets)
    return many
