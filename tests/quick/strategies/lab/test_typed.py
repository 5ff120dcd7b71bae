import pytest

from casino.strategies.lab.typed import read_steps, read_stop, read_tags, read_winners
from ganbate.refusals import RefusalError


def winners(typed):
    return read_winners(typed, 12)


def profit(typed):
    return read_stop(typed, 25_00, in_units=True, is_loss=False)


def loss_in_coins(typed):
    return read_stop(typed, 25_00, in_units=False, is_loss=True)


THREE_BANKERS = [
    "bbb",
    " B B b ",
    "B-B-B",
    "B,B,B",
    "ＢＢＢ",
    "庄庄庄",
    "莊、莊、莊",
    "3B",
    "b×3",
    "三连庄",
    "Three Bankers",
]
READ = {
    winners: dict.fromkeys(THREE_BANKERS, "BBB")
    | dict.fromkeys(
        ["闲庄庄", "player, banker, banker", "P 2B", "プレイヤー バンカー バンカー", "플뱅뱅", "p→b→b"], "PBB"
    ),
    read_steps: dict.fromkeys(
        ["1-2-4", "1 2 4", "1, 2, 4", "１－２－４", "1 → 2 → 4 units", "1–2–4-", "1/2/4"], (1, 2, 4)
    ),
    read_tags: {"0, 0, 0, −1, -1, －１, -1, +2, 2, 0": [0, 0, 0, -1, -1, -1, -1, 2, 2, 0]},
    profit: {"": None, "5": 125_00, "+5 units": 125_00, "２．５": 62_50, "5u": 125_00, "30 Coins": 30_00},
    loss_in_coins: {"50": 50_00, "-50": 50_00, "−8 units": 200_00, "8个单位": 200_00},
}


@pytest.mark.parametrize(("read", "typed"), [(read, typed) for read in READ for typed in READ[read]])
def test_it_is_read_as_meant(read, typed):
    assert read(typed) == READ[read][typed]


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (winners, "BTB", "ties are left out"),
        (winners, "庄和", "ties are left out"),
        (winners, "BBX", "is not Banker or Player"),
        (winners, "B3", "is not Banker or Player"),
        (winners, "13B", "1 to 12 winners"),
        (winners, " ", "1 to 12 winners"),
        (winners, "B" * 201, "at most 200 characters"),
        (read_steps, "", "such as 1-2-4"),
        (read_steps, "1-0", "whole numbers from 1"),
        (read_tags, "1 2 3", "ten whole numbers"),
        (profit, "-5", "negative"),
        (profit, "0", "Leave the field blank"),
    ],
)
def test_a_mistake_is_named(read, typed, cause):
    with pytest.raises(RefusalError, match=cause):
        read(typed)
