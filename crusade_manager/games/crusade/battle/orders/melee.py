"""The order to attack in melee: in contact, after a charge, as a mob, by a dive or up a ladder."""

from collections.abc import Iterator
from itertools import islice
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.geometry import Route
from crusade_manager.battle.offers import with_legal_targets
from crusade_manager.battle.order_fields import amount, is_ticked, value_of
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.core.errors import Refusal
from crusade_manager.games.crusade.battle import (
    aiming,
    fields,
    fighting,
    firing,
    harm,
    movement,
    travel,
)
from crusade_manager.games.crusade.battle.hiding import reveal_after_move
from crusade_manager.games.crusade.battle.odds import exactly
from crusade_manager.games.crusade.battle.orders import heights
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import ACT, ACTIVATIONS, MINDLESS
from crusade_manager.games.crusade.battle.state import Figure, Trail
from crusade_manager.games.crusade.battle.verbs import model_verb, refuse_for
from crusade_manager.games.crusade.designer.fights import FightConditions

LUNGE = 2
"""The reach of a weapon with Lunge."""
DIVE, LADDER = "dive", "ladder"
_LABELS = {"": "Melee", DIVE: "Dive attack", LADDER: "Fight along the ladder"}
_TABLE_FIELDS = {"": (fields.MOVES_IN, fields.OBSTACLE), DIVE: (fields.GAP, fields.HEIGHT)}


def in_reach(position: Position, figure: Figure, target: Figure) -> bool:
    """Whether a figure can strike a target without moving."""
    if position.touching(figure, target):
        return True
    if not position.profile(figure).lunges or position.gap(figure, target) > LUNGE:
        return False
    same_building = position.building_of(figure) == position.building_of(target)
    return same_building and position.sees(figure, target)


class Approach(Struct, frozen=True):
    """The way into melee."""

    route: Route
    trail: Trail = ()
    """The move that it is the last leg of, or nothing if it is a move of its own."""


def approach(position: Position, figure: Figure, target: Figure) -> Approach | None:
    """The move that brings a figure to blows, which has no length if it is there already.

    It goes on with the move under way if it can, and otherwise starts another.
    """
    activation = figure.activation
    reach, lunges = activation.reach, position.profile(figure).lunges
    contact = 1 if position.terrain.grid else 0.1
    if reach < 0 or position.gap(figure, target) > reach + (LUNGE if lunges else contact):
        return None
    if in_reach(position, figure, target):
        return Approach(Route((figure.at,), (figure.height,), 0, 0), activation.trail)
    if movement.why_held(position, figure):
        return None
    ways: list[tuple[float, Trail]] = [(reach, ())]
    if activation.trail:
        ways = [(activation.onward_reach, activation.trail), (activation.fresh_reach, ())]
    for inches, trail in ways:
        if inches > 0:
            leg = movement.range_of(position, figure, inches, trail)
            if route := _route_to_blows(position, figure, target, leg):
                return Approach(route, trail)
    return None


def _route_to_blows(
    position: Position, figure: Figure, target: Figure, leg: movement.MoveRange
) -> Route | None:
    taken = position.bases(target.at, 2.5, target.height, figure)
    ground, height, lunges = position.terrain.ground, target.height, position.profile(figure).lunges
    for radius in (0.5, LUNGE + 0.4) if lunges and not position.terrain.grid else (0.5,):
        places = ground.places_touching((*target.at, radius), figure.at, leg.mover, taken, height)
        for place in islice(places, 3):
            if route := movement.route_to(position, figure, (place, height), leg):
                return route
    return None


def is_sweep(position: Position, figure: Figure, target: Figure) -> bool:
    """Whether the target would be a further opponent of the attack just made."""
    fought = figure.activation.fought
    return bool(fought) and target.id not in fought and in_reach(position, figure, target)


def mob_for(position: Position, figure: Figure, target: Figure | None) -> tuple[list[Figure], int]:
    """The friends that could join an attack on a target, or on any, and how many of them may."""
    if figure.activation.kind not in (ACT, MINDLESS):
        return [], 0
    own, friends = position.profile(figure).mob, []
    for friend in position.live_of(figure.side):
        theirs = position.context.profiles[friend.profile_key].mob
        joins = (own == 1 or theirs == 1 or (own and theirs)) and friend is not figure
        able = joins and not friend.activation.over and friend.activation.reach >= 0
        if able and (target is None or approach(position, friend, target)):
            friends.append(friend)
    return friends, max(own - 1, 1)


def least_cost(figure: Figure) -> int:
    """The fewest actions that a melee attack can take: none if it ends a move or is a sweep."""
    activation = figure.activation
    return 0 if activation.free_melee or activation.fought or activation.moves else 1


def _gets_there(position: Position, figure: Figure, target: Figure, order: Order) -> bool:
    activation = figure.activation
    moves = activation.reach >= 1 and not movement.why_held(position, figure)
    if order.option == LADDER and position.has(figure, "trot"):
        return False
    if not position.has_board:
        return moves or not (order.option or is_ticked(order, fields.MOVES_IN))
    if order.option == DIVE:
        lower = target.height < figure.height and position.building_of(target) is None
        near = dist(figure.at, target.at) - 1 <= activation.reach - activation.charge
        return moves and lower and near and position.sees(figure, target)
    if order.option == LADDER:
        return heights.ladder_between(position, figure, target.at, target.height) is not None
    return approach(position, figure, target) is not None


def _plan_melee(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    target = position.foe(figure, order.target)
    if order.option not in _LABELS:
        raise Refusal("there is no such attack")
    if target.hidden:
        raise Refusal("the target is hidden")
    sweep = is_sweep(position, figure, target)
    if order.option or not sweep:
        if figure.activation.reach < 0:
            raise Refusal("it cannot make a melee attack now")
        if not _gets_there(position, figure, target, order):
            raise Refusal("it cannot reach the target")
    if order.others:
        friends, limit = mob_for(position, figure, target)
        known = {*order.others} <= {friend.id for friend in friends}
        if order.option or not known or len({*order.others}) != len(order.others):
            raise Refusal("those models cannot join this attack")
        if len(order.others) > limit:
            raise Refusal(f"no more than {limit + 1} can mob one target")
    refuse_for(firing.why_not_target(position, figure, target))
    most = value_of(order.values, fields.MOST)
    conditions = FightConditions(
        dive=order.option == DIVE,
        ladder=order.option == LADDER,
        aimed=aiming.is_aimed(position, figure, order, least_cost(figure)),
        earlier=len(figure.activation.fought) if sweep else 0,
        most=most if isinstance(most, int) else None,
        obstacles=(False, not position.has_board and is_ticked(order, fields.OBSTACLE)),
    )
    return PlannedOrder(
        lambda _: _attack(position, figure, order, conditions),
        lambda: _preview(position, figure, order, conditions),
    )


def _close_in(position: Position, figure: Figure, target: Figure, moves_in: bool) -> float | None:
    """Pay for the attack and move. Gives the inches to spare, or None if it does not arrive."""
    way, activation = approach(position, figure, target), figure.activation
    if way is None:
        return None
    route, reach = way.route, activation.onward_reach if way.trail else activation.reach
    inches = reach if moves_in and not position.has_board else route.cost
    if activation.trail and not way.trail:
        reach = activation.pace
        activation.start_move()
    activation.start_melee(inches)
    if route.cost:
        position.say(figure, 'closes {:g}" on {}.', round(route.length, 1), target.name)
        activation.trail = way.trail
        arrives = travel.travel(position, figure, route, target) and figure.at == route.end
        return reach - inches if arrives and not target.health.out else None
    if inches:
        travel.mark_moved(position, figure)
    return max(reach, 0)


def _dive_gap(position: Position, figure: Figure, order: Order) -> tuple[int, int]:
    """A dive's inches across and down."""
    if not position.has_board:
        return amount(order, fields.GAP), amount(order, fields.HEIGHT)
    at, height = position[order.target].at, position[order.target].height
    return heights.gap_to(position, figure, at, height), int(figure.height - height)


def _dive(position: Position, figure: Figure, target: Figure, order: Order) -> bool:
    """Pay for the attack and jump. Says whether the figure lands fit to fight."""
    gap, drop = _dive_gap(position, figure, order)
    inches = position.terrain.ground.gap(figure.at, target.at)
    figure.activation.start_melee(max(min(inches, figure.activation.reach), 1))
    travel.mark_moved(position, figure)
    diver = position.combatant(figure)
    made, injury = position.rules.jump(position.dice(figure), diver, gap, 0, drop, True)
    position.say_attack(
        figure, target, "dives at {}{}.", target.name, "" if made else ", and falls"
    )
    position.place_near(figure, target.at, target.height)
    if injury.health != figure.health:
        harm.suffer(position, figure, injury)
    reveal_after_move(position, figure)
    return made and not figure.health.out


def _attack(position: Position, figure: Figure, order: Order, conditions: FightConditions) -> None:
    target, activation = position[order.target], figure.activation
    moves_in = is_ticked(order, fields.MOVES_IN)
    earlier = activation.fought if conditions.earlier else ()
    spare: float | None = 0
    if conditions.dive:
        spare = 0 if _dive(position, figure, target, order) else None
    elif conditions.ladder:
        activation.start_melee(0)
    elif not earlier:
        spare = _close_in(position, figure, target, moves_in)
    elif activation.follow == "always":
        activation.max_moves = 0
    if spare is None:
        return
    mob = [
        friend
        for friend in map(position.__getitem__, order.others)
        if not (friend.health.out or target.health.out)
        and _close_in(position, friend, target, moves_in) is not None
    ]
    for friend in mob:
        friend.activation.over = position.is_spent(friend)
    if figure.health.out or target.health.out:
        return
    conditions = replace(conditions, aimed=aiming.is_aimed(position, figure, order))
    fought = fighting.fight(position, figure, target, conditions, mob, spare)
    if not conditions.ladder:
        if fought and position.rules.sweeps(position.profile(figure), activation):
            activation.fought = (*earlier, target.id)
    elif fought and fought.on_defender.hits and not figure.health.out:
        position.say(figure, "wins the ladder.")
        position.place_near(figure, target.at, target.height)
        travel.mark_moved(position, figure)
        activation.max_moves = 0
        reveal_after_move(position, figure)
    else:
        activation.over = True


def _preview(
    position: Position, figure: Figure, order: Order, conditions: FightConditions
) -> Preview:
    target = position[order.target]
    notes = ["The odds are for a defender that neither parries nor snap fires."]
    if order.others:
        mob = tuple(position.combatant(position[piece]) for piece in order.others)
        conditions = replace(conditions, mob=mob)
        notes.append("They give all of a losing mob's hits to this model.")
    if position.touching(figure, target):
        conditions = fighting.with_obstacles(position, figure, target, conditions)
    if conditions.dive:
        (gap, drop), diver = _dive_gap(position, figure, order), position.combatant(figure)
        made = exactly(lambda dice: position.rules.jump(dice, diver, gap, 0, drop, True)[0])
        notes.append(f"First it must make the jump: {float(made.get(True, 0)):.0%}.")
    way = approach(position, figure, target) if position.has_board and not order.option else None
    return replace(
        fighting.preview(position, figure, target, conditions, *notes),
        text=f"{_LABELS[order.option]}: {target.name}.",
        path=way.route.points if way and way.route.cost else (),
    )


def _offer_melee(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    reach = figure.activation.reach
    for option, label in _LABELS.items() if reach >= 0 or figure.activation.fought else ():
        form = () if position.has_board else _TABLE_FIELDS.get(option, ())
        command = Command(
            label=label,
            order=Order("melee", figure.id, option=option),
            help="" if option else f'It can go {max(reach, 0):.3g}" to attack.',
            fields=(*form, fields.MOST, *aiming.form(position, figure, least_cost(figure))),
        )
        foes = position.foes(figure)
        if option and position.has_board:
            foes = [foe for foe in foes if foe.height != figure.height]
        for aimed in with_legal_targets(position, request, command, (foe.id for foe in foes)):
            friends = [] if option else mob_for(position, figure, None)[0]
            targets = [position[aim.piece] for aim in aimed.aims]
            near = (f.id for f in friends if any(approach(position, f, foe) for foe in targets))
            yield replace(aimed, helpers=tuple(near))


VERBS = {"melee": model_verb(ACTIVATIONS, _plan_melee, _offer_melee)}
