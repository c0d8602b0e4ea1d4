"""A change of roster in words: its title, and a line for each figure with what that costs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.prices import summary_of
from crusade_manager.core.words import counted, listed
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import RosterChanged
from crusade_manager.league.growth_facts import LedgerLine
from crusade_manager.league.state import Side

_MOST_NAMED = 2


class CostLine(NamedTuple):
    """One part of a change of roster. A refund has a negative cost."""

    text: str
    cost: int = 0


def title(side: Side, fact: RosterChanged) -> str:
    """What a change does, as in "The Quiet Hand recruits Kade and re-equips 3 figures"."""
    pairs = [(side.figure(e.unit.key).enlisted.unit, e.unit) for e in fact.changed]
    deeds = [
        f"{verb} {_named(names)}"
        for verb, names in (
            ("recruits", [recruit.name for recruit in fact.recruited]),
            ("dismisses", [side.figure(key).name for key in fact.dismissed]),
            ("re-equips", [new.name for old, new in pairs if old.kit != new.kit]),
            ("renames", [old.name for old, new in pairs if old.name != new.name]),
        )
        if names
    ]
    if fact.leader:
        deeds.append(f"gives the lead to {_name_after(side, fact, fact.leader)}")
    return f"{side.name} {listed(deeds) or 'changes its roster'}"


def _named(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "figure")


def _name_after(side: Side, fact: RosterChanged, key: int) -> str:
    new = (e.name for e in (*fact.recruited, *fact.changed) if e.unit.key == key)
    return next(new, "") or side.figure(key).name


def cost_lines(
    context: LeagueContext, side: Side, old: ArmyList, new: ArmyList, fact: RosterChanged
) -> list[CostLine]:
    """All that a change does. The costs add up to its bill or, without one, to its price."""
    before, after = (context.edition.price(army) for army in (old, new))
    total = -fact.bill.total if fact.bill else after.total - before.total
    costs: Counter[int] = Counter()
    if fact.bill and side.has_played:
        for line in fact.bill.lines:
            costs[line.figure] -= line.points
    else:
        costs.update({unit.key: unit.each for unit in after.units})
        costs.subtract({unit.key: unit.each for unit in before.units})
    lines: list[CostLine] = []
    for recruit in fact.recruited:
        key = recruit.unit.key
        off = [CostLine(x.reason, -x.points) for x in discounts(fact) if x.figure == key]
        price = costs[key] - sum(line.cost for line in off)
        lines += (CostLine(f"Recruits {recruit.name_and_type}", price), *off)
    told = figure_changes(context.catalogue(new), side, fact)
    lines += (CostLine(text, costs[key]) for key, text in told.items())
    if fact.leader:
        lines.append(CostLine(f"{_name_after(side, fact, fact.leader)} leads"))
    if fact.order:
        lines.append(CostLine("The figures are in a new order"))
    if fact.bill:
        for words, items in (("Put in", fact.bill.stashed), ("Free from", fact.bill.unstashed)):
            if items:
                lines.append(CostLine(f"{words} the stash: {listed(i.name for i in items)}"))
    rest = total - sum(line.cost for line in lines)
    if rest or (old.faction, old.options, old.notes) != (new.faction, new.options, new.notes):
        lines.append(CostLine("The side's own options and notes", rest))
    return lines


def discounts(fact: RosterChanged) -> list[LedgerLine]:
    """The lines of a change's bill that take something off the price of a recruit."""
    recruits = {recruit.unit.key for recruit in fact.recruited}
    lines = fact.bill.lines if fact.bill else ()
    return [line for line in lines if line.figure in recruits and line.points > 0]


def with_told(catalogue: Catalogue, side: Side, fact: RosterChanged) -> RosterChanged:
    """The change with its `figure_changes`, which the chronicle tells."""
    return replace(fact, told=tuple(figure_changes(catalogue, side, fact).values()))


def figure_changes(catalogue: Catalogue, side: Side, fact: RosterChanged) -> dict[int, str]:
    """What happens to each figure that is changed or dismissed, by its key."""
    told = {}
    for changed in fact.changed:
        old = side.figure(changed.unit.key).enlisted
        told[old.unit.key] = f"{old.name} {'; '.join(_edits(catalogue, old.unit, changed.unit))}"
    return told | {key: f"{side.figure(key).name} is dismissed" for key in fact.dismissed}


def _edits(catalogue: Catalogue, old: Unit, new: Unit) -> Iterator[str]:
    had, has = (Counter(unit.item_ids) for unit in (old, new))
    if old.name != new.name:
        yield f"is now called {new.name.strip() or catalogue[new.type].name}"
    for verb, ids in (("takes", has - had), ("gives up", had - has)):
        if ids:
            yield f"{verb} {summary_of(catalogue[entry] for entry in ids.elements())}"
    if (old.type, old.profile) != (new.type, new.profile):
        yield "has a new profile"
    if (old.aboard, old.crew) != (new.aboard, new.crew):
        yield "goes aboard" if new.aboard else "goes on foot"
    if had == has and old.item_names != new.item_names:
        yield "has new names for its gear"
    if old.notes != new.notes:
        yield "has new notes"
    if old.kit != new.kit and had == has and old.profile == new.profile:
        yield "has its gear in a new order"
