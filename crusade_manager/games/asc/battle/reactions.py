"""Who may react to an action, and the course of their reactions."""

from crusade_manager.battle.orders import Order
from crusade_manager.games.asc.battle.activation import Activation
from crusade_manager.games.asc.battle.blips import convert, reveal_blips
from crusade_manager.games.asc.battle.bot.best_action import best_reaction
from crusade_manager.games.asc.battle.limits import able_to_react
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.requests import DONE, ActionRequest
from crusade_manager.games.asc.battle.state import TYRANIDS, Action, Figure, Mode
from crusade_manager.games.asc.combat.rolls import reacts_with_fate
from crusade_manager.games.asc.ship import mask_of


def alert_enemies(
    position: Position, action: Action, figure: Figure, also: int = 0, crossing: bool = False
) -> None:
    """Alert each enemy that sees the model, or the square `also`, or that it has moved next to.

    With `crossing`, `also` is a square that it moves through.
    """
    enemies = position.on_board[1 - figure.side]
    if not enemies or (position.is_blip(figure) and not also):
        return
    cells, beside = [cell for cell in (figure.cell, figure.half, also) if cell], 0
    if crossing:
        beside = position.beside(1 << also)
    elif action.stepped:
        beside = position.beside(mask_of(figure.squares))
    sees, alerted = position.sees, action.alerted
    for foe in enemies:
        if foe.id not in alerted and (
            any(sees(foe, cell) for cell in cells) or (beside and beside & mask_of(foe.squares))
        ):
            alerted.append(foe.id)


def interrupt(position: Position, action: Action, mover: Figure) -> None:
    """Let each enemy on overwatch react that has an attack on a model that moves in its arc."""
    for foe in [foe for foe in position.on_board[1 - mover.side] if foe.overwatch]:
        if mover.where != "board" or position.is_blip(mover) or action.dying:
            return
        if foe.id in (*action.reacted, *action.waiting) or not position.has_in_arc(foe, mover):
            continue
        able = position.is_blip(foe) or _can_attack(_reaction(position, foe, "overwatch", mover.id))
        if able and not _react(position, action, foe, mover, "overwatch"):
            action.waiting.append(foe.id)


def react_to(position: Position, action: Action) -> None:
    """Let each enemy that a completed action has alerted react to it."""
    actor = position.figures[action.actor]
    for foe in [position.figures[number] for number in action.alerted]:
        if foe.id not in action.reacted and foe.where == "board" and foe.side != actor.side:
            watching = foe.overwatch and action.moved and position.has_in_arc(foe, actor)
            _react(position, action, foe, actor, "overwatch" if watching else "react")
    for foe in [position.figures[number] for number in action.saw_grenade]:
        asked = position.state.standing_order(foe) == "ask"
        if asked and foe.id not in (*action.alerted, *action.reacted):
            _offer_dive(position, action, foe, actor, 0)


def _reaction(position: Position, figure: Figure, mode: Mode, trigger: int = 0) -> Activation:
    action = Action(figure.id, mode, free=1 << figure.facing, trigger=trigger)
    return Activation(position, figure, action)


def _can_attack(reaction: Activation) -> bool:
    kit, order, foe = reaction.kit, reaction.order, reaction.action.trigger
    orders = [order("fight", foe), order("throw", foe, reaction.figure.grenade)]
    for verb, guns in (("snap", kit.snap), ("aim", kit.aimed)):
        orders += (order(verb, foe, key) for key in guns)
    return any(map(reaction.plan, orders))


def unasked_reaction(position: Position, request: ActionRequest, standing: bool) -> Order | None:
    """The reaction that the app makes for a person, or None if the person must choose it.

    That is only where there is no `standing` answer and the choice could matter: the model can
    attack, is next to the enemy, or is under a grenade. Its own standing order comes first.
    """
    figure, action = position.figures[request.actor], request.action
    reaction = Activation(position, figure, action)
    if figure.standing or position.state.standing_order(figure) == "fight":
        return None
    if action.mode == "dive":
        matters = bool(action.blast)
    else:
        matters = action.mode == "re-aim" or _can_attack(reaction)
        foe = position.figures.get(action.trigger)
        matters = matters or bool(foe and foe.cell and position.gap(figure, foe.squares) <= 1)
    return None if matters and not standing else best_reaction(reaction)


def _react(position: Position, action: Action, figure: Figure, trigger: Figure, mode: Mode) -> bool:
    """Give one model its chance to react. False if it lets that go by without a roll."""
    standing = position.state.standing_order(figure)
    if standing == "hold" or not able_to_react(position, figure):
        return False
    if position.is_blip(figure):
        return mode == "overwatch" and _blip_reacts(position, action, figure, trigger)
    if position.cards[figure.id].master:
        if figure.quarry != trigger.id:
            return False
        standing = "auto"
    reaction = _reaction(position, figure, mode, trigger.id)
    asked = standing == "ask" or (standing == "fight" and _can_attack(reaction))
    order = None if asked else best_reaction(reaction)
    if order is DONE or not reaction.verbs():
        return False
    if mode != "overwatch" and not passes_reaction(position, figure, trigger):
        action.reacted.append(figure.id)
        return True
    order = order or position.table.order(reaction.request)
    if order.verb == "standing":
        reaction.carry_out(order)
        order = best_reaction(reaction)
    if order.verb == DONE.verb and mode == "overwatch":
        return False
    action.reacted.append(figure.id)
    _carry_out(reaction, order, action)
    return True


def _blip_reacts(position: Position, action: Action, blip: Figure, trigger: Figure) -> bool:
    """Convert a blip on overwatch if it reacts. Each of its models is then on overwatch."""
    members = position.models_in(blip)
    springs = any(position.kit(model).aimed or position.kit(model).snap for model in members)
    if position.state.standing_order(blip) == "ask":
        prompt = f"Does {position.cards[blip.id].name} react from overwatch, and show itself?"
        position.table.secret = True
        springs = position.dice(blip).confirm(prompt, springs, "reactions")
        position.table.secret = False
    if springs:
        convert(position, blip, TYRANIDS)
        for model in members:
            if trigger.where == model.where == "board" and position.has_in_arc(model, trigger):
                _react(position, action, model, trigger, "overwatch")
    return springs


def passes_reaction(position: Position, figure: Figure, trigger: Figure) -> bool:
    """Make a model's reaction roll, on which a hero may spend Fate. True if it passes."""
    profile, dice = position.kit(figure).profile, position.dice(figure)
    if dice.narrating:
        dice.explain("{} tries to react to {}.", position.name(figure), position.name(trigger))
    passed, spent = reacts_with_fate(dice, profile.reaction, profile.fate, to_pass=False)
    position.spend(figure, fate=int(spent))
    told = "{} reacts to {}." if passed else "{} is too slow to react to {}."
    position.say(
        figure.side, "{} spends a Fate point to react to {}." if spent else told, figure, trigger
    )
    return passed


def begin_reaction(figure: Figure, order: Order) -> None:
    """Take a model off overwatch unless it only snap fires, and note a grenade that it throws."""
    if order.verb != "snap" or figure.grenade:
        figure.leave_overwatch()
    if order.verb == "throw":
        figure.gain("threw")


def _carry_out(reaction: Activation, order: Order, answered: Action) -> None:
    position, figure = reaction.position, reaction.figure
    if order.verb == DONE.verb:
        position.say(figure.side, "{} does nothing.", figure)
        return
    plan = reaction.plan(order)
    assert plan
    begin_reaction(figure, order)
    if plan.attack and plan.attack.gun and plan.attack.gun.slow:
        if reaction.action.mode != "overwatch" or "spat" in figure.effects:
            _dodge(Activation(position, position.figures[answered.actor], answered))
        figure.gain("spat")
    plan.do(position.table)
    reveal_blips(position)
    position.table.beat()


def _dodge(activation: Activation) -> None:
    """Let a deathspitter's target use one more square first, if it has movement left."""
    mover, action, over = activation.figure, activation.action, activation.action.over
    if action.cap or mover.where != "board" or activation.squares_left() < 1:
        return
    told = "{} has one square's grace before the deathspitter fires."
    activation.position.say(mover.side, told, mover)
    action.cap, action.over = action.used + 1, False
    activation.carry_out()
    action.cap, action.over = 0, over


def fire_deathspitter(activation: Activation, order: Order) -> None:
    """Snap fire a deathspitter, which is slow. If its target is gone by then, it may take another.

    In its own action, those who see it or are next to it may react first. That does not use up
    their reaction to the action.
    """
    position, figure = activation.position, activation.figure
    if not activation.reacting:
        early = Action(figure.id, over=True, cap=activation.action.used or 1, stepped=True)
        alert_enemies(position, early, figure)
        react_to(position, early)
    if figure.where != "board":
        return
    shot, foes = _reaction(position, figure, "re-aim"), position.foes(figure)
    if shot.plan(order):
        shot.carry_out(order)
    elif not shot.first_legal(*(shot.order("snap", foe.id, order.option) for foe in foes)):
        position.say(figure.side, "{} has lost its target.", figure)
    elif position.state.standing_order(figure) in ("auto", "hold"):
        shot.carry_out(best_reaction(shot))
    else:
        shot.carry_out()


def dive_from_grenade(position: Position, thrower: Figure, flight: list[int], harms: bool) -> None:
    """Let the enemies who saw a grenade fly dive: those whom it may harm before it explodes.

    The others lose nothing by waiting for the end of the action, when they may have more choices.
    """
    action, area = position.state.action or Action(thrower.id), position.blast_area(flight[-1])
    for foe in position.foes(thrower):
        if foe.id in action.reacted or not any(position.sees(foe, cell) for cell in flight):
            continue
        if harms and area & mask_of(foe.squares):
            _offer_dive(position, action, foe, thrower, flight[-1])
        elif action.actor == thrower.id:
            action.saw_grenade.append(foe.id)


def _offer_dive(
    position: Position, action: Action, figure: Figure, thrower: Figure, blast: int
) -> None:
    """Give a model that saw a grenade its roll to dive, if it is able to."""
    dive = Activation(position, figure, Action(figure.id, "dive", blast=blast, trigger=thrower.id))
    standing = position.state.standing_order(figure)
    able = able_to_react(position, figure) and "dive" in dive.verbs() and dive.step_squares("dive")
    if standing == "hold" or not able:
        return
    action.reacted.append(figure.id)
    if passes_reaction(position, figure, thrower):
        order = position.table.order(dive.request) if standing == "ask" else best_reaction(dive)
        _carry_out(dive, order, action)
