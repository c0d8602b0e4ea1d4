"""The header of a table: where it is, and what each title says that its column holds."""

import re
from functools import lru_cache

from msgspec import Struct

from crusade_manager.core.lists import UNIT_SLOTS
from crusade_manager.core.names import words_of
from crusade_manager.exchange.readings import Remark
from crusade_manager.exchange.tables.grids import Cells, Grid
from crusade_manager.exchange.text import labelled_values

STAT = "Stat: "
"""Starts the title of a column that the app works out, and does not read back."""

# Three keys are settled by what their columns hold. A "unit" is a type or a name, a "number"
# counts figures or rows, and "kit" is items if it names any.
_UNIT_COLUMNS = {
    "name": ("name", "figure name", "unit name", "model name", "character name", "character"),
    "type": ("type", "troop type", "unit type", "figure type", "model type"),
    "unit": ("unit", "figure", "model", "troop", "troops", "fighter"),
    "count": (
        *("count", "quantity", "qty", "figures", "models", "how many", "amount", "owned"),
        *("model count", "figure count", "unit size", "squad size", "of models", "of figures"),
        *("number of models", "number of figures", "no of models", "no of figures", "number of"),
    ),
    "number": ("number", "no", "nr", "num"),
    "leader": ("leader", "leads", "warlord"),
    "painted": ("painted", "paint status", "painting status"),
    "items": (*UNIT_SLOTS, "wargear", "equipment", "weapons", "weapon", "armour", "power"),
    **{key: (label,) for label, key in labelled_values.UNIT_LABELS.items()},
    "notes": ("notes", "note", "comments", "comment"),
}
_COLUMNS = (
    {label: f"list {key}" for label, key in labelled_values.LIST_LABELS.items()}
    | {label: key for key, labels in _UNIT_COLUMNS.items() for label in labels}
    | dict.fromkeys(("points", "total", "total points", "total cost"), "total")
    | {"list total": "list total"}
)
_KIT = re.compile(
    r"(?:(?:weapon|gear|wargear|equipment|armour|power|ability|abilities|upgrade|item|kit|loadout"
    r"|gun|pistol|sidearm|grenade|shield|skill|spell|ranged|range|melee|shooting|close|combat|cc"
    r"|main|primary|secondary|first|second|third|1st|2nd|3rd|heavy|special|basic|extra|other|misc"
    r"|additional|psychic|left|right|off|hand|body|to|and|or|s)s? )+"
)
_PRICE = re.compile(r"\b(?:points?|pts?|costs?|price|(?:sub)?total)\b")
_EACH = re.compile(r"\b(?:each|ea|per|model|figure|unit (?=cost|price))")
_OF_ALL = re.compile(r"\b(?:unit|squad|line|row|sub|in|value)\b")
_SUM = re.compile(
    r"(?P<left>(?:(?:points|pts) )?(?:remaining|left|spare|unspent)(?: points| pts)?)"
    r"|(?P<limit>(?:points? |pts )?(?:limit|budget))"
    r"|(?P<total>(?:(?:grand|army|list|points|pts) )?(?:total|sum|spent)s?"
    r"(?: (?:points|pts|cost|spent))*)"
    r"|(?P<part>(?:\w+ ){0,3}(?:sub)?totals?(?: \w+){0,3})"
)


class Table(Struct, frozen=True):
    """A header and the rows under it, which run to the next header or to the grid's end."""

    grid: Grid
    titles: list[str]
    keys: list[str]
    """What each column holds, or "" if it is not read."""
    rows: range
    remarks: tuple[Remark, ...] = ()

    def column(self, position: int) -> dict[int, str]:
        """The filled cells of a column, by their rows."""
        rows = ((number, self.grid.rows[number]) for number in self.rows)
        return {n: row[position] for n, row in rows if position < len(row) and row[position]}

    def says_total(self, number: int) -> bool:
        """Whether a row has a cell such as "Total" or "Points left"."""
        return any(map(sum_label, self.grid.rows[number]))


def sum_label(cell: str) -> str:
    """What a cell such as "Total: 103 pts" labels: "total", "part", "left", "limit" or ""."""
    words = " ".join(words_of(re.split(r"\d", cell[:60])[0]))
    found = _SUM.fullmatch(words)
    return (found.lastgroup or "") if found else ""


@lru_cache(maxsize=1024)
def _key(title: str) -> str:
    if title in ("#", "№", "N°", "Nº"):
        return "number"
    if title.lower().startswith(STAT.lower()):
        return "stat"
    words = " ".join(word for word in words_of(title) if not word.isdigit())
    if re.match(r"\d{2}", title):
        return ""  # A value, such as "60 points".
    if words in _COLUMNS:
        return _COLUMNS[words]
    if _PRICE.search(words) and not _OF_ALL.sub("", _PRICE.sub("", _EACH.sub("", words))).strip():
        return "each" if _EACH.search(words) else "total"
    if words == "each":
        return "each"
    if _KIT.fullmatch(f"{words} "):
        return "kit"
    plain = re.sub(r"(?<=.)\(.*", "", title)
    return _key(plain) if plain != title and not _PRICE.search(words) else ""


def key_of(title: str) -> str:
    """What a column with this title holds. "Weapon 2" and "Weapon(s)" hold items."""
    return _key(title.strip()[:40])


def known_titles(row: list[str]) -> int:
    """How many of a row's cells are titles of columns that are read."""
    return sum(bool(key_of(cell)) for cell in row)


def find_header(rows: Cells) -> int | None:
    """The position of the first row with a title for types or else for names or counts."""
    by_name = None
    for position, row in enumerate(rows[:100]):
        cells = [cell.strip() for cell in row if cell.strip()]
        keys = [key_of(cell) for cell in cells]
        known = sum(map(bool, keys))
        if any(len(cell) > 1 and cell.isdigit() for cell in cells) and known * 2 <= len(keys):
            continue  # Labels with their values: "Type, Skirmish, Points, 200".
        if {"type", "unit"} & set(keys) and (known > 1 or _is_lone_title(cells)):
            return position
        if by_name is None and {"name", "count"} & set(keys) and known * 2 > len(keys) > 1:
            by_name = position
    return by_name


def _is_lone_title(cells: list[str]) -> bool:
    """Whether this is the header of a table of one column, and no heading such as "Troops"."""
    headings = (["troops"], ["fighter"])
    return len(cells) == 1 and words_of(cells[0]) not in headings


def tables_in(grid: Grid, start: int) -> list[Table]:
    """The table with its header at `start`, and any that follow under headers of their own."""
    rows = grid.rows
    starts = [start, *(n for n in range(start + 1, len(rows)) if _is_header(rows[n], rows[start]))]
    tables = []
    for first, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        width = max(map(len, rows[first:end]))
        titles = [*rows[first], *[""] * (width - len(rows[first]))]
        tables.append(Table(grid, titles, [*map(key_of, titles)], range(first + 1, end)))
    return tables


def _is_header(row: list[str], first: list[str]) -> bool:
    """Whether a row below the `first` header is a header too."""
    if row == first:
        return True
    keys = [key_of(cell) for cell in row if cell]
    names_units = not {"type", "unit", "name"}.isdisjoint(keys)
    has_numbers = any(cell.isdigit() for cell in row)
    return names_units and not has_numbers and sum(map(bool, keys)) > max(1, len(keys) * 0.7)
