"""Hills, water, and terrain of other shapes than upright rectangles, in both games."""

import pytest
from msgspec.structs import replace

from crusade_manager.battle.board import WADING, Board, Feature
from crusade_manager.battle.geometry import ground_of
from crusade_manager.games.crusade.battle.terrain import Terrain

HERE, FAR = {"at": (20, 20)}, {"at": (50, 40)}
RIVER = Feature("water", 21, 0, 9, 60, WADING)
RIDGE = Feature("hill", 21, 0, 9, 60, 2)


def terrain(*features):
    return Terrain(ground_of(Board(60, 60, features=features)), dark=False)


@pytest.mark.parametrize(("feature", "furthest"), [(RIVER, 25), (RIDGE, 24)])
def test_wading_and_going_uphill_are_paid_for_once_in_a_move(battle, feature, furthest):
    battle.set([{**HERE, "move": 6}], [FAR], [feature])
    assert battle.can("move", at=(furthest, 20))
    assert not battle.can("move", at=(furthest + 0.2, 20))
    battle.do("move", at=(22, 20))
    assert battle.can("step", at=(furthest, 20))
    assert not battle.can("step", at=(furthest + 0.2, 20))


def test_water_covers_only_a_wader_and_a_hill_hides_only_what_is_behind_it():
    assert terrain(RIVER).cover((20, 20), 0, (25, 20), 0) == "front"
    assert terrain(RIVER).cover((20, 20), 0, (35, 20), 0) == ""
    assert terrain(replace(RIVER, counts_as="none")).cover((20, 20), 0, (25, 20), 0) == ""
    assert terrain(RIDGE).cover((20, 20), 0, (25, 20), 0) == ""
    assert terrain(RIDGE).cover((20, 20), 0, (35, 20), 0) is None
    assert terrain(replace(RIDGE, counts_as="soft")).cover_at((25, 20)) == "front"


def test_turned_buildings_are_entered_and_joined_by_their_own_walls():
    house = Feature("building", 20, 20, 8, 8, 3, angle=45)
    joined, apart = (replace(house, x=20 + far, y=20 + far) for far in (5.66, -6.5))
    land = terrain(house, joined, apart)
    assert land.sectors == {0: [1], 1: [0], 2: []}
    assert (land.building_at((24, 19)), land.building_at((27.8, 20.2))) == (0, None)
    assert (land.buildings_beside((27.4, 20.6)), land.buildings_beside((29, 19))) == ([0], [])
