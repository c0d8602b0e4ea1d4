"""CSV and XLSX files as rows of cells. A name such as =1+1 stays text in both."""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from itertools import islice

from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.archives import open_archive, read_member
from crusade_manager.exchange.files import check_length
from crusade_manager.exchange.tables import MAX_COLUMNS, MAX_ROWS, Cells, find_header

MAX_CELL = 32_767
"""What a spreadsheet's cell holds."""
MAX_TAGS = 80_000
"""In a workbook's XML, not counting rows and cells that are only formatted."""

Rows = Sequence[Sequence[str | int]]

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"'*(?:[=+\-@＝＋－＠].*|[\d.,/:%eE -]*\d%?|(?i:true|false))", re.DOTALL)


def csv_bytes(rows: Rows) -> bytes:
    """UTF-8 with the mark that Excel needs. An apostrophe keeps a would-be formula as text."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.fullmatch(cell) else cell
            for cell in row
        ]
        for row in _fitting(rows)
    )
    return text.getvalue().encode("utf-8-sig")


def _fitting(rows: Rows) -> Rows:
    if any(len(str(cell)) > MAX_CELL for row in rows for cell in row):
        raise Refusal(f"a spreadsheet's cell holds {MAX_CELL:,} characters. Save the list as TOML")
    return rows


def csv_cells(text: str) -> Cells:
    """The cells, split at whichever of comma, semicolon, tab and bar gives a header."""
    check_length(text)
    if re.match(r"sep=.\n", text):
        text = text[5:]
    best: Cells = []
    best_width = (-1, 0)
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = list(islice(reader, MAX_ROWS + 1))
        except csv.Error:
            continue
        rows = [_within_columns(row) for row in rows]
        start = find_header(rows)
        width = (0, text.count(delimiter)) if start is None else (1, len(rows[start]))
        if width > best_width:
            best, best_width = rows, width
    if best_width[0] < 0:
        raise Refusal("not valid CSV: a cell is far too long, or a quote is never closed")
    return [[_unguarded(cell.strip()) for cell in row] for row in best]


def _within_columns(row: list[str]) -> list[str]:
    """Cells past the limit are joined to the last, since the delimiter may be the wrong one."""
    if len(row) <= MAX_COLUMNS:
        return row
    return [*row[: MAX_COLUMNS - 1], ", ".join(filter(None, row[MAX_COLUMNS - 1 :]))]


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell) else cell


def xlsx_bytes(rows: Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "List"
    wrapped = Alignment(vertical="top", wrap_text=True)
    for number, row in enumerate(_fitting(rows), 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, None if value == "" else value)
            cell.alignment = wrapped
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            if number == 1:
                cell.font = Font(bold=True)
    for column, values in enumerate(zip(*rows, strict=True), 1):
        width = min(max(len(str(value)) for value in values) + 2, 48)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def xlsx_sheets(data: bytes) -> dict[str, Cells]:
    """The cells of each sheet that has any, by its title. A formula gives its last value."""
    from openpyxl import load_workbook

    with open_archive(data) as archive:
        parts = (read_member(archive, name) for name in archive.namelist() if name.endswith(".xml"))
        if sum(part.count(b"</") - part.count(b"</row>") for part in parts) > MAX_TAGS:
            raise Refusal("too large for a list: put the list in a workbook of its own")
    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets[:20]:
                values = sheet.iter_rows(
                    max_row=10 * MAX_ROWS, max_col=MAX_COLUMNS, values_only=True
                )
                rows = [_texts(row) for row in islice(values, MAX_ROWS + 1)]
                if not any(rows[MAX_ROWS:]):
                    rows += map(_texts, values)
                while rows and not rows[-1]:
                    rows.pop()
                if rows:
                    sheets[sheet.title] = rows
    except Exception as error:  # openpyxl passes on whatever a damaged part raises.
        raise Refusal("not an XLSX workbook, or a damaged one") from error
    return sheets


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).replace("_x000D_", "").replace("\r\n", "\n")


def _texts(values: Sequence[object]) -> list[str]:
    row = [] if values.count(None) == len(values) else [_cell_text(value) for value in values]
    while row and not row[-1]:
        row.pop()
    return row
