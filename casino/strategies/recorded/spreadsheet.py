"""A backtest as CSV, with a row for each shoe and a last one for them all."""

import csv
from collections.abc import Generator
from io import StringIO

from casino.strategies.recorded.backtest import Backtest, Tally
from casino.strategies.recorded.findings import Findings
from ganbate.money import CENTS_PER_COIN

_ROWS_A_STEP = 100
_AMOUNTS = ("wagered", "net", "drawdown", "peak_stake")
_COLUMNS = (
    *("shoe", "name", "hands", "hands_played", "bets", "longest_losing_run"),
    *(f"{amount}_{measure}" for amount in (*_AMOUNTS, "running_net") for measure in ("units", "coins")),
    *("stopped", "winners"),
)


def csv_steps(found: Findings, test: Backtest, unit_cents: int) -> Generator[None, None, str]:
    def figures(tally: Tally, running_cents: int) -> list[object]:
        amounts = [*(getattr(tally, f"{amount}_cents") for amount in _AMOUNTS), running_cents]
        both = [text for cents in amounts for text in (round(cents / unit_cents, 4), f"{cents / CENTS_PER_COIN:.2f}")]
        return [tally.bets, tally.longest_losing_run, *both]

    file = StringIO()
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    file.write("\ufeff")
    writer = csv.writer(file)
    writer.writerow(_COLUMNS)
    running_cents, unplayed, end = 0, test.hands_played, test.early_end
    for number, (name, winners, tally) in enumerate(zip(found.names, found.shoes, test.by_shoe, strict=True), start=1):
        running_cents, played = running_cents + tally.net_cents, min(len(winners), unplayed)
        unplayed -= played
        stopped = end.reason if end and number >= end.shoe else ""
        # A spreadsheet would run a name like =1+1, and reformat 007 or 3/4. An apostrophe keeps it as text.
        text = name and f"'{name}"
        writer.writerow([number, text, len(winners), played, *figures(tally, running_cents), stopped, winners])
        if number % _ROWS_A_STEP == 0:
            yield
    totals = [found.hands, test.hands_played, *figures(test.in_all, running_cents)]
    writer.writerow(["all", "", *totals, end.reason if end else "", ""])
    return file.getvalue()
