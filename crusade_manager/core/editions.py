"""A game together with the entries that this player has for it."""

from collections.abc import Callable, Iterable, Iterator, Mapping

import msgspec
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.errors import Refusal
from crusade_manager.core.game import Game
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.names import names_match, unknown
from crusade_manager.core.packs import Tables, read_entries, write_entries
from crusade_manager.core.prices import PricedList


class Edition:
    """One game with its catalogue.

    `built_in` is the catalogue as it ships, and `catalogue` has the player's packs over it.
    """

    def __init__(self, game: Game, built_in: Catalogue, own: Iterable[Entry] = ()) -> None:
        self.game = game
        self.rules = game.lists()
        self.built_in = built_in
        self.catalogue = built_in.extended(own)
        self._extended: dict[bytes, Catalogue] = {}

    def extended(self, entries: Iterable[Entry]) -> "Edition":
        """This edition as it would be with `entries` in the player's packs."""
        edition = Edition(self.game, self.built_in)
        edition.catalogue = self.catalogue.extended(entries)
        return edition

    def catalogue_for(self, army: ArmyList) -> Catalogue:
        """The catalogue with the entries that the list carries."""
        if not army.carried:
            return self.catalogue
        key = msgspec.json.encode(army.carried)
        if key not in self._extended:
            carried = read_entries(self.rules.kinds, army.carried)
            self._extended[key] = self.catalogue.extended(carried)
        return self._extended[key]

    def with_entries(self, army: ArmyList, *kept: Tables) -> ArmyList:
        """The list with its own copy of each of these entries that its catalogue lacks."""
        catalogue = self.catalogue_for(army)
        lacking = {
            table["id"]: (kind, table)
            for tables_by_kind in kept
            for kind, tables in tables_by_kind.items()
            for table in tables
            if table["id"] not in catalogue
        }
        carried = dict(army.carried)
        for kind, table in lacking.values():
            carried[kind] = [*carried.get(kind, ()), table]
        return replace(army, carried=carried) if lacking else army

    def price(self, army: ArmyList) -> PricedList:
        return self.rules.price(self.catalogue_for(army), army)

    def check_size(self, army: ArmyList) -> None:
        """Refuse a list with too many figures. Call it before work that is done for each one."""
        if problem := self.price(army).too_many_figures:
            raise Refusal(problem.message, army.name)

    def needed(self, army: ArmyList) -> list[Entry]:
        """Every entry that the list names or depends on."""
        catalogue = self.catalogue_for(army)
        ids = [*army.named_ids()]
        ids += (e.id for k in self.rules.kinds if k.always for e in catalogue.all(k.record))
        ids += self.rules.implied(catalogue)
        ids += (i for unit in army.every_unit for i in self.profile_ids(catalogue, unit))
        return catalogue.closure(ids)

    def unit_ids(self, catalogue: Catalogue, unit: Unit) -> Iterator[str]:
        """The ids that a unit names, in its slots or in its own values."""
        yield from (unit.type, *unit.item_ids)
        yield from self.profile_ids(catalogue, unit)

    def profile_ids(self, catalogue: Catalogue, unit: Unit) -> Iterator[str]:
        """The ids that a unit's own values refer to."""
        for field in self.rules.profile_fields(catalogue[unit.type]):
            value = unit.profile.get(field.key)
            if field.about.refers and value:
                yield from value if isinstance(value, tuple) else [str(value)]

    def packed(self, army: ArmyList) -> ArmyList:
        """The list carrying just what it needs to mean the same without the player's packs."""
        own = [entry for entry in self.needed(army) if not _has(self.built_in, entry)]
        return replace(army, carried=write_entries(self.rules.kinds, own))

    def unpacked(self, army: ArmyList) -> ArmyList:
        """The list without the carried entries that this catalogue has already."""
        carried = read_entries(self.rules.kinds, army.carried)
        own = [entry for entry in carried if not _has(self.catalogue, entry)]
        return replace(army, carried=write_entries(self.rules.kinds, own))


def _has(catalogue: Catalogue, entry: Entry) -> bool:
    return entry.id in catalogue and catalogue[entry.id] == entry


class Editions:
    """Each game's edition, by the game's id. One is loaded when it is first asked for."""

    def __init__(self, games: Mapping[str, Game], load: Callable[[Game], Edition]) -> None:
        self.games = games
        self._load = load
        self._loaded: dict[str, Edition] = {}

    def __getitem__(self, game: str) -> Edition:
        if game not in self._loaded:
            self._loaded[game] = self._load(self.games[game])
        return self._loaded[game]

    def __iter__(self) -> Iterator[Edition]:
        return (self[game] for game in self.games)

    def named(self, name: str) -> Edition:
        return self[find_game(self.games, name).id]


def find_game(games: Mapping[str, Game], name: str) -> Game:
    """The game with this id or name, however it is spelled."""
    spellings = {spelling: game.id for game in games.values() for spelling in (game.id, game.name)}
    for spelling, game in spellings.items():
        if names_match(spelling, name):
            return games[game]
    raise Refusal(unknown("game", name, spellings))
