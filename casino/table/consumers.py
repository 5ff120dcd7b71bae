"""The table's socket."""

from casino.baccarat.tables import TABLES
from casino.table.handshake import query_of
from casino.table.player_socket import PlayerSocket
from casino.table.socket_messages import TableHandler
from ganbate.accounts.models import Player


class TableConsumer(PlayerSocket[TableHandler]):
    def is_well_addressed(self) -> bool:
        return super().is_well_addressed() and query_of(self.scope).get("table") in TABLES

    async def admit(self, player: Player) -> None:
        await self.let_in(TableHandler(player, TABLES[query_of(self.scope)["table"]], self.scope["cookies"]))
