"""The kinds of entry, each with its description and the suggested price of a home-made card."""

from crusade_manager.core.catalogue import Catalogue, Kind
from crusade_manager.core.words import counted
from crusade_manager.games.asc import wording
from crusade_manager.games.asc.assault.components import BoxLimit, ExplorationCard
from crusade_manager.games.asc.entries import (
    SIDE_NAMES,
    TABLE_NAMES,
    Armament,
    AssaultSize,
    Brood,
    Faction,
    ForceCard,
    Model,
    Object,
    Weapon,
)
from crusade_manager.games.asc.loadout import loadout_of
from crusade_manager.games.asc.profiles import Profile, profile_from, profile_of

BLIP_COST = 40


def _worth(profile: Profile) -> int:
    """A model's worth in points, weighted to bring the printed cards within 20 of their prices."""
    shots = [roll.strength for w in profile.weapons for roll in (w.snap, w.aimed) if roll]
    body = 3 * profile.exposed + profile.speed + profile.reaction - 22
    attacks = 2 * profile.close_combat.strength + max([*shots, 0]) + (2 if profile.parry else 0)
    return max(10, body + attacks + 2 * profile.command + 3 * profile.fate + profile.psi // 2)


def suggested_cost(catalogue: Catalogue, card: ForceCard) -> int:
    """The worth of its default models, to the nearest ten."""
    if card.role == "random-blip":
        return BLIP_COST
    return (sum(map(_worth, loadout_of(catalogue, card).profiles)) + 5) // 10 * 10


def describe_card(catalogue: Catalogue, card: ForceCard) -> str:
    if card.role == "random-blip":
        return "One of the 16 lettered blips, drawn at random"
    profiles = loadout_of(catalogue, card).profiles
    if (models := wording.muster_line(profiles)) != card.name:
        return models
    return ", ".join(["One model", *(weapon.title for weapon in profiles[0].weapons)])


def describe_brood(catalogue: Catalogue, brood: Brood) -> str:
    profiles = [profile_of(catalogue, model) for model in brood.models]
    lines = dict.fromkeys(map(wording.profile_line, profiles))
    return f"{wording.muster_line(profiles)}: {' / '.join(lines)}"


def describe_size(_: Catalogue, size: AssaultSize) -> str:
    return (
        f"{size.marines} points of Marines against {size.tyranids} of Tyranids"
        f" · {TABLE_NAMES[size.reinforcements]} reinforcements"
        f" · {size.victory_level} Victory Points to win"
    )


def _describe_model(catalogue: Catalogue, model: Model) -> str:
    return wording.profile_line(profile_from(catalogue, model))


def _describe_faction(_: Catalogue, faction: Faction) -> str:
    return f"Plays as the {SIDE_NAMES[faction.side]}"


def _describe_weapon(_: Catalogue, weapon: Weapon) -> str:
    return wording.weapon_line(weapon)


def _describe_object(_: Catalogue, target: Object) -> str:
    return f"Armour {target.armour}"


def _describe_box(_: Catalogue, box: BoxLimit) -> str:
    return f"Holds {counted(box.holds, 'counter')}"


KINDS = (
    Kind("faction", "Faction", "Factions", Faction, slot="faction", describe=_describe_faction),
    Kind(
        "card",
        "Force card",
        "Force cards",
        ForceCard,
        slot="type",
        suggest_cost=suggested_cost,
        describe=describe_card,
    ),
    Kind(
        "brood",
        "Tyranid brood",
        "Tyranid broods",
        Brood,
        slot="options",
        always=True,
        describe=describe_brood,
        repeats=True,
    ),
    Kind("model", "Model", "Models", Model, describe=_describe_model, part_of_type=True),
    Kind("weapon", "Ranged attack", "Ranged attacks", Weapon, describe=_describe_weapon),
    Kind("armament", "Weapon choice", "Weapon choices", Armament, slot="gear"),
    Kind("object", "Door or objective", "Doors and objectives", Object, describe=_describe_object),
    Kind(
        "assault", "Assault size", "Assault sizes", AssaultSize, always=True, describe=describe_size
    ),
    Kind(
        "exploration",
        "Exploration card",
        "Exploration cards",
        ExplorationCard,
        describe=lambda _, card: f"{counted(card.count, 'card')} in the deck",
    ),
    Kind("box", "Strategic box", "Strategic boxes", BoxLimit, describe=_describe_box),
)
