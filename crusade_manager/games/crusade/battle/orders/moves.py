"""The orders to move, and on a real table to be attacked in passing.

"move" starts a move, and "step" goes on with what is left of it.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.battle.geometry import Route
from crusade_manager.battle.offers import with_legal_targets
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import listed
from crusade_manager.games.crusade.battle import movement, trails, travel
from crusade_manager.games.crusade.battle.movement import SHORTEST_LEG, MoveRange
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import ACTIVATIONS, FULL_ACTIVATIONS
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.battle.verbs import model_verb, refuse_for


def _allowance(figure: Figure, verb: str) -> float:
    """How far the order may take the figure."""
    if verb == "step":
        return figure.activation.left
    return figure.activation.pace if figure.activation.may_move else 0


def leg_of(position: Position, figure: Figure, verb: str) -> MoveRange:
    """The range of the leg that an order with this verb would make."""
    trail = figure.activation.trail if verb == "step" else ()
    return movement.range_of(position, figure, _allowance(figure, verb), trail)


def route_of(position: Position, figure: Figure, order: Order, leg: MoveRange) -> Route:
    """The way to an order's point. Refuses one that is out of reach."""
    height, ground = movement.height_in(order, figure), position.terrain.ground
    if order.at and height >= 0 and ground.inside(order.at):
        goal = (ground.snap(order.at), height)
        stays = goal == (figure.at, figure.height)
        if not stays and (route := movement.route_to(position, figure, goal, leg)):
            return route
    raise Refusal("it cannot get there")


def _plan_move(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    activation, leg = figure.activation, leg_of(position, figure, order.verb)
    if leg.allowance < SHORTEST_LEG:
        raise Refusal("it has no move left")
    refuse_for(movement.why_held(position, figure))
    route = route_of(position, figure, order, leg) if position.has_board else None

    def do(table: Table) -> None:
        if order.verb == "move":
            activation.start_move()
        if route:
            activation.left = max(activation.left - route.cost, 0)
            position.say(figure, 'moves {:g}".', round(route.length, 1))
            travel.travel(position, figure, route)
        else:
            activation.left = 0
            activation.travelled += activation.pace
            position.say(figure, 'moves up to {:g}".', activation.pace)
            travel.mark_moved(position, figure)

    def preview() -> Preview:
        if route is None:
            return Preview(text="Move the model on the table.")
        text = f'{round(route.cost, 1):g}" of {leg.allowance:.3g}".'
        if cover := position.terrain.cover_at(route.end, route.height):
            text += f" It ends in cover ({cover})."
        if passed := trails.passings(position, figure, route, leg.trail):
            text += f" {listed(each.guard.name for each in passed)} may attack it on the way."
        return Preview(text=text, path=route.points)

    return PlannedOrder(do, preview)


def _offer_moves(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    activation = figure.activation
    if movement.why_held(position, figure):
        return
    labels = {"step": "Move on", "move": "Move again" if activation.moved else "Move"}
    for verb, label in labels.items():
        if (allowance := _allowance(figure, verb)) >= SHORTEST_LEG:
            cost = " It takes an action." if verb == "move" and not activation.moves else ""
            help = f'Up to {allowance:.3g}".{cost}'
            command = Command(label=label, order=Order(verb, figure.id), help=help, moves=True)
            if position.has_board:
                yield from _with_spots(position, figure, command, leg_of(position, figure, verb))
            else:
                yield command


def _with_spots(
    position: Position, figure: Figure, command: Command, leg: MoveRange
) -> Iterator[Command]:
    """A move's command with the places that it can reach: one for each level."""
    allowance = leg.allowance
    if grid := position.terrain.grid:
        taken = position.bases(figure.at, 999, 0, figure)
        if squares := grid.reach(figure.at, allowance, leg.mover, taken=taken, avoid=leg.avoid):
            yield replace(command, spots=tuple(squares))
        return
    points, step = movement.points_near(position, figure.at, allowance)
    climbs = _may_leave_the_ground(position, figure)
    for height in movement.levels_near(position, figure, allowance) if climbs else [0]:
        goals = [(p, height) for p in points if (p, height) != (figure.at, figure.height)]
        spots = tuple(g[0] for g in goals if movement.route_to(position, figure, g, leg))
        if spots and height == figure.height:
            yield replace(command, spots=spots, spacing=step)
        elif spots:
            label = f"{command.label} to {movement.level_name(height)}"
            order = replace(command.order, option=f"{height:g}")
            yield replace(command, label=label, order=order, spots=spots, spacing=step)


def _may_leave_the_ground(position: Position, figure: Figure) -> bool:
    stairs = len(position.terrain.of_kind("ladder")) > len(position.terrain.tall_ladders)
    climbs = position.profile(figure).flies or position.profile(figure).climbs
    return stairs or climbs or bool(figure.height)


def _plan_passed(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    if position.has_board or position.has(figure, "slip-thru") or not figure.activation.moved:
        raise Refusal("it has passed no zone of control")
    guard, passed = position.foe(figure, order.target), f"passed {order.target}"
    if not trails.has_zone(position, guard) or passed in figure.used:
        raise Refusal("that model cannot attack it now")

    def do(table: Table) -> None:
        figure.used += (passed,)
        travel.attack_in_passing(position, guard, figure)

    return PlannedOrder(do)


def _offer_passed(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    help = 'It went within 1" of an unengaged enemy and then past it.'
    command = Command(label="Attacked as it passed", order=Order("passed", figure.id), help=help)
    foes = () if position.has_board else position.foe_ids(figure)
    return with_legal_targets(position, request, command, foes)


VERBS = {
    "move": model_verb(ACTIVATIONS, _plan_move, _offer_moves),
    "step": model_verb(ACTIVATIONS, _plan_move),
    "passed": model_verb(FULL_ACTIVATIONS, _plan_passed, _offer_passed),
}
