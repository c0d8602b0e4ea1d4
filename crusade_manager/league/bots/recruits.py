"""The figures that a bot may add to a list, and the one that it takes next."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.prices import PricedList
from crusade_manager.core.recruiting import Recruit
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.state import Side

FEW_FIGURES = 5
"""With fewer than this, a bot wants numbers before quality."""
_USUAL_LIMIT = 200


class Kit(Struct, frozen=True):
    """A figure that a bot could take, with about what it costs."""

    unit: Unit
    price: int
    had: int = 0
    """How many of its type the side has had, or 0 for a kit that is new to the side."""


def faction_recruits(context: LeagueContext, side: Side) -> tuple[Recruit, ...]:
    """The armed figures that a random list of a side's faction and creed draws on."""
    army = side.army
    return _faction_recruits(context.edition, context.catalogue(army), army.faction, army.options)


@lru_cache(maxsize=64)
def _faction_recruits(
    edition: Edition, catalogue: Catalogue, faction: str, options: tuple[str, ...]
) -> tuple[Recruit, ...]:
    blank = replace(edition.rules.new_list(catalogue, "", faction), limit=_USUAL_LIMIT)
    try:
        starts = edition.rules.list_starts(catalogue, blank, Random(0))
    except Refusal:
        return ()
    start = max(starts, key=lambda start: {*start.army.options} == {*options}, default=None)
    return start.recruits if start else ()


def followers(context: LeagueContext, side: Side) -> list[Kit]:
    """Each kit that a side's followers have had, and then its faction's usual ones.

    Left out are Strange Allies, vehicles, and the type of the Leader with whom it joined.
    """
    leading = side.figure(side.founder).enlisted.unit.type if side.founder else ""
    own = [figure.enlisted for figure in side.figures if figure.key != side.founder]
    own = [each for each in own if not (each.ally or each.vehicle)]
    types = Counter(each.unit.type for each in own)
    kits: list[Kit] = []
    for each in own:
        unit = each.unit.kit
        if all(unit != kit.unit for kit in kits):
            kits.append(Kit(unit, each.own_points, types[unit.type]))
    usual = (r for r in faction_recruits(context, side) if r.weight and not r.usual)
    return [*kits, *(Kit(r.unit, r.price) for r in usual if r.unit.type != leading)]


def adds_problems(before: PricedList, after: PricedList) -> bool:
    """Whether a changed list breaks a rule that it did not, apart from its limit."""
    known = {(problem.code, problem.unit) for problem in before.findings}
    return any(not p.note and (p.code, p.unit) not in known for p in after.findings)


def with_unit(army: ArmyList, unit: Unit, first_key: int = 0) -> ArmyList:
    """The list with one more unit, whose key is at least `first_key`."""
    return replace(army, units=(*army.units, replace(unit, key=max(army.next_key(), first_key))))


def next_recruit(
    context: LeagueContext, army: ArmyList, kits: Sequence[Kit], points: int, first_key: int = 0
) -> tuple[ArmyList, int] | None:
    """The list with the legal recruit that it most needs for these points, and what that costs.

    That is one of the type that it is shortest of, against what it has had, so the dead are
    replaced in kind. A list of few figures passes over any that would leave it too poor to fill up.
    """
    affordable = [kit for kit in kits if 0 < kit.price <= points]
    if not affordable:
        return None
    present, worn = Counter(unit.type for unit in army.units), [unit.kit for unit in army.units]
    cheapest = min(kit.price for kit in affordable)
    dearest = max(points - cheapest * max(FEW_FIGURES - len(army.units) - 1, 0), cheapest)

    def need(kit: Kit) -> tuple[float, ...]:
        alike = worn.count(kit.unit.kit)
        shortage = kit.had / (present[kit.unit.type] + 1)
        return -max(kit.price, dearest), shortage, -alike, kit.price

    before = context.edition.price(army)
    for kit in sorted(affordable, key=need, reverse=True):
        larger = with_unit(army, kit.unit, first_key)
        after = context.edition.price(larger)
        if 0 < after.total - before.total <= points and not adds_problems(before, after):
            return larger, after.total - before.total
    return None
