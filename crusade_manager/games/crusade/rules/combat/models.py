"""A model in a fight, and what damage, grazes and ties do to it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.dice import Option, Role, Source
from crusade_manager.games.crusade.designer.entries import SIZES
from crusade_manager.games.crusade.designer.fights import Throw, pulled
from crusade_manager.games.crusade.rules.catalogue import GRAZE_LABELS, Graze, Size
from crusade_manager.games.crusade.rules.combat.rolls import RED
from crusade_manager.games.crusade.rules.profiles import Profile

GRAZES: tuple[Graze, ...] = ("stun", "wound", "ko", "kill")
"""Mildest first."""
TIE_EFFECTS = frozenset({"knockback", "poison", "throw"})
_OPTIONS = {graze: Option(graze, label) for graze, label in zip(GRAZES, GRAZE_LABELS, strict=True)}


class Model(Struct, frozen=True):
    """A profile with what the model has suffered."""

    profile: Profile
    lost: int = 0
    """The hits that it has lost. It never loses its last."""
    stunned: bool = False
    wounded: bool = False
    out: Literal["knocked-out", "killed"] | None = None
    latched: bool = False
    """An enemy has latched on to it."""
    fresh_wound: bool = False
    """It was wounded in this turn, its own, and so ignores the wound for now."""

    @property
    def hits(self) -> int:
        return self.profile.hits - self.lost

    @property
    def awkward(self) -> bool:
        """Whether being stunned or wounded hampers it in melee."""
        ignored = self.fresh_wound or "frenzy" in self.profile.abilities
        return self.stunned or (self.wounded and not ignored)


class Blow(Struct, frozen=True, kw_only=True):
    """How an attack lands."""

    grazes: tuple[Graze, ...]
    """The results of a graze that the striker may pick from, mildest first."""
    effects: frozenset[str] = frozenset()
    kind: Literal["shot", "melee", "other"] = "other"
    """A force field stops only shots and melee."""
    area: bool = False
    size: Size = "normal"
    """The striker's size."""
    most: int | None = None
    """The most hits that it can do."""
    pulls: bool = False
    """The striker is asked how many of its hits it does."""
    obstacle: bool = False
    """A knockback would drive the target into something."""
    throws: tuple[Throw, ...] = ()
    """The ways in which the striker could throw the target, the worst first."""
    by: Role = "attacker"
    """Who strikes it, and so makes its choices."""


class Harm(Struct, frozen=True):
    """What one blow did to its target."""

    model: Model
    """The target as it now is."""
    hits: int = 0
    grazed: bool = False
    knocked_back: bool = False
    thrown: float | None = None
    """The facing in which it is knocked back, if that was chosen."""


def apply_blow(dice: Source, margin: int, blow: Blow, target: Model, can_tie: bool = True) -> Harm:
    """Apply a roll that beat the armour or the enemy's roll by `margin`. At 0 it is a tie.

    So is a blow that is pulled to no hits. A force field takes away only damage.
    """
    if margin < 0 or (margin == 0 and (TIE_EFFECTS.isdisjoint(blow.effects) or not can_tie)):
        return Harm(target)
    abilities, stopped = target.profile.abilities, 0
    if margin and blow.most != 0 and "force-field" in abilities and blow.kind != "other":
        struck = dice.by("defender" if blow.by == "attacker" else "attacker")
        stopped = min(struck.die(RED, "Force field"), margin)
    hits = margin - stopped if blow.most is None else min(margin - stopped, blow.most)
    if "swarm" in abilities and not blow.area and "scythe" not in blow.effects:
        hits = min(hits, 1)
    dice, tie = dice.by(blow.by), margin == 0 or blow.most == 0
    throws = blow.throws if _outweighs(blow, target.profile) else ()
    if hits and blow.pulls:
        hits = pulled(dice, hits)
        tie = hits == 0
    elif throws and not tie and dice.confirm("Throw it, in place of doing damage?", not hits):
        hits, tie = 0, True
    model, grazed = _damaged(dice, hits, blow, target)
    if tie and "poison" in blow.effects:
        dice.say("The blow does no damage, but its poison works.")
        model = suffer(dice, model, "wound")
    knocked_back = not model.out and _knocks_back(blow, target.profile, tie)
    way = _way_thrown(dice, throws) if knocked_back and throws else None
    slams = knocked_back and (way.obstacle if way else blow.obstacle)
    if slams and not abilities & {"ignore-stun", "ignore-knockback-stun"}:
        dice.say(_driven_back(blow, margin))
        model = suffer(dice, model, "stun")
    if model.out == "killed" and "kill-ko" in blow.effects and not ignores(target.profile, "ko"):
        model = replace(model, out="knocked-out")
    return Harm(model, hits, grazed, knocked_back, way.facing if way else None)


def _driven_back(blow: Blow, margin: int) -> str:
    """Tells whose blow drives whom into an obstacle, and why it does."""
    if blow.kind != "melee":
        return "The target is knocked back into an obstacle."
    victim = "defender" if blow.by == "attacker" else "attacker"
    told = f"{blow.by}'s blow drives the {victim} into an obstacle."
    return f"The {told}" if margin else f"A tie is enough to knock back: the {told}"


def _way_thrown(dice: Source, throws: tuple[Throw, ...]) -> Throw:
    ways = {way.name: way for way in throws}
    options = [Option(name, name) for name in ways]
    return ways[dice.choose("Which way is it thrown?", options, throws[0].name)]


def _damaged(dice: Source, hits: int, blow: Blow, target: Model) -> tuple[Model, bool]:
    """A model after some hits, and whether they grazed it by just reaching its last."""
    if hits == 0:
        return target, False
    if hits > target.hits:
        return replace(target, out="killed"), False
    if hits < target.hits:
        return replace(target, lost=target.lost + hits), False
    options = [_OPTIONS[graze] for graze in blow.grazes]
    ignored = [graze for graze in blow.grazes if ignores(target.profile, graze)]
    worst = max(blow.grazes, key=lambda graze: (graze not in ignored, GRAZES.index(graze)))
    key = dice.choose(f"{blow.by.capitalize()}: which graze result?", options, worst)
    graze = next(graze for graze in blow.grazes if graze == key)
    return suffer(dice, replace(target, lost=target.lost + hits - 1), graze), True


def ignores(profile: Profile, graze: Graze) -> bool:
    """Whether a graze result has no effect on a model."""
    if graze == "stun":
        return "ignore-stun" in profile.abilities
    return graze != "kill" and "undead" in profile.abilities


def suffer(dice: Source, model: Model, graze: Graze) -> Model:
    """A model after one graze result, combined with what it has suffered already."""
    if model.out == "killed" or model.profile.hits == 0:
        return replace(model, out="killed")
    if ignores(model.profile, graze):
        return model
    if (graze == "stun" and model.wounded) or (graze == "wound" and model.stunned):
        options = (_OPTIONS["kill"], _OPTIONS["ko"])
        kills = (graze == "wound" and model.wounded) or dice.choose(
            "Stunned and wounded: kill it or knock it out?", options, "kill"
        ) == "kill"
        graze = "kill" if kills else "ko"
    elif graze == "stun" and model.stunned:
        graze = "ko"
    elif graze == "wound" and model.wounded:
        graze = "kill"
    match graze:
        case "stun":
            return replace(model, stunned=True)
        case "wound":
            return replace(model, wounded=True)
        case "ko":
            return model if ignores(model.profile, graze) else replace(model, out="knocked-out")
        case "kill":
            return replace(model, out="killed")


def _outweighs(blow: Blow, target: Profile) -> bool:
    """Whether the striker is at least as large as its target."""
    return SIZES.index(blow.size) >= SIZES.index(target.size)


def _knocks_back(blow: Blow, target: Profile, tie: bool) -> bool:
    heavy = target.size in ("heavy", "big")
    if blow.kind != "melee":
        return "knockback" in blow.effects and not heavy
    outweighs = _outweighs(blow, target)
    pushes = "knockback" in blow.effects and (outweighs or not heavy)
    return tie and (pushes or ("throw" in blow.effects and outweighs))
