"""The state of a running shoe, as the columns that deals and rounds both have."""

from operator import attrgetter

from django.db import models

from casino.baccarat.shoe import ShoeState

# These columns hold the fields of a `ShoeState`, in its order.
SHOE_COLUMNS = ("shoe_number", "shoe_hand", "unseen", "cards_left", "burn_card")
_read_columns = attrgetter(*SHOE_COLUMNS)


class DealtFromShoe(models.Model):
    """Each row holds its shoe as it stood before the hand. At a table with a fresh shoe, the columns are null.

    A shoe has no row of its own. It follows from its last hand, so it moves in that hand's transaction or not at all.
    """

    shoe_number = models.BigIntegerField(null=True)
    shoe_hand = models.SmallIntegerField(null=True)
    unseen = models.CharField(max_length=52, null=True)  # noqa: DJ001  SQLite adds a null column without copying.
    cards_left = models.SmallIntegerField(null=True)
    burn_card = models.SmallIntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def shoe(self) -> ShoeState | None:
        return None if self.shoe_number is None else ShoeState._make(_read_columns(self))


def shoe_columns(shoe: ShoeState | None) -> dict[str, object]:
    return dict(zip(SHOE_COLUMNS, shoe or (None,) * len(SHOE_COLUMNS), strict=True))
