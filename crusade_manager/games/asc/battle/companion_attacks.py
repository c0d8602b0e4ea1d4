"""Attacks on a real table. The players name the targets, and say what cover and portals apply."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from crusade_manager.battle.order_fields import amount, choice, chosen, flag, is_ticked, number
from crusade_manager.battle.orders import Aim, Command, Order, Preview
from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.battle import aiming, attacks
from crusade_manager.games.asc.battle.aiming import Attack, AttackTarget
from crusade_manager.games.asc.battle.attacks import COMBI, gun_for
from crusade_manager.games.asc.battle.kits import Gun
from crusade_manager.games.asc.battle.limits import able_to_react
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.previews import target_preview
from crusade_manager.games.asc.battle.reactions import passes_reaction
from crusade_manager.games.asc.battle.requests import BLAST, NOBODY
from crusade_manager.games.asc.battle.state import DOOR, Figure
from crusade_manager.games.asc.battle.wounds import strike, under_attack
from crusade_manager.games.asc.combat.blasts import CENTRE, scatter
from crusade_manager.games.asc.combat.close_combat import Aspect
from crusade_manager.games.asc.combat.shooting import Shot, Stance, Target, portals_passed

_COVER = flag("cover", "In cover", "You can see only one of its squares.")
_FLANKED = flag("flanked", "From outside its fire arc", "No shield helps.")
_PORTALS = number("portals", "Portals in between", 0, high=4)
_FROM = choice("from", "From its", {"front": "Front", "side": "Side", "rear": "Rear"})
_FIELDS = {
    "snap": (_COVER, _FLANKED, _PORTALS),
    "aim": (_COVER, _FLANKED, _PORTALS),
    "throw": (_PORTALS,),
    "bomb": (_COVER,),
    "fight": (_FROM,),
    "leap": (_FROM, _PORTALS),
}
_Caught = Iterable[tuple[int, int]]
"""The id of each piece in a blast, with its square of the template."""


def _pieces(position: Position, models: Iterable[Figure]) -> tuple[int, ...]:
    """The ids of some models, of each organ that stands, and of any door."""
    organs = (organ.id for organ in position.state.organs if not organ.destroyed)
    return (*(model.id for model in models), *organs, DOOR)


def with_targets(position: Position, figure: Figure, command: Command) -> Command | None:
    """An attack's command with its fields and targets, or None if the figure cannot make it."""
    order, action = command.order, position.state.action
    reacting = figure.side != position.state.side
    command = replace(command, fields=_FIELDS.get(order.verb, ()))
    if order.verb == "throw":
        return command if not reacting or order.option == figure.grenade else None
    if order.verb in ("snap", "aim"):
        try:
            gun = gun_for(position, figure, order)
        except Refusal:
            return None
        if (gun.area and gun.shot) or COMBI in order.option:
            others = _pieces(position, position.models())
            command = replace(command, helpers=others, help="Tick whatever else is in the area.")
    aims = []
    for piece in _pieces(position, position.foes(figure)):
        foe = position.figures.get(piece)
        suits = {"leap": bool(foe), "bomb": aiming.can_be_bombed(position, foe)}
        if suits.get(order.verb, True) and not (reacting and action and piece != action.actor):
            aims.append(Aim(piece))
    return replace(command, aims=tuple(aims)) if aims else None


def _target(position: Position, piece: int) -> AttackTarget:
    organ = next((organ for organ in position.state.organs if organ.id == piece), None)
    return AttackTarget((0,), position.figures.get(piece), organ, piece == DOOR)


def _armour(position: Position, target: AttackTarget, order: Order | None) -> Target:
    """The target's armour. Without an order it is a grenade, against which no shield helps."""
    if not (foe := target.figure):
        return aiming.armour_of(position, target)
    stance: Stance = "cover" if order and is_ticked(order, _COVER) else "exposed"
    faced = order is not None and not is_ticked(order, _FLANKED)
    return position.kit(foe).target("prone" if foe.prone else stance, faced)


class TableAttack(Attack):
    """An attack on a real table, whose order says how its target stands to it."""

    def __init__(self, position: Position, figure: Figure, order: Order) -> None:
        gun = position.kit(figure).bombs.get(order.option)
        if order.verb in ("snap", "aim"):
            gun = gun_for(position, figure, order)
        super().__init__(position, figure, order, _target(position, order.target), gun)

    def portals(self) -> int:
        return amount(self.order, _PORTALS)

    def aspect(self) -> Aspect:
        foe, told = self.target.figure, chosen(self.order, _FROM)
        if foe and ("blinded" in foe.condition.marks or told == "rear"):
            return "rear"
        return "side" if foe and told == "side" else "front"

    def armour_against_fire(self) -> Target:
        return _armour(self.position, self.target, self.order)


def _fire(attack: Attack, gun: Gun) -> bool:
    """Fire one gun. True if it then runs dry."""
    position, figure, order = attack.position, attack.figure, attack.order
    position.say(figure.side, "{} fires the {} at {}.", figure, gun.title, attack.target_name)
    if gun.shot and not gun.area:
        return attacks.shoot_one(attack, gun.shot)
    stopped = portals_passed(position.dice(figure), attack.portals()) < attack.portals()
    if gun.shot is None:
        return False
    named = _who_is_caught(position, figure, "It explodes on the portal.") if stopped else order
    return blast_at_table(position, figure, gun.shot, _caught(named, gun), order)


def _throw(position: Position, figure: Figure, order: Order) -> None:
    dice, gun = position.dice(figure), position.kit(figure).grenades[order.option]
    position.say(figure.side, "{} throws a {}.", figure, gun.title)
    portals_passed(dice, amount(order, _PORTALS))
    scatter(dice)
    if gun.shot is None:
        return
    prompt = "Who saw it, and tries to dive?"
    for foe in position.pick_models(1 - figure.side, prompt, position.foes(figure)):
        able = position.kit(foe).dives and able_to_react(position, foe)
        if able and passes_reaction(position, foe, figure):
            foe.prone = True
            foe.leave_overwatch()
    named = _who_is_caught(position, figure, "The grenade explodes.")
    blast_at_table(position, figure, gun.shot, _caught(named, gun))


def _who_is_caught(position: Position, figure: Figure, why: str) -> Order:
    pieces = _pieces(position, position.models())
    around = Command(label="These, around its square", order=Order("around"), helpers=pieces)
    label, aims = "One on its square, and these around", tuple(map(Aim, pieces))
    on = replace(around, label=label, order=Order("on"), aims=aims)
    return position.offer(figure.side, BLAST, 0, f"{why} Who is caught?", on, around, NOBODY)


def _caught(order: Order, gun: Gun) -> _Caught:
    """Each piece that an order names, with its square. Which one around it is changes no odds."""
    if order.target:
        yield order.target, CENTRE
    for count, piece in enumerate(piece for piece in order.others if piece != order.target):
        yield piece, CENTRE if gun.bolt else count % 8 + 1


def blast_at_table(
    position: Position, figure: Figure, shot: Shot, caught: _Caught, order: Order | None = None
) -> bool:
    """Attack each piece on its square of the template. True if the weapon is then out of ammo."""
    struck = []
    for piece, square in caught:
        target = _target(position, piece)
        under_attack(position, target.figure)
        if target.figure is None or target.figure.where == "board":
            struck.append(aiming.victim(position, target, _armour(position, target, order), square))
    return strike(position, figure, shot, struck)


def preview(position: Position, figure: Figure, order: Order) -> Preview:
    """The odds of an attack on one target. Any other order has an empty preview."""
    if not order.target or order.option == COMBI:
        return Preview()
    attack = TableAttack(position, figure, order)
    return Preview() if attack.gun and not attack.gun.shot else target_preview(attack)


def resolve(position: Position, figure: Figure, order: Order) -> None:
    """Carry out the attack that an order names."""
    attack = TableAttack(position, figure, order)
    if order.verb in attacks.CLOSE_ATTACKS:
        attacks.CLOSE_ATTACKS[order.verb](attack)
    elif order.verb == "throw":
        _throw(position, figure, order)
    else:
        attacks.fire_weapons(attack, partial(_fire, attack))
