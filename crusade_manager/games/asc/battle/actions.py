"""One model's action, from the Energy Cortex's roll to the last reaction."""

from collections.abc import Callable

from crusade_manager.battle.orders import Order
from crusade_manager.core.words import counted
from crusade_manager.games.asc.assault.boxes import HIVE, box_name
from crusade_manager.games.asc.battle.artifacts import activate, check_shifter
from crusade_manager.games.asc.battle.blips import enter, look, open_way
from crusade_manager.games.asc.battle.bout import Bout
from crusade_manager.games.asc.battle.limits import (
    can_ready,
    needs_counter,
    new_action,
    squares_left,
)
from crusade_manager.games.asc.battle.paths import path
from crusade_manager.games.asc.battle.plans import Plan, plan
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.reactions import (
    ATTACKS,
    attack,
    forestall,
    interrupt,
    notice,
    react_to,
    spit,
)
from crusade_manager.games.asc.battle.squares import ANY_FACING, first_facing
from crusade_manager.games.asc.battle.state import Action, Figure
from crusade_manager.games.asc.battle.wounds import kill
from crusade_manager.games.asc.combat.rolls import succumbs_to_cortex
from crusade_manager.games.asc.ship import cells_in

CORTEX_RANGE = 6
FINAL = "final"
"""A move's option: the action ends with it."""
_WHOLE_ACTION = ("aim", "throw", "bomb", "leap", "overwatch", "reload", "activate", "dive", "done")


def take_action(
    bout: Bout, figure: Figure, first: Order | None, drive: Callable[[Action], Order] | None = None
) -> None:
    """An action that begins with `first`. The rest is asked of its side, or else of `drive`."""
    state = bout.state
    state.begun = True
    if first:
        if needs_counter(bout, figure):
            state.extras -= 1
            bout.say(figure.side, "{} takes an extra action.", figure)
        figure.actions += 1
        if first.verb == "done":
            return
    if feels_cortex(bout, figure) and not withstands_cortex(bout, figure):
        return
    action = state.action = new_action(figure)
    figure.spent, figure.overwatch, figure.grenade = 0, False, ""
    if first:
        perform(bout, first)
    while _goes_on(bout, action):
        figure = bout.figures[action.actor]
        perform(bout, drive(action) if drive else bout.ask(figure.side, "act", figure.id))
    figure, action.over = bout.figures[action.actor], True
    if action.dying:
        kill(bout, figure, bout.figures[figure.by])
    elif "phased" in figure.effects and figure.where == "board":
        check_shifter(bout, figure)
    look(bout)
    if action.alerted:
        bout.table.beat()
        react_to(bout, action)
    state.action = None


def _goes_on(bout: Bout, action: Action) -> bool:
    figure = bout.figures[action.actor]
    if action.over or figure.where not in ("board", "entry"):
        return False
    if squares_left(bout, figure, action) > 0:
        return True
    last_choice = action.stepped and not bout.state.automatic[figure.side] and not action.dying
    return last_choice or can_ready(action)


def feels_cortex(pos: Position, figure: Figure) -> bool:
    if not (pos.cortex and figure.cell) or pos.is_blip(figure):
        return False
    near = pos.gap(figure, tuple(cells_in(pos.terms.marker))) <= CORTEX_RANGE
    return near and "ignores-cortex" not in pos.kit(figure).traits


def withstands_cortex(bout: Bout, figure: Figure) -> bool:
    bout.say(figure.side, "{} feels the Energy Cortex.", figure)
    succumbs, collapsed = succumbs_to_cortex(bout.dice(figure)), "collapsed" in figure.effects
    succumbs = succumbs and not bout.cheats_fate(figure, "pass", collapsed)
    if not succumbs:
        figure.lose("collapsed")
    elif collapsed:
        kill(bout, figure)
    else:
        figure.prone, figure.overwatch = True, False
        figure.gain("collapsed")
        bout.say(figure.side, "{} collapses.", figure)
    return not succumbs


def perform(bout: Bout, order: Order) -> None:
    """One order of the action under way."""
    action = bout.state.action
    assert action
    figure, verb = bout.figures[action.actor], order.verb
    if verb == "done":
        action.over = True
        return
    planned = plan(bout, figure, action, order)
    if verb == "move":
        _walk(bout, figure, action, planned)
        action.over |= order.option == FINAL and bout.figures[action.actor].cell == planned.square
        return
    action.used += planned.cost
    action.stepped = verb in ("cover", "dive")
    if planned.facing is not None and planned.facing != figure.facing:
        figure.facing = planned.facing
        look(bout, figure)
    if figure.where == "board":
        action.free = 1 << figure.facing
    notice(bout, action, figure, planned.square if verb == "door" else 0)
    action.fired |= verb == "snap"
    action.fought |= verb == "fight"
    action.over |= verb in _WHOLE_ACTION
    if verb == "snap" and planned.gun and planned.gun.effect == "deathspitter":
        forestall(bout, action, figure)
        spit(bout, figure, order)
    elif verb in ATTACKS:
        attack(bout, figure, order, planned)
    else:
        _do(bout, figure, action, order, planned)
    action.stepped = False


def _do(bout: Bout, figure: Figure, action: Action, order: Order, planned: Plan) -> None:
    state, side, cell = bout.state, figure.side, planned.square
    match order.verb:
        case "face":
            bout.say(side, "{} turns.", figure, secret=bout.is_blip(figure))
        case "stand":
            figure.prone, action.free = False, ANY_FACING
            bout.say(side, "{} gets up.", figure)
        case "cover" | "dive":
            if order.verb == "cover":
                figure.half = cell
                bout.refresh()
            else:
                figure.prone = True
                bout.put(figure, cell)
            bout.say(side, "{} dives prone." if figure.prone else "{} takes cover.", figure)
            _arrive(bout, figure, action)
        case "door" if cell in state.opened:
            state.opened = tuple(door for door in state.opened if door != cell)
            bout.say(side, "{} closes a door.", figure)
            bout.refresh()
        case "door":
            state.opened += (cell,)
            bout.say(side, "{} opens a door.", figure)
            open_way(bout, cell)
            notice(bout, action, bout.figures[action.actor], cell)
        case "activate":
            activate(bout, figure, order.option)
        case _:
            attend(bout, figure, order)


def attend(bout: Bout, figure: Figure, order: Order) -> None:
    """The orders that need no map: overwatch, switching off, reloading and teleporting out."""
    side = figure.side
    if order.verb == "overwatch":
        figure.overwatch, figure.grenade = True, order.option
        held = f" with a {bout.kit(figure).grenades[order.option].title}" if order.option else ""
        bout.say(side, "{} goes on overwatch{}.", figure, held, secret=bout.is_blip(figure))
    elif order.verb == "deactivate":
        figure.lose("field" if order.option == "field" else "phased")
        bout.say(side, "{} switches the artifact off.", figure)
        bout.refresh()
    elif order.verb == "reload":
        figure.empty = tuple(magazine for magazine in figure.empty if magazine != order.option)
        bout.say(side, "{} reloads the {}.", figure, order.option)
    else:
        figure.where, figure.cell, figure.half = "left", 0, 0
        figure.box = str((order.values or {}).get("box", HIVE))
        bout.say(side, "{} teleports away.", figure)
        bout.say(side, "It goes to {}.", box_name(figure.box), secret=True)
        bout.refresh()


def _walk(bout: Bout, figure: Figure, action: Action, planned: Plan) -> None:
    """Square by square. It stops early if it finds a blip, or is shot, or its way is blocked."""
    assert planned.found
    found, used = planned.found, action.used
    steps = path(bout, figure, found, planned.square)
    bout.say(figure.side, "{} moves {}.", figure, counted(len(steps), "square"))
    watched = bool(bout.aboard[1 - figure.side])
    for step in steps:
        last = step is steps[-1]
        if not last and not (watched and found.stops >> step.cell & 1):
            if watched and not bout.is_blip(figure):
                notice(bout, action, figure, step.cell)
            continue
        action.used, action.moved, action.stepped = used + step.cost, True, True
        if bout.terms.berths >> step.cell & 1:
            figure.where, figure.cell, figure.half, action.over = "entry", 0, 0, True
            bout.say(figure.side, "{} withdraws.", figure)
            return bout.refresh()
        if not action.dying:
            figure.facing, action.free = step.facing, step.free
        bout.put(figure, step.cell)
        if last and watched and (toward := bout.facings_toward(figure, True) & action.free):
            figure.facing = first_facing(toward, figure.facing)
        if "phased" in figure.effects and step.cell in bout.ship.section_of:
            enter(bout, bout.ship.section_of[step.cell])
        if watched and _arrive(bout, figure, action):
            break
    return None


def _arrive(bout: Bout, figure: Figure, action: Action) -> bool:
    """What follows from entering a square. True if anything happened."""
    reacted = len(action.reacted)
    spotted = look(bout, figure)
    figure = bout.figures[action.actor]
    notice(bout, action, figure)
    if not action.cap:
        interrupt(bout, action, figure)
    return spotted or len(action.reacted) > reacted
