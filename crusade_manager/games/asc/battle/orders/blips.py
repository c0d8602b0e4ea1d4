"""What may be done with a blip outside any action: rouse it, convert it or teleport it in."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.battle.orders import Aim, Command, Order, OrderRequest
from crusade_manager.games.asc.battle.blips import convert, enter, reveal_blips
from crusade_manager.games.asc.battle.limits import TELEPORT_COST, can_teleport_in
from crusade_manager.games.asc.battle.orders.verbs import listed_verb
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.reactions import alert_enemies, interrupt, react_to
from crusade_manager.games.asc.battle.state import TYRANIDS, Action, Figure


def _offer_rouse(position: Position, request: OrderRequest, blip: Figure) -> Iterator[Command]:
    if blip.where == "hidden":
        help_text = "Lays its section and those that lead to it, so that it can move."
        yield Command(label="Rouse it", order=Order("rouse", blip.id), help=help_text)


def _rouse(position: Position, blip: Figure, _: Order) -> None:
    for section in position.ship.routes_from(position.state.entered)[blip.section]:
        enter(position, section)


def _offer_convert(position: Position, request: OrderRequest, blip: Figure) -> Iterator[Command]:
    if position.is_blip(blip) and blip.where == "board":
        if position.context.companion:
            yield Command(label="Reveal it", order=Order("convert", blip.id))
        elif blip.side == request.side and not position.state.begun:
            yield Command(label="Replace it with its models", order=Order("convert", blip.id))


def _offer_teleport(position: Position, request: OrderRequest, blip: Figure) -> Iterator[Command]:
    if blip.side != request.side or not can_teleport_in(position, blip):
        return
    command = Command(label="Teleport in", order=Order("teleport-in", blip.id))
    if position.context.companion:
        yield command
        return
    command = replace(command, help=f"Costs {TELEPORT_COST} extra actions.")
    gates = [gate for gate in position.gates if gate.section in position.state.entered]
    if room := sum(map(position.gate_squares, gates)) & position.standing_room(blip):
        yield replace(command, spots=position.spots(room), places=True)
    if aims := tuple(Aim(gate.id) for gate in position.gates if gate not in gates):
        yield replace(command, label="Teleport to a hidden tile", aims=aims)


def _teleport_in(position: Position, blip: Figure, order: Order) -> None:
    """Teleport a blip to a square of a gate on the table, or to the tile of a hidden one."""
    state = position.state
    state.extras -= TELEPORT_COST
    blip.gain("teleported")
    position.say(TYRANIDS, "A blip teleports in.")
    if order.target:
        blip.where = "hidden"
        blip.section = next(gate.section for gate in position.gates if gate.id == order.target)
        return
    position.put(blip, position.ship.cell(order.at))
    if position.context.companion:
        return
    reveal_blips(position, blip)
    for model in position.models_in(blip):
        if model.where == "board":
            action = state.action = Action(model.id, moved=True, stepped=True, over=True)
            alert_enemies(position, action, model)
            interrupt(position, action, model)
            react_to(position, action)
    state.action = None


VERBS = {
    "rouse": listed_verb(_offer_rouse, _rouse),
    "convert": listed_verb(_offer_convert, lambda at, blip, _: convert(at, blip, TYRANIDS)),
    "teleport-in": listed_verb(_offer_teleport, _teleport_in),
}
