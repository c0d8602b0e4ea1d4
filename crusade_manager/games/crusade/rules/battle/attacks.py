"""A battle's shots and melees, put to the rules that the Resolver uses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from crusade_manager.core.dice import Option, Source
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.battle.profiles import Combatant
from crusade_manager.games.crusade.battle.ruleset import (
    FightResult,
    FireMode,
    Injury,
    ShotResult,
    ShotTarget,
)
from crusade_manager.games.crusade.battle.state import Health
from crusade_manager.games.crusade.designer.fights import FightConditions
from crusade_manager.games.crusade.designer.modifiers import added
from crusade_manager.games.crusade.rules.combat import melee, shooting
from crusade_manager.games.crusade.rules.combat.models import Harm, Model
from crusade_manager.games.crusade.rules.combat.shooting import (
    STRUCTURES,
    Structure,
    Target,
    WeaponRoll,
)
from crusade_manager.games.crusade.rules.profiles import WeaponProfile


def model_of(combatant: Combatant) -> Model:
    health, profile = combatant.health, combatant.profile.full
    latched, fresh = combatant.latched, combatant.fresh_wound
    return Model(profile, health.hurt, health.down, health.wounded, None, latched, fresh)


def injury_of(harm: Harm) -> Injury:
    model = harm.model
    health = Health(model.lost, model.stunned, model.wounded, model.out or "")
    return Injury(health, harm.hits, harm.grazed, harm.knocked_back, harm.thrown)


def aim_of(target: ShotTarget, split: int = 0) -> Target:
    assert target.combatant
    return Target(
        model_of(target.combatant), target.sight, target.outer, target.obstacle, split=split
    )


def shoot(
    dice: Source, shooter: Combatant, mode: FireMode, targets: Sequence[ShotTarget]
) -> ShotResult:
    """Roll one shot, and return each target's injury and how the weapon failed, if it did."""
    firer = model_of(shooter)
    weapon = firer.profile.weapons[mode.weapon]
    first = targets[0].combatant if targets else None
    rolled = shooting.fire(
        dice,
        weapon,
        reroll=mode.reroll and shooting.may_reroll(firer, weapon),
        jink=first is not None and shooting.jinks(weapon, model_of(first)),
        outer=len(targets) > 1,
    )
    injuries, left = [], max(rolled.total, 0)
    for target in targets:
        if target.combatant is None:
            injuries.append(Injury(Health(), _structure_hits(rolled, firer, weapon, target)))
            continue
        share = rolled.total
        if mode.split:
            last = target is targets[-1]
            share = left if last else _split(dice, left, firer, weapon, aim_of(target))
            left -= share
        aim = aim_of(target, rolled.total - share)
        struck = share or not mode.split
        harm = shooting.hit(dice, rolled, firer, weapon, aim) if struck else Harm(aim.model)
        injuries.append(injury_of(harm))
    fail = weapon.fail if rolled.failed else "none"
    return ShotResult(tuple(injuries), fail, scored=rolled.total > weapon.dice.bonus)


def _split(dice: Source, left: int, firer: Model, weapon: WeaponProfile, aim: Target) -> int:
    """The points of a split roll that go to one target. The bot gives it what kills it."""
    target = aim.model
    armour = target.profile.armour + added(shooting.armour_modifiers(weapon, aim))
    needed = armour + target.hits + 1 - added(shooting.roll_modifiers(firer, weapon, aim))
    options = [Option(str(points), str(points)) for points in range(left + 1)]
    prompt = f"With {counted(left, 'point')} left, how many go to {target.profile.name}?"
    return int(dice.choose(prompt, options, str(max(min(needed, left), 0))))


def _structure_hits(
    rolled: WeaponRoll, firer: Model, weapon: WeaponProfile, target: ShotTarget
) -> int:
    structure = cast("Structure", target.structure)
    modifiers = shooting.structure_modifiers(firer, weapon, structure, target.sight, target.forcing)
    return max(rolled.total + added(modifiers) - STRUCTURES[structure][0], 0)


def shot_working(shooter: Combatant, mode: FireMode, target: ShotTarget) -> tuple[str, ...]:
    firer, aim = model_of(shooter), aim_of(target)
    weapon = firer.profile.weapons[mode.weapon]
    head = f"{weapon.dice} against armour {aim.model.profile.armour}"
    on_roll = shooting.roll_modifiers(firer, weapon, aim)
    return head, *map(str, on_roll + shooting.armour_modifiers(weapon, aim))


@lru_cache(maxsize=4096)
def fighters(
    attacker: Combatant, defender: Combatant, conditions: FightConditions
) -> tuple[melee.Fighter, melee.Fighter]:
    """The attacker and the defender, as the rule of melee or mind war takes them."""
    conditions = replace(conditions, mob=tuple(map(model_of, conditions.mob)))
    return melee.fighters(model_of(attacker), model_of(defender), conditions)


def fight(
    dice: Source, attacker: Combatant, defender: Combatant, conditions: FightConditions
) -> FightResult:
    """Roll one round of melee or one mind attack, and return what it does to both models."""
    clash = melee.clash(dice, *fighters(attacker, defender, conditions))
    failed = enumerate((clash.attacker_failed, clash.defender_failed))
    return FightResult(
        injury_of(clash.on_defender),
        injury_of(clash.on_attacker),
        (not (clash.on_attacker.hits or clash.on_attacker.knocked_back), False),
        tuple((side, weapon, weapon.fail) for side, weapon in failed if weapon),
        conditions.mind is not None and clash.attacker_maxed,
    )


def fight_working(
    attacker: Combatant, defender: Combatant, conditions: FightConditions
) -> tuple[str, ...]:
    ours, theirs = fighters(attacker, defender, conditions)
    head = f"{ours.roller.pool} against {theirs.roller.pool}, in all"
    return head, *map(str, ours.modifiers + theirs.modifiers)
