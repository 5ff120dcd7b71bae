import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter
from channels.sessions import CookieMiddleware
from django.db.backends.signals import connection_created

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ganbate.settings")
django.setup(set_prefix=False)

# isort: split

from casino.baccarat.joint_counts import outcome_ways
from casino.baccarat.odds import table_odds
from casino.baccarat.tables import TABLES
from casino.operations.backups.failover import retire_seeds_if_wound_back
from casino.rooms.consumers import RoomConsumer
from casino.rooms.screen_socket import ScreenConsumer
from casino.table.consumers import TableConsumer
from casino.table.handshake import query_of
from ganbate.db.transactions import keep_savepoints_in_memory, limit_lock_waits
from ganbate.server.http_bridge import serve_http

connection_created.connect(limit_lock_waits)
connection_created.connect(keep_savepoints_in_memory)
connection_created.connect(retire_seeds_if_wound_back)

# Counting the odds is slow. Do it now, so that the first deal does not do it while holding a lock.
for table in TABLES.values():
    table_odds(table)
    outcome_ways(table.shoe.decks, table.perfect_by)


async def serve_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Serve the table's socket, a room's or a screen's. All use one path, so that a proxy needs only one rule."""
    query = query_of(scope)
    consumer = ScreenConsumer if "screen" in query else RoomConsumer if "room" in query else TableConsumer
    await consumer()(scope, receive, send)


application = ProtocolTypeRouter({"http": serve_http, "websocket": CookieMiddleware(serve_socket)})
