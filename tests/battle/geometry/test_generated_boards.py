"""What holds on every generated table and hulk."""

from hashlib import sha256
from itertools import pairwise
from math import dist, inf

import msgspec
import pytest
from msgspec.structs import replace

from crusade_manager.battle.board_advice import advice
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.editing import check_board
from crusade_manager.battle.geometry import MoveQuery, Mover, grid_of, ground_of
from crusade_manager.battle.geometry.levels import floors
from crusade_manager.battle.geometry.random_hulk import random_hulk
from crusade_manager.battle.geometry.random_table import random_table
from crusade_manager.battle.geometry.shapes import box_of, clip
from crusade_manager.battle.reshaping import shape_of
from crusade_manager.core.grounds import GROUNDS
from crusade_manager.games.crusade.battle.boards import random_board

TROOPER = Mover(soft=1, hard=3, wall=1, building=3, door=2, ladder=3)


def opened(board):
    return replace(board, features=tuple(replace(f, open=True) for f in board.features))


BOARDS = [random_table(seed, levels=seed % 2 == 0) for seed in range(4)]
SHAPED = [random_table(n, levels=True, ground=kind, shaped=True) for n, kind in enumerate(GROUNDS)]
BOARDS += SHAPED[:2]
BOARDS += [random_hulk(0), opened(random_hulk(1)), opened(random_hulk(2, 18, 18, levels=2))]


def stands(ground, count, seed=0):
    random, found = BotRandom(seed), []
    while len(found) < count:
        at = random.between(0, ground.board.width), random.between(0, ground.board.depth)
        at = ground.snap(at)
        height = random.pick(ground.surfaces(at) or (0,))
        if ground.free(at, height=height):
            found.append((at, height))
    return found


@pytest.mark.parametrize(
    ("shaped", "digest"), [(False, "87443353b8058969"), (True, "a18ef0c33e354af9")]
)
def test_a_seed_still_gives_the_table_that_stored_battles_were_fought_on(shaped, digest):
    tables = [
        random_table(
            n, 48 + 24 * (n % 2), centre=centre, ground=kind, levels=n % 3 > 0, shaped=shaped
        )
        for kind in GROUNDS
        for n, centre in enumerate(("any", "clear", "building", "bunker"))
    ]
    tables.append(random_table(7, buildings=5, levels=True, shaped=shaped))
    tables.append(random_board("town", 8, 2, False, shaped=shaped))
    assert sha256(msgspec.json.encode(tables)).hexdigest()[:16] == digest


@pytest.mark.parametrize("kind", GROUNDS)
def test_every_ground_has_the_shapes_and_is_the_same_from_both_ends(kind):
    tables = [random_table(seed, ground=kind, levels=True, shaped=True) for seed in range(12)]
    features = [feature for table in tables for feature in table.features]
    assert {"hill", "water"} <= {feature.kind for feature in features}
    assert {shape_of(feature) for feature in features} == {"rectangle", "round", "freehand"}
    assert any(feature.kind == "building" and feature.angle % 90 for feature in features)
    for table in tables:
        check_board(table)
        assert not [*advice(table)]
    ground = ground_of(tables[0])
    for (a, _), (b, _) in pairwise(stands(ground, 40)):
        opposite = [(48 - x, 48 - y) for x, y in (a, b)]
        assert (ground.sight(a, b) is None) == (ground.sight(*opposite) is None)
        assert len(ground.cover_at(a)) == len(ground.cover_at(opposite[0]))


@pytest.mark.parametrize("board", SHAPED)
def test_a_base_can_walk_into_and_up_every_building_of_a_shaped_table(board):
    ground = ground_of(board)
    for feature in board.features:
        for height in (0, *floors(feature)) if feature.kind == "building" else ():
            assert ground.route(MoveQuery((1, 1), feature.middle, to_height=height))


@pytest.mark.parametrize("board", BOARDS)
def test_sight_is_mutual(board):
    ground, seen = ground_of(board), 0
    places = stands(ground, 50)
    blockers = [(*at, 1.5) for at, _ in stands(ground, 3, seed=1)]
    for a, low in places:
        for b, high in places:
            there = ground.sight(a, b, low, high, blockers)
            back = ground.sight(b, a, high, low, blockers)
            assert (there is None) == (back is None)
            if there and a != b:
                seen += 1
                assert set(there.between) == set(back.between)
                assert there.squares == back.squares[::-1]
    assert 0 < seen < 50 * 49


@pytest.mark.parametrize("board", BOARDS[:4])
def test_paths_on_a_table_join_everywhere_and_cross_no_wall(board):
    ground = ground_of(board)
    doors = [box_of(f) for f in board.features if f.kind == "door"]
    for a, b in pairwise(at for at, height in stands(ground, 80) if not height):
        route = ground.route(MoveQuery(a, b))
        assert route.length == pytest.approx(ground.route(MoveQuery(b, a)).length, rel=0.005)
        for p, q in pairwise(route.points):
            leg = (*p, q[0] - p[0], q[1] - p[1])
            for feature in board.features:
                span = clip(box_of(feature), *leg)
                if feature.kind == "wall" and not feature.low:
                    assert not span
                elif feature.kind == "building" and span:
                    through = sum(0 < part < 1 for part in span)
                    assert through <= sum(bool(clip(door, *leg)) for door in doors)


@pytest.mark.parametrize("board", BOARDS)
def test_every_offered_move_is_legal(board):
    ground = ground_of(board)
    places = stands(ground, 24)
    for (start, height), (goal, to_height) in pairwise(places):
        others = [(*at, 0.5) for at, _ in places if at != start]
        rules = {"taken": others, "avoid": others[:8], "height": height}
        step = ground.toward(MoveQuery(start, goal, TROOPER, 7, to_height=to_height, **rules))
        if step:
            legal = ground.route(
                MoveQuery(start, step.end, TROOPER, limit=7, to_height=step.height, **rules)
            )
            assert legal.cost == step.cost <= 7.02


@pytest.mark.parametrize("board", [board for board in BOARDS if board.grid])
def test_every_square_within_reach_has_a_route(board):
    ground = ground_of(board)
    start, _ = stands(ground, 24)[0]
    spots = ground.reach(start, 6, TROOPER)
    assert spots
    for spot, cost in spots.items():
        assert ground.route(MoveQuery(start, spot, TROOPER, limit=6)).cost == cost


def test_a_winding_step_that_uses_up_the_move_is_one_that_a_route_allows():
    """A search can find a way round a base that it misses when its limit is less by a toll."""
    ground = ground_of(random_table(42842, 48, 48, levels=True))
    runner = Mover(soft=1, step=0, shuns=("hard", "building"))
    start, avoid = (24.58, 12.5), [(24.19, 17.43, 1.1)]
    step = ground.toward(MoveQuery(start, (22.49, 32.32), runner, 8, avoid=avoid))
    assert step.length > 5
    assert ground.route(MoveQuery(start, step.end, runner, limit=8, avoid=avoid)) == step


@pytest.mark.parametrize("board", BOARDS)
def test_steps_toward_a_goal_arrive(board):
    ground = ground_of(board)
    for (at, height), (goal, to_height) in pairwise(stands(ground, 12)):
        if ground.route(MoveQuery(at, goal, height=height, to_height=to_height)):
            for _ in range(60):
                step = ground.toward(
                    MoveQuery(at, goal, TROOPER, 12, height=height, to_height=to_height)
                )
                if not step:
                    break
                at, height = step.end, step.height
            assert dist(at, goal) < 0.3
            assert height == to_height


@pytest.mark.parametrize("seed", range(20))
def test_a_table_is_the_same_from_either_edge(seed):
    board = random_table(seed, 72 if seed % 2 else 48, centre="building", levels=seed % 3 == 0)
    turned = {replace(f, x=board.width - f.right, y=board.depth - f.bottom) for f in board.features}
    assert turned == set(board.features)
    assert len(board.features) > 25


@pytest.mark.parametrize("count", [4, 5, 6])
def test_a_table_has_the_buildings_asked_for(count):
    for seed in range(10):
        board = random_table(seed, buildings=count)
        assert sum(f.kind == "building" for f in board.features) == count


@pytest.mark.parametrize("seed", range(20))
def test_all_of_a_hulk_can_be_reached(seed):
    board = random_hulk(seed, 18 + seed, 9 + seed, levels=1 + seed % 3)
    assert board == random_hulk(seed, 18 + seed, 9 + seed, levels=1 + seed % 3)
    grid = grid_of(board)
    squares = [square for room in grid.rooms.values() for square in room]
    field = grid.distances(squares[:1], Mover(diagonals=False))
    assert all(field.at(square) < inf for square in squares)
