"""Labelled values, such as "Limit: 200", which text and spreadsheets write in the same way."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import MAX_ITEMS, MAX_LIMIT
from crusade_manager.core.names import spelled_alike
from crusade_manager.core.packs import Tables
from crusade_manager.exchange.files import parse_toml
from crusade_manager.exchange.naming import look_up, resolved, unquoted
from crusade_manager.exchange.own_files.list_file import carried_tables, check_format, member_names
from crusade_manager.exchange.readings import ListReading, UnitRow
from crusade_manager.exchange.text.item_names import read_pairs
from crusade_manager.exchange.text.notes import read_note
from crusade_manager.exchange.text.phrases import AMOUNT, POINTS, amount, counted_words, phrases_of

LIST_LABELS = {
    **dict.fromkeys(("name", "list", "list name", "title"), "name"),
    **dict.fromkeys(("game", "system", "game system"), "game"),
    **dict.fromkeys(("faction", "side"), "faction"),
    **dict.fromkeys(("limit", "points limit", "point limit"), "limit"),
    **dict.fromkeys(("total", "total points", "total cost"), "total"),
    **dict.fromkeys(("options", "option", "god"), "options"),
    **dict.fromkeys(("notes", "note", "list notes"), "notes"),
    **{label: label for label in ("points", "custom", "format")},
}
UNIT_LABELS = {
    **dict.fromkeys(("notes", "note"), "notes"),
    **{label: label for label in ("profile", "aboard", "crew", "miniature", "benched")},
    "member names": "members",
    "item names": "item names",
}
_SCORE = rf"({AMOUNT})(?:\s*(?:{POINTS})?\s*(?:/|of|out of)\s*({AMOUNT}))?"
_TITLE_SCORE = re.compile(
    rf"(?<![\w.,]){_SCORE}[\s-]*{POINTS}|(?<=[-–—(\[:@=]) ?{_SCORE}(?=[)\]]?$)", re.IGNORECASE
)
_TITLE_PARTS = re.compile(r"(\s[-–—|/·•]\s|[,:;()\[\]\t])")
_DECORATION = " \t#*_=+~-–—|:,;@·•/"
_ROUND = 25
"""A lone number of points is a limit if it is a multiple of this, and otherwise a total."""


def read_list_value(reading: ListReading, key: str, value: str, catalogue: Catalogue) -> None:
    """Add one value to the reading. The game and the custom entries are read beforehand."""
    if not value and key != "notes":
        return
    match key:
        case "name":
            reading.name = fields.text(unquoted(value))
        case "notes":
            reading.notes = _joined(reading.notes, value)
        case "faction":
            reading.faction = resolved(catalogue, unquoted(value), "faction").id
        case "options":
            reading.options += read_options(value, catalogue)
        case "limit":
            number = re.fullmatch(rf"({AMOUNT})\s*(?:{POINTS})?", value, re.IGNORECASE)
            reading.limit = fields.whole_number(amount(value) if number else value, 0, MAX_LIMIT)
        case "points" | "total":
            found = re.search(_SCORE, value, re.IGNORECASE)
            if not found:
                raise Refusal(f'expected a number of points, not "{value[:60]}"')
            _read_score(reading, found[1], found[2], may_be_limit=key == "points")
        case "format":
            check_format(value)


def read_options(text: str, catalogue: Catalogue) -> list[str]:
    """The ids in "Radical" or in "2 x Zoat, Genestealers"."""
    ids: list[str] = []
    for phrase in phrases_of(text, catalogue)[0]:
        count, words = counted_words(phrase, catalogue, "options")
        ids += [resolved(catalogue, " ".join(words), "options").id] * min(count or 1, MAX_ITEMS + 1)
        if len(ids) > MAX_ITEMS:
            raise Refusal(f"more than {MAX_ITEMS} options")
    return ids


def _read_score(reading: ListReading, first: str, second: str | None, may_be_limit: bool) -> None:
    """Read "198 / 200" as the total and the limit, or a lone number as one of those."""
    if second:
        reading.stated = amount(first)
        reading.limit = fields.whole_number(amount(second), 0, MAX_LIMIT)
    elif may_be_limit and reading.limit is None and amount(first) % _ROUND == 0:
        reading.limit = fields.whole_number(amount(first), 0, MAX_LIMIT)
    else:
        reading.stated = amount(first)


def _joined(notes: str, value: str) -> str:
    return fields.text(f"{notes}\n{read_note(value)}" if notes else read_note(value))


def name_from_title(
    reading: ListReading, line: str, edition: Edition, catalogue: Catalogue
) -> None:
    """Read a title. One that gives only the faction and the points is named for the faction."""
    rest = read_title(reading, line, edition, catalogue)
    reading.name = rest or (catalogue[reading.faction].name if reading.faction else None)


def read_title(reading: ListReading, line: str, edition: Edition, catalogue: Catalogue) -> str:
    """Take the points, game, faction and options out of a title, and return the rest."""
    line = fields.text(line).strip(_DECORATION)
    if found := _TITLE_SCORE.search(line):
        _read_score(reading, found[1] or found[3], found[2] or found[4], may_be_limit=True)
        if not re.match(r" [a-z]", line[found.end() :]):
            line = line[: found.start()] + line[found.end() :]
    parts = _TITLE_PARTS.split(line)
    for position in range(0, len(parts), 2):
        part = parts[position].strip(_DECORATION)
        if faction := look_up(catalogue, part, "faction"):
            reading.faction = faction.id
        elif option := look_up(catalogue, part, "options"):
            reading.options.append(option.id)
        elif not spelled_alike(part, edition.game.name) and not spelled_alike(
            part, edition.game.id
        ):
            continue
        parts[position] = ""
    return re.sub(r"[(\[][\s,;–—-]*[)\]]", "", "".join(parts)).strip(_DECORATION)


def with_unit_value(row: UnitRow, key: str, value: str) -> UnitRow:
    """The row with one labelled value, whose key is among `UNIT_LABELS`."""
    match key:
        case "notes":
            return replace(row, notes=_joined(row.notes, value))
        case "profile":
            return replace(row, profile=_inline_table(value))
        case "item names":
            names = read_pairs(value) or _inline_table(value, 'Bolter = "Storm crossbow"')
            return replace(row, item_names=row.item_names | names)
        case "aboard":
            number = re.fullmatch(r"#?(\d{1,6})", value)
            return replace(row, aboard=int(number[1]) if number else unquoted(value))
        case "members":
            return replace(row, members=_read_members(value))
        case "benched":
            return replace(row, benched=ticked(value))
        case "crew":
            return replace(row, crew=ticked(value))
        case _:
            return replace(row, miniature=fields.text(unquoted(value)))


def _read_members(value: str) -> tuple[str, ...]:
    """The names in `Grak, Snik` or, where commas alone will not do, in `["Grak, Jr", ""]`."""
    if not value.startswith("["):
        return member_names([name.strip() for name in value.split(",")] if value else [])
    try:
        names = parse_toml(f"names = {value}")["names"]
    except Refusal:
        raise Refusal(f'expected names such as Grak, Snik, not "{value[:60]}"') from None
    return member_names(names)


def ticked(value: str) -> bool:
    """Whether a value means yes, in the ways that people and spreadsheets write it."""
    if value.lower() in ("x", "y", "✓", "✔", "leader", "crew", "wahr", "vrai", "verdadero"):
        return True
    return value.lower() not in ("", "-", "n", "falsch", "faux", "falso") and fields.flag(value)


def _inline_table(value: str, example: str = "armour = 8") -> dict[str, Any]:
    try:
        table = parse_toml(f"table = {value if value.startswith('{') else f'{{ {value} }}'}")
    except Refusal:
        raise Refusal(f'expected values such as {{ {example} }}, not "{value[:60]}"') from None
    return dict(table["table"])


def carried_by(custom: Iterable[tuple[str, str]], edition: Edition) -> Tables:
    """The custom entries written as `weapon = { id = ... }`, each with its place."""
    tables: dict[str, list[object]] = {}
    for place, value in custom:
        with at(place):
            for kind, table in _inline_table(value).items():
                tables.setdefault(kind, []).append(table)
    with at("custom"):
        return carried_tables(edition, tables)
