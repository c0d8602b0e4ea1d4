"""Entries as plain tables: the shape that they have in packs, list files and the library."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec

from crusade_manager.core.catalogue import Catalogue, Entry, Kind
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.fields import build, fields_of
from crusade_manager.core.names import unknown
from crusade_manager.core.resources import toml_files

Tables = dict[str, list[dict[str, Any]]]
"""The tables of each kind, by the kind's key."""


def read_entries(kinds: tuple[Kind, ...], tables: Mapping[str, object]) -> list[Entry]:
    """The entries in `tables`. Anything unknown, malformed or given twice is refused."""
    by_key = {kind.key: kind for kind in kinds}
    entries: dict[str, Entry] = {}
    for key, rows in tables.items():
        if key not in by_key:
            raise Refusal(unknown("kind of entry", key, list(by_key)))
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise Refusal(f"expected tables headed [[{key}]]", key)
        for number, row in enumerate(rows, 1):
            with at(f'{key} "{row["name"]}"' if "name" in row else f"{key} {number}"):
                entry = read_entry(by_key[key], row)
                if entries.setdefault(entry.id, entry) is not entry:
                    raise Refusal(f'the id "{entry.id}" is used twice')
    return list(entries.values())


def read_entry(kind: Kind, table: Mapping[str, object]) -> Entry:
    """The entry that one table describes. Refuses a malformed one."""
    entry = build(kind.record, table)
    if not entry.id.strip() or not entry.name.strip():
        raise Refusal("it needs an id and a name")
    keys = ["all", *(field.key for field in fields_of(kind.record))]
    for key in entry.estimate:
        if key not in keys:
            raise Refusal(unknown("key", key, keys), "estimate")
    return entry


def write_entries(kinds: tuple[Kind, ...], entries: Iterable[Entry]) -> Tables:
    """The tables that describe these entries. Values left at their defaults are not written."""
    keys = {kind.record: kind.key for kind in kinds}
    tables: Tables = {}
    for entry in entries:
        table = {
            field.key: list(value) if isinstance(value, tuple) else value
            for field in fields_of(type(entry))
            if (value := getattr(entry, field.key)) != field.default
        }
        tables.setdefault(keys[type(entry)], []).append(table)
    return tables


@cache
def built_in_catalogue(game: str, kinds: tuple[Kind, ...]) -> Catalogue:
    """The catalogue made of every file in the game's pack folder. It is read only once.

    For a quick start, only the types of values and the ids are checked here. The tests put these
    files through `read_entries`.
    """
    records = {kind.key: kind.record for kind in kinds}
    entries: dict[str, Entry] = {}
    for path in toml_files("packs", game):
        with at(path.name):
            for key, rows in tomllib.loads(path.read_text("utf-8")).items():
                for row in rows:
                    entry = msgspec.convert(row, records[key])
                    if entries.setdefault(entry.id, entry) is not entry:
                        raise Refusal(f'the id "{entry.id}" is used twice')
    return Catalogue(kinds).extended(entries.values())
