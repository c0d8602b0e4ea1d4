"""The bench: units that stay in a list but count for nothing.

They are kept in `ArmyList.bench`, so whatever reads `ArmyList.units` never meets them.
"""

from collections.abc import Collection

from msgspec.structs import replace

from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList, Unit, with_riders_checked
from crusade_manager.core.prices import PricedUnit


def bench_units(army: ArmyList, keys: Collection[int]) -> ArmyList:
    """Put units on the bench. A rider who is parted from its carrier is left on foot."""
    going = (unit for unit in army.units if unit.key in keys)
    staying = tuple(unit for unit in army.units if unit.key not in keys)
    return with_riders_checked(replace(army, units=staying, bench=(*army.bench, *going)))


def recall_units(army: ArmyList, keys: Collection[int]) -> ArmyList:
    """Bring units back from the bench. A former Leader leads again, unless another is marked."""
    units = list(army.units)
    for unit in army.bench:
        if unit.key in keys:
            leads = unit.leader and not any(other.leader for other in units)
            units.append(replace(unit, leader=leads))
    staying = tuple(unit for unit in army.bench if unit.key not in keys)
    return with_riders_checked(replace(army, units=tuple(units), bench=staying))


def priced_bench(edition: Edition, army: ArmyList) -> tuple[PricedUnit, ...]:
    """Each benched unit, priced as it would be back in the list, but with no badges and no lead."""
    if not army.bench:
        return ()
    everyone = edition.price(recall_units(army, {unit.key for unit in army.bench}))
    return tuple(
        replace(unit, badges=(), leads=False) for unit in everyone.units[len(army.units) :]
    )


def every_priced_unit(edition: Edition, army: ArmyList) -> list[tuple[Unit, PricedUnit]]:
    """Each of `army.every_unit` with its price, for the files that hold a list whole."""
    prices = (*edition.price(army).units, *priced_bench(edition, army))
    return list(zip(army.every_unit, prices, strict=True))
