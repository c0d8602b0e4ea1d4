"""The standard bot's moves: into melee, to a good place to fire from, or towards a goal."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import MoveQuery
from crusade_manager.battle.geometry.facing import ahead, bearing
from crusade_manager.battle.offers import plan_if_legal
from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.games.crusade.battle import movement, trails
from crusade_manager.games.crusade.battle.bot.best_attack import (
    best_shot,
    close_shot_value,
    melee_value,
)
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.profiles import BARRAGE_FROM, CLOSE
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.designer.sight import RANGE_STEP

COVER = 0.05
"""The share of a model's worth that a turn in cover saves."""
PERIL = 0.15
"""How much of an enemy's likely charge it counts against standing within reach of it."""


def if_allowed(position: Position, figure: Figure, order: Order) -> Order | None:
    """The order, if the figure may be given it in its present activation."""
    request = OrderRequest(figure.side, figure.activation.kind, figure.id)
    return order if plan_if_legal(position, request, order) else None


def best_move(
    position: Position, figure: Figure, foes: Sequence[Figure], value: float
) -> Order | None:
    """A move that is better than standing still for an attack worth `value`."""
    profile, activation = position.profile(figure), figure.activation
    foe = foes[0]
    kept = (n for n in profile.guns if figure.faults.get(n) != "lost")
    guns = [n for n in kept if (profile.weapons[n].range or 9) > 1]
    shot = close_shot_value(position, figure, foe, guns)
    blow = melee_value(position, figure, foe)
    if not value and not activation.moves and blow < shot and any(n in figure.faults for n in guns):
        return None
    if "mindless" in profile.abilities or not guns or blow > 1.5 * shot:
        if "mindless" not in profile.abilities and len(foes) > 1 and blow <= 0:
            foe = max(
                foes[:4],
                key=lambda f: melee_value(position, figure, f) - position.gap(figure, f) / 3,
            )
        lurks = figure.hidden and "ambush" in profile.abilities and position.state.turn == 1
        waits = lurks or (not activation.moves and value > 0.3 * blow and value > 0)
        return None if waits else close_on(position, figure, foe)
    return _firing_place(position, figure, foes, guns, value, shot)


def _firing_place(
    position: Position,
    figure: Figure,
    foes: Sequence[Figure],
    guns: list[int],
    now: float,
    close: float,
) -> Order | None:
    """A move to a better place to fire from, given a shot's value `now` and at `close` range."""
    activation, profile, terrain = figure.activation, position.profile(figure), position.terrain
    foe = next((f for f in foes if not f.hidden), foes[0])
    weapon = profile.weapons[guns[0]]
    ideal = min(weapon.range or 99, RANGE_STEP) - 1.0
    if profile.two_fisted or "rapid-fire" in weapon.effects:
        ideal = CLOSE
    if "barrage" in weapon.effects:
        ideal = 2 * BARRAGE_FROM
    if foe.hidden:
        ideal = 1
    pull = (close + 0.02 * figure.worth) / 9
    shots_now = activation.actions
    shots_after = shots_now if activation.moves else shots_now - 1
    if not weapon.effects.isdisjoint(("load", "reload")):
        shots_now, shots_after = min(shots_now, 1), min(shots_after, 1)
    wants_cover = not profile.tall and any(position.profile(f).guns for f in foes[:3])
    charge = 1.5 * position.profile(foe).move + 1
    near = dist(figure.at, foe.at) < charge + activation.pace
    peril = PERIL * max(melee_value(position, foe, figure), 0) if near else 0

    def place_value(at: Point) -> float:
        cover = terrain.cover(foe.at, foe.height, at, 0) if wants_cover else ""
        away = dist(at, foe.at)
        safety = (0 if cover == "" else COVER * figure.worth) - (peril if away < charge else 0)
        return safety - pull * max(away - ideal, 0)

    if not activation.actions:
        now = best_shot(position, _moved(figure, figure.at), foes, guns, 1)[0]
    best = now * (shots_now + 0.7) + place_value(figure.at) + 0.01 * figure.worth
    ceiling = 1.8 * close * (shots_after + 0.7) + COVER * figure.worth
    if best >= ceiling:
        return None
    away = dist(figure.at, foe.at)
    places = [] if figure.height else terrain.ground.shelters(figure.at, activation.pace)
    places.sort(key=lambda at: abs(dist(at, foe.at) - ideal))
    places = [at for at in places[:5] if at != figure.at and position.room_for(figure, at, 0)][:3]
    step = min(activation.pace - 0.05, away - ideal)
    onward = terrain.ground.snap(ahead(figure.at, bearing(figure.at, foe.at), step))
    scored = []
    for at in (*places, onward) if step > 1 else places:
        shot = best_shot(position, _moved(figure, at), foes[:3], guns, 1)[0]
        scored.append((shot * (shots_after + 0.7) + place_value(at), at))
    for score, at in sorted(scored, reverse=True)[:3]:
        if score > best:
            if choice := _step_to(position, figure, at):
                return choice
            if at == onward:
                return close_on(position, figure, foe, ideal)
    closes = not now and (activation.actions or away > ideal)
    return close_on(position, figure, foe) if closes else None


def _moved(figure: Figure, at: Point) -> Figure:
    """A copy of a figure as it would be after a move, with an action to use."""
    return replace(figure, at=at, used=("moved",), activation=replace(figure.activation, actions=1))


def _step_to(position: Position, figure: Figure, at: Point) -> Order | None:
    """A move to a place on its own level, unless that would draw a free attack."""
    if at == figure.at or not position.terrain.ground.inside(at):
        return None
    leg = movement.range_of(position, figure, figure.activation.pace)
    route = movement.route_to(position, figure, (at, figure.height), leg)
    safe = route and not trails.passings(position, figure, route)
    return Order("move", figure.id, at=at) if safe else None


def close_on(position: Position, figure: Figure, foe: Figure, short: float = 1.05) -> Order | None:
    """A move towards an enemy, on whatever level, that stops `short` inches from it."""
    if foe.height != figure.height:
        return _change_level(position, figure, foe)
    return None if position.touching(figure, foe) else toward(position, figure, foe.at, short)


def toward(position: Position, figure: Figure, goal: Point, short: float) -> Order | None:
    """A move on the figure's own level towards a goal, that stops `short` inches from it."""
    terrain, pace = position.terrain, figure.activation.pace
    if pace < 1 or movement.why_held(position, figure):
        return None
    if not terrain.grid:
        step = min(pace - 0.05, dist(figure.at, goal) - short)
        at = terrain.ground.snap(ahead(figure.at, bearing(figure.at, goal), step))
        if step > 0.5 and (order := _step_to(position, figure, at)):
            return order
    leg = movement.range_of(position, figure, pace)
    taken = position.bases(figure.at, pace + 2, figure.height, figure)
    move = MoveQuery(
        figure.at, goal, leg.mover, pace, taken, leg.avoid, figure.height, figure.height
    )
    route = terrain.ground.toward(move, int(short) if terrain.grid else short)
    if route is None or route.length < 0.5:
        return None
    return if_allowed(position, figure, Order("move", figure.id, at=route.end))


def _change_level(position: Position, figure: Figure, foe: Figure) -> Order | None:
    """A move to an enemy's level: by flight or climbing, or else to the handiest ladder."""
    terrain, option = position.terrain, f"{foe.height:g}"
    for verb in ("move", "ladder", "scrabble", "hang", "jump"):
        near = foe.at if verb == "move" else figure.at
        places = terrain.ground.places_near(near, within=2.5, height=foe.height)
        for at in sorted(places, key=lambda at: dist(at, foe.at)):
            if order := if_allowed(position, figure, Order(verb, figure.id, at=at, option=option)):
                return order
    ladders = [terrain.features[n] for n in terrain.tall_ladders]
    ends = [f.middle for f in ladders if f.top >= foe.height and dist(f.middle, foe.at) < 10]
    goal = min(ends, key=lambda at: dist(at, foe.at), default=foe.at)
    return toward(position, figure, goal, 0)
