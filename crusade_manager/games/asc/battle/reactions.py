"""Who may react to an action, and their reactions."""

from crusade_manager.battle.orders import Order
from crusade_manager.games.asc.battle import attacks
from crusade_manager.games.asc.battle.aiming import aspect_of
from crusade_manager.games.asc.battle.blips import convert, look
from crusade_manager.games.asc.battle.bout import Bout
from crusade_manager.games.asc.battle.instincts import best_attack, best_reaction
from crusade_manager.games.asc.battle.limits import helpless, squares_left
from crusade_manager.games.asc.battle.plans import Plan, plan, possible, step_squares, verbs_of
from crusade_manager.games.asc.battle.squares import FACINGS
from crusade_manager.games.asc.battle.state import TYRANIDS, Action, Figure, Mode
from crusade_manager.games.asc.combat.rolls import reacts, reacts_with_fate
from crusade_manager.games.asc.ship import mask_of

ATTACKS = ("snap", "aim", "throw", "bomb", "fight", "leap", "detonate")
_TOLD = {"lunge": "{} leaps forward.", "duck": "{} ducks back.", "dive": "{} dives prone."}


def notice(bout: Bout, action: Action, figure: Figure, also: int = 0) -> None:
    """Alert each enemy that sees the model, or the square `also`, or that it has moved next to."""
    enemies = bout.aboard[1 - figure.side]
    if not enemies or (figure.id in bout.terms.blips and not also):
        return
    cells = [cell for cell in (figure.cell, figure.half, also) if cell]
    beside = bout.squares.around(mask_of(figure.squares), bout.terrain.clear) * action.stepped
    sees, alerted = bout.sees, action.alerted
    for foe in enemies:
        if foe.id not in alerted and (
            any(sees(foe, cell) for cell in cells) or (beside and beside & mask_of(foe.squares))
        ):
            alerted.append(foe.id)


def interrupt(bout: Bout, action: Action, mover: Figure) -> None:
    """A model on overwatch may react as soon as it has an attack on one that moves in its arc."""
    for foe in [foe for foe in bout.aboard[1 - mover.side] if foe.overwatch]:
        if mover.where != "board" or bout.is_blip(mover) or action.dying:
            return
        if foe.id in action.reacted or foe.id in action.waiting or not bout.covers(foe, mover):
            continue
        if not bout.is_blip(foe) and not can_attack(bout, foe, _reaction(foe, mover, "overwatch")):
            continue
        if not react(bout, action, foe, mover, "overwatch"):
            action.waiting.append(foe.id)


def react_to(bout: Bout, action: Action) -> None:
    """Once the action is complete, each enemy that it alerted may react."""
    actor = bout.figures[action.actor]
    for number in list(action.alerted):
        foe = bout.figures[number]
        if actor.where not in ("board", "entry") or action.dying:
            return
        if number not in action.reacted and foe.where == "board" and foe.side != actor.side:
            watching = foe.overwatch and action.moved and actor.cell and bout.covers(foe, actor)
            react(bout, action, foe, actor, "overwatch" if watching else "react")


def _reaction(figure: Figure, trigger: Figure, mode: Mode) -> Action:
    return Action(figure.id, mode, free=1 << figure.facing, trigger=trigger.id)


def can_attack(bout: Bout, figure: Figure, reaction: Action) -> bool:
    kit, me, foe = bout.kit(figure), figure.id, reaction.trigger
    orders = [Order("fight", me, foe), Order("throw", me, foe, option=figure.grenade)]
    for verb, guns in (("snap", kit.snap), ("aim", kit.aimed)):
        orders += (Order(verb, me, foe, option=key) for key in guns)
    return any(possible(bout, figure, reaction, order) for order in orders)


def react(bout: Bout, action: Action, figure: Figure, trigger: Figure, mode: Mode) -> bool:
    """One model's chance. False if it lets it go by without a roll."""
    standing = bout.standing_order(figure)
    if figure.prone or standing == "hold" or helpless(bout, figure) or figure.where != "board":
        return False
    if bout.is_blip(figure):
        return mode == "overwatch" and _spring(bout, action, figure, trigger)
    if bout.cards[figure.id].master:
        if figure.quarry != trigger.id:
            return False
        standing = "auto"
    reaction = _reaction(figure, trigger, mode)
    asked = standing == "ask" or (standing == "fight" and can_attack(bout, figure, reaction))
    order = None if asked else best_reaction(bout, figure, reaction)
    if (order and order.verb == "done") or not verbs_of(bout, figure, reaction):
        return False
    if mode != "overwatch" and not passes(bout, figure, trigger):
        action.reacted.append(figure.id)
        return True
    while order is None or order.verb == "standing":
        order = bout.ask(figure.side, "react", figure.id, reaction)
        if order.verb == "standing":
            bout.state.standing[figure.side], figure.standing = "auto", None
            order = best_reaction(bout, figure, reaction)
    if order.verb == "done" and mode == "overwatch":
        return False
    action.reacted.append(figure.id)
    _carry_out(bout, action, figure, reaction, order)
    return True


def _spring(bout: Bout, action: Action, blip: Figure, trigger: Figure) -> bool:
    """A blip on overwatch is converted if it reacts, and each of its models is on overwatch."""
    members = [bout.figures[number] for number in bout.cards[blip.id].members]
    shoots = any(bout.kit(model).aimed or bout.kit(model).snap for model in members)
    bout.table.secret = True
    springs = bout.standing_order(blip) != "ask" or bout.dice(blip).confirm(
        f"Does {bout.cards[blip.id].name} react from overwatch, and show itself?", shoots
    )
    bout.table.secret = False
    if not springs or (not shoots and bout.standing_order(blip) != "ask"):
        return False
    convert(bout, blip, TYRANIDS)
    for model in members:
        if trigger.where == model.where == "board" and bout.covers(model, trigger):
            react(bout, action, model, trigger, "overwatch")
    return True


def passes(bout: Bout, figure: Figure, trigger: Figure) -> bool:
    profile, dice = bout.kit(figure).profile, bout.dice(figure)
    bout.say(figure.side, "{} tries to react to {}.", figure, trigger)
    if not profile.fate:
        return reacts(dice, profile.reaction)
    passed, spent = reacts_with_fate(dice, profile.reaction, fate_to_pass=False)
    bout.spend(figure, fate=int(spent))
    return passed


def _carry_out(bout: Bout, action: Action, figure: Figure, reaction: Action, order: Order) -> None:
    verb = order.verb
    if verb == "done":
        bout.say(figure.side, "{} does nothing.", figure)
        return
    planned = plan(bout, figure, reaction, order)
    if figure.overwatch and (verb != "snap" or figure.grenade):
        figure.overwatch, figure.grenade = False, ""
    if verb == "throw":
        figure.gain("threw")
    if verb == "face":
        assert planned.facing is not None
        figure.facing = planned.facing
        bout.say(figure.side, "{} turns to face {}.", figure, FACINGS[figure.facing])
    elif verb in _TOLD:
        figure.prone = verb == "dive"
        bout.put(figure, planned.square)
        bout.say(figure.side, _TOLD[verb], figure)
    elif verb == "snap" and planned.gun and planned.gun.effect == "deathspitter":
        if reaction.mode != "overwatch" or "spat" in figure.effects:
            _dodge(bout, action)
        figure.gain("spat")
        spit(bout, figure, order)
    else:
        attack(bout, figure, order, planned)
    look(bout)
    bout.table.beat()


def _dodge(bout: Bout, action: Action) -> None:
    """A deathspitter is slow: a target with movement left may use one more square first."""
    target, over = bout.figures[action.actor], action.over
    if action.cap or target.where != "board" or squares_left(bout, target, action) < 1:
        return
    bout.say(target.side, "{} has one square's grace before the deathspitter fires.", target)
    action.cap, action.over = action.used + 1, False
    bout.perform(bout, bout.ask(target.side, "act", target.id))
    action.cap, action.over = 0, over


def spit(bout: Bout, figure: Figure, order: Order) -> None:
    """A deathspitter's shot, after the delay. If its target is gone it may take another."""
    shot = Action(figure.id, "re-aim", free=1 << figure.facing)
    if figure.where != "board":
        return
    if not possible(bout, figure, shot, order):
        others = (
            Order("snap", figure.id, foe.id, option=order.option) for foe in bout.foes(figure)
        )
        if not any(possible(bout, figure, shot, other) for other in others):
            bout.say(figure.side, "{} has lost its target.", figure)
            return
        if bout.standing_order(figure) in ("auto", "hold"):
            order = best_attack(bout, figure, shot, bout.foes(figure))[1] or Order("done")
        else:
            order = bout.ask(figure.side, "react", figure.id, shot)
    if order.verb == "snap":
        attack(bout, figure, order, plan(bout, figure, shot, order))


def forestall(bout: Bout, action: Action, figure: Figure) -> None:
    """Before a deathspitter snap fires in its own turn, those who see it or are next to it may
    react. That does not use up their reaction to the action."""
    early = Action(figure.id, over=True, cap=action.used or 1, stepped=True)
    notice(bout, early, figure)
    react_to(bout, early)


def attack(bout: Bout, figure: Figure, order: Order, planned: Plan) -> None:
    """Any of `ATTACKS`, in an action or a reaction."""
    verb, gun, foe = order.verb, planned.gun, planned.quarry.figure
    if verb == "throw" and gun:
        flight = attacks.lob(bout, figure, planned)
        if gun.shot:
            _dive_from(bout, figure, flight)
        attacks.explode(bout, figure, gun, flight[-1], flight[-1])
    elif verb == "bomb" and gun:
        attacks.bomb(bout, figure, gun, planned.quarry)
    elif verb == "leap" and foe:
        aspect = aspect_of(bout, foe, planned.square, planned.origin)
        attacks.pounce(bout, figure, foe, aspect, len(bout.portals(planned.origin, planned.square)))
    elif verb == "fight":
        attacks.fight(bout, figure, planned)
    elif verb == "detonate":
        attacks.detonate(bout, figure)
    else:
        attacks.shoot(bout, figure, order, planned)
    attacks.show_his_nature(bout, figure)


def _dive_from(bout: Bout, thrower: Figure, flight: list[int]) -> None:
    """Enemies in the blast who saw the grenade fly may dive before it explodes."""
    action, area = bout.state.action or Action(thrower.id), bout.blast_area(flight[-1])
    for foe in bout.foes(thrower):
        dive = Action(foe.id, "dive", blast=flight[-1], trigger=thrower.id)
        if not area & mask_of(foe.squares) or foe.prone or helpless(bout, foe):
            continue
        standing = bout.standing_order(foe)
        able = "dive" in verbs_of(bout, foe, dive) and step_squares(bout, foe, dive, "dive")
        seen = any(bout.sees(foe, cell) for cell in flight)
        if standing == "hold" or foe.id in action.reacted or not (able and seen):
            continue
        action.reacted.append(foe.id)
        if passes(bout, foe, thrower):
            order = bout.ask(foe.side, "react", foe.id, dive) if standing == "ask" else None
            _carry_out(bout, action, foe, dive, order or best_reaction(bout, foe, dive))
