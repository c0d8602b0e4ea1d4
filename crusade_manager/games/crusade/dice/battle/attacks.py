"""A battle's shots and melees, put to the rules that the Resolver uses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from crusade_manager.core.dice import Source
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.battle.profiles import Combatant
from crusade_manager.games.crusade.battle.ruleset import (
    Fails,
    FightResult,
    FireMode,
    Injury,
    ShotResult,
    ShotTarget,
)
from crusade_manager.games.crusade.battle.state import Health, Out
from crusade_manager.games.crusade.designer.fights import FightConditions, pulled
from crusade_manager.games.crusade.dice.combat import melee, other_rolls, shooting
from crusade_manager.games.crusade.dice.combat.contest import fail_of
from crusade_manager.games.crusade.dice.combat.models import DiceCount, Harm, Model, defence
from crusade_manager.games.crusade.dice.combat.shooting import ShotOutcome, Target


def model_of(combatant: Combatant) -> Model:
    health = combatant.health
    return Model(combatant.profile.full, health.hurt, health.down, combatant.latched)


@lru_cache(maxsize=8)
def structure(kind: str) -> Model:
    """The model that a structure defends as. A barricade defends as a catwalk does."""
    return other_rolls.structure(
        cast("other_rolls.Building", "catwalk" if kind == "barricade" else kind)
    )


def injury_of(combatant: Combatant | None, harm: Harm, spares: bool = False) -> Injury:
    """What some harm does to a model, or to a structure. `spares` is for Kill=KO."""
    if combatant is None or not (harm.hits or harm.knocked_down):
        return Injury(combatant.health if combatant else Health(), harm.hits)
    model = model_of(combatant).after(harm)
    if model.killed:
        out: Out = "knocked-out" if spares else "killed"
        return Injury(Health(combatant.profile.hits, out=out), harm.hits)
    return Injury(Health(model.taken, model.down), harm.hits)


def _aim(target: ShotTarget) -> Target:
    model = model_of(target.combatant) if target.combatant else structure(target.structure)
    return Target(model, target.sight, target.outer)


def shoot(
    dice: Source, shooter: Combatant, mode: FireMode, targets: Sequence[ShotTarget]
) -> ShotResult:
    """Roll one shot, and return each target's injury and how the weapon failed, if it did."""
    if not targets:
        return ShotResult(())
    firer, aims = model_of(shooter), [_aim(target) for target in targets]
    weapon = firer.profile.weapons[mode.weapon]
    if len(aims) == 1:
        shots: Sequence[ShotOutcome] = (shooting.shoot(dice, firer, weapon, aims[0], mode.aimed),)
    else:
        shots = shooting.shoot_many(dice, firer, weapon, aims, mode.aimed)
    spares = "kill-ko" in weapon.effects
    struck = zip(targets, shots, strict=True)
    injuries = (injury_of(target.combatant, shot.harm, spares) for target, shot in struck)
    return ShotResult(tuple(injuries), shots[0].fail)


def _working(attack: DiceCount, defence: DiceCount) -> tuple[str, ...]:
    head = f"{counted(attack.dice, 'die', 'dice')} against {defence.dice}, in all"
    return head, *map(str, attack.modifiers + defence.modifiers)


def shot_working(shooter: Combatant, mode: FireMode, target: ShotTarget) -> tuple[str, ...]:
    firer, aim = model_of(shooter), _aim(target)
    weapon = firer.profile.weapons[mode.weapon]
    attack = shooting.attack_dice(firer, weapon, aim.model)
    return _working(attack, shooting.defence_dice(firer, weapon, aim))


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
    ours, theirs = fighters(attacker, defender, conditions)
    clash = melee.clash(dice, ours, theirs, conditions.dive)
    struck, back = clash.on_defender, clash.on_attacker
    if conditions.most is not None:
        struck = Harm(min(struck.hits, conditions.most), struck.knocked_down)
    if conditions.pulls:
        struck = Harm(pulled(dice.by("attacker"), struck.hits), struck.knocked_down)
        back = Harm(pulled(dice.by("defender"), back.hits), back.knocked_down)
    on_defender = injury_of(defender, struck, "kill-ko" in ours.effects)
    on_attacker = injury_of(attacker, back, "kill-ko" in theirs.effects)
    if conditions.mind is not None:
        return FightResult(on_defender, on_attacker, incursion=clash.attacker_alike > 1)
    fails = _fails(0, attacker, clash.attacker_alike) + _fails(1, defender, clash.defender_alike)
    latches = (clash.tie, clash.tie and not conditions.parry)
    return FightResult(on_defender, on_attacker, latches, fails, False, back.knocked_down)


def _fails(side: int, combatant: Combatant, alike: int) -> Fails:
    """The weapons in a model's hands that fail when so many of its dice are alike."""
    results = ((weapon, fail_of(weapon, alike)) for weapon in combatant.profile.full.held)
    return tuple((side, weapon, result) for weapon, result in results if result != "none")


def batter(dice: Source, model: Combatant, kind: str, aimed: bool, /) -> tuple[int, Fails]:
    """The hits of a melee attack on a structure, and the weapons that fail."""
    walls = structure(kind)
    ours, _ = melee.fighters(model_of(model), walls, FightConditions(aimed=aimed))
    clash = melee.clash(dice, ours, melee.Fighter(walls, defence(walls)))
    return clash.on_defender.hits, _fails(0, model, clash.attacker_alike)


def fight_working(
    attacker: Combatant, defender: Combatant, conditions: FightConditions
) -> tuple[str, ...]:
    ours, theirs = fighters(attacker, defender, conditions)
    return _working(ours.handful, theirs.handful)
