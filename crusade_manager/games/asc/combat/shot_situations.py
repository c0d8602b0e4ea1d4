"""Attacks on one target: a shot, a melta-bomb, and breaking a door or an objective."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Source
from crusade_manager.core.fields import About
from crusade_manager.core.situations import (
    Modifier,
    Outcome,
    PreparedRule,
    RuleResult,
    Situation,
    result,
)
from crusade_manager.games.asc.combat import shooting
from crusade_manager.games.asc.combat import shot_forms as forms
from crusade_manager.games.asc.combat.blasts import MELTA_BOMB
from crusade_manager.games.asc.combat.shooting import PORTAL_PASSES, Shot, Target
from crusade_manager.games.asc.combat.shot_forms import TARGET, WEAPON, circumstance
from crusade_manager.games.asc.entries import Object
from crusade_manager.games.asc.profiles import Profile

Attempts = Annotated[
    int,
    circumstance(
        "Attacks in a row", "They end when the target falls or the weapon is empty.", 1, 8
    ),
]
_DESTROYED_OR_NOT = (
    Outcome("destroyed", "Destroyed", "It is destroyed.", harm=1),
    Outcome("intact", "Intact", "It holds."),
)
_NOT_AUTOMATED = {
    "deathspitter": "The two splashes are in Area attack. Marines may react before a snap shot.",
    "plasma": "Others under the bolt's template are in Area attack.",
}


def _setup(shot: Shot, target: Target, portals: int = 0, shots: int = 1) -> PreparedRule:
    model = target.sort in ("model", "unmanoeuvrable")
    killed, survives = outcomes = forms.KILL_OR_NOT if model else _DESTROYED_OR_NOT

    def rule(dice: Source) -> RuleResult:
        fired = shooting.keep_firing(dice, shot, target, portals, shots)
        found = result(
            (killed if fired.killed else survives).key,
            out_of_ammo=fired.out_of_ammo,
            stopped=fired.stopped,
            fate_spent=fired.firer_fate or fired.target_fate,
        )
        return forms.with_fate(found, fired.target_fate)

    through = Modifier("Portals", f"{PORTAL_PASSES}+ to pass each of {portals}")
    keeps = "spends a Fate point on a miss" if shot.fate_to_kill else "keeps his Fate points"
    others = _NOT_AUTOMATED.get(shot.effect, "Models on the squares around are in Area attack.")
    return PreparedRule(
        rule=rule,
        needed=forms.roll_needed(shot, target) + forms.ammo_risk(shot),
        outcomes=outcomes,
        events=(forms.OUT_OF_AMMO, forms.STOPPED, forms.FATE_SPENT),
        modifiers=(*forms.modifiers_of(shot, target), *([through] if portals else [])),
        policy=(*forms.fate_policy(target), *([f"The attacker {keeps}."] if shot.fate else [])),
        manual=(others, *forms.portal_note(portals)) if shot.area else (),
    )


class Shooting(forms.ShooterForm, frozen=True, kw_only=True):
    """The form for snap or aimed fire at one model."""

    area: Annotated[bool, About("Area effect", "Cover is no help.", group=WEAPON)] = False
    fate: Annotated[int, About("Firer's Fate points", low=0, high=9, group=WEAPON)] = 0
    armour: forms.Armour
    cover_armour: forms.CoverArmour = None
    armoured: forms.Armoured = False
    unmanoeuvrable: Annotated[
        bool, About("Unmanoeuvrable", "Easier for a beamer to hit.", group=TARGET)
    ] = False
    shield: forms.Shield = False
    target_fate: forms.TargetFate = 0
    stance: forms.Posture = "exposed"
    outside_arc: forms.OutsideArc = False
    portals: forms.Portals = 0
    shots: Attempts = 1
    fate_to_kill: Annotated[
        bool, circumstance("The firer spends Fate to kill", "If he has Fate points.")
    ] = False


def _prepare_shot(_: Catalogue, form: Shooting) -> PreparedRule:
    shot = replace(form.shot(form.area), fate=form.fate, fate_to_kill=form.fate_to_kill)
    return _setup(shot, forms.target_from(form), portals=form.portals, shots=form.shots)


SHOOT = Situation(
    id="shoot",
    name="Shoot",
    help="Snap or aimed fire at one model.",
    example=Shooting(hit="1D+3", ammo=1, armour=10, cover_armour=11),
    prepare=_prepare_shot,
    attacker=forms.firer_role("Firer", Shooting, lambda model: forms.shots_of(model.weapons)),
    target=forms.target_role("Target", Shooting),
    armour=("armour",),
)


class Bombing(Struct, frozen=True, kw_only=True):
    """The form for a melta-bomb on a model."""

    armour: forms.Armour
    cover_armour: forms.CoverArmour = None
    target_fate: forms.TargetFate = 0
    stance: forms.Posture = "exposed"


def _prepare_bomb(_: Catalogue, form: Bombing) -> PreparedRule:
    setup = _setup(MELTA_BOMB, forms.target_from(form))
    return replace(setup, manual=("The bomber may dive prone.",))


MELTA = Situation(
    id="melta-bomb",
    name="Melta-bomb",
    help="A bomb placed on an unmanoeuvrable model just in front.",
    example=Bombing(armour=12),
    prepare=_prepare_bomb,
    target=forms.target_role("Target", Bombing, only_unmanoeuvrable=True),
    armour=("armour",),
)


class Demolition(forms.ShooterForm, frozen=True, kw_only=True):
    """The form for an attack on a door, a cyst or an objective."""

    psi: Annotated[
        int, About("Psi points", "Put into each blow of a force sword.", 0, 40, group=WEAPON)
    ] = 0
    fate: Annotated[int, About("Attacker's Fate points", low=0, high=9, group=WEAPON)] = 0
    object: Annotated[str, About("Door or objective", refers=("object",), group=TARGET)]
    portals: forms.Portals = 0
    shots: Attempts = 1
    fate_to_kill: Annotated[
        bool, circumstance("Spend Fate to destroy it", "If the attacker has Fate points.")
    ] = False


def _prepare_demolition(catalogue: Catalogue, form: Demolition) -> PreparedRule:
    target, plain = shooting.object_target(catalogue.get(form.object, Object)), form.shot()
    shot = replace(
        plain, roll=plain.roll.plus(form.psi), fate=form.fate, fate_to_kill=form.fate_to_kill
    )
    setup = _setup(shot, target, form.portals, form.shots)
    modifiers = (
        Modifier(target.name, f"armour {target.exposed}"),
        *_setup(plain, target, portals=form.portals).modifiers,
        *([Modifier("Psi points", form.psi, "to each die")] if form.psi else []),
    )
    return replace(setup, modifiers=modifiers)


def _ways_to_demolish(profile: Profile) -> forms.Ways:
    ways = [
        *forms.shots_of(profile.grenades, saying_how=False),
        *forms.shots_of(profile.weapons),
        *([] if "leap" in profile.traits else [("Close combat", Shot(profile.close_combat))]),
    ]
    return sorted(ways, key=lambda way: -way[1].roll.strength)


DEMOLISH = Situation(
    id="demolish",
    name="Attack a door or objective",
    help="A shot, a bomb or a blow at a door, a teleporter cyst or an objective.",
    example=Demolition(hit="1D+8", object="closed-door"),
    prepare=_prepare_demolition,
    attacker=forms.firer_role("Attacker", Demolition, _ways_to_demolish),
)
