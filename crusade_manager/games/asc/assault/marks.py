"""Lasting effects: what each is called, what it does, and how it ends."""

from collections.abc import Callable

from msgspec.structs import replace

from crusade_manager.core.dice import D12, Source
from crusade_manager.games.asc.assault.engagement import Condition, Mark
from crusade_manager.games.asc.profiles import Profile

OfferFate = Callable[[str, bool], bool]
"""Offers a hero a Fate point against a bad roll, and returns whether he spent it. It is given
what the point would let him do, and whether he is lost without it."""

SIGHT_RETURNS = 12
_UNTIL_A_KILL = " Ends once he kills an enemy."
MARKS: dict[Mark, tuple[str, str]] = {
    "armour-damaged": ("Armour damaged", "Armour −2."),
    "weapon-damaged": ("Weapon damaged", "Cannot shoot."),
    "no-reloads": ("No spare ammo", "Cannot reload."),
    "no-grenades": ("No grenades", "Cannot use grenades."),
    "blinded": (
        "Blinded",
        "Moves 1 square a turn, cannot attack, and always defends as if from the rear."
        " Sees again on a 12 at the start of a turn.",
    ),
    "infected": (
        "Infected",
        "At the start of each Tyranid turn in a battle, a 1 on a D12 makes him a mind slave.",
    ),
    "spiked": ("Spiked", "Speed −2, and cannot charge."),
    "encrusted": ("Encrusted", "Reaction −3, armour +1, and no extra actions."),
    "untried": ("Untried", "Make his second roll when he first shoots or attacks."),
    "shock-slow": ("Dazed", f"Reaction −4, and one action a turn.{_UNTIL_A_KILL}"),
    "shock-timid": (
        "Cowed",
        f"Will not move next to an enemy or attack in close combat.{_UNTIL_A_KILL}",
    ),
    "shock-rooted": (
        "Rooted",
        f"Stands still and snap fires at the nearest enemy, or goes on overwatch.{_UNTIL_A_KILL}",
    ),
    "latent-psyker": ("Latent psyker", "Reaction +2."),
    "knows-ship": (
        "Knows the ship",
        "In this battle all the sections, objectives and cysts are laid out, but not the blips.",
    ),
    "larvae": ("Infested", "Roll for the larvae when he is hit."),
    "larvae-healed": ("Healed by larvae", "−1 on all his dice. Survives another hit on 7+."),
    "mind-slave": (
        "Mind slave",
        "Acts at once for the Tyranids, and serves them for the rest of the battle.",
    ),
    "rage-reckless": (
        "Reckless",
        "Cannot ready a weapon, and has first claim on his side's extra actions.",
    ),
    "rage-charge": ("Furious", "Close combat +2, and charges as soon as he can."),
    "rage-bloodlust": (
        "Bloodlust",
        "After a kill he charges whoever is closest, friend or foe, with twice his dice,"
        " then lies in a coma for the rest of the battle.",
    ),
}
REPAIRED: frozenset[Mark] = frozenset(
    ("armour-damaged", "weapon-damaged", "no-reloads", "no-grenades", "blinded", "encrusted")
)
"""Ended by a turn in Reserves without moving."""
SHOCKS: frozenset[Mark] = frozenset(("shock-slow", "shock-timid", "shock-rooted"))
"""Ended by killing an enemy."""

_SPEED: dict[Mark, int] = {"spiked": -2}
_REACTION: dict[Mark, int] = {"encrusted": -3, "shock-slow": -4, "latent-psyker": 2}
_ARMOUR: dict[Mark, int] = {"armour-damaged": -2, "encrusted": 1}
_CLOSE_COMBAT: dict[Mark, int] = {"rage-charge": 2}


def marked(condition: Condition, mark: Mark) -> Condition:
    """The condition with one more lasting effect. The same effect twice is no worse than once."""
    return replace(condition, marks=tuple(dict.fromkeys((*condition.marks, mark))))


def unmarked(condition: Condition, *marks: Mark) -> Condition:
    """The condition without these lasting effects."""
    return replace(condition, marks=tuple(m for m in condition.marks if m not in marks))


def dice_penalty(condition: Condition) -> int:
    """What the larvae that have healed him take from each of a stranger's dice."""
    return condition.marks.count("larvae-healed")


def sees_again(dice: Source, name: str, offer_fate: OfferFate) -> bool:
    """Whether a blinded figure passes his roll at the start of a turn."""
    face = dice.die(D12, f"{name} sees again, on {SIGHT_RETURNS}")
    return face >= SIGHT_RETURNS or offer_fate("see again", False)


def resists_mind_slaver(dice: Source, name: str, offer_fate: OfferFate) -> bool:
    """Whether an infected figure passes his roll at the start of a Tyranid turn."""
    face = dice.die(D12, f"The Mind-Slaver takes {name} on a 1")
    return face > 1 or offer_fate("keep his mind", True)


def speed_of(profile: Profile, condition: Condition) -> int:
    """The Speed to show for an `affected` profile: a blinded model moves 1 square."""
    return min(profile.speed, 1) if "blinded" in condition.marks else profile.speed


def affected(profile: Profile, condition: Condition) -> Profile:
    """The profile with the figures, weapons and points that its condition leaves it.

    Limits on its actions, and the larvae's penalty on its dice, are for the caller to apply.
    """
    marks = condition.marks

    def total(changes: dict[Mark, int]) -> int:
        return sum(changes.get(mark, 0) for mark in marks)

    blinded = "blinded" in marks
    return replace(
        profile,
        speed=max(0, profile.speed + total(_SPEED)),
        reaction=profile.reaction + total(_REACTION),
        exposed=profile.exposed + total(_ARMOUR),
        in_cover=profile.in_cover + total(_ARMOUR),
        close_combat=profile.close_combat.plus(total(_CLOSE_COMBAT)),
        weapons=() if blinded or "weapon-damaged" in marks else profile.weapons,
        grenades=() if blinded or "no-grenades" in marks else profile.grenades,
        fate=profile.fate - condition.fate_spent,
        psi=profile.psi - condition.psi_spent,
    )
