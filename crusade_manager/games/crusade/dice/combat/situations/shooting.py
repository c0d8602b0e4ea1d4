"""Shooting at a model or a building, and clearing a jam."""

from typing import Annotated, Any, Literal, cast

from msgspec import Struct

from crusade_manager.core.dice import Source
from crusade_manager.core.fields import About, Value
from crusade_manager.core.situations import Outcome, PreparedRule, Preset, Role, RuleResult, result
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.designer import situations as shared
from crusade_manager.games.crusade.designer.modifiers import noted
from crusade_manager.games.crusade.designer.sight import Sight
from crusade_manager.games.crusade.designer.situations import ATTACKER, TARGET, circumstance
from crusade_manager.games.crusade.dice.catalogue import TRIPLE_LABELS, Fail
from crusade_manager.games.crusade.dice.combat import other_rolls, shooting
from crusade_manager.games.crusade.dice.combat.models import Model
from crusade_manager.games.crusade.dice.combat.shooting import Target
from crusade_manager.games.crusade.dice.combat.situations import forms
from crusade_manager.games.crusade.dice.combat.situations.forms import dice_count, form_model
from crusade_manager.games.crusade.dice.profiles import Profile, WeaponProfile

# fmt: off
ShotEffect = Literal[
    "artillery", "barrage", "blast", "burn", "ignore-front-cover", "ignore-range", "kill-ko",
    "knockdown", "line", "plus-one", "rapid-fire", "reload", "reroll", "reroll-opponent", "scope",
]
# fmt: on
ShooterAbility = Literal["armoured", "frenzy", "heavy", "mount", "sniper", "tough"]
TargetAbility = Literal["big", "frenzy", "heavy", "mount", "swarm", "tough"]
_SHOT_HELP = "One shot at one model, snap fire included."
_BUILDING_HELP = "One attack on a building or a catwalk, and its collapse check."
_KNOCKED_OUT = Outcome("knocked-out", "Target knocked out", "The target is knocked out.")
_FAILS = {"jam": "jams", "overheat": "overheats", "explode": "explodes"}
_BACKFIRES = ("overheat", "explode")


class ShooterForm(Struct, frozen=True, kw_only=True):
    """The fields of the shooter and its weapon."""

    attack: Annotated[int, dice_count("Weapon dice", ATTACKER)]
    penetrate: Annotated[bool, About("Penetrate or poison", group=ATTACKER)] = False
    effects: Annotated[tuple[ShotEffect, ...], About("Weapon effects", group=ATTACKER)] = ()
    template: Annotated[bool, About("Uses a template", group=ATTACKER)] = False
    fail: Annotated[Fail, About("On a double", group=ATTACKER)] = "jam"
    triple: Annotated[Fail, About("On a triple", labels=TRIPLE_LABELS, group=ATTACKER)] = "none"
    attacker_abilities: shared.AttackerAbilities[ShooterAbility] = ()
    attacker_defence: Annotated[
        int, dice_count("Defence dice", ATTACKER, "Against its own overheating weapon.")
    ] = 2
    attacker_taken: Annotated[int, forms.hits_taken(ATTACKER)] = 0
    attacker_down: Annotated[bool, About("Knocked down", group=ATTACKER)] = False
    range: shared.Range = 6
    aim: Annotated[bool, circumstance("Aims", "Rerolls one die.")] = False
    still: shared.Still = False


class ModelShotForm(ShooterForm, frozen=True, kw_only=True):
    """The form of a shot at a model."""

    defence: Annotated[int, dice_count("Defence dice", TARGET, "Without a mount's.")]
    armoured: Annotated[bool, About("Armoured", group=TARGET)] = False
    abilities: shared.TargetAbilities[TargetAbility] = ()
    hits: Annotated[int | None, forms.hits_to_kill(TARGET)] = None
    taken: Annotated[int, forms.hits_taken(TARGET)] = 0
    down: Annotated[bool, About("Knocked down", group=TARGET)] = False
    latched: Annotated[bool, About("Latched on to", group=TARGET)] = False
    cover: shared.InCover = False
    cover_kind: shared.KindOfCover = "front"
    outer: shared.Outer = False


class AtBuilding(ShooterForm, frozen=True, kw_only=True):
    """The form of an attack on a building or a catwalk."""

    building: Annotated[
        other_rolls.Building, About("Building", "Its dice are an estimate.", group=TARGET)
    ] = "hab-block"
    taken: Annotated[int, About("Hits on it so far", low=0, high=20, group=TARGET)] = 0


class Jam(Struct, frozen=True, kw_only=True):
    """The form of a try at clearing a jam."""

    attack: Annotated[int, dice_count("Weapon dice", ATTACKER)]


class _Gun:
    """The shooter's half of either situation."""

    def __init__(self, form: ShooterForm, aim: Target) -> None:
        self.form, self.aim = form, aim
        self.shooter = form_model(
            form.attacker_abilities,
            taken=form.attacker_taken,
            down=form.attacker_down,
            defence=form.attacker_defence,
        )
        self.arm = WeaponProfile(
            name="",
            dice=form.attack,
            fail=form.fail,
            triple=form.fail if form.triple == "none" else form.triple,
            template="circle" if form.template else "none",
            effects=cast("Any", frozenset(form.effects + shared.ticked(penetrate=form.penetrate))),
        )

    def fire(self, dice: Source) -> shooting.ShotOutcome:
        return shooting.shoot(dice, self.shooter, self.arm, self.aim, self.form.aim)

    def mishaps(self, dice: Source, shot: shooting.ShotOutcome) -> dict[str, bool]:
        """The side events of a tie and a fail. A weapon that turns on its bearer is rolled here."""
        backfire = shooting.backfire, self.shooter, self.arm
        return {
            "tie": shot.tie,
            "fail": shot.fail != "none",
            "triple": shot.fail not in ("none", self.arm.fail),
            "attacker-hit": shot.fail in _BACKFIRES and dice.step(shared.hits_bearer, *backfire),
        }

    def setup(self, rule: Any, outcomes: tuple[Outcome, ...], *events: Outcome) -> PreparedRule:
        arm, target = self.arm, self.aim.model
        attack = shooting.attack_dice(self.shooter, arm, target)
        defence = shooting.defence_dice(self.shooter, arm, self.aim)
        rerolls = shooting.rerolls(arm, self.form.aim)
        notes = forms.reroll_notes(rerolls, ATTACKER)
        notes += noted(sorted({*arm.effects, *target.profile.abilities}), forms.TIE_NOTES)
        less = " less the highest" if self.aim.outer and attack.dice > 1 else ""
        return PreparedRule(
            rule=rule,
            needed=f"{attack.dice}D6{less}"
            f" against {defence.dice}D6: each die above the highest defence die is a hit",
            outcomes=outcomes,
            events=(forms.TIE, *events, *self._fail_events(), shared.SHOOTER_HIT),
            modifiers=attack.modifiers + defence.modifiers + notes,
            policy=forms.reroll_policy(rerolls, ATTACKER) + forms.raise_policy(arm.effects),
            manual=shared.left_to_players(self.form.effects),
        )

    def _fail_events(self) -> tuple[Outcome, ...]:
        fail, triple = _FAILS.get(self.arm.fail), _FAILS.get(self.arm.triple)
        if fail == triple:
            return (Outcome("fail", f"Weapon {fail}", f"The weapon {fail}."),) if fail else ()
        doubles = f" On a double it {fail}." if fail else ""
        return (
            Outcome("fail", "Weapon fails", f"The weapon fails.{doubles}"),
            Outcome("triple", f"Weapon {triple}", f"On this triple it {triple}."),
        )


def _weapons(profile: Profile) -> tuple[Preset, ...]:
    def values(arm: WeaponProfile) -> dict[str, Value]:
        return {
            "attack": max(arm.dice, 1),
            "penetrate": "penetrate" in arm.effects,
            "effects": shared.among(arm.effects, ShotEffect),
            "template": arm.template != "none",
            "fail": arm.fail,
            "triple": "none" if arm.triple == arm.fail else arm.triple,
            "attacker_abilities": shared.among(profile.abilities, ShooterAbility),
            "attacker_defence": profile.defence,
        }

    arms = sorted(dict.fromkeys(profile.ranged), key=lambda arm: -arm.dice)
    return tuple(Preset(arm.name, values(arm)) for arm in arms)


def _jammable(profile: Profile) -> tuple[Preset, ...]:
    arms = (arm for arm in dict.fromkeys(profile.weapons) if "jam" in (arm.fail, arm.triple))
    return tuple(Preset(arm.name, {"attack": max(arm.dice, 1)}) for arm in arms)


_SHOOTER = Role("Shooter", _weapons)
_TARGET = shared.profile_role(TargetAbility, "defence", "hits", label=TARGET, flag="armoured")


@shared.shot_situation(
    ModelShotForm(attack=3, defence=2), _SHOOTER, _TARGET, "defence", help=_SHOT_HELP
)
def _at_model(form: ModelShotForm) -> PreparedRule:
    abilities = form.abilities + shared.ticked(armoured=form.armoured)
    target = form_model(
        abilities, form.hits, form.taken, form.down, defence=form.defence, latched=form.latched
    )
    sight = Sight(form.range, form.cover_kind if form.cover else None, form.still)
    gun = _Gun(form, Target(target, sight, form.outer))
    falls = "knocked-out" if "kill-ko" in form.effects else "killed"

    def rule(dice: Source) -> RuleResult:
        shot = gun.fire(dice)
        killed = target.after(shot.harm).killed
        fate = {falls: killed, "knocked-down": shot.harm.knocked_down and not killed}
        return result(shot.harm.hits, **fate, **gun.mishaps(dice, shot))

    events = (*forms.fate_events("target"), _KNOCKED_OUT)
    return gun.setup(rule, shared.hits_on("target", form.attack + 1), *events)


@shared.situation(
    "building", AtBuilding(attack=4), help=_BUILDING_HELP, attacker=_SHOOTER, unused=("template",)
)
def _at_building(form: AtBuilding) -> PreparedRule:
    walls = Model(other_rolls.structure(form.building).profile, form.taken)
    gun = _Gun(form, Target(walls, Sight(form.range, None, form.still)))

    def rule(dice: Source) -> RuleResult:
        shot = gun.fire(dice)
        outcome = "collapses" if shot.harm.hits else "unharmed"
        hits = shot.harm.hits
        if hits and form.building != "catwalk":
            outcome = dice.step(other_rolls.check_collapse, form.taken + hits)
            hits += 1 if outcome == "cracks" else 0
            dice.say("It now has {}.", counted(form.taken + hits, "hit"))
        found = result(outcome, **gun.mishaps(dice, shot))
        return RuleResult(found.outcome, found.also, ((hits,),))

    inside = f"Roll {walls.profile.defence}D6 against each model inside (Falling masonry)."
    if form.building == "catwalk":
        inside = "Each model on it falls."
    outcomes = (
        Outcome("unharmed", "Unharmed", "The building is unharmed."),
        Outcome("stands", "Breached", "The building is breached, and models may enter.", 1),
        Outcome("cracks", "Breached, extra hit", "It is breached and takes an extra hit.", 2),
        Outcome("collapses", "Collapses", f"It collapses. {inside}", 3),
    )
    return gun.setup(rule, outcomes)


@shared.situation("unjam", Jam(attack=3), attacker=Role("Model", _jammable))
def _unjam(form: Jam) -> PreparedRule:
    arm = WeaponProfile(name="", dice=form.attack)
    return PreparedRule(
        rule=lambda dice: RuleResult("cleared" if other_rolls.unjam(dice, arm) else "jammed"),
        needed=f"No two alike on {form.attack}D6",
        outcomes=shared.UNJAM_OUTCOMES,
    )


SITUATIONS = (_at_model, _at_building, _unjam)
