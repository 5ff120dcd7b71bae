"""The `ganbate` command: Django's commands, and the project's own beside them."""

import atexit
import gc
import logging
import os
import signal
import sys
from importlib.metadata import version

from casino.proof.verify import command


def main() -> None:
    arguments = sys.argv[1:]
    if arguments == ["version"] or "--version" in arguments:
        print(f"ganbate {version('ganbate')}")
        return
    if arguments[:1] == ["verify"]:
        sys.exit(command.main(arguments[1:]))
    _run_django(arguments)


def _run_django(arguments: list[str]) -> None:
    # Nearly all that Django loads lives until the end. Searching it for garbage, while loading and again on exit, would
    # take a quarter of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # NumPy would start a busy thread on every core to multiply matrices of floats, and Ganbate multiplies none.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Django is imported only here, so that `verify` runs without it.
    from django.core.management import execute_from_command_line
    from django.db.backends.signals import connection_created

    from ganbate.db.setup import database_name, failing_in_one_line
    from ganbate.environment import SetupError

    # The shell may still have this variable set for another Django project, so overwrite it.
    os.environ["DJANGO_SETTINGS_MODULE"] = "ganbate.settings"
    logging.captureWarnings(True)
    # A backup's temporary files hold live seeds. Turn SIGTERM into a normal exit, so that they are removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    # So does the end of a terminal or an SSH connection, unless `nohup` has the command go on.
    if arguments[:1] in (["backup"], ["restore"]) and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: sys.exit(128 + signal.SIGHUP))
    used: set[str] = set()
    connection_created.connect(lambda connection, **_: used.add(connection.alias), weak=False)
    try:
        with failing_in_one_line(f"run {arguments[0] if arguments else 'help'}"):
            execute_from_command_line(["ganbate", *arguments])
    except SetupError as error:
        sys.exit(f"ganbate: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    if used:
        # Print this on standard error, so that it does not spoil the output of a command such as `dumpdata`.
        print(f"Used {database_name()}.", file=sys.stderr)
