"""Shooting at a model or a structure, and clearing a jam."""

from typing import Annotated, Any, Literal, cast

from msgspec import Struct

from crusade_manager.core.dice import Source
from crusade_manager.core.fields import About, Value
from crusade_manager.core.situations import Outcome, PreparedRule, Preset, Role, RuleResult, result
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.designer import situations as shared
from crusade_manager.games.crusade.designer.modifiers import added, applying, noted
from crusade_manager.games.crusade.designer.sight import Sight
from crusade_manager.games.crusade.designer.situations import ATTACKER, TARGET, circumstance
from crusade_manager.games.crusade.rules.catalogue import Fail, Graze, Size
from crusade_manager.games.crusade.rules.combat import other_rolls, shooting
from crusade_manager.games.crusade.rules.combat.models import Model
from crusade_manager.games.crusade.rules.combat.rolls import EITHER, Roller
from crusade_manager.games.crusade.rules.combat.shooting import Target
from crusade_manager.games.crusade.rules.combat.situations import forms
from crusade_manager.games.crusade.rules.combat.situations.forms import form_model
from crusade_manager.games.crusade.rules.pool import Pool, parse_pool
from crusade_manager.games.crusade.rules.profiles import Profile, WeaponProfile, mean

# fmt: off
ShotEffect = Literal[
    "artillery", "barrage", "blast", "burn", "ignore-front-cover", "ignore-range", "ignores-armour",
    "kill-ko", "knockback", "line", "no-opponent-reroll", "penetrating", "poison", "rapid-fire",
    "reload", "reroll", "scope",
]
# fmt: on
TargetAbility = Literal["ignore-knockback-stun", "ignore-stun", "jink", "swarm", "tall", "undead"]
_STRUCTURE_HELP = "Damage or force entry to a building, a barricade or a catwalk."
_KNOCKED_BACK = Outcome("knocked-back", "Knocked back", 'It is knocked back 1".')
_WRECKERS = (
    "Only templates, grenades, special and heavy weapons, or melee from inside, can bring"
    " down a building."
)
Attack = Annotated[str, forms.dice_pool("Weapon dice", ATTACKER)]


class ShooterForm(Struct, frozen=True, kw_only=True):
    """The fields of the shooter and its weapon."""

    attack: Attack
    armour_piercing: Annotated[bool, About("Armour Piercing", group=ATTACKER)] = False
    effects: Annotated[tuple[ShotEffect, ...], About("Weapon effects", group=ATTACKER)] = ()
    template: Annotated[bool, About("Uses a template", group=ATTACKER)] = False
    graze: Annotated[Graze, forms.graze(ATTACKER)] = "wound"
    fail: Annotated[Fail, About("On a fail", group=ATTACKER)] = "jam"
    sniper: Annotated[bool, About("Sniper", group=ATTACKER)] = False
    attacker_armour: Annotated[int, forms.armour(ATTACKER, "Against its own failing weapon.")] = 0
    range: shared.Range = 6
    still: shared.Still = False


class ModelShotForm(ShooterForm, frozen=True, kw_only=True):
    """The form of a shot at a model."""

    armour: Annotated[int, forms.armour(TARGET)]
    hits: Annotated[int, forms.hits_left(TARGET)] = 1
    force_field: Annotated[bool, About("Force field", group=TARGET)] = False
    size: Annotated[Size, About("Size", group=TARGET)] = "normal"
    abilities: shared.TargetAbilities[TargetAbility] = ()
    already: Annotated[tuple[forms.Condition, ...], About("Already", group=TARGET)] = ()
    vehicle: Annotated[bool, About("Vehicle", "For Penetrating.", group=TARGET)] = False
    latched: Annotated[bool, About("Latched on to", group=TARGET)] = False
    attacker_latched: Annotated[bool, About("Latched on to", group=ATTACKER)] = False
    cover: shared.InCover = False
    cover_kind: shared.KindOfCover = "front"
    outer: shared.Outer = False
    obstacle: Annotated[bool, circumstance("Obstacle behind it", "A knockback into it stuns.")] = (
        False
    )
    snap: Annotated[bool, circumstance("Snap fire", "Point blank, no reroll.")] = False
    split: Annotated[
        int, circumstance("Split fire", "The points given to other targets.", 0, 40)
    ] = 0


class StructureShotForm(ShooterForm, frozen=True, kw_only=True):
    """The form of an attack on a building, a barricade or a catwalk."""

    structure: Annotated[shooting.Structure, About("Structure", group=TARGET)] = "building"
    taken: Annotated[int, About("Hits on the sector so far", low=0, high=9, group=TARGET)] = 0
    forcing: Annotated[bool, circumstance("Forcing entry", "With any attack, while adjacent.")] = (
        False
    )


class Jam(Struct, frozen=True, kw_only=True):
    """The form of a try at clearing a jam."""

    attack: Attack


def _armed(
    form: ShooterForm, blast: bool = False, latched: bool = False
) -> tuple[Model, WeaponProfile]:
    """The shooter and the weapon that a form stands for."""
    effects = form.effects + shared.ticked(blast=blast, armour_piercing=form.armour_piercing)
    arm = WeaponProfile(
        name="",
        dice=parse_pool(form.attack),
        fail=form.fail,
        graze=form.graze,
        template="circle" if form.template else "none",
        effects=cast("Any", frozenset(effects)),
    )
    abilities = shared.ticked(sniper=form.sniper)
    return form_model(abilities, armour=form.attacker_armour, latched=latched), arm


def _mishaps(dice: Source, failed: bool, shooter: Model, arm: WeaponProfile) -> dict[str, bool]:
    """The side events of a weapon's fail. One that turns on its bearer is rolled here."""
    backfires = failed and arm.fail in ("explode", "malfunction")
    hit = backfires and dice.step(shared.hits_bearer, shooting.backfire, shooter, arm)
    return {"fail": failed, "attacker-hit": hit}


def _fail_events(arm: WeaponProfile) -> tuple[Outcome, ...]:
    does = forms.FAILS.get(arm.fail, "fails")
    label = "Weapon explodes" if arm.fail == "explode" else f"Weapon {does}"
    fails = Outcome("fail", label, f"The weapon {does}.")
    return fails, shared.SHOOTER_HIT


def _weapons(profile: Profile) -> tuple[Preset, ...]:
    def values(arm: WeaponProfile) -> dict[str, Value]:
        effects = {*arm.effects, *profile.abilities & {"poison"}}
        if shooting.may_reroll(Model(profile), arm):
            effects.add("reroll")
        return {
            "attack": str(arm.dice),
            "armour_piercing": "armour-piercing" in effects,
            "effects": shared.among(effects, ShotEffect),
            "template": arm.template != "none",
            "graze": arm.graze,
            "fail": arm.fail,
            "sniper": "sniper" in profile.abilities,
            "attacker_armour": profile.armour,
        }

    arms = sorted(dict.fromkeys(profile.ranged), key=lambda arm: -mean(arm.dice))
    return tuple(Preset(arm.name, values(arm)) for arm in arms)


def _jammable(profile: Profile) -> tuple[Preset, ...]:
    arms = (arm for arm in dict.fromkeys(profile.weapons) if arm.fail == "jam")
    return tuple(Preset(arm.name, {"attack": str(arm.dice)}) for arm in arms)


_SHOOTER = Role("Shooter", _weapons)
_TARGET = shared.profile_role(
    TargetAbility, "armour", "hits", "size", label=TARGET, flag="force-field"
)


@shared.shot_situation(ModelShotForm(attack="1R+2W", armour=1), _SHOOTER, _TARGET, "armour")
def _at_model(form: ModelShotForm) -> PreparedRule:
    shooter, arm = _armed(form, form.outer, form.attacker_latched)
    abilities = form.abilities + shared.ticked(force_field=form.force_field)
    target = form_model(
        abilities, form.hits, form.already, armour=form.armour, size=form.size, latched=form.latched
    )
    cover = form.cover_kind if form.cover else None
    sight = Sight(0 if form.snap else form.range, cover, form.still)
    aim = Target(target, sight, form.outer, form.obstacle, form.vehicle, form.split)
    to_roll = shooting.roll_modifiers(shooter, arm, aim)
    to_armour = shooting.armour_modifiers(arm, aim)
    rollers = (
        Roller(ATTACKER, arm.dice, shooting.may_reroll(shooter, arm) and not form.snap),
        Roller(TARGET, rerolls=EITHER if shooting.jinks(arm, target) else 0),
    )

    def rule(dice: Source) -> RuleResult:
        harm, failed = shooting.shoot(dice, shooter, arm, aim, form.snap)
        if harm.hits:
            dice.say("It takes {}.", counted(harm.hits, "hit"))
        events = _mishaps(dice, failed, shooter, arm)
        found = result(forms.fate(target, harm), knocked_back=harm.knocked_back, **events)
        return RuleResult(found.outcome, found.also, (forms.injury(target, harm),))

    least = shooting.least_to_damage(shooter, arm, aim)
    rolled = f"{'the highest die of ' if form.outer else ''}{Pool(arm.dice.red, arm.dice.white)}"
    return PreparedRule(
        rule=rule,
        needed=f"{max(least, 0)}+ on {rolled} to damage, {max(least + form.hits, 0)}+ to kill",
        outcomes=forms.fates("target", target, form.graze),
        events=(_KNOCKED_BACK, *_fail_events(arm)),
        modifiers=applying("to the roll", ("Weapon", arm.dice.bonus))
        + to_roll
        + to_armour
        + forms.reroll_notes(*rollers)
        + noted((*form.effects, *abilities), forms.NOTES),
        policy=forms.reroll_policy(*rollers) + forms.kill_policy(target),
        manual=shared.left_to_players(form.effects),
    )


@shared.situation(
    "building",
    StructureShotForm(attack="2R+1"),
    help=_STRUCTURE_HELP,
    attacker=_SHOOTER,
    unused=("graze",),
)
def _at_structure(form: StructureShotForm) -> PreparedRule:
    shooter, arm = _armed(form)
    sight = Sight(0 if form.forcing else form.range, None, form.still)
    modifiers = shooting.structure_modifiers(shooter, arm, form.structure, sight, form.forcing)
    armour, hits = shooting.STRUCTURES[form.structure]
    left, building = max(hits - form.taken, 1), hits > 1
    roller = Roller(ATTACKER, arm.dice, shooting.may_reroll(shooter, arm))

    def rule(dice: Source) -> RuleResult:
        rolled = shooting.fire(dice, arm, reroll=roller.rerolls > 0, outer=False)
        damage = max(rolled.total + added(modifiers) - armour, 0)
        events = _mishaps(dice, rolled.failed, shooter, arm)
        forced = form.forcing and 0 < damage < left
        return result("destroyed" if damage >= left else damage, forced_entry=forced, **events)

    least = armour - added(modifiers) - arm.dice.bonus + 1
    after = " Roll 2R against each model inside and each connected sector." if building else ""
    return PreparedRule(
        rule=rule,
        needed=f"{max(least, 0)}+ on {Pool(arm.dice.red, arm.dice.white)} to damage,"
        f" {max(least + left - 1, 0)}+ to destroy",
        outcomes=(
            *shared.hits_on(form.structure.replace("-", " "), left - 1),
            Outcome("destroyed", "Destroyed", f"It collapses.{after}", left),
        ),
        events=(Outcome("forced-entry", "Entry forced", "A way in is open."), *_fail_events(arm)),
        modifiers=modifiers + forms.reroll_notes(roller),
        policy=forms.reroll_policy(roller),
        manual=(_WRECKERS,) if building else (),
    )


@shared.situation("unjam", Jam(attack="2W"), attacker=Role("Model", _jammable))
def _unjam(form: Jam) -> PreparedRule:
    arm = WeaponProfile(name="", dice=parse_pool(form.attack))
    return PreparedRule(
        rule=lambda dice: RuleResult("cleared" if other_rolls.unjam(dice, arm) else "jammed"),
        needed=f"Nothing but blanks on {Pool(arm.dice.red, arm.dice.white)}",
        outcomes=shared.UNJAM_OUTCOMES,
    )


SITUATIONS = (_at_model, _at_structure, _unjam)
