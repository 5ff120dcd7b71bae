"""Where a player's shoe stands at a table."""

from casino.baccarat.shoe import ShoeState
from casino.baccarat.table import Table
from casino.baccarat.tableau import Winner
from casino.models import Deal
from casino.models.deals import FROM_OWN_SHOE
from ganbate.accounts.models import Player
from ganbate.db.prepared import Prepared, Slot

LAST_HAND = Prepared(
    Deal.objects.filter(FROM_OWN_SHOE, player=Slot("player"), table=Slot("table")).order_by(
        "-shoe_number", "-shoe_hand"
    )[:1]
)


def winners_in_shoe(player: Player, table: Table, number: int) -> list[Winner]:
    hands = player.deals.filter(FROM_OWN_SHOE, table=table.slug, shoe_number=number).order_by("shoe_hand")
    return list(map(Winner, hands.values_list("winner", flat=True)))


def next_shoe(player: Player | None, table: Table) -> ShoeState | None:
    """Return the shoe before the player's next hand, or None at a table with a fresh shoe."""
    last = LAST_HAND.first(player=player.pk, table=table.slug) if player and table.has_running_shoe else None
    return table.shoe.after(last.shoe, last.hands) if last and last.shoe else table.shoe.new()
