"""Where a knockback or a throw takes a model, and what lies there."""

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry.facing import ahead, bearing, square_ahead, turn
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.designer.fights import Throw

_WAYS = (
    "Up",
    "Up and right",
    "Right",
    "Down and right",
    "Down",
    "Down and left",
    "Left",
    "Up and left",
)
"""The eight facings, as the board is drawn."""


def pushed_to(position: Position, figure: Figure, facing: float) -> Point | None:
    """Where a knockback takes a figure, which may be thin air. None if something is in the way."""
    terrain, at = position.terrain, figure.at
    to = square_ahead(at, facing) if terrain.grid else terrain.ground.snap(ahead(at, facing, 1))
    ground, height = terrain.ground, figure.height
    if not ground.inside(to, 0.45) or not position.room_for(figure, to, height):
        return None
    sight = ground.sight(at, to, height, height)
    if sight is None or ground.cover_at(to, height) not in ((), ground.cover_at(at, height)):
        return None
    if terrain.building_at(to, height) != position.building_of(figure):
        return None
    if height or pit_at(position, to):
        return to
    walled = any(f.kind == "wall" and f.holds(to, 0.45) for f in terrain.features)
    return to if ground.free(to) and not walled else None


def is_blocked(position: Position, figure: Figure, origin: Point) -> bool:
    """Whether a knockback away from a point would drive a figure into something."""
    return pushed_to(position, figure, bearing(origin, figure.at)) is None


def pit_at(position: Position, at: Point) -> float:
    """The depth of the pit at a point, or 0."""
    return next((f.top for f in position.terrain.features if f.kind == "pit" and f.holds(at)), 0)


def throws(position: Position, thrower: Figure, victim: Figure) -> tuple[Throw, ...]:
    """The ways in which a figure could throw its opponent, the most harmful first.

    It has none without Throw, and none leads back into the thrower itself.
    """
    if not position.has(thrower, "throw"):
        return ()
    back, ground = bearing(thrower.at, victim.at), position.terrain.ground
    ways = {45.0 * n: name for n, name in enumerate(_WAYS)} | {back: "Straight back"}
    least = 1 if position.terrain.grid else 60
    ranked = []
    for facing, name in ways.items():
        if turn(facing, back + 180) >= least:
            to = pushed_to(position, victim, facing)
            if to is None:
                rank, name = 0, f"{name}, into something"
            elif victim.height not in ground.surfaces(to):
                rank, name = 1, f"{name}, over the edge"
            else:
                rank = 2
            ranked.append((rank, turn(facing, back), facing, name))
    return tuple(Throw(name, facing, rank == 0) for rank, _, facing, name in sorted(ranked))
