"""Sight, cover, paths, doors and levels on small tables whose answers can be worked out."""

import weakref
from math import hypot

import pytest

from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.geometry import UNCHANGED, MoveQuery, Mover, OpenTable, Sight, ground_of
from crusade_manager.battle.geometry.templates import circle, cone, line

WEST, EAST = (4, 12), (20, 12)
WALL = Feature("wall", 11.5, 8, 1, 8, 3)
BARRICADE = Feature("wall", 18.5, 10, 0.5, 4, 1)
WOOD = Feature("soft", 10, 10, 4, 4, 3)
HOUSE = Feature("building", 9, 9, 6, 6, 6)
DOOR = Feature("door", 9, 11, 0, 2)
LADDER = Feature("ladder", 13.5, 9.5, 1, 1, 6)


def table(*features, changes=UNCHANGED):
    return ground_of(Board(24, 24, features=features), changes)


def test_ranges_are_from_base_edge_to_base_edge_and_count_height():
    ground = table()
    assert ground.sight(WEST, EAST) == Sight()
    assert ground.gap(WEST, EAST) == 15
    assert ground.gap((0, 0), (5, 0), rise=3) == 5
    assert ground.touching((5, 5), (6.05, 5))
    assert not ground.touching((5, 5), (6.2, 5))
    assert not ground.touching((5, 5), (6, 5), rise=3)


def test_a_wall_blocks_sight_and_its_corner_hides_half():
    ground = table(WALL)
    assert ground.sight(WEST, EAST) is None
    assert ground.sight((4, 7.9), (14, 7.9)).half
    assert not ground.sight((4, 6), (14, 6)).half


def test_a_wall_is_seen_over_from_high_enough():
    assert table(WALL).sight(WEST, EAST, a_height=2) is None
    assert table(WALL).sight(WEST, EAST, a_height=9) is not None


def test_a_barricade_is_in_front_of_whoever_is_close_behind_it():
    [front] = table(BARRICADE).sight(WEST, EAST).front
    assert (front.feature, front.gap) == (BARRICADE, pytest.approx(1, abs=0.01))
    assert not table(BARRICADE).sight(EAST, WEST).front


def test_cover_is_between_the_figures_or_round_one_of_them():
    ground = table(WOOD)
    assert ground.sight(WEST, EAST).between == (0,)
    into = ground.sight(WEST, (11, 12))
    assert (into.between, into.start) == ((), ())
    assert into.end[0].along == pytest.approx(1)
    assert ground.cover_at((11, 12)) == (0,)
    assert ground.cover_at(WEST) == ()
    assert ground.sight(WEST, EAST, 6, 6).between == ()


def test_a_building_is_seen_into_but_not_through():
    ground = table(HOUSE, DOOR)
    assert ground.sight(WEST, EAST) is None
    assert ground.sight(WEST, (10, 10)).end[0].feature == HOUSE
    assert ground.sight((10, 10), (14, 14), 0, 3) is None
    assert not ground.touching((8.5, 14), (9.5, 14))


def test_a_vehicle_blocks_sight_except_its_own():
    tank = [(12, 12, 2)]
    assert table().sight(WEST, EAST, blockers=tank) is None
    assert table().sight(WEST, (12, 12), blockers=tank) is not None


def test_a_path_goes_round_a_wall_with_room_for_the_base():
    route = table(WALL).route(MoveQuery(WEST, EAST))
    tight = 2 * hypot(7.5, 4) + 1
    assert tight < route.length < tight + 1
    assert route.passes((11.5, 8)) >= 0.45 <= route.passes((11.5, 16))
    assert table(WALL).route(MoveQuery(WEST, EAST, limit=17)) is None
    assert table(WALL).route(MoveQuery(WEST, EAST, Mover(flies=True))).length == 16


def test_a_gap_admits_only_a_base_that_fits():
    ground = table(Feature("wall", 12, 0, 1, 11, 3), Feature("wall", 12, 13, 1, 11, 3))
    assert ground.route(MoveQuery(WEST, EAST)).length == 16
    assert ground.route(MoveQuery(WEST, EAST, Mover(radius=1.5))) is None


def test_cover_takes_its_toll_once_or_each_time_or_is_walked_round():
    two = (Feature("soft", 8, 0, 2, 24, 3), Feature("soft", 14, 0, 2, 24, 3))
    assert table(*two).route(MoveQuery(WEST, EAST, Mover(soft=1))).cost == 17
    assert table(*two).route(MoveQuery(WEST, EAST, Mover(soft=1, each=True))).cost == 18
    detour = table(WOOD).route(MoveQuery(WEST, EAST, Mover(soft=3), limit=18))
    assert (detour.crosses, detour.cost) == ((), detour.length)


def test_a_pit_is_seen_across_but_not_walked_on():
    ground = table(Feature("pit", 10, 0, 4, 24))
    assert ground.sight(WEST, EAST) == Sight()
    assert ground.route(MoveQuery(WEST, EAST)) is None
    assert ground.surfaces((12, 12)) == ()


def test_other_bases_are_not_stood_on_and_enemies_not_walked_through():
    other = [(12, 12, 0.5)]
    assert table().route(MoveQuery(WEST, (12.5, 12), taken=other)) is None
    assert table().route(MoveQuery(WEST, EAST, taken=other)).length == 16
    assert table().route(MoveQuery(WEST, EAST, avoid=other)).passes((12, 12)) >= 0.95


def test_a_building_is_entered_by_its_door():
    inside = (12, 12)
    assert table(HOUSE).route(MoveQuery(WEST, inside)) is None
    assert table(HOUSE).route(MoveQuery(WEST, inside, Mover(breaks_in=True))).length == 8
    route = table(HOUSE, DOOR).route(MoveQuery(WEST, inside, Mover(door=2)))
    assert (route.cost, sorted(route.crosses)) == (10, [0, 1])
    assert table(HOUSE, DOOR).route(MoveQuery(EAST, inside)).length > 18
    beast = Mover(door=None)
    assert table(HOUSE, DOOR).route(MoveQuery(WEST, inside, beast)) is None
    assert (
        table(HOUSE, DOOR, changes=UNCHANGED.swing(1)).route(MoveQuery(WEST, inside, beast)).cost
        == 8
    )


def test_a_door_in_a_wall_is_seen_through_only_while_open():
    gate = Feature("door", 12, 11, 0, 2)
    assert table(WALL, gate).sight(WEST, EAST) is None
    assert table(WALL, gate, changes=UNCHANGED.swing(1)).sight(WEST, EAST) is not None


def test_a_wrecked_building_is_rubble():
    ground = table(HOUSE, changes=UNCHANGED.wreck(0))
    assert ground.sight(WEST, EAST).between == (0,)
    assert ground.route(MoveQuery(WEST, EAST)).length == 16
    assert ground.surfaces((12, 12)) == (0,)


def test_upper_floors_are_reached_by_ladder():
    ground, foot = table(HOUSE, DOOR, LADDER), LADDER.middle
    assert ground.surfaces((12, 12)) == (0, 3, 6)
    assert ground.route(MoveQuery(foot, foot, Mover(ladder=2), to_height=3)).cost == 5
    assert ground.route(MoveQuery(WEST, (12, 12), to_height=6)).height == 6
    assert ground.route(MoveQuery(WEST, (12, 12), Mover(ladder=None), to_height=6)) is None
    assert table(HOUSE, DOOR).route(MoveQuery(WEST, (12, 12), to_height=3)) is None
    assert ground.route(MoveQuery((12, 12), EAST, height=6, to_height=6)) is None


def test_a_catwalk_joins_two_roofs_and_is_walked_under():
    towers = (Feature("building", 2, 10, 4, 4, 3), Feature("building", 18, 10, 4, 4, 3))
    ground = table(*towers, Feature("catwalk", 6, 11, 12, 2, 3))
    assert ground.route(MoveQuery(WEST, EAST, height=3, to_height=3)).length == pytest.approx(16)
    assert table(*towers).route(MoveQuery(WEST, EAST, height=3, to_height=3)) is None
    assert ground.route(MoveQuery((12, 4), (12, 20))).length == 16


@pytest.mark.parametrize(
    ("template", "inside", "outside"),
    [
        (circle((10, 10), 1.5), (11.9, 10), (12.1, 10)),
        (line((0, 0), (1, 0), 8), (8.4, 0), (4, 0.6)),
        (cone((0, 0), (1, 0), 8, 3), (7, 1.9), (1, 1.5)),
    ],
)
def test_a_template_touches_a_base_that_is_partly_under_it(template, inside, outside):
    assert template.touches(inside)
    assert not template.touches(outside)


def test_a_table_that_has_been_walked_on_is_freed_without_the_garbage_collector():
    ground = OpenTable(Board(24, 24, features=(WALL, WOOD)))
    assert ground.route(MoveQuery(WEST, EAST, Mover(soft=1)))
    left = weakref.ref(ground)
    del ground
    assert left() is None
