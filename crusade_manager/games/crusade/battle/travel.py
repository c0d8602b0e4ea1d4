"""Carrying out a move: the doors, the reveals and the free attacks on the way."""

from math import dist

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import Route
from crusade_manager.battle.geometry.footprints import spans_in
from crusade_manager.games.crusade.battle import choices, fighting, harm, hiding, trails
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import Figure, Trail
from crusade_manager.games.crusade.battle.trails import Passing, Place
from crusade_manager.games.crusade.designer.fights import FightConditions

_GUARD = FightConditions(guard=True)


def travel(position: Position, figure: Figure, route: Route, target: Figure | None = None) -> bool:
    """Make one leg of a move. False if the figure was stopped on the way.

    `target` is the enemy that it charges, whose zone of control does not count.
    """
    activation = figure.activation
    mark_moved(position, figure)
    passings = trails.passings(position, figure, route, activation.trail, target)
    before, activation.trail = activation.trail, trails.extended(activation.trail, route)
    activation.travelled += route.cost
    arrives = _walk(position, figure, route, before, passings)
    if arrives:
        open_doors(position, route)
        _put_down(position, figure, route.end, route.height)
    if other := figure.host or figure.latcher:
        position.place_near(position[other], figure.at, figure.height)
    hiding.reveal_after_move(position, figure)
    return arrives and not figure.health.out and not activation.over


def mark_moved(position: Position, figure: Figure) -> None:
    """Note that a figure has moved, which ends a latch that does not hold fast."""
    figure.used += ("moved",)
    if figure.host and not position.rules.latch_holds_fast:
        harm.unlatch(position, figure)


def _walk(
    position: Position, figure: Figure, route: Route, before: Trail, passings: list[Passing]
) -> bool:
    """Take a figure from place to place, if anything can happen on the way. False if it stops."""
    watched = hiding.watched_by(position, figure)
    if not (passings or watched):
        return True
    terrain, last, walked = position.terrain, figure.at, trails.length_of(position, before)
    close = [foe for foe in watched if route.passes(foe.at) <= terrain.inch_apart]
    doors = any(terrain.features[index].kind == "door" for index in route.crosses)
    spacing = trails.SPACING if passings or close or doors else 1
    for place in trails.places_along(position, figure.activation.trail, spacing):
        if place.along <= walked:
            continue
        if doors:
            open_doors(position, route, (last, place.at))
        last, seen = place.at, watched
        if place.along % 1:  # Sight is checked at each inch, and nearness everywhere.
            seen = close and [foe for foe in close if dist(foe.at, last) <= terrain.inch_apart]
        if seen and not _look_round(position, figure, place, seen):
            return False
        for passing in passings:
            if passing.past == place and not _gets_past(position, figure, passing):
                return False
    return True


def open_doors(position: Position, route: Route, step: tuple[Point, Point] | None = None) -> None:
    """Open the shut doors of a route, or those that one step of it crosses."""
    for index in route.crosses:
        door = position.terrain.features[index]
        if door.kind == "door" and not door.open and (not step or spans_in(door, *step)):
            position.change_board(position.state.changes.swing(index))


def _put_down(position: Position, figure: Figure, at: Point, height: float) -> None:
    if position.room_for(figure, at, height):
        position.put(figure, at, height)
    else:
        position.place_near(figure, at, height)


def _look_round(position: Position, figure: Figure, place: Place, foes: list[Figure]) -> bool:
    """Reveal whoever is seen at or from a place on the way. False if the figure stops there.

    A blip does, and so does a figure that an ambush floors or shifts. The rest of the leg is
    then not spent.
    """
    activation, spot = figure.activation, (place.at, place.height)
    position.put(figure, *spot)
    found = hiding.exposed(position, figure, foes)
    if not (found and _may_stand(position, figure)):
        return True
    trail, was_down, was_blip = activation.trail, figure.health.down, figure.is_blip
    rest = trails.length_of(position, trail) - place.along
    activation.trail = (*trail[: place.turns], spot)
    activation.left, activation.travelled = activation.left + rest, activation.travelled - rest
    for hider in found:
        hiding.reveal(position, hider)
    floored = figure.health.out or (figure.health.down and not was_down)
    if floored or figure.is_blip != was_blip or (figure.at, figure.height) != spot:
        return False
    activation.trail = trail
    activation.left, activation.travelled = activation.left - rest, activation.travelled + rest
    return True


def _may_stand(position: Position, figure: Figure) -> bool:
    """Whether a figure on the move could stop where it is: not on a friend, nor in the air."""
    if position.profile(figure).flies and position.building_of(figure) is not None:
        return False
    free = position.terrain.ground.free(figure.at, height=figure.height)
    return free and position.room_for(figure, figure.at, figure.height)


def _gets_past(position: Position, passer: Figure, passing: Passing) -> bool:
    """Offer a guard its free attack, and say whether the passer may go on."""
    guard = passing.guard
    if not trails.has_zone(position, guard):
        return True
    _put_down(position, passer, passing.nearest.at, passing.nearest.height)
    chances = fighting.fight_odds(position, guard, passer, _GUARD)
    prompt = f"Does {guard.name} attack {passer.name} as it passes?"
    pays = fighting.gain(guard, passer, chances) > 0
    attacks = choices.confirm(
        position, guard, prompt, pays, "reactions", lambda yes: chances.odds or None if yes else ()
    )
    return not attacks or attack_in_passing(position, guard, passer)


def attack_in_passing(position: Position, guard: Figure, passer: Figure) -> bool:
    """Resolve a guard's free attack, and say whether the passer may go on."""
    was_down = passer.health.down
    position.say(passer, "passes within reach of {}.", guard.name)
    fighting.fight(position, guard, passer, _GUARD)
    if passer.health.out or (passer.health.down and not was_down):
        passer.activation.clear_follow_ups()
        return False
    return True
