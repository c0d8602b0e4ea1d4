"""The orders to take a tall ladder, to climb without one, to jump, and to hang and drop."""

from collections.abc import Iterator
from math import ceil, dist

from msgspec import Struct

from crusade_manager.battle.board import Point
from crusade_manager.battle.offers import if_legal, with_legal_spots
from crusade_manager.battle.order_fields import amount
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Source
from crusade_manager.core.errors import Refusal
from crusade_manager.games.crusade.battle import fields, harm, hiding, movement, odds, travel
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import ACTIVATIONS
from crusade_manager.games.crusade.battle.ruleset import Injury
from crusade_manager.games.crusade.battle.state import SLACK, Figure
from crusade_manager.games.crusade.battle.verbs import model_verb

LONGEST_LADDER = 6
SAFE_DROP = 3
"""A jump down of more inches is a fall. Hanging from the edge first takes as much off."""
AT_HAND = 2.0
"""How near the middle of a base must be to a ladder, or to where a climb or a drop ends."""
_LABELS = {
    "ladder": "Take the ladder",
    "scrabble": "Climb",
    "jump": "Jump",
    "hang": "Hang and drop",
}


class _Leap(Struct, frozen=True):
    """Where one of these orders takes a figure, and what lies between."""

    at: Point
    height: float
    rise: float
    gap: int = 0
    cost: float = 0
    drop: float = 0
    """How far it falls if the jump fails."""


def ladder_between(position: Position, figure: Figure, at: Point, height: float) -> Point | None:
    """The ladder that joins the figure's place to one on another level."""
    if 0 < abs(height - figure.height) <= LONGEST_LADDER:
        for index in position.terrain.tall_ladders:
            ladder = position.terrain.features[index]
            near = max(dist(ladder.middle, figure.at), dist(ladder.middle, at)) <= AT_HAND
            if near and max(height, figure.height) <= ladder.top:
                return ladder.middle
    return None


def gap_to(position: Position, figure: Figure, at: Point, height: float) -> int:
    """The inches of a straight line that have no floor at the level of a jump's start or top."""
    (x, y), length, surfaces = figure.at, dist(figure.at, at), position.terrain.ground.surfaces
    count, levels = max(int(length * 2), 1), {figure.height, max(height, figure.height)}
    parts = ((n + 0.5) / count for n in range(count))
    points = ((x + (at[0] - x) * part, y + (at[1] - y) * part) for part in parts)
    return round(sum(levels.isdisjoint(surfaces(point)) for point in points) * length / count)


def _declared(order: Order) -> _Leap:
    """The leap that the player has measured on a real table."""
    height, gap = amount(order, fields.HEIGHT), amount(order, fields.GAP)
    if order.verb == "jump":
        return _Leap((0, 0), 0, amount(order, fields.RISE), gap, gap, height)
    return _Leap((0, 0), 0, -height if order.verb == "hang" else height)


def _measured(position: Position, figure: Figure, order: Order) -> _Leap | None:
    """The leap to the order's place on the board, if the terrain allows it."""
    terrain, ground = position.terrain, position.terrain.ground
    if order.at is None or terrain.grid or not ground.inside(order.at):
        return None
    at, height = ground.snap(order.at), movement.height_in(order, figure)
    if height < 0 or not (ground.free(at, height=height) and position.room_for(figure, at, height)):
        return None
    rise, length = height - figure.height, dist(figure.at, at)
    into, out_of = terrain.building_at(at, height), position.building_of(figure)
    if order.verb == "ladder":
        ladder = ladder_between(position, figure, at, height)
        if ladder is None or (into is not None and not terrain.features[into].holds(ladder)):
            return None
        held = any(f.height == height and dist(f.at, ladder) <= 1.5 for f in position.foes(figure))
        sealed = into != out_of and position.is_sealed(figure, into)
        return None if held or sealed else _Leap(at, height, rise)
    if into is not None:
        return None
    if order.verb != "jump":
        right_way = rise > 0 if order.verb == "scrabble" else rise < 0
        return _Leap(at, height, rise) if right_way and length <= AT_HAND else None
    top = max(height, figure.height)
    if ground.sight(figure.at, at, top, top) is None or (rise > 0 and out_of is not None):
        return None
    gap = gap_to(position, figure, at, height)
    if not (gap or rise):
        return None
    cost = length + (-rise if -SAFE_DROP <= rise < 0 else 0)
    pits = (f.top for f, _ in terrain.raised if f.kind == "pit" and f.holds(figure.at, length))
    return _Leap(at, height, rise, gap, cost, figure.height or (0 if rise else next(pits, 0)))


def _may_try(position: Position, figure: Figure, verb: str) -> bool:
    climbs = verb in ("scrabble", "ladder")
    if movement.why_held(position, figure) or (climbs and position.has(figure, "trot")):
        return False
    return figure.activation.may_move or (verb == "jump" and figure.activation.left >= 1)


def _may_make(position: Position, figure: Figure, verb: str, leap: _Leap) -> bool:
    if not _may_try(position, figure, verb):
        return False
    if verb != "jump":
        return verb != "scrabble" or leap.rise <= position.rules.highest_climb
    activation = figure.activation
    allowance = max(activation.left, activation.pace if activation.may_move else 0)
    return leap.cost <= allowance + SLACK and leap.rise <= position.rules.highest_jump


def _plan_leap(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    verb, rules = order.verb, position.rules
    leap = _measured(position, figure, order) if position.has_board else _declared(order)
    if not (leap and _may_make(position, figure, verb, leap)):
        raise Refusal("it cannot get there that way")

    def roll(dice: Source) -> tuple[bool, Injury]:
        combatant, up = position.combatant(figure), ceil(leap.rise)
        if verb == "scrabble":
            return rules.climb(dice, combatant, up)
        if verb == "jump":
            return rules.jump(dice, combatant, leap.gap, max(up, 0), int(leap.drop), False)
        return True, Injury(combatant.health)

    def do(table: Table) -> None:
        activation = figure.activation
        if verb != "jump" or leap.cost > activation.left + SLACK or activation.left < 1:
            activation.start_move()
        goes_on = verb == "jump" and position.has_board
        activation.left = max(activation.left - max(leap.cost, 1), 0) if goes_on else 0
        activation.travelled += leap.cost or activation.pace
        if goes_on:
            activation.trail += ((figure.at, figure.height), (leap.at, leap.height))
        travel.mark_moved(position, figure)
        harm.unlatch(position, figure)
        _land(position, figure, verb, leap, *roll(position.dice(figure)))

    def preview() -> Preview:
        chances = odds.exactly(lambda dice: roll(dice)[0])
        return Preview(
            text=f'{leap.gap}" across.' if verb == "jump" else "It takes a whole move.",
            path=(figure.at, leap.at) if position.has_board else (),
            odds=tuple(("Makes it" if k else "Fails", chances[k]) for k in sorted(chances)[::-1]),
        )

    return PlannedOrder(do, preview)


def _land(
    position: Position, figure: Figure, verb: str, leap: _Leap, made: bool, injury: Injury
) -> None:
    """Put the figure where its roll leaves it, and hurt it if it falls."""
    outcome = "makes it" if made else "fails"
    position.say(figure, "tries to {}, and {}.", _LABELS[verb].lower(), outcome)
    if made:
        position.put(figure, leap.at, leap.height)
    elif verb == "jump":
        figure.activation.clear_follow_ups()
        if figure.height:
            (x, y), (to_x, to_y) = figure.at, leap.at
            position.place_near(figure, ((x + 2 * to_x) / 3, (y + 2 * to_y) / 3))
    if figure.latcher:
        position.place_near(position[figure.latcher], figure.at, figure.height)
    if injury.health != figure.health:
        harm.suffer(position, figure, injury)
    drop = -leap.rise - (SAFE_DROP if verb == "hang" else 0)
    if made and verb in ("jump", "hang") and drop > SAFE_DROP:
        harm.fall(position, figure, drop)
    hiding.reveal_after_move(position, figure)


def _offer_leaps(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    """The commands of all four verbs."""
    verbs = [verb for verb in _LABELS if _may_try(position, figure, verb)]
    if not position.has_board:
        for verb in verbs:
            form = (fields.GAP, fields.RISE, fields.HEIGHT) if verb == "jump" else (fields.HEIGHT,)
            command = Command(label=_LABELS[verb], order=Order(verb, figure.id), fields=form)
            if verb != "ladder":
                yield from if_legal(position, request, command)
        return
    near = [f for f, _ in position.terrain.raised if f.holds(figure.at, AT_HAND)]
    for verb in verbs if near or figure.height else ():
        across = verb == "jump" and (figure.height or any(f.kind == "pit" for f in near))
        radius = figure.activation.pace if across else AT_HAND + 1
        points, step = movement.points_near(position, figure.at, radius)
        for height in movement.levels_near(position, figure, radius):
            if across or height != figure.height:
                label = f"{_LABELS[verb]} to {movement.level_name(height)}"
                order = Order(verb, figure.id, option=f"{height:g}")
                command = Command(label=label, order=order, spacing=step)
                yield from with_legal_spots(position, request, command, points)


VERBS = dict.fromkeys(_LABELS, model_verb(ACTIVATIONS, _plan_leap))
VERBS["jump"] = model_verb(ACTIVATIONS, _plan_leap, _offer_leaps)
