"""Miniatures in a list: adding one as it is modelled, and flagging where the two differ."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crusade_manager.app.miniatures import MINIATURE, Miniature, miniature_of
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList, Unit, add_unit
from crusade_manager.core.prices import PricedUnit, Problem, summary_of


def carrying(edition: Edition, army: ArmyList, miniatures: Iterable[Miniature]) -> ArmyList:
    """The list with its own copy of each entry that the miniatures need and no pack has now."""
    catalogue = edition.catalogue_for(army)
    lost = {
        table["id"]: (kind, table)
        for miniature in miniatures
        for kind, tables in miniature.own.items()
        for table in tables
        if table["id"] not in catalogue
    }
    carried = dict(army.carried)
    for kind, table in lost.values():
        carried[kind] = [*carried.get(kind, ()), table]
    return replace(army, carried=carried) if lost else army


def add_miniature(
    edition: Edition, army: ArmyList, miniature_id: str, miniature: Miniature, count: int = 1
) -> ArmyList:
    """Add a figure that is equipped as the miniature is, and linked to it."""
    assert miniature.model is not None
    army = carrying(edition, army, [miniature])
    plain = edition.catalogue_for(army)[miniature.model.type].name
    name = miniature.name if miniature.count == 1 and miniature.name != plain else ""
    return add_unit(army, replace(miniature.model, name=name, count=count, miniature=miniature_id))


def stand(edition: Edition, miniature: Miniature) -> ArmyList:
    """A list of the miniature alone, in its type's own faction, by which to price and edit it."""
    assert miniature.model is not None
    bare = ArmyList(game=edition.game.id, name="", faction="", limit=0)
    army = carrying(edition, bare, [miniature])
    catalogue = edition.catalogue_for(army)
    factions = edition.rules.factions_of(catalogue[miniature.model.type])
    faction = factions[0] if factions else catalogue.in_slot("faction")[0].id
    army = replace(edition.rules.new_list(catalogue, miniature.name, faction), carried=army.carried)
    return add_unit(army, miniature.model)


def priced_alone(edition: Edition, miniature: Miniature) -> PricedUnit:
    return edition.price(stand(edition, miniature)).units[-1]


def in_use(army: ArmyList) -> Counter[str]:
    """How many of each miniature the list takes, by the miniature's id."""
    used: Counter[str] = Counter()
    for unit in army.units:
        if unit.miniature:
            used[unit.miniature] += unit.count
    return used


def shelf_flags(workspace: Workspace, edition: Edition, army: ArmyList) -> tuple[Problem, ...]:
    """Where a list and the shelf disagree. These are notes: they make no list illegal."""
    return tuple(_flags(workspace, edition, army))


def _flags(workspace: Workspace, edition: Edition, army: ArmyList) -> Iterator[Problem]:
    used, catalogue = in_use(army), edition.catalogue_for(army)
    last = {unit.miniature: unit for unit in army.units}
    for unit in army.units:
        if not unit.miniature:
            continue
        name = unit.name or catalogue[unit.type].name
        miniature = miniature_of(workspace, unit)
        if miniature is None:
            # An id that the library has never had comes from another player's file.
            if workspace.document(MINIATURE, unit.miniature):
                yield Problem(
                    "miniature-gone", f"{name}: its miniature is in the bin.", unit.key, True
                )
            continue
        if difference := gear_difference(edition, army, unit, miniature):
            yield Problem("not-as-modelled", f"{name}: {difference}", unit.key, True)
        if last[unit.miniature] is unit and used[unit.miniature] > miniature.count:
            message = f"The list uses {used[unit.miniature]} of {miniature.name}"
            yield Problem("not-owned", f"{message}, and you own {miniature.count}.", unit.key, True)


def gear_difference(edition: Edition, army: ArmyList, unit: Unit, miniature: Miniature) -> str:
    """How the unit's gear differs from what is modelled. Powers and abilities do not show."""
    model = miniature.model
    if model is None or miniature.game != army.game:
        return ""
    if (unit.type, sorted(unit.gear)) == (model.type, sorted(model.gear)):
        return ""
    alone = stand(edition, miniature)
    has, shows = _gear(edition, army, unit), _gear(edition, alone, alone.units[-1])
    extra = _names(edition.catalogue_for(army), has - shows)
    missing = _names(edition.catalogue_for(alone), shows - has)
    if extra and missing:
        return f"has {extra}, where the miniature has {missing}."
    if extra:
        return f"has {extra}, which the miniature lacks."
    return missing and f"lacks the miniature's {missing}."


def _gear(edition: Edition, army: ArmyList, unit: Unit) -> Counter[str]:
    """Counts what the unit has by default too, so that naming a default is no difference."""
    form = edition.rules.unit_form(edition.catalogue_for(army), army, unit)
    groups = (group for group in form.groups if group.slot == "gear")
    return Counter(unit.gear) | Counter({o.id: o.count for g in groups for o in g.options})


def _names(catalogue: Catalogue, gear: Counter[str]) -> str:
    return summary_of(catalogue[entry] for entry in gear.elements())
