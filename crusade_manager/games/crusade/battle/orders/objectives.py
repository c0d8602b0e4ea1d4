"""The orders to pick up and drop loot or a body, and on a real table to say where a model is."""

from collections.abc import Iterator

from crusade_manager.battle.offers import if_legal, with_legal_targets
from crusade_manager.battle.orders import Command, Order, OrderRequest
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.games.crusade.battle import harm, results, scenarios, verbs
from crusade_manager.games.crusade.battle.context import CENTRE, SALVAGE
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import FULL_ACTIVATIONS
from crusade_manager.games.crusade.battle.state import Figure


def can_carry(position: Position, figure: Figure) -> bool:
    """Whether it can pick things up at all."""
    animal = position.has(figure, "animal")
    return not figure.is_blip and (position.rules.animals_carry or not animal)


def _plan_take(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    load = position.figure(order.target)
    if load is None or load.health.out not in ("loot", "knocked-out") or position.carrier_of(load):
        raise Refusal("that cannot be picked up")
    if figure.load or figure.health.down or not can_carry(position, figure):
        raise Refusal("it cannot pick anything up")
    if position.profile(load).size > position.profile(figure).size:
        raise Refusal("that is too large for it")
    slows = position.profile(load).size == position.profile(figure).size
    if slows and figure.activation.moved and not position.rules.lifts_after_moving:
        raise Refusal("it has moved, and cannot also lift so heavy a load this turn")
    if position.has_board:
        if position.gap(figure, load) > (1 if position.terrain.grid else 0.2):
            raise Refusal("it is not adjacent to that")
        if any(_stands_on(foe, load) for foe in position.foes(figure)):
            raise Refusal("an enemy is standing on it")

    def take() -> None:
        activation, figure.load = figure.activation, load.id
        position.put(figure, figure.at, figure.height)
        position.say(figure, "picks up {}.", load.name)
        if slows:
            activation.max_moves = min(activation.max_moves, 0 if activation.moved else 1)

    return verbs.action(figure, take)


def _stands_on(foe: Figure, load: Figure) -> bool:
    over = all(abs(a - b) <= 0.5 for a, b in zip(foe.at, load.at, strict=True))
    return over and foe.height == load.height and not foe.health.down


def _offer_take(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    command = Command(label="Pick up", order=Order("take", figure.id))
    loads = (f.id for f in position.figures if f.health.out)
    return with_legal_targets(position, request, command, loads)


def _plan_drop(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    if not figure.load:
        raise Refusal("it carries nothing")
    return PlannedOrder(lambda _: harm.drop_load(position, figure))


def _plan_report(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    """Plan to note that a model has entered or left the centre, or is home with the loot."""
    scenario = position.context.setup.scenario
    if position.has_board or not figure.activation.moved or figure.side == NEUTRAL:
        raise Refusal("only a model that has moved on a real table can say where it is")
    if scenario != CENTRE and figure is not scenarios.loot_bearer(position):
        raise Refusal("its place decides nothing")

    def do(table: Table) -> None:
        if scenario == SALVAGE:
            position.state.verdict = results.got_away(figure)
        else:
            figure.in_centre = not figure.in_centre
            position.say(figure, "{} the centre.", "is in" if figure.in_centre else "has left")

    return PlannedOrder(do)


def _offer_report(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    label = "It has left the centre" if figure.in_centre else "It is in the centre"
    if position.context.setup.scenario == SALVAGE:
        label = "It is home with the loot"
    return if_legal(position, request, Command(label=label, order=Order("post", figure.id)))


_offer_drop = verbs.plain_offer("drop", "Drop its load", "It is free.")
VERBS = {
    "take": verbs.model_verb(FULL_ACTIVATIONS, _plan_take, _offer_take),
    "drop": verbs.model_verb(FULL_ACTIVATIONS, _plan_drop, _offer_drop),
    "post": verbs.model_verb(FULL_ACTIVATIONS, _plan_report, _offer_report),
}
