"""A table that is too wide for a phone, as records that each take several lines."""

from itertools import takewhile, zip_longest

from msgspec import Struct

from crusade_manager.core.sheets import Cell, Dice, Shaded, Span, Table
from crusade_manager.printing.cells import cell_lines, cell_words, spans_of

_ACROSS = 46
"""About how many letters fit across a phone."""
_GAP = 2
_DIE = 3
_LONGEST_WORD = 12
"""A longer word is broken, and does not widen its column."""


class Record(Struct, frozen=True):
    """One row of a wide table, with the rows below it that have no title of their own."""

    title: Cell
    stats: tuple[tuple[str, Cell], ...]
    """The centred columns that follow the title, or all of them if the rest would not fit."""
    rest: Table
    """The other columns, with a row for each line of their cells."""


def is_wide(table: Table) -> bool:
    """Whether a table should be set as records. A heat map is only of use whole."""
    rows = [row for group in table.groups for row in group]
    if any(isinstance(cell, Shaded) for row in rows for cell in row):
        return False
    whole = [row for row in rows if len(row) == len(table.columns)]
    needed = 0
    for index, column in enumerate(table.columns):
        words = " ".join([column.title, *(cell_words(row[index]) for row in whole)]).split()
        spans = (span for row in whole for span in spans_of(row[index]))
        dice = (span.count * _DIE for span in spans if isinstance(span, Dice))
        needed += min(max([0, *map(len, words), *dice]), _LONGEST_WORD) + _GAP
    return needed > _ACROSS


def records_of(table: Table) -> list[Record]:
    """A table's rows as records. The title is the first column that has a title itself."""
    columns = table.columns
    start = min(len([*takewhile(lambda column: not column.title, columns)]) + 1, len(columns))
    end = start + len([*takewhile(lambda column: column.align == "centre", columns[start:])])
    others = tuple(tuple(row[end:] for row in group) for group in table.groups)
    if is_wide(Table(columns[end:], others)):
        end = len(columns)
    records: list[Record] = []
    for group in table.groups:
        parts: list[tuple[list[Span], list[tuple[str, Cell]], list[tuple[Cell, ...]]]] = []
        for row in group:
            cells = [spans_of(cell) for cell in row]
            title = [span for cell in cells[:start] for span in cell]
            if title or not parts:
                parts.append((title, [], []))
            _, stats, rest = parts[-1]
            if start < len(cells) <= end and len(cells) < len(columns) and cells[-1]:
                rest.append((cells.pop(),))
            tiles = zip(columns[start:end], cells[start:end], strict=False)
            stats += ((column.title, cell) for column, cell in tiles if cell_words(cell))
            rest += zip_longest(*map(cell_lines, cells[end:]), fillvalue=())
        records += (
            Record(tuple(title), tuple(stats), Table(columns[end:], (tuple(rest),) if rest else ()))
            for title, stats, rest in parts
        )
    return records
