from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401  Registers Group, so that it can be taken out.
from django.contrib.auth.models import Group

from casino.models import Deal, Room
from casino.operations.staff.players import PlayerAdmin
from casino.operations.staff.read_only import DealAdmin, LedgerEntryAdmin, SeedPairAdmin
from casino.operations.staff.rooms import RoomAdmin
from fairness.models import SeedPair
from ganbate.accounts.models import LedgerEntry, Player

admin.site.site_header = admin.site.site_title = "Ganbate staff"
admin.site.index_title = "Records"
admin.site.index_template = "operations/staff/front_page.html"
admin.site.site_url = "/baccarat"
# The staff's groups are fixed, and are assigned on a player's page, so they need no admin page of their own.
admin.site.unregister(Group)
admin.site.register(Player, PlayerAdmin)
admin.site.register(Deal, DealAdmin)
admin.site.register(Room, RoomAdmin)
admin.site.register(SeedPair, SeedPairAdmin)
admin.site.register(LedgerEntry, LedgerEntryAdmin)
