"""The cells of one row of a table, and what each adds to its unit."""

import re

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import MAX_COUNT
from crusade_manager.core.names import words_of
from crusade_manager.exchange.naming import find_item, unquoted
from crusade_manager.exchange.readings import UnitRow
from crusade_manager.exchange.tables.headers import Table
from crusade_manager.exchange.text import labelled_values
from crusade_manager.exchange.text.gear_phrases import with_items
from crusade_manager.exchange.text.phrases import AMOUNT, amount, phrases_of

DEFAULT_LEADER = "yes (by default)"
_NOTHING = re.compile(r"[-–—./]+|n/?a|none|nil|no|n|false|0", re.IGNORECASE)
_MAY_BE_NOTHING = ("items", "tick", "item count", "count", "each", "total")
_COUNT = re.compile(r"[x× ]*(.+?)(?:[.,]0{1,2})?(?:[x× ]|models?|figures?)*", re.IGNORECASE)
_PAINTED = ("painted", "fully painted", "done", "finished", "complete", "completed", "all")


class FilledCell(Struct, frozen=True):
    """A filled cell in a column that is read."""

    key: str
    title: str
    text: str
    copied: bool = False
    """It is merged with the cell above."""


class RowCells(Struct, frozen=True):
    """The filled cells of one row of a table."""

    number: int
    """Counted from 0."""
    values: tuple[FilledCell, ...]
    count_title: str = ""
    """The title of the column of counts, if the table has one."""

    @property
    def place(self) -> str:
        return f"row {self.number + 1}"

    @property
    def source(self) -> str:
        return " · ".join(value.text for value in self.values)

    @property
    def keys(self) -> set[str]:
        return {value.key for value in self.values}

    @property
    def copied(self) -> set[str]:
        """The keys of the cells that are merged with the row above."""
        return {value.key for value in self.values if value.copied}

    @property
    def is_unused(self) -> bool:
        """Whether it holds no more than a template's spare row does: zeros and unticked boxes."""
        return all(_NOTHING.fullmatch(value.text) for value in self.values)

    @property
    def price(self) -> int | None:
        prices = (text for key in ("each", "total") for text in self.all(key))
        return next((amount(text) for text in prices if re.match(AMOUNT, text)), None)

    @property
    def count(self) -> int | None:
        """The number in the row's count column, which may be 0, or None if it gives none."""
        for value in self.values:
            if value.key == "count":
                found = _COUNT.fullmatch(value.text[:60])
                with at(value.title):
                    number = found[1] if found else value.text
                    return 0 if number == "0" else fields.whole_number(number, 1, MAX_COUNT)
        return None

    def all(self, key: str) -> list[str]:
        """The texts in all the columns with this key."""
        return [value.text for value in self.values if value.key == key]

    def first(self, key: str) -> str:
        return next(iter(self.all(key)), "")

    def without_copies(self) -> "RowCells":
        return replace(self, values=tuple(value for value in self.values if not value.copied))

    def name_as_type(self) -> "RowCells":
        """The row of a table that gives its types under the title for names."""
        values = (replace(v, key="type") if v.key == "name" else v for v in self.values)
        return replace(self, values=tuple(values))

    def type_as_item(self) -> "RowCells":
        """The row of a table that lists gear among its types, each with its own count."""
        item = FilledCell("items", "", _counted(self.first("type"), self.first("count")))
        others = (value for value in self.values if value.key not in ("type", "count"))
        return replace(self, values=(item, *others))


def row_cells(table: Table, number: int, catalogue: Catalogue) -> RowCells:
    """A row's values. A dash or "none" in place of a count, a price or an item is no value."""
    values: list[FilledCell] = []
    row = table.grid.rows[number]
    for column, (key, title, text) in enumerate(zip(table.keys, table.titles, row, strict=False)):
        copied = (number, column) in table.grid.copied
        is_read = key not in ("", "stat") and not key.startswith("list ")
        if not is_read or not text or (copied and key == "total"):
            continue
        if key in _MAY_BE_NOTHING and _NOTHING.fullmatch(text):
            is_item = key == "items" and _is_item(text, title, catalogue)
            if not is_item and not (text == "0" and key in ("count", "item count")):
                continue
        if key == "tick":
            values.append(FilledCell("items", title, _counted(title, text), copied))
        elif key != "item count":
            values.append(FilledCell(key, title or f"column {column + 1}", text, copied))
        elif values and values[-1].key == "items" and row[column - 1]:
            item = values.pop()
            if text != "0":
                values.append(replace(item, text=_counted(item.text, text)))
    counts = table.keys.index("count") if "count" in table.keys else None
    return RowCells(number, tuple(values), "" if counts is None else table.titles[counts])


def _is_item(text: str, title: str, catalogue: Catalogue) -> bool:
    """Whether a word such as "none" names an item. As an alias, it is one only for armour."""
    entry = find_item(catalogue, text)
    return entry is not None and (text in (entry.name, entry.id) or "armour" in words_of(title))


def _counted(item: str, count: str) -> str:
    """An item with its count, as it would be typed: "2 x Sword"."""
    return f"{amount(count)} x {item}" if amount(count) else item


def with_cells(row: UnitRow, cells: RowCells, catalogue: Catalogue) -> UnitRow:
    """The unit with all that its row says. The count comes first: items are read against it."""
    count, beside = cells.count, row.type.count
    if count is None:
        if cells.count_title and beside == 1 and "type" in cells.keys:
            doubt = f'"{cells.count_title}" is empty, so this is 1 figure.'
            row = row.with_count(1).with_doubt(doubt)
    else:
        if beside not in (1, count):
            count = beside if count == 1 else count
            said = f'The type says {beside} figures and "{cells.count_title}" says {cells.count}.'
            row = row.with_doubt(f"{said} Took {count}.")
        if count > 1 and "count" in cells.copied:
            row = row.with_doubt(f"Took the merged count of {count} again for this row.")
        row = row.with_count(count)
    if "type" in cells.copied and not cells.without_copies().keys & {"name", "count"}:
        row = row.with_doubt("Took this row of a merged type as a figure of its own.")
    if cells.price is not None:
        row = replace(row, stated=cells.price, priced_each="each" in cells.keys)
    return with_gear(row, cells, catalogue)


def with_gear(row: UnitRow, cells: RowCells, catalogue: Catalogue) -> UnitRow:
    """The unit with what a row says besides its type, its count and its price."""
    for value in cells.values:
        with at(value.title):
            row = _with_value(row, value, catalogue)
    return row


def _with_value(row: UnitRow, value: FilledCell, catalogue: Catalogue) -> UnitRow:
    match value.key:
        case "name":
            return replace(row, name=unquoted(value.text))
        case "leader" if value.text.lower() == DEFAULT_LEADER:
            return replace(row, leads_by_default=True)
        case "leader":
            return replace(row, leader=labelled_values.ticked(value.text))
        case "painted":
            return _with_paint(row, value.text)
        case "items":
            phrases = phrases_of(value.text.replace("\n", ","), catalogue)[0]
            return with_items(row, phrases, catalogue)
        case "each" | "total" if not re.match(AMOUNT, value.text):
            return row.with_doubt(f'"{value.text[:60]}" is no price, and was not read.')
        case "type" | "count" | "each" | "total":
            return row
        case key:
            return labelled_values.with_unit_value(row, key, value.text)


def _with_paint(row: UnitRow, text: str) -> UnitRow:
    if text.lower() in (*_PAINTED, "100%") or (text.isdecimal() and amount(text) >= row.type.count):
        return replace(row, painted=True)
    try:
        return replace(row, painted=labelled_values.ticked(text))
    except Refusal:
        return row.with_doubt(f'Took "{text[:60]}" as not yet painted.')
