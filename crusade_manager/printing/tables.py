"""Tables, and definitions flowed in columns."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from crusade_manager.core.sheets import Cell, Column, Definitions, Shaded, Table, Text
from crusade_manager.printing import boxes
from crusade_manager.printing.boxes import INK, QUIET, Box, Flow, background, overlay, stack, stroke
from crusade_manager.printing.text import BODY, bold, typeset, widest_word

_Row = Sequence[Cell | Shaded]

_HEADER_SCALE = 0.84
_DARKEST_SHADE = 0.55
_CLEAR_OF_RULE = 0.4
"""A shade is painted after the rule above it, and must not cover it."""
_LONGEST_WHOLE_WORD = 8
"""The longest word for which a column is widened, in ems. A longer one is broken instead."""
_GUTTER = 14
_LARGEST_HEADER = 9.0
"""A header grows no further with its table, so that it does not widen a column of numbers."""
_PENCIL_ROW = 1.85
"""In ems."""


def table_flows(table: Table, width: float, size: float = BODY, air: float = 0) -> Iterator[Flow]:
    """A table as one flow or, if the page is too narrow, as several that each repeat the first
    column. Each group gets `air` above and below it.
    """
    least = [_least_width(table, index, size) for index in range(len(table.columns))]
    for indices in _column_sets(least, width):
        columns = [table.columns[index] for index in indices]
        widths = _column_widths(
            width, [c.width for c in columns], [least[index] for index in indices]
        )
        groups = (
            [[row[index] for index in indices if index < len(row)] for row in group]
            for group in table.groups
        )
        set_group = _pencil_group if table.pencil else _ruled_group
        rows = (set_group(group, columns, widths, size, air) for group in groups if group)
        yield Flow(tuple(rows), _header(columns, widths, size))


def least_table_width(table: Table, size: float) -> float:
    """The width in which all of a table's columns fit side by side, with no word broken."""
    return sum(_least_width(table, index, size) for index in range(len(table.columns)))


def definitions_flow(definitions: Definitions, width: float, size: float = BODY) -> Flow:
    """Definitions in columns, which are levelled on each page."""
    columns = max(definitions.columns, 1)
    pitch = (width + _GUTTER) / columns
    entries = [
        stack([typeset((Text(term, "bold"), Text(text)), pitch - _GUTTER, size), Box(size * 0.25)])
        for term, text in definitions.terms
    ]

    def bands(room: float, page: float) -> tuple[Box, ...]:
        """One box of level columns for each page."""
        made = []
        left = entries
        while left:
            taken = _how_many_fit(left, columns, room)
            parts = _balanced(left[:taken], columns, room)
            made.append(boxes.side_by_side(map(stack, parts), pitch))
            left, room = left[taken:], page
        return tuple(made)

    return Flow(bands(math.inf, math.inf), space=4, reflow=bands)


def _how_many_fit(entries: list[Box], columns: int, height: float) -> int:
    """How many entries go into so many columns of this height. One at least."""
    short = list(takewhile(lambda entry: entry.height <= height, entries))
    return max(sum(map(len, _filled(short, height)[:columns])), 1)


def _filled(entries: list[Box], height: float) -> list[list[Box]]:
    """`entries` in columns, each filled up to `height` before the next is begun."""
    columns: list[list[Box]] = []
    used = 0.0
    for entry in entries:
        if not columns or used + entry.height > height:
            columns.append([])
            used = 0
        columns[-1].append(entry)
        used += entry.height
    return columns


def _balanced(entries: list[Box], columns: int, most: float) -> list[list[Box]]:
    """`entries` in columns that are as short as they can be."""
    height = sum(entry.height for entry in entries) / columns
    while len(filled := _filled(entries, height)) > columns:
        height = min(height + 2, most)
    return filled


def _padding(size: float) -> float:
    return size * 0.3


def _header_size(size: float) -> float:
    return min(size * _HEADER_SCALE, _LARGEST_HEADER)


def _content(cell: Cell | Shaded) -> Cell:
    return cell.content if isinstance(cell, Shaded) else cell


def _least_width(table: Table, index: int, size: float) -> float:
    count = len(table.columns)
    rows = (row for group in table.groups for row in group)
    cells = {_content(row[index]) for row in rows if len(row) >= min(index + 2, count)}
    title = widest_word(bold(table.columns[index].title), _header_size(size))
    widest = max(title, size, *(widest_word(cell, size) for cell in cells))
    return min(widest, _LONGEST_WHOLE_WORD * size) + 2 * _padding(size)


def _column_sets(least: list[float], width: float) -> Iterator[list[int]]:
    """The indices of the columns that are printed together, for each part of a table."""
    indices: list[int] = []
    for index, needed in enumerate(least):
        if len(indices) > 1 and sum(least[i] for i in indices) + needed > width:
            yield indices
            indices = [0]
        indices.append(index)
    if indices:
        yield indices


def _column_widths(width: float, shares: list[float], least: list[float]) -> list[float]:
    """`width` divided by `shares`, with no part below its `least`."""
    widths = list(least)
    free = {index for index, share in enumerate(shares) if share > 0}
    while free:
        room = width - sum(w for index, w in enumerate(least) if index not in free)
        unit = room / sum(shares[index] for index in free)
        short = {index for index in free if shares[index] * unit < least[index]}
        if not short:
            return [shares[i] * unit if i in free else w for i, w in enumerate(widths)]
        free -= short
    return widths


def _header(columns: list[Column], widths: list[float], size: float) -> Box:
    pad = _padding(size)
    titles = [
        typeset(bold(column.title), width - 2 * pad, _header_size(size), column.align)
        for column, width in zip(columns, widths, strict=True)
    ]
    height = max(title.height for title in titles)
    lefts = accumulate(widths, initial=pad)
    row = (title.moved(x, height - title.height) for title, x in zip(titles, lefts, strict=False))
    line = stroke(sum(widths), weight=0.8, grey=INK) if height else stroke(sum(widths))
    return stack([overlay(*row), Box(pad / 2), line])


def _group(rows: Sequence[_Row], columns: list[Column], widths: list[float], size: float) -> Box:
    """Rows that stay together. A row's last cell spans the columns that are left."""
    pad = _padding(size)
    margin = size * 0.24
    lefts = list(accumulate(widths, initial=0.0))
    bottoms = [margin] * len(columns)
    top = margin
    shades: list[Box] = []
    texts: list[Box] = []
    for row in rows:
        cells = []
        for index, cell in enumerate(row):
            if cell:
                end = len(columns) if index == len(row) - 1 else index + 1
                cells.append((index, end, cell))
        top = max([top, *(max(bottoms[index:end]) for index, end, _ in cells)])
        for index, end, cell in cells:
            align = columns[index].align if end == index + 1 else "left"
            text = typeset(_content(cell), lefts[end] - lefts[index] - 2 * pad, size, align)
            texts.append(text.moved(lefts[index] + pad, top))
            bottoms[index:end] = [top + text.height + size * 0.08] * (end - index)
        for index, end, cell in cells:
            if isinstance(cell, Shaded):
                grey = 1 - (1 - _DARKEST_SHADE) * min(max(cell.level, 0), 1)
                height = max(bottoms) - top + 2 * margin - _CLEAR_OF_RULE
                shade = background(lefts[end] - lefts[index], height, grey)
                shades.append(shade.moved(lefts[index], top - margin + _CLEAR_OF_RULE))
        top += size
    return overlay(Box(max(top, *bottoms) + margin), *shades, *texts)


def _ruled_group(
    rows: Sequence[_Row], columns: list[Column], widths: list[float], size: float, air: float
) -> Box:
    return stack([Box(air), _group(rows, columns, widths, size), Box(air), stroke(sum(widths))])


def _pencil_group(
    rows: Sequence[_Row], columns: list[Column], widths: list[float], size: float, air: float
) -> Box:
    """Rows to write in. Each cell is ruled off, unless it is empty and so joins the one above."""
    pad = _padding(size)
    lefts = list(accumulate(widths, initial=0.0))
    lines = []
    for number, row in enumerate(rows):
        ends = [*lefts[1 : len(row)], lefts[-1]]
        aligns = [column.align for column in columns[: len(row)]]
        if len(row) < len(columns):
            aligns[-1] = "left"
        texts = [
            typeset(_content(cell), end - left - 2 * pad, size, align).moved(left + pad)
            for cell, align, left, end in zip(row, aligns, lefts, ends, strict=False)
        ]
        height = max(size * _PENCIL_ROW, *(text.height + pad for text in texts))
        height += 2 * air / len(rows)
        marks = [text.moved(y=(height - text.height) / 2) for text in texts]
        marks += (stroke(0, height).moved(left) for left in lefts[1 : len(row)])
        marks += (
            stroke(end - left).moved(left)
            for cell, left, end in zip(row, lefts, ends, strict=False)
            if cell and number
        )
        lines.append(overlay(Box(height), *marks))
    return stack([*lines, stroke(sum(widths), weight=0.8, grey=QUIET)])
