"""What the situations of ranged attacks share: values to fill in, presets and explanations."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import asdict

from crusade_manager.core.fields import About, Value
from crusade_manager.core.situations import (
    CIRCUMSTANCES,
    Modifier,
    Outcome,
    Preset,
    Role,
    RuleResult,
)
from crusade_manager.games.asc.combat import shooting
from crusade_manager.games.asc.combat.shooting import SHIELD_BONUS, Shot, Stance, Target
from crusade_manager.games.asc.entries import Supply, Weapon
from crusade_manager.games.asc.hit_roll import SIDES, parse_hit_roll
from crusade_manager.games.asc.profiles import Profile

WEAPON, TARGET = "Weapon", "Target"
Harmful = Literal["none", "frag", "melta", "flamer", "plasma", "beamer", "hellfire", "deathspitter"]
Ways = list[tuple[str, Shot]]
"""Ways to attack, each after its label."""
_ALWAYS_AREA = ("frag", "plasma", "hellfire", "deathspitter")
circumstance = partial(About, group=CIRCUMSTANCES)
"""Describes a field that depends on neither figure."""

Hit = Annotated[str, About("Hit roll", "Such as 2D+3.", group=WEAPON, parse=parse_hit_roll)]
Armour = Annotated[int, About("Armour", "Its exposed armour rating.", 1, 30, group=TARGET)]
CoverArmour = Annotated[
    int | None,
    About("Armour in cover", "For a target in cover or prone.", 1, 30, group=TARGET, blank="Same"),
]
TargetFate = Annotated[int, About("Fate points", "The target's, if a hero.", 0, 9, group=TARGET)]
Armoured = Annotated[
    bool,
    About(
        "Power or Terminator armour",
        "Only against hellfire, which loses its modifier.",
        group=TARGET,
    ),
]
Shield = Annotated[
    bool, About("Storm shield or boneswords", "+1 armour within its fire arc.", group=TARGET)
]
OutsideArc = Annotated[
    bool, circumstance("Firer outside its fire arc", "A shield is then no help.")
]
Posture = Annotated[Stance, circumstance("The target is", labels=("Exposed", "In cover", "Prone"))]
Portals = Annotated[
    int,
    circumstance(
        "Portals in the way",
        "Leave out any beside the firer, or in its square or the target's.",
        0,
        6,
    ),
]

OUT_OF_AMMO = Outcome("out-of-ammo", "Out of ammo", "The weapon is out of ammo.")
STOPPED = Outcome("stopped", "Stopped by a portal", "A portal stopped a shot.")
FATE_SPENT = Outcome("fate-spent", "Fate spent", "Fate has been spent.")
KILL_OR_NOT = (
    Outcome("killed", "Killed", "The target is killed.", harm=1),
    Outcome("survives", "Survives", "The target survives."),
)


class ShooterForm(Struct, frozen=True, kw_only=True):
    """The weapon's part of a form."""

    hit: Hit
    ammo: Annotated[
        int, About("Ammo value", "0 if its ammunition is unlimited.", 0, SIDES, group=WEAPON)
    ] = 0
    single_shot: Annotated[bool, About("Single shot", "Always runs out.", group=WEAPON)] = False
    effect: Annotated[Harmful, About("Works as", "Its special rule.", group=WEAPON)] = "none"

    def shot(self, area: bool = False) -> Shot:
        supply: Supply = "single-shot" if self.single_shot else "limited"
        area = area or self.effect in _ALWAYS_AREA
        return Shot(parse_hit_roll(self.hit), self.effect, area, supply, self.ammo)


def target_from(form: Struct) -> Target:
    """The model that a form describes by the keys of `target_role`, and by how it stands."""
    values = asdict(form)
    return Target(
        values["armour"],
        values.get("cover_armour") or values["armour"],
        values.get("stance", "exposed"),
        "unmanoeuvrable" if values.get("unmanoeuvrable") else "model",
        armoured=values.get("armoured", False),
        shielded=values.get("shield", False) and not values["outside_arc"],
        fate=values["target_fate"],
    )


def _preset(form: type[Struct], label: str, values: dict[str, Value]) -> Preset:
    """A preset with those of the values that a form has fields for."""
    return Preset(label, {key: values[key] for key in values if key in form.__struct_fields__})


def firer_role(label: str, form: type[Struct], ways: Callable[[Profile], Ways]) -> Role:
    """The attacker's part in a form, with a preset for each of a model's `ways` to attack."""

    def preset(way: str, shot: Shot, fate: int) -> Preset:
        values: dict[str, Value] = {
            "hit": str(shot.roll),
            "ammo": shot.ammo if shot.supply == "limited" else 0,
            "single_shot": shot.supply == "single-shot",
            "effect": shot.effect,
            "area": shot.area,
        }
        return _preset(form, way, values | {"psi": 0, "fate": fate})

    return Role(label, lambda model: tuple(preset(*way, model.fate) for way in ways(model)))


def shots_of(weapons: tuple[Weapon, ...], saying_how: bool = True) -> Ways:
    """Each way to fire the weapons, with a label, the hardest hitting first."""
    shots = [
        (f"{weapon.title}, {how}" if saying_how else weapon.title, shot)
        for weapon in weapons
        for aimed, how in ((True, "aimed"), (False, "snap fire"))
        if (shot := shooting.shot_of(weapon, aimed))
    ]
    return sorted(shots, key=lambda pair: -pair[1].roll.strength)


def target_role(label: str, form: type[Struct], only_unmanoeuvrable: bool = False) -> Role:
    """The target's part in a form."""

    def presets(profile: Profile) -> tuple[Preset, ...]:
        dives = not (profile.unmanoeuvrable or "never-prone" in profile.traits)
        values: dict[str, Value] = {
            "armour": profile.exposed,
            "cover_armour": profile.in_cover,
            "armoured": profile.suit != "none",
            "unmanoeuvrable": profile.unmanoeuvrable,
            "shield": "shield" in profile.traits,
            "reaction": profile.reaction if dives else 0,
            "target_fate": profile.fate,
        }
        suits = profile.unmanoeuvrable or not only_unmanoeuvrable
        return (_preset(form, "", values),) if suits else ()

    return Role(label, presets)


def roll_needed(shot: Shot, target: Target) -> str:
    """The roll that a shot needs, in words: "6+ on either of 2D12"."""
    face, dice = shooting.face_needed(shot, target), shot.roll.dice
    if face > SIDES:
        return f"No die can reach {shooting.score_needed(shot, target)}"
    which = "a D12" if dice == 1 else f"{'either' if dice == 2 else 'any'} of {dice}D12"
    return f"{max(face, 1)}+ on {which}"


def ammo_risk(shot: Shot) -> str:
    """The risk of running out of ammo, as a clause to follow `roll_needed`."""
    if shot.supply == "single-shot":
        return "; it must then be reloaded"
    faces = "a 1" if shot.ammo == 1 else f"{shot.ammo} or less"
    return f"; {faces} on any die empties the weapon" if shot.ammo else ""


def modifiers_of(shot: Shot, target: Target) -> Iterator[Modifier]:
    """Each thing that changes a shot's roll or its target's armour."""
    if shot.roll.modifier:
        yield Modifier("Weapon", shot.roll.modifier, "to each die")
    if shooting.roll_against(shot, target) != shot.roll:
        yield Modifier("Hellfire against armour", -shot.roll.modifier, "to each die")
    if shot.effect == "beamer":
        yield Modifier("Beamer", f"{shooting.score_needed(shot, target)}+ whatever the armour")
        return
    if target.sort in ("model", "unmanoeuvrable"):
        yield Modifier("Armour", f"a score of {target.exposed} kills")
    place = "Prone" if target.stance == "prone" else "In cover"
    if shooting.is_sheltered(shot, target):
        yield Modifier(place, target.in_cover - target.exposed, "to armour")
    elif target.stance != "exposed":
        cause = "a flamer" if shot.effect == "flamer" else "an area effect"
        yield Modifier(place, f"no help against {cause}")
    if target.shielded:
        yield Modifier("Shield or boneswords", SHIELD_BONUS, "to armour")


def fate_policy(target: Target) -> tuple[str, ...]:
    """What the odds assume of the target's Fate points, if it has any."""
    return ("The target spends a Fate point whenever that saves him.",) if target.fate else ()


def with_fate(found: RuleResult, spent: int) -> RuleResult:
    """The result with the Fate points that the target spent, if any, as its injury."""
    return RuleResult(found.outcome, found.also, ((int(spent),),)) if spent else found


def portal_note(portals: int) -> tuple[str, ...]:
    """What is left to the players when an area weapon is fired through portals."""
    return ("A shot that a portal stops explodes there.",) if portals else ()


def kill_outcomes(most: int) -> tuple[Outcome, ...]:
    """The outcomes of an attack that may kill up to `most`."""
    return (
        Outcome("0", "None killed", "Nobody is killed."),
        Outcome("1", "1 killed", "One model is killed.", harm=1),
        *(Outcome(str(n), f"{n} killed", f"{n} models are killed.", n) for n in range(2, most + 1)),
    )
