"""How files name entries, and how text that plain writing would garble is quoted."""

import re
import tomllib
from copy import copy
from functools import lru_cache

from crusade_manager.core.catalogue import COPIED, EXTRA, Catalogue, Entry, Slot
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import UNIT_SLOTS, ArmyList, change_unit, renumbered
from crusade_manager.core.packs import Tables, read_entries
from crusade_manager.exchange.toml_text import toml_value

QUOTED = r'(?<!\\)"(?:[^"\\\n]|\\.)*+"'


def naming_catalogue(edition: Edition, carried: Tables, faction: str = "") -> Catalogue:
    """The catalogue for a file's names: what it carries wins over a namesake in a player's pack.

    In a list of an extra `faction` or of the player's own, its types win over other factions', so
    that the Imperial Guard's "Guardsman" is its own, and so is that of a copy of it.
    """
    catalogue = edition.catalogue
    if carried:
        entries = read_entries(catalogue.kinds, carried)
        ordered = [*edition.built_in, *entries, *catalogue, *entries]
        catalogue = Catalogue(catalogue.kinds, ordered, extra_names=catalogue.extra_names)
    return _favouring(edition, catalogue, faction) if is_added(edition, faction) else catalogue


def is_added(edition: Edition, faction: str) -> bool:
    """Whether a faction is one that the app or the player has added to the rulebook's."""
    return faction.startswith(EXTRA) or (faction != "" and faction not in edition.built_in)


@lru_cache(maxsize=32)
def _favouring(edition: Edition, catalogue: Catalogue, faction: str) -> Catalogue:
    """The catalogue in which a name means the player's own type, or else the faction's.

    A type that was copied along with its faction keeps to that copy's lists.
    """
    types = catalogue.in_slot("type")
    players = [troop for troop in types if troop.id not in edition.built_in]
    factions = [troop for troop in types if faction in edition.rules.factions_of(troop)]
    favoured = (
        [troop for troop in players if troop in factions],
        [troop for troop in players if not troop.id.startswith(COPIED)],
        factions,
    )
    return Catalogue(
        catalogue.kinds, catalogue, favoured=favoured, extra_names=catalogue.extra_names
    )


@lru_cache(maxsize=8)
def without_extra_names(edition: Edition) -> Edition:
    """The edition in which only the rulebook's and the player's entries are found by name."""
    if not any(entry.is_extra for entry in edition.catalogue):
        return edition
    narrowed = copy(edition)
    narrowed.catalogue = Catalogue(edition.rules.kinds, edition.catalogue, extra_names=False)
    return narrowed


def for_export(army: ArmyList, edition: Edition) -> tuple[ArmyList, Catalogue]:
    """The list as a file holds it, and the catalogue in which the file's names are found."""
    if named := [unit for unit in army.every_unit if unit.item_names]:
        # A name that is left over from an item given up must not need an entry that is not carried.
        known = {entry.id for entry in (*edition.built_in, *edition.needed(army))}
        for unit in named:
            names = {i: name for i, name in unit.item_names.items() if i in known}
            army = change_unit(army, unit.key, item_names=names)
    army = renumbered(edition.packed(army))
    return army, naming_catalogue(edition, army.carried, army.faction)


def look_up(catalogue: Catalogue, name: str, *slots: Slot) -> Entry | None:
    """The entry with this very id or else with this name, so that an id is never shadowed."""
    return catalogue.with_id(name, *slots) or catalogue.find(name, *slots)


def find_type(catalogue: Catalogue, name: str) -> Entry | None:
    return look_up(catalogue, name, "type")


def find_item(catalogue: Catalogue, name: str) -> Entry | None:
    """The gear, power or ability with this name."""
    return look_up(catalogue, name, *UNIT_SLOTS)


def item_kind(catalogue: Catalogue, name: str) -> str:
    """The key of an item's kind. An unknown item is most often a weapon."""
    entry = find_item(catalogue, name)
    return catalogue.kind_of(entry).key if entry else "weapon"


def resolved(catalogue: Catalogue, name: str, *slots: Slot) -> Entry:
    """The entry that `look_up` finds. An unknown name is refused with the nearest matches."""
    return look_up(catalogue, name, *slots) or catalogue.resolve(name, *slots)


def spelling(catalogue: Catalogue, entry_id: str, *slots: Slot) -> str:
    """What to write so that `look_up` gives this entry back."""
    entry = catalogue[entry_id]
    return entry.name if look_up(catalogue, entry.name, *slots) is entry else entry_id


def quoted_if_odd(text: str) -> str:
    """`text` as it is, or in quotes if it has outer spaces or unprintables."""
    return text if text.isprintable() and text == unquoted(text) else toml_value(text)


def unquoted(text: str) -> str:
    """The text without the quotes and escapes that `quoted_if_odd` adds."""
    text = text.strip()
    if not re.fullmatch(QUOTED, text):
        return text
    try:
        return str(tomllib.loads(f"text = {text}")["text"])
    except tomllib.TOMLDecodeError:
        return text[1:-1]
