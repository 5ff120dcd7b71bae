"""Changes to a real server that the product has no setting for. Python loads this as it starts, from PYTHONPATH."""

import hashlib
import itertools
import multiprocessing
import os
import threading
import time
from contextlib import nullcontext
from datetime import datetime
from functools import cache
from pathlib import Path

from django.core.signals import request_started


def take_the_lock_out():
    from django.db import connection

    from ganbate.accounts import wallets
    from ganbate.accounts.models import Wallet
    from ganbate.db.prepared import Prepared, Slot

    wallets._LOCKED_WALLET = Prepared(Wallet.objects.filter(player=Slot("player")))
    if connection.vendor == "sqlite":
        wallets.write_transaction = nullcontext  # There, the transaction is the lock.


def follow_the_script(path):
    """The file holds the time, and a word from which server seeds follow, so that a run can be repeated."""
    from django.utils import timezone

    from casino.rooms import rounds
    from fairness import seed_pairs

    counter_for = cache(lambda step: itertools.count())

    def new_server_seed():
        step = path.read_text()
        return hashlib.sha256(f"{step} {next(counter_for(step))}".encode()).hexdigest()

    timezone.now = lambda: datetime.fromisoformat(path.read_text().split()[0])
    seed_pairs.new_server_seed = rounds.new_server_seed = new_server_seed


def steer_rooms(folder):
    """While the folder holds `pause`, a round stops after paying a seat. With `unlocked`, rooms have no lock."""
    from casino.rooms import chores, rounds, state

    deal_if_due, settle_bet, state_of = rounds.deal_if_due, rounds.settle_bet, state._state_of

    def note_and_deal(room_pk):
        (folder / f"closer-{os.getpid()}-{threading.get_ident()}").touch()
        return deal_if_due(room_pk)

    def settle_and_pause(*arguments):
        outcome = settle_bet(*arguments)
        while (folder / "pause").exists():
            (folder / "paused").touch()
            time.sleep(0.02)
        return outcome

    def state_perhaps_unlocked(room_pk, room_query):
        return state_of(room_pk, state._ROOM if (folder / "unlocked").exists() else room_query)

    rounds.deal_if_due, rounds.settle_bet = note_and_deal, settle_and_pause
    # The chore has had its turn at start-up. A later one could deal a round that a test has only just made due.
    chores.deal_overdue_rounds = lambda: None
    state._state_of = state_perhaps_unlocked


def log_sockets_queries(path):
    """Append to a file each statement that a socket's thread gives SQLite."""
    from django.db.backends.signals import connection_created

    def note(statement):
        with path.open("a") as log:
            print(statement, file=log)

    def watch(connection, **_):
        if threading.current_thread().name.startswith("sockets"):
            connection.connection.set_trace_callback(note)

    connection_created.connect(watch, weak=False)


@cache
def apply_once():
    if folder := os.environ.get("GANBATE_TEST_ROOMS"):
        steer_rooms(Path(folder))
    if log := os.environ.get("GANBATE_TEST_QUERIES"):
        log_sockets_queries(Path(log))
    if os.environ.get("GANBATE_TEST_UNLOCKED"):
        take_the_lock_out()
    if script := os.environ.get("GANBATE_TEST_SCRIPT"):
        follow_the_script(Path(script))


request_started.connect(lambda **_: apply_once(), weak=False)
if method := os.environ.pop("GANBATE_TEST_WORKERS_START_BY", None):
    multiprocessing.set_start_method(method)
