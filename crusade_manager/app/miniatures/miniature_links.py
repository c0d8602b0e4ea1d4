"""Miniatures in a list: adding one as it is modelled, and noting where the two differ."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from crusade_manager.app.lists.store import SavedList, edited_document
from crusade_manager.app.miniatures.game_shelf import (
    caption,
    game_shelf,
    in_game,
    solo_list,
    with_lost_entries,
)
from crusade_manager.app.miniatures.store import (
    MINIATURE,
    from_unit,
    miniature_document,
    miniature_of,
    miniature_with_id,
    shelf,
)
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList, Unit, add_unit, change_unit
from crusade_manager.core.miniatures import Miniature, with_model
from crusade_manager.core.options import Offer
from crusade_manager.core.prices import PricedList, PricedUnit, Problem, summary_of
from crusade_manager.core.words import counted

SECTION = "On your shelf"
_BADGES = {
    "not-as-modelled": "Not as modelled",
    "not-owned": "Too few owned",
    "miniature-gone": "No miniature",
}


def add_miniature(
    edition: Edition,
    army: ArmyList,
    miniature_id: str,
    miniature: Miniature,
    count: int = 1,
    model: Unit | None = None,
) -> ArmyList:
    """Add a figure that is linked to the miniature, and has its gear and powers or `model`'s."""
    army = with_lost_entries(edition, army, [miniature])
    unit = _figure(army.game, edition.catalogue_for(army), miniature_id, miniature)
    return add_unit(
        army, replace(model or unit, name=unit.name, count=count, miniature=miniature_id)
    )


def _figure(game: str, catalogue: Catalogue, miniature_id: str, miniature: Miniature) -> Unit:
    """The unit that a miniature stands for. It takes the name of one that is one of a kind."""
    model = miniature.counts_as[game].model
    plain = catalogue[model.type].name
    name = miniature.name if miniature.count == 1 and miniature.name != plain else ""
    return replace(model, name=name, miniature=miniature_id)


def shelf_offers(workspace: Workspace, edition: Edition, army: ArmyList) -> tuple[Offer, ...]:
    """The miniatures of the list's faction, and then of none, priced as they would be in it.

    A vehicle that came in a roster goes with that roster's figures.
    """
    owned = game_shelf(workspace.editions, shelf(workspace), army.game, army.faction)
    blank = with_lost_entries(edition, replace(army, units=(), bench=()), owned.values())
    catalogue, used = edition.catalogue_for(blank), in_use(army)
    setting = msgspec.json.encode(replace(blank, name="", notes="", limit=0))
    homes = {
        k: edition.rules.factions_of(catalogue[m.model.type]) for k, m in owned.items() if m.model
    }
    own = [key for key in homes if army.faction in homes[key]]
    rosters = {"", army.faction, *(owned[key].roster_faction for key in own)}
    free = (key for key in homes if not homes[key] and owned[key].roster_faction in rosters)
    offers = []
    for key in (*own, *free):
        miniature = owned[key]
        unit = _figure(army.game, catalogue, key, miniature)
        priced = _priced_in(edition, setting, msgspec.json.encode(miniature.model))
        left = miniature.count - used[key]
        stock = f"{left} of {miniature.count} left" if left > 0 else "All in the list"
        if not miniature.count:
            stock = "Too few for one"
        offers.append(
            Offer(
                unit=unit,
                name=miniature.name or priced.type_name,
                aliases=(priced.type_name, *catalogue[unit.type].aliases),
                section=SECTION,
                price=priced.each,
                detail=f"{stock} · {caption(workspace.editions, miniature)}",
                estimate=priced.estimate,
            )
        )
    return tuple(offers)


@lru_cache(maxsize=8192)
def _priced_in(edition: Edition, blank: bytes, model: bytes) -> PricedUnit:
    """A model's price in an empty list. Both come as JSON, since neither can be hashed."""
    army = msgspec.json.decode(blank, type=ArmyList)
    return edition.price(add_unit(army, msgspec.json.decode(model, type=Unit))).units[0]


def with_new_figures_entries(workspace: Workspace, saved: SavedList, army: ArmyList) -> ArmyList:
    """An edit of a saved list, carrying the lost entries that its new figures' miniatures need."""
    had = {unit.key for unit in saved.army.every_unit}
    found = (miniature_of(workspace, unit) for unit in army.every_unit if unit.key not in had)
    return with_lost_entries(saved.edition, army, filter(None, found))


def link(workspace: Workspace, saved: SavedList, unit: Unit, miniature_id: str) -> None:
    """Have a miniature stand for a unit, in one step.

    One that has no type in this game counts as that unit from now on.
    """
    army = change_unit(saved.army, unit.key, miniature=miniature_id)
    documents = [edited_document(workspace, saved, army)]
    miniature = miniature_with_id(workspace, miniature_id)
    if miniature and army.game not in miniature.counts_as:
        typed = with_model(miniature, saved.edition, saved.catalogue, unit)
        documents.append(miniature_document(typed, miniature_id))
    workspace.commit("Link a miniature" if miniature_id else "Unlink a miniature", documents)


def shelve(workspace: Workspace, saved: SavedList, units: Sequence[Unit]) -> list[Miniature]:
    """Put some of a list's figures on the shelf and link them, in one step."""
    army, added, documents = saved.army, [], []
    for unit in units:
        added.append(from_unit(saved.edition, army, unit))
        documents.append(miniature_document(added[-1]))
        army = change_unit(army, unit.key, miniature=documents[-1].id)
    what = added[0].name if len(added) == 1 else counted(len(added), "miniature")
    documents.append(edited_document(workspace, saved, army))
    workspace.commit(f"Add {what} to the shelf", documents)
    return added


def priced_with_shelf_notes(workspace: Workspace, edition: Edition, army: ArmyList) -> PricedList:
    """The list priced, with `shelf_notes` among its findings and as badges on its units."""
    priced, notes = edition.price(army), tuple(shelf_notes(workspace, edition, army))
    badges: dict[int, tuple[str, ...]] = {}
    for note in notes:
        badges[note.unit] = (*badges.get(note.unit, ()), _BADGES[note.code])
    units = tuple(replace(u, badges=u.badges + badges.get(u.key, ())) for u in priced.units)
    return replace(priced, units=units, findings=priced.findings + notes)


def in_use(army: ArmyList) -> Counter[str]:
    """How many of each miniature the list takes, by the miniature's id."""
    used: Counter[str] = Counter()
    for unit in army.units:
        if unit.miniature:
            used[unit.miniature] += unit.count
    return used


def shelf_notes(workspace: Workspace, edition: Edition, army: ArmyList) -> Iterator[Problem]:
    """The notes on where a list and the shelf disagree. They make no list illegal."""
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
        miniature = in_game(workspace.editions, miniature, army.game)
        if difference := gear_difference(edition, army, unit, miniature):
            yield Problem("not-as-modelled", f"{name}: {difference}", unit.key, True)
        if last[unit.miniature] is unit and used[unit.miniature] > miniature.count:
            message = f"The list uses {used[unit.miniature]} of {miniature.name}"
            yield Problem("not-owned", f"{message}, and you own {miniature.count}.", unit.key, True)


def gear_difference(edition: Edition, army: ArmyList, unit: Unit, miniature: Miniature) -> str:
    """How the unit's gear differs from what is modelled. Powers and abilities do not show."""
    if army.game not in miniature.counts_as:
        return ""
    model = miniature.counts_as[army.game].model
    if (unit.type, sorted(unit.gear)) == (model.type, sorted(model.gear)):
        return ""
    alone = solo_list(edition, miniature)
    has, shows = _gear(edition, army, unit), _gear(edition, alone, alone.units[-1])
    extra = _names(edition.catalogue_for(army), has - shows)
    missing = _names(edition.catalogue_for(alone), shows - has)
    if extra and missing:
        return f"has {extra}, where the miniature has {missing}."
    if extra:
        return f"has {extra}, which the miniature lacks."
    return missing and f"lacks the miniature's {missing}."


def _gear(edition: Edition, army: ArmyList, unit: Unit) -> Counter[str]:
    """A unit's gear, counted. It includes defaults, so that naming a default is no difference."""
    form = edition.rules.unit_form(edition.catalogue_for(army), army, unit)
    groups = (group for group in form.groups if group.slot == "gear")
    return Counter(unit.gear) | Counter({o.id: o.count for g in groups for o in g.options})


def _names(catalogue: Catalogue, gear: Counter[str]) -> str:
    return summary_of(catalogue[entry] for entry in gear.elements())
