"""Moving, working doors, turning, and the single steps into and out of cover."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from crusade_manager.battle.offers import with_legal_spots
from crusade_manager.battle.orders import Command, Order
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.games.asc.battle.activation import ActionPlan, Activation
from crusade_manager.games.asc.battle.blips import (
    convert,
    enter_section_of,
    is_exposed,
    open_way,
    reveal_blips,
)
from crusade_manager.games.asc.battle.orders.verbs import action_verbs, legal_squares
from crusade_manager.games.asc.battle.paths import MoveRange, path
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.previews import move_preview
from crusade_manager.games.asc.battle.reactions import alert_enemies, interrupt
from crusade_manager.games.asc.battle.squares import FACINGS, QUARTER_TURNS, first_facing
from crusade_manager.games.asc.battle.state import MARINES, Action, Figure
from crusade_manager.games.asc.ship import mask_of

FINAL = "final"
"""A move's option: the action ends with it."""

_WAY_IN = "The Marines leave the Entry Points by a door, and all of them are shut."


def _plan_move(activation: Activation, order: Order) -> ActionPlan:
    position, action, reach = activation.position, activation.action, activation.move_range()
    goal = position.ship.cell(order.at)
    if not reach.stops >> goal & 1:
        raise Refusal("it cannot get there")

    def do(_: Table) -> None:
        _walk(activation, reach, goal)
        action.over |= order.option == FINAL and position.figures[action.actor].cell == goal

    preview = partial(move_preview, activation, reach, goal)
    return ActionPlan(do, preview, cost=reach.cost(goal), walks=True)


def _offer_move(activation: Activation, order: Order) -> Iterator[Command]:
    left, firing = activation.squares_left(), activation.squares_left(firing=True)
    position, reach = activation.position, activation.move_range()
    if spots := position.spots(reach.stops):
        advances = reach.layers[min(firing, left)] if firing >= 0 else 0
        charges = position.spots(reach.stops & ~advances & ~position.context.entry_points)
        help_text = f"Up to {counted(left, 'square')}."
        if firing < 0:
            help_text += " It is charging, so it cannot shoot."
        elif firing == 0:
            help_text += " Any further move is a charge, with no shooting."
        elif firing < left:
            help_text += f" Beyond {firing} it is a charge, with no shooting."
        yield Command(
            label="Move", order=order, spots=spots, help=help_text, moves=True, charges=charges
        )


def _walk(activation: Activation, reach: MoveRange, goal: int) -> None:
    """Move square by square. It stops early if it finds a blip, or is shot.

    A blip that would be seen on another model's square is converted before it gets there.
    """
    position, figure, action = activation.position, activation.figure, activation.action
    steps, used = path(position, figure, reach, goal), action.used
    position.say(figure.side, "{} moves {}.", figure, counted(len(steps), "square"))
    watched = bool(position.on_board[1 - figure.side])
    for step in steps:
        last = step is steps[-1]
        if not last and not (watched and reach.stops >> step.cell & 1):
            if watched and not position.is_blip(figure):
                alert_enemies(position, action, figure, step.cell, crossing=True)
            elif watched and is_exposed(position, step.cell, position.on_board[MARINES]):
                convert(position, figure, MARINES)
                return
            continue
        action.used, action.moved, action.stepped = used + step.cost, True, True
        if position.context.entry_points >> step.cell & 1:
            action.over = True
            withdraw(position, figure)
            return
        if not action.dying:
            figure.facing, action.free = step.facing, step.free
        position.put(figure, step.cell)
        if last and watched and (toward := position.facings_toward(figure, True) & action.free):
            figure.facing = first_facing(toward, figure.facing)
        if "phased" in figure.effects:
            enter_section_of(position, step.cell)
        if watched and _arrive(position, figure, action):
            return


def withdraw(position: Position, figure: Figure) -> None:
    """Take a Marine off the board to the Entry Points."""
    position.take_off(figure, "entry")
    position.state.last_was_lost = False
    position.say(figure.side, "{} withdraws.", figure)


def _arrive(position: Position, figure: Figure, action: Action) -> bool:
    """Play out what follows from entering a square. True if anything happened."""
    reacted = len(action.reacted)
    spotted = reveal_blips(position, figure)
    figure = position.figures[action.actor]
    alert_enemies(position, action, figure)
    if not action.cap:
        interrupt(position, action, figure)
    return spotted or len(action.reacted) > reacted


def _plan_door(activation: Activation, order: Order) -> ActionPlan:
    position, figure, action = activation.position, activation.figure, activation.action
    state, door = position.state, position.ship.cell(order.at)
    if not position.doors >> door & 1:
        raise Refusal("there is no door there")
    if (position.taken | position.cysts) >> door & 1:
        raise Refusal("something is in the doorway")

    def do() -> None:
        if door in state.opened:
            state.opened = tuple(other for other in state.opened if other != door)
            position.say(figure.side, "{} closes a door.", figure)
            position.refresh()
        else:
            state.opened += (door,)
            position.say(figure.side, "{} opens a door.", figure)
            open_way(position, door)
            alert_enemies(position, action, position.figures[action.actor], door)

    if figure.where != "entry":
        line = activation.line_to((door,), 1)
        return replace(activation.spending(line.turn + 1, do), facing=line.facing, door=door)
    if door not in position.ship.entry_doors:
        raise Refusal("it is out of reach")
    return replace(activation.spending(1, do), door=door)


def _offer_doors(activation: Activation, order: Order) -> Iterator[Command]:
    position, figure, terrain = activation.position, activation.figure, activation.position.terrain
    own = mask_of(figure.squares) if figure.cell else position.context.entry_points
    doors = position.squares.around(own, -1) & position.doors
    if figure.where == "entry" and not doors & terrain.clear:
        way_in = Command(label="Open a door", order=order, help=_WAY_IN, places=True)
        yield from legal_squares(activation, way_in, doors & terrain.shut)
        return
    for label, which in (("Open a door", terrain.shut), ("Close a door", terrain.clear)):
        yield from legal_squares(activation, Command(label=label, order=order), doors & which)


def _plan_face(activation: Activation, order: Order) -> ActionPlan:
    position, figure, reacting = activation.position, activation.figure, activation.reacting
    facing = position.facing_to(figure, order.at)
    if facing is None or facing == figure.facing:
        raise Refusal("choose another way to face")
    about_turn = not QUARTER_TURNS[facing] >> figure.facing & 1
    if about_turn and reacting and activation.kit.unmanoeuvrable:
        raise Refusal("an unmanoeuvrable model turns only 90 degrees in a reaction")

    def do() -> None:
        if reacting:
            figure.facing = facing
            position.say(figure.side, "{} turns to face {}.", figure, FACINGS[facing])
        else:
            position.say(figure.side, "{} turns.", figure, secret=position.is_blip(figure))

    cost = 0 if activation.action.free >> facing & 1 else 1
    return replace(activation.spending(cost, do), facing=facing)


def _offer_facings(activation: Activation, order: Order) -> Iterator[Command]:
    position, command = activation.position, Command(label="Turn to face", order=order)
    command = replace(command, places=not activation.reacting and activation.squares_left() < 1)
    spots = position.facing_spots(activation.figure)
    return with_legal_spots(position, activation.request, command, spots)


class _Step(NamedTuple):
    """One kind of single step."""

    label: str
    help: str
    told: str
    """Its line in the log."""


_STEPS = {
    "lunge": _Step("Leap forward", "One square ahead, straight or aslant.", "{} leaps forward."),
    "duck": _Step("Duck back", "Out of cover, onto one of its two squares.", "{} ducks back."),
    "cover": _Step(
        "Take cover", "Stand between this square and the next, for 1 square.", "{} takes cover."
    ),
    "dive": _Step(
        "Dive prone",
        "Up to one square for nothing. It then has its in-cover armour.",
        "{} dives prone.",
    ),
}


def _plan_step(activation: Activation, order: Order) -> ActionPlan:
    position, figure, step = activation.position, activation.figure, _STEPS[order.verb]
    cell, covers, dives = position.ship.cell(order.at), order.verb == "cover", order.verb == "dive"
    if not activation.step_squares(order.verb) >> cell & 1:
        raise Refusal("it cannot do that there")

    def do() -> None:
        figure.prone = dives
        figure.cell, figure.half = (figure.cell, cell) if covers else (cell, 0)
        position.refresh()
        position.say(figure.side, step.told, figure)
        if not activation.reacting:
            _arrive(position, figure, activation.action)

    return replace(activation.spending(1 if covers else 0, do), steps=True, ends=dives)


def _offer_step(activation: Activation, order: Order) -> Iterator[Command]:
    step = _STEPS[order.verb]
    command = Command(label=step.label, order=order, help=step.help)
    return legal_squares(activation, command, activation.step_squares(order.verb))


MOVE_VERBS = action_verbs({"move": (_plan_move, _offer_move), "door": (_plan_door, _offer_doors)})
FACE_VERBS = action_verbs({"face": (_plan_face, _offer_facings)})
STEP_VERBS = action_verbs(dict.fromkeys(_STEPS, (_plan_step, _offer_step)))
