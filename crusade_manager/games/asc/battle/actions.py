"""The course of one model's action, from the Energy Cortex's roll to the last reaction."""

from collections.abc import Callable

from crusade_manager.battle.orders import Order
from crusade_manager.games.asc.battle.activation import ActionPlan, Activation
from crusade_manager.games.asc.battle.artifacts import check_shifter
from crusade_manager.games.asc.battle.blips import reveal_blips
from crusade_manager.games.asc.battle.limits import feels_cortex, needs_extra_action
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.reactions import alert_enemies, react_to
from crusade_manager.games.asc.battle.state import Action, Figure
from crusade_manager.games.asc.battle.wounds import kill
from crusade_manager.games.asc.combat.rolls import succumbs_to_cortex

Driver = Callable[[Activation], Order]
"""Gives the orders of a model that takes none from its side."""


def count_action(position: Position, figure: Figure) -> None:
    """Note that a side gives a figure an action, and spend an extra action if it needs one."""
    position.state.begun = True
    if needs_extra_action(position, figure):
        position.state.extras -= 1
        position.say(figure.side, "{} takes an extra action.", figure)
    figure.actions += 1


def take_action(
    activation: Activation, first: ActionPlan | None = None, drive: Driver | None = None
) -> None:
    """Play an action that begins with `first`. The rest is asked of `drive`, or of its side."""
    position, figure, action = activation.position, activation.figure, activation.action
    position.state.begun = True
    if feels_cortex(position, figure) and not withstands_cortex(position, figure):
        return
    position.state.action = action
    figure.spent = 0
    figure.leave_overwatch()
    if first:
        perform(activation, first)
    # The actor is looked up each time, because a blip hands its action on when it is converted.
    while _goes_on(activation := Activation(position, position.figures[action.actor], action)):
        activation.carry_out(drive(activation) if drive else None)
    action.over = True
    finish_action(position, action)
    reveal_blips(position)
    if action.alerted or action.saw_grenade:
        position.table.beat()
        react_to(position, action)
    position.state.action = None


def _goes_on(activation: Activation) -> bool:
    action, figure = activation.action, activation.figure
    if action.over or not figure.present:
        return False
    may_face = action.stepped and not activation.position.state.automatic[figure.side]
    return activation.squares_left() > 0 or (may_face and not action.dying) or action.can_ready()


def perform(activation: Activation, plan: ActionPlan) -> None:
    """Carry out one order of an action: pay for it, turn, alert the enemy, and do it."""
    position, figure, action = activation.position, activation.figure, activation.action
    if plan.walks:
        plan.do(position.table)
        return
    action.used += plan.cost
    action.stepped = plan.steps
    if plan.facing is not None and plan.facing != figure.facing:
        figure.facing = plan.facing
        reveal_blips(position, figure)
    if figure.where == "board":
        action.free = 1 << figure.facing
    alert_enemies(position, action, figure, plan.door)
    action.over |= plan.ends
    plan.do(position.table)
    action.stepped = False


def finish_action(position: Position, action: Action) -> None:
    """Settle what waits for an action's end: blindness, a dying Zoat and a Phase Shifter."""
    figure = position.figures[action.actor]
    if action.used and "blinded" in figure.condition.marks:
        figure.gain("stumbled")
    if action.dying:
        kill(position, figure, position.figures[figure.killed_by])
    elif "phased" in figure.effects and figure.where == "board":
        check_shifter(position, figure)


def withstands_cortex(position: Position, figure: Figure) -> bool:
    """Roll for the Energy Cortex. True if the model may act; if not, it collapses or dies."""
    position.say(figure.side, "{} struggles against the Energy Cortex.", figure)
    succumbs, collapsed = succumbs_to_cortex(position.dice(figure)), "collapsed" in figure.effects
    succumbs = succumbs and not position.spends_fate(figure, "pass", collapsed)
    if not succumbs:
        figure.lose("collapsed")
    elif collapsed:
        kill(position, figure)
    else:
        figure.prone, figure.overwatch = True, False
        figure.gain("collapsed")
        position.say(figure.side, "{} collapses.", figure)
    return not succumbs
