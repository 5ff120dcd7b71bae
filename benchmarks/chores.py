"""Chores to run beside a bystander's deals. Each `prepare_` function fills a server's database and returns the chore.

    chore = await prepare_purge(server)
    await chore()

The filling is done by this module as a program, since it needs Django set up for that server's database.
"""

import asyncio
import os
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import timedelta
from typing import Any

import django
import psycopg
import requests

from tests.support.programs import GANBATE, ROOT, Server, clean_environment

Chore = Callable[[], Awaitable[None]]

PASSWORD = "a long phrase for the benchmark"
DEALS_PLAYED = 100


async def prepare_purge(server: Server, guests: int = 600, deals_each: int = 100) -> Chore:
    """Make idle guests. The chore runs `ganbate purge_guests` in another process."""
    await _fill(server, "guests", guests, deals_each)

    async def purge() -> None:
        if (said := await _run(server, *GANBATE, "purge_guests")) != f"Guests purged: {guests:,}":
            raise RuntimeError(said)

    return purge


async def prepare_deletion(server: Server, deals: int = 1_000_000) -> Chore:
    """Make an account and sign it in. The chore deletes it through its form, and ends when its rows are gone."""
    key, name = (await _fill(server, "account", 1, deals)).split()
    browser = requests.Session()
    browser.trust_env = False

    def post(path: str, **fields: str) -> None:
        browser.get(server.origin + path)
        form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields}
        if (status := browser.post(server.origin + path, form, allow_redirects=False).status_code) != 302:
            raise RuntimeError(f"{path} answered {status}")

    async def delete() -> None:
        await asyncio.to_thread(post, "/account/delete", current_password=PASSWORD, understood="on")
        # The player's own row is the last to go.
        while await asyncio.to_thread(_has_row, server, int(key)):
            await asyncio.sleep(0.5)

    await asyncio.to_thread(post, "/account/sign-in", username=name, password=PASSWORD)
    return delete


def _has_row(server: Server, player: int) -> bool:
    url, file = str(server.variables.get("DATABASE_URL", "")), server.data_dir / "ganbate.sqlite3"
    database: Any = psycopg.connect(url) if url.startswith("postgres") else sqlite3.connect(file)
    with closing(database):
        return bool(database.execute(f"SELECT 1 FROM accounts_player WHERE id = {player}").fetchall())


async def _fill(server: Server, kind: str, players: int, deals: int) -> str:
    return await _run(server, sys.executable, "-m", "benchmarks.chores", kind, str(players), str(deals))


async def _run(server: Server, *command: str) -> str:
    environment = clean_environment(GANBATE_DATA_DIR=server.data_dir, **server.variables)
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, env=environment, cwd=ROOT, stdout=pipe, stderr=pipe)
    output, errors = await process.communicate()
    if process.returncode:
        raise RuntimeError(errors.decode())
    return output.decode().strip()


def _make_players(kind: str, players: int, deals: int) -> None:
    from django.contrib.auth.hashers import make_password
    from django.utils import timezone

    from casino.baccarat.spots import Spot
    from casino.baccarat.tables.single_deck import TABLE as SINGLE_DECK
    from casino.baccarat.wagers import Wager
    from casino.settlement.new_players import set_up_player
    from casino.strategies.plans import Plan
    from casino.strategies.runs import settle_run
    from ganbate.accounts.models import Player
    from ganbate.accounts.players import GUESTS_KEPT_DAYS, sign_up

    for _ in range(players):
        player, played = set_up_player(), min(deals, DEALS_PLAYED)
        settle_run(player=player, table=SINGLE_DECK, plan=Plan((Wager(Spot.BANKER, 100),), played), request_key="first")
        while played < deals:
            _copy_deals(player.pk, played, min(played, deals - played))
            played *= 2
        if kind == "account":
            account = sign_up(name=f"leaver-{player.pk}", password_hash=make_password(PASSWORD), guest=player)
            print(account.pk, account.username)
        else:
            Player.objects.filter(pk=player.pk).update(last_seen=timezone.localdate() - timedelta(GUESTS_KEPT_DAYS + 1))


def _copy_deals(player: int, nonce: int, count: int) -> None:
    """Copy deals and ledger entries in SQL, from `nonce` on. They cost as much to remove, but would fail an audit."""
    from django.db import connection

    from casino.models import Deal
    from ganbate.accounts.models import LedgerEntry

    # Decimal digits are hexadecimal ones too, and these rise with the nonce as real ids do.
    digits = f"'{player:014}' || CAST({10**17 + nonce} + nonce AS text)"
    changed = {
        "nonce": f"nonce + {nonce}",
        "public_id": f"CAST({digits} AS {Deal.public_id.field.db_type(connection)})",
    }
    with connection.cursor() as cursor:
        for model, which in ((Deal, f"AND nonce < {count}"), (LedgerEntry, f"AND kind = 'deal' LIMIT {count}")):
            columns = [f'"{field.column}"' for field in model._meta.concrete_fields if not field.primary_key]
            values = ", ".join(changed.get(column.strip('"'), column) for column in columns)
            table = model._meta.db_table
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(columns)}) "
                f"SELECT {values} FROM {table} WHERE player_id = {player} {which}"
            )


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "ganbate.settings"
    django.setup()
    _make_players(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
