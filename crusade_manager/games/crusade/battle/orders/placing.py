"""The order that places a model before the first turn: in its zone, or as an infiltrator."""

from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Command, Menu, Order, OrderRequest
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.games.crusade.battle import scenarios
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import DEPLOY, INFILTRATE, PLACING
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.battle.verbs import Verbs, refuse_for

_PROMPTS = {
    DEPLOY: "Move any of your models within your zone.",
    INFILTRATE: "Your infiltrators may start anywhere that no enemy can see.",
}


def placeable(position: Position, request: OrderRequest) -> list[Figure]:
    """The models that the side may place now."""
    own = position.live_of(request.side)
    return own if request.kind == DEPLOY else [f for f in own if position.has(f, "infiltrate")]


def why_not_there(position: Position, request: OrderRequest, figure: Figure, at: Point) -> str:
    """Why a model may not start at a point, or ""."""
    terrain = position.terrain
    if not (terrain.ground.free(at) and position.room_for(figure, at, 0)):
        return "there is no room there"
    if scenarios.in_zone(scenarios.zone_of(position, request.side), at):
        return ""
    if request.kind == DEPLOY:
        return "that is outside its zone"
    unseen = all(terrain.cover(foe.at, foe.height, at, 0) is None for foe in position.foes(figure))
    return "" if unseen else "an enemy can see that place"


def _plan_place(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    if all(figure.id != order.actor for figure in placeable(position, request)):
        raise Refusal("only its own models can be placed now")
    if order.at is None or not position.terrain.ground.inside(order.at):
        raise Refusal("that is off the board")
    figure, at = position[order.actor], position.terrain.ground.snap(order.at)
    refuse_for(why_not_there(position, request, figure, at))

    def do(table: Table) -> None:
        figure.at = at
        figure.used += (request.kind,)

    return PlannedOrder(do)


def menu(position: Position, request: OrderRequest, picked: int) -> Menu:
    """The whole menu of a side that is placing its models."""
    waiting = tuple(figure.id for figure in placeable(position, request))
    commands = [Command(label="Ready", order=Order("end"), ends=True)]
    if picked in waiting:
        figure, terrain = position[picked], position.terrain
        zone, points = scenarios.zone_of(position, request.side), terrain.standing_places
        if request.kind == DEPLOY:
            points = tuple(at for at in points if scenarios.in_zone(zone, at))
        if spots := tuple(at for at in points if not why_not_there(position, request, figure, at)):
            place = Command(label="Place", order=Order("place", picked), spacing=terrain.spacing)
            commands.insert(0, replace(place, spots=spots, places=True))
    return Menu(_PROMPTS[request.kind], tuple(commands), waiting)


VERBS: Verbs = {"place": Verb(PLACING, _plan_place)}
