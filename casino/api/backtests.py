"""Playing strategies over recorded shoes, for programs."""

from collections.abc import Generator

from ninja import Router

from casino.api.plans import strategy_of
from casino.api.problems import documented
from casino.api.requests import TokenRequest
from casino.api.schemas.backtests import Backtest, BacktestRequest
from casino.serializers import Record
from casino.strategies.plans import Plan, Stop
from casino.strategies.recorded.backtest import backtest_steps, check_recorded, fair_play_steps
from casino.strategies.recorded.findings import Findings, UnansweredError
from casino.strategies.recorded.reading import check_size, reading_steps
from casino.strategies.recorded.sources import QUESTIONS
from ganbate.refusals import RefusalError
from ganbate.web import rate_limits
from ganbate.web.slices import finish

router = Router(tags=["Play"])


@router.post(
    "/baccarat/backtests",
    summary="Try strategies on recorded shoes",
    response=Backtest,
    openapi_extra=documented(401, 403, 429),
)
def backtest(request: TokenRequest, body: BacktestRequest) -> Record:
    """Play up to four strategies over your own shoes, in order and with no bankroll. No Coin moves.

    A text that can be read in two ways is refused as `ambiguous_shoes`, with the field that settles it.
    """
    wagers = [wager.as_wager() for wager in body.wagers]
    plans = [Plan(wagers, 1, strategy, line=line) for strategy, line in map(strategy_of, body.strategies)]
    for plan in plans:
        check_recorded(plan)
    check_size(body.shoes)
    rate_limits.SIMULATIONS.count_player(request.auth.pk)
    found = Findings({name: str(getattr(body, name)) for name in QUESTIONS})
    try:
        return finish(request, _steps(body.shoes, found, plans, compare=body.compare))
    except UnansweredError as refusal:
        name, text, options, _answer = refusal.question
        choices = "; ".join(f"{answer} ({wording})" for answer, wording in options.items())
        raise RefusalError(refusal.code, f"{text} Send “{name}” as one of: {choices}.") from None


def _steps(text: str, found: Findings, plans: list[Plan], *, compare: bool) -> Generator[object, None, Record]:
    yield from reading_steps(text, found)
    results = []
    for plan in plans:
        test = yield from backtest_steps(plan, found.shoes)
        fair = (yield from fair_play_steps(plan, found.shoes, test)) if compare else None
        figures = ("net_cents", "wagered_cents", "bets", "longest_losing_run", "drawdown_cents", "peak_stake_cents")
        results.append(
            {name: getattr(test.in_all, name) for name in figures}
            | {
                "shoe_nets_cents": [tally.net_cents for tally in test.by_shoe],
                "hands_played": test.hands_played,
                "stopped": test.early_end.reason if test.early_end else Stop.COMPLETED,
                "fair": fair and fair._asdict(),
            }
        )
    return {"shoes": len(found.shoes), "hands": found.hands, "notes": found.notes(), "results": results}
