"""Melee, mind war and incursion."""

from collections.abc import Callable, Set
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Source
from crusade_manager.core.fields import About, Value
from crusade_manager.core.situations import (
    CIRCUMSTANCES,
    Outcome,
    PreparedRule,
    Preset,
    RuleResult,
    result,
)
from crusade_manager.games.crusade.designer import situations as shared
from crusade_manager.games.crusade.designer.edits import side_with_edited_arms, with_body_edits
from crusade_manager.games.crusade.designer.fights import FightConditions
from crusade_manager.games.crusade.designer.situations import ATTACKER, DEFENDER, circumstance
from crusade_manager.games.crusade.rules.catalogue import Fail, Graze, Size
from crusade_manager.games.crusade.rules.combat import melee
from crusade_manager.games.crusade.rules.combat.melee import Clash, Fighter
from crusade_manager.games.crusade.rules.combat.models import Model
from crusade_manager.games.crusade.rules.combat.situations import forms
from crusade_manager.games.crusade.rules.combat.situations.forms import dice_pool, form_model
from crusade_manager.games.crusade.rules.pool import Pool, parse_pool
from crusade_manager.games.crusade.rules.profiles import Profile, WeaponProfile

# fmt: off
MeleeEffect = Literal[
    "kill-ko", "knockback", "minus-reroll", "no-opponent-reroll", "pass-parry", "penetrating",
    "poison", "reroll", "reroll-opponent", "scythe",
]
MeleeAbility = Literal[
    "force-field", "frenzy", "grapple", "ignore-knockback-stun", "ignore-stun", "swarm", "throw",
    "undead",
]
# fmt: on
MindAbility = Literal["ignore-stun", "psychic-hood", "undead"]
_ALL_DICE = "With its weapons and pistols."
_SPAWN_HITS = f"A Warp Spawn has the psyker's full hits and {melee.SPAWN_EXTRA_HITS} more."
_HELP = "One melee attack, alone or in a mob. Against Grapple, both fight unarmed."
_MOB = "Those of the other attackers."
_BACKFIRES = "Resolve a weapon that explodes or malfunctions as a shot at each of the two."
_GRAPPLE = "In a grapple, give each side's unarmed dice, effects and graze: choose Unarmed."
_NOTES = forms.NOTES | {
    "knockback": "a tie knocks back",
    "throw": "a tie throws",
    "grapple": "no weapon or shield is used, and only a model with Grapple can parry",
}


def _fails(group: str) -> About:
    meaning = "One for each weapon or pistol in use. A fail falls on one of them at random."
    return About("Weapons' fails", meaning, repeats=True, group=group)


def _lost(group: str) -> About:
    return About("Hits lost", "Each costs a swarm a red die.", low=0, high=20, group=group)


class Melee(Struct, frozen=True, kw_only=True):
    """The form of one melee attack."""

    attacker: Annotated[str, dice_pool("Melee dice", ATTACKER, _ALL_DICE)]
    attacker_effects: Annotated[tuple[MeleeEffect, ...], About("Effects", group=ATTACKER)] = ()
    attacker_graze: Annotated[Graze, forms.graze(ATTACKER)] = "wound"
    attacker_fails: Annotated[tuple[Fail, ...], _fails(ATTACKER)] = ()
    attacker_abilities: shared.AttackerAbilities[MeleeAbility] = ()
    attacker_size: Annotated[Size, About("Size", group=ATTACKER)] = "normal"
    attacker_hits: Annotated[int | None, forms.hits_left(ATTACKER, "Not given")] = None
    attacker_lost: Annotated[int, _lost(ATTACKER)] = 0
    attacker_already: forms.AttackerIs = ()
    defender: Annotated[str, dice_pool("Melee dice", DEFENDER, _ALL_DICE)]
    defender_effects: Annotated[tuple[MeleeEffect, ...], About("Effects", group=DEFENDER)] = ()
    defender_graze: Annotated[Graze, forms.graze(DEFENDER)] = "wound"
    defender_fails: Annotated[tuple[Fail, ...], _fails(DEFENDER)] = ()
    defender_abilities: shared.DefenderAbilities[MeleeAbility] = ()
    defender_size: Annotated[Size, About("Size", group=DEFENDER)] = "normal"
    defender_hits: Annotated[int | None, forms.hits_left(DEFENDER, "Not given")] = None
    defender_lost: Annotated[int, _lost(DEFENDER)] = 0
    defender_already: forms.DefenderIs = ()
    defender_latched: Annotated[bool, About("Latched on to", group=DEFENDER)] = False
    parry: Annotated[
        Literal["none", "weapon", "shield"],
        circumstance("Defender parries", labels=("No", "With a weapon", "With a shield")),
    ] = "none"
    awkward: Annotated[bool, circumstance("Attacker is awkward", "As on a ladder.")] = False
    earlier: Annotated[
        int, circumstance("Earlier opponents", "Those already fought in this action.", 0, 12)
    ] = 0
    mob: Annotated[str, dice_pool("Mob's dice", CIRCUMSTANCES, _MOB)] = ""
    dive: shared.Dive = False
    obstacle: Annotated[
        bool, circumstance("Obstacles behind them", "A knockback into one stuns.")
    ] = False


def _model(form: Melee, role: str, parry: str = "none") -> Model:
    """The model that a form's "attacker" or "defender" stands for."""
    own = shared.side_of(form, role)
    graze = own["graze"]
    effects = frozenset(own["effects"])
    arms = [WeaponProfile(name="", dice=parse_pool(own[role]), graze=graze, effects=effects)]
    fails: tuple[Fail, ...] = own["fails"] or ("none",)
    for fail in fails:
        name = "One that cannot fail" if fail == "none" else f"One that can {fail}"
        arms.append(WeaponProfile(name=name, use="melee", dice=Pool(), graze=graze, fail=fail))
    abilities = (*own["abilities"], "shield") if parry == "shield" else own["abilities"]
    more = {"size": own["size"], "lost": own["lost"], "latched": own.get("latched", False)}
    return form_model(abilities, own["hits"], own["already"], arms=tuple(arms), **more)


def _clash_result(fought: Clash, attacker: Model, defender: Model, **events: bool) -> RuleResult:
    """A clash as a result, with what became of each side."""
    for role, model, harm, failed in (
        ("attacker", attacker, fought.on_attacker, fought.attacker_failed),
        ("defender", defender, fought.on_defender, fought.defender_failed),
    ):
        fate = forms.fate(model, harm)
        events[f"{role}-{fate}"] = fate not in ("unharmed", "hurt")
        events[f"{role}-knocked-back"] = harm.knocked_back
        if failed:
            events[f"{role}-{failed.fail}"] = True
    found = result(fought.on_defender.hits - fought.on_attacker.hits, **events)
    harms = (defender, fought.on_defender), (attacker, fought.on_attacker)
    return RuleResult(found.outcome, found.also, tuple(forms.injury(*harm) for harm in harms))


def _events(role: str, own: Fighter, enemy: Fighter) -> list[Outcome]:
    """The side events that may befall one side: its fates, a knockback and its weapons' fails."""
    name = role.capitalize()
    fates = forms.fates(role, own.model, enemy.blow.grazes[-1])[2:]
    fails = ((arm.fail, forms.FAILS[arm.fail]) for arm in own.weapons if arm.fail != "none")
    return [
        *(Outcome(f"{role}-{o.key}", f"{name} {o.label.lower()}", o.sentence) for o in fates),
        Outcome(f"{role}-knocked-back", f"{name} knocked back", f'The {role} is moved 1".'),
        *(
            Outcome(f"{role}-{fail}", f"{name}'s weapon {does}", f"The {role}'s weapon {does}.")
            for fail, does in dict(fails).items()
        ),
    ]


def _contest_setup(
    rule: Callable[[Source], RuleResult],
    attacker: Fighter,
    defender: Fighter,
    *events: Outcome,
    manual: tuple[str, ...] = (),
) -> PreparedRule:
    """The setup of a melee or a mind war."""
    ours, theirs = attacker.roller, defender.roller
    back = max(forms.highest_roll(theirs.pool) - ours.pool.bonus, 1) if attacker.mob else 1
    notes = []
    for role, side in (("attacker", attacker), ("defender", defender)):
        notes += shared.side_notes(role, side.blow.effects | side.model.profile.abilities, _NOTES)
    return PreparedRule(
        rule=rule,
        needed=f"{ours.pool} against {theirs.pool}: the difference is the hits on the loser",
        outcomes=shared.hits_on_either(back, forms.highest_roll(ours.pool) - theirs.pool.bonus),
        events=(
            *_events("defender", defender, attacker),
            *_events("attacker", attacker, defender),
            *events,
        ),
        modifiers=(
            *attacker.modifiers,
            *defender.modifiers,
            *forms.reroll_notes(ours, theirs),
            *notes,
        ),
        policy=forms.reroll_policy(ours, theirs)
        + forms.kill_policy(attacker.model, defender.model),
        manual=("The winner may pull the blow and do fewer hits.", *manual),
    )


def _presets(role: str, profile: Profile) -> tuple[Preset, ...]:
    def values(arms: tuple[WeaponProfile, ...]) -> dict[str, Value]:
        effects = {e for arm in arms for e in arm.effects} | (profile.abilities & {"poison"})
        if melee.rerolls(arms, ()) > 1:
            effects = effects - {"reroll"} | {"reroll-opponent"}
        fails = tuple(arm.fail for arm in arms[1:])
        return {
            role: str(sum((arm.dice for arm in arms), Pool())),
            f"{role}_effects": shared.among(effects, MeleeEffect),
            f"{role}_graze": melee.grazes(arms)[-1],
            f"{role}_fails": fails if set(fails) - {"none"} else (),
            f"{role}_abilities": shared.among(profile.abilities, MeleeAbility),
            f"{role}_size": profile.size,
            f"{role}_hits": profile.hits,
        }

    # Spikes count in some attacks only, and a grapple allows no weapons.
    ways = (profile.melee_arms(role == "defender"), profile.melee_arms(True), (profile.unarmed,))
    return tuple(
        Preset(" and ".join(arm.name for arm in arms[1:]) or "Unarmed", values(arms))
        for arms in dict.fromkeys(ways)
    )


@shared.melee_situation(Melee(attacker="2R", defender="1R+1W"), _presets, _HELP)
def _melee(form: Melee) -> PreparedRule:
    attacker, defender = _model(form, "attacker"), _model(form, "defender", form.parry)
    mob = (
        (form_model(arms=(WeaponProfile(name="", dice=parse_pool(form.mob)),)),) if form.mob else ()
    )
    conditions = FightConditions(
        parry=form.parry != "none",
        ladder=form.awkward,
        earlier=form.earlier,
        dive=form.dive,
        obstacles=(form.obstacle, form.obstacle),
        mob=mob,
    )
    sides = melee.fighters(attacker, defender, conditions)
    manual = [shared.MOB_DIVIDES] if mob else []
    if "grapple" in (*form.attacker_abilities, *form.defender_abilities):
        manual.append(_GRAPPLE)
    elif {"explode", "malfunction"} & {*form.attacker_fails, *form.defender_fails}:
        manual.append(_BACKFIRES)

    def rule(dice: Source) -> RuleResult:
        return _clash_result(melee.clash(dice, *sides), attacker, defender)

    return _contest_setup(rule, *sides, manual=tuple(manual))


def edited(_: Catalogue, profile: Profile, form: Struct, keys: Set[str]) -> Profile:
    """The model with those of a form's `keys` that count in a duel."""
    if isinstance(form, Melee) and (role := side_with_edited_arms(keys)):
        profile = replace(profile, unarmed=_model(form, role).profile.unarmed, held=())
    changed: Profile = with_body_edits(profile, form, keys)
    return changed


class MindWar(Struct, frozen=True, kw_only=True):
    """The form of a mind war."""

    attacker: Annotated[int, About("Psy level", low=1, high=10, group=ATTACKER)]
    attacker_abilities: shared.AttackerAbilities[MindAbility] = ()
    attacker_hits: Annotated[int, forms.hits_left(ATTACKER)] = 1
    attacker_already: forms.AttackerIs = ()
    defender: shared.DefenderPsy
    defender_abilities: shared.DefenderAbilities[MindAbility] = ()
    defender_hits: Annotated[int, forms.hits_left(DEFENDER)] = 1
    defender_already: forms.DefenderIs = ()
    range: shared.Range = 6
    parry: Annotated[bool, circumstance("Defending psyker parries")] = False


class Incursion(Struct, frozen=True, kw_only=True):
    """The form of an incursion."""

    psy: Annotated[int, About("Psy level", low=1, high=10, group=shared.MODEL)]
    abilities: shared.Abilities[MindAbility] = ()
    hits: forms.Hits = 1
    already: forms.Already = ()


@shared.mind_war_situation(MindWar(attacker=2, defender=1), MindAbility)
def _mind_war(form: MindWar) -> PreparedRule:
    ours, theirs = shared.side_of(form, "attacker"), shared.side_of(form, "defender")
    attacker = form_model(psy=ours.pop("attacker"), **ours)
    defender = form_model(psy=theirs.pop("defender"), **theirs)
    sides = melee.fighters(attacker, defender, FightConditions(mind=form.range, parry=form.parry))

    def rule(dice: Source) -> RuleResult:
        fought = melee.clash(dice, *sides)
        psyker = fought.on_attacker.model
        if not fought.attacker_maxed or psyker.out:
            return _clash_result(fought, attacker, defender)
        dice.say("Every die on its highest face draws an incursion.")
        harm = dice.step(melee.incursion, psyker)
        fates = {fate.key: fate for fate in forms.fates("psyker", psyker, "stun")}
        dice.say(fates[forms.fate(psyker, harm)].sentence)
        warp = {"incursion_hits": harm.hits > 0, "warp_spawn": harm.model.out == "killed"}
        return _clash_result(fought, attacker, defender, incursion=True, **warp)

    lance = "Only Mind Lance or Mind Blast can attack a model that is no psyker."
    manual = (_SPAWN_HITS,) if form.defender else (lance, _SPAWN_HITS)
    return _contest_setup(rule, *sides, *shared.INCURSION_EVENTS, manual=manual)


@shared.incursion_situation(Incursion(psy=1), MindAbility)
def _incursion(form: Incursion) -> PreparedRule:
    psyker = form_model(form.abilities, form.hits, form.already, psy=form.psy)
    mind = melee.mind_roller("Psyker", psyker)

    def rule(dice: Source) -> RuleResult:
        harm = melee.incursion(dice, psyker)
        return result(forms.fate(psyker, harm), warp_spawn=harm.model.out == "killed")

    return PreparedRule(
        rule=rule,
        needed=f"The warp's {melee.INCURSION} against {mind.pool}: the difference is the hits",
        outcomes=forms.fates("psyker", psyker, "stun"),
        events=(shared.SPAWN,),
        modifiers=forms.reroll_notes(mind),
        policy=forms.reroll_policy(mind) + forms.kill_policy(psyker),
        manual=(_SPAWN_HITS,),
    )


SITUATIONS = (_melee, _mind_war, _incursion)
