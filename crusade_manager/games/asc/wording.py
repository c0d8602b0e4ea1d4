"""Profiles and special rules in words, the same on the screen and on paper."""

from collections import Counter
from collections.abc import Iterable, Sequence

from crusade_manager.core.sheet_parts import who_has
from crusade_manager.core.words import signed, times
from crusade_manager.games.asc.entries import UNLIMITED_RANGE, Trait, Weapon
from crusade_manager.games.asc.hit_roll import HitRoll
from crusade_manager.games.asc.profiles import Profile

NOTHING = "–"
CARD_KEY = (
    "U after Speed: unmanoeuvrable. P: parries. A: area effect. Ammo: a die at or under the number"
    " empties the weapon; S is a single shot, U unlimited."
)
"""What the letters mean in a force card's columns."""
TRAIT_REMINDERS: dict[Trait, tuple[str, str]] = {
    "hero": ("Hero", "Two actions every turn, but never an extra action."),
    "scout": ("Scouts", "As the recon squad, turn a second card after a first Passage."),
    "teleports-in": (
        "Teleport in",
        "May join a battle from Reserves. On a 1 on a D12 the squad loses a model.",
    ),
    "shield": ("Shield or boneswords", "+1 armour against shots from within its fire arc."),
    "self-destruct": (
        "Thunder hammer",
        "May be detonated, even as a reaction: the bearer dies, 1D+6 on all within 2 squares.",
    ),
    "ignores-cortex": ("Ignores the Cortex", "Never collapses near the Energy Cortex."),
    "dying-charge": (
        "Dying charge",
        "Killed during a charge, it still completes it, only going forward and fighting.",
    ),
    "leap": (
        "Leap",
        "Its only attack: move 1, spring up to 6 squares and fight with 1D until one dies."
        " No parry.",
    ),
    "needs-tyranid": (
        "Needs a Tyranid",
        "Extra actions only with a Tyranid Warrior within 6 squares.",
    ),
    "never-prone": ("Never prone", "Cannot dive prone."),
    "no-extra-actions": ("No extra actions", "Cannot be given an extra action."),
}
"""A name and a reminder for each trait that a player has to remember."""
_FATE = "Sets a roll that affects the hero to any number."
_PSI = "+1 in close combat against an opponent to the front."


def ammo_text(weapon: Weapon) -> str:
    """The Ammo value, or S for a single shot and U for unlimited, as on a force card."""
    return {"limited": str(weapon.ammo), "single-shot": "S", "unlimited": "U"}[weapon.supply]


def snap_text(weapon: Weapon) -> str:
    return _fire_text(weapon, weapon.snap, weapon.snap_range)


def aimed_text(weapon: Weapon) -> str:
    return _fire_text(weapon, weapon.aimed, weapon.aimed_range)


def _fire_text(weapon: Weapon, roll: HitRoll | None, squares: int) -> str:
    if not squares or (roll is None and weapon.effect != "blind"):
        return NOTHING
    return f"{roll or 'Smoke'} ({'any' if squares >= UNLIMITED_RANGE else squares})"


def weapon_title(weapon: Weapon) -> str:
    """A weapon's name on a card, with A for an area effect."""
    return f"{weapon.title} A" if weapon.area else weapon.title


def weapon_line(weapon: Weapon) -> str:
    """A weapon's rolls, ranges and ammunition in one line."""
    fire = (("snap", weapon.snap, weapon.snap_range), ("aimed", weapon.aimed, weapon.aimed_range))
    parts = [
        f"{mode} {roll or 'smoke'}, {_range_text(squares)}"
        for mode, roll, squares in fire
        if _fire_text(weapon, roll, squares) != NOTHING
    ]
    runs_out = "a 1" if weapon.ammo == 1 else f"{weapon.ammo} or less"
    supplies = {"limited": f"runs out on {runs_out}", "single-shot": "single shot"}
    parts.append(supplies.get(weapon.supply, "unlimited ammo"))
    if weapon.area:
        parts.append("area effect")
    return " · ".join(parts)


def _range_text(squares: int) -> str:
    return "any range" if squares >= UNLIMITED_RANGE else f"range {squares}"


def explosive_text(weapon: Weapon) -> str:
    """A grenade or a missile, with its own roll ahead of its reminder."""
    return f"{aimed_text(weapon)}. {weapon.reminder}".strip()


def model_title(profile: Profile) -> str:
    return f"{profile.name} (estimate)" if profile.estimate else profile.name


def stat_cells(profile: Profile) -> tuple[str, str, str, str]:
    """A model's speed, reaction, armour and close combat, as a force card writes them."""
    speed = f"{profile.speed} U" if profile.unmanoeuvrable else str(profile.speed)
    armour = f"{profile.exposed}/{profile.in_cover}"
    return speed, str(profile.reaction), armour, close_combat_text(profile)


def close_combat_text(profile: Profile) -> str:
    return f"{profile.close_combat} P" if profile.parry else str(profile.close_combat)


def attacks_line(profile: Profile) -> str:
    shots = (f"{weapon.title}: {weapon_line(weapon)}" for weapon in profile.weapons)
    parries = ", parries" if profile.parry else ""
    return "; ".join((*shots, f"close combat {profile.close_combat}{parries}"))


def profile_line(profile: Profile) -> str:
    speed = f"Speed {profile.speed}{', unmanoeuvrable' if profile.unmanoeuvrable else ''}"
    armour = f"Armour {profile.exposed}"
    if profile.in_cover != profile.exposed:
        armour += f" ({profile.in_cover} in cover)"
    return f"{speed} · Reaction {profile.reaction} · {armour}; {attacks_line(profile)}"


def model_in_words(profile: Profile) -> str:
    """All of a model's values but its weapons, with no letter that needs a key."""
    speed = f"Speed {profile.speed}{' (unmanoeuvrable)' if profile.unmanoeuvrable else ''}"
    cover = f" ({profile.in_cover} in cover)" if profile.in_cover != profile.exposed else ""
    melee = f"Close combat {profile.close_combat}{' (parries)' if profile.parry else ''}"
    points = (f"{name} {n}" for name, n in (("Fate", profile.fate), ("Psi", profile.psi)) if n)
    armour = f"Armour {profile.exposed}{cover}"
    return " · ".join((speed, f"Reaction {profile.reaction}", armour, melee, *points))


def muster_line(profiles: Iterable[Profile]) -> str:
    """Models counted by name: "Space Marine Sergeant, 3 × Space Marine"."""
    return ", ".join(times(n, name) for name, n in Counter(p.name for p in profiles).items())


def reminders(profiles: Iterable[Profile], always_who: bool = False) -> dict[str, str]:
    """The special rules that these models and their weapons bring, by name.

    Each says who has it, unless all do. With `always_who` it says so then too.
    """
    distinct = list(dict.fromkeys(profiles))
    rules = [
        (name, text, [p for p in distinct if trait in p.traits])
        for trait, (name, text) in TRAIT_REMINDERS.items()
    ]
    rules += (
        ("Fate point", _FATE, [p for p in distinct if p.fate]),
        ("Psi point", _PSI, [p for p in distinct if p.psi]),
    )
    for title, text in {w.title: w.reminder for p in distinct for w in p.weapons}.items():
        if text:
            armed = [p for p in distinct if any(w.title == title for w in p.weapons)]
            rules.append((title, text, armed))
    found: dict[str, str] = {}
    if leaders := [f"{p.name} {signed(p.command)}" for p in distinct if p.command]:
        found["Extra actions roll"] = f"{', '.join(leaders)}."
    return found | {
        name: text + bearers_remark(distinct, bearing, always_who)
        for name, text, bearing in rules
        if bearing
    }


def bearers_remark(profiles: Sequence[Profile], bearing: Sequence[Profile], always: bool) -> str:
    """A remark in brackets that names `bearing`. Unless `always`, none if all have it."""
    names = {profile: profile.name for profile in profiles}
    return who_has(names, {*bearing}) if always or len({*bearing}) < len(names) else ""
