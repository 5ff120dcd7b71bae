"""Checking a player's seed pairs, and replaying every deal, whether played alone or in a room.

No finding quotes stored text or replayed cards. In a damaged row, that could reveal a secret seed or the cards of a
future deal.
"""

from collections.abc import Callable, Iterator
from heapq import merge
from operator import attrgetter

from django.views.decorators.debug import sensitive_variables

from casino.baccarat.payouts import pay_wagers
from casino.baccarat.spots import Spot
from casino.baccarat.tableau import play_hands
from casino.baccarat.verdict import Verdict
from casino.baccarat.wagers import Wager, check_wagers
from casino.models import Deal, room_deals
from casino.operations.audit.shoes import ShoeChain, has_possible_shoe
from casino.proof.verify.rebates import RebateCheck
from casino.settlement.player_state import utc_day
from fairness import vault
from fairness.models import SealedSeeds, SeedPair
from fairness.stream import commitment
from ganbate.accounts.models import Player
from ganbate.refusals import RefusalError

ROWS_AT_A_TIME = 500
_NEEDED_FOR_TOTALS = frozenset(("wagers", "shoe"))

# A report takes the name of the row at fault, and what is wrong with it.
Report = Callable[[str, str], None]


def replayed_deals(player: Player, report: Report, on_deal: Callable[[], object]) -> Iterator[Deal]:
    """Check each seed pair and deal in the order played. Yield the deals whose wagers can be trusted for the totals."""
    return merge(_seed_pair_deals(player, report, on_deal), _room_deals(player, report, on_deal), key=attrgetter("pk"))


@sensitive_variables()
def _seed_pair_deals(player: Player, report: Report, on_deal: Callable[[], object]) -> Iterator[Deal]:
    rebates = RebateCheck[str](lambda row, problem: report(row, f"rebated {problem}"), whole=True)
    shoes = ShoeChain()
    for seed_pair, server_seed in _chained_seed_pairs(player, report):
        next_nonce = count = 0
        for deal in seed_pair.deals.order_by("nonce").iterator(ROWS_AT_A_TIME):
            on_deal()
            row = f"pair {seed_pair.pk}, nonce {deal.nonce}, deal {deal.public_id}"
            if deal.nonce != next_nonce:
                report(row, f"nonce should be {next_nonce}")
            next_nonce, count = deal.nonce + 1, count + 1
            if deal.player_id != player.pk:
                report(row, "belongs to another player than its pair")
            fields = _replay(deal, server_seed, seed_pair.client_seed, row, report)
            for problem in shoes.problems(deal, is_sound=fields == []):
                report(row, problem)
            if fields is None:
                continue
            if deal.table_definition.rebate:
                rebates.add(row, utc_day(deal.created_at).isoformat(), deal.verdict.stake_cents, deal.rebated)
            elif deal.rebated:
                report(row, "rebated is true, but its table pays no rebate")
            if _NEEDED_FOR_TOTALS.isdisjoint(fields):
                yield deal
        if count != seed_pair.nonce:
            report(f"pair {seed_pair.pk}", f"nonce is {seed_pair.nonce}, should be {count}, the count of its deals")


def _room_deals(player: Player, report: Report, on_deal: Callable[[], object]) -> Iterator[Deal]:
    """Check each deal against its round. `rooms.py` checks the round against its seeds."""
    for deal in room_deals().filter(player=player).select_related("round").order_by("pk").iterator(ROWS_AT_A_TIME):
        on_deal()
        row = f"round {deal.round_id}, deal {deal.public_id}"
        for problem in differences_from_round(deal):
            report(row, problem)
        if deal.rebated:
            report(row, "rebated is true, but a room's deal gets no rebate")
        fields = _replay(deal, None, "", row, report)
        if fields is not None and _NEEDED_FOR_TOTALS.isdisjoint(fields):
            yield deal


def differences_from_round(deal: Deal) -> Iterator[str]:
    if not (played := deal.round) or not played.dealt_at:
        yield "its round is missing or has not been dealt"
        return
    from_round = {"table": played.table, "nonce": played.number, "cards": played.cards, "shoe": played.shoe}
    for field, value in from_round.items():
        if getattr(deal, field) != value:
            yield f"{field} differs from its round's"
    try:
        has_share = any(entry["seat"] == deal.seat and entry["share"] for entry in played.roster)
    except (LookupError, TypeError):
        has_share = False
    if not has_share:
        yield "its seat has no share in its round"


@sensitive_variables()
def _replay(deal: Deal, server_seed: str | None, client_seed: str, row: str, report: Report) -> list[str] | None:
    """Report and return the fields that differ from a replay. Return None if the deal cannot be read."""
    try:
        fields = fields_that_differ(deal, server_seed, client_seed)
        _ = deal.verdict.stake_cents, utc_day(deal.created_at)  # Callers read these, so let any error come here.
    except (AttributeError, LookupError, RefusalError, TypeError, ValueError):
        report(row, "its table, cards, winner, wagers or time cannot be read as a deal's")
        return None
    for field in fields:
        report(row, f"{field} differs from the replay")
    return fields


@sensitive_variables()
def fields_that_differ(deal: Deal, server_seed: str | None, client_seed: str) -> list[str]:
    """Name the fields that differ from a replay. Without a server seed, the stored cards are taken as right."""
    wagers = [Wager(Spot(spot), stake_cents) for spot, stake_cents, _ in deal.wagers]
    check_wagers(deal.table_definition, wagers)
    if not has_possible_shoe(deal):
        return ["shoe"]
    cards, shoe = deal.cards, deal.shoe
    if server_seed:
        cards, shoe = deal.table_definition.shoe.draw(deal.shoe, server_seed, client_seed, deal.nonce)
    hands = play_hands(cards)
    verdict = Verdict(hands.winner, pay_wagers(deal.table_definition, hands, wagers), deal.rebated)
    replay = {
        "cards": cards,
        "burn_card": shoe and shoe.burn_card,
        "winner": verdict.winner,
        "wagers": [list(wager) for wager in verdict.wagers],
        "stake_cents": verdict.stake_cents,
        "payout_cents": verdict.payout_cents,
        "result": verdict.result,
    }
    return [field for field, value in replay.items() if getattr(deal, field) != value]


@sensitive_variables()
def _chained_seed_pairs(player: Player, report: Report) -> Iterator[tuple[SeedPair, str | None]]:
    """Yield each seed pair with its server seed, or with None if that seed does not match the commitment."""
    try:
        sealed = vault.read_seeds(player)
    except SealedSeeds.DoesNotExist:
        sealed = None
    earlier = None
    for seed_pair in player.seed_pairs.order_by("pk").iterator(ROWS_AT_A_TIME):
        row = f"pair {seed_pair.pk}"
        if earlier and seed_pair.server_seed_hash != earlier.next_server_seed_hash:
            report(row, f"its commitment is not the next commitment of pair {earlier.pk}")
        if earlier and not earlier.retired_at:
            report(row, f"comes after pair {earlier.pk}, which is still active")
        server_seed = seed_pair.revealed_seed or (sealed.active if sealed else "")
        sound = commitment(server_seed) == seed_pair.server_seed_hash
        if not sound:
            report(row, "its server seed is missing or does not match its commitment")
        yield seed_pair, server_seed if sound else None
        earlier = seed_pair

    if earlier is None:
        if sealed or hasattr(player, "wallet"):
            report("seed pairs", "there is none")
    elif earlier.retired_at:
        report(f"pair {earlier.pk}", "is retired, and no active pair follows it")
    elif not sealed or commitment(sealed.next) != earlier.next_server_seed_hash:
        report(f"pair {earlier.pk}", "the next server seed is missing or does not match its commitment")
