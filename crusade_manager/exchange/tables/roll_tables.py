"""A table to roll on, copied to a spreadsheet and pasted from one."""

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import MAX_TEXT
from crusade_manager.core.names import words_of
from crusade_manager.exchange.files import check_length
from crusade_manager.exchange.tables.effect_phrases import UnknownAmount, Vocabulary
from crusade_manager.exchange.tables.grids import Cells
from crusade_manager.exchange.tables.pasted_cells import plain_lines, split_at, splits
from crusade_manager.exchange.tables.roll_cells import Rolls, dice_for, dice_in, readings
from crusade_manager.exchange.tables.spreadsheets import tabbed_text, unguarded
from crusade_manager.league.tables import RollTable, Row, results_of

_MOST_LINES, _MOST_COLUMNS = 300, 20
_TITLES = {
    "high": ("to", "high", "max", "maximum"),
    "effects": ("effects", "effect", "modifier", "modifiers", "changes"),
    "text": ("text", "description", "notes", "note", "details", "rule", "rules", "reminder"),
    "name": ("name", "title", "result", "outcome", "event", "injury", "scar", "advance"),
    "unread": ("chance", "odds", "probability"),
}
"""The words by which a heading says what its column holds."""


class PastedTable(Struct):
    """A table as it was read, and all that was assumed or left out in reading it."""

    table: RollTable
    remarks: list[str] = []
    unknown_counters: list[str] = []
    """The names that effects add to, and that are neither stats nor counters."""


def rolls_text(row: Row) -> str:
    """A row's rolls, written so that no spreadsheet takes them for a date."""
    return str(row.low) if row.low == row.high else f"{row.low} to {row.high}"


def table_to_text(table: RollTable, words: Vocabulary) -> str:
    """A table as a spreadsheet's cells, under a header that names its dice."""
    rows: list[tuple[str | int, ...]] = [(f"Roll ({table.dice})", "Name", "Text", "Effects")]
    for row in table.rows:
        rolls = row.low if row.low == row.high else rolls_text(row)
        rows.append((rolls, row.name, row.text, ", ".join(words.phrases(row))))
    return tabbed_text(rows)


def table_from_text(text: str, table: RollTable, words: Vocabulary) -> PastedTable:
    """`table` with the dice and the rows that a pasted text gives. It may have gaps or overlaps."""
    cells = _cells(text)
    at = max(range(len(cells[0])), key=lambda column: _count_rolls(cells, column))
    lines = [number for number, line in enumerate(cells) if readings(line[at])]
    if not lines:
        raise Refusal("no line has a roll. Copy a table whose rows start like 2 or 3-5")
    pasted = PastedTable(table)
    above = [line for line in cells[: lines[0]] if any(line)]
    header = next((line for line in reversed(above) if _titles(line, at)), None)
    body = [cells[number] for number in lines]
    columns = _titles(header, at) if header else {}
    _place_columns(columns, body, at, words, pasted)
    for number, line in enumerate(cells):
        is_rule = not "".join(line).strip("-:= ")
        if number not in lines and line is not header and not is_rule:
            shown = " ".join(filter(None, line))[:60]
            pasted.remarks.append(f'Line {number + 1} has no roll, and was left out: "{shown}".')
    rolls = _rolls(body, at, columns.get("high"), pasted)
    named = next(filter(None, (dice_in(cell) for line in reversed(above) for cell in line)), "")
    pasted.table = replace(table, dice=named or _dice(rolls, pasted))
    first, *_, last = results_of(pasted.table.dice)
    rows: list[Row] = []
    for line, (low, high) in zip(body, ((r.low, r.high) for r in rolls), strict=True):
        row = Row(name="", low=first if low is None else low, high=last if high is None else high)
        said = {key: line[column] for key, column in columns.items() if key != "high"}
        if rows and not any(said.values()) and row.low == rows[-1].high + 1:
            pasted.remarks.append(f"{row.rolls} is blank, so it goes with {rows[-1].name}.")
            rows[-1] = replace(rows[-1], high=row.high)
        else:
            rows.append(_filled(row, said, words, pasted))
    pasted.table = replace(pasted.table, rows=tuple(sorted(rows, key=lambda row: row.low)))
    return pasted


def _cells(text: str) -> Cells:
    """The text's cells, in lines of one length."""
    check_length(text)
    text = text.encode(errors="replace").decode().replace("\ufeff", "").replace("\r\n", "\n")
    if not text.strip():
        raise Refusal("there is no text on the clipboard. Copy a table first")
    if "\t" in text:
        cells = split_at(text.replace("\r", "\n"), "\t")
    else:
        cells = max(splits(plain_lines(text)), key=lambda way: _count_rolls(way, 0, least=2))
    while cells and not any(cells[-1]):
        cells.pop()
    width = max((n + 1 for line in cells for n, cell in enumerate(line) if cell), default=0)
    if not 0 < len(cells) <= _MOST_LINES or width > _MOST_COLUMNS:
        raise Refusal(f"a table has 1 to {_MOST_LINES} lines, of up to {_MOST_COLUMNS} cells")
    return [[unguarded(cell) for cell in (*line, *[""] * width)[:width]] for line in cells]


def _count_rolls(cells: Cells, column: int, least: int = 1) -> int:
    """How many lines of at least so many cells have rolls in this column."""
    return sum(len(line) >= least and bool(readings(line[column])) for line in cells)


def _titles(line: list[str], at: int) -> dict[str, int]:
    """The column that each heading of a line names, apart from the rolls' own."""
    found: dict[str, int] = {}
    for column, cell in enumerate(line):
        said = words_of(cell)
        keys = (key for key, titles in _TITLES.items() if not set(said).isdisjoint(titles))
        if column != at and len(said) < 4 and (key := next(keys, "")):
            found.setdefault(key, column)
    return found


def _place_columns(
    columns: dict[str, int], body: Cells, at: int, words: Vocabulary, pasted: PastedTable
) -> None:
    """Add to `columns` those that no heading names: in order, the name, text and effects."""

    def known(column: int) -> float:
        """The share of a column's phrases that are effects."""
        phrases = [phrase for line in body for phrase in words.split(line[column])]
        return sum(map(words.is_known, phrases)) / max(len(phrases), 1)

    filled = [n for n in range(len(body[0])) if any(line[n] for line in body)]
    is_free = at + 1 in filled and at + 1 not in columns.values()
    if is_free and _count_rolls(body, at + 1) == len(body):
        columns.setdefault("high", at + 1)
    spare = [column for column in filled if column != at and column not in columns.values()]
    columns.pop("unread", None)
    if "name" not in columns and spare:
        columns["name"] = spare.pop(0)
    if "effects" not in columns and spare:
        best = max(reversed(spare), key=known)
        in_its_place = best == columns["name"] + 2 and "text" not in columns
        if in_its_place or known(best) >= 0.5:
            columns["effects"] = best
            spare.remove(best)
        if not in_its_place and 0 < known(best) < 1:
            held = "effects" if "effects" in columns else "text"
            pasted.remarks.append(
                f"Column {best + 1} could be text or effects. It is read as {held}."
            )
    if "text" not in columns and spare:
        columns["text"] = spare.pop(0)
    if (
        "name" not in columns
        and (source := columns.get("text", columns.get("effects"))) is not None
    ):
        columns["name"] = source
        pasted.remarks.append(f"No column has names, so column {source + 1} names the rows too.")
    pasted.remarks += (f"Column {column + 1} was left out." for column in spare)


def _rolls(body: Cells, at: int, upper: int | None, pasted: PastedTable) -> list[Rolls]:
    """Each line's rolls. Of a date's readings, one that follows on from the last line is taken."""
    found: list[Rolls] = []
    for line in body:
        ways, last = readings(line[at]), found[-1].high or 0 if found else 0
        rolls = next((way for way in ways if (way.low or 0) > last), ways[0])
        if rolls.was_date:
            pasted.remarks.append(
                f'"{line[at]}" looks like a range that the spreadsheet made into a date. '
                f"It is read as {rolls.low}–{rolls.high}."
            )
        if upper is not None and (ends := readings(line[upper])):
            rolls = replace(rolls, high=ends[0].high)
        found.append(rolls)
    return found


def _dice(rolls: list[Rolls], pasted: PastedTable) -> str:
    """The dice for a table that names none."""
    present = pasted.table.dice
    dice = dice_for(rolls, present)
    if not dice:
        pasted.remarks.append(f"No dice give just these rolls, so they are left as {present}.")
    elif dice != present:
        pasted.remarks.append(f"No dice are named. The rolls suit {dice}, so that is taken.")
    return dice or present


def _filled(row: Row, said: dict[str, str], words: Vocabulary, pasted: PastedTable) -> Row:
    """A row with its name, text and effects. What is not an effect is added to its text."""
    name, text = " ".join(said.get("name", "").split()), said.get("text", "")
    for phrase in words.split(said.get("effects", "")):
        start = f'{name or row.rolls}: "{phrase[:60]}"'
        try:
            read = words.read(phrase, row, pasted.table)
        except Refusal as refusal:
            text = f"{_ended(text)} {phrase}.".lstrip()
            pasted.remarks.append(f"{start} is kept only as text: {_ended(refusal.cause)}")
            if isinstance(refusal, UnknownAmount):
                pasted.unknown_counters.append(refusal.name)
        else:
            row = read.row
            if read.doubt:
                pasted.remarks.append(f"{start} is read {read.doubt}.")
    return replace(row, name=name[:MAX_TEXT], text=text[:MAX_TEXT])


def _ended(text: str) -> str:
    """The text with a full stop, unless it is empty or ends like a sentence already."""
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."
