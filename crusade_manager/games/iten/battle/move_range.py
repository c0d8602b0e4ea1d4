"""Where a piece can go: on foot, by jump pack, up a wall or on wheels."""

from functools import lru_cache
from itertools import islice, pairwise
from math import dist, hypot, inf
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Feature, Point
from crusade_manager.battle.geometry import Disc, Grid, MoveQuery, Mover, Route
from crusade_manager.battle.geometry.facing import bearing
from crusade_manager.battle.geometry.footprints import footprint_of
from crusade_manager.battle.geometry.shapes import off_line
from crusade_manager.battle.geometry.structs import SLACK
from crusade_manager.games.iten.battle.places import points_around
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.state import Figure

SOFT_COST, HARD_COST = 1, 3
HATCH_COST, LADDER_COST = 2, 3
LEVITATION = 12
LOOK_AHEAD = 4
LANE_WIDTH = 0.75
Gait = Literal["walk", "run", "free", "fly", "drive"]
_STRAIGHT_ON = 10
"""Degrees either side of a vehicle's heading that need no steering."""


class Way(Struct, frozen=True, gc=False):
    """A legal route, and the manner in which the piece goes along it."""

    route: Route
    manner: Literal["move", "jump", "climb", "levitate"] = "move"


@lru_cache(maxsize=64)
def mover_for(gait: Gait, radius: float, on_grid: bool) -> Mover:
    """What terrain costs and bars for a base of this size at this gait."""
    mover = Mover(radius=radius, door=HATCH_COST, ladder=LADDER_COST, step=0) if on_grid else None
    mover = mover or Mover(radius=radius)
    if gait == "fly":
        return replace(mover, flies=True)
    if gait == "drive":
        return replace(mover, step=0, door=None, ladder=None, shuns=("hard", "building"))
    if gait == "free":
        return mover
    if gait == "run":
        return replace(mover, soft=SOFT_COST, step=0, shuns=("hard", "building"))
    return replace(mover, soft=SOFT_COST, hard=HARD_COST, wall=HARD_COST, building=HARD_COST)


def move_left(position: Position, figure: Figure) -> float:
    """The inches left of a piece's move this turn. A vehicle's move is flat out."""
    card = position.cards[figure.card]
    if figure.fixed or "engine" in figure.faults:
        return 0
    inches: float = 2 * card.vehicle.move if card.vehicle else card.profile.move
    if figure.spells and position.affected_by(figure, "feet-of-lead"):
        inches -= HARD_COST
    left = (inches / 2 if figure.gasping else inches) - figure.spent
    return left if left >= 0 else 0


class MoveRange:
    """Where one piece can go with a move of up to `limit`. Each way that it gives is legal."""

    def __init__(
        self, position: Position, figure: Figure, limit: float | None = None, gait: Gait = "walk"
    ) -> None:
        self.position, self.figure = position, figure
        self.card = card = position.cards[figure.card]
        self.limit = limit = move_left(position, figure) if limit is None else limit
        self.start = start = position.spot(figure)
        self.jumps = gait == "walk" and "jump-pack" in card.unit.effects
        spells = bool(figure.spells) and gait == "walk"
        self.levitates = spells and position.affected_by(figure, "levitate")
        self.climbs = "inhuman-climber" in card.unit.effects
        if card.vehicle:
            gait = "fly" if card.vehicle.chassis == "skimmer" else "drive"
        elif spells and position.affected_by(figure, "feet-of-lead"):
            gait = "free"
        self.mover = mover_for(gait, card.radius, position.on_grid)
        self.cost_here = 0.0
        for index in () if figure.height else position.ground.cover_at(start):
            self.cost_here = max(self.cost_here, self.mover.toll(position.ground.features[index]))
        far = limit * 1.5 + 4 if position.on_grid else limit + 2.6
        self.near: list[Figure] = []
        self._near_foes: list[Figure] = []
        for other in position.figures:
            if other.at and dist(start, other.at) < far and other is not figure:
                self.near.append(other)
                if other.side != figure.side:
                    self._near_foes.append(other)
        self._ways: dict[tuple[Point, float, bool], Way | None] = {}
        self._contacts: dict[tuple[Disc, float, bool], tuple[int, Way]] = {}
        """The way into contact with a base, after the number of places that failed before it."""
        self._discs: dict[float, tuple[list[Disc], list[Disc]]] = {}

    def discs(self, height: float) -> tuple[list[Disc], list[Disc]]:
        """The bases on a level that the piece may pass through, and those that it must go round."""
        if height not in self._discs:
            taken, avoid = self._discs[height] = [], []
            cards, side, walks = self.position.cards, self.figure.side, not self.mover.flies
            for other in self.near:
                if other.at and other.height == height:
                    (x, y), card = other.at, cards[other.card]
                    if walks and (other.side != side or card.vehicle):
                        avoid.append((x, y, card.radius))
                    else:
                        taken.append((x, y, card.radius))
        return self._discs[height]

    def to(self, goal: Point, height: float = 0, charging: bool = False) -> Way | None:
        """The way to a point, or None if there is none. Only a charge may end in contact."""
        key = goal, height, charging
        if key in self._ways:
            return self._ways[key]
        way = self._ways[key] = self._way(goal, height, charging)
        return way

    def _way(self, goal: Point, height: float, charging: bool) -> Way | None:
        if not self.may_end(goal, height, charging):
            return None
        if route := self._route(goal, height, self.mover):
            return Way(route) if not self.card.vehicle or self._drivable(route) else None
        if self.card.vehicle:
            return None
        if self.position.state.lanes and (route := self._by_lane(goal, height)):
            return Way(route)
        if (self.climbs or self.levitates) and (way := self._over(goal, height)):
            return way
        if self.jumps and (route := self._route(goal, height, self._as("fly"))):
            return Way(route, "jump")
        return None

    def may_end(self, goal: Point, height: float, charging: bool = False) -> bool:
        """Whether a move may end at a point.

        Only a charge ends in contact, and nobody goes nearer to what it has fled from.
        """
        position, figure = self.position, self.figure
        terror = position.figure(figure.fled_from).at if figure.fled_from else None
        if terror and dist(goal, terror) < dist(self.start, terror) - SLACK:
            return False
        foes = self._near_foes
        return charging or not (foes and position.foes_at(figure, goal, height, foes))

    def contact(
        self, base: Disc, height: float = 0, charging: bool = True, tries: int = 12
    ) -> Way | None:
        """The way to the nearest place in contact with a base, of the first so many.

        A real table has no ways, since the players measure there.
        """
        if not self.position.has_board:
            return None
        if known := self._contacts.get((base, height, charging)):
            return known[1] if known[0] < tries else None
        ground, limit = self.position.ground, self.limit
        if not (self.jumps or self.climbs or self.levitates or self.position.state.lanes):
            limit -= self.cost_here
        gap = ground.gap(self.start, base[:2], base[2] + self.card.radius)
        if gap > limit + (1 if self.position.on_grid else 0.1):
            return None
        taken, avoid = self.discs(height)
        places = ground.places_touching(base, self.start, self.mover, taken + avoid, height)
        for failed, at in enumerate(islice(places, tries)):
            if way := self.to(at, height, charging):
                self._contacts[base, height, charging] = failed, way
                return way
        return None

    def toward(self, goal: Point, height: float = 0, short: float = 0) -> Way | None:
        """The way that gets as near as it can to a goal, stopping `short` of it."""
        taken, avoid = self.discs(self.figure.height)
        start, limit, mover = self.start, self.limit, self._as("fly") if self.jumps else self.mover
        if not (self.position.on_grid or self.figure.height):
            goal, height, short = self._waypoint(goal) or (goal, height, short)
        while limit > 0.4:
            move = MoveQuery(start, goal, mover, limit, taken, avoid, self.figure.height, height)
            route = self.position.ground.toward(move, short)
            if route is None:
                return None
            plain = not (self.jumps or self.card.vehicle or route.heights[-1] or self.figure.height)
            # A winding way that was found for a shorter move may not be found for the whole one.
            plain = plain and (limit == self.limit or len(route.points) == 2)
            if plain and self.may_end(end := route.points[-1], 0):
                return self._ways.setdefault((end, 0, False), Way(route))
            if not plain and (way := self.to(route.end, route.height)):
                return way
            limit = min(limit, route.cost) - 1
        return None

    def approach(self, other: Figure) -> Way | None:
        """The way that gets as near as it can to another piece, without touching it."""
        return self.toward(self.position.spot(other), other.height)

    def _waypoint(self, goal: Point) -> tuple[Point, float, float] | None:
        """Open ground a little beyond its move toward a distant goal, which is quicker to plan."""
        (x, y), ground = self.start, self.position.ground
        part = (self.limit + LOOK_AHEAD) / (dist(self.start, goal) or 1)
        at = x + (goal[0] - x) * part, y + (goal[1] - y) * part
        usable = part < 0.8 and not ground.cover_at(at) and ground.free(at, self.mover)
        return (at, 0, 0) if usable else None

    def spots(self, height: float = 0) -> tuple[Point, ...]:
        """The legal places on one level, for a menu."""
        position, ground = self.position, self.position.ground
        if isinstance(ground, Grid) and not (
            self.jumps or self.card.vehicle or position.state.lanes
        ):
            found = ground.reach(self.start, self.limit, self.mover, *self.discs(0))
            return tuple(at for at in found if self.may_end(at, 0))
        points = points_around(position, self.start, self.limit, self.spacing)
        if height:
            points = (at for at in points if height in ground.surfaces(at))
        here = self.start if height == self.figure.height else None
        return tuple(at for at in points if at != here and self.to(at, height))

    @property
    def spacing(self) -> float:
        """The distance between the places that `spots` samples."""
        return 1 if self.limit <= 9 or self.position.on_grid else 1.5

    def _as(self, gait: Gait) -> Mover:
        return mover_for(gait, self.card.radius, self.position.on_grid)

    def _route(self, goal: Point, height: float, mover: Mover) -> Route | None:
        taken, avoid = self.discs(height)
        heights = self.figure.height, height
        move = MoveQuery(self.start, goal, mover, self.limit, taken, avoid, *heights)
        return self.position.ground.route(move)

    def _by_lane(self, goal: Point, height: float) -> Route | None:
        """A way that meets cover only along a Path of Light."""
        position = self.position
        route = self._route(goal, height, self._as("free"))
        if route is None or position.immune_to_powers(self.figure):
            return None
        toll = 0.0
        for feature in (position.ground.features[index] for index in route.crosses):
            ends = [end for leg in _inside(route, feature) for end in leg]
            if not any(
                all(off_line(end, lane.start, lane.end) <= LANE_WIDTH for end in ends)
                for lane in position.state.lanes
            ):
                toll = max(toll, self.mover.toll(feature))
        return route if route.cost + toll <= self.limit + SLACK else None

    def _over(self, goal: Point, height: float) -> Way | None:
        """The way of a climber or a levitating psyker: straight up, across and down."""
        position, low = self.position, self.figure.height
        taken, avoid = self.discs(height)
        if position.on_grid or not position.ground.free(goal, self.mover, taken + avoid, height):
            return None
        across = dist(self.start, goal)
        route = Route((self.start, goal), (low, height), across, across)
        ends, top, toll = ((self.start, low), (goal, height)), max(low, height), 0.0
        for feature in position.ground.features:
            if across and not _inside(route, feature):
                continue
            stands_in = any(feature.holds(at) and level < feature.top for at, level in ends)
            if feature.kind == "pit" or (feature.kind == "building" and stands_in and across):
                return None
            if feature.kind in ("wall", "building") and across:
                top = max(top, feature.top)
            elif stands_in:
                toll = max(toll, self.mover.toll(feature))
        climb = 2 * top - low - height
        floats = self.levitates and climb <= LEVITATION
        cost = across + toll + (0 if floats else climb if self.climbs else inf)
        if cost > self.limit + SLACK:
            return None
        route = replace(route, length=hypot(across, height - low), cost=cost)
        return Way(route, "levitate" if floats else "climb")

    def _drivable(self, route: Route) -> bool:
        """Whether a vehicle can follow a route, given soft cover and its faults."""
        vehicle, ground = self.figure, self.position.ground
        if route.height:
            return False
        if self.mover.flies:
            slowed = inf if ground.cover_at(route.end) else 0
        else:
            soft = (ground.features[n] for n in route.crosses if ground.features[n].cover == "soft")
            slowed = sum(dist(*leg) for feature in soft for leg in _inside(route, feature))
        swing = (bearing(self.start, route.end) - vehicle.facing + 180) % 360 - 180
        barred = {
            "left": -180 + _STRAIGHT_ON < swing < -_STRAIGHT_ON,
            "right": _STRAIGHT_ON < swing < 180 - _STRAIGHT_ON,
            "forwards": abs(swing) <= 90,
            "backwards": abs(swing) > 90,
        }
        if any(barred.get(fault) for fault in vehicle.faults):
            return False
        return route.cost + slowed <= self.limit + SLACK


def move_range(
    position: Position, figure: Figure, limit: float | None = None, gait: Gait = "walk"
) -> MoveRange:
    """A `MoveRange` that is kept until an order is given, so that no way is worked out twice."""
    return position.cached(MoveRange, figure, limit, gait)


def _inside(route: Route, feature: Feature) -> list[tuple[Point, Point]]:
    """The parts of a route that lie in a feature."""
    parts = []
    for (x, y), (bx, by) in pairwise(route.points):
        dx, dy = bx - x, by - y
        for span in footprint_of(feature).spans(x, y, dx, dy):
            start, end = ((x + dx * part, y + dy * part) for part in span)
            parts.append((start, end))
    return parts
