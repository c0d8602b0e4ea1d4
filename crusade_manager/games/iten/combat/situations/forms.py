"""The fields that situations share, and the way between a form's values and a profile."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Annotated, Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import About, Value
from crusade_manager.core.situations import CIRCUMSTANCES as CIRCUMSTANCES
from crusade_manager.core.situations import PreparedRule, Preset, R, Role, Situation
from crusade_manager.games.iten.catalogue import Weapon
from crusade_manager.games.iten.combat.strikes import Circumstances, Cover
from crusade_manager.games.iten.profiles import (
    UNARMED,
    Attack,
    Effect,
    Profile,
    UnitProfile,
    attack_with,
    strength,
)
from crusade_manager.games.iten.retinue_rules import RULE_LABELS, RetinueRule

ATTACKER, TARGET, FIGURE = "Attacker", "Target", "Figure"
MOST_TARGETS = 12
U = TypeVar("U", bound=UnitProfile)
Presets = tuple[Preset, ...]

# Each describes a field that a form shows under that heading.
of_attacker = partial(About, group=ATTACKER)
of_target = partial(About, group=TARGET)
of_figure = partial(About, group=FIGURE)
of_circumstance = partial(About, group=CIRCUMSTANCES)
of_power = partial(About, group="Psyker powers")


def about_grit(group: str) -> About:
    return About("Grit", "4 for 4+.", low=2, high=6, group=group)


def about_grit_bonus(group: str) -> About:
    return About("Bonus on Grit rolls", "Nurgle gives 1.", low=-20, high=20, group=group)


def about_armour(group: str) -> About:
    return About("Armour", "The score that hits it: 7 for 7+.", low=0, high=40, group=group)


def about_value(label: str, group: str = ATTACKER) -> About:
    return About(label, "As in play, with Bionics and Khorne.", low=-20, high=40, group=group)


def about_weapon(group: str = ATTACKER, blank: str = "") -> About:
    return About("Weapon", refers=("weapon",), group=group, blank=blank)


def about_rule(group: str) -> About:
    explanation = "Its retinue's, if it has one. No rulebook gives these."
    return About("Special rule", explanation, labels=RULE_LABELS, group=group)


SV = Annotated[int, about_value("Shooting Value")]
FV = Annotated[int, about_value("Fighting Value")]
Gun = Annotated[str, about_weapon()]
MeleeWeapon = Annotated[str, about_weapon(blank="Unarmed")]
TargetArmour = Annotated[int, about_armour(TARGET)]
OwnArmour = Annotated[int, about_armour(ATTACKER)]
OwnGrit = Annotated[int, about_grit(ATTACKER)]
OwnGritBonus = Annotated[int, about_grit_bonus(ATTACKER)]
OwnRule = Annotated[RetinueRule, about_rule(ATTACKER)]
TargetRule = Annotated[RetinueRule, about_rule(TARGET)]
FigureRule = Annotated[RetinueRule, about_rule(FIGURE)]
HasMoved = Annotated[bool, of_circumstance("The shooter has moved")]
InCover = Annotated[
    Cover,
    of_circumstance(
        "Cover",
        "On a hulk, moderate cover counts as hard and defensive works as fortified.",
        labels=("None", "Soft (+1)", "Hard (+2)", "Fortified, on a hulk (+3)"),
    ),
]
Untouchable = Annotated[
    bool, of_target("Untouchable", "Or shielded by one, or otherwise immune to powers.")
]
Puritan = Annotated[
    bool, of_target("Puritan Inquisitor", "Rerolls a failed Grit roll against a power.")
]


class GritForm(Struct, frozen=True, kw_only=True):
    """The form of a figure that makes a Grit roll by itself."""

    grit: Annotated[int, about_grit(FIGURE)]
    grit_bonus: Annotated[int, about_grit_bonus(FIGURE)] = 0


class AttackForm(Struct, frozen=True, kw_only=True):
    """The fields that the forms of all shots and blows at a figure share."""

    value: FV
    armour: TargetArmour
    grit: Annotated[int, about_grit(TARGET)]
    grit_bonus: Annotated[int, about_grit_bonus(TARGET)] = 0
    own_rule: OwnRule = "none"
    rule: TargetRule = "none"
    daemon: Annotated[bool, of_target("Daemon")] = False
    untouchable: Untouchable = False
    down: Annotated[
        bool, of_circumstance("Target is knocked down", "+2 to hit; no Grit modifiers.")
    ] = False
    quarry: Annotated[bool, of_circumstance("A Bounty Hunter's quarry", "+1 to hit.")] = False
    daemon_lore: Annotated[
        bool, of_circumstance('Daemon Lore within 3"', "+1 to hit a daemon.")
    ] = False
    blessed_weapon: Annotated[bool, of_power("Blessed weapon", "+1 to hit.")] = False
    venom: Annotated[bool, of_power("Venom", "−2 on the Grit roll.")] = False
    blessed_armour: Annotated[bool, of_power("Blessed armour", "+1 armour.")] = False
    true_grit: Annotated[bool, of_power("True Grit", "The target has Grit 2+.")] = False


_OFFENCE: dict[str, Effect] = {
    "daemon_lore": "daemon-lore",
    "sniper": "sniper",
    "gun_kata": "gun-kata",
    "combat_master": "combat-master",
    "ram": "ram",
}
_DEFENCE: dict[str, Effect] = {
    "shield": "suppression-shield",
    "daemon": "daemon",
    "untouchable": "untouchable",
    "ground_fighter": "ground-fighter",
    "defensive_master": "defensive-master",
    "puritan": "rerolls-resistance",
    "stalwart": "stalwart",
    "fearless": "immune-to-terror",
    "hard_to_kill": "hard-to-kill",
    "chaos": "chaos",
    "equal_stands": "equal-stands",
    "flat_run": "flat-run",
    "nose": "nose-for-trouble",
}
"""The effect that each flag stands for. With "own_" in front, it is the attacker's."""
_PLAIN = ("armour", "grit", "grit_bonus", "speed", "standing_penalty", "rule")
"""The values that a form and a profile hold under the same key."""
OWN = "own_"


def _figure(values: Mapping[str, Any], prefix: str, offence: str) -> Profile:
    """The profile that a form's values describe, from the keys with these prefixes."""
    flags = {prefix + key: effect for key, effect in _DEFENCE.items()}
    flags |= {offence + key: effect for key, effect in _OFFENCE.items()}
    plain = {key: values[prefix + key] for key in _PLAIN if prefix + key in values}
    if not prefix and "target_speed" in values:
        plain["speed"] = values["target_speed"]
    value = values.get(offence + "value", 0)
    effects = frozenset(effect for key, effect in flags.items() if values.get(key))
    return Profile(fv=value, sv=value, effects=effects, **plain)


def attacker_of(form: Struct) -> Profile:
    """The attacker that a form describes."""
    return _figure(asdict(form), OWN, "")


def target_of(form: Struct) -> Profile:
    """The target, or the one figure of a test."""
    return _figure(asdict(form), "", "target_")


def circumstances_of(form: Struct) -> Circumstances:
    given = {k: v for k, v in asdict(form).items() if k in Circumstances.__struct_fields__}
    return Circumstances(target_moved=True, **given)


def weapon_of(catalogue: Catalogue, weapon: str) -> Attack:
    return attack_with(catalogue.get(weapon, Weapon)) if weapon else UNARMED


def gun_of(catalogue: Catalogue, weapon: str) -> Attack:
    """The attack of the weapon with this id. Refuses one that has no range."""
    gun = weapon_of(catalogue, weapon)
    if not gun.range:
        raise Refusal(f"{gun.name} has no range, so it cannot shoot", "weapon")
    return gun


def _values(unit: UnitProfile, prefix: str, offence: str) -> dict[str, Value]:
    """The inverse of `_figure`, for every key that a form might have."""
    values: dict[str, Value] = {prefix + k: getattr(unit, k) for k in _PLAIN if hasattr(unit, k)}
    values |= {prefix + key: effect in unit.effects for key, effect in _DEFENCE.items()}
    values |= {offence + key: effect in unit.effects for key, effect in _OFFENCE.items()}
    if "immune-to-powers" in unit.effects:
        values[prefix + "untouchable"] = True
    return values


def attacking(unit: UnitProfile, **more: Value) -> dict[str, Value]:
    """A form's values for `unit` as the attacker. A vehicle's gunner is a plain figure."""
    return _values(Profile(), OWN, "") | _values(unit, OWN, "") | more


def targeted(unit: UnitProfile, **more: Value) -> dict[str, Value]:
    """A form's values for `unit` as the target."""
    return _values(unit, "", "target_") | more


def best_first(unit: UnitProfile) -> list[Attack]:
    """A unit's weapons from the best to the worst, with any that get used up last."""
    return sorted(unit.attacks, key=lambda a: (not a.uses, strength(a)), reverse=True)


def armed(label: str, fits: Callable[[Attack], object]) -> Role:
    """An attacker, with a preset for each of its weapons that `fits`."""

    def presets(unit: UnitProfile) -> Presets:
        return tuple(
            Preset(a.name, attacking(unit, value=a.to_hit - a.bonus, weapon=a.weapon))
            for a in filter(fits, best_first(unit))
        )

    return Role(label, presets)


def only(kind: type[U], label: str, values: Callable[[U], dict[str, Value]]) -> Role:
    """A role that only figures, or only vehicles, can fill, and in just one way."""
    return Role(label, lambda unit: (Preset("", values(unit)),) if isinstance(unit, kind) else ())


def figure(label: str) -> Role:
    """A figure as the target, or as the one that is tested."""
    return only(Profile, label, targeted)


def shot_figure(label: str) -> Role:
    """A figure as the target of a shot, whose Speed protects it if it has moved."""

    def presets(unit: UnitProfile) -> Presets:
        if not isinstance(unit, Profile):
            return ()
        still, moved = (targeted(unit, target_speed=speed) for speed in (0, unit.speed))
        if unit.speed > 0:
            return Preset("Stood still", still), Preset("Moved", moved)
        return (Preset("", still),)

    return Role(label, presets)


def _fitted(role: Role, keys: Container[str]) -> Role:
    """The role with its presets cut down to the keys of one form."""

    def cut(preset: Preset) -> Preset:
        return Preset(preset.label, {k: v for k, v in preset.values.items() if k in keys})

    return Role(role.label, lambda unit: tuple(map(cut, role.presets(unit))))


_TESTED = figure(FIGURE)


def situation(
    key: str,
    name: str,
    about: str,
    example: R,
    attacker: Role | None = None,
    target: Role | None = _TESTED,
    unused: tuple[str, ...] = (),
) -> Callable[[Callable[[Catalogue, R], PreparedRule]], Situation[R]]:
    """Makes a `Situation` of the function that prepares it. By default one figure is tested."""
    keys = example.__struct_fields__
    return lambda prepare: Situation(
        id=key,
        name=name,
        help=about,
        example=example,
        prepare=prepare,
        attacker=attacker and _fitted(attacker, keys),
        target=target and _fitted(target, keys),
        armour=tuple(key for key in ("armour", "own_armour") if key in keys)[:1],
        unused=unused,
    )
