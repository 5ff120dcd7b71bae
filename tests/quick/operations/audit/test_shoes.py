"""The audit of running shoes, on a database that is damaged, or was written by a house that tampers with them."""

import pytest

from casino.baccarat.shoe import RunningShoe
from casino.baccarat.tables import TABLES
from casino.models import Deal, Round
from casino.settlement.deals import settle_deal
from casino.strategies.plans import Plan
from casino.strategies.runs import settle_run
from fairness.seed_pairs import rotate_seed_pair
from tests.quick.operations.audit.test_audit import audit, raised, replaced, row
from tests.support.play import deal, wagers
from tests.support.rooms import play_round, room_of, run_out_the_clock
from tests.support.shoe_exports import moved, shuffled

DRAGON = TABLES["dragon-panda"]


@pytest.fixture
def played(guest):
    """Deals 0 to 2 are from one shoe, 3 is at a fresh table, and 4 and 5 are a room's rounds 0 and 2."""
    deal(guest, table=DRAGON, big=100)
    rotate_seed_pair(player=guest, client_seed="mine")
    settle_deal(player=guest, table=DRAGON, wagers=[])
    deal(guest, table=DRAGON)
    deal(guest)
    room, ann = room_of("Ann", table=DRAGON, host=guest)
    play_round(ann)
    ann.bet(tie=100)
    run_out_the_clock(room)
    play_round(ann.sit())
    return guest


def other_burn_card(model):
    return lambda: row(model).update(burn_card=(row(model).get().burn_card + 13) % 52)


DAMAGE = {
    "burn card": (other_burn_card(Deal), "burn_card differs from the replay"),
    "a second burn": (replaced(Deal, 1, burn_card=0), "shoe differs from the replay"),
    "no shoe": (replaced(Deal, 1, shoe_number=None), "shoe differs from the replay"),
    "no digits": (replaced(Deal, 1, unseen="x"), "shoe differs from the replay"),
    "no hand": (replaced(Deal, 1, shoe_hand=None), "shoe differs from the replay"),
    "an empty shoe": (replaced(Deal, 1, unseen="0" * 52), "shoe differs from the replay"),
    "a shoe at a fresh table": (replaced(Deal, 3, cards_left=52), "shoe differs from the replay"),
    "the first shoe's number": (raised(Deal, "shoe_number"), "does not follow"),
    "a number after a rotation": (raised(Deal, "shoe_number", 1), "does not follow"),
    "rebate": (replaced(Deal, rebated=True), "its table pays no rebate"),
    "another table's spot": (replaced(Deal, wagers=[["lucky_six", 100, 0]]), "cannot be read"),
    "a room deal's shoe": (raised(Deal, "shoe_number", 5), "shoe differs from its round's"),
    "a round's burn card": (other_burn_card(Round), "burn_card differs from the replay"),
    "a round with no cards": (raised(Round, "shoe_number", 1), "does not follow"),
    "the open round": (raised(Round, "shoe_number", -1), "does not follow"),
    "a round with no shoe": (replaced(Round, -1, unseen=None), "not one that its table can have"),
}


def test_honest_shoes_are_clean(played):
    settle_run(player=played, table=DRAGON, plan=Plan(wagers(banker=100), 100))
    assert audit() == []


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_found(played, name):
    damage, finding = DAMAGE[name]
    damage()
    assert finding in "\n".join(audit())


@pytest.mark.parametrize("tamper", [moved(1), moved(-1), shuffled], ids=["put back", "removed", "early shuffle"])
def test_a_tampered_shoe_is_found_though_every_deal_replays(guest, monkeypatch, tamper):
    honest = RunningShoe.after
    with monkeypatch.context() as patch:
        patch.setattr(RunningShoe, "after", lambda *arguments: tamper(honest(*arguments)))
        _, ann = room_of("Ann", table=DRAGON, host=guest)
        play_round(ann)
        deal(guest, table=DRAGON)
        deal(guest, table=DRAGON)
    assert {finding.split()[0] for finding in audit() if "shoe" in finding} == {"player", "room"}
