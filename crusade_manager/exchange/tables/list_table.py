"""A list as rows of cells under a header, for CSV and workbooks alike."""

import re
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace

from crusade_manager.core.bench import every_priced_unit
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import UNIT_SLOTS, ArmyList, Unit
from crusade_manager.core.names import words_of
from crusade_manager.core.prices import PricedUnit
from crusade_manager.exchange.naming import (
    for_export,
    naming_catalogue,
    quoted_if_odd,
    spelling,
    unquoted,
)
from crusade_manager.exchange.readings import ImportSource, ListReading, Remark, heading_remark
from crusade_manager.exchange.tables.cells import DEFAULT_LEADER
from crusade_manager.exchange.tables.columns import columns_of, is_numbering
from crusade_manager.exchange.tables.grids import (
    Cells,
    Grid,
    check_grid,
    is_export,
    valueless_remark,
)
from crusade_manager.exchange.tables.headers import STAT, Table, find_header, tables_in
from crusade_manager.exchange.tables.rows import read_table
from crusade_manager.exchange.text import labelled_values
from crusade_manager.exchange.text.dittos import DITTO
from crusade_manager.exchange.text.export_wording import (
    custom_texts,
    items_text,
    options_text,
    unit_values,
)
from crusade_manager.exchange.text.notes import note_text
from crusade_manager.exchange.text.typed_text import text_source

ListValue = tuple[str, str, str]
"""The place, key and value of something that is said of the whole list."""

_DITTO = re.compile(DITTO, re.IGNORECASE)
_ALWAYS_WRITTEN = ("Name", "Type", "Count", "Leader", "Gear", "Each", "Total", "List")


def list_to_rows(army: ArmyList, editions: Editions) -> list[list[str | int]]:
    """A header, then a row a unit. The list's own values are in columns, to survive sorting."""
    edition = editions[army.game]
    army, catalogue = for_export(army, edition)
    priced = every_priced_unit(edition, army)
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
        for unit, notes, custom in zip_longest(units, [note_text(army.notes)], custom_texts(army))
    ]
    rows[0]["List total"] = edition.price(army).total
    stats = [_stat_cells(price) for _, price in priced]
    rows[0] |= {title: "" for cells in stats for title in cells}
    for row, cells in zip(rows, stats, strict=False):
        row |= cells
    header = [
        title
        for title in {**dict.fromkeys(() if units else _ALWAYS_WRITTEN), **rows[0]}
        if title in _ALWAYS_WRITTEN or any(row.get(title, "") != "" for row in rows)
    ]
    return [[*header], *([row.get(title, "") for title in header] for row in rows)]


def with_total_row(rows: list[list[str | int]]) -> list[list[str | int]]:
    """The rows of `list_to_rows` with their total below. A gap keeps it out of a sort."""
    header, first = rows[:2]
    foot = {"Name": "Total", "Total": first[header.index("List total")]}
    return [*rows, [""] * len(header), [foot.get(str(title), "") for title in header]]


def _stat_cells(price: PricedUnit) -> dict[str, str | int]:
    """A cell for each of a unit's stats, and one for each of its tables, such as its weapons."""
    cells = {STAT + stat.label: stat.value for stat in price.stats}
    for grid in price.grids:
        kind, *titles = grid.headers
        cells[STAT + kind] = "; ".join(
            f"{name} ({', '.join(f'{t} {v}' for t, v in zip(titles, values, strict=True) if v)})"
            for name, *values in grid.rows
        )
    return {
        title: int(text) if text.isdecimal() else quoted_if_odd(text.replace("−", "-"))
        for title, text in cells.items()
    }


def _unit_cells(
    unit: Unit, price: PricedUnit, army: ArmyList, catalogue: Catalogue
) -> dict[str, str | int]:
    return {
        "Name": quoted_if_odd(unit.name),
        "Type": quoted_if_odd(spelling(catalogue, unit.type, "type")),
        "Count": unit.count,
        "Leader": "yes" if unit.leader else DEFAULT_LEADER if price.leads else "",
        **{s.capitalize(): items_text(unit.slot(s), unit.count, catalogue) for s in UNIT_SLOTS},
        "Each": price.each,
        "Total": 0 if army.is_benched(unit.key) else price.total,
        **unit_values(unit, army, catalogue),
    }


def table_source(grid: Grid, editions: Editions, untitled: str) -> ImportSource:
    """The list in a grid. Rows without a header are read as typed lines."""
    check_grid(grid)
    ruled = (re.fullmatch(r"[\s:=_-]*", "".join(row)) for row in grid.rows)
    rows = [[] if rule else [*map(str.strip, r)] for r, rule in zip(grid.rows, ruled, strict=True)]
    grid = replace(grid, rows=rows)
    start = find_header(rows)
    if start is None:
        return _typed_source(grid, editions, untitled)
    above = [value for n, row in enumerate(rows[:start], 1) for value in _values_above(row, n)]
    remarks = [] if is_export(",".join(rows[start])) else fill_dittos(rows, start + 1)
    tables = tables_in(grid, start)
    game = ""
    for place, key, value in (*above, *_values_in_columns(tables, "game")):
        if key == "game":
            with at(place):
                game = editions.named(unquoted(value)).game.id
    read = partial(_read, above, tables)
    return ImportSource(read=read, untitled=untitled, game=game, remarks=tuple(remarks))


def fill_dittos(rows: Cells, first: int) -> list[Remark]:
    """Give each ditto mark, from row `first` down, the text above it. Returns a remark on each."""
    remarks = []
    above: dict[int, str] = {}
    for number, row in enumerate(rows[first:], first + 1):
        for column, cell in enumerate(row):
            if column in above and _DITTO.fullmatch(cell):
                row[column] = above[column]
                message = f'Took the ditto as "{row[column][:80]}", from above.'
                remarks.append(Remark("wording", message, f"row {number}"))
            elif cell:
                above[column] = cell
    return remarks


def _typed_source(grid: Grid, editions: Editions, untitled: str) -> ImportSource:
    """A grid without a header, where nothing says what a column or a merged cell means."""
    rows, remarks = grid.rows, [valueless_remark(cell) for cell in sorted(grid.valueless)]
    filled = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    left_out = [column for column in filled if column in grid.hidden_columns]
    remarks += (Remark("hidden", f"Column {c + 1} is hidden, and was not read.") for c in left_out)
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    plurals = all([*filter(None, row)][1].endswith(("s", "men")) for row in wide[1:])
    if is_numbering([row[filled[0]] for row in wide]) and not plurals:
        left_out.append(filled[0])
        message = "Took the first column as the rows' numbers, not as numbers of figures."
        remarks.append(Remark("row-numbers", message))
    lines = []
    for number, row in enumerate(rows):
        cells = [cell for column, cell in enumerate(row) if cell and column not in left_out]
        lines.append("\t".join(cells if sum(map(bool, row)) > 1 else filter(None, row)))
        if any((number, column) in grid.copied for column in range(len(row))):
            message = "Read a merged cell again for this row."
            remarks.append(Remark("merged", message, f"line {number + 1}"))
    source = text_source("\n".join(line.replace("\n", ", ") for line in lines), editions, untitled)
    return replace(source, remarks=(*remarks, *source.remarks))


def _values_above(row: list[str], number: int) -> list[ListValue]:
    """What a row above the header says: a title, or labels that each have their value beside."""
    place, cells = f"row {number}", [cell for cell in row if cell]
    if len(cells) == 1 and _label(cells[0].partition(":")[0]) and ":" in cells[0]:
        cells = cells[0].split(":", 1)
    if len(cells) < 2 or not _label(cells[0]):
        return [(place, "title", ", ".join(cells))] if cells else []
    pairs: list[list[str]] = []
    for cell in cells:
        if not pairs or (len(pairs[-1]) > 1 and _label(cell)):
            pairs.append([])
        pairs[-1].append(cell)
    return [(place, _label(label), ", ".join(values).strip()) for label, *values in pairs]


def _label(cell: str) -> str:
    return labelled_values.LIST_LABELS.get(cell.rstrip(": ").lower(), "")


def _values_in_columns(tables: list[Table], *keys: str) -> list[ListValue]:
    """What the list's own columns with these keys say. Their cells must agree."""
    found = []
    seen: dict[str, str] = {}
    for table in tables:
        for position, column in enumerate(table.keys):
            key = column.removeprefix("list ")
            if key == column or key not in keys:
                continue
            for number, cell in table.column(position).items():
                place = f"row {number + 1}, {table.titles[position]}"
                if key == "custom" or key not in seen:
                    found.append((place, key, cell))
                    seen[key] = cell
                elif words_of(seen[key]) != words_of(cell) and not table.says_total(number):
                    cause = f'"{cell[:60]}" differs from "{seen[key][:60]}" above'
                    raise Refusal(f"{cause}: a sheet holds one list", place)
    return found


def _read(above: list[ListValue], tables: list[Table], edition: Edition) -> ListReading:
    stated = (*above, *_values_in_columns(tables, "custom"))
    custom = [(place, value) for place, key, value in stated if key == "custom"]
    reading = ListReading(carried=labelled_values.carried_by(custom, edition))
    catalogue = naming_catalogue(edition, reading.carried)
    tables = [columns_of(table, catalogue) for table in tables]
    stated = (*above, *_values_in_columns(tables, *labelled_values.LIST_LABELS.values()))
    named = any(key == "name" for _, key, _ in stated)
    for place, key, value in stated:
        with at(place):
            if key != "title":
                labelled_values.read_list_value(reading, key, value, catalogue)
            elif named or reading.name:
                reading.remarks.append(heading_remark(value, place))
            else:
                labelled_values.name_from_title(reading, value, edition, catalogue)
    for table in tables:
        read_table(reading, table, catalogue)
    reading.remarks += dict.fromkeys(remark for table in tables for remark in table.remarks)
    return reading
