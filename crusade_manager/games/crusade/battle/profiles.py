"""A model's profile as a battle uses it. Equal profiles are one object, and so share their odds."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.games.crusade.battle.state import Health
from crusade_manager.games.crusade.designer.entries import SIZES
from crusade_manager.games.crusade.designer.profiles import BaseProfile, BaseWeaponProfile

CLOSE = 6
"""The range of rapid and two-fisted fire."""
BARRAGE_FROM = 8
FLAMES = {"small-flamer": (2.0, 1), "flamer": (2.5, 2), "heavy-flamer": (3.0, 3)}
"""Each flame's width, and the radius of its explosion."""


def spreads(weapon: BaseWeaponProfile) -> bool:
    """Whether a weapon attacks all that a template or a line touches."""
    return weapon.template != "none" or "line" in weapon.effects


def shortest_range(weapon: BaseWeaponProfile) -> int:
    return BARRAGE_FROM if "barrage" in weapon.effects else 0


def in_range(weapon: BaseWeaponProfile, inches: float) -> bool:
    return shortest_range(weapon) <= inches <= (weapon.range or inches)


class BattleProfile:
    """What a battle reads from either game's profile.

    It is compared by identity, which is quick: get one from `battle_profile`.
    """

    def __init__(self, profile: BaseProfile[Any]) -> None:
        self.full: Any = profile
        """The game's own profile."""
        self.name, self.move, self.hits = profile.name, profile.move, profile.hits
        self.psy, self.mob, self.cards = profile.psy, profile.mob, profile.cards
        self.size, self.abilities = SIZES.index(profile.size), profile.abilities
        self.weapons: tuple[BaseWeaponProfile, ...] = profile.weapons
        self.guns = tuple(n for n, weapon in enumerate(self.weapons) if weapon.use != "melee")
        self.pistols = tuple(n for n in self.guns if self.weapons[n].use == "pistol")
        self.bombs = tuple(n for n in self.guns if self.weapons[n].template == "circle")
        self.melee_effects: frozenset[str] = frozenset().union(
            profile.unarmed.effects, *(weapon.effects for weapon in profile.held)
        )
        self.lunges = "lunge" in self.melee_effects
        self.small = profile.size == "small"
        self.big = profile.size == "big"
        self.tall = self.big or "tall" in self.abilities
        self.flies = not self.abilities.isdisjoint(("fly", "jump-pack"))
        self.climbs = "climb" in self.abilities and "trot" not in self.abilities
        self.two_fisted = (
            "two-fisted" in self.abilities and len(self.pistols) == len(self.weapons) == 2
        )

    def survivable(self, hurt: int) -> int:
        """The lost hits in `hurt`, cut down if need be to leave the model one."""
        return min(hurt, max(self.hits - 1, 0))


battle_profile = lru_cache(maxsize=2048)(BattleProfile)


@lru_cache(maxsize=2048)
def altered(
    profile: BattleProfile, idle: tuple[int, ...], without: str = "", hits: int = 0
) -> BattleProfile:
    """The profile with other weapons in place of `idle`, without an ability, or with other hits."""
    full = profile.full
    if idle:
        full = full.wielding(arm for n, arm in enumerate(profile.weapons) if n not in idle)
    abilities, hits = profile.abilities - {without}, hits or profile.hits
    return battle_profile(replace(full, abilities=abilities, hits=hits))


class Combatant(Struct, frozen=True, gc=False):
    """All that the dice need to know of a figure."""

    profile: BattleProfile
    health: Health
    latched: bool = False
    fresh_wound: bool = False
    """It was wounded in this turn, its own, and so ignores the wound for now."""
    injuries_help: bool = True
    """Being hurt costs it dice even on a roll that fewer dice make easier."""

    @property
    def hampered(self) -> bool:
        """Whether it has a wound that it does not ignore."""
        return self.health.wounded and not self.fresh_wound
