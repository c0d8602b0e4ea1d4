"""Contests in which either side can be hurt: melee, mind war and incursion."""

from collections.abc import Sequence

from msgspec import Struct

from crusade_manager.core.dice import Source
from crusade_manager.core.situations import Modifier
from crusade_manager.core.words import signed
from crusade_manager.games.crusade.designer.fights import PLAIN, FightConditions
from crusade_manager.games.crusade.designer.modifiers import added, applying
from crusade_manager.games.crusade.designer.sight import RANGE_STEP
from crusade_manager.games.crusade.rules.catalogue import Graze
from crusade_manager.games.crusade.rules.combat.models import GRAZES, Blow, Harm, Model, apply_blow
from crusade_manager.games.crusade.rules.combat.rolls import (
    EITHER,
    FAIL_MAXES,
    Roller,
    contested,
)
from crusade_manager.games.crusade.rules.pool import Pool
from crusade_manager.games.crusade.rules.profiles import Profile, WeaponProfile

INCURSION = Pool(red=2)
SPAWN_EXTRA_HITS = 2
_ATTACKER, _DEFENDER = "to the attacker", "to the defender"
_MIND_BLOW = Blow(grazes=("stun",))
_STRUCTURE = Model(
    Profile(hits=1, armour=0, size="big", unarmed=WeaponProfile(name="Walls", dice=Pool()))
)
"""An opponent that has no dice and no effects."""


class Fighter(Struct, frozen=True, kw_only=True):
    """One side of a contest, with everything added up."""

    model: Model
    roller: Roller
    blow: Blow
    modifiers: tuple[Modifier, ...] = ()
    weapons: tuple[WeaponProfile, ...] = ()
    """The weapons among which a fail falls."""
    parries: bool = False
    mob: bool = False


class Clash(Struct, frozen=True):
    """What one melee attack or mind war did to both sides."""

    on_defender: Harm
    on_attacker: Harm
    """A mob's `hits` have not been applied: it divides them as its player likes."""
    attacker_maxed: bool = False
    """In a mind war, this draws an incursion."""
    attacker_failed: WeaponProfile | None = None
    defender_failed: WeaponProfile | None = None


def fighters(
    attacker: Model, defender: Model, conditions: FightConditions
) -> tuple[Fighter, Fighter]:
    """Both sides of a melee or a mind war."""
    if conditions.mind is not None:
        return _mind_fighters(attacker, defender, conditions.mind, conditions.parry)
    grapple = any("grapple" in model.profile.abilities for model in (attacker, defender))

    def arms(model: Model, spikes: bool) -> tuple[WeaponProfile, ...]:
        return (model.profile.unarmed,) if grapple else model.profile.melee_arms(spikes)

    spikes = conditions.dive or conditions.guard
    ours, theirs = arms(attacker, spikes), arms(defender, True)
    mob = sum((_pool(model, arms(model, spikes)) for model in conditions.mob), Pool())
    effects = _effects(attacker, ours)
    attack = applying(
        _ATTACKER,
        ("Awkward melee", -1 if attacker.awkward or conditions.ladder else 0),
        ("Earlier opponents", 0 if "scythe" in effects else -conditions.earlier),
        ("Defender is latched on to", 1 if defender.latched else 0),
    )
    if conditions.mob:
        attack += (Modifier("Mob", f"+{mob}", _ATTACKER),)
    if conditions.dive:
        attack += (Modifier("Dive attack", "+1R", _ATTACKER),)
    parry = parry_of(attacker.profile, defender.profile) if conditions.parry else 0
    defence = applying(
        _DEFENDER,
        ("Awkward melee", -1 if defender.awkward else 0),
        ("Parry", parry),
        ("Penetrating", -parry if "penetrating" in effects else 0),
        (
            "Pass parry",
            -1 if parry > 0 and "pass-parry" in effects and "penetrating" not in effects else 0,
        ),
    )

    def side(model: Model, own: tuple[WeaponProfile, ...], first: bool) -> Fighter:
        modifiers = attack if first else defence
        more = mob + Pool(red=conditions.dive) if first else Pool()
        joined = (arm for other in conditions.mob if first for arm in arms(other, spikes)[1:])
        weapons = (*own[1:], *joined)
        fails = any(arm.fail != "none" for arm in weapons)
        return Fighter(
            model=model,
            roller=Roller(
                "Attacker" if first else "Defender",
                _pool(model, own) + more + Pool(bonus=added(modifiers)),
                0 if conditions.dive else rerolls(own, theirs if first else ours),
                FAIL_MAXES if fails and not conditions.never_fails else 0,
            ),
            blow=Blow(
                grazes=grazes(own),
                effects=_effects(model, own),
                kind="melee",
                size=model.profile.size,
                most=conditions.most if first else 1,
                pulls=conditions.pulls,
                obstacle=conditions.obstacles[1 if first else 0],
                throws=conditions.throws[1 if first else 0],
                by="attacker" if first else "defender",
            ),
            modifiers=modifiers,
            weapons=weapons,
            parries=not first and parry > 0,
            mob=first and bool(conditions.mob),
        )

    return side(attacker, ours, True), side(defender, theirs, False)


def parry_of(attacker: Profile, defender: Profile) -> int:
    """What a parry adds, or 0 if there can be none. A grappled model has nothing to parry with."""
    grappled = "grapple" in attacker.abilities and "grapple" not in defender.abilities
    return 0 if grappled else defender.parry


def _pool(model: Model, arms: Sequence[WeaponProfile]) -> Pool:
    pool = sum((arm.dice for arm in arms), Pool())
    lost = min(model.lost, pool.red) if "swarm" in model.profile.abilities else 0
    return pool + Pool(red=-lost)


def batter(dice: Source, model: Model, building: bool) -> tuple[int, WeaponProfile | None]:
    """A melee roll against a structure, before its armour, and the weapon that fails in it."""
    attacker, _ = fighters(model, _STRUCTURE, PLAIN)
    rolled = contested(dice, attacker.roller, Roller("Structure"))
    bonus = 1 if building and "penetrating" in attacker.blow.effects else 0
    return rolled.margin + bonus, _failed(dice, attacker) if rolled.maxed[0] else None


def _effects(model: Model, arms: Sequence[WeaponProfile]) -> frozenset[str]:
    own: frozenset[str] = model.profile.abilities & {"poison", "throw"}
    return own.union(*(arm.effects for arm in arms))


def grazes(arms: Sequence[WeaponProfile]) -> tuple[Graze, ...]:
    """The graze results of a model's body and weapons. Bare hands stun only for the unarmed."""
    used = arms[1:] if len(arms) > 1 and arms[0].graze == "stun" else arms
    return tuple(graze for graze in GRAZES if any(arm.graze == graze for arm in used))


def rerolls(own: Sequence[WeaponProfile], enemy: Sequence[WeaponProfile]) -> int:
    """What a side may reroll: 0, `OWN` or `EITHER`.

    Two rerolls compound, and the enemy's effects take them away.
    """
    if any("no-opponent-reroll" in arm.effects for arm in enemy):
        return 0
    if any("reroll-opponent" in arm.effects for arm in own):
        count = EITHER
    else:
        count = min(sum("reroll" in arm.effects for arm in own), EITHER)
    return max(count - 1, 0) if any("minus-reroll" in arm.effects for arm in enemy) else count


def _mind_fighters(
    attacker: Model, defender: Model, inches: float, parry: bool
) -> tuple[Fighter, Fighter]:
    parry = parry and defender.profile.psy > 0
    attack = applying(_ATTACKER, ("Range", -int(inches // RANGE_STEP)))
    defence = applying(_DEFENDER, ("Parry", parry))
    ours = mind_roller("Attacker", attacker, added(attack), attacker.profile.psy)
    return (
        Fighter(model=attacker, roller=ours, blow=_MIND_BLOW, modifiers=attack),
        Fighter(
            model=defender,
            roller=mind_roller("Defender", defender, added(defence)),
            blow=Blow(grazes=_MIND_BLOW.grazes, most=1, by="defender"),
            modifiers=defence,
            parries=parry,
        ),
    )


def mind_roller(name: str, model: Model, bonus: int = 0, maxes: int = 0) -> Roller:
    """A model's dice in mind war: a red for each psy level, or else one white."""
    psy = model.profile.psy
    hood = "psychic-hood" in model.profile.abilities
    return Roller(name, Pool(psy, int(psy == 0), bonus), int(hood), maxes)


def clash(dice: Source, attacker: Fighter, defender: Fighter) -> Clash:
    """One melee attack or one mind war. Failed weapons are named, and left to `backfire`."""
    rolled = contested(dice, attacker.roller, defender.roller)
    margin = rolled.margin
    for role, fighter in (("attacker", attacker), ("defender", defender)):
        if bonus := fighter.roller.pool.bonus:
            parry = ", with the parry counted" if fighter.parries else ""
            dice.explain("The {} has {} on the roll{}.", role, signed(bonus), parry)
    if margin:
        dice.explain("The {} wins by {}.", "attacker" if margin > 0 else "defender", abs(margin))
    else:
        dice.explain("The rolls tie.")
    on_defender = apply_blow(dice, margin, attacker.blow, defender.model)
    back = min(-margin, 0) if defender.parries else -margin
    if attacker.mob and back > 0:
        on_attacker = Harm(attacker.model, back)
    else:
        on_attacker = apply_blow(dice, back, defender.blow, attacker.model)
    return Clash(
        on_defender,
        on_attacker,
        rolled.maxed[0],
        _failed(dice, attacker) if rolled.maxed[0] else None,
        _failed(dice.by("defender"), defender) if rolled.maxed[1] else None,
    )


def _failed(dice: Source, fighter: Fighter) -> WeaponProfile | None:
    """The weapon that a fail falls on, drawn from those in use, if it is one that can fail."""
    names = [arm.name for arm in fighter.weapons]
    if len(set(names)) > 1:
        names = [dice.draw(names, f"{fighter.roller.name}'s weapon that fails", "weapon")]
    return next((a for a in fighter.weapons if a.name in names and a.fail != "none"), None)


def incursion(dice: Source, psyker: Model) -> Harm:
    """The warp attacks a psyker. If that kills it, a Warp Spawn takes its place."""
    rolled = contested(dice, Roller("The warp", INCURSION), mind_roller("The psyker", psyker))
    return apply_blow(dice, rolled.margin, _MIND_BLOW, psyker)
