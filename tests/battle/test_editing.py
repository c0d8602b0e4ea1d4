from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from crusade_manager.battle import editing
from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.board_advice import advice
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.geometry import MoveQuery, ground_of
from crusade_manager.battle.geometry.random_hulk import random_hulk
from crusade_manager.battle.geometry.random_table import random_table
from crusade_manager.battle.stencils import GRID_STENCILS, TABLE_STENCILS
from crusade_manager.core.errors import Refusal

HOUSE = Feature("building", 4, 4, 6, 4, 3)
TABLE = Board(24, 24, features=(HOUSE, Feature("door", 10, 5, 0, 2)))
DOOR = Feature("door", 0, 0, 2, 0)


def can_be_entered(board, index=0):
    return ground_of(board).route(MoveQuery((0.5, 23), board.features[index].middle)) is not None


@pytest.mark.parametrize(
    "edit",
    [
        lambda board: editing.moved(board, 0, 5.1, 3),
        lambda board: editing.turned(board, 0),
        lambda board: editing.turned(editing.turned(board, 0), 0),
        lambda board: editing.resized(board, 0, (2, 6, 15, 12)),
    ],
)
def test_a_building_keeps_its_door(edit):
    board = edit(TABLE)
    assert board != TABLE
    assert can_be_entered(board)
    assert not [*advice(board)]


def test_copying_and_deleting_a_building_include_its_door():
    twice = editing.copied(TABLE, 0)
    assert [feature.kind for feature in twice.features] == ["building", "door", "door", "building"]
    assert can_be_entered(twice, 3)
    assert editing.removed(twice, 3) == TABLE


def test_a_door_goes_into_the_nearest_wall():
    assert editing.stamped(TABLE, DOOR, (7, 8.7)) == Feature("door", 6, 8, 2, 0)
    assert editing.stamped(TABLE, DOOR, (3.4, 4.8)) == Feature("door", 4, 4, 0, 2)
    hulk, hatch = Board(9, 9, True), replace(DOOR, width=1)
    assert editing.stamped(hulk, hatch, (3.9, 2.4)) == Feature("door", 4, 2, 0, 1)
    assert editing.stamped(hulk, hatch, (3.5, 2)) == Feature("door", 3, 2, 1, 0)


def test_ladders_on_a_grid_are_named_in_pairs():
    board = Board(9, 9, True)
    for x in range(3):
        board = editing.added(board, Feature("ladder", x, 0, 1, 1))
    assert [feature.label for feature in board.features] == ["Ladder A", "Ladder A", "Ladder B"]
    assert "Ladder B has only one end." in advice(board)


def test_floor_drawn_over_a_wall_clears_it():
    walls = (Feature("wall", 1, 1, 1, 1), Feature("wall", 5, 1, 1, 1))
    floor = Feature("room", 0, 0, 3, 3)
    assert editing.added(Board(9, 9, True, walls), floor).features == (walls[1], floor)


def test_advice_finds_what_cannot_be_reached():
    assert [*advice(editing.removed(TABLE, 1))] == ["Building has no door."]
    rooms = (Feature("room", 0, 0, 3, 3), Feature("room", 3, 0, 2, 2))
    assert [*advice(Board(9, 9, True, rooms))] == ["No door leads to 4 squares."]
    assert not [*advice(Board(9, 9, True, (*rooms, Feature("door", 3, 0, 0, 1))))]
    for seed in range(5):
        assert not [*advice(random_hulk(seed, levels=2))]
        assert not [*advice(random_table(seed, levels=True))]


@pytest.mark.parametrize("width", [float("nan"), -1, 1e9])
def test_an_impossible_board_is_refused(width):
    with pytest.raises(Refusal):
        editing.check_board(Board(width, 10))
    with pytest.raises(Refusal):
        editing.check_board(Board(10, 10, features=(replace(HOUSE, width=width),)))


_POINT = st.tuples(st.floats(-20, 40), st.floats(-20, 40))


@given(
    st.booleans(), st.lists(st.tuples(st.integers(0, 9), _POINT, _POINT), min_size=1, max_size=5)
)
def test_whatever_is_done_everything_stays_on_the_board(grid, strokes):
    board = Board(20, 12, grid)
    stencils = GRID_STENCILS if grid else TABLE_STENCILS
    for number, a, b in strokes:
        board = editing.added(board, editing.stamped(board, stencils[number], a, b))
        board = editing.added(board, editing.stamped(board, stencils[number], b))
        board = editing.resized(editing.turned(editing.moved(board, 0, *a), 1), 0, (*a, *b))
    board = editing.with_size(editing.copied(board, 0), 9, 7)
    for feature in board.features:
        assert 0 <= feature.x <= feature.right <= 9
        assert 0 <= feature.y <= feature.bottom <= 7
        assert (feature.width > 0) + (feature.depth > 0) >= 1
        assert not grid or all(n % 1 == 0 for n in (feature.x, feature.y, feature.right))
    [*advice(board)]
    for goal in product((0.5, 1.5, 2.5, 3.5), repeat=2):
        ground_of(board).route(MoveQuery((0.5, 0.5), goal, limit=3))


@pytest.mark.parametrize(
    ("feature", "grid"),
    [
        (Feature("soft", 1, 1, 2, 2, angle=30), True),
        (Feature("hill", 1, 1, 2, 2), True),
        (Feature("building", 1, 1, 2, 2, round=True), False),
        (Feature("soft", 1, 1, 2, 0, round=True), False),
        (Feature("wall", 1, 1, 2, 2, counts_as="soft"), False),
        (Feature("soft", 1, 1, 2, 2, angle=1e300), False),
        (Feature("soft", 1, 1, 2, 2, outline=((0, 0), (1, 1))), False),
        (Feature("soft", 1, 1, 2, 2, outline=((0, 0), (1, 1), (0, 9))), False),
    ],
)
def test_a_shape_that_a_feature_cannot_have_is_refused(feature, grid):
    with pytest.raises(Refusal):
        editing.check_board(Board(9, 9, grid, (feature,)))


@pytest.mark.parametrize("seed", range(4))
def test_terrain_that_is_turned_stretched_and_moved_keeps_its_doors_and_stays_on_the_table(seed):
    board, random = random_table(seed, levels=True, shaped=True), BotRandom(seed)
    first = next(n for n, feature in enumerate(board.features) if feature.kind == "building")
    board = replace(board, features=board.features[first : first + 3])
    for _ in range(12):
        board = editing.angled(board, 0, random.between(1, 359))
        house = board.features[0]
        board = editing.resized(board, 0, (house.x - 0.5, house.y, house.right, house.bottom + 0.5))
        board = editing.moved(editing.turned(board, 0), 0, random.between(-40, 40), 30)
        editing.check_board(board)
        assert not [*advice(board)]
        assert all(-0.001 < part < 48.001 for at in board.features[0].corners() for part in at)


def test_a_barricade_lies_along_a_diagonal_drag():
    board, stencil = Board(48, 48), Feature("wall", 0, 0, 4, 0.5, 1, "Barricade")
    line = editing.stamped(board, stencil, (10, 10), (16, 16))
    assert (line.width, line.depth, line.angle, line.middle) == (8.5, 0.5, 45, (13, 13))
    assert editing.stamped(board, stencil, (10, 10), (16, 10.2)).angle == 0
