"""A model as it is in play, with its weapons, effects and abilities."""

from typing import cast

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import Unit
from crusade_manager.games.crusade.designer import profiles
from crusade_manager.games.crusade.designer.entries import Use
from crusade_manager.games.crusade.designer.loadout import Loadout, loadout_of
from crusade_manager.games.crusade.dice import catalogue as records
from crusade_manager.games.crusade.dice.catalogue import AbilityRule, EffectRule, Troop, Weapon

SHAMBLE_MOVE = 7
"""The average of 2D6."""


class WeaponProfile(profiles.BaseWeaponProfile, frozen=True, kw_only=True):
    """A weapon in play, with its number of dice."""

    dice: int
    fail: records.Fail = "none"
    """The result of exactly two dice alike."""
    triple: records.Fail = "none"
    """The result of three or more alike. A weapon with one fail result has it here too."""
    effects: frozenset[EffectRule] = frozenset()
    """They include its tie results. A blast also knocks down."""


class Profile(profiles.BaseProfile[WeaponProfile], frozen=True, kw_only=True):
    """A Dice Crusade model in play, which dies when it has taken its `hits`.

    A big model is also heavy, and a heavy one slow.
    """

    defence: int
    """Its defence dice, without a mount's."""
    cmd: int = 0
    size: records.Size
    abilities: frozenset[AbilityRule] = frozenset()

    def worth_in_melee(self, arm: WeaponProfile) -> float:
        """The half die makes a weapon of no dice worth a free hand: it parries."""
        return arm.dice + 0.5 if arm.use == "melee" else 0

    @property
    def melee_arms(self) -> tuple[WeaponProfile, ...]:
        return (self.unarmed, *self.held)

    @property
    def mount_dice(self) -> int:
        return 1 if "mount" in self.abilities else 0

    @property
    def melee_dice(self) -> int:
        """The dice that it rolls in melee while unhurt, with its weapons and its mount."""
        return sum(arm.dice for arm in self.melee_arms) + self.mount_dice

    @property
    def defence_dice(self) -> int:
        """The dice that it rolls against a shot while unhurt, with its mount."""
        return self.defence + self.mount_dice

    @property
    def parries(self) -> bool:
        return bool(self.held)


def arm_of(catalogue: Catalogue, weapon: Weapon) -> WeaponProfile:
    """A weapon's entry as the combat rules read it."""
    return WeaponProfile(
        **profiles.arm_values(weapon),
        dice=weapon.dice,
        fail=weapon.fail,
        triple=weapon.fail if weapon.triple == "none" else weapon.triple,
        effects=_effects(catalogue, weapon.effects, weapon.use),
    )


def profile_of(catalogue: Catalogue, unit: Unit) -> Profile:
    """One model of the unit. For a type as it usually comes: `Unit(type=t.id, gear=t.gear)`."""
    return equipped(catalogue, loadout_of(catalogue, unit, Troop, Weapon), unit.name)


def equipped(catalogue: Catalogue, loadout: Loadout[Troop, Weapon], name: str = "") -> Profile:
    """The profile that a loadout gives, once the model has taken up what it can use."""
    troop, rules, hands = loadout.troop, set(loadout.rules), loadout.free_hands
    if troop.size != "normal":
        rules |= {"heavy", "slow"}
    if rules & {"heavy", "armoured"}:
        rules.discard("mount")
    usable = [weapon for weapon in loadout.weapons if weapon.hands <= hands]
    own_effects = _effects(catalogue, troop.effects, "melee")
    profile = Profile(
        **profiles.profile_values(loadout, name, SHAMBLE_MOVE),
        defence=troop.defence,
        hits=troop.hits or troop.defence,
        cmd=troop.cmd,
        unarmed=WeaponProfile(name="Unarmed", use="melee", dice=troop.melee, effects=own_effects),
        weapons=tuple(arm_of(catalogue, weapon) for weapon in usable),
        busy_hands=min(sum(item.hands for item in loadout.equipment), hands),
        abilities=cast("frozenset[AbilityRule]", frozenset(rules)),
    )
    return profile.wielding(profile.weapons)


def _effects(catalogue: Catalogue, ids: tuple[str, ...], use: Use) -> frozenset[EffectRule]:
    rules = profiles.effect_rules(catalogue, ids, use)
    return rules | {"knockdown"} if "blast" in rules else rules
