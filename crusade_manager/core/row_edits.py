"""Edits to the rows of a list: adding one more, and moving or duplicating several at once."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from crusade_manager.core.bench import bench_units
from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import MAX_COUNT, ArmyList, Unit, add_unit, change_unit, check_units


def add_to_group(edition: Edition, army: ArmyList, unit: Unit) -> tuple[ArmyList, int]:
    """The list with `unit` added, and the key of the row that holds it.

    It joins the last unnamed row that is just like it, unless that leads or is a vehicle.
    """
    for row in reversed(army.units):
        alike = not row.name and replace(row, key=unit.key, count=unit.count) == unit
        if alike and row.count + unit.count <= MAX_COUNT and _may_be_group(edition, army, row):
            return change_unit(army, row.key, count=row.count + unit.count), row.key
    return add_unit(army, unit), army.next_key()


def _may_be_group(edition: Edition, army: ArmyList, unit: Unit) -> bool:
    if unit.count > 1:
        return True
    leads = edition.rules.unit_form(edition.catalogue_for(army), army, unit).leads
    return not leads and edition.price(army).units[army.position(unit.key)].figures > 0


def shift_units(army: ArmyList, keys: Collection[int], step: int) -> ArmyList:
    """Move units one place up, with a `step` of -1, or down. None crosses to or from the bench."""

    def shifted(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        rows = list(units[::-step])
        for place in range(1, len(rows)):
            if rows[place].key in keys and rows[place - 1].key not in keys:
                rows[place - 1], rows[place] = rows[place], rows[place - 1]
        return tuple(rows[::-step])

    return replace(army, units=shifted(army.units), bench=shifted(army.bench))


def move_units(army: ArmyList, keys: Collection[int], before: int | None) -> ArmyList:
    """Gather units before the one with the key `before`, or last. None crosses the bench."""

    def gathered(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        place = next((n for n, unit in enumerate(units) if unit.key == before), len(units))
        above = (unit for unit in units[:place] if unit.key not in keys)
        below = (unit for unit in units[place:] if unit.key not in keys)
        return (*above, *(unit for unit in units if unit.key in keys), *below)

    return replace(army, units=gathered(army.units), bench=gathered(army.bench))


def insert_units(army: ArmyList, units: Sequence[Unit], after: Collection[int] = ()) -> ArmyList:
    """Add units under new keys, after the last of the rows `after`, or else at the end.

    A rider whose carrier is among them rides in the new one.
    """
    check_units(len(army.every_unit) + len(units))
    keys = {unit.key: key for key, unit in enumerate(units, army.next_key())}
    new = (replace(u, key=keys[u.key], aboard=keys.get(u.aboard, u.aboard)) for u in units)
    places = (place for place, unit in enumerate(army.units, 1) if unit.key in after)
    place = max(places, default=len(army.units))
    return replace(army, units=(*army.units[:place], *new, *army.units[place:]))


def duplicate_units(army: ArmyList, keys: Collection[int]) -> ArmyList:
    """Put nameless copies after some units. The copy of a benched one is benched."""
    chosen = [unit for unit in army.every_unit if unit.key in keys]
    copies = [replace(u, name="", members=(), leader=False, career=NO_CAREER) for u in chosen]
    benched = {key for key, u in enumerate(chosen, army.next_key()) if army.is_benched(u.key)}
    return bench_units(insert_units(army, copies, keys), benched)
