"""What a side and its figures cost. Every price that a league stores is the builder's."""

from msgspec.structs import replace

from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.lists import ArmyList
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Enlisted, Prices
from crusade_manager.league.state import Side


def prices_of(context: LeagueContext, army: ArmyList) -> Prices:
    """Today's prices of a list and of each of its units, which are single figures."""
    traits, priced = context.traits(army), context.edition.price(army)
    figures = tuple(
        Enlisted(
            unit=replace(unit, leader=False, career=NO_CAREER),
            type_name=cost.type_name,
            points=cost.each - sum(mark.points for mark in unit.career.marks),
            shared=traits[unit.key].shared,
            vehicle=not cost.figures,
            ally=traits[unit.key].ally,
        )
        for unit, cost in zip(army.units, priced.units, strict=True)
    )
    own = sum(cost.each - traits[cost.key].shared for cost in priced.units)
    return Prices(shared=priced.total - own, figures=figures)


def price_changes(side: Side, prices: Prices) -> Prices | None:
    """Those of these prices that differ from the ones that a side holds, if any do."""
    held = {key: figure.enlisted for key, figure in side.living.items()}
    changed = tuple(
        new
        for new in prices.figures
        if (old := held.get(new.unit.key)) and old.unit == new.unit and old != new
    )
    return replace(prices, figures=changed) if changed or prices.shared != side.shared else None
