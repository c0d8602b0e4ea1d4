"""Where a model can go, and by which squares."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.squares import (
    ANY_FACING,
    QUARTER_TURNS,
    Squares,
    first_facing,
)
from crusade_manager.games.asc.battle.state import MARINES, Action, Figure
from crusade_manager.games.asc.ship import mask_of

Faced = list[int]
"""A mask for each facing."""


class MoveRange(NamedTuple):
    """The squares that a model can reach with the movement that it has."""

    layers: list[int]
    """For each cost, the squares that can be reached for that much or less."""
    faced: list[Faced]
    """The same by facing, for an unmanoeuvrable model."""
    stops: int
    """The squares on which it may end its move."""
    clear: int

    def cost(self, cell: int) -> int:
        return next(cost for cost, layer in enumerate(self.layers) if layer >> cell & 1)


class Step(NamedTuple):
    """One square of a path."""

    cell: int
    facing: int
    cost: int
    """Of the path so far."""
    free: int
    """The facings that the model may take there for nothing."""


def move_range(position: Position, figure: Figure, action: Action, squares: int) -> MoveRange:
    """Where a model can go in so many squares.

    It may pass through friend or foe, but an unmanoeuvrable model neither passes nor is passed.
    """
    context, unmanoeuvrable = position.context, position.kit(figure).unmanoeuvrable
    clear, stops = position.terrain.clear, position.standing_room(figure)
    start, leaving = 1 << figure.cell, 0
    if unmanoeuvrable:
        barred = position.taken
    else:
        barred = 0
        for other in position.everyone():
            if position.kit(other).unmanoeuvrable:
                barred |= mask_of(other.squares)
    if figure.half:
        start, leaving = 0, mask_of(figure.squares) & ~position.full
        barred &= ~leaving
        stops |= leaving & ~position.cysts
    passable = clear & ~barred & ~position.feared_by(figure) & ~position.ship.entry
    if figure.where == "entry":
        start = context.entry_points
    elif "phased" in figure.effects:
        clear = passable = stops = position.ship.plots(position.state.laid)
    elif figure.side == MARINES and not position.cards[figure.id].master:
        passable |= context.entry_points
        stops |= context.entry_points
    facings = action.free if unmanoeuvrable else 0
    most = max(squares, 0)
    layers, faced = _flood(position.squares, start, leaving, facings, clear, passable, most)
    stops &= layers[-1] & passable & ~start
    if action.dying:
        stops &= position.squares.ahead(mask_of(figure.squares), figure.facing, clear)
    return MoveRange(layers, faced, stops, clear)


@lru_cache(maxsize=16)
def _flood(
    squares: Squares, start: int, leaving: int, facings: int, clear: int, passable: int, most: int
) -> tuple[list[int], list[Faced]]:
    """The layers of a `MoveRange`.

    `leaving` are the squares onto which a model in cover can step. `facings` is 0 for a model
    that turns as it likes.
    """
    layers, around, ahead = [start], squares.around, squares.ahead
    if not facings:
        for _ in range(most):
            start |= around(start, clear) & passable | leaving
            layers.append(start)
        return layers, []
    faced = [[start if facings >> facing & 1 else 0 for facing in range(4)]]
    backed = [leaving if facings >> facing & 1 else 0 for facing in range(4)]
    for _ in range(most):
        here, last = layers[-1], faced[-1]
        up, right, down, left = (ahead(last[n], n, passable | clear) & passable for n in range(4))
        upright, level = here | up | down, here | right | left
        now = [
            level | up | backed[0],
            upright | right | backed[1],
            level | down | backed[2],
            upright | left | backed[3],
        ]
        backed = [around(mask, clear) & passable if mask else 0 for mask in last]
        faced.append(now)
        layers.append(now[0] | now[1] | now[2] | now[3])
    return layers, faced


def path(position: Position, figure: Figure, reach: MoveRange, goal: int) -> list[Step]:
    """The cheapest way to a square that is in reach."""
    if reach.faced:
        return _unmanoeuvrable_path(position.squares, figure, reach, goal)
    squares, steps, cell = position.squares, [], goal
    for cost in range(reach.cost(goal), 0, -1):
        before = squares.around(1 << cell, reach.clear) & reach.layers[cost - 1]
        last = _straightest(squares, cell, before & ~position.taken or before) if before else 0
        facing = first_facing(squares.arcs(last, cell), figure.facing) if last else figure.facing
        steps.append(Step(cell, facing, cost, ANY_FACING))
        cell = last
    return steps[::-1]


def _straightest(squares: Squares, cell: int, among: int) -> int:
    offsets = squares.offsets
    return next(cell + step for step in offsets[::2] + offsets[1::2] if among >> cell + step & 1)


def _unmanoeuvrable_path(
    squares: Squares, figure: Figure, reach: MoveRange, cell: int
) -> list[Step]:
    """The path, found backwards. `wanted` are the facings that allow the next step."""
    faced, steps, wanted = reach.faced, [], ANY_FACING
    while cost := next(
        n for n, by in enumerate(faced) if any(wanted >> f & by[f] >> cell & 1 for f in range(4))
    ):
        forward = (
            (f, QUARTER_TURNS[f], squares.ahead(1 << cell, f ^ 2, reach.clear) & faced[cost - 1][f])
            for f in range(4)
        )
        beside = squares.around(1 << cell, reach.clear) if cost > 1 else 0
        backward = ((f, 1 << f, beside & faced[cost - 2][f]) for f in range(4))
        ways = (way for some in (forward, backward) for way in some if way[1] & wanted and way[2])
        if way := next(ways, None):
            facing, free, before = way
            steps.append(Step(cell, facing, cost, free))
            cell, wanted = _straightest(squares, cell, before), 1 << facing
        elif wanted != ANY_FACING:
            wanted = ANY_FACING
        else:
            steps.append(Step(cell, figure.facing, cost, 1 << figure.facing))
            break
    return steps[::-1]


class Distances:
    """Walking distances to the nearest of some squares, through doors and past models."""

    def __init__(self, squares: Squares, goals: int, floor: int) -> None:
        self.rings = [goals]
        """For each distance, the squares that are no further."""
        while (wider := goals | squares.around(goals, floor) & floor) != goals:
            self.rings.append(goals := wider)

    def distance(self, mask: int) -> int:
        """Steps from the goals to the nearest square in `mask`, or one more than the furthest."""
        return bisect_left(self.rings, True, key=lambda ring: ring & mask != 0)

    def nearest(self, mask: int) -> int:
        """Those squares of a mask that are nearest."""
        distance = self.distance(mask)
        return self.rings[distance] & mask if distance < len(self.rings) else 0


_walk = lru_cache(maxsize=32)(Distances)


def distances_to(position: Position, goals: int) -> Distances:
    """The walking distances to some squares, on the sections that have been laid."""
    floor = position.terrain.known & ~position.context.marker & ~position.ship.entry
    return _walk(position.squares, goals, floor | position.context.entry_points)
