"""What the table offers to play again: the last deal's stakes or, after a run, the run's base bet."""

from collections.abc import Sequence

from casino.baccarat.wagers import Wager
from casino.models import BaseBet, Deal
from ganbate.db.prepared import Prepared, Slot

_BASE_BET = Prepared(BaseBet.objects.filter(player=Slot("player"), last_deal_pk=Slot("deal")))


def note_base_bet(wagers: Sequence[Wager], last_deal: Deal) -> None:
    if (stakes_cents := dict(wagers)) != _stakes_of(last_deal):
        BaseBet.objects.update_or_create(
            player_id=last_deal.player_id,
            table=last_deal.table,
            defaults={"last_deal_pk": last_deal.pk, "stakes_cents": stakes_cents},
        )


def stakes_to_repeat(last_deal: Deal) -> dict[str, int]:
    base = _BASE_BET.first(player=last_deal.player_id, deal=last_deal.pk)
    return {spot: cents for spot, cents in (base.stakes_cents if base else _stakes_of(last_deal)).items() if cents}


def _stakes_of(deal: Deal) -> dict[str, int]:
    return {wager.spot: wager.stake_cents for wager in deal.verdict.wagers}
