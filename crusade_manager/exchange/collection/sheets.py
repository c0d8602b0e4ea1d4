"""The tables of a collection's spreadsheet, and what each of their columns holds.

A column has the key that it would have in a list's table, or else one that starts with `OWN`,
which keeps the readers of a list's cells away from it.
"""

import re

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import Refusal
from crusade_manager.core.game import Game
from crusade_manager.core.names import names_match, words_of
from crusade_manager.exchange.archives import is_archive
from crusade_manager.exchange.collection.stages import STAGE_TITLES
from crusade_manager.exchange.files import decode_text
from crusade_manager.exchange.formats import OLD_OFFICE
from crusade_manager.exchange.readings import Remark
from crusade_manager.exchange.tables.columns import columns_of
from crusade_manager.exchange.tables.grids import Grid, check_grid
from crusade_manager.exchange.tables.headers import Table, find_header, key_of, tables_in
from crusade_manager.exchange.tables.list_table import fill_dittos
from crusade_manager.exchange.tables.spreadsheets import csv_grid

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv")
SHELF_ID = "Shelf id"
OWN = "list "
_OWN_TITLES = {
    "shelf id": "id",
    "custom": "custom",
    **dict.fromkeys(("game", "system", "game system"), "game"),
    **dict.fromkeys(("faction", "army", "side", "retinue", "race"), "faction"),
    **{title: f"stage {stage}".strip() for title, stage in STAGE_TITLES.items()},
}
_NAMES_MODELS = ("miniature", "miniatures", "mini", "minis", "description", "what")
_SHARED_KEYS = ("name", "type", "unit", "count", "number", "items", "kit", "notes", "profile")
_OTHER_TITLE = re.compile(r"(Type|Gear|Profile|Custom) \((.+)\)", re.IGNORECASE)
_NO_HEADER = (
    "no row has the titles of a collection's columns. Put titles such as Name, Count and Painted "
    "above them"
)


class Sheet(Struct, frozen=True):
    """The cells of a CSV file or of one sheet of a workbook, and the row of their header."""

    title: str
    grid: Grid
    header: int

    @property
    def is_export(self) -> bool:
        return any(names_match(title, SHELF_ID) for title in self.grid.rows[self.header])


def other_title(title: str, game: Game) -> str:
    """The title of a column for a game that is not a miniature's first."""
    return f"{title} ({game.name})"


def sheets_in(data: bytes, suffix: str) -> tuple[list[Sheet], list[Remark]]:
    """Each visible sheet that has a header, and a remark on whatever is left out."""
    if not data.strip():
        raise Refusal("the file is empty")
    if is_archive(data) or data.startswith(OLD_OFFICE):
        grids, remarks = _workbook_grids(data)
    elif suffix in (".xlsx", ".ods"):
        raise Refusal(f"not an {suffix[1:].upper()} workbook, or a damaged one")
    else:
        decoded = decode_text(data)
        grids, remarks = {"": csv_grid(decoded.text)}, []
        if decoded.code_page:
            message = f"The file is not Unicode, and was read as {decoded.code_page}."
            remarks.append(
                Remark("encoding", f"{message} If a name looks wrong, save it as UTF-8.")
            )
    sheets = []
    for title, grid in grids.items():
        check_grid(grid)
        grid = replace(grid, rows=[[cell.strip() for cell in row] for row in grid.rows])
        header = find_header([[*map(_as_in_a_list, row)] for row in grid.rows[:100]])
        if header is None and [*map(key_of, next(filter(any, grid.rows), []))] == ["name"]:
            header = next(number for number, row in enumerate(grid.rows) if any(row))
        if header is None:
            remarks.append(Remark("unread", f'Sheet "{title}" has no titles, and was not read.'))
        else:
            sheets.append(Sheet(title if len(grids) > 1 else "", grid, header))
    if not sheets:
        raise Refusal(_NO_HEADER)
    return sheets, remarks


def _workbook_grids(data: bytes) -> tuple[dict[str, Grid], list[Remark]]:
    from crusade_manager.exchange.tables import workbooks

    sheets = workbooks.zipped_sheets(data) if is_archive(data) else workbooks.xls_sheets(data)
    grids, remarks = {}, []
    for sheet in sheets:
        if sheet.rows and sheet.hidden:
            remarks.append(Remark("hidden", f'Sheet "{sheet.title}" is hidden, and was not read.'))
        elif sheet.rows:
            grids[sheet.title], said = workbooks.list_sheet([sheet])
            remarks += said
    return grids, remarks


def _as_in_a_list(title: str) -> str:
    """A title that a list's table would have in place of this one, by which to find the header."""
    words = " ".join(words_of(title[:40]))
    if words in _NAMES_MODELS:
        return "Model"
    return "Notes" if words in _OWN_TITLES else title


def tables_of(sheet: Sheet, editions: Editions) -> tuple[list[Table], list[Remark]]:
    """A sheet's tables, with their ditto marks filled in and their keys as the titles give them."""
    grid = replace(sheet.grid, rows=[[*row] for row in sheet.grid.rows])
    remarks = [] if sheet.is_export else fill_dittos(grid.rows, sheet.header + 1)
    tables = tables_in(grid, sheet.header)
    return [replace(t, keys=[_key(title, editions) for title in t.titles]) for t in tables], remarks


def _key(title: str, editions: Editions) -> str:
    if other := _OTHER_TITLE.fullmatch(title):
        for game in editions.games.values():
            if names_match(other[2], game.name):
                return f"{OWN}{other[1].lower()} {game.id}"
    if own := _OWN_TITLES.get(" ".join(words_of(title[:40]))):
        return OWN + own
    key = key_of(_as_in_a_list(title))
    return key if key in _SHARED_KEYS else ""


def with_keys_from_cells(table: Table, catalogue: Catalogue) -> Table:
    """The table with the keys that its cells show, and a remark on each column that is not read.

    Of an exported table, the names stay names even if no miniature has a type.
    """
    fixed = ("name", "type", "items") if f"{OWN}id" in table.keys else ()
    result = columns_of(
        replace(table, keys=[OWN if k in fixed else k for k in table.keys]), catalogue
    )
    keys = [old if old in fixed else new for old, new in zip(table.keys, result.keys, strict=True)]
    return replace(result, keys=keys)
