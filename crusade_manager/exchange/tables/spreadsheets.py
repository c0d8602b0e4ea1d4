"""Rows of cells written as CSV or XLSX, and read from CSV. A name such as =1+1 stays text."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.files import check_length
from crusade_manager.exchange.tables.grids import MAX_ROWS, Grid, is_export, within_columns
from crusade_manager.exchange.tables.headers import find_header, known_titles

MAX_CELL = 32_767
"""What a spreadsheet's cell holds."""

Rows = Sequence[Sequence[str | int]]

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"'*(?:[=+\-@＝＋－＠].*|[\d.,/:%eE -]*\d%?|(?i:true|false))", re.DOTALL)


def csv_bytes(rows: Rows) -> bytes:
    """Rows as CSV, in UTF-8 with the mark that Excel needs."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in _checked_sizes(rows))
    return text.getvalue().encode("utf-8-sig")


def tabbed_text(rows: Rows) -> str:
    """Rows as the text that a spreadsheet takes from the clipboard."""
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def _checked_sizes(rows: Rows) -> Rows:
    if any(len(str(cell)) > MAX_CELL for row in rows for cell in row):
        raise Refusal(f"a spreadsheet's cell holds {MAX_CELL:,} characters. Save the list as TOML")
    return rows


def csv_grid(text: str, delimiters: str = ",;\t|") -> Grid:
    """The cells, split at whichever of the delimiters gives the fullest header."""
    check_length(text)
    if re.match(r"sep=.\n", text):
        text = text[5:]
    grids = []
    for delimiter in delimiters:
        with suppress(csv.Error):
            grid = _split(text, delimiter)
            start = find_header(grid.rows)
            titles = 0 if start is None else known_titles(grid.rows[start])
            grids.append(((titles, text.count(delimiter) if start is None else 0), grid))
    if not grids:
        raise Refusal("not valid CSV: a cell is far too long, or a quote is never closed")
    best = max(grids, key=lambda scored: scored[0])[1]
    return replace(best, rows=[[unguarded(cell.strip()) for cell in row] for row in best.rows])


def _split(text: str, delimiter: str) -> Grid:
    if '"' in text and not is_export(text):
        text = _with_plain_dittos(text, delimiter)
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, first, open_quote = [], 0, 0
    for row in islice(reader, MAX_ROWS + 1):
        record = lines[first : reader.line_num]
        if not open_quote and "".join(record[1:]).strip() and not _is_closed(record, delimiter):
            open_quote = first + 1
        rows.append(within_columns(row))
        first = reader.line_num
    return Grid(rows, open_quote=open_quote)


def _with_plain_dittos(text: str, delimiter: str) -> str:
    """The text with 〃 for each cell that is only a quote, so that it opens no quoted cell."""
    edge = rf"[{re.escape(delimiter)}\n]"
    inside, end = r'(?:[^"]|"")*+', rf"(?= *(?:{edge}|\Z))"
    quoted = rf'"(?! *{edge}){inside}"|"{inside}(?<!{edge})(?<!{edge} )"{end}'
    cell = rf'(?<={edge}) *(?:{quoted}|(?P<ditto>"){end})'
    return re.sub(cell, lambda found: "〃" if found["ditto"] else found[0], text)


def _is_closed(record: list[str], delimiter: str) -> bool:
    """Whether each quote that opens a cell has a partner that ends the cell."""
    lines = (re.sub('" +', '"', line) for line in record)
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _guarded(cell: str | int) -> str | int:
    """A cell with an apostrophe, if it needs one to stay text."""
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that `_guarded` adds."""
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell) else cell


def xlsx_bytes(rows: Rows, title: str = "List") -> bytes:
    """Rows as a workbook of one sheet, with the first row as its header."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    wrapped = Alignment(vertical="top", wrap_text=True)
    for number, row in enumerate(_checked_sizes(rows), 1):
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
