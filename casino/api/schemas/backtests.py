from typing import Literal

from pydantic import BaseModel, Field

from casino.api.schemas.common import MOST_WAGERS, Request, WagerRequest, example
from casino.api.schemas.strategies import StrategyRequest
from casino.strategies.plans import Stop
from casino.strategies.simulation.results import MAX_STRATEGIES


class BacktestRequest(Request):
    model_config = example(
        shoes="BBBPPBTBBBBP\nPPBBBPBPTB",
        wagers=[{"spot": "banker", "stake_cents": 1000}],
        strategies=["flat", {"selection": "follow", "staking": "martingale"}],
    )

    table: Literal["classic"] = Field("classic", description="Recorded shoes are paid at this table's prices.")
    shoes: str = Field(description="The text as pasted, of up to 5 MB and 25,000 shoes.")
    wagers: list[WagerRequest] = Field(
        min_length=1, max_length=MOST_WAGERS, description="The base bet, on Player, Banker or Tie."
    )
    strategies: list[StrategyRequest] = Field(
        min_length=1, max_length=MAX_STRATEGIES, description="Each is what a run takes as its `strategy`."
    )
    compare: bool = Field(False, description="Also play each strategy on fairly dealt shoes, which can take seconds.")
    winner_column: int | Literal["rows", "columns"] | None = Field(
        None, description="If asked: the winners' column, from 1, or whether each row or each column is a shoe."
    )
    numbers_are: Literal["streaks", "points", "totals"] | None = Field(
        None, description="If asked: what the 3 in B3 is."
    )
    lines: Literal["shoes", "wrapped", "bead_plate"] | None = Field(
        None, description="If asked: whether each line is a shoe, or each group of lines, read across or down."
    )


class FairComparison(BaseModel):
    shoes: int = Field(description="It is for this many shoes, from the first: all, unless that would take too long.")
    runs: int = Field(description="How many times the strategy was played on fairly dealt shoes of the same lengths.")
    runs_as_good: int = Field(description="How many of those did at least as well.")
    expected_cost_cents: int = Field(description="What it loses on average in such a run.")


class BacktestedStrategy(BaseModel):
    net_cents: int = Field(description="Over all the shoes.")
    wagered_cents: int = Field(description="All the stakes together.")
    shoe_nets_cents: list[int] = Field(description="One for each shoe. It is 0 for those after an early end.")
    bets: int = Field(description="How many hands had a stake.")
    longest_losing_run: int = Field(description="The most bets lost in a row. A returned stake does not count.")
    drawdown_cents: int = Field(description="The deepest fall of the net from its highest so far.")
    peak_stake_cents: int = Field(description="The largest stake of one hand.")
    hands_played: int = Field(description="With those that were sat out.")
    stopped: Stop = Field(description="`completed`, or why the test ended early, such as `table_maximum`.")
    fair: FairComparison | None = Field(description="It is null unless `compare` was sent.")


class Backtest(BaseModel):
    shoes: int = Field(description="How many were read.")
    hands: int = Field(description="In all the shoes.")
    notes: list[str] = Field(description="What was taken as headings, labels or other columns.")
    results: list[BacktestedStrategy] = Field(description="In the order of `strategies`.")
