import pytest

from casino.baccarat.payouts import PaidWager
from casino.baccarat.rebate import qualifies_for_rebate
from casino.baccarat.spots import Spot
from casino.baccarat.tableau import Winner
from casino.baccarat.verdict import Verdict


def verdict(winner, *, rebated=False, **spots):
    return Verdict(Winner(winner), tuple(PaidWager(Spot(spot), *cents) for spot, cents in spots.items()), rebated)


@pytest.mark.parametrize(("rebated", "net_cents", "hundredths"), [(False, 9000, 182), (True, 9202, 184)])
def test_the_worked_deal(rebated, net_cents, hundredths):
    found = verdict("player", rebated=rebated, player=(10000, 20000), player_bonus=(1000, 0))
    assert (found.headline, found.result) == ("Player wins", "win")
    assert (found.net_cents, found.multiplier_hundredths) == (net_cents, hundredths)


@pytest.mark.parametrize(
    ("spots", "headline"),
    [
        ({"player": (100, 100)}, "Tie — stakes returned"),
        ({"banker": (100, 100), "banker_bonus": (50, 50)}, "Tie — stakes returned"),
        ({"player": (100, 100), "tie": (0, 0)}, "Tie — stakes returned"),
        ({"player": (100, 100), "player_pair": (100, 0)}, "Tie"),
        ({"tie": (100, 900), "player_pair": (800, 0)}, "Tie"),
        ({"player": (0, 0)}, "Tie"),
    ],
)
def test_a_tie_says_whether_every_stake_came_back(spots, headline):
    assert verdict("tie", **spots).headline == headline


def test_a_rebate_turns_no_push_or_loss_into_a_win():
    push = verdict("tie", rebated=True, player=(10000, 10000))
    loss = verdict("tie", rebated=True, player=(10000, 10000), player_pair=(1, 0))
    assert (push.result, push.net_cents, push.multiplier_hundredths) == ("push", 101, None)
    assert (loss.result, loss.net_cents, loss.multiplier_hundredths) == ("loss", 100, None)


def test_half_a_hundredth_rounds_up():
    assert verdict("player", player=(1005, 2010), tie=(995, 0)).multiplier_hundredths == 101


@pytest.mark.parametrize(
    ("stake_cents", "left_cents", "rebated"),
    [(100000, 5000000, True), (100001, 5000000, False), (500, 500, True), (501, 500, False), (0, 0, True)],
)
def test_the_whole_stake_must_fit(stake_cents, left_cents, rebated):
    assert qualifies_for_rebate(stake_cents, left_cents) is rebated
