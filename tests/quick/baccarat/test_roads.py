import pytest

from casino.baccarat.roads import DERIVED_ROADS, bead_plate, big_road, derived_road
from tests.support import vectors


@pytest.mark.parametrize("vector", vectors.load("roads"))
def test_the_roads_match_the_vectors(vector):
    outcomes = "".join(vector["outcomes"])
    assert [list(cell) for cell in big_road(outcomes)] == vector["big_road"]
    for road, back in DERIVED_ROADS.items():
        assert [list(cell[:3]) for cell in derived_road(outcomes, back)] == vector[road]


def test_the_bead_plate_fills_columns_of_six():
    assert bead_plate("BPTBPTB")[-2:] == [(0, 5, "T", 0), (1, 0, "B", 0)]


def test_ties_before_the_first_winner_go_on_the_first_cell():
    assert [big_road(outcomes) for outcomes in ("", "TT", "TBT")] == [[], [(0, 0, "T", 2)], [(0, 0, "B", 2)]]
