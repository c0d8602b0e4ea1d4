"""A side's turn: one model after another, with the enemy's interruptions."""

from collections.abc import Collection

from crusade_manager.battle.orders import Order, OrderRequest
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.core.dice import Topic
from crusade_manager.games.crusade.battle import fields, harm, hiding, psykers, results
from crusade_manager.games.crusade.battle.orders import passing, psychic
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import ACT, REACT, ReactRequest
from crusade_manager.games.crusade.battle.state import DAZED, Figure, Verdict


def take_turn(position: Position) -> Verdict | None:
    """Play the turn of `state.side`, and return the verdict if that ends the battle."""
    state = position.state
    _begin(position)
    request = OrderRequest(position.seat(state.side), ACT)
    while not (verdict := results.decided(position)):
        if not (yet_to_act(position) or position.rules.may_interrupt(position, state.side)):
            break
        order, plan = position.next_order(position.table, request)
        if order.verb == "end":
            break
        _carry_out(position, order, plan)
    for figure in yet_to_act(position):
        if position.is_automatic(figure) and not verdict:
            order = Order("loose", figure.id)
            _carry_out(position, order, passing.let_loose(position, figure, order))
            verdict = results.decided(position)
        _finish(position, figure)
    return verdict or results.decided(position) or _next_side(position)


def _next_side(position: Position) -> Verdict | None:
    """Pass the turn to the next side that has a model, or return the verdict if time is up."""
    state = position.state
    while True:
        if state.side == state.order[-1]:
            if state.turn >= position.context.turns:
                return results.after_last_turn(position)
            state.turn += 1
        state.side = state.order[(state.order.index(state.side) + 1) % len(state.order)]
        if any(f.side == state.side and (f.rising or not f.health.out) for f in position.figures):
            return None


def _begin(position: Position) -> None:
    """Make the side's rolls for the start of its turn, and give each model its activation."""
    state, table = position.state, position.table
    state.active, state.played, state.quiet = 0, (), ()
    table.side = position.seat(state.side)
    table.say("It is the turn of {}.", position.context.side_name(state.side))
    for figure in position.figures:
        figure.used = ()
    own = [figure for figure in position.figures if figure.side == state.side]
    if state.side == NEUTRAL:
        psykers.deal(position, own)
    position.rules.begin_turn(position)
    for figure in own:
        if not figure.health.out:
            figure.activation.over = False
    shamble = None
    for figure in own:
        if figure.health.out:
            continue
        if position.rules.latch_holds_fast:
            harm.unlatch(position, figure)
        if shamble is None and position.has(figure, "shamble"):
            shamble = position.rules.shamble(position.dice(figure))
        was_down = figure.health.down
        figure.activation = position.new_activation(figure, shamble)
        if was_down and not figure.health.down:
            figure.used += (DAZED,)
            position.say(figure, "gets up.")
        figure.activation.actions = max(figure.activation.actions - figure.debt, 0)
        figure.debt = 0


def yet_to_act(position: Position) -> list[Figure]:
    """The models of the side whose turn it is that have not finished."""
    return [f for f in position.live_of(position.state.side) if not f.activation.over]


def _finish(position: Position, figure: Figure) -> None:
    """End a model's turn. A Furtive one that has not attacked hides if it can."""
    figure.activation.over, figure.activation.trail = True, ()
    if position.state.active == figure.id:
        position.state.active = 0
    if not position.has(figure, "furtive") or "attacked" in figure.used or figure.health.out:
        return
    if figure.health.down or DAZED in figure.used or hiding.why_not_hide(position, figure):
        return
    if position.has_board or position.dice(figure).confirm(f"Is {figure.name} in cover?", True):
        hiding.hide(position, figure)


def _carry_out(position: Position, order: Order, plan: PlannedOrder) -> None:
    """Carry out an order in its side's turn. One that activates a model finishes the last one."""
    if not _activates(position, order):
        plan.do(position.table)
        return
    state, figure = position.state, position[order.actor]
    if state.active not in (0, figure.id):
        _finish(position, position[state.active])
    state.active = figure.id
    plan.do(position.table)
    if order.verb != "done":
        _offer_interrupts(position, figure, order)
    if order.verb in ("done", "loose") or position.is_spent(figure):
        _finish(position, figure)


def _activates(position: Position, order: Order) -> bool:
    """Whether an order is part of its model's turn, as a card is if the model can pay for it."""
    if order.verb == "card":
        return not position[order.actor].activation.over
    return not position.interrupts(order.verb)


def _offer_interrupts(position: Position, enemy: Figure, order: Order) -> None:
    """Let each other side interrupt after an enemy's order, until it passes."""
    state = position.state
    if not (position.context.interrupts and (state.hands or state.cmd)):
        return
    for side in state.order:
        if side in (state.side, NEUTRAL) or (position.context.horde and state.side != NEUTRAL):
            continue
        while side not in state.quiet and _may_react(position, side, enemy, order):
            answer = position.obey(
                position.table, ReactRequest(side, REACT, enemy=enemy.id, after=order)
            )
            if answer.verb == "pass":
                if answer.option:
                    state.quiet += (side,)
                break


def unasked_pass(
    position: Position, request: ReactRequest, standing: Collection[Topic]
) -> Order | None:
    """The order that declines to interrupt for a person, or None if the person must be asked.

    That is for psy cards, or for a CMD point after an attack or where it would buy one, and only
    if there is no standing answer for that.
    """
    side, enemy = request.side, position[request.enemy]
    if "cards" not in standing and psychic.may_answer(position, side, enemy, request.after):
        return None
    if "reactions" not in standing and position.rules.may_interrupt(position, side):
        wanted = request.after.target or position.context.option(fields.EAGER_PSYKERS)
        if wanted or any(position.rules.counterattacks(position, side, enemy)):
            return None
    return Order("pass")


def _may_react(position: Position, side: int, enemy: Figure, order: Order) -> bool:
    able = position.rules.may_interrupt(position, side)
    able = able or psychic.may_answer(position, side, enemy, order)
    return able and not results.decided(position)
