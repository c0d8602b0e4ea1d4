"""The list file: a list as plain tables that name entries as the rulebooks do, and as TOML."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.bench import bench_units
from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.fields import Field, Value
from crusade_manager.core.item_names import with_item_name
from crusade_manager.core.lists import (
    MAX_COUNT,
    MAX_ITEMS,
    MAX_LIMIT,
    MAX_MEMBERS,
    UNIT_SLOTS,
    ArmyList,
    Unit,
    check_units,
)
from crusade_manager.core.names import names_match, spelled_alike, unknown
from crusade_manager.core.packs import Tables, read_entries, write_entries
from crusade_manager.core.words import listed
from crusade_manager.exchange.files import parse_toml
from crusade_manager.exchange.naming import (
    find_item,
    for_export,
    look_up,
    naming_catalogue,
    resolved,
    spelling,
)
from crusade_manager.exchange.toml_text import toml_text

FORMAT = 1
UNTITLED = "Untitled list"
_LIST_KEYS = ("format", "game", "name", "faction", "limit", "options", "notes", "unit", "custom")
_UNIT_TEXTS = ("name", "notes", "miniature")
_UNIT_FLAGS = ("leader", "crew", "benched")
_UNIT_KEYS = (
    "type", "count", "members", "profile", "item_names", "aboard",
    *_UNIT_FLAGS, *UNIT_SLOTS, *_UNIT_TEXTS,
)  # fmt: skip


def list_from_toml(text: str, editions: Editions, untitled: str = UNTITLED) -> ArmyList:
    check_units(text.count("\n[[unit]]"))  # Parsing so many would be slow.
    return list_from_table(parse_toml(text), editions, untitled)


def list_to_toml(army: ArmyList, editions: Editions) -> str:
    return toml_text(list_to_table(army, editions))


def list_from_table(
    table: Mapping[str, object], editions: Editions, untitled: str = UNTITLED
) -> ArmyList:
    """The list that the tables describe. Anything unknown or malformed is refused."""
    if not table:
        raise Refusal("the file is empty")
    if "terms" in table:
        raise Refusal("these are a league's terms. Import them in New campaign, or under Terms")
    check_format(table.get("format", FORMAT))
    values = known_keys(table, _LIST_KEYS)
    edition = named_edition(values.get("game"), editions)
    with at("custom"):
        carried = carried_tables(edition, values.get("custom", {}))
    catalogue = naming_catalogue(edition, carried)
    if "faction" not in values:
        factions = (entry.name for entry in catalogue.in_slot("faction"))
        raise Refusal(f'"faction" is missing: it is {listed(factions, "or")}')
    with at("faction"):
        faction = resolved(catalogue, fields.text(values["faction"]), "faction").id
    catalogue = naming_catalogue(edition, carried, faction)
    with at("limit"):
        usual = edition.rules.new_list(catalogue, untitled, faction).limit
        limit = fields.whole_number(values.get("limit", usual), 0, MAX_LIMIT)
    with at("options"):
        options = [resolved(catalogue, name, "options").id for name in _names(values, "options")]
    units, benched = _read_units(values.get("unit", []), edition, catalogue)
    army = ArmyList(
        game=edition.game.id,
        name=_text(values, "name", untitled),
        faction=faction,
        limit=limit,
        options=catalogue.as_options(options),
        notes=_text(values, "notes"),
        units=units,
        carried=carried,
    )
    return edition.unpacked(bench_units(army, benched))


def named_edition(game: object, editions: Editions) -> Edition:
    """The edition that a file's "game" names. None, for a file without one, is refused."""
    if game is None:
        raise Refusal(f'"game" is missing: it is {listed(editions.games, "or")}')
    with at("game"):
        return editions.named(fields.text(game))


def check_format(stated: object) -> None:
    """Refuse a file that a later release wrote in a way that this one may misread."""
    with at("format"):
        version = fields.whole_number(stated, 1, 1_000_000)
    if version > FORMAT:
        raise Refusal(
            f"this list is in format {version}, and this version of Crusade Manager reads up to "
            f"format {FORMAT}. Update the app to open it"
        )


def carried_tables(edition: Edition, custom: object) -> Tables:
    """The custom entries of a file, checked against the game."""
    if not isinstance(custom, dict):
        raise Refusal("expected tables headed like [[custom.weapon]]")
    entries = read_entries(edition.rules.kinds, custom)
    edition.catalogue.extended(entries)
    return write_entries(edition.rules.kinds, entries)


def known_keys(table: Mapping[str, object], keys: Sequence[str]) -> dict[str, object]:
    """The table with its keys in lower case. Refuses one that is repeated or not among `keys`."""
    values: dict[str, object] = {}
    for key, value in table.items():
        plain = key.strip().lower()
        if plain not in keys:
            raise Refusal(unknown("key", key, keys))
        if plain in values:
            raise Refusal(f'"{plain}" is given twice')
        values[plain] = value
    return values


def _text(values: Mapping[str, object], key: str, default: str = "") -> str:
    with at(key):
        return fields.text(values.get(key, default))


def flag_at(values: Mapping[str, object], key: str) -> bool:
    """The yes or no under `key`, which is no if it is missing."""
    with at(key):
        return fields.flag(values.get(key, False))


def _names(values: Mapping[str, object], key: str) -> list[str]:
    names = fields.items(values.get(key, ()))
    if len(names) > MAX_ITEMS:
        raise Refusal(f"more than {MAX_ITEMS} items")
    return [fields.text(name) for name in names]


def member_names(value: object) -> tuple[str, ...]:
    """The names of a unit's figures, from a list of texts."""
    names = fields.items(value)
    if len(names) > MAX_MEMBERS:
        raise Refusal(f"more than {MAX_MEMBERS} names")
    return tuple(fields.text(name) for name in names)


def _read_units(
    rows: object, edition: Edition, catalogue: Catalogue
) -> tuple[tuple[Unit, ...], set[int]]:
    """The units in the file's order, and the keys of those that are benched."""
    rows = [rows] if isinstance(rows, dict) else rows
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise Refusal("expected tables headed [[unit]]", "unit")
    check_units(len(rows))
    units: list[Unit] = []
    riders, benched = [], set()
    for number, row in enumerate(rows, 1):
        label = row.get("name") or row.get("type")
        place = f'unit {number} "{label[:60]}"' if isinstance(label, str) else f"unit {number}"
        with at(place):
            values = known_keys(row, _UNIT_KEYS)
            units.append(_read_unit(number, values, edition, catalogue))
            if flag_at(values, "benched"):
                benched.add(number)
        if "aboard" in values:
            riders.append((place, units[-1], values["aboard"]))
    for place, rider, carrier in riders:
        with at(place), at("aboard"):
            key = find_carrier(carrier, rider, units, catalogue)
        units[rider.key - 1] = replace(rider, aboard=key)
    return tuple(units), benched


def _read_unit(
    key: int, values: Mapping[str, object], edition: Edition, catalogue: Catalogue
) -> Unit:
    if "type" not in values:
        raise Refusal('"type" is missing')
    troop = resolved(catalogue, _text(values, "type"), "type")
    entries = []
    for slot in UNIT_SLOTS:
        with at(slot):
            for name in _names(values, slot):
                entry = look_up(catalogue, name, slot) or find_item(catalogue, name)
                entries.append(entry or resolved(catalogue, name, slot))
    with at("count"):
        count = fields.whole_number(values.get("count", 1), 1, MAX_COUNT)
    with at("members"):
        members = member_names(values.get("members", ()))
    with at("profile"):
        profile_fields = edition.rules.profile_fields(troop)
        profile = read_profile(values.get("profile", {}), profile_fields, catalogue)
    unit = Unit(
        key=key,
        type=troop.id,
        name=_text(values, "name"),
        count=count,
        members=members,
        leader=flag_at(values, "leader"),
        profile=profile,
        crew=flag_at(values, "crew"),
        notes=_text(values, "notes"),
        miniature=_text(values, "miniature"),
    )
    with at("item_names"):
        unit = with_item_names(unit, values.get("item_names", {}), catalogue)
    return equipped(unit, entries, catalogue)


def with_item_names(unit: Unit, table: object, catalogue: Catalogue) -> Unit:
    """The unit with the player's names for its items, which `table` gives by their real names."""
    if not isinstance(table, dict):
        raise Refusal('expected a table, such as { Bolter = "Storm crossbow" }')
    for real_name, own_name in table.items():
        entry = resolved(catalogue, real_name, *UNIT_SLOTS)
        with at(entry.name):
            unit = with_item_name(unit, entry.id, fields.text(own_name))
    return unit


def item_names_table(unit: Unit, catalogue: Catalogue) -> dict[str, str]:
    """The table that `with_item_names` reads."""
    return {spelling(catalogue, i, *UNIT_SLOTS): name for i, name in unit.item_names.items()}


def equipped(unit: Unit, entries: Sequence[Entry], catalogue: Catalogue) -> Unit:
    """The unit with each of `entries` in the slot where it belongs."""
    for slot in UNIT_SLOTS:
        ids = tuple(entry.id for entry in entries if catalogue.kind_of(entry).slot == slot)
        if len(ids) > MAX_ITEMS:
            raise Refusal(f"more than {MAX_ITEMS} items", slot)
        unit = replace(unit, **{slot: ids})
    return unit


def read_profile(table: object, known: tuple[Field, ...], catalogue: Catalogue) -> dict[str, Value]:
    """A unit's own values. A value that refers to an entry may give its id or its name."""
    if not isinstance(table, dict):
        raise Refusal("expected a table, such as { armour = 8 }")
    if table and not known:
        raise Refusal("this type has no values that a list can set")
    optional = {field.key for field in known if field.optional}
    given = {key: None if key in optional and v == "" else v for key, v in table.items()}
    profile = fields.checked_values(known, given)
    for field in known:
        value = profile.get(field.key)
        if field.about.refers and isinstance(value, tuple):
            profile[field.key] = tuple(_referred(field, name, catalogue) for name in value)
        elif field.about.refers and value:
            profile[field.key] = _referred(field, str(value), catalogue)
    return profile


def _referred(field: Field, name: str, catalogue: Catalogue) -> str:
    """The id of the entry that a profile's value names."""
    choices = dict(catalogue.choices(field))
    if name in choices:
        return name
    for entry_id, label in choices.items():
        if names_match(label, name):
            return entry_id
    raise Refusal(unknown("name", name, choices.values()), field.key)


def find_carrier(carrier: object, rider: Unit, units: Sequence[Unit], catalogue: Catalogue) -> int:
    """The key of the unit meant by `carrier`: a name, a type or a unit's number from 1."""
    wanted = fields.text(carrier)
    others = [unit for unit in units if unit.key != rider.key]
    found = []
    if isinstance(carrier, str):
        troop = catalogue.find(wanted, "type")
        found = (
            [unit for unit in others if unit.name == wanted]
            or [unit for unit in others if spelled_alike(unit.name, wanted)]
            or [unit for unit in others if troop and unit.type == troop.id]
        )
    found = found or [unit for unit in others if str(unit.key) == wanted.strip().lstrip("#")]
    if len(found) > 1:
        numbers = listed((str(unit.key) for unit in found[:5]), "or")
        raise Refusal(f'several units are called "{wanted[:80]}": give its number, {numbers}')
    if not found:
        labels = (unit.name or catalogue[unit.type].name for unit in others)
        raise Refusal(unknown("carrier", wanted, labels))
    return found[0].key


def list_to_table(army: ArmyList, editions: Editions) -> dict[str, Any]:
    """The list as the tables that `list_from_table` reads, with the custom entries it needs."""
    army, catalogue = for_export(army, editions[army.game])
    table = {
        "format": FORMAT,
        "game": army.game,
        "name": army.name,
        "faction": spelling(catalogue, army.faction, "faction"),
        "limit": army.limit,
    }
    extras = {
        "options": [spelling(catalogue, option, "options") for option in army.options],
        "notes": army.notes,
        "unit": [_unit_table(unit, army, catalogue) for unit in army.every_unit],
        "custom": army.carried,
    }
    return table | {key: value for key, value in extras.items() if value}


def _unit_table(unit: Unit, army: ArmyList, catalogue: Catalogue) -> dict[str, Any]:
    table: dict[str, Any] = {
        "name": unit.name,
        "type": spelling(catalogue, unit.type, "type"),
        "count": None if unit.count == 1 else unit.count,
        "members": list(unit.members),
        "leader": unit.leader,
        "benched": army.is_benched(unit.key),
        **{str(s): [spelling(catalogue, i, s) for i in unit.slot(s)] for s in UNIT_SLOTS},
        "profile": unit.profile,
        "item_names": item_names_table(unit, catalogue),
        "aboard": carrier_label(army, army.unit(unit.aboard)) if unit.aboard else None,
        "crew": unit.crew,
        "notes": unit.notes,
        "miniature": unit.miniature,
    }
    return {key: value for key, value in table.items() if value}


def carrier_label(army: ArmyList, carrier: Unit) -> str | int:
    """What `find_carrier` needs to find a unit of a renumbered list."""
    unique = sum(unit.name == carrier.name for unit in army.every_unit) == 1
    return carrier.name if carrier.name and unique else carrier.key
