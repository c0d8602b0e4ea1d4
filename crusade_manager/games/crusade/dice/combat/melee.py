"""Contests in which either side can be hurt: melee, mind war and incursion."""

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.dice import Contest, Reroll, Side, Source
from crusade_manager.games.crusade.designer.fights import PLAIN, FightConditions
from crusade_manager.games.crusade.dice.combat.contest import alike_that_matter, comparing, reroll
from crusade_manager.games.crusade.dice.combat.models import (
    DiceCount,
    Harm,
    Model,
    handful,
    harm_to,
)

MIND_DICE, INCURSION_DICE = 2, 3
_MIND_EFFECTS = frozenset({"knockdown"})


class Fighter(Struct, frozen=True):
    """One side of a contest, with everything added up."""

    model: Model
    handful: DiceCount
    effects: frozenset[str] = frozenset()
    rerolls: int = 0
    """With two or more, its one reroll may be of an enemy die."""
    parries: bool = False
    alike: int = 0
    """2 if its doubles matter, 3 if its triples do too, and otherwise 0."""

    def side(self, name: str) -> Side:
        raises = (1 if self.parries else 0) + (1 if "plus-one" in self.effects else 0)
        return Side(name, self.handful.dice, raises, "plus-one" in self.effects)


class Clash(Struct, frozen=True):
    """What one melee attack or mind war did to both sides."""

    on_defender: Harm
    on_attacker: Harm
    """A mob divides these hits as its player likes."""
    tie: bool
    attacker_alike: int = 0
    """How many of its dice were alike, for `contest.fail_of` with each weapon that it holds."""
    defender_alike: int = 0


def fighters(
    attacker: Model, defender: Model, conditions: FightConditions = PLAIN
) -> tuple[Fighter, Fighter]:
    """Both sides of a melee or a mind war."""
    if conditions.mind is not None:
        ours = mind_fighter(attacker, attacks=True)
        theirs = mind_fighter(defender, attacks=False, parries=conditions.parry)
    else:
        mob = ("Mob", sum(armed(other).handful.dice for other in conditions.mob))
        footing = (
            ("Dive attack", 1 if conditions.dive else 0),
            ("From a ladder", -1 if conditions.ladder else 0),
        )
        ours = armed(attacker, "attacker", mob, *footing)
        theirs = armed(defender, "defender", parries=conditions.parry)
    if conditions.never_fails:
        ours, theirs = replace(ours, alike=0), replace(theirs, alike=0)
    return replace(ours, rerolls=ours.rerolls + 1) if conditions.aimed else ours, theirs


def armed(model: Model, role: str = "", *more: tuple[str, int], parries: bool = False) -> Fighter:
    """A side in a melee. `role` names it in the modifiers, of which `more` are further ones."""
    arms = model.profile.melee_arms
    mount = ("Mount", model.profile.mount_dice)
    base = sum([arm.dice for arm in arms])
    effects = [effect for arm in arms for effect in arm.effects]
    return Fighter(
        model,
        handful(base, model, f"to the {role}'s dice", mount, *more, frenzied=True),
        frozenset(effects),
        effects.count("reroll") + 2 * effects.count("reroll-opponent"),
        parries,
        max(map(alike_that_matter, arms)),
    )


def mind_fighter(model: Model, *, attacks: bool, parries: bool = False) -> Fighter:
    """A side in a mind war."""
    to = f"to the {'attacker' if attacks else 'defender'}'s dice"
    return Fighter(
        model,
        handful(MIND_DICE, model, to, ("Psy level", model.profile.psy), frenzied=not attacks),
        _MIND_EFFECTS if attacks else frozenset(),
        int("psychic-hood" in model.profile.abilities),
        parries and model.profile.psy > 0,
        2 if attacks else 0,
    )


def rerolls(attacker: Fighter, defender: Fighter, dive: bool = False) -> tuple[Reroll, ...]:
    """The rerolls of each side that has some. A dive, or an enemy's effect, takes them away."""
    return tuple(
        reroll(side, own.rerolls > 1)
        for side, (own, enemy) in enumerate(((attacker, defender), (defender, attacker)))
        if own.rerolls and not dive and "no-opponent-reroll" not in enemy.effects
    )


def clash(dice: Source, attacker: Fighter, defender: Fighter, dive: bool = False) -> Clash:
    """One melee attack, or one mind war. In a mind war, doubles call for an `incursion`."""
    sides = (attacker.side("Attacker"), defender.side("Defender"))
    reading = comparing(
        hits_back=not defender.parries, alike=attacker.alike, defender_alike=defender.alike
    )
    compared = dice.contest(Contest(sides, rerolls(attacker, defender, dive)), reading)
    hits, tie = compared.hits, compared.tie
    on_attacker = Harm()
    if not defender.parries:
        spikes = int("spiky" in defender.effects)
        on_attacker = harm_to(attacker.model, max(-hits, 0), tie, defender.effects, spikes)
    on_defender = harm_to(defender.model, max(hits, 0), tie, attacker.effects)
    return Clash(on_defender, on_attacker, tie, compared.alike, compared.defender_alike)


def incursion(dice: Source, psyker: Model) -> Harm:
    """The warp attacks a psyker. If that kills it, a Warp Spawn takes its place."""
    mind = mind_fighter(psyker, attacks=False)
    contest = Contest(
        (Side("The warp", INCURSION_DICE), mind.side("The psyker")), (reroll(1),) * mind.rerolls
    )
    compared = dice.contest(contest, comparing(hits_back=False))
    return harm_to(psyker, compared.hits, compared.tie, _MIND_EFFECTS)
