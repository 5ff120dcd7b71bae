"""The tables, one to a file. Routes, pages, odds and the API's choices all follow from `TABLES`.

A published table never changes, or its old deals would stop replaying. New prices are a new table.
"""

import pkgutil
from importlib import import_module

from casino.baccarat.table import Table
from ganbate.i18n.words import gettext as _
from ganbate.refusals import RefusalError, excerpt

_found: list[Table] = [import_module(f"{__name__}.{file.name}").TABLE for file in pkgutil.iter_modules(__path__)]
TABLES = {table.slug: table for table in sorted(_found, key=lambda table: table.position)}
DEFAULT_TABLE = next(iter(TABLES.values()))
# These are the spots of all tables, each once. A new table's come last.
ALL_SPOTS = tuple(dict.fromkeys(spot for table in TABLES.values() for spot in table.spots))


def table_named(slug: str) -> Table:
    if slug not in TABLES:
        # Translators: This joins the choices in “Use single-deck or eight-deck.”
        choices = _(" or ").join(TABLES)
        detail = _("There is no table %(typed)s. Use %(choices)s.") % {"typed": excerpt(slug), "choices": choices}
        raise RefusalError("unknown_table", detail)
    return TABLES[slug]
