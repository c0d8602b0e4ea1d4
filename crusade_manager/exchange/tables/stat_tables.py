"""A table of troop types and their stats, in whatever layout it was written."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, islice, zip_longest

from msgspec.structs import replace

from crusade_manager.core.game import Game
from crusade_manager.core.names import keys_of, names_match
from crusade_manager.core.troop_grid import Column, TroopGrid
from crusade_manager.exchange.readings import StatTable
from crusade_manager.exchange.tables.grids import MAX_COLUMNS, Cells
from crusade_manager.exchange.tables.headers import sum_label
from crusade_manager.exchange.tables.pasted_cells import plain_lines, splits

_STAT = r"""'?[-+−–]?\d{1,2}(?:[.,]0+)?(?:\+|["”″]|(?:[RW](?:\+\d{1,2}[RW]?)*))?"""
_IS_STAT = re.compile(rf"{_STAT}|[-−–—]", re.IGNORECASE)
_LEAST_STATS = 3
_HEADER_WITHIN = 30
_DIGITS = re.compile(r"\d")


def table_in_text(text: str, games: Iterable[Game]) -> StatTable | None:
    """The stat table that a text holds, for whichever of the games it fits best."""
    lines = plain_lines(text)
    layouts = list(splits(lines))
    return _best(
        _read(cells, game.id, grid)
        for game, grid in _grids(games)
        for cells in (*layouts, _spaced(lines, grid), _stacked(lines, grid), _labelled(lines, grid))
    )


def table_in_cells(cells: Cells, games: Iterable[Game]) -> StatTable | None:
    """The stat table on a sheet."""
    return _best(_read(cells, game.id, grid) for game, grid in _grids(games))


def _grids(games: Iterable[Game]) -> Iterator[tuple[Game, TroopGrid]]:
    return ((game, grid) for game in games if (grid := game.lists().troop_grid))


def _best(tables: Iterable[StatTable | None]) -> StatTable | None:
    """The reading with the most rows, then the most headings known. The first wins a tie."""
    found = (table for table in tables if table and table.rows)
    return max(found, key=lambda t: (len(t.rows), len(t.headings) - len(t.unread)), default=None)


@cache
def _headings(grid: TroopGrid) -> dict[str, Column]:
    return {key: c for c in grid.columns for name in (c.title, *c.also) for key in keys_of(name)}


def _column(grid: TroopGrid, heading: str) -> Column | None:
    """The column that a heading names. "Grit (D6)" and "Weapon 2" name one too."""
    plain = re.sub(r"(?<=.)\(.*|\s\d$", "", heading[:60])
    known = _headings(grid)
    return next((known[key] for key in keys_of(plain) if key in known), None)


def _stats_in(grid: TroopGrid, headings: Iterable[str]) -> int:
    columns = {_column(grid, heading) for heading in islice(headings, MAX_COLUMNS)}
    return sum(column is not None and column.role == "stat" for column in columns)


def _read(cells: Cells, game: str, grid: TroopGrid) -> StatTable | None:
    """The table under a header, or beside one that runs down the first column, or with none."""
    across = [list(column) for column in zip_longest(*cells[:_HEADER_WITHIN], fillvalue="")]
    for rows in (cells, across):
        for number, row in enumerate(rows[:_HEADER_WITHIN]):
            if _stats_in(grid, row) >= _LEAST_STATS:
                lines = (", ".join(filter(None, each)) for each in rows[:number])
                above = [line for line in lines if re.search(r"\w", line)]
                table = _under(row, rows[number + 1 :], game, grid)
                if len(above) == 1 and not re.search(r"[,:\d]", title := above[0].rstrip(":")):
                    return replace(table, title=title)
                return replace(table, left_out=(*above, *table.left_out))
    return _headless(cells, game, grid)


def _headless(cells: Cells, game: str, grid: TroopGrid) -> StatTable | None:
    """Rows of a name and the stats in order, which only a first stat such as 4+ gives away."""
    stats = [column for column in grid.columns if column.role == "stat"]
    rows = [row for row in cells if any(row)]
    fitting = [
        row
        for row in rows
        if len(row) > len(stats)
        and all(map(_IS_STAT.fullmatch, row[1 : len(stats) + 1]))
        and row[1].endswith("+")
    ]
    if not stats[0].shown.endswith("+") or 2 * len(fitting) <= len(rows):
        return None
    notes = ["Notes"] * (max(map(len, fitting)) - len(stats) - 1)
    return _under(["Name", *(column.title for column in stats), *notes], rows, game, grid)


def _under(header: list[str], rows: Cells, game: str, grid: TroopGrid) -> StatTable:
    columns = [_column(grid, heading) for heading in header]
    name, stats = grid.columns[0], grid.keys("stat")
    first = next(n for n, column in enumerate(columns) if column and column.role == "stat")
    if name not in columns and first:
        columns[first - 1] = name
    elif name not in columns and not all(_IS_STAT.fullmatch(row[0]) for row in rows if row):
        # The corner cell was empty, and was lost in the copying.
        header, columns = ["", *header], [name, *columns]
    for total in (c for c in grid.columns if c.total and c not in columns):
        columns, rows = _with_total(total, header, columns, rows)
    read, left_out = [], []
    for row in rows:
        values: dict[str, str] = {}
        for column, cell in zip(columns, row, strict=False):
            if column and cell and column.key not in values:
                values[column.key] = cell
            elif column and cell and column.role in ("gear", "abilities", "notes"):
                values[column.key] += f", {cell}"
        has_stats = any(_DIGITS.search(values.get(key, "")) for key in stats)
        if has_stats and sum_label(values.get("name", "")) != "total":
            read.append(values)
        elif re.search(r"\w", "".join(row)) and _stats_in(grid, row) < _LEAST_STATS:
            left_out.append(" ".join(filter(None, row)))
    return StatTable(
        game=game,
        rows=tuple(read),
        headings=tuple(filter(None, header)),
        unread=tuple(h for h, column in zip(header, columns, strict=True) if h and not column),
        left_out=tuple(left_out),
    )


def _with_total(
    column: Column, header: list[str], columns: list[Column | None], rows: Cells
) -> tuple[list[Column | None], Cells]:
    """The columns and rows with a total, such as Move 7, read as its bonus, such as Speed +1."""
    title, base = column.total or ("", 0)
    place = next((n for n, heading in enumerate(header) if names_match(heading[:60], title)), None)
    if place is None:
        return columns, rows

    def bonus(cell: str) -> str:
        """A signed number, or one too small to be a total, is a bonus already."""
        found = re.fullmatch(r"""(\d{1,2})\s?["”″]?""", cell)
        return f"{int(found[1]) - base:+d}" if found and 2 * int(found[1]) > base else cell

    changed = [[bonus(cell) if n == place else cell for n, cell in enumerate(row)] for row in rows]
    return [column if n == place else each for n, each in enumerate(columns)], changed


def _spaced(lines: list[str], grid: TroopGrid) -> Cells:
    """Lines with only a space between cells: a name, a run of stats, and then any notes."""
    rows: Cells = []
    count = len(grid.keys("stat"))
    for line in lines:
        words = line.replace(":", " ").split()
        if not _DIGITS.search(line) and _stats_in(grid, words) >= _LEAST_STATS:
            numbers = [n for n, word in enumerate(words) if _stats_in(grid, [word])]
            titles = words[numbers[0] : numbers[-1] + 1]
            rows.append(["Name", *titles, "Notes"])
            count = len(titles)
        elif found := re.fullmatch(
            rf"(.+?)((?: (?:{_IS_STAT.pattern})){{{count}}})(?: (.*))?", " ".join(words), re.I
        ):
            rows.append([found[1].rstrip(" -–"), *found[2].split(), found[3] or ""])
        else:
            rows.append([line.strip()])
    return rows


def _stacked(lines: list[str], grid: TroopGrid) -> Cells:
    """A cell to a line, as some pages and PDFs are copied. Each run of stats follows its name."""
    cells = [line.strip() for line in lines if line.strip()]
    runs = [list(run) for _, run in groupby(cells, lambda cell: bool(_IS_STAT.fullmatch(cell)))]
    if len(runs) < 2 or _stats_in(grid, runs[0]) < _LEAST_STATS:
        return []
    first = next(n for n, heading in enumerate(runs[0]) if _stats_in(grid, [heading]))
    titles = runs[0][first:-1][: len(runs[1])]
    rows = [["Name", *titles, "Notes"]]
    for number in range(1, len(runs), 2):
        after = runs[number + 1] if number + 1 < len(runs) else []
        notes = after[:-1] if number + 2 < len(runs) else after
        stats = [*runs[number], *[""] * len(titles)][: len(titles)]
        rows.append([runs[number - 1][-1], *stats, ", ".join(notes)])
    return rows


def _labelled(lines: list[str], grid: TroopGrid) -> Cells:
    """Lines such as "Ork Boy: Grit 4+, FV +2, SV 0". The name may be on the line above."""
    numbers = [column for column in grid.columns if column.role in ("stat", "value")]
    titles = "|".join(
        re.escape(name) for column in numbers for name in (column.title, *column.also)
    )
    pair = re.compile(rf"\b({titles})\s?[:=]?\s?({_STAT})(?!\w)", re.IGNORECASE)
    found: list[tuple[str, dict[Column | None, str], str]] = []
    others: list[str] = []
    for line in lines:
        values = {_column(grid, title): value for title, value in pair.findall(line)}
        name, *rest = (part.strip(" \t,;:|/()[]-–—.") for part in pair.split(line)[::3])
        if sum(column is not None and column.role == "stat" for column in values) >= _LEAST_STATS:
            if others and not name:
                name = others.pop()
            found.append((name, values, ", ".join(filter(None, rest))))
        elif name:
            others.append(name)
    given = [column for column in numbers if any(column in values for _, values, _ in found)]
    rows = ([name, *(values.get(c, "") for c in given), notes] for name, values, notes in found)
    header = ["Name", *(column.title for column in given), "Notes"]
    return [header, *rows, *([line] for line in others)] if found else []
