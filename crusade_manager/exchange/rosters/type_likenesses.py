"""The type that a model in another game's roster resembles, or the one that stands in for it."""

from collections.abc import Iterable, Iterator

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.names import names_match
from crusade_manager.exchange.rosters.armies import Army, faction_categories, faction_named
from crusade_manager.exchange.rosters.models import RosterModel
from crusade_manager.exchange.rosters.words import (
    has_keyword,
    is_keyword,
    names_like,
    phrases_in,
    without_loadout,
    without_qualifier,
)


def type_like(model: RosterModel, army: Army, at_home: bool) -> Entry | None:
    """The type that a model resembles within an army, or None if none does.

    It is `at_home` unless the player has chosen that army in place of the roster's.
    """
    name = without_loadout(model.name)
    if own := army.players_type(name):
        return own
    if any(has_keyword(text, "unlike") for text in (model.name, model.unit)):
        return None
    if _is_vehicle(model):
        found = _only(army, _types_in((name, without_loadout(model.unit)), army), vehicles=True)
    else:
        found = _only(army, _figures_like(model, army, at_home), vehicles=False)
    troop = next(found, None)
    return troop and (army.players_type(troop.name) or troop)


def stand_in_for(model: RosterModel, army: Army) -> Entry:
    """The type that holds a model's place: a vehicle, a leader or one of the rank and file."""
    found = [*_named_by_army(model, army), *army.types_like("any model"), *army.types]
    if _is_vehicle(model):
        found = [*army.types_like("any vehicle"), *found]
    elif smaller := _smaller_kin(model, army):
        found = smaller
    elif _is_character(model):
        found = [*army.types_like("any character"), *found]
    else:
        found.sort(key=lambda troop: not army.edition.rules.factions_of(troop))
    return found[0] if found else army.catalogue.in_slot("type")[0]


def _smaller_kin(model: RosterModel, army: Army) -> list[Entry]:
    """The types in the name of a model that is too large for them, such as a giant battlesuit."""
    name = without_qualifier(model.name)
    return list(_only(army, _types_in([name], army), vehicles=False)) if _is_outsized(model) else []


def _figures_like(model: RosterModel, army: Army, at_home: bool) -> Iterator[Entry]:
    """The types that a figure resembles, best first.

    They are told by its name, its unit's, its categories and last of all its army's.
    """
    name = without_loadout(model.name)
    texts = (without_qualifier(model.name), model.unit, *model.categories)
    is_alien = has_keyword(model.army, "alien")
    if is_alien:
        is_unlike = not (at_home and army.faction)
    else:
        is_unlike = any(has_keyword(text, "creature") for text in texts)
    if is_unlike or _is_outsized(model):
        yield from army.types_like(name)
        yield from _namesakes(name, army, at_home)
        return
    yield from _types_named(model, army)
    yield from _namesakes(name, army, at_home)
    yield from _types_in([without_qualifier(model.unit)], army)
    yield from _in_categories(model, army)
    if not is_alien and not _is_character(model):
        yield from _named_by_army(model, army)


def _types_named(model: RosterModel, army: Army) -> Iterator[Entry]:
    """The types in a model's name. A rank gives way to a speciality, in its name or its unit's.

    So a "Terminator Sergeant" is a Terminator, and a "Tactical Marine Sergeant" a Sergeant.
    """
    name = without_qualifier(model.name)
    phrases = [p for p in (without_loadout(model.name), *phrases_in(name)) if army.types_like(p)]
    if phrases and is_keyword(phrases[0], "rank"):
        plain = army.types_like("any model")
        others = (p for text in (name, without_qualifier(model.unit)) for p in phrases_in(text))
        found = (t for p in others if not is_keyword(p, "rank") for t in army.types_like(p)[:1])
        if (speciality := next(found, None)) and speciality not in plain:
            yield speciality
    for phrase in phrases:
        yield from army.types_like(phrase)


def _types_in(texts: Iterable[str], army: Army) -> Iterator[Entry]:
    phrases = (phrase for text in texts for phrase in (text, *phrases_in(text)))
    return (troop for phrase in phrases for troop in army.types_like(phrase))


def _namesakes(name: str, army: Army, at_home: bool) -> list[Entry]:
    """Any faction's types with this very name, such as a Servitor among Space Marines."""
    found = army.catalogue.find_all(name, "type") if at_home else ()
    return [troop for troop in found if names_match(troop.name, name)]


def _in_categories(model: RosterModel, army: Army) -> Iterator[Entry]:
    """The types that its categories name, as a named character's do. A faction's name is none."""
    for category in (*model.categories, *model.unit_categories) if army.faction else ():
        name = category.rpartition(":")[2]
        if not is_keyword(name, "vague category") and not faction_named(name, army.catalogue):
            yield from army.types_like(name)


def _named_by_army(model: RosterModel, army: Army) -> list[Entry]:
    """The types of an army's rank and file. Aliases, such as "Agent", say too little of an army."""
    found = (
        troop
        for text in (model.army, *faction_categories(model))
        for phrase in phrases_in(text)
        for troop in army.types_like(phrase)
        if names_like(phrase, "type") or names_match(phrase, troop.name)
    )
    return list(_only(army, found, vehicles=False))


def _only(army: Army, types: Iterable[Entry], vehicles: bool) -> Iterator[Entry]:
    """Only the vehicles among these types, or only the others."""
    return (t for t in types if (army.catalogue.kind_of(t).key == "vehicle") == vehicles)


def _is_outsized(model: RosterModel) -> bool:
    texts = (without_qualifier(model.name), *model.categories)
    return any(has_keyword(text, "outsized") for text in texts)


def _is_character(model: RosterModel) -> bool:
    """Whether it is a character, and not several figures in a character's unit."""
    categories = (*model.categories, *model.unit_categories)
    return model.count == 1 and any(has_keyword(name, "character") for name in categories)


def _is_vehicle(model: RosterModel) -> bool:
    """Whether it is a vehicle, by its categories or its unit's, or else by its name and gear."""
    for categories in (model.categories, model.unit_categories):
        if any(has_keyword(category, "vehicle category") for category in categories):
            return True
        if any(has_keyword(category, "figure category") for category in categories):
            return False
    name = without_qualifier(model.name)
    texts = (name, *model.categories, *model.unit_categories)
    return any(has_keyword(text, "vehicle") for text in texts) or any(
        has_keyword(upgrade.text, "vehicle gear") for upgrade in model.upgrades
    )
