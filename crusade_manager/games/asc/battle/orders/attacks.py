"""Attack orders on the board: lining each one up, and the targets and squares that it may have."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from crusade_manager.battle.offers import with_legal_targets
from crusade_manager.battle.orders import Command, Order
from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.battle import aiming, attacks
from crusade_manager.games.asc.battle.activation import ActionPlan, Activation
from crusade_manager.games.asc.battle.aiming import AttackTarget, BoardAttack, LineOfFire
from crusade_manager.games.asc.battle.attacks import COMBI
from crusade_manager.games.asc.battle.kits import Gun
from crusade_manager.games.asc.battle.orders.verbs import Labels, action_verbs, legal_squares
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.previews import attack_preview
from crusade_manager.games.asc.battle.reactions import dive_from_grenade, fire_deathspitter
from crusade_manager.games.asc.battle.state import Figure, Organ
from crusade_manager.games.asc.combat.close_combat import LEAP_RANGE
from crusade_manager.games.asc.ship import cells_in, mask_of


def _shot_labels(aimed: bool, position: Position, figure: Figure) -> dict[str, str]:
    """The label of each way in which a figure can snap fire or aim, by its option."""
    kit, labels = position.kit(figure), {}
    how, guns = ("Aimed fire", kit.aimed) if aimed else ("Snap fire", kit.snap)
    combi = COMBI in figure.condition.artifacts
    for key, gun in guns.items():
        labels[key] = f"{how}: {gun.title}"
        if combi:
            labels[f"{key}+{COMBI}"] = f"{how}: {gun.title} and missile"
    if guns and combi:
        labels[COMBI] = f"{how}: Combi-Weapon's missile"
    return labels


ATTACK_LABELS: dict[str, Labels] = {
    "snap": partial(_shot_labels, False),
    "aim": partial(_shot_labels, True),
    "fight": lambda *_: {"": "Close combat"},
    "leap": lambda p, f: {"": "Leap into combat"} if "leap" in p.kit(f).traits else {},
    "throw": lambda p, f: {key: f"Throw a {g.title}" for key, g in p.kit(f).grenades.items()},
    "bomb": lambda p, f: {key: f"Place a {g.title}" for key, g in p.kit(f).bombs.items()},
}
"""The options that a figure has for each attack, on the board or on a real table."""


def _target_of(activation: Activation, order: Order) -> AttackTarget:
    position, figure, trigger = activation.position, activation.figure, activation.action.trigger
    if trigger and order.target != trigger:
        raise Refusal("a reaction may attack only the model that caused it")
    if not order.target:
        cell = position.ship.cell(order.at)
        if not (position.terrain.known & ~position.ship.entry) >> cell & 1:
            raise Refusal("that is not a square of the ship")
        return AttackTarget((cell,), door=bool(position.terrain.shut >> cell & 1))
    foe = position.figures.get(order.target)
    if foe and foe.where == "board" and not position.is_blip(foe) and "phased" not in foe.effects:
        if foe.side == figure.side and "frenzied" not in figure.effects:
            raise Refusal("that is a friend")
        return aiming.as_target(position, foe)
    for organ in position.organs:
        if organ.id == order.target:
            return aiming.as_target(position, organ)
    raise Refusal("that cannot be attacked")


def _planned(
    activation: Activation,
    order: Order,
    target: AttackTarget,
    line: LineOfFire,
    gun: Gun | None = None,
) -> ActionPlan:
    """The plan of an attack. Snap fire and close combat cost squares, and the rest an action."""
    position, figure, action = activation.position, activation.figure, activation.action
    attack = BoardAttack(position, figure, order, target, gun, line)

    def do() -> None:
        action.fired |= order.verb == "snap"
        action.fought |= order.verb == "fight"
        if gun and gun.slow and action.mode != "re-aim":
            fire_deathspitter(activation, order)
        else:
            _RESOLVE[order.verb](attack)
            attacks.roll_for_stranger(position, figure)

    if order.verb in ("snap", "fight"):
        plan = activation.spending(line.turn + (gun.cost if gun else 1), do, firing=bool(gun))
    else:
        plan = activation.readying(do, line.turn)
    return replace(plan, preview=partial(attack_preview, attack), facing=line.facing, attack=attack)


def _plan_shot(activation: Activation, order: Order) -> ActionPlan:
    gun = attacks.gun_for(activation.position, activation.figure, order)
    target = _target_of(activation, order)
    if target.bare and not gun.area:
        raise Refusal("only an area weapon can be fired at a square")
    return _planned(activation, order, target, activation.line_to(target.squares, gun.reach), gun)


def _plan_fight(activation: Activation, order: Order) -> ActionPlan:
    if (target := _target_of(activation, order)).bare:
        raise Refusal("it cannot attack that")
    return _planned(activation, order, target, activation.line_to(target.squares, 1))


def _plan_leap(activation: Activation, order: Order) -> ActionPlan:
    target = _target_of(activation, order)
    if not (target.figure and "leap" in activation.kit.traits):
        raise Refusal("it cannot attack that")
    return _planned(activation, order, target, activation.line_to(target.squares, LEAP_RANGE))


def _plan_throw(activation: Activation, order: Order) -> ActionPlan:
    """Plan a throw. Its target is the square after the bounce, and its line ends before that."""
    position, figure = activation.position, activation.figure
    gun, target = activation.kit.grenades.get(order.option), _target_of(activation, order)
    if gun is None or (activation.reacting and order.option != figure.grenade):
        raise Refusal("it has no such grenade ready")
    clear, last = position.terrain.clear, target.squares[0]
    if not clear >> last & 1:
        raise Refusal("a grenade cannot land there")
    landings = cells_in(position.blast_area(last) & clear & ~position.ship.entry)
    return _planned(activation, order, target, activation.line_to(landings, gun.reach), gun)


def _throw(attack: BoardAttack) -> None:
    assert attack.gun
    flight = attacks.throw_grenade(attack, attack.gun)
    dive_from_grenade(attack.position, attack.figure, flight, harms=bool(attack.gun.shot))
    attacks.explode(attack, attack.gun, flight[-1])


def _plan_bomb(activation: Activation, order: Order) -> ActionPlan:
    gun, target = activation.kit.bombs.get(order.option), _target_of(activation, order)
    if target.bare:
        raise Refusal("it cannot attack that")
    if not (gun and aiming.can_be_bombed(activation.position, target.figure)):
        raise Refusal("a melta-bomb is for objects and unmanoeuvrable models")
    return _planned(activation, order, target, activation.line_to(target.squares, 1), gun)


def _offers(activation: Activation, order: Order) -> Iterator[Command]:
    position, figure, trigger = activation.position, activation.figure, activation.action.trigger
    pieces: list[Figure | Organ] = [*position.foes(figure), *position.organs]
    targets = [trigger] if trigger else [piece.id for piece in pieces]
    kit, found = activation.kit, dict[int, list[Command]]()
    guns = {"snap": kit.snap, "aim": kit.aimed, "throw": kit.grenades}.get(order.verb, {})
    for option, label in ATTACK_LABELS[order.verb](position, figure).items():
        command, gun = Command(label=label, order=replace(order, option=option)), guns.get(option)
        yield from with_legal_targets(position, activation.request, command, targets)
        if activation.reacting:
            continue
        if not (gun and gun.area):
            at_squares = list(legal_squares(activation, command, position.terrain.shut))
        elif guns is kit.grenades and gun.reach in found:
            # Grenades of one range can be thrown at the same squares, which are slow to find.
            at_squares = found[gun.reach]
        else:
            near = _in_sight(activation, bounces=guns is kit.grenades)
            at_squares = found[gun.reach] = list(legal_squares(activation, command, near))
        for spots in (offered.spots for offered in at_squares):
            shut = all(position.terrain.shut >> position.ship.cell(at) & 1 for at in spots)
            aimed_at = "a door" if shut else "a square"
            yield replace(command, label=f"{label}, at {aimed_at}", spots=spots)


def _in_sight(activation: Activation, bounces: bool) -> int:
    """The squares to which a figure has a line. With `bounces`, those around them too."""
    position, own = activation.position, activation.figure.squares
    known = cells_in(position.terrain.known & ~position.ship.entry)
    seen = mask_of(b for b in known if any(position.has_line(a, b) for a in own))
    return (seen | position.squares.around(seen, -1)) & position.terrain.known if bounces else seen


_RESOLVE = {"snap": attacks.shoot, "aim": attacks.shoot, "throw": _throw, **attacks.CLOSE_ATTACKS}
_PLANS = {
    "snap": _plan_shot, "aim": _plan_shot, "fight": _plan_fight, "leap": _plan_leap,
    "throw": _plan_throw, "bomb": _plan_bomb,
}  # fmt: skip
VERBS = action_verbs({name: (plan, _offers) for name, plan in _PLANS.items()})
