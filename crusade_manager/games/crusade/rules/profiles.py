"""A model as it is in play, with its weapons, effects and abilities."""

from functools import lru_cache
from typing import cast

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import Unit
from crusade_manager.games.crusade.designer import profiles
from crusade_manager.games.crusade.designer.entries import Equipment
from crusade_manager.games.crusade.designer.loadout import Loadout, loadout_of
from crusade_manager.games.crusade.rules import catalogue as records
from crusade_manager.games.crusade.rules.catalogue import AbilityRule, EffectRule, Troop, Weapon
from crusade_manager.games.crusade.rules.pool import RED_FACES, WHITE_FACES, Pool, parse_pool

SHAMBLE_MOVE = 6
"""The average of two red dice + 4."""


class WeaponProfile(profiles.BaseWeaponProfile, frozen=True, kw_only=True):
    """A weapon in play, with its red and white dice."""

    dice: Pool
    fail: records.Fail = "none"
    graze: records.Graze = "wound"
    effects: frozenset[EffectRule] = frozenset()


class Profile(profiles.BaseProfile[WeaponProfile], frozen=True, kw_only=True):
    """A Rules Crusade model in play. Its pistols may be `held`, and a big one is also heavy."""

    armour: int
    size: records.Size
    abilities: frozenset[AbilityRule] = frozenset()

    def worth_in_melee(self, arm: WeaponProfile) -> float:
        """A blade beats a pistol of the same dice: it parries. A grappler holds nothing."""
        if "grapple" in self.abilities or arm.use not in ("melee", "pistol"):
            return 0
        return mean(arm.dice) + (0.2 if arm.use == "melee" else 0.1)

    def melee_arms(self, defending: bool = False) -> tuple[WeaponProfile, ...]:
        """Its body and each weapon that adds dice to a melee. Spiky ones only defend."""
        return (self.unarmed, *(a for a in self.held if defending or "spiky" not in a.effects))

    def melee(self, defending: bool = False) -> Pool:
        """All the dice that it rolls in melee."""
        return sum((arm.dice for arm in self.melee_arms(defending)), Pool())

    @property
    def parry(self) -> int:
        """What a parry adds to its roll, or 0 if it cannot parry."""
        if "grapple" in self.abilities:
            return 1
        if "shield" in self.abilities:
            return 2
        return int(any(arm.use == "melee" for arm in self.held))

    @property
    def charge(self) -> int:
        """The inches that it may add to a move that ends in melee."""
        burdened = self.armour > (2 if "power-armour" in self.abilities else 1)
        strong = self.size in ("heavy", "big")
        heavy_weapon = not strong and any(arm.use == "heavy" for arm in self.weapons)
        return 0 if burdened or heavy_weapon else self.move // 2


def mean(pool: Pool) -> float:
    """The average roll, or 0 if the bonus makes it negative."""
    return max((pool.red * sum(RED_FACES) + pool.white * sum(WHITE_FACES)) / 6 + pool.bonus, 0)


@lru_cache(maxsize=256)
def dice_of(text: str) -> Pool:
    """A record's dice. A blank is no dice."""
    return parse_pool(text or "0")


def arm_of(catalogue: Catalogue, weapon: Weapon) -> WeaponProfile:
    """A weapon's entry as the combat rules read it."""
    return WeaponProfile(
        **profiles.arm_values(weapon),
        dice=dice_of(weapon.dice),
        fail=weapon.fail,
        graze=weapon.graze,
        effects=profiles.effect_rules(catalogue, weapon.effects, weapon.use),
    )


def profile_of(catalogue: Catalogue, unit: Unit) -> Profile:
    """One model of the unit. For a type as it usually comes: `Unit(type=t.id, gear=t.gear)`."""
    return equipped(catalogue, loadout_of(catalogue, unit, Troop, Weapon), unit.name)


def equipped(catalogue: Catalogue, loadout: Loadout[Troop, Weapon], name: str = "") -> Profile:
    """The profile that a loadout gives, once the model has taken up what it can use."""
    troop, rules, hands = loadout.troop, set(loadout.rules), loadout.free_hands
    usable = [] if "stupid" in rules else [w for w in loadout.weapons if w.hands <= hands]
    shields = (item.hands for item in loadout.equipment if _is_shield(catalogue, item))
    shield_hands = next(shields, 1)
    if "grapple" in rules or shield_hands > hands:
        rules.discard("shield")
    if troop.size == "big":
        rules.add("heavy")
    dice, effects = dice_of(troop.melee), profiles.effect_rules(catalogue, troop.effects)
    profile = Profile(
        **profiles.profile_values(loadout, name, SHAMBLE_MOVE),
        armour=troop.armour,
        hits=troop.hits,
        unarmed=WeaponProfile(
            name="Unarmed", use="melee", dice=dice, graze=troop.graze, effects=effects
        ),
        weapons=tuple(arm_of(catalogue, weapon) for weapon in usable),
        busy_hands=shield_hands if "shield" in rules else 0,
        abilities=cast("frozenset[AbilityRule]", frozenset(rules)),
    )
    return profile.wielding(profile.weapons)


def _is_shield(catalogue: Catalogue, item: Equipment) -> bool:
    return any(given.rule == "shield" for given in catalogue.among(item.grants, records.Ability))
