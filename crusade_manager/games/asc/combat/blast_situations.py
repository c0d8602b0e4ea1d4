"""Attacks on an area: blast weapons, thrown grenades and the thunder hammer's end."""

from collections.abc import Iterator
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
from crusade_manager.games.asc.combat import blasts
from crusade_manager.games.asc.combat import shot_forms as forms
from crusade_manager.games.asc.combat.blasts import CENTRE, DIRECTIONS, THUNDER_HAMMER, Victim
from crusade_manager.games.asc.combat.rolls import reacts
from crusade_manager.games.asc.combat.shooting import Shot, Target, object_target, portals_passed
from crusade_manager.games.asc.combat.shot_forms import TARGET, circumstance
from crusade_manager.games.asc.entries import Object
from crusade_manager.games.asc.hit_roll import parse_hit_roll
from crusade_manager.games.asc.profiles import Profile

_DOOR = "closed-door"
_DOOR_DESTROYED = Outcome("door-destroyed", "Door destroyed", "The door is destroyed.")
_OUR_TEMPLATE = "The scatter template is an estimate: 1 to 8 are the squares around, clockwise."


class AreaAttack(forms.ShooterForm, frozen=True, kw_only=True):
    """The form for an area weapon against a group of like models."""

    armour: forms.Armour
    cover_armour: forms.CoverArmour = None
    armoured: forms.Armoured = False
    shield: forms.Shield = False
    target_fate: Annotated[
        int, About("Fate points", "Of the model in the target square.", 0, 9, group=TARGET)
    ] = 0
    around: Annotated[
        int,
        circumstance(
            "Other models",
            "Like the target, on the squares around it or under a plasma bolt.",
            0,
            len(DIRECTIONS),
        ),
    ] = 0
    empty_centre: Annotated[bool, circumstance("The target square is empty")] = False
    behind_door: Annotated[
        int, circumstance("Of those, behind a closed door", "It has to go first.", 0, 3)
    ] = 0
    stance: forms.Posture = "exposed"
    outside_arc: forms.OutsideArc = False
    portals: forms.Portals = 0


def _victims(catalogue: Catalogue, form: AreaAttack, target: Target) -> Iterator[Victim]:
    """The target, those in the open, and then any door and those behind it."""
    if not form.empty_centre:
        yield Victim(replace(target, name="the target"))
    in_open = max(form.around - form.behind_door, 0)
    door = None
    for square in range(1, form.around + 1):
        if square == in_open + 1:
            door = in_open if form.empty_centre else in_open + 1
            yield Victim(object_target(catalogue.get(_DOOR, Object)), square)
        yield Victim(replace(target, name=f"model {square}", fate=0), square, door)


def _prepare_area(catalogue: Catalogue, form: AreaAttack) -> PreparedRule:
    shot, target = form.shot(area=True), forms.target_from(form)
    victims = tuple(_victims(catalogue, form, target))
    doors = [n for n, victim in enumerate(victims) if victim.target.sort == "door"]
    splashes = [f"{_OUR_TEMPLATE} Model 1 is on square 1."] if shot.effect == "deathspitter" else []

    def rule(dice: Source) -> RuleResult:
        if dice.step(portals_passed, form.portals) < form.portals:
            return result(0, out_of_ammo=form.single_shot, stopped=True)
        done = blasts.blast(dice, shot, victims)
        broken = sum(done.killed[door] for door in doors)
        return result(
            sum(done.killed) - broken,
            out_of_ammo=done.out_of_ammo,
            door_destroyed=broken,
            fate_spent=any(done.fate_spent),
        )

    return PreparedRule(
        rule=rule,
        needed=_needs(shot, target) + forms.ammo_risk(shot),
        outcomes=forms.kill_outcomes(len(victims) - len(doors)),
        events=(forms.OUT_OF_AMMO, forms.STOPPED, _DOOR_DESTROYED, forms.FATE_SPENT),
        modifiers=_modifiers(shot, target),
        policy=forms.fate_policy(target),
        manual=(*forms.portal_note(form.portals), *splashes),
    )


def _needs(shot: Shot, target: Target) -> str:
    centre = forms.roll_needed(shot, target)
    around = forms.roll_needed(blasts.off_centre(shot), target)
    if centre == around:
        return f"{centre} for each model"
    where = "on two scattered squares" if shot.effect == "deathspitter" else "around it"
    return f"{centre} in the target square; {around[0].lower()}{around[1:]} {where}"


def _modifiers(shot: Shot, target: Target) -> tuple[Modifier, ...]:
    fall = blasts.off_centre(shot).roll.modifier - shot.roll.modifier
    away = [Modifier("Outside the target square", fall, "to each die")] if fall else []
    return (*forms.modifiers_of(shot, target), *away)


def _area_shots(profile: Profile) -> forms.Ways:
    return [(label, shot) for label, shot in forms.shots_of(profile.weapons) if shot.area]


AREA = Situation(
    id="area",
    name="Area attack",
    help="A missile, heavy flamer, hellfire shell, plasma bolt or deathspitter against a group.",
    example=AreaAttack(hit="1D+3", ammo=3, effect="frag", armour=8, cover_armour=9, around=3),
    prepare=_prepare_area,
    attacker=forms.firer_role("Firer", AreaAttack, _area_shots),
    target=forms.target_role("Targets", AreaAttack),
    armour=("armour",),
)


class Throw(Struct, frozen=True, kw_only=True):
    """The form for a frag grenade thrown at one model."""

    hit: forms.Hit = "1D+3"
    armour: forms.Armour
    cover_armour: forms.CoverArmour = None
    reaction: Annotated[
        int, About("Reaction", "To dive prone. 0 if it cannot or will not.", 0, 12, group=TARGET)
    ] = 0
    target_fate: forms.TargetFate = 0
    stance: forms.Posture = "exposed"
    portals: forms.Portals = 0


def _prepare_throw(_: Catalogue, form: Throw) -> PreparedRule:
    shot, target = Shot(parse_hit_roll(form.hit), "frag", area=True), forms.target_from(form)
    may_dive = form.reaction > 0 and form.stance != "prone"

    def rule(dice: Source) -> RuleResult:
        if dice.step(portals_passed, form.portals) < form.portals:
            return result("survives", stopped=True)
        square = dice.step(blasts.scatter)
        dived = may_dive and reacts(dice, form.reaction)
        caught = replace(target, stance="prone") if dived else target
        done = blasts.blast(dice, shot, (Victim(caught, square),))
        found = result(
            "killed" if done.killed[0] else "survives",
            scattered=square != CENTRE,
            dived=dived,
            fate_spent=done.fate_spent[0],
        )
        return forms.with_fate(found, done.fate_spent[0])

    return PreparedRule(
        rule=rule,
        needed=f"9+ not to scatter, then {_needs(shot, target)}",
        outcomes=forms.KILL_OR_NOT,
        events=(
            Outcome("scattered", "Scatters", "The grenade scattered."),
            Outcome("dived", "Dives prone", "The target dived prone."),
            forms.STOPPED,
            forms.FATE_SPENT,
        ),
        modifiers=_modifiers(shot, target),
        policy=(
            "The grenade is bounced onto the target's square.",
            *(["The target dives prone where it stands, if it can."] if may_dive else []),
            *forms.fate_policy(target),
        ),
        manual=(
            _OUR_TEMPLATE,
            "A grenade that would scatter into a wall stays put. For a group, use Area attack.",
            *(["A grenade that a portal stops scatters from there."] if form.portals else []),
        ),
    )


def _frag_grenades(profile: Profile) -> forms.Ways:
    return [(g.title, Shot(g.aimed)) for g in profile.grenades if g.effect == "frag" and g.aimed]


GRENADE = Situation(
    id="grenade",
    name="Throw a grenade",
    help="A frag grenade thrown at one model, with its scatter.",
    example=Throw(armour=8, cover_armour=9, reaction=7),
    prepare=_prepare_throw,
    attacker=forms.firer_role("Thrower", Throw, _frag_grenades),
    target=forms.target_role("Target", Throw),
    armour=("armour",),
)


class Detonation(Struct, frozen=True, kw_only=True):
    """The form for a thunder hammer's blast."""

    armour: forms.Armour
    cover_armour: forms.CoverArmour = None
    target_fate: Annotated[int, About("Fate points", "Of model 1.", 0, 9, group=TARGET)] = 0
    models: Annotated[int, circumstance("Models within 2 squares", low=1, high=10)] = 1
    stance: forms.Posture = "exposed"


def _prepare_detonation(_: Catalogue, form: Detonation) -> PreparedRule:
    target = forms.target_from(form)
    victims = tuple(
        Victim(replace(target, name=f"model {n + 1}", fate=0 if n else form.target_fate))
        for n in range(form.models)
    )

    def rule(dice: Source) -> RuleResult:
        done = blasts.blast(dice, THUNDER_HAMMER, victims)
        return result(sum(done.killed), bearer_dies=True, fate_spent=any(done.fate_spent))

    return PreparedRule(
        rule=rule,
        needed=_needs(THUNDER_HAMMER, target),
        outcomes=forms.kill_outcomes(form.models),
        events=(
            Outcome("bearer-dies", "Bearer dies", "The hammer's bearer dies."),
            forms.FATE_SPENT,
        ),
        modifiers=_modifiers(THUNDER_HAMMER, target),
        policy=forms.fate_policy(target),
    )


SELF_DESTRUCT = Situation(
    id="self-destruct",
    name="Detonate a thunder hammer",
    help="The bearer dies in a blast that reaches 2 squares.",
    example=Detonation(armour=10, cover_armour=11, models=3),
    prepare=_prepare_detonation,
    target=forms.target_role("Targets", Detonation),
    armour=("armour",),
)
