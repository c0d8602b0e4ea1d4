"""A faction's armoury, which both its own form and the forms of its gear add to."""

from msgspec.structs import replace

from crusade_manager.app.rules import entries
from crusade_manager.core.catalogue import Catalogue, Entry

ARMOURY = "gear"
"""The key of the gear on a faction's own form."""


def has_armoury(catalogue: Catalogue, entry: Entry) -> bool:
    """Whether an entry is a faction, in a game whose factions list their gear."""
    return catalogue.kind_of(entry).slot == "faction" and hasattr(entry, ARMOURY)


def given_gear(catalogue: Catalogue, faction: Entry) -> tuple[str, ...]:
    """The ids of the gear whose own form gives it to this faction, or to every one."""
    return tuple(
        gear.id
        for gear in catalogue.in_slot("gear")
        if getattr(gear, "open_to_all", False)
        or faction.id in entries.factions_named(catalogue, gear)
    )


def armoury_of(catalogue: Catalogue, faction: Entry) -> tuple[str, ...]:
    """The ids of all the gear in a faction's armoury, whichever form puts it there."""
    return tuple(dict.fromkeys((*getattr(faction, ARMOURY, ()), *given_gear(catalogue, faction))))


def with_armoury(faction: Entry, gear: tuple[str, ...]) -> Entry:
    """The faction with this gear on its own form, if its game's factions list any."""
    if not hasattr(faction, ARMOURY):
        return faction
    return replace(faction, **{ARMOURY: tuple(dict.fromkeys(gear))})
