"""What a player will not have changed: figures to keep, and miniatures that they do not own."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.miniatures import Miniature

Look = tuple[str, tuple[str, ...]]
"""A unit's type and gear, which are what a miniature shows."""


def look_of(unit: Unit) -> Look:
    return unit.type, tuple(sorted(unit.gear))


class SwapLimits(Struct, frozen=True):
    """The limits of a search for changes."""

    kept: frozenset[int] = frozenset()
    """The keys of the units that stay as they are. More like them may be added."""
    owned: Mapping[str, Miniature] | None = None
    """The shelf in the list's game, if nothing else may be fielded but what is in the list."""

    def objection(self, army: ArmyList, changed: ArmyList) -> str:
        """Why a change to a list is not allowed, or "" if it is."""
        after = {unit.key: unit for unit in changed.units}
        for unit in (unit for unit in army.units if unit.key in self.kept):
            new = after.get(unit.key)
            if not new or new.count < unit.count or replace(new, count=unit.count) != unit:
                return "It changes a figure that you are keeping"
        if self.owned is not None and _looks(changed) - self._stock(army):
            return "It needs a miniature that you do not own"
        return ""

    def spares(self, edition: Edition, army: ArmyList) -> Iterator[tuple[Unit, str, int]]:
        """Each owned miniature that the list could still field: its unit, its name and how many."""
        left, catalogue = self._stock(army) - _looks(army), edition.catalogue_for(army)
        for key, model, miniature in self._models():
            known = all(i in catalogue for i in (model.type, *model.item_ids))
            if known and (count := left.pop(look_of(model), 0)):
                name = miniature.name or catalogue[model.type].name
                yield replace(model, count=1, leader=False, miniature=key), name, count

    def linked(self, army: ArmyList, changed: ArmyList) -> ArmyList:
        """The changed list, in which each unit with a new look has an owned miniature of that."""
        before = {unit.key: look_of(unit) for unit in army.units}
        used = Counter(unit.miniature for unit in changed.units for _ in range(unit.count))
        units = []
        for unit in changed.units:
            if before.get(unit.key) != look_of(unit) and self.owned is not None:
                used[unit.miniature] -= unit.count
                free = (
                    key
                    for key, model, miniature in self._models()
                    if look_of(model) == look_of(unit) and miniature.count - used[key] >= unit.count
                )
                unit = replace(unit, miniature=next(free, ""))
                used[unit.miniature] += unit.count
            units.append(unit)
        return replace(changed, units=tuple(units))

    def _models(self) -> Iterator[tuple[str, Unit, Miniature]]:
        return ((key, m.model, m) for key, m in (self.owned or {}).items() if m.model)

    def _stock(self, army: ArmyList) -> Counter[Look]:
        """How many of each look can be fielded. What the list has already counts as owned."""
        stock: Counter[Look] = Counter()
        for key, model, miniature in self._models():
            proxies = (u for u in army.units if u.miniature == key and look_of(u) != look_of(model))
            stock[look_of(model)] += miniature.count - sum(unit.count for unit in proxies)
        return stock | _looks(army)


NO_LIMITS = SwapLimits()


def _looks(army: ArmyList) -> Counter[Look]:
    return Counter(look_of(unit) for unit in army.units for _ in range(unit.count))
