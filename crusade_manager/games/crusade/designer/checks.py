"""What both games ask of a model. Each message reads on from the model's name."""

from collections.abc import Iterator
from typing import Any

from crusade_manager.core.prices import Problem
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.designer.entries import BaseTroop, Faction, Gear
from crusade_manager.games.crusade.designer.loadout import HANDLESS_HELD, Loadout

AnyLoadout = Loadout[Any, Any]


def is_foreign(faction: Faction, entry: BaseTroop | Gear) -> bool:
    """Whether a type or an item is for other factions only."""
    if faction.open or entry.id in faction.gear:
        return False
    return bool(entry.factions) and faction.id not in entry.factions


def troop_problem(faction: Faction, troop: BaseTroop) -> Problem | None:
    """Why this faction may not recruit this type."""
    if troop.summoned:
        return Problem("summoned", "cannot be recruited: it only appears during a battle.")
    if is_foreign(faction, troop):
        return Problem("faction", f"is not a troop type of {faction.name}.")
    return None


def gear_problem(faction: Faction, loadout: AnyLoadout, item: Gear) -> Problem | None:
    """Why this model may not have this item, whatever else it carries."""
    if "stupid" in loadout.rules:
        return Problem("stupid", f"is Stupid, so it cannot use the {item.name}.")
    if item.hands and "animal" in loadout.rules:
        return Problem("animal", f"is an Animal, and the {item.name} needs hands.")
    if item.hands > loadout.troop.hands:
        has = counted(loadout.troop.hands, "hand") if loadout.troop.hands else "no hands"
        return Problem("hands", f"has {has}, and the {item.name} needs {item.hands}.")
    if is_foreign(faction, item):
        return Problem("foreign-gear", f"cannot have the {item.name} in {faction.name}.")
    return None


def findings(faction: Faction, loadout: AnyLoadout) -> Iterator[Problem]:
    """All that is wrong with one model, or worth a note."""
    troop = loadout.troop
    for fault in loadout.faults:
        yield Problem("profile", f"has a value that is ignored: {fault}")
    of_gear = (gear_problem(faction, loadout, item) for item in loadout.gear)
    yield from filter(None, dict.fromkeys((troop_problem(faction, troop), *of_gear)))
    carried = sum(item.hands for item in loadout.gear)
    if carried > 2 * troop.hands > 0:
        room = f"it can hold {troop.hands} and stow {troop.hands} more"
        yield Problem("overloaded", f"its gear takes {carried} hands, but {room}.")
    handless, most = sum(not weapon.hands for weapon in loadout.weapons), 2 * HANDLESS_HELD
    if handless > most:
        message = f"carries {handless} weapons that take no hand: the most is {most}."
        yield Problem("overloaded", message)
    if loadout.cards and not troop.psy:
        yield Problem("not-a-psyker", "has psy cards but no psy level.")
    elif len(loadout.cards) > troop.psy:
        held = counted(len(loadout.cards), "psy card")
        yield Problem("too-many-cards", f"names {held}: the most is one for each psy level.")
    yield from _idle_abilities(loadout)
    if loadout.price is not None:
        yield Problem("price-set", "has a price set by hand: tell your opponent.", note=True)


def _idle_abilities(loadout: AnyLoadout) -> Iterator[Problem]:
    """A note for each ability that the model has paid for and cannot use."""
    uses = [weapon.use for weapon in loadout.weapons]
    bombs = [w for w in loadout.weapons if w.template == "circle" and w.use != "melee"]
    psyker = (loadout.troop.psy > 0, "a psy level")
    needs = {
        "two-fisted": (uses == ["pistol", "pistol"], "two pistols and no other weapon"),
        "snap-fire": ("pistol" in uses, "a pistol"),
        "detonate": (bool(bombs), "a ranged weapon with a circle template"),
        "mind-blast": psyker,
        "mind-lance": psyker,
        "psychic-hood": psyker,
    }
    for ability in loadout.abilities:
        met, need = needs.get(ability.rule, (True, ""))
        if not met:
            yield Problem("idle-ability", f"needs {need} to use {ability.name}.", note=True)
