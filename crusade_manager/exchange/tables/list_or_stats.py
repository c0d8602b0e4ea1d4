"""Telling a table of troop types from a list that gives its figures' stats."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.names import words_of
from crusade_manager.exchange.naming import find_type
from crusade_manager.exchange.readings import ImportSource, RefusalInAnyGame, Remark, StatTable
from crusade_manager.exchange.tables.headers import key_of

_COUNTED = re.compile(r"^\d+\s?[x×]?\s|\s[x×]\s?\d+$", re.IGNORECASE)


class StatTableFound(RefusalInAnyGame):
    """The refusal to read a stat table as a list. The window offers its `table` to the grid."""

    def __init__(self, table: StatTable) -> None:
        super().__init__(
            "this is a table of troop types and their stats, and not a list. To make an army of "
            'it, import it in the window or paste it under "My army isn\'t here" in New list'
        )
        self.table = table


def list_source(
    table: StatTable | None, editions: Editions, read: Callable[[], ImportSource]
) -> ImportSource:
    """What `read` gives, unless the stat table that was found in the same place is no list.

    One that could be either is read as a list, and keeps the table for the player to choose.
    """
    if table is None or _has_figures(table):
        return read()
    edition = editions[table.game]
    types = [_type_in(edition, row.get("name", "")) for row in table.rows]
    is_new = 2 * types.count(None) >= len(types) or _only_changes_stats(edition, table, types)
    if is_new and not any(_names_figures(edition, line) for line in table.left_out):
        raise StatTableFound(table)
    source = read()
    remark = Remark("stat-table", "Read as a list, though it may be a table of new troop types.")
    return replace(source, stats=table, remarks=(*source.remarks, remark))


def _has_figures(table: StatTable) -> bool:
    """Whether it counts figures, or names them as well as their types, as only a list does."""
    keys = {key_of(heading) for heading in table.headings}
    named = "name" in keys and not keys.isdisjoint(("type", "unit"))
    counted = sum(bool(_COUNTED.search(row.get("name", ""))) for row in table.rows)
    return named or "count" in keys or 2 * counted >= len(table.rows)


def _names_figures(edition: Edition, line: str) -> bool:
    """Whether a line beside the table reads as a list's: a counted type, or a type with gear."""
    has_more = _COUNTED.search(line) or re.search(r"[:,(]\s*\w|\bwith\b", line)
    return bool(has_more and _type_in(edition, line))


def _type_in(edition: Edition, name: str) -> Entry | None:
    """The type that a cell such as "Vell (Inquisitor)" or "Inquisitor Vell" names, if any."""
    words = words_of(name)[:8]
    runs = (words[a:b] for a in range(len(words)) for b in range(len(words), a, -1))
    return next(filter(None, (find_type(edition.catalogue, " ".join(run)) for run in runs)), None)


def _only_changes_stats(edition: Edition, table: StatTable, types: list[Entry | None]) -> bool:
    """Whether it arms nobody, and gives known names stats that no unit of theirs could have."""
    grid = edition.rules.troop_grid
    assert grid is not None
    if any(key in row for row in table.rows for key in grid.keys("gear")):
        return False
    return any(
        re.sub(r"\D", "", row[key]) != re.sub(r"\D", "", str(getattr(troop, key, "")))
        for row, troop in zip(table.rows, types, strict=True)
        if troop and not edition.rules.profile_fields(troop)
        for key in grid.keys("stat")
        if key in row
    )
