"""Volley Fire: many plain guns roll together at one group of targets."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.battle.geometry.templates import circle
from crusade_manager.battle.orders import Aim, Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.core.dice import FACES, Option, Source
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import listed
from crusade_manager.games.crusade.battle import fields, firing, harm, steadiness
from crusade_manager.games.crusade.battle.hiding import attack_openly
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import ACT, ACTIVATIONS
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.battle.verbs import model_verb
from crusade_manager.games.crusade.designer.sight import RANGE_STEP, Sight
from crusade_manager.games.crusade.rules.battle.attacks import aim_of, injury_of, model_of
from crusade_manager.games.crusade.rules.combat.rolls import WHITE
from crusade_manager.games.crusade.rules.combat.shooting import WeaponRoll, hit
from crusade_manager.games.crusade.rules.pool import Pool

PLAIN_GUN = Pool(white=2)
RADIUS = 3
"""The radius of the group that a volley is aimed at."""


def volley_rolls(dice: Source, guns: int) -> list[int]:
    """The totals of a volley: each die that scores, paired with another that is rolled again.

    No die is in two pairs, so if more than half score, the best are kept: `FACES` reads the highest
    first.
    """
    faces = dice.roll(WHITE * (2 * guns), "The volley", FACES)
    scoring = [face for face in faces[:guns] if face]
    return [face + dice.die(WHITE, f"The die paired with a {face}") for face in scoring]


def _gun(position: Position, figure: Figure) -> int | None:
    """The number of the gun with which a figure can join a volley now."""
    acts = figure.activation.actions and not figure.activation.over
    if not (acts and position.has(figure, "volley-fire")):
        return None
    for number, weapon in enumerate(position.profile(figure).full.weapons):
        plain = weapon.use == "basic" and weapon.dice == PLAIN_GUN and weapon.template == "none"
        if plain and not firing.why_not_ready(position, figure, number):
            return number
    return None


def _sight(position: Position, figure: Figure, target: Figure, order: Order) -> Sight | None:
    number = _gun(position, figure)
    if number is None or firing.why_not_target(position, figure, target):
        return None
    weapon = position.profile(figure).weapons[number]
    return firing.sight_if_legal(position, figure, weapon, target, order)


def _line(position: Position, figure: Figure, target: Figure, order: Order) -> list[Figure]:
    """The friends that see the target at the same range as the figure, if that sees it."""
    own = _sight(position, figure, target, order)
    if own is None or figure.activation.kind != ACT:
        return []
    friends = (f for f in position.friends(figure) if f.id != position.state.active)
    sights = ((f, _sight(position, f, target, order)) for f in friends if f.side == figure.side)
    return [f for f, s in sights if s and s.range // RANGE_STEP == own.range // RANGE_STEP]


def _plan_volley(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    """Plan a volley by the friends that the order names, or else by all that can join in."""
    target = position.foe(figure, order.target)
    line = _line(position, figure, target, order)
    if not (line and {*order.others} <= {friend.id for friend in line}):
        raise Refusal("a volley needs several plain 2W guns that see the target at one range")
    firers = [figure, *(f for f in line if f.id in order.others or not order.others)]

    def preview() -> Preview:
        zones = (circle(target.at, RADIUS).zone("Volley"),) if position.has_board else ()
        return Preview(text=f"{listed(f.name for f in firers)} each spend an action.", zones=zones)

    return PlannedOrder(lambda _: _fire(position, firers, target, order), preview)


def _fire(position: Position, firers: list[Figure], target: Figure, order: Order) -> None:
    figure, area = firers[0], circle(target.at, RADIUS)
    weapon = position.profile(figure).full.weapons[_gun(position, figure)]
    near = [f for f in position.foes(figure) if f is not target and area.touches(f.at)]
    seen = (f for f in near if not f.hidden and all(_sight(position, s, f, order) for s in firers))
    steady = all(steadiness.is_still(position, firer, weapon) for firer in firers)
    sights = {f.id: _sight(position, figure, f, order) or Sight() for f in (target, *seen)}
    sights = {n: replace(sight, still=steady) for n, sight in sights.items()}
    targets = [firing.target_of(position, position[n], sight) for n, sight in sights.items()]
    position.say_attack(
        figure, target, "leads a volley of {} guns at {}.", len(firers), target.name
    )
    for firer in firers:
        number = _gun(position, firer) or 0
        firer.activation.spend_action()
        steadiness.settle(position, firer, weapon, targets)
        firing.after_firing(position, firer, number, "none", target)
        attack_openly(position, firer)
    for total in sorted(volley_rolls(position.dice(figure), len(firers)), reverse=True):
        options = [Option(str(n), position[n].name) for n in sights if not position[n].health.out]
        if options:
            table = position.dice(figure)
            victim = position[int(table.choose(f"Who takes the {total}?", options, options[0].key))]
            obstacle = firing.meets_obstacle(position, weapon, victim, figure.at, order)
            aim = aim_of(firing.target_of(position, victim, sights[victim.id], obstacle))
            shooter = model_of(position.combatant(figure))
            harmed = hit(table, WeaponRoll(total, total, False), shooter, weapon, aim)
            harm.suffer(position, victim, injury_of(harmed), figure)


def _offer_volley(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    order = Order("volley", figure.id)
    foes = position.foes(figure) if _gun(position, figure) is not None else ()
    lines = {foe.id: line for foe in foes if (line := _line(position, figure, foe, order))}
    if lines:
        yield Command(
            label="Volley fire",
            order=order,
            help="Every friend that can joins in, unless you name some.",
            aims=tuple(map(Aim, lines)),
            helpers=tuple(dict.fromkeys(f.id for line in lines.values() for f in line)),
            fields=() if position.has_board else (fields.RANGE, fields.COVER),
        )


VERBS = {"volley": model_verb(ACTIVATIONS, _plan_volley, _offer_volley)}
