"""Rules Crusade's records, and the names of the rules that they can call on."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import replace

from crusade_manager.games.crusade.designer import entries
from crusade_manager.games.crusade.designer.entries import RISK, RULE, SHARE, SIZE, TENTHS, rate
from crusade_manager.games.crusade.rules.pool import MAX_DICE, parse_pool

Size = Literal["small", "normal", "heavy", "big"]
Fail = Literal["none", "jam", "explode", "malfunction", "break", "stick"]
Graze = Literal["stun", "wound", "ko", "kill"]
# fmt: off
EffectRule = Literal[
    "none", "armour-piercing", "artillery", "barrage", "blast", "burn", "ignore-front-cover",
    "ignore-range", "ignores-armour", "kill-ko", "knockback", "line", "minus-reroll",
    "no-opponent-reroll", "pass-parry", "penetrating", "poison", "rapid-fire", "reload", "reroll",
    "reroll-opponent", "scope", "scythe", "spiky", "split-fire", "volatile",
]
AbilityRule = Literal[
    "none", "ambush", "animal", "berserk", "big", "climb", "control", "detonate", "feral", "fly",
    "force-field", "frenzy", "furtive", "grapple", "heavy", "horror", "ignore-knockback-stun",
    "ignore-stun", "infiltrate", "jink", "jump-pack", "latch-on", "leap", "mind-blast",
    "mind-lance", "mindless", "mob", "poison", "power-armour", "psychic-hood", "shamble", "shield",
    "slip-thru", "small", "snap-fire", "sniper", "soulless", "stupid", "swarm", "tall", "targeter",
    "throw", "trot", "two-fisted", "undead", "volley-fire",
]
# fmt: on

GRAZE_LABELS = ("Stun", "Wound", "KO", "Kill")
_ARMOURED_HIT = "In tenths of a point, for each hit over one and each point of armour."
_DICE = "Red and white dice and any bonus, as in 1R+2W+1."


class Ability(entries.BaseAbility, frozen=True, kw_only=True):
    """An ability, which names one of this game's rules."""

    rule: Annotated[AbilityRule, RULE] = "none"


class Effect(entries.BaseEffect, frozen=True, kw_only=True):
    """A weapon effect, which names one of this game's rules."""

    rule: Annotated[EffectRule, RULE] = "none"


class Weapon(entries.BaseWeapon, frozen=True, kw_only=True):
    """A weapon, with its red and white dice and its fail and graze results."""

    HANDLESS: ClassVar[str | None] = "spiky"
    dice: Annotated[
        str,
        entries.of_attack("Dice", f"{_DICE} In melee they add to the model's.", parse=parse_pool),
    ] = "2W"
    fail: Annotated[
        Fail, entries.of_attack("On a fail", "When two or more dice show their highest face.")
    ] = "none"
    graze: Annotated[
        Graze,
        entries.of_attack(
            "On a graze", "When the damage exactly equals the hits left.", labels=GRAZE_LABELS
        ),
    ] = "wound"


class Troop(entries.BaseTroop, frozen=True, kw_only=True):
    """A type of model, with its armour, its hits and its melee dice."""

    size: Annotated[Size, SIZE] = "normal"
    armour: Annotated[
        int, entries.of_profile("Armour", "Taken from each shot's roll.", low=0, high=6)
    ] = 0
    hits: Annotated[
        int, entries.of_profile("Hits", "With 0, any damage kills it.", low=0, high=20)
    ] = 1
    melee: Annotated[
        str, entries.of_profile("Melee dice", f"Without weapons. {_DICE}", parse=parse_pool)
    ] = "2W"
    graze: Annotated[
        Graze,
        entries.of_profile(
            "Unarmed graze",
            "What a graze does when it fights without a weapon.",
            labels=GRAZE_LABELS,
        ),
    ] = "stun"

    def stepped(self, stat: str, better: int) -> Self:
        """A step in melee is a white die. A model always keeps one die."""
        if stat != "melee":
            return super().stepped(stat, better)
        pool = parse_pool(self.melee)
        white = min(max(pool.white + better, 0 if pool.red else 1), MAX_DICE - pool.red)
        return replace(self, melee=str(replace(pool, white=white)))


class Formula(entries.BaseFormula, frozen=True, kw_only=True):
    """The coefficients of the price formula, with those that only this game has."""

    armour: Annotated[
        int,
        rate(
            "Armour 1",
            f"{TENTHS} Armour 2 costs 3 times this, and armour 3 costs 6 times.",
            "Protection",
        ),
    ] = 0
    hit: Annotated[int, rate("Each hit over one", TENTHS, "Protection")] = 0
    armoured_hit: Annotated[int, rate("Each armoured hit", _ARMOURED_HIT, "Protection")] = 0
    frail: Annotated[int, rate("A model with 0 hits", TENTHS, "Protection")] = 0
    stun: Annotated[int, rate("A graze stuns", SHARE, "Results")] = 0
    wound: Annotated[int, rate("A graze wounds", SHARE, "Results")] = 0
    ko: Annotated[int, rate("A graze knocks out", SHARE, "Results")] = 0
    kill: Annotated[int, rate("A graze kills", SHARE, "Results")] = 0
    mishap: Annotated[int, rate("A fail jams, sticks or malfunctions", RISK, "Results")] = 0
    loss: Annotated[int, rate("A fail explodes or breaks", RISK, "Results")] = 0
