"""Answers to the messages from the table's page. They carry HTML that the server has rendered."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from casino.baccarat.table import Table
from casino.settlement.checks import why_barred
from casino.settlement.player_state import player_state_of
from casino.settlement.shoes import next_shoe
from casino.strategies.forms import read_plan
from casino.strategies.plans import Stop
from casino.strategies.runs import BATCH_DEALS, PageRun, abandon_run, take_untold_ending
from casino.strategies.wording import ending_line
from casino.table import felt
from casino.table.beads import last_deal_at, recent_beads
from casino.table.handshake import player_signed_in
from casino.table.luck_chart import luck_chart
from casino.table.socket_handler import Handler, Message, closing_message
from casino.table.steps import listed_deals
from casino.table.visits import visit_of
from fairness.seeds import read_commitment
from ganbate.accounts.models import Player
from ganbate.accounts.wallets import NoWalletError
from ganbate.refusals import ConflictError, RefusalError
from ganbate.text import check_text, decode_text
from ganbate.web import rate_limits


def _token_in(message: Message, name: str) -> str:
    token = message.get(name)
    return token if isinstance(token, str) and re.fullmatch("[0-9a-f]{32}", token) else ""


class TableHandler(Handler):
    def __init__(self, player: Player, table: Table, cookies: Mapping[str, str]) -> None:
        super().__init__(player, cookies)
        self.table = table
        self._run: PageRun | None = None

    def obey(self, message: Message) -> Message:
        match message:
            case {"type": "sync", "cursor": int(cursor)} if 0 <= cursor < 2**63:
                return self._sync(cursor, _token_in(message, "lostRun"))
            case {"type": "start", "form": str(form), "instant": bool(instant)}:
                return self._start(form, _token_in(message, "token"), instant=instant)
            case {"type": "next", "instant": bool(instant)} if self._run:
                return self._step(self._run, instant=instant)
            case {"type": "stop"} if self._run:
                return self._finish(self._run)
            case {"type": "next" | "stop"}:
                raise RefusalError("no_run", _("No run is going on this page."))
        return super().obey(message)

    def turn_away(self) -> Message:
        """End the run of a player who has been signed out or suspended, and say why."""
        player, page_run, self._run = player_signed_in(self.cookies), self._run, None
        stopped = Stop.SUSPENDED if player and player.is_suspended else Stop.SIGNED_OUT
        return closing_message(player) | {"runEnding": page_run and ending_line(page_run.finish(stopped))}

    def leave(self) -> None:
        if self._run:
            with suppress(NoWalletError):  # The player has been deleted.
                abandon_run(player=self.player, token=self._run.token)
            self._run = None

    def _sync(self, cursor: int, lost_run: str) -> Message:
        if lost_run:
            abandon_run(player=self.player, token=lost_run)
        notice = _("The connection is back. No run is going, and the table is up to date.") if lost_run else ""
        if ending := None if self._run else take_untold_ending(self.player, lost_run):
            notice = ending_line(ending, is_earlier=True)
        player_state = player_state_of(self.player)
        barred = why_barred(player_state.wallet, self.table)
        context = {
            "notice": notice,
            "run_ending": ending,
            "player_state": player_state,
            "may_play": not barred,
            "barred": barred,
            "next_shoe_json": felt.shoe_json(next_shoe(self.player, self.table)),
            "last_deal": last_deal_at(self.player, self.table),
        }
        html = self._render("table/update.html", context)
        return {"type": "update", "html": html, **recent_beads(self.player, self.table, after=cursor)}

    def _start(self, encoded_form: str, token: str, *, instant: bool) -> Message:
        decode_text(unquote_to_bytes(check_text(encoded_form, _("The form"))), _("The form"))
        if encoded_form.count("&") >= (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS or 0):
            raise RefusalError("invalid_message", _("The form has too many fields."))
        form = QueryDict(encoded_form)
        plan, seen = read_plan(form), read_commitment(form.get("server_seed_hash", ""))
        if self._run:
            raise ConflictError("run_in_progress", _("This page already has a run going."))
        rate_limits.RUNS.count_player(self.player.pk)
        self._run = PageRun(player=self.player, table=self.table, plan=plan, server_seed_hash=seen, token=token)
        return self._step(self._run, instant=instant)

    def _step(self, page_run: PageRun, *, instant: bool) -> Message:
        try:
            deals = page_run.step(BATCH_DEALS if instant else 1)
        except RefusalError:
            self._finish(page_run)
            raise
        if not deals:
            return self._finish(page_run)
        run, shown = page_run.run, deals[-1]
        return {
            "type": "dealt",
            "token": page_run.token,
            "html": self._render("table/dealt.html", {"run": run, **felt.showing(shown)}),
            "stakes": {wager.spot: wager.stake_cents for wager in shown.verdict.wagers if wager.stake_cents},
            "shoe_winners": page_run.shoe_winners,
            **listed_deals(deals),
        }

    def _finish(self, page_run: PageRun) -> Message:
        self._run = None
        ending = page_run.finish()
        html = self._render("table/update.html", {"notice": ending_line(ending), "run_ending": ending})
        return {"type": "stopped", "reason": ending.stopped, "html": html}

    def _render(self, template: str, context: dict[str, Any]) -> str:
        player_state = context.get("player_state") or player_state_of(self.player)
        common = {
            "player_state": player_state,
            "visit": visit_of(player_state.wallet),
            "luck": luck_chart(self.player),
            "csrf_token": self.cookies.get(settings.CSRF_COOKIE_NAME, ""),
        }
        return render_to_string(template, common | context)
