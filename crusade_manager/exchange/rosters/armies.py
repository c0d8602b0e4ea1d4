"""The faction that a roster's army is, and the types and gear that are that faction's."""

import re
from collections.abc import Iterator
from functools import lru_cache

from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.editions import Edition
from crusade_manager.exchange.naming import naming_catalogue
from crusade_manager.exchange.rosters.models import RosterModel
from crusade_manager.exchange.rosters.words import is_keyword, names_like, phrases_in

_PARTS = re.compile(r" [-–] |[,:()]")


class Army:
    """What a roster's names are matched within: one faction or, with none, the whole game."""

    def __init__(self, edition: Edition, faction: str) -> None:
        self.edition, self.faction = edition, faction
        self.catalogue = naming_catalogue(edition, {}, faction)
        self.types = [troop for troop in self.catalogue.in_slot("type") if self._has(troop)]
        """Its own types, and those that are open to all."""
        own = [troop.id for troop in self.types if edition.rules.factions_of(troop)]
        self.gear = self._referred_to([faction, *own]) if faction else set()
        """The ids in its armoury, and of the gear that is kept for some of its types."""
        self._gear_of: dict[str, set[str]] = {}

    def _has(self, troop: Entry) -> bool:
        factions = self.edition.rules.factions_of(troop)
        if not self.faction:
            return not troop.is_extra
        return not factions or self.faction in factions

    def _referred_to(self, ids: list[str]) -> set[str]:
        return {entry.id for entry in self.catalogue.closure(ids)}

    def gear_of(self, troop: Entry) -> set[str]:
        """The ids of the gear that one type may carry."""
        if troop.id not in self._gear_of:
            self._gear_of[troop.id] = self._referred_to([troop.id]) & self.gear
        return self._gear_of[troop.id]

    def types_like(self, phrase: str) -> list[Entry]:
        """Its types that the whole of `phrase` names or resembles, best first."""
        names = (phrase, *names_like(phrase, "type"))
        found = (troop for name in names for troop in self.catalogue.find_all(name, "type"))
        return [troop for troop in found if self._has(troop)]

    def players_type(self, name: str) -> Entry | None:
        """The player's own type of this name, which wins over the app's within its army."""
        troop = self.type_named(name)
        return None if troop is None or troop.id in self.edition.built_in else troop

    def type_named(self, name: str) -> Entry | None:
        """Its type that has this name or alias."""
        return next(filter(self._has, self.catalogue.find_all(name, "type")), None)


@lru_cache(maxsize=32)
def army_of(edition: Edition, faction: str) -> Army:
    """The army of the faction with this id, or of the whole game for ""."""
    return Army(edition, faction)


def faction_categories(model: RosterModel) -> list[str]:
    """What a model's categories such as "Faction: Orks" name."""
    categories = (*model.categories, *model.unit_categories)
    return [name.partition(":")[2] for name in categories if name.lower().startswith("faction:")]


def faction_of(model: RosterModel, catalogue: Catalogue) -> str:
    """The id of the faction that a model's force names, or else its categories. "" if none do."""
    return faction_named(model.army, catalogue) or faction_named(
        ",".join(faction_categories(model)), catalogue
    )


@lru_cache(maxsize=256)
def faction_named(army: str, catalogue: Catalogue) -> str:
    """The id of the faction in a name such as "Aeldari - Drukhari", or "" if it has none.

    A word as vague as "Imperium" or "Guard" counts last, and only where it stands alone.
    """
    parts = [part.strip() for part in _PARTS.split(army) if part.strip()]
    phrases = [*parts, *(phrase for part in parts for phrase in phrases_in(part))]
    clear = [phrase for phrase in phrases if not is_keyword(phrase, "vague army")]
    found = (f for phrase in (*clear, *reversed(parts)) for f in _factions_like(phrase, catalogue))
    return next((faction.id for faction in found), "")


def _factions_like(phrase: str, catalogue: Catalogue) -> Iterator[Entry]:
    for name in (phrase, *names_like(phrase, "faction")):
        yield from catalogue.find_all(name, "faction")
