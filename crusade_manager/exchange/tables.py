"""A list as rows of cells under a header, for CSV and XLSX alike."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import MAX_COUNT, MAX_UNITS, UNIT_SLOTS, ArmyList, Unit
from crusade_manager.core.names import words_of
from crusade_manager.core.prices import PricedUnit
from crusade_manager.exchange import facts
from crusade_manager.exchange.naming import (
    look_up,
    naming_catalogue,
    quoted_if_odd,
    spelling,
    unquoted,
)
from crusade_manager.exchange.phrases import AMOUNT, amount, phrases_of
from crusade_manager.exchange.readings import Mention, Reading, Remark, Row, Source
from crusade_manager.exchange.typed_text import text_source
from crusade_manager.exchange.unit_lines import read_unit_line, with_items
from crusade_manager.exchange.wording import (
    custom_texts,
    for_export,
    items_text,
    options_text,
    unit_facts,
)

Cells = list[list[str]]
MAX_ROWS = 10 * MAX_UNITS
MAX_COLUMNS = 100

_UNIT_COLUMNS = {
    "name": ("name", "figure name", "unit name", "model name", "character"),
    "type": ("type", "troop type", "unit type", "figure type", "unit", "figure", "model", "troop"),
    "count": ("count", "number", "quantity", "qty", "no", "figures", "models", "how many"),
    "leader": ("leader", "leads", "warlord"),
    "items": (*UNIT_SLOTS, "wargear", "equipment", "weapons", "weapon", "armour", "power"),
    "each": ("each", "points each", "pts each", "cost each", "price each"),
    "total": ("total", "points", "pts", "cost", "price", "total points", "total cost"),
    **{key: (label,) for label, key in facts.UNIT_LABELS.items()},
    "notes": ("notes", "note", "comments", "comment"),
}
_COLUMNS = {label: f"list {key}" for label, key in facts.LIST_LABELS.items()} | {
    label: key for key, labels in _UNIT_COLUMNS.items() for label in labels
}
_ALWAYS_WRITTEN = ("Name", "Type", "Count", "Leader", "Gear", "Each", "Total", "List")


def list_to_rows(army: ArmyList, editions: Editions) -> list[list[str | int]]:
    """A header, then a row a unit. The list's own values are in columns, to survive sorting."""
    edition = editions[army.game]
    army, catalogue = for_export(army, edition)
    priced = zip(army.units, edition.price(army).units, strict=True)
    units = [_unit_cells(unit, price, army, catalogue) for unit, price in priced]
    every_row: dict[str, str | int] = {
        "List": quoted_if_odd(army.name) or '""',
        "Game": army.game,
        "Faction": quoted_if_odd(spelling(catalogue, army.faction, "faction")),
        "Limit": army.limit,
        "Options": options_text(army, catalogue),
    }
    rows = [
        {**(unit or {}), **every_row, "List notes": notes or "", "Custom": custom or ""}
        for unit, notes, custom in zip_longest(
            units, [quoted_if_odd(army.notes, "\n")], custom_texts(army)
        )
    ]
    header = [
        title
        for title in {**dict.fromkeys(() if units else _ALWAYS_WRITTEN), **rows[0]}
        if title in _ALWAYS_WRITTEN or any(row.get(title, "") != "" for row in rows)
    ]
    return [[*header], *([row.get(title, "") for title in header] for row in rows)]


def _unit_cells(
    unit: Unit, price: PricedUnit, army: ArmyList, catalogue: Catalogue
) -> dict[str, str | int]:
    return {
        "Name": quoted_if_odd(unit.name),
        "Type": quoted_if_odd(spelling(catalogue, unit.type, "type")),
        "Count": unit.count,
        "Leader": "yes" if unit.leader else "",
        **{s.capitalize(): items_text(unit.slot(s), unit.count, catalogue) for s in UNIT_SLOTS},
        "Each": price.each,
        "Total": price.total,
        **unit_facts(unit, army, "\n"),
    }


def _column(title: str) -> str:
    """The key of the column with this title. "Weapon 2" is a column of weapons."""
    return _COLUMNS.get(" ".join(w for w in words_of(title[:40]) if not w.isdigit()), "")


def find_header(rows: Cells) -> int | None:
    """The position of the first row that has a type's column and is mostly known titles."""
    for position, row in enumerate(rows[:100]):
        keys = [_column(cell) for cell in row if cell.strip()]
        known = sum(map(bool, keys))
        if "type" in keys and (known > 1 or len(keys) == 1):
            return position
    return None


def table_source(rows: Cells, editions: Editions, untitled: str) -> Source:
    """Rows without a header are read as typed lines."""
    if len(rows) > MAX_ROWS:
        raise Refusal(f"too long for a list: the limit is {MAX_ROWS:,} rows")
    ruled = (re.fullmatch(r"[\s:=_-]*", "".join(row)) for row in rows)
    rows = [[] if rule else [*map(str.strip, row)] for row, rule in zip(rows, ruled, strict=True)]
    start = find_header(rows)
    if start is None:
        lines = ("\t".join(filter(None, row)).replace("\n", ", ") for row in rows)
        return text_source("\n".join(lines), editions, untitled)
    stated = _list_facts(rows, start)
    game = ""
    for place, key, value in stated:
        if key == "game":
            with at(place):
                game = editions.named(unquoted(value)).game.id
    return Source(read=partial(_read, rows, start, stated), untitled=untitled, game=game)


def _says_total(cells: Iterable[str]) -> bool:
    return any(re.fullmatch(r"(grand )?(total|sum)s?:?", cell.lower()) for cell in cells)


def _list_facts(rows: Cells, start: int) -> list[tuple[str, str, str]]:
    """The place, key and value of what is said of the list, above the header or in columns."""
    found = []
    for number, row in enumerate(rows[:start], 1):
        if cells := [cell for cell in row if cell]:
            label, *values = cells if len(cells) > 1 else cells[0].split(":", 1)
            key = facts.LIST_LABELS.get(label.rstrip(": ").lower()) if values else None
            value = ", ".join(values if key else cells).strip()
            found.append((f"row {number}", key or "title", value))
    seen: dict[str, str] = {}
    columns = [_column(title) for title in rows[start]]
    for number, row in enumerate(rows[start + 1 :], start + 2):
        for column, title, cell in zip(columns, rows[start], row, strict=False):
            if column.startswith("list ") and cell and row != rows[start]:
                place, key = f"row {number}, {title}", column.removeprefix("list ")
                if key == "custom" or key not in seen:
                    found.append((place, key, cell))
                elif words_of(seen[key]) != words_of(cell) and not _says_total(row):
                    cause = f'"{cell[:60]}" differs from "{seen[key][:60]}" above'
                    raise Refusal(f"{cause}: a sheet holds one list", place)
                seen[key] = cell
    return found


def _read(rows: Cells, start: int, stated: list[tuple[str, str, str]], edition: Edition) -> Reading:
    custom = [(place, value) for place, key, value in stated if key == "custom"]
    reading = Reading(carried=facts.carried_by(custom, edition))
    catalogue = naming_catalogue(edition, reading.carried)
    named = any(key == "name" for _, key, _ in stated)
    for place, key, value in stated:
        with at(place):
            if key != "title":
                facts.read_list_fact(reading, key, value, catalogue)
            elif named or reading.name:
                reading.remarks.append(
                    Remark("heading", f'Took "{value[:80]}" as a heading.', place)
                )
            else:
                facts.name_from_title(reading, value, edition, catalogue)
    header = rows[start]
    columns = [_column(title) for title in header]
    unread: dict[str, None] = {}
    for number, row in enumerate(rows[start + 1 :], start + 2):
        cells: dict[str, list[tuple[str, str]]] = {}
        for position, (column, title, cell) in enumerate(zip_longest(columns, header, row), 1):
            if cell and not column:
                unread[f'"{title[:40]}"' if title else str(position)] = None
            elif cell and not column.startswith("list "):
                cells.setdefault(column, []).append((title, cell))
        if cells and row != header:
            with at(f"row {number}"):
                _read_row(reading, f"row {number}", cells, catalogue)
    if len(reading.rows) > MAX_UNITS:
        raise Refusal(f"a list holds at most {MAX_UNITS:,} units")
    reading.remarks += (Remark("unread", f"Column {title} was not read.") for title in unread)
    return reading


def _read_row(
    reading: Reading,
    place: str,
    cells: Mapping[str, Sequence[tuple[str, str]]],
    catalogue: Catalogue,
) -> None:
    first = {key: found[0][1] for key, found in cells.items()}
    source = " · ".join(cell for found in cells.values() for _, cell in found)
    prices = [first[key] for key in ("each", "total") if re.match(AMOUNT, first.get(key, ""))]
    typed = first.get("type", "")
    row = Row(type=Mention(unquoted(typed)))
    if not look_up(catalogue, row.type.text, "type"):
        sums = all(key in ("each", "total", "count") for key in first)
        if sums or _says_total(first.values()):
            reading.stated = amount(prices[-1]) if prices else reading.stated
            reading.remarks.append(Remark("heading", "Took this row as the totals.", place))
            return
        row = read_unit_line(typed, catalogue) if typed else Row(type=Mention(source))
    row = replace(
        row, place=place, source=source, stated=amount(prices[0]) if prices else row.stated
    )
    # The count comes first, since the items are read against it.
    for key in sorted(cells, key=lambda key: key != "count"):
        for title, cell in cells[key]:
            with at(title):
                row = _with_cell(row, key, cell, catalogue)
    reading.rows.append(row)


def _with_cell(row: Row, key: str, cell: str, catalogue: Catalogue) -> Row:
    match key:
        case "name":
            return replace(row, name=unquoted(cell))
        case "count":
            number = re.sub(r",0{1,2}$", "", cell.lower().strip("x× "))
            count = fields.whole_number(number or cell, 1, MAX_COUNT)
            return replace(row, type=replace(row.type, count=count))
        case "leader":
            return replace(row, leader=facts.ticked(cell))
        case "items":
            phrases = phrases_of(cell.replace("\n", ","), catalogue)[0]
            return with_items(row, phrases, catalogue)
        case "type" | "each" | "total":
            return row
        case _:
            return facts.with_unit_fact(row, key, cell)
