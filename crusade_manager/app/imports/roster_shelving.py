"""A roster's models as miniatures, told apart from those that the shelf has already."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.miniatures.store import from_unit
from crusade_manager.core.editions import Edition
from crusade_manager.core.miniatures import Miniature
from crusade_manager.core.names import keys_of
from crusade_manager.core.words import times
from crusade_manager.exchange.readings import UnitRow
from crusade_manager.exchange.review.drafts import Draft


class RosterMiniatures(Struct, frozen=True):
    """The miniatures of one unit of a roster."""

    miniature: Miniature
    """All of them, whether they are owned or not."""
    stands_in: bool
    owned: dict[str, int]
    """How many of them each record on the shelf accounts for, by its id."""

    @property
    def missing(self) -> int:
        """How many of them the shelf lacks."""
        return self.miniature.count - sum(self.owned.values())


def roster_miniatures(
    draft: Draft, edition: Edition, shelf: Mapping[str, Miniature]
) -> list[RosterMiniatures]:
    """Each unit's miniatures, with those on the shelf that are the same. None is counted twice.

    One is the same if it came from a model that was worded alike, however it has been changed
    since, or else if it has the same name, type and gear.
    """
    units = []
    for unit in draft.army.units:
        line = draft.lines[unit.key - 1]
        miniature = from_unit(edition, draft.army, unit)
        miniature = replace(
            miniature,
            notes=unit.notes,
            in_roster=_wording(line.row),
            roster_faction=draft.army.faction,
        )
        units.append(RosterMiniatures(miniature, line.stands_in, {}))
    spare = Counter({key: miniature.count for key, miniature in shelf.items()})
    _find_owned(units, shelf, spare, lambda miniature: miniature.in_roster)
    _find_owned(units, shelf, spare, lambda miniature: _kit(miniature, edition.game.id))
    return units


def _find_owned(
    units: list[RosterMiniatures],
    shelf: Mapping[str, Miniature],
    spare: Counter[str],
    likeness: Callable[[Miniature], Hashable],
) -> None:
    """Move from `spare` to each unit's `owned` the miniatures that share its likeness."""
    alike: dict[Hashable, list[str]] = {}
    for key, miniature in shelf.items():
        alike.setdefault(likeness(miniature), []).append(key)
    for unit in units:
        for key in alike.get(likeness(unit.miniature), ()):
            if count := min(unit.missing, spare[key]):
                unit.owned[key] = count
                spare[key] -= count


def _wording(row: UnitRow) -> str:
    """A model and its gear in the roster's words, which no choice in the review changes."""
    gear = sorted(times(item.count, item.text) for item in row.items if item.gear)
    return ", ".join([row.source, *gear])


def _kit(miniature: Miniature, game: str) -> Hashable:
    counts_as = miniature.counts_as.get(game)
    kit = (counts_as.model.type, *sorted(counts_as.model.gear)) if counts_as else ()
    return keys_of(miniature.name)[0], kit
