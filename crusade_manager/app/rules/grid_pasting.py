"""What pasting does to the grid of troop types."""

import re
from contextlib import suppress

from msgspec.structs import replace

from crusade_manager.app.rules import grid_cells
from crusade_manager.app.rules.army_draft import ArmyDraft, check_size
from crusade_manager.core.errors import Refusal
from crusade_manager.core.names import spelled_alike
from crusade_manager.core.words import counted, first_few, listed
from crusade_manager.exchange.files import check_length
from crusade_manager.exchange.readings import StatTable
from crusade_manager.exchange.tables.pasted_cells import plain_lines, split_at, splits
from crusade_manager.exchange.tables.stat_tables import table_in_text

_MOST_QUOTED = 3


def paste(draft: ArmyDraft, texts: list[str], row: int, column: int) -> str:
    """Paste the clipboard, given in each of its forms, and return what the player should know.

    A table with headings is added whole. Other cells fill the grid from this row and column.
    """
    for text in texts:
        check_length(text)
        if table := table_in_text(text, [draft.edition.game]):
            return add_table(draft, table)
    text = texts[0] if texts else ""
    if not text.strip():
        raise Refusal("there is no text on the clipboard. Copy a table first")
    lines = plain_lines(text)
    block = split_at(text, "\t") if "\t" in text or column else next(splits(lines))
    block = [cells for cells in block if re.search(r"\w", "".join(cells))]
    if len(block) > 1 and len(block[0]) > 2 and not re.search(r"\d", "".join(block[0])):
        stats = listed(c.title for c in draft.grid.columns if c.role == "stat")
        raise Refusal(f"that table is not one of {draft.edition.game.name}, which has {stats}")
    keys = [each.key for each in draft.grid.columns][column:]
    draft.set_cells(
        {
            (number, key): cell
            for number, cells in enumerate(block, row)
            for key, cell in zip(keys, cells, strict=False)
        }
    )
    too_wide = any(any(cells[len(keys) :]) for cells in block)
    return "Cells past the last column were left out." if too_wide else ""


def add_table(draft: ArmyDraft, table: StatTable) -> str:
    """Add a table's rows, and say what was done. A name that the grid had changes that row."""
    check_size(len(table.rows))
    rows = list(draft.rows)
    unchanged = list(range(len(rows)))
    for written in table.rows:
        cells = _with_notes_in_columns(draft, written)
        name = cells.get("name", "")
        same = [n for n in unchanged if spelled_alike(rows[n].cells.get("name", ""), name)]
        if same:
            unchanged.remove(same[0])
            rows[same[0]] = replace(rows[same[0]], cells=rows[same[0]].cells | cells)
        else:
            rows.append(draft.row_with(cells))
    led = draft.with_leader(rows)
    draft.set_rows(led)
    draft.name = draft.name or table.title[:60]
    said = [f"Read {counted(len(table.rows), 'troop type')}."]
    if led != rows:
        said.append("None was marked Leader, so the first is.")
    if table.unread:
        said.append(f"Columns that were not read: {listed(table.unread)}.")
    if table.left_out:
        lines = first_few([f"“{line[:40]}”" for line in table.left_out], _MOST_QUOTED)
        said.append(f"Lines with no stats were left out: {listed(lines)}.")
    return " ".join(said)


def _with_notes_in_columns(draft: ArmyDraft, written: dict[str, str]) -> dict[str, str]:
    """A row with the Leader, gear and abilities that its notes or name give in their own cells."""
    cells, catalogue = dict(written), draft.edition.catalogue
    columns = draft.grid.columns
    for column in (c for c in columns if c.role == "leader"):
        with suppress(Refusal):  # The grid shows a cell that it cannot read.
            text = cells.get(column.key, "")
            if not grid_cells.cell_value(catalogue, column, draft.fields[column.key], text):
                cells.pop(column.key, "")
        marked = re.fullmatch(r"(.+?)\s*[(\[](.+)[)\]]", cells.get("name", ""))
        if marked and grid_cells.is_heading(column, marked[2]):
            cells |= {"name": marked[1], column.key: grid_cells.YES}
    abilities = draft.grid.keys("abilities")
    for source in (*abilities, *draft.grid.keys("notes")):
        kept = []
        for phrase, end in re.findall(r"([^.,;\n]+)([.,;\n]*)", cells.pop(source, "")):
            key = _column_for(draft, phrase.strip())
            if source in abilities and key in abilities:
                key = source
            if key in draft.grid.keys("leader"):
                cells[key] = grid_cells.YES
            elif key and key != source:
                cells[key] = ", ".join(filter(None, (cells.get(key), phrase.strip())))
            else:
                kept.append(phrase + end)
        if text := "".join(kept).strip(" ,;"):
            cells[source] = text
    return cells


def _column_for(draft: ArmyDraft, phrase: str) -> str:
    """The key of the column in which a phrase belongs whole, or "" if it is only a note."""
    catalogue = draft.edition.catalogue
    for column in draft.grid.columns:
        field = draft.fields[column.key]
        if column.role == "leader" and grid_cells.is_heading(column, phrase):
            return column.key
        names = grid_cells.names_in(catalogue, field, phrase) if field.about.refers else []
        if names and all(grid_cells.entry_called(catalogue, field, name) for name in names):
            return column.key
    return ""
