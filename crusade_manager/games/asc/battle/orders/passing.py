"""Ending an action or a turn, and standing orders: what a side leaves to the app."""

from typing import get_args

from crusade_manager.battle.order_fields import choice, flag
from crusade_manager.battle.orders import Command, Order, OrderRequest
from crusade_manager.battle.planning import NOTHING, PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field
from crusade_manager.games.asc.battle.actions import count_action
from crusade_manager.games.asc.battle.limits import owed_an_extra
from crusade_manager.games.asc.battle.orders.verbs import Verbs, activation_for
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.requests import (
    ACT,
    DONE,
    END,
    REACT,
    TURN,
    ActionRequest,
    check_offered,
)
from crusade_manager.games.asc.battle.state import Figure, Standing

_ON_THE_BOARD: dict[str, str] = {
    "ask": "As ticked under “Ask me about”",
    "fight": "Ask me only if it can attack",
    "auto": "React, parry and spend points unasked",
    "hold": "Never react",
}
_FOR_ONE_MODEL = {"ask": "Ask me about every reaction"}
_AT_A_TABLE = {"ask": "Ask me each time", "auto": "Decide for me"}
"""On a real table the players say who reacts, so only the choices in a roll can be left."""
END_TURN = Command(label="End the turn", order=END, ends=True)
ALWAYS = Command(
    label="React for me from now on",
    order=Order("standing", values={"reactions": "auto"}),
    help="Standing orders, in your turn, take this back.",
)


def _plan_done(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    """Plan an action spent standing still, the end of an action, or no reaction."""
    activation = activation_for(position, request, request.actor or order.actor)

    def do(_: Table) -> None:
        activation.action.over = True
        if request.kind == TURN:
            count_action(position, activation.figure)

    return PlannedOrder(do, activation.cost_preview)


def _plan_end(position: Position, _: OrderRequest, order: Order) -> PlannedOrder:
    if position.context.companion:
        check_offered([END_TURN], order)
    elif owed := owed_an_extra(position):
        raise Refusal(f"{position.name(owed)} must be given an extra action")
    return NOTHING


def standing_command(position: Position, side: int, figure: Figure | None = None) -> Command:
    """The command that sets the standing orders of a whole side, or of one of its models."""
    state = position.state
    now = state.standing_order(figure) if figure else state.standing[side]
    fields: tuple[Field, ...] = (choice("reactions", "Reactions", _ON_THE_BOARD, default=now),)
    if figure:
        fields = (choice("reactions", "Reactions", _ON_THE_BOARD | _FOR_ONE_MODEL, default=now),)
    if position.context.companion:
        fields = (choice("reactions", "Parries, Fate and psi points", _AT_A_TABLE, default=now),)
    elif not figure:
        what = "Blips, converted models, and facing after a move."
        fields += (flag("automatic", "Place and face for me", what, state.automatic[side]),)
    if figure:
        order = Order("standing", figure.id)
        return Command(label="Its own standing order", order=order, fields=fields)
    help_text = "Choose what you are asked about."
    return Command(label="Standing orders", order=Order("standing"), fields=fields, help=help_text)


def has_standing_order(position: Position, figure: Figure) -> bool:
    """Whether a figure is offered a standing order of its own."""
    there = figure.where == "board" if position.context.companion else figure.present
    return there and not position.is_blip(figure)


def _plan_standing(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    state, side, values = position.state, request.side, order.values or {}
    own = position.known_to(side, order.actor)
    offered = own and (has_standing_order(position, own) or not position.context.companion)
    own = own if own and own.side == side and offered else None
    if isinstance(request, ActionRequest):
        check_offered([ALWAYS] if request.action.mode in ("react", "overwatch") else [], order)
    else:
        check_offered([standing_command(position, side, own)], order)
    standing = next((key for key in get_args(Standing) if key == values.get("reactions")), None)

    def do(_: Table) -> None:
        if request.actor:
            state.standing[side], position.figures[request.actor].standing = "auto", None
        elif own:
            own.standing = standing
        else:
            state.standing[side] = standing or state.standing[side]
            state.automatic[side] = bool(values.get("automatic", state.automatic[side]))

    return PlannedOrder(do)


DONE_VERBS: Verbs = {DONE.verb: Verb((TURN, ACT, REACT), _plan_done)}
VERBS: Verbs = {END.verb: Verb((TURN,), _plan_end), "standing": Verb((TURN, REACT), _plan_standing)}
