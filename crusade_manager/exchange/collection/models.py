"""What one row of a collection says that its miniature is in one game."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import at
from crusade_manager.core.lists import MAX_ITEMS, Unit
from crusade_manager.core.miniatures import CountsAs, counts_as_unit
from crusade_manager.core.names import names_match, nearest
from crusade_manager.core.packs import Tables
from crusade_manager.core.type_names import types_named, types_within, with_faction
from crusade_manager.core.words import first_few, listed, times
from crusade_manager.exchange.collection.writing import portable_catalogue
from crusade_manager.exchange.naming import find_item, look_up
from crusade_manager.exchange.own_files.list_file import equipped, read_profile
from crusade_manager.exchange.readings import UnitRow

_MOST_NAMED = 4


class ModelReading(Struct, frozen=True):
    """A row's type and gear, as far as they could be matched."""

    counts_as: CountsAs | None
    doubts: tuple[str, ...] = ()
    unmatched: tuple[str, ...] = ()
    """The items that it does not have, since they or its type are unknown."""


class NameLookup(Struct, frozen=True, dict=True):
    """Where the names in one row are looked up."""

    edition: Edition
    own: Tables = {}
    """The home-made entries that the row carries."""
    faction: str = ""
    """As it was written."""
    exported: bool = False
    """The app wrote the row, so a name means first what it would in any library."""

    @cached_property
    def catalogues(self) -> list[Catalogue]:
        """The catalogues in the order in which they are tried. The last has every entry."""
        present = CountsAs(Unit(type=""), self.own).catalogue(self.edition)
        return [portable_catalogue(self.edition, self.own), present] if self.exported else [present]

    @property
    def has_unknown_faction(self) -> bool:
        return bool(self.faction) and not look_up(self.catalogues[-1], self.faction, "faction")

    def types(self, name: str) -> list[Entry]:
        """The types that a name may mean."""
        for catalogue in self.catalogues:
            faction = look_up(catalogue, self.faction, "faction") if self.faction else None
            if found := types_named(self.edition, catalogue, name, faction.id if faction else ""):
                return found
        return []

    def likely_types(self, name: str) -> list[Entry]:
        """The types that a name may mean, or else those that some of its words do."""
        found = self.types(name)
        if not found and (within := types_within(self.edition, name)):
            beside = types_within(self.edition, f"{self.faction} {name}")
            return [troop for troop in beside if troop in within]
        return found


def read_model(lookup: NameLookup, row: UnitRow) -> ModelReading:
    """The type and gear in a row. Whatever is unknown or could be several things is remarked on."""
    edition, catalogues, name = lookup.edition, lookup.catalogues, row.type.text
    catalogue, found = catalogues[-1], lookup.likely_types(name) if name else []
    if len(found) != 1:
        doubts = (_no_type(lookup, name, found),) if name else ()
        return ModelReading(None, doubts, tuple(times(item.count, item.text) for item in row.items))
    (troop,), entries, unknown, said = found, [], [], []
    is_loose = lookup.has_unknown_faction and not names_match(troop.name, name)
    if is_loose or not lookup.types(name):
        said.append(f'Took "{name[:60]}" as {with_faction(edition, catalogue, troop)}.')
    for item in row.items:
        if entry := next(filter(None, (find_item(c, item.text) for c in catalogues)), None):
            with at(item.text):
                entries += [entry] * fields.whole_number(item.count, 0, MAX_ITEMS)
        else:
            unknown.append(times(item.count, item.text))
    if unknown:
        names = listed((f'"{item[:60]}"' for item in unknown), "or")
        said.append(f"{edition.game.name} has no {names}. That is kept in the notes.")
    with at("profile"):
        profile = read_profile(row.profile, edition.rules.profile_fields(troop), catalogue)
    unit = replace(equipped(Unit(type=troop.id), entries, catalogue), profile=profile)
    return ModelReading(counts_as_unit(edition, catalogue, unit), tuple(said), tuple(unknown))


def _no_type(lookup: NameLookup, name: str, found: list[Entry]) -> str:
    """A sentence on why a name gives no type, and what to do about it."""
    edition, catalogue = lookup.edition, lookup.catalogues[-1]
    if found:
        names = first_few([with_faction(edition, catalogue, troop) for troop in found], _MOST_NAMED)
        advice = "Give its army in a Faction column, or choose on the shelf."
        return f'"{name[:60]}" could be {listed(names, "or")}. {advice}'
    close = nearest(name, catalogue.spellings("type").items())[:2]
    hint = f"Did you mean {listed(close, 'or')}?" if close else "Choose one on the shelf."
    return f'"{name[:60]}" is no type in {edition.game.name}. {hint}'
