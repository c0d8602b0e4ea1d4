"""The rows under a header: units, more gear for the unit above, headings and totals."""

import re

from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import at
from crusade_manager.core.lists import MAX_LIMIT, UNIT_SLOTS, check_units
from crusade_manager.exchange.naming import find_item, find_type, unquoted
from crusade_manager.exchange.readings import ListReading, Mention, Remark, UnitRow, heading_remark
from crusade_manager.exchange.tables.cells import RowCells, row_cells, with_cells, with_gear
from crusade_manager.exchange.tables.grids import valueless_remark
from crusade_manager.exchange.tables.headers import Table, sum_label
from crusade_manager.exchange.text import labelled_values
from crusade_manager.exchange.text.phrases import amount
from crusade_manager.exchange.text.split_gear import split_gear
from crusade_manager.exchange.text.unit_lines import read_unit_line, resembles

_PRICES = {"each", "total"}
SECTION = re.compile(
    r"\W*(?:hq|leaders?|characters?|heroes|henchmen|troops|core|elites?|specialists?|support"
    r"|(?:heavy|fast) \w+|vehicles|transports?|allies|reserves?|retinue|(?:squad|team) \w+)\W*"
    r"|.*:",
    re.IGNORECASE,
)


def read_table(reading: ListReading, table: Table, catalogue: Catalogue) -> None:
    """Add a table's units to the reading, with a remark on each row that is not a unit."""
    units: list[UnitRow] = []
    follows_unit = False
    for number in table.rows:
        cells = row_cells(table, number, catalogue)
        has_unit = _has_unit(cells, catalogue)
        is_sum = table.says_total(number) and not has_unit
        if not is_sum:
            reading.remarks += _valueless(table, cells)
        if not cells.values or (cells.is_unused and not is_sum and not has_unit):
            continue
        with at(cells.place):
            if follows_unit and not is_sum and (more := _more_gear(cells, catalogue)):
                units[-1] = _continued(units[-1], more, catalogue)
            elif not has_unit and _read_other_row(reading, table, cells, catalogue):
                follows_unit = False
            elif cells.count == 0:
                message = f'Left out "{cells.source[:80]}", since its count is 0.'
                reading.remarks.append(Remark("skipped", message, cells.place))
                follows_unit = False
            else:
                units.append(_unit(cells, catalogue))
                follows_unit = True
        check_units(len(reading.rows) + len(units))
    reading.rows += (part for unit in units for part in split_gear(unit, catalogue))


def _valueless(table: Table, cells: RowCells) -> list[Remark]:
    """Remarks on a row's formulas that have no value. A price is not needed, so it gets none."""
    keys = {"type"} if cells.is_unused else {*table.keys} - {"", *_PRICES}
    return [
        valueless_remark((cells.number, column), table.titles[column])
        for column, key in enumerate(table.keys)
        if key in keys and (cells.number, column) in table.grid.valueless
    ]


def _has_unit(cells: RowCells, catalogue: Catalogue) -> bool:
    """Whether a row names a known type."""
    typed = cells.first("type") or cells.first("name")
    return find_type(catalogue, unquoted(typed)) is not None


def _more_gear(cells: RowCells, catalogue: Catalogue) -> RowCells | None:
    """What a row adds to the unit above it, if it has gear and no unit of its own."""
    own = cells.without_copies()
    typed = own.first("type")
    if own.first("name") or find_type(catalogue, unquoted(typed)):
        return None
    if typed:
        return own.type_as_item() if find_item(catalogue, typed) else None
    if own.first("count"):
        return None
    if "type" in cells.copied:
        # A type that is merged on its own is each row's. With its name or count, it is one unit.
        return own if cells.copied & {"name", "count"} or not own.keys else None
    return own if own.first("items") or (cells.keys and not own.keys) else None


def _continued(unit: UnitRow, cells: RowCells, catalogue: Catalogue) -> UnitRow:
    """The unit with the gear and the price of a further row."""
    if not cells.keys:
        return unit
    doubt = f'Took "{cells.source[:80]}" in {cells.place} as more of this unit.'
    stated = unit.stated if unit.stated is None else unit.stated + (cells.price or 0)
    source = f"{unit.source} / {cells.source}"[: fields.MAX_TEXT]
    unit = with_gear(unit, cells, catalogue)
    return replace(unit, source=source, stated=stated, doubts=(*unit.doubts, doubt))


def _read_other_row(
    reading: ListReading, table: Table, cells: RowCells, catalogue: Catalogue
) -> bool:
    """Read a row that is a sum, a labelled value or a heading. False if it is none."""
    texts = [cell for cell in table.grid.rows[cells.number] if cell]
    label = next(filter(None, map(sum_label, texts)), "")
    first, colon, rest = texts[0].partition(":")
    key, values = labelled_values.LIST_LABELS.get(first.strip().lower()), [rest.strip(), *texts[1:]]
    if key in ("faction", "options", "notes") and (colon or len(texts) == 2):
        labelled_values.read_list_value(reading, key, ", ".join(filter(None, values)), catalogue)
        return True
    equipped = any(not sum_label(cell) and not cell[0].isdigit() for cell in cells.all("items"))
    typed = cells.first("type")
    has_type = bool(re.match(r"\W*[^\W\d]", typed)) and not sum_label(typed)
    if (label and not equipped and not has_type) or cells.keys <= {*_PRICES, "count"}:
        if label != "total" or "list total" not in table.keys:
            _read_sum(reading, label or "total", cells, texts)
        return True
    if len(texts) == 1 and _is_heading(table, cells, catalogue):
        reading.remarks.append(heading_remark(texts[0], cells.place))
        return True
    return False


def _read_sum(reading: ListReading, label: str, cells: RowCells, texts: list[str]) -> None:
    """Read a row of totals, which may state the list's total or its limit."""
    prices = [cells.first("total"), cells.first("each")]
    others = [text for text in texts[::-1] if text != cells.first("count")]
    number = next((amount(text) for text in (*prices, *others) if re.search(r"\d", text)), None)
    if label == "total" and number is not None:
        reading.stated = number
    elif label == "limit" and number is not None:
        reading.limit = fields.whole_number(number, 0, MAX_LIMIT)
        return
    message = f'Took "{" · ".join(texts)[:80]}" as totals, not as a unit.'
    reading.remarks.append(Remark("heading", message, cells.place))


def _is_heading(table: Table, cells: RowCells, catalogue: Catalogue) -> bool:
    """Whether a row's only cell is a heading. An unknown type is left for the player to match."""
    text = cells.source
    if SECTION.fullmatch(text[:80]):
        return True
    if find_type(catalogue, read_unit_line(text, catalogue).type.text):
        return False
    leftmost = next(key for key in table.keys if key)
    known = resembles(text, catalogue, "type", *UNIT_SLOTS) or "items" in cells.keys
    return leftmost != "type" and cells.keys == {leftmost} and not known


def _unit(cells: RowCells, catalogue: Catalogue) -> UnitRow:
    if not cells.first("type") and _has_unit(cells, catalogue):
        cells = cells.name_as_type()
    typed = cells.first("type")
    if not typed:
        row = UnitRow(type=Mention(cells.source))
    elif _has_unit(cells, catalogue):
        row = UnitRow(type=Mention(unquoted(typed)))
    else:
        row = read_unit_line(typed, catalogue)
    return with_cells(replace(row, place=cells.place, source=cells.source), cells, catalogue)
