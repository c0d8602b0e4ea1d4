"""The places along a move, and the zones of control that it passes.

Everything is measured from where the move began, so it does not matter how many legs it has.
"""

from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import Route
from crusade_manager.battle.geometry.facing import bearing, turn
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import Figure, Trail

SPACING = 0.25
"""The inches between two places along a move."""
PAST = 0.3
"""A model has gone past a guard once it is so many inches farther from it than it has been."""
DIRECTLY = 30
"""The degrees round a guard that a model may go, and still be moving directly away."""


class Place(NamedTuple):
    """A point that a move goes through."""

    at: Point
    height: float
    along: float
    """The inches or squares since the move began."""
    turns: int
    """How many points of the trail come before it."""


class Passing(NamedTuple):
    """A move going past a guard."""

    guard: Figure
    past: Place
    """Where it is clear that the model is not stopping."""
    nearest: Place
    """Where the guard attacks."""


def extended(trail: Trail, route: Route) -> Trail:
    """A move's trail with one more leg."""
    leg = tuple(zip(route.points, route.heights, strict=True))
    return trail + leg[1:] if trail[-1:] == leg[:1] else trail + leg


def length_of(position: Position, trail: Trail) -> float:
    """The inches or squares that a trail covers."""
    if position.terrain.grid:
        return max(len(trail) - 1, 0)
    return sum(hypot(dist(a, b), up - low) for (a, low), (b, up) in pairwise(trail))


def places_along(position: Position, trail: Trail, spacing: float = SPACING) -> list[Place]:
    """Each square of a trail, or on a table its places `spacing` apart. None is between floors."""
    if position.terrain.grid:
        return [Place(at, height, n, n) for n, (at, height) in enumerate(trail)]
    places, start, along = [], 0.0, 0.0
    for turns, ((a, low), (b, up)) in enumerate(pairwise(trail), 1):
        length = hypot(dist(a, b), up - low)
        while along <= start + length:
            if length and low == up:
                part = (along - start) / length
                at = round(a[0] + (b[0] - a[0]) * part, 2), round(a[1] + (b[1] - a[1]) * part, 2)
                places.append(Place(at, low, along, turns))
            along += spacing
        start += length
    return places


def has_zone(position: Position, guard: Figure) -> bool:
    """Whether a figure is in a state to attack one that passes."""
    floored = guard.health.down and not position.rules.fights_when_down
    return not (guard.health.out or floored or guard.is_blip)


def passings(
    position: Position, figure: Figure, route: Route, trail: Trail = (), but: Figure | None = None
) -> list[Passing]:
    """The enemies that a leg goes past, in order. `trail` is the move before this leg.

    A blip is among them, since coming so near reveals it.
    """
    profile = position.profile(figure)
    if profile.flies or "slip-thru" in profile.abilities or figure.is_blip:
        return []
    # An earlier leg may have been in a zone, and stopped just short of going past.
    reach = position.terrain.inch_apart + (PAST + SPACING if trail else 0)
    at, team, far = figure.at, figure.team, route.length + reach
    guards = [
        foe
        for foe in position.figures
        if foe.team != team
        and dist(foe.at, at) <= far
        and not foe.health.out
        and route.passes(foe.at) <= reach
        and foe is not but
        and (foe.is_blip or has_zone(position, foe))
        and not any(position.touching(foe, f) for f in position.foes(foe) if f is not figure)
    ]
    if not guards:
        return []
    places, before = places_along(position, extended(trail, route)), length_of(position, trail)
    found = (_first_passing(position, guard, places) for guard in guards)
    return sorted((p for p in found if p and p.past.along > before), key=lambda p: p.past.along)


def _first_passing(position: Position, guard: Figure, places: list[Place]) -> Passing | None:
    """Where a move is in a guard's zone and then goes past, if it does."""
    nearest, least = None, 0.0
    for place in places:
        away = dist(place.at, guard.at)
        if nearest and away >= least + PAST:
            aside = turn(bearing(guard.at, nearest.at), bearing(guard.at, place.at))
            if nearest.along or aside > DIRECTLY:
                return Passing(guard, place, nearest)
            if away > position.terrain.inch_apart:
                nearest = None
        elif (nearest is None or away < least) and _in_zone(position, guard, place):
            nearest, least = place, away
    return None


def _in_zone(position: Position, guard: Figure, place: Place) -> bool:
    """Whether a place is within an inch of a guard, with no wall between."""
    terrain, (at, height, *_) = position.terrain, place
    return (
        dist(at, guard.at) <= terrain.inch_apart
        and height == guard.height
        and terrain.building_at(at, height) == position.building_of(guard)
        and terrain.cover(guard.at, height, at, height) is not None
    )
