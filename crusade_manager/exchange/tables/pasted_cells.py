"""A table's cells, from its text as a spreadsheet, a web page or a chat gives it."""

import csv
import html
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from crusade_manager.exchange.tables.grids import Cells
from crusade_manager.exchange.text.markup import without_markup, without_sender

_MOST_LINES, _LONGEST_LINE = 3_000, 2_000
"""Far more than the largest army's table has. The rest of a text is not looked at."""
_ROW_TAG = re.compile(r"[<\[]tr\b[^<>\[\]]*[>\]]", re.IGNORECASE)
_CELL_TAG = re.compile(r"[<\[]t[dh]\b[^<>\[\]]*[>\]]", re.IGNORECASE)
_ROW_END = re.compile(r"[<\[]/(?:tr|table)[>\]]", re.IGNORECASE)
_BULLET = re.compile(r"^ {0,9}(?:[>•*#]{1,4}|-|\d{1,2}[.)]) +")
_BARS = str.maketrans("│┃║¦\u00a0\u202f", "||||  ", "\ufeff\u200b")


def plain_lines(text: str) -> list[str]:
    """The lines without a chat's or a page's markup. A table in HTML or BBCode gets tabs."""
    text = text.translate(_BARS)
    if _ROW_TAG.search(text) and _CELL_TAG.search(text):
        rows = (_ROW_END.split(row)[0] for row in _ROW_TAG.split(text)[1:_MOST_LINES])
        return ["\t".join(map(_cell_text, _CELL_TAG.split(row)[1:])) for row in rows]
    written = (line[:_LONGEST_LINE] for line in text.splitlines()[:_MOST_LINES])
    lines = (without_sender(line) for line in written if not re.match(r"```\w*$", line))
    return [_BULLET.sub("", without_markup(line)) for line in lines]


def _cell_text(markup: str) -> str:
    text = re.sub(
        r"<[^<>]*>|\[/?\w+(?:=[^\[\]]*)?\]", "", re.sub(r"(?i)<br\b[^<>]*>", ", ", markup)
    )
    return " ".join(html.unescape(text).split())


def splits(lines: list[str]) -> Iterator[Cells]:
    """The cells by each way of parting them that the lines may use."""
    text = "\n".join(lines)
    for delimiter in "\t|;,":
        if delimiter in text:
            yield split_at(text, delimiter)
    yield [re.split(r"\s{2,}", line.strip()) for line in lines]


def split_at(text: str, delimiter: str) -> Cells:
    """The cells between the delimiters. A quote that is never closed is only a mark for inches."""
    rows = [line.split(delimiter) for line in text.splitlines()]
    with suppress(csv.Error):
        rows = list(
            csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        )
    if delimiter == "|":
        rows = [row[1:] if row and not row[0].strip() else row for row in rows]
    return [[cell.strip() for cell in row] for row in rows]
