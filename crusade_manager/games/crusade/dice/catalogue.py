"""Dice Crusade's records, and the names of the rules that they can call on."""

from typing import Annotated, Literal, Self

from msgspec.structs import replace

from crusade_manager.core.careers import raised
from crusade_manager.games.crusade.designer import entries
from crusade_manager.games.crusade.designer.entries import RISK, RULE, SIZE, TENTHS, rate

Size = Literal["normal", "heavy", "big"]
Fail = Literal["none", "jam", "overheat", "explode"]
# fmt: off
EffectRule = Literal[
    "none", "artillery", "barrage", "blast", "burn", "ignore-front-cover", "ignore-range",
    "kill-ko", "knockdown", "line", "load", "lunge", "no-opponent-reroll", "penetrate", "plus-one",
    "rapid-fire", "reload", "reroll", "reroll-opponent", "scope", "scythe", "spiky", "volatile",
]
AbilityRule = Literal[
    "none", "ambush", "animal", "armoured", "big", "climb", "control", "detonate", "feral", "fly",
    "frenzy", "furtive", "heavy", "infiltrate", "latch-on", "mob", "mount", "psychic-hood",
    "shamble", "slip-thru", "slow", "sniper", "soulless", "swarm", "swift", "tough", "trot",
    "two-fisted",
]
# fmt: on
TRIPLE_LABELS = ("Nothing worse than a double", "Jam", "Overheat", "Explode")


class Ability(entries.BaseAbility, frozen=True, kw_only=True):
    """An ability, which names one of this game's rules."""

    rule: Annotated[AbilityRule, RULE] = "none"


class Effect(entries.BaseEffect, frozen=True, kw_only=True):
    """A weapon effect, which names one of this game's rules."""

    rule: Annotated[EffectRule, RULE] = "none"


class Weapon(entries.BaseWeapon, frozen=True, kw_only=True):
    """A weapon, with its number of dice and what a double and a triple do to it."""

    dice: Annotated[
        int,
        entries.of_attack("Dice", "In melee, they are added to the model's own.", low=0, high=12),
    ] = 2
    fail: Annotated[
        Fail, entries.of_attack("On a double", "When two of its dice show one number.")
    ] = "none"
    triple: Annotated[
        Fail,
        entries.of_attack(
            "On a triple",
            "When three or more show one number.",
            labels=TRIPLE_LABELS,
            matters=lambda weapon: (weapon.fail, weapon.triple) != ("none", "none"),
        ),
    ] = "none"


class Troop(entries.BaseTroop, frozen=True, kw_only=True):
    """A type of model, with its defence, hits, melee dice and CMD."""

    size: Annotated[Size, SIZE] = "normal"
    defence: Annotated[
        int, entries.of_profile("Defence dice", "Rolled against each shot.", low=1, high=12)
    ] = 2
    hits: Annotated[
        int | None,
        entries.of_profile(
            "Hits", "How many hits it takes to kill it.", low=1, high=20, blank="As defence"
        ),
    ] = None
    melee: Annotated[int, entries.of_profile("Melee dice", "Without weapons.", low=1, high=12)] = 2
    cmd: Annotated[
        int, entries.of_profile("CMD", "Dice rolled each turn for extra actions.", low=0, high=6)
    ] = 0

    def stepped(self, stat: str, better: int) -> Self:
        """Hits no longer follow the defence dice, so that each step changes one stat."""
        return raised(replace(self, hits=self.hits or self.defence), stat, better)


class Formula(entries.BaseFormula, frozen=True, kw_only=True):
    """The coefficients of the price formula, with those that only this game has."""

    defence: Annotated[int, rate("Each defence die over two", TENTHS, "Protection")] = 0
    defence_growth: Annotated[
        int,
        rate(
            "Rise in the price of defence",
            f"{TENTHS} Each defence die after the third costs this much more than the one before.",
            "Protection",
        ),
    ] = 0
    hit: Annotated[int, rate("Each hit over two", TENTHS, "Protection")] = 0
    cmd: Annotated[int, rate("Each CMD die", TENTHS, "Command")] = 0
    jam: Annotated[int, rate("It can jam", RISK, "Fails")] = 0
    overheat: Annotated[int, rate("It can overheat", RISK, "Fails")] = 0
    explode: Annotated[int, rate("It can explode", RISK, "Fails")] = 0
