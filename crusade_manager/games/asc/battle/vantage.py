"""The standard bot's choice of ground: where to attack from, and where to shelter."""

from collections.abc import Iterator, Sequence

from crusade_manager.battle.orders import Order
from crusade_manager.games.asc.battle.aiming import Quarry, aspect_of, quarry_for, target_of
from crusade_manager.games.asc.battle.instincts import PRESSING_ON, fight_gain, kills, worth
from crusade_manager.games.asc.battle.limits import can_ready, squares_left
from crusade_manager.games.asc.battle.paths import Reach, reach
from crusade_manager.games.asc.battle.plans import LEAP_RANGE, possible, step_squares
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import Action, Figure, Organ
from crusade_manager.games.asc.combat.shooting import Shot
from crusade_manager.games.asc.ship import cells_in, mask_of

_NEAR = 12
_TARGETS = 4
_WORTH_A_MOVE = 0.1
_A_LEAP = 0.3


def vantage(
    pos: Position, figure: Figure, action: Action, pieces: Sequence[Figure | Organ], now: float
) -> Order | None:
    """A move to a square from which an attack on a near piece is worth more than `now`."""
    found = reach(pos, figure, action, squares_left(pos, figure, action))
    found = found._replace(stops=found.stops & ~pos.terms.berths)
    gain, goal = max(openings(pos, figure, action, pieces, found, now), default=(0.0, 0))
    order = Order("move", figure.id, at=pos.ship.point(goal))
    return order if gain > now + _WORTH_A_MOVE and possible(pos, figure, action, order) else None


def openings(
    pos: Position,
    figure: Figure,
    action: Action,
    pieces: Sequence[Figure | Organ],
    found: Reach,
    now: float,
) -> Iterator[tuple[float, int]]:
    """Squares in reach from which to attack one of the nearest pieces, each after its worth."""
    gaps = ((pos.squares.gap(figure.cell, piece.cell), piece.id, piece) for piece in pieces)
    near = sorted(row for row in gaps if row[0] <= _NEAR)[:_TARGETS]
    for *_, piece in near if len(found.layers) > 1 else ():
        quarry = quarry_for(pos, piece)
        yield from (row for row in _to_fight(pos, figure, found, quarry) if row[0] > now)
        yield from _to_shoot(pos, figure, action, found, quarry, now + _WORTH_A_MOVE)


def _to_fight(
    pos: Position, figure: Figure, found: Reach, quarry: Quarry
) -> Iterator[tuple[float, int]]:
    """Each square beside the quarry that leaves a square of movement for the attack."""
    kit, foe = pos.kit(figure), quarry.figure
    beside = pos.squares.around(mask_of(quarry.squares), found.clear) & found.stops
    for cell in cells_in(beside & found.layers[-2]) if "leap" not in kit.traits else ():
        if foe:
            aspect = aspect_of(pos, foe, foe.cell, cell)
            gain = PRESSING_ON * fight_gain(kit, pos.kit(foe), aspect, foe.prone)
        else:
            gain = worth(pos, quarry) * kills(Shot(kit.fighter.roll), target_of(pos, quarry))
        yield gain - 0.02 * found.cost(cell), cell


def _to_shoot(
    pos: Position, figure: Figure, action: Action, found: Reach, quarry: Quarry, least: float
) -> Iterator[tuple[float, int]]:
    """The nearest square with a line to the quarry, while the shots left are worth `least`."""
    kit, target, there = pos.kit(figure), target_of(pos, quarry), quarry.squares[0]
    firing = squares_left(pos, figure, action, True)
    for cost in range(1, len(found.layers)):
        shots = [(gun, max(firing - cost, 0) // gun.cost) for gun in kit.snap.values()]
        shots += [(gun, 1) for gun in kit.aimed.values() if can_ready(action, cost)]
        chances = [
            (1 - (1 - kills(gun.shot, target)) ** count, gun.reach)
            for gun, count in shots
            if gun.shot and gun.magazine not in figure.empty
        ]
        if quarry.figure and "leap" in kit.traits and can_ready(action, cost):
            chances.append((_A_LEAP, LEAP_RANGE))
        chance, most = max(chances, default=(0.0, 0))
        if (gain := chance * worth(pos, quarry)) <= least:
            return
        for cell in cells_in(found.stops & found.layers[cost] & ~found.layers[cost - 1]):
            if pos.clear(cell, there) and pos.squares.gap(cell, there) <= most:
                yield gain, cell
                return


def shelter(pos: Position, figure: Figure, action: Action) -> Order | None:
    """Cover from every enemy with a gun that has a line to it, if there is any beside it."""
    profile = pos.kit(figure).profile
    if profile.in_cover <= profile.exposed or not figure.cell:
        return None
    guns = [f.cell for f in pos.foes(figure) if pos.kit(f).aimed and pos.clear(f.cell, figure.cell)]
    for cell in cells_in(step_squares(pos, figure, action, "cover")) if guns else ():
        order = Order("cover", figure.id, at=pos.ship.point(cell))
        if not any(pos.clear(gun, cell) for gun in guns) and possible(pos, figure, action, order):
            return order
    return None
