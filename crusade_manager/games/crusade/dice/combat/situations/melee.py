"""Melee, mind war and incursion."""

from collections.abc import Callable, Set
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import MAX_DICE, Source
from crusade_manager.core.fields import About, Value
from crusade_manager.core.situations import (
    Modifier,
    Outcome,
    PreparedRule,
    Preset,
    RuleResult,
    result,
)
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.designer import situations as shared
from crusade_manager.games.crusade.designer.edits import side_with_edited_arms, with_body_edits
from crusade_manager.games.crusade.designer.fights import FightConditions
from crusade_manager.games.crusade.designer.situations import ATTACKER, DEFENDER, circumstance
from crusade_manager.games.crusade.dice.catalogue import Fail
from crusade_manager.games.crusade.dice.combat import melee
from crusade_manager.games.crusade.dice.combat.contest import reroll
from crusade_manager.games.crusade.dice.combat.melee import Clash, Fighter
from crusade_manager.games.crusade.dice.combat.models import Model
from crusade_manager.games.crusade.dice.combat.situations import forms
from crusade_manager.games.crusade.dice.combat.situations.forms import dice_count, form_model
from crusade_manager.games.crusade.dice.profiles import Profile, WeaponProfile

MeleeEffect = Literal[
    "knockdown", "no-opponent-reroll", "penetrate", "plus-one", "reroll", "reroll-opponent", "spiky"
]
MeleeAbility = Literal["armoured", "frenzy", "heavy", "latch-on", "mount", "tough"]
MindAbility = Literal["armoured", "frenzy", "heavy", "psychic-hood", "tough"]
_WITH_WEAPONS = "With its weapons, without a mount's."
_ESTIMATE = "The dice that it gives are an estimate."
_AIMED = circumstance("Attacker aims", "It may reroll one of its dice.")
_NOTES = forms.TIE_NOTES | {
    "spiky": "a tie scores an extra hit when defending",
    "frenzy": "loses no dice for hits",
    "no-opponent-reroll": "the enemy may not reroll",
}
_MELEE_EVENTS = (
    Outcome("attacker-fail", "Attacker's weapon fails", "The attacker's weapon fails."),
    Outcome("defender-fail", "Defender's weapon fails", "The defender's weapon fails."),
    Outcome("latches-on", "Attacker may latch on", "The attacker may latch on."),
)
_BOTH_HURT = (
    Outcome("1/-1", "1 hit each", "Each takes a hit.", 1),
    Outcome("1/-2", "1 hit, for 2 back", "The defender takes 1 hit and the attacker 2.", 1),
)


class Melee(Struct, frozen=True, kw_only=True):
    """The form of one melee attack."""

    attacker: Annotated[int, dice_count("Melee dice", ATTACKER, _WITH_WEAPONS)]
    attacker_effects: Annotated[tuple[MeleeEffect, ...], About("Effects", group=ATTACKER)] = ()
    attacker_abilities: shared.AttackerAbilities[MeleeAbility] = ()
    attacker_can_fail: Annotated[bool, About("A weapon can fail", group=ATTACKER)] = False
    attacker_hits: Annotated[int | None, forms.hits_to_kill(ATTACKER)] = None
    attacker_taken: Annotated[int, forms.hits_taken(ATTACKER)] = 0
    attacker_down: Annotated[bool, About("Knocked down", group=ATTACKER)] = False
    attacker_latched: Annotated[bool, About("Latched on to", group=ATTACKER)] = False
    defender: Annotated[int, dice_count("Melee dice", DEFENDER, _WITH_WEAPONS)]
    defender_effects: Annotated[tuple[MeleeEffect, ...], About("Effects", group=DEFENDER)] = ()
    defender_abilities: shared.DefenderAbilities[MeleeAbility] = ()
    defender_can_fail: Annotated[bool, About("A weapon can fail", group=DEFENDER)] = False
    defender_hits: Annotated[int | None, forms.hits_to_kill(DEFENDER)] = None
    defender_taken: Annotated[int, forms.hits_taken(DEFENDER)] = 0
    defender_down: Annotated[bool, About("Knocked down", group=DEFENDER)] = False
    defender_latched: Annotated[bool, About("Latched on to", group=DEFENDER)] = False
    parry: Annotated[bool, circumstance("Defender parries", "It needs a melee weapon.")] = False
    mob: Annotated[
        int, circumstance("Mob's dice", "Those of the other attackers.", 0, MAX_DICE)
    ] = 0
    dive: shared.Dive = False
    ladder: Annotated[bool, circumstance("Attacks from a ladder")] = False
    aimed: Annotated[bool, _AIMED] = False


def _model(form: Melee, role: str) -> Model:
    """The model that a form's "attacker" or "defender" stands for."""
    own = shared.side_of(form, role)
    fail: Fail = "jam" if own["can_fail"] else "none"
    effects = frozenset(own["effects"])
    arm = WeaponProfile(name="", dice=own[role], fail=fail, triple=fail, effects=effects)
    suffered = own["hits"], own["taken"], own["down"]
    return form_model(own["abilities"], *suffered, melee=arm, latched=own["latched"])


def _clash_result(fought: Clash, attacker: Model, defender: Model, **events: object) -> RuleResult:
    """A clash as a result, with its tie and with who was knocked down or killed."""
    dealt, taken = fought.on_defender.hits, fought.on_attacker.hits
    for role, model, harm in (
        ("attacker", attacker, fought.on_attacker),
        ("defender", defender, fought.on_defender),
    ):
        events[f"{role}-killed"] = killed = model.after(harm).killed
        events[f"{role}-knocked-down"] = harm.knocked_down and not killed
    outcome = f"{dealt}/-{taken}" if dealt and taken else dealt - taken
    return result(outcome, tie=fought.tie, **events)


def _contest_setup(
    rule: Callable[[Source], RuleResult],
    attacker: Fighter,
    defender: Fighter,
    events: tuple[Outcome, ...],
    dive: bool = False,
    manual: tuple[str, ...] = (),
) -> PreparedRule:
    """The setup of a melee or a mind war."""
    ours, theirs = attacker.handful.dice, defender.handful.dice
    rerolls = melee.rerolls(attacker, defender, dive)
    notes = []
    for role, side in (("attacker", attacker), ("defender", defender)):
        notes += shared.side_notes(role, side.effects | side.model.profile.abilities, _NOTES)
    if defender.parries:
        notes.append(Modifier("Parry", "+1 to the defender's highest die, but it does no harm"))
    return PreparedRule(
        rule=rule,
        needed=f"{ours}D6 against {theirs}D6: each die above the enemy's highest is a hit",
        outcomes=shared.hits_on_either(max(theirs, 2), ours) + _BOTH_HURT,
        events=(
            forms.TIE,
            *forms.fate_events("defender", "defender-"),
            *forms.fate_events("attacker", "attacker-"),
            *events,
        ),
        modifiers=(
            *attacker.handful.modifiers,
            *defender.handful.modifiers,
            *forms.reroll_notes(rerolls, ATTACKER, DEFENDER),
            *notes,
        ),
        policy=forms.reroll_policy(rerolls, ATTACKER, DEFENDER)
        + forms.raise_policy(attacker.effects | defender.effects),
        manual=("The winner may choose to do fewer hits.", *manual),
    )


def _presets(role: str, profile: Profile) -> tuple[Preset, ...]:
    fighter = melee.armed(Model(profile))
    effects = set(fighter.effects)
    if fighter.rerolls > 1:
        effects = effects - {"reroll"} | {"reroll-opponent"}
    values: dict[str, Value] = {
        role: min(fighter.handful.base, MAX_DICE),
        f"{role}_effects": shared.among(effects, MeleeEffect),
        f"{role}_abilities": shared.among(profile.abilities, MeleeAbility),
        f"{role}_can_fail": fighter.alike > 0,
        f"{role}_hits": profile.hits,
    }
    return (Preset(" and ".join(arm.name for arm in profile.held) or "Unarmed", values),)


@shared.melee_situation(Melee(attacker=3, defender=2), _presets)
def _melee(form: Melee) -> PreparedRule:
    attacker, defender = _model(form, "attacker"), _model(form, "defender")
    mob = (form_model(melee=WeaponProfile(name="", dice=form.mob)),) if form.mob else ()
    conditions = FightConditions(
        parry=form.parry, ladder=form.ladder, dive=form.dive, aimed=form.aimed, mob=mob
    )
    ours, theirs = melee.fighters(attacker, defender, conditions)
    # A mob divides its hits, so that they need not kill the model that leads it.
    victim = form_model() if mob else attacker

    def rule(dice: Source) -> RuleResult:
        fought = melee.clash(dice, ours, theirs, form.dive)
        fails = {"attacker_fail": fought.attacker_alike, "defender_fail": fought.defender_alike}
        latches = fought.tie and "latch-on" in form.attacker_abilities
        return _clash_result(fought, victim, defender, latches_on=latches, **fails)

    manual = [shared.MOB_DIVIDES] if mob else []
    if form.attacker_can_fail or form.defender_can_fail:
        manual.append("Apply a failed weapon's result yourself.")
    return _contest_setup(rule, ours, theirs, _MELEE_EVENTS, form.dive, tuple(manual))


def edited(_: Catalogue, profile: Profile, form: Struct, keys: Set[str]) -> Profile:
    """The model with those of a form's `keys` that count in a duel."""
    if isinstance(form, Melee) and (role := side_with_edited_arms(keys)):
        profile = replace(profile, unarmed=_model(form, role).profile.unarmed, held=())
    changed: Profile = with_body_edits(profile, form, keys)
    return changed


class MindWar(Struct, frozen=True, kw_only=True):
    """The form of a mind war."""

    attacker: Annotated[int, About("Psy level", _ESTIMATE, low=1, high=10, group=ATTACKER)]
    attacker_abilities: shared.AttackerAbilities[MindAbility] = ()
    attacker_hits: Annotated[int | None, forms.hits_to_kill(ATTACKER)] = None
    attacker_taken: Annotated[int, forms.hits_taken(ATTACKER)] = 0
    attacker_down: Annotated[bool, About("Knocked down", group=ATTACKER)] = False
    defender: shared.DefenderPsy
    defender_abilities: shared.DefenderAbilities[MindAbility] = ()
    defender_hits: Annotated[int | None, forms.hits_to_kill(DEFENDER)] = None
    defender_taken: Annotated[int, forms.hits_taken(DEFENDER)] = 0
    defender_down: Annotated[bool, About("Knocked down", group=DEFENDER)] = False
    parry: Annotated[bool, circumstance("Defender parries", "Only a psyker can.")] = False
    aimed: Annotated[bool, _AIMED] = False


class Incursion(Struct, frozen=True, kw_only=True):
    """The form of an incursion."""

    psy: Annotated[int, About("Psy level", _ESTIMATE, low=1, high=10, group=shared.MODEL)]
    abilities: shared.Abilities[MindAbility] = ()
    hits: forms.Hits = None
    taken: forms.Taken = 0
    down: Annotated[bool, About("Knocked down", group=shared.MODEL)] = False


@shared.mind_war_situation(MindWar(attacker=2, defender=1), MindAbility)
def _mind_war(form: MindWar) -> PreparedRule:
    first, second = shared.side_of(form, "attacker"), shared.side_of(form, "defender")
    attacker = form_model(psy=first.pop("attacker"), **first)
    defender = form_model(psy=second.pop("defender"), **second)
    conditions = FightConditions(mind=0, parry=form.parry, aimed=form.aimed)
    ours, theirs = melee.fighters(attacker, defender, conditions)

    def rule(dice: Source) -> RuleResult:
        fought = melee.clash(dice, ours, theirs)
        psyker = attacker.after(fought.on_attacker)
        if not fought.attacker_alike or psyker.killed:
            return _clash_result(fought, attacker, defender)
        dice.say("Doubles draw an incursion.")
        harm = melee.incursion(dice, psyker)
        knockdown = ", and a knockdown" if harm.knocked_down else ""
        dice.say("The warp scores {}{}.", counted(harm.hits, "hit"), knockdown)
        warp = {"incursion_hits": harm.hits > 0, "warp_spawn": psyker.after(harm).killed}
        return _clash_result(fought, attacker, defender, incursion=True, **warp)

    return _contest_setup(rule, ours, theirs, shared.INCURSION_EVENTS)


@shared.incursion_situation(Incursion(psy=1, hits=2), MindAbility)
def _incursion(form: Incursion) -> PreparedRule:
    psyker = form_model(form.abilities, form.hits, form.taken, form.down, psy=form.psy)
    mind = melee.mind_fighter(psyker, attacks=False)
    rerolls = (reroll(0),) * mind.rerolls

    def rule(dice: Source) -> RuleResult:
        harm = melee.incursion(dice, psyker)
        killed = psyker.after(harm).killed
        return result(harm.hits, warp_spawn=killed, knocked_down=harm.knocked_down and not killed)

    return PreparedRule(
        rule=rule,
        needed=f"The warp's {melee.INCURSION_DICE}D6 (an estimate) against {mind.handful.dice}D6",
        outcomes=shared.hits_on("psyker", melee.INCURSION_DICE),
        events=(*forms.fate_events("psyker"), shared.SPAWN),
        modifiers=mind.handful.modifiers + forms.reroll_notes(rerolls, "Psyker"),
        policy=forms.reroll_policy(rerolls, "Psyker"),
    )


SITUATIONS = (_melee, _mind_war, _incursion)
