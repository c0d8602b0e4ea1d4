"""The cells of a CSV file or of one sheet, as text, before any of them has a meaning."""

import re

from msgspec import Struct

from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import MAX_UNITS
from crusade_manager.exchange.readings import Remark

Cells = list[list[str]]
Cell = tuple[int, int]
"""A row and a column, both counted from 0."""
MAX_ROWS = 10 * MAX_UNITS
MAX_COLUMNS = 100


class Grid(Struct, frozen=True):
    """The text of every cell, with what the file says of merged, hidden and broken ones."""

    rows: Cells
    copied: frozenset[Cell] = frozenset()
    """The cells that hold their text only because they are merged with the one above."""
    valueless: frozenset[Cell] = frozenset()
    """The formulas that were saved with an error or with no value. Their cells are empty."""
    hidden_columns: frozenset[int] = frozenset()
    open_quote: int = 0
    """The number of the first line whose quote swallows the lines below, or 0."""


def check_height(rows: Cells) -> None:
    if len(rows) > MAX_ROWS:
        raise Refusal(f"too long for a list: the limit is {MAX_ROWS:,} rows")


def check_grid(grid: Grid) -> None:
    """Refuse a grid that is too long, or whose rows have run together."""
    check_height(grid.rows)
    if grid.open_quote:
        cause = 'a quote (") is never closed, so the lines below run into this one'
        raise Refusal(f"{cause}. Close it or remove it", f"line {grid.open_quote}")


def is_export(header: str) -> bool:
    """Whether a first line is the app's own header, under which a quote is never a ditto mark."""
    return bool(
        re.match(r"Name,Type,Count,Leader,Gear,.*,List,Game,|Name,Count,.*,Shelf id", header)
    )


def valueless_remark(cell: Cell, title: str = "") -> Remark:
    """The remark on a formula that was saved without its value."""
    what = f'"{title[:40]}"' if title else f"Column {cell[1] + 1}"
    message = (
        f"{what} is a formula with no stored value, and was read as empty. "
        "Type its value, or recalculate the workbook and save it."
    )
    return Remark("formula", message, f"row {cell[0] + 1}")


def within_columns(row: list[str]) -> list[str]:
    """The row with any cells past the limit joined to the last, so that none is lost."""
    if len(row) <= MAX_COLUMNS:
        return row
    return [*row[: MAX_COLUMNS - 1], ", ".join(filter(None, row[MAX_COLUMNS - 1 :]))]
