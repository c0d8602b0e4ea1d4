"""A model's profile and weapons as they stand in a battle, worked out once and kept."""

from functools import cache, cached_property, lru_cache, partial

from msgspec.structs import replace

from crusade_manager.games.asc import wording
from crusade_manager.games.asc.assault.engagement import Condition
from crusade_manager.games.asc.assault.marks import affected, dice_penalty, speed_of
from crusade_manager.games.asc.battle.state import Effect
from crusade_manager.games.asc.combat.close_combat import USUAL_PSI, Fighter
from crusade_manager.games.asc.combat.shooting import shot_of, target_of
from crusade_manager.games.asc.entries import Weapon
from crusade_manager.games.asc.hit_roll import HitRoll
from crusade_manager.games.asc.profiles import Profile

DISTRACTED = 4
_STRATEGIC = ("scout", "teleports-in")
"""The traits that have no bearing on a battle once it has begun."""
BLIP = Profile(name="Blip", speed=6, reaction=0, exposed=1, in_cover=1, close_combat=HitRoll())
ASSASSINATOR = Profile(
    name="Assassinator",
    speed=10,
    reaction=12,
    exposed=14,
    in_cover=14,
    close_combat=HitRoll(2, 4),
    traits=("ignores-cortex", "never-prone", "no-extra-actions"),
)


class Gun:
    """A weapon fired in one way, or a grenade."""

    def __init__(self, weapon: Weapon, aimed: bool, bare: bool = False, penalty: int = 0) -> None:
        self.weapon, self.aimed = weapon, aimed
        self.id, self.title, self.magazine = weapon.id, weapon.title, weapon.magazine
        self.effect, self.area = weapon.effect, weapon.area
        self.bolt = weapon.area and weapon.effect == "plasma"
        """It attacks along the plasma bolt template."""
        self.reach = weapon.aimed_range if aimed else weapon.snap_range
        self.cost = 2 if weapon.effect == "deathspitter" else 1
        """In squares of movement, to snap fire."""
        self.slow = weapon.effect == "deathspitter" and not aimed
        """The enemy may move or react before it goes off."""
        self.shot = shot = shot_of(weapon, aimed)
        """None for smoke."""
        if shot and (bare or penalty):
            self.shot = replace(shot, roll=_altered(shot.roll, bare, penalty))


def _as_thrown(grenade: Weapon) -> Weapon:
    """A grenade as it explodes. A plasma one has no bolt, and bursts like any other."""
    return replace(grenade, effect="none") if grenade.effect == "plasma" else grenade


def _altered(roll: HitRoll, bare: bool, penalty: int) -> HitRoll:
    return HitRoll(roll.dice, (0 if bare else roll.modifier) - penalty)


class Kit:
    """A model's profile with its marks and effects applied. Equal models share one kit."""

    def __init__(self, profile: Profile, puppet: bool, penalty: int, shown_speed: int) -> None:
        self.profile, self._shown_speed = profile, shown_speed
        self.speed, self.unmanoeuvrable = profile.speed, profile.unmanoeuvrable
        self.traits = frozenset(profile.traits)
        self.dives = not self.unmanoeuvrable and "never-prone" not in self.traits
        self.fighter = Fighter(profile.close_combat, profile.parry, fate=profile.fate)

        def guns(weapons: tuple[Weapon, ...], aimed: bool) -> dict[str, Gun]:
            made = (Gun(weapon, aimed, puppet, penalty) for weapon in weapons)
            return {g.id: g for g in made if g.reach and (g.shot or g.effect == "blind")}

        self.snap, self.aimed = guns(profile.weapons, False), guns(profile.weapons, True)
        carried = guns(tuple(map(_as_thrown, profile.grenades)), True)
        self.bombs = {key: gun for key, gun in carried.items() if gun.reach == 1 and gun.shot}
        self.grenades = {key: gun for key, gun in carried.items() if key not in self.bombs}
        self.guns = (*self.snap.values(), *self.aimed.values())
        shots = [gun.shot.roll.strength for gun in self.guns if gun.shot]
        strength = profile.exposed + profile.close_combat.strength + max(shots, default=0)
        self.worth = max(strength + profile.command + 2 * profile.fate, 4) / 15
        """A rough value for the bots: a Space Marine is 1."""
        self.prize = self.worth * (2 if "hero" in self.traits else 1)
        """What its death is worth to the enemy: a hero acts twice."""
        self.target = cache(partial(target_of, profile))
        """Gives the model as the target of a shot, by its stance and whether it faces the firer."""

    def usual_fighter(self, ready: bool = True) -> Fighter:
        """The model as it fights, with the psi points that it spends when no player decides."""
        return replace(self.fighter, psi=min(self.profile.psi, USUAL_PSI) if ready else 0)

    @cached_property
    def about(self) -> str:
        """The profile in a few lines, for the model's tooltip."""
        profile = self.profile
        lines = wording.profile_line(replace(profile, speed=self._shown_speed)).split("; ")
        if profile.estimate:
            lines.append("Its figures are estimates.")
        if profile.grenades:
            lines.append(", ".join(grenade.title for grenade in profile.grenades))
        traits = (wording.TRAIT_REMINDERS.get(t) for t in profile.traits if t not in _STRATEGIC)
        return "\n".join((*lines, *(": ".join(reminder) for reminder in traits if reminder)))


@lru_cache(maxsize=1024)
def kit_of(card: Profile, condition: Condition, effects: tuple[Effect, ...]) -> Kit:
    """The kit of a model with this card's profile, in this condition."""
    profile = affected(card, condition)
    puppet, penalty = "puppet" in effects, dice_penalty(condition)
    shielded = 1 if "field" in effects else 0
    distracted = DISTRACTED if "distracted" in effects else 0
    profile = replace(
        profile,
        speed=max(0, profile.speed - 1) if puppet else profile.speed,
        unmanoeuvrable=profile.unmanoeuvrable or puppet,
        reaction=profile.reaction - penalty - distracted,
        exposed=profile.exposed + shielded,
        in_cover=profile.in_cover + shielded,
        close_combat=_altered(profile.close_combat, puppet, penalty),
    )
    if "mind-slave" in condition.marks:
        traits = tuple(trait for trait in profile.traits if trait != "hero")
        profile = replace(profile, fate=0, psi=0, command=0, traits=traits)
    return _kit(profile, puppet, penalty, speed_of(profile, condition))


_kit = lru_cache(maxsize=1024)(Kit)
