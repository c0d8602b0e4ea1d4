"""Where a move may go: along the ground, up a wall or through the air."""

from math import dist

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import Disc, MoveQuery, Mover, Route
from crusade_manager.battle.geometry.footprints import spans_in
from crusade_manager.battle.orders import Order
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import SLACK, Figure, Trail

SHORTEST_LEG = 0.1


class MoveRange(Struct, frozen=True):
    """How far a leg of a move may go, and how. It serves for any goal."""

    allowance: float
    trail: Trail
    """The move before this leg, or nothing for a new move."""
    open_buildings: tuple[int, ...]
    mover: Mover
    avoid: tuple[Disc, ...]
    """The bases of the enemies within reach, which it cannot walk through."""


def height_in(order: Order, figure: Figure) -> float:
    """The level that an order names, or else the figure's own. Negative if it is not a number."""
    if not order.option:
        return figure.height
    number = len(order.option) < 8 and order.option.replace(".", "", 1).isdecimal()
    return float(order.option) if number else -1


def why_held(position: Position, figure: Figure) -> str:
    """Why a figure cannot move at all, or ""."""
    if "planted" in figure.used:
        return "it stood still to fire"
    other, fast = position.figure(figure.host or figure.latcher), position.rules.latch_holds_fast
    if other and fast and position.profile(other).size >= position.profile(figure).size:
        return "it is latched to a model that it cannot drag"
    return ""


def range_of(position: Position, figure: Figure, allowance: float, trail: Trail = ()) -> MoveRange:
    """The range of a new move, or of the next leg of the one that has left `trail`."""
    at, height, team, far = figure.at, figure.height, figure.team, allowance + 1
    avoid = tuple([
        (*f.at, 0.5)
        for f in position.figures
        if f.team != team and dist(f.at, at) < far and not f.health.out and f.height == height
    ])  # fmt: skip
    start = replace(figure, at=trail[0][0], height=trail[0][1]) if trail else figure
    buildings = position.buildings_open_to(start)
    if trail and (within := position.building_of(figure)) is not None and within not in buildings:
        buildings += (within,)
    return MoveRange(allowance, trail, buildings, position.mover(figure, buildings), avoid)


def route_to(
    position: Position, figure: Figure, goal: tuple[Point, float], leg: MoveRange
) -> Route | None:
    """The way to a place, if it is legal."""
    (at, height), terrain, mover = goal, position.terrain, leg.mover
    if not (dist(figure.at, at) <= leg.allowance + SLACK or terrain.grid):
        return None
    if not position.room_for(figure, at, height):
        return None
    if mover.flies or height != figure.height:
        out_of, into = position.building_of(figure), terrain.building_at(at, height)
        sealed = position.is_sealed(figure, into)
        if into != out_of and (sealed or terrain.is_bunker(out_of)):
            if sealed and into not in leg.open_buildings:
                return None
            mover = position.mover(figure, leg.open_buildings, grounded=True)
        elif not mover.flies and _needs_no_ladder(position, figure, into):
            route = _climb(position, figure, goal, leg.open_buildings)
            fits = route.cost <= leg.allowance + SLACK and terrain.ground.free(at, height=height)
            return route if fits else None
    paid = _tolls_paid(position, figure, leg)
    move = MoveQuery(
        figure.at, at, mover, leg.allowance + paid, (), leg.avoid, figure.height, height
    )
    way = terrain.route(move, position.has(figure, "trot"))
    return replace(way, cost=way.cost - paid) if way and paid else way


def _tolls_paid(position: Position, figure: Figure, leg: MoveRange) -> float:
    """The toll for the low walls and water where the last leg stopped. It is not due twice."""
    if not leg.trail or leg.mover.flies or figure.height or position.terrain.grid:
        return 0
    slow = (f for f in position.terrain.features if f.kind in ("wall", "water") and f.low)
    return sum(leg.mover.toll(feature) for feature in slow if feature.holds(figure.at))


def _needs_no_ladder(position: Position, figure: Figure, building: int | None) -> bool:
    """Whether a figure has Climb, or is on the roof of the building that it would go into."""
    over = building is not None and position.terrain.features[building].holds(figure.at)
    return position.profile(figure).climbs or (over and position.building_of(figure) is None)


def _climb(
    position: Position, figure: Figure, goal: tuple[Point, float], open_buildings: tuple[int, ...]
) -> Route:
    """The straight way to another level. It goes over the top of each tall wall, and of each
    building that is not open to the figure, which it may so enter by the roof.
    """
    (x, y), ((to_x, to_y), height) = figure.at, goal
    top = max(figure.height, height)
    parts: list[float] = []
    for index, feature in enumerate(position.terrain.features):
        solid = feature.kind in ("wall", "building") and not feature.low
        above = (solid or feature.kind == "catwalk") and feature.top > min(figure.height, height)
        if above and (spans := spans_in(feature, figure.at, goal[0])):
            parts += spans[0][0], spans[-1][1]
            if solid and index not in open_buildings:
                top = max(top, feature.top)
    up, down = (
        (x + (to_x - x) * part, y + (to_y - y) * part)
        for part in (min(parts, default=0), max(parts, default=0))
    )
    cost = dist(figure.at, goal[0]) + 2 * top - figure.height - height
    heights = (figure.height, figure.height, top, top, height, height)
    return Route((figure.at, up, up, down, down, goal[0]), heights, cost, cost)


def points_near(position: Position, at: Point, radius: float) -> tuple[list[Point], float]:
    """Points round a place, for a menu, and how far apart they are."""
    step = min(radius, 1) if radius <= 3 else 1.5 if radius <= 7 else radius / 4
    return points_around(position, at, radius, step), step


def points_around(position: Position, at: Point, radius: float, step: float) -> list[Point]:
    """The points of the board within a radius of a place, `step` apart."""
    span, ground = range(-int(radius / step), int(radius / step) + 1), position.terrain.ground
    points = (ground.snap((at[0] + x * step, at[1] + y * step)) for y in span for x in span)
    return [p for p in points if dist(p, at) <= radius + 0.01 and ground.inside(p)]


def levels_near(position: Position, figure: Figure, radius: float) -> list[float]:
    """The heights of the ground and of the floors within a radius."""
    near = (hs for feature, hs in position.terrain.raised if feature.holds(figure.at, radius))
    return sorted({0, *(height for heights in near for height in heights)})


def level_name(height: float) -> str:
    return f'the {height:g}" level' if height else "the ground"
