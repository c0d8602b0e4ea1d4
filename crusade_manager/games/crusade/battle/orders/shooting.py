"""The orders to fire a weapon, to put one right, and to detonate."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.battle.offers import if_legal, with_legal_targets
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field
from crusade_manager.core.words import listed
from crusade_manager.games.crusade.battle import (
    aiming,
    fields,
    firing,
    harm,
    hiding,
    odds,
    steadiness,
    verbs,
)
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.profiles import CLOSE, in_range, shortest_range, spreads
from crusade_manager.games.crusade.battle.requests import ACTIVATIONS, FULL_ACTIVATIONS
from crusade_manager.games.crusade.battle.ruleset import FireMode
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.designer.profiles import BaseWeaponProfile

_MENDING = {"jammed": "Unjam", "empty": "Reload", "stuck": "Pull out"}


def weapon_in(order: Order) -> int:
    """The number of the weapon that an order names, or -1."""
    return int(order.option) if order.option.isdecimal() and len(order.option) < 4 else -1


def _extra_targets(
    position: Position, figure: Figure, weapon: BaseWeaponProfile
) -> tuple[int, ...]:
    """The others that a shot may name: for split fire, or under a template on a real table."""
    if spreads(weapon):
        return () if position.has_board else tuple(f.id for f in position.live() if not f.hidden)
    foes = position.foes(figure) if "split-fire" in weapon.effects else ()
    return tuple(f.id for f in foes if firing.sight_if_legal(position, figure, weapon, f))


def _plan_shot(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    number = weapon_in(order)
    verbs.refuse_for(firing.why_not_ready(position, figure, number))
    activation, profile = figure.activation, position.profile(figure)
    weapon, target = profile.weapons[number], position.foe(figure, order.target)
    sight = firing.sight_of(position, figure, weapon, target, order)
    if not (position.has_board or in_range(weapon, sight.range)):
        raise Refusal("the target is out of the weapon's range")
    split = bool(order.others) and not spreads(weapon)
    others = filter(None, map(position.figure, order.others)) if split else ()
    farthest = max([sight.range, *(position.gap(figure, other) for other in others)])
    free = activation.second_shot == number and farthest <= CLOSE
    if not free:
        verbs.require_action(figure)
    if order.others:
        distinct = len({order.target, *order.others}) > len(order.others)
        if not (distinct and {*order.others} <= {*_extra_targets(position, figure, weapon)}):
            raise Refusal("the shot cannot also strike those models")
    verbs.refuse_for(firing.why_not_target(position, figure, target))
    aims = aiming.is_aimed(position, figure, order, 0 if free else 1)

    def do(table: Table) -> None:
        if free:
            activation.clear_follow_ups()
        else:
            activation.spend_action()
            activation.second_shot = firing.second_shot(position, figure, number, farthest)
        mode = firing.fire_mode(figure, number, aims, split)
        shot = firing.shot_of(position, figure, number, order)
        rerolls = firing.fire(position, figure, mode, shot)
        if mode.aimed:
            aiming.pay(figure, rerolls, weapon)
        second = activation.second_shot
        if second is not None and firing.why_not_ready(position, figure, second):
            activation.second_shot = None

    def preview() -> Preview:
        mode = firing.fire_mode(figure, number, aims)
        return _preview_shot(position, figure, mode, order, split)

    return PlannedOrder(do, preview)


def _preview_shot(
    position: Position, figure: Figure, mode: FireMode, order: Order, split: bool
) -> Preview:
    shooter, shot = position.combatant(figure), firing.shot_of(position, figure, mode.weapon, order)
    (target, *others), weapon = shot.victims, shooter.profile.weapons[mode.weapon]
    text = f"{weapon.name} at {target.name}"
    text += f', {round(position.gap(figure, target), 1):g}" away.' if position.has_board else "."
    if others:
        text += f" It also strikes {listed(other.name for other in others)}."
    working = position.rules.shot_working(shooter, mode, shot.targets[0])
    chances = odds.shot(position.rules, shooter, mode, shot.targets[0])
    return Preview(
        text=text,
        path=(figure.at, target.at) if position.has_board else (),
        zones=(shot.area.zone(weapon.name),) if shot.area else (),
        odds=chances.odds,
        chance=chances.out,
        working=(*working, "The odds are for the whole roll on one target.") if split else working,
    )


def _form(
    position: Position, figure: Figure, weapon: BaseWeaponProfile, free: bool
) -> tuple[Field, ...]:
    """What the player may fill in for a shot. On a real table the range comes first."""
    form = []
    if not position.has_board:
        usual = min(max(CLOSE, shortest_range(weapon)), weapon.range or 99)
        form += [replace(fields.RANGE, default=usual), fields.COVER]
        if "knockback" in weapon.effects:
            form.append(fields.OBSTACLE)
    aim = aiming.form(position, figure, 0 if free else 1)
    return (*form, *aim, *steadiness.form(position, figure, weapon))


def _offer_shots(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    profile, activation = position.profile(figure), figure.activation
    offered: list[BaseWeaponProfile] = []
    for number in sorted(profile.guns, key=lambda n: n != activation.second_shot):
        weapon, free = profile.weapons[number], activation.second_shot == number
        able = (activation.actions or free) and not firing.why_not_ready(position, figure, number)
        if weapon in offered or not able:
            continue
        offered.append(weapon)
        form = _form(position, figure, weapon, free)
        values = None if position.has_board else {"range": form[0].default}
        command = Command(
            label=f"{'Throw' if weapon.use == 'grenade' else 'Fire'} {weapon.name}",
            order=Order("shoot", figure.id, option=str(number), values=values),
            help=f'The second shot is free within {CLOSE}".' if free else _help(position, weapon),
            helpers=_extra_targets(position, figure, weapon),
            fields=form,
        )
        yield from with_legal_targets(position, request, command, position.foe_ids(figure))


def _help(position: Position, weapon: BaseWeaponProfile) -> str:
    if spreads(weapon):
        return "" if position.has_board else "Add the others that the template or the line touches."
    return "Add other targets to split the roll." if "split-fire" in weapon.effects else ""


def _plan_mend(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    number = weapon_in(order)
    fault, stuck_in = figure.faults.get(number), position.figure(figure.stuck_in)
    if fault not in _MENDING:
        raise Refusal("that weapon needs nothing")
    if fault == "stuck" and stuck_in and position.gap(figure, stuck_in) > 1.1:
        raise Refusal("it must be next to the model that the weapon is stuck in")
    weapon, bearer = position.profile(figure).weapons[number], position.combatant(figure)

    def mend() -> None:
        if fault == "jammed" and not position.rules.unjam(position.dice(figure), bearer, weapon):
            position.say(figure, "fails to unjam the {}.", weapon.name)
        elif fault != "empty" and "reload" in weapon.effects and weapon.use != "melee":
            figure.faults[number] = "empty"
            position.say(figure, "frees the {}, which has yet to be reloaded.", weapon.name)
        else:
            del figure.faults[number]
            position.say(figure, "has the {} ready again.", weapon.name)

    def preview() -> Preview:
        if fault != "jammed":
            return Preview(text="It takes an action.")
        chances = odds.exactly(lambda dice: position.rules.unjam(dice, bearer, weapon)).items()
        return Preview(odds=tuple(("Cleared" if k else "Still jammed", p) for k, p in chances))

    return verbs.action(figure, mend, preview)


def _offer_mend(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    for number, fault in figure.faults.items():
        label = f"{_MENDING.get(fault)} {position.profile(figure).weapons[number].name}"
        order = Order("mend", figure.id, option=str(number))
        yield from if_legal(position, request, Command(label=label, order=order))


def _plan_detonate(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    if not position.has(figure, "detonate") or harm.bomb_of(position, figure) is None:
        raise Refusal("it cannot detonate")

    def detonate() -> None:
        hiding.attack_openly(position, figure)
        harm.detonate(position, figure)

    return verbs.action(figure, detonate)


_offer_detonate = verbs.plain_offer("detonate", "Detonate", "It attacks all round it, and dies.")
VERBS = {
    "shoot": verbs.model_verb(ACTIVATIONS, _plan_shot, _offer_shots),
    "mend": verbs.model_verb(FULL_ACTIVATIONS, _plan_mend, _offer_mend),
    "detonate": verbs.model_verb(ACTIVATIONS, _plan_detonate, _offer_detonate),
}
