"""A list frozen for a battle, and the catalogue that it then needs no pack for."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from crusade_manager.battle.setup import SIDE_FORMAT, Side
from crusade_manager.core.catalogue import Catalogue, Kind
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.packs import built_in_catalogue, read_entries, write_entries


def frozen_side(edition: Edition, army: ArmyList, name: str = "") -> Side:
    """A list as a side, carrying every entry that it needs. Refuses one that is too large."""
    army = army.without_bench()
    edition.check_size(army)
    carried = write_entries(edition.rules.kinds, edition.needed(army))
    return Side(name or army.name, replace(army, carried=carried), SIDE_FORMAT)


def catalogue_of(side: Side, kinds: tuple[Kind, ...]) -> Catalogue:
    """The built-in entries, with the side's own over them. The same object for equal entries."""
    return _catalogue(side.army.game, kinds, msgspec.json.encode(side.army.carried))


@lru_cache(maxsize=32)
def _catalogue(game: str, kinds: tuple[Kind, ...], carried: bytes) -> Catalogue:
    entries = read_entries(kinds, msgspec.json.decode(carried))
    return built_in_catalogue(game, kinds).extended(entries)
