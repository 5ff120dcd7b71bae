"""What a forked server or command finds loaded already. Nothing here may read a setting or make an event loop."""

import gc
import sys
from importlib import import_module

MODULES = """
    a2wsgi.wsgi autobahn.twisted.websocket brotli cryptography.fernet django.contrib.admin
    django.contrib.staticfiles.finders django.core.handlers.wsgi django.core.management.commands.migrate
    django.db.backends.postgresql.psycopg_any django.db.backends.sqlite3.base django.template.defaulttags django.test
    django_stubs_ext environ limits multiprocessing.popen_fork numpy.random platformdirs psycopg pydantic.main
    pydantic.functional_validators pydantic.type_adapter redis.asyncio regex segno tqdm twisted.internet.asyncioreactor
    twisted.internet.endpoints twisted.web.server whitenoise.middleware
    casino.api.schemas.backtests casino.api.schemas.history casino.proof.verify.command
    casino.strategies.lab.answer casino.strategies.recorded.backtest casino.strategies.recorded.columns
"""
for name in MODULES.split():
    try:
        import_module(name)
    except ImportError as error:
        # Python's fork server would pass over this kind of error in silence.
        raise RuntimeError(f"{name} cannot be loaded.") from error

from django.conf import settings  # noqa: E402

from casino.baccarat.expectation import endings_for  # noqa: E402
from casino.baccarat.odds import table_odds  # noqa: E402
from casino.baccarat.tables import TABLES  # noqa: E402

# Every server counts these as it starts, or at its first deal.
for table in TABLES.values():
    table_odds(table)
    endings_for(table, ())

assert not settings.configured
assert "twisted.internet.reactor" not in sys.modules
gc.freeze()
