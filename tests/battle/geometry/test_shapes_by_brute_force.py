"""Sight and paths on terrain of every shape, beside slow checks that know only `Feature.holds`."""

from heapq import heappop, heappush
from itertools import pairwise, product
from math import ceil, cos, dist, inf, sin, tau

import pytest
from msgspec.structs import replace

from crusade_manager.battle.board import TALL, WADING, Board, Feature
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.editing import angled
from crusade_manager.battle.geometry import MoveQuery, Mover, ground_of
from crusade_manager.battle.reshaping import traced

SIDE, STEP = 16, 0.04
HEIGHTS = {"wall": 3, "soft": 3, "hard": 2, "hill": 2, "water": WADING, "pit": 0}
TROOPER = Mover(soft=1, hard=3)


def any_shape(random, kind):
    """A rectangle, an oval or a star with deep bays, at any angle."""
    x, y, sort = random.between(3, SIDE - 3), random.between(3, SIDE - 3), random.below(3)
    width, depth = random.between(1, 5), random.between(1, 4)
    feature = Feature(kind, x - width / 2, y - depth / 2, width, depth, HEIGHTS[kind])
    if sort == 2:
        rays = [(tau * n / 9, random.between(0.7, 3)) for n in range(9)][:: random.pick((1, -1))]
        star = [(x + far * cos(angle), y + far * sin(angle)) for angle, far in rays]
        feature = traced(Board(SIDE, SIDE), feature, star)
    return replace(feature, round=sort == 1, angle=random.between(0, 360))


def table(seed, *kinds):
    random = BotRandom(seed)
    return ground_of(Board(SIDE, SIDE, features=tuple(any_shape(random, k) for k in kinds)))


def free_pairs(ground, seed, count):
    random = BotRandom(seed, 1)
    points = ((random.between(0, SIDE), random.between(0, SIDE)) for _ in range(999))
    free = (at for at in points if ground.free(at))
    return [(next(free), next(free)) for _ in range(count)]


def steps(a, b):
    count = ceil(dist(a, b) / STEP)
    return [
        (a[0] + (b[0] - a[0]) * n / count, a[1] + (b[1] - a[1]) * n / count)
        for n in range(count + 1)
    ]


def ground_height(features, at):
    return max((f.top for f in features if f.kind == "hill" and f.holds(at)), default=0)


def in_the_way(features, a, b, margin):
    """The features in which the line from eye to eye runs, and that hold neither of its ends."""
    points, found = steps(a, b), set()
    low, high = (ground_height(features, end) + TALL for end in (a, b))
    for index, feature in enumerate(features):
        if feature.kind not in ("water", "pit") and not (feature.holds(a) or feature.holds(b)):
            base = 0 if feature.kind == "hill" else ground_height(features, feature.middle)
            for n, at in enumerate(points):
                eye = low + (high - low) * n / (len(points) - 1)
                if eye < base + feature.top + 3 * margin and feature.holds(at, margin):
                    found.add(index)
                    break
    return found


@pytest.mark.parametrize("seed", range(12))
def test_sight_agrees_with_walking_along_the_line(seed):
    ground = table(seed, "wall", "hill", "soft", "hard", "water", "pit")
    features = ground.features
    for a, b in free_pairs(ground, seed, 14):
        sight, surely = ground.sight(a, b), in_the_way(features, a, b, 0)
        assert (sight is None) == (ground.sight(b, a) is None)
        blocked = sight is None
        found = {0, 1} if blocked else set(sight.between)
        assert blocked or surely <= found
        if (blocked and not surely & found) or (not blocked and found != surely):
            # The steps can pass over a corner that the line only nicks.
            perhaps = in_the_way(features, a, b, STEP)
            assert perhaps & found if blocked else found <= perhaps
        covers = tuple(n for n in (2, 3, 4) if features[n].holds(b))
        assert ground.cover_at(b) == covers
        if sight:
            assert tuple(within.index for within in sight.end) == covers
            for within in sight.end:
                run = sum(map(within.feature.holds, steps(a, b))) * STEP
                wanted = 0 if within.feature.kind == "water" else run
                assert within.along == pytest.approx(wanted, abs=4 * STEP)


def lattice_lengths(is_free, start):
    """The distances from a point of a half-inch lattice to the others, in 16 directions."""
    free = {at for at in product(range(4 * SIDE + 1), repeat=2) if is_free((at[0] / 4, at[1] / 4))}
    ways = [(x, y) for x, y in product(range(-2, 3), repeat=2) if x % 2 or y % 2]
    lengths, queue = {}, [(0, (round(start[0] * 4), round(start[1] * 4)))]
    while queue:
        length, (x, y) = heappop(queue)
        if (x / 4, y / 4) not in lengths:
            lengths[x / 4, y / 4] = length
            for across, down in ways:
                to = x + 2 * across, y + 2 * down
                if to in free and (x + across, y + down) in free:
                    heappush(queue, (length + dist((x, y), to) / 4, to))
    return lengths


@pytest.mark.parametrize("seed", range(8))
def test_a_path_keeps_clear_and_is_no_longer_than_the_best_on_a_lattice(seed):
    ground = table(seed, "wall", "wall", "pit", "wall")
    solid = ground.features

    def roomy(at):
        """A square corner, and the lattice's own steps, need more room than a base does."""
        return ground.inside(at, 0.5) and not any(f.holds(at, 0.8) for f in solid)

    random = BotRandom(seed)
    start = next(at for at in random.shuffled([*product(range(1, SIDE), (1, 15))]) if roomy(at))
    lengths = lattice_lengths(roomy, start)
    bends = 0
    for goal in random.shuffled([at for at in sorted(lengths) if at != start])[:20]:
        route = ground.route(MoveQuery(start, goal))
        assert dist(start, goal) - 1e-9 <= route.length <= lengths[goal] * 1.005
        bends += len(route.points) > 2
        for a, b in pairwise(route.points):
            assert not any(f.holds(at, 0.3) for at in steps(a, b)[::4] for f in solid)
    assert bends


@pytest.mark.parametrize("seed", range(8))
def test_a_move_pays_for_the_cover_that_it_touches_and_the_hills_that_it_climbs(seed):
    ground = table(seed, "hill", "soft", "hard", "water", "hill")
    features = ground.features
    for a, b in free_pairs(ground, seed, 8):
        route, points = ground.route(MoveQuery(a, b, TROOPER)), steps(a, b)
        touched = {n for n, f in enumerate(features) if any(map(f.holds, points))}
        nicked = set(route.crosses) - touched
        assert touched <= set(route.crosses)
        assert all(any(features[n].holds(at, STEP) for at in points) for n in nicked)
        if not nicked:
            heights = [ground_height(features, at) for at in points]
            climb = sum(max(after - before, 0) for before, after in pairwise(heights))
            toll = max(((0, 1, 3, 1, 0)[n] for n in touched), default=0)
            assert route.cost == pytest.approx(dist(a, b) + toll + climb)
        if step := ground.toward(MoveQuery(a, b, TROOPER, 6)):
            assert ground.route(MoveQuery(a, step.end, TROOPER, 6)).cost <= 6.02


@pytest.mark.parametrize("angle", [0, 17, 90, 135, 301])
def test_a_building_turned_with_its_door_and_ladder_is_the_same_building(angle):
    house = Feature("building", 5, 5, 6, 6, 3)
    parts = house, Feature("door", 7, 11, 2, 0, open=True), Feature("ladder", 5.5, 5.5, 1, 1, 3)
    upright = ground_of(
        Board(40, 40, features=tuple(replace(f, x=f.x + 12, y=f.y + 12) for f in parts))
    )
    board = angled(upright.board, 0, angle)
    ground, place = ground_of(board), board.features[0].placed
    for start, goal, height in [((20, 14), (20, 20), 0), ((26, 19), (21, 21), 3)]:
        wanted = upright.route(MoveQuery(start, goal, limit=inf, to_height=height))
        route = ground.route(MoveQuery(place(start), place(goal), to_height=height))
        assert route.length == pytest.approx(wanted.length, abs=0.01)
        assert route.crosses == wanted.crosses
    assert ground.sight(place((20, 14)), place((20, 26))) is None
    assert ground.sight(place((16, 14)), place((16, 26)))
