"""One shot on the board: whom it can be aimed at, whom it catches, and what it does to them."""

from math import dist

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry.footprints import spans_in
from crusade_manager.battle.geometry.templates import Template, circle, cone, line
from crusade_manager.battle.order_fields import amount, chosen, is_ticked
from crusade_manager.battle.orders import Order
from crusade_manager.core.errors import Refusal
from crusade_manager.games.crusade.battle import (
    choices,
    fields,
    harm,
    knockback,
    profiles,
    steadiness,
    structures,
)
from crusade_manager.games.crusade.battle.hiding import attack_openly, reveal
from crusade_manager.games.crusade.battle.odds import banded_sight
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.requests import AMBUSH
from crusade_manager.games.crusade.battle.ruleset import FireMode, ShotTarget
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.battle.terrain import Cover
from crusade_manager.games.crusade.designer.profiles import BaseWeaponProfile
from crusade_manager.games.crusade.designer.sight import COVERS, Sight


class Shot(Struct, frozen=True):
    """The figures that a shot attacks, the first being the one aimed at."""

    victims: list[Figure]
    targets: list[ShotTarget]
    area: Template | None = None
    barricades: tuple[int, ...] = ()
    """The barricades that a line crosses, which come last in `targets`."""


def why_not_ready(position: Position, figure: Figure, number: int) -> str:
    """Why a weapon cannot be fired at anything, or ""."""
    profile = position.profile(figure)
    if number not in profile.guns:
        return "it has no such weapon"
    weapon = profile.weapons[number]
    if number in figure.faults:
        return f"the {weapon.name} is {figure.faults[number]}"
    if "load" in weapon.effects and f"fired {number}" in figure.used:
        return f"the {weapon.name} fires only once a turn"
    if "artillery" in weapon.effects and "moved" in figure.used:
        return "artillery cannot move and fire"
    return ""


def why_not_target(position: Position, figure: Figure, target: Figure) -> str:
    """Why a figure may not attack an enemy, or "". Feral and Mindless ones attack the nearest."""
    if position.has_board and (position.has(figure, "feral") or position.has(figure, "mindless")):
        gap = position.gap(figure, target) - 0.1
        for foe in position.foes(figure):
            if not foe.hidden and position.gap(figure, foe) < gap and position.sees(figure, foe):
                return "it may attack only the nearest enemy"
    return ""


def sight_of(
    position: Position,
    figure: Figure,
    weapon: BaseWeaponProfile,
    target: Figure,
    order: Order | None,
) -> Sight:
    """How a shooter sees a target, with the true range. Refuses one that it cannot fire at.

    On a real table the range and the cover are the order's, or without one the usual.
    """
    if target.hidden and not _exposed(position, weapon, target):
        raise Refusal("the target is hidden")
    still = steadiness.is_still(position, figure, weapon, order)
    if not position.has_board:
        told, dark = order or Order("shoot"), position.context.dark
        cover = next((kind for kind in COVERS if kind == chosen(told, fields.COVER)), None)
        return Sight(amount(told, fields.RANGE), cover or ("darkness" if dark else None), still)
    inches = position.gap(figure, target)
    if weapon.use == "grenade" and figure.height > target.height:
        inches = position.terrain.ground.gap(figure.at, target.at)
    if weapon.template in profiles.FLAMES:
        in_range = position.flame_reaches(figure, target, weapon.range or 8)
    else:
        in_range = weapon.range is None or inches <= weapon.range
    if not in_range:
        raise Refusal("the target is out of range")
    seen = position.cover(figure, target)
    if "barrage" in weapon.effects:
        if inches < profiles.BARRAGE_FROM:
            raise Refusal(f'a barrage cannot land within {profiles.BARRAGE_FROM}"')
        if seen is None and any(position.sees(f, target) for f in position.friends(figure)):
            seen = position.terrain.cover_at(target.at, target.height)
    if seen is None:
        raise Refusal("the target is out of sight")
    return Sight(inches, seen or _gun_shield(position, target) or None, still)


def sight_if_legal(
    position: Position,
    figure: Figure,
    weapon: BaseWeaponProfile,
    target: Figure,
    order: Order | None = None,
) -> Sight | None:
    """The sight that `sight_of` gives, or None for a target that the weapon cannot fire at."""
    try:
        return sight_of(position, figure, weapon, target, order)
    except Refusal:
        return None


def _exposed(position: Position, weapon: BaseWeaponProfile, hidden: Figure) -> bool:
    """Whether a weapon can attack a hidden figure, as one that burns can."""
    return "burn" in weapon.effects and (not hidden.is_blip or position.rules.burns_blips)


def _gun_shield(position: Position, target: Figure) -> Cover:
    """The cover that artillery gives its bearer and the nearest friend within an inch."""
    for gunner in position.figures if position.context.artillery else ():
        if gunner.profile_key in position.context.artillery and gunner.team == target.team:
            friends = sorted(position.friends(gunner), key=lambda f: position.gap(gunner, f))
            crew = (gunner, *friends[:1])
            if not gunner.health.out and target in crew and position.gap(gunner, target) <= 1:
                return "front"
    return ""


def _as_target(position: Position, victim: Figure) -> profiles.Combatant:
    """A figure as a shot finds it: without Jink once it has used that this turn."""
    model = position.combatant(victim)
    if "jink" in victim.used:
        return replace(model, profile=profiles.altered(model.profile, (), "jink"))
    return model


def target_of(
    position: Position, victim: Figure, sight: Sight, obstacle: bool = False, outer: bool = False
) -> ShotTarget:
    """A figure as the dice of a shot need to know it."""
    banded = banded_sight(sight.range, sight.cover, sight.still)
    return ShotTarget(_as_target(position, victim), banded, outer, obstacle)


def meets_obstacle(
    position: Position, weapon: BaseWeaponProfile, victim: Figure, origin: Point, order: Order
) -> bool:
    """Whether the weapon's knockback would drive a victim into something."""
    if "knockback" not in weapon.effects:
        return False
    if position.has_board:
        return knockback.is_blocked(position, victim, origin)
    return is_ticked(order, fields.OBSTACLE)


def area_of(
    position: Position, figure: Figure, weapon: BaseWeaponProfile, at: Point
) -> Template | None:
    """The template or the line of a weapon that is aimed at a point, if it has one."""
    if not position.has_board:
        return None
    if weapon.template in profiles.FLAMES:
        return cone(figure.at, at, weapon.range or 8, profiles.FLAMES[weapon.template][0])
    if weapon.template == "circle":
        return circle(at, weapon.radius)
    if "line" in weapon.effects:
        board, grid = position.context.board, position.terrain.grid
        # On a grid the range is in squares, which are longer across their corners.
        stretch = dist(figure.at, at) / max(grid.gap(figure.at, at), 1) if grid else 1
        return line(figure.at, at, (weapon.range or board.width + board.depth) * stretch)
    return None


def caught_by(
    position: Position, figure: Figure, weapon: BaseWeaponProfile, target: Figure, area: Template
) -> list[Figure]:
    """The others that a template catches. It does not pass into or out of a building."""
    is_circle, inside = weapon.template == "circle", position.building_of(target)
    eye = target if is_circle else figure
    reach = weapon.radius + 0.5 if is_circle else dist(figure.at, area.end) + area.end_radius + 1
    flame = weapon.range if weapon.template in profiles.FLAMES else None
    return [
        f
        for f in position.figures
        if dist(f.at, eye.at) <= reach
        and not f.health.out
        and f is not target
        and (is_circle or f is not figure)
        and (not f.hidden or _exposed(position, weapon, f))
        and area.touches(f.at)
        and (flame is None or position.flame_reaches(figure, f, flame))
        and abs(f.height - target.height) <= 2
        and position.building_of(f) == inside
        and position.sees(eye, f)
    ]


def shot_of(
    position: Position, figure: Figure, number: int, order: Order, snap: bool = False
) -> Shot:
    """The shot of a legal order, or of snap fire.

    The order's `others` are split fire's targets, or those under a template on a real table.
    """
    weapon, target = position.profile(figure).weapons[number], position[order.target]
    first = Sight(0) if snap else sight_of(position, figure, weapon, target, order)
    obstacle = meets_obstacle(position, weapon, target, figure.at, order)
    targets, blast = [target_of(position, target, first, obstacle)], "blast" in weapon.effects
    area = area_of(position, figure, weapon, target.at) if blast or not snap else None
    named = [position[piece] for piece in order.others]
    others = caught_by(position, figure, weapon, target, area) if area else named
    host = position.figure(target.host)
    if host and position.rules.latch_holds_fast and not snap and host not in others:
        others.append(host)
    for other in others:
        sight = sight_if_legal(position, figure, weapon, other, order)
        if sight is None:
            cover = position.terrain.cover_at(other.at, other.height) if position.has_board else ""
            sight = Sight(first.range, cover or None, first.still)
        origin = target.at if blast else figure.at
        obstacle = position.has_board and meets_obstacle(position, weapon, other, origin, order)
        targets.append(target_of(position, other, sight, obstacle, outer=blast))
    crossed = _barricades(position, figure, area) if area and "line" in weapon.effects else {}
    return Shot([target, *others], [*targets, *crossed.values()], area, tuple(crossed))


def _barricades(position: Position, figure: Figure, area: Template) -> dict[int, ShotTarget]:
    """The barricades in sight that a line crosses, by their indices."""
    targets = {}
    for index, feature in enumerate(position.terrain.features):
        if feature.kind == "wall" and feature.low and spans_in(feature, area.start, area.end):
            inches = dist(figure.at, feature.middle)
            if position.terrain.cover(figure.at, figure.height, feature.middle, 0) is not None:
                structure = position.rules.structure_of(feature)
                targets[index] = ShotTarget(None, banded_sight(inches), structure=structure)
    return targets


def fire_mode(figure: Figure, number: int, aims: bool = False, split: bool = False) -> FireMode:
    """How a figure fires a weapon now, given the reroll and the aim that it has."""
    return FireMode(number, "reroll" not in figure.used, aims or "aim" in figure.used, split)


def fire(position: Position, figure: Figure, mode: FireMode, shot: Shot) -> int:
    """Resolve a shot. Gives the number of dice that the shooter rerolled."""
    weapon, target = position.profile(figure).weapons[mode.weapon], shot.victims[0]
    position.say_attack(figure, target, "fires the {} at {}.", weapon.name, target.name)
    attack_openly(position, figure)
    steadiness.settle(position, figure, weapon, shot.targets)
    apart = weapon.template != "none" and weapon.effects.isdisjoint(("blast", "line"))
    rolls = [[n] for n in range(len(shot.targets))] if apart else [[*range(len(shot.targets))]]
    shooter, centre, result, rerolls = position.combatant(figure), target.at, "none", 0
    burnt: list[Figure] = []
    for group in rolls:
        first = shot.victims[min(group[0], len(shot.victims) - 1)]
        if first.health.out:
            continue
        if apart:  # An earlier roll may have set off an explosion that hurt this target.
            now = _as_target(position, first)
            shot.targets[group[0]] = replace(shot.targets[group[0]], combatant=now)
        dice = position.attack_dice(figure, first)
        targets, victims = [shot.targets[n] for n in group], shot.victims[group[0] : group[-1] + 1]
        fired = choices.roll_shot(position, dice, shooter, mode, targets, victims)
        if result == "none" or fired.fail == "explode":
            result = fired.fail
        rerolls += dice.rerolls["attacker"]
        if dice.rerolls["attacker"]:
            figure.used += ("reroll",)
            mode = FireMode(mode.weapon, reroll=False)
        if dice.rerolls["defender"]:
            first.used += ("jink",)
        for n, injury in zip(group, fired.injuries, strict=True):
            if n >= len(shot.victims):
                barricade = shot.barricades[n - len(shot.victims)]
                structures.damage(position, barricade, injury.hits, figure)
                continue
            victim, struck = shot.victims[n], shot.targets[n]
            if n and not victim.health.out:
                position.dice(figure).say("The shot also catches {}.", victim.name)
            injury = harm.brought_up_to_date(position, victim, struck, injury)
            harm.suffer(position, victim, injury, figure, centre if struck.outer else None)
            if fired.scored and struck.sight.cover != "bunker":
                burnt.append(victim)
    after_firing(position, figure, mode.weapon, result, target)
    for victim in burnt:
        reveal(position, victim)
    return rerolls


def after_firing(
    position: Position, figure: Figure, number: int, result: str, target: Figure | None
) -> None:
    """Apply what firing does to a weapon and its bearer. `result` is its fail result."""
    figure.used += (f"fired {number}",)
    effects = position.profile(figure).weapons[number].effects
    if "artillery" in effects:
        steadiness.stand_still(figure)
    if "reload" in effects:
        figure.faults.setdefault(number, "empty")
    if result != "none" and figure.faults.get(number) != "lost":
        harm.fail_weapon(position, figure, number, result, target)


def second_shot(position: Position, figure: Figure, number: int, inches: float) -> int | None:
    """The weapon that may follow this shot for free."""
    profile = position.profile(figure)
    if inches > profiles.CLOSE:
        return None
    if profile.two_fisted:
        return 1 - number
    rapid = "rapid-fire" in profile.weapons[number].effects and figure.activation.kind != AMBUSH
    return number if rapid else None
