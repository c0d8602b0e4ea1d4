"""Entries that are made while a list is open. Each is stored in one step with the list's change."""

from msgspec.structs import replace

from crusade_manager.app.lists.store import SavedList, edited_document
from crusade_manager.app.rules import entries, home_made
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.catalogue import Entry
from crusade_manager.core.fields import fields_of
from crusade_manager.core.lists import ArmyList, Unit, add_unit, change_unit


def new_weapon(saved: SavedList, key: int, name: str) -> Entry:
    """A weapon that a unit may carry. It starts as any that has this name in another faction."""
    catalogue = saved.catalogue
    namesake = catalogue.find(name, "gear")
    is_weapon = namesake and catalogue.kind_of(namesake) == home_made.weapon_kind(catalogue)
    like = namesake.id if namesake and is_weapon else ""
    weapon = home_made.new_weapon(catalogue, name, saved.army.faction, like)
    # A figure from another faction may have to draw on that faction's armoury.
    homes = saved.edition.rules.factions_of(catalogue[saved.army.unit(key).type])
    if homes and saved.army.faction not in homes:
        (field,) = entries.faction_fields(catalogue, catalogue.kind_of(weapon))
        return replace(weapon, **{field.key: (saved.army.faction, homes[0])})
    return weapon


def add_weapon(workspace: Workspace, saved: SavedList, key: int, weapon: Entry) -> None:
    """Store a new weapon, and give it to the unit with this key."""
    gear = (*saved.army.unit(key).gear, weapon.id)
    _store(workspace, saved, weapon, change_unit(saved.army, key, gear=gear))


def add_type(workspace: Workspace, saved: SavedList, troop: Entry) -> None:
    """Store a new troop type, and add one of it to the list."""
    catalogue = saved.catalogue.extended([troop])
    offers = saved.edition.rules.offers(catalogue, saved.army)
    unit = next(offer.unit for offer in offers if offer.unit.type == troop.id)
    _store(workspace, saved, troop, add_unit(saved.army, unit))


def save_as_type(workspace: Workspace, saved: SavedList, key: int, name: str) -> Entry:
    """Store a unit's own design as a type of the list's faction, and make the unit one of them.

    The type arrives with the unit's gear, and the unit's stats and price stay as they were.
    """
    unit, catalogue = saved.army.unit(key), saved.catalogue
    troop = home_made.new_type(catalogue, name, saved.army.faction, unit.type)
    own = {field.key for field in fields_of(type(troop))}
    values = dict(saved.edition.rules.unit_form(catalogue, saved.army, unit).profile)
    values |= {"custom": False, "gear": unit.gear}
    if "abilities" in own:
        values["abilities"] = (*getattr(troop, "abilities", ()), *unit.abilities)
    troop = replace(troop, **{k: value for k, value in values.items() if k in own})
    abilities = () if "abilities" in own else unit.abilities
    typed = replace(unit, type=troop.id, profile={}, abilities=abilities)
    troop = entries.at_suggested_cost(catalogue, troop)
    was = _price(saved, troop, unit)
    if _price(saved, troop, typed) != was:  # The player had set its price.
        troop = replace(troop, **{entries.COST: 0})
        troop = replace(troop, **{entries.COST: max(was - _price(saved, troop, typed), 0)})
    if _price(saved, troop, typed) != was:  # That price is less than its gear's.
        typed = replace(typed, profile={k: v for k, v in unit.profile.items() if k not in own})
    changes = {"type": troop.id, "profile": typed.profile, "abilities": abilities}
    _store(workspace, saved, troop, change_unit(saved.army, key, **changes))
    return troop


def _price(saved: SavedList, troop: Entry, unit: Unit) -> int:
    alone = replace(saved.army, units=(unit,))
    return saved.edition.rules.price(saved.catalogue.extended([troop]), alone).units[0].each


def _store(workspace: Workspace, saved: SavedList, entry: Entry, army: ArmyList) -> None:
    """Store an entry, with any that it needs and only the list has, and the list as `army`."""
    needed = saved.catalogue.extended([entry]).closure([entry.id])
    home_made.store(
        workspace,
        army.game,
        entry,
        [each for each in needed if each is not entry and each.id not in saved.edition.catalogue],
        lambda edition: [edited_document(workspace, saved, army, edition)],
    )
