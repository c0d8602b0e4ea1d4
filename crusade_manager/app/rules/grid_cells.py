"""One cell of the grid of troop types: the text for a value, and the value of some text."""

import re

from crusade_manager.app.rules.entries import value_text
from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field, Value, checked, flag
from crusade_manager.core.lists import MAX_ITEMS
from crusade_manager.core.names import names_match, unknown
from crusade_manager.core.troop_grid import Column

YES = "Yes"
_NOTHING = re.compile(r"[-−–—]*|n/?a|none|no|n|false", re.IGNORECASE)
_TICKS = ("x", "y", "yes", "true", "✓", "✔")
_BETWEEN = re.compile(r"[,;\n]")
_JOINED = re.compile(r"\s(?:and|with|[&+/])\s", re.IGNORECASE)
_COUNTED = re.compile(r"(\d{1,2})\s?[x×]?\s+(.+)", re.IGNORECASE)


class UnknownName(Refusal):
    """A cell names gear or an ability that the catalogue lacks."""

    def __init__(self, cause: str, name: str) -> None:
        super().__init__(cause)
        self.name = name


def cell_text(catalogue: Catalogue, column: Column, field: Field, value: Value) -> str:
    """A value as its cell shows it. The cell is empty for nothing, and for "None"."""
    if column.role != "stat" and (not value or value == field.default):
        return ""
    if isinstance(value, int) and not isinstance(value, bool):
        return column.shown.format(value).replace("-", "−")
    return "" if value is None else value_text(catalogue, field, value)


def cell_value(catalogue: Catalogue, column: Column, field: Field, text: str) -> Value:
    """The value that a cell gives. An empty one gives the usual value. Refuses a wrong one."""
    text = text.strip()
    if column.role in ("name", "notes"):
        return checked(field, " ".join(text.split()))
    if _NOTHING.fullmatch(text):
        return field.default
    if field.about.refers:
        return _ids(catalogue, field, text)
    if field.shape == "flag":
        return text.casefold() in _TICKS or is_heading(column, text) or flag(text)
    if field.shape == "number":
        return checked(field, re.sub(r"""^'|[\s+"”″]""", "", text).replace("–", "-"))
    if field.choices and (text.casefold() in _TICKS or is_heading(column, text)):
        return field.choices[1][0]
    return checked(field, text)


def is_heading(column: Column, text: str) -> bool:
    """Whether some text is a column's own heading, as "Leader" is for a tick under Leader."""
    return any(names_match(text, title) for title in (column.title, *column.also))


def entry_called(catalogue: Catalogue, field: Field, name: str) -> Entry | None:
    """The entry with this name that a field may refer to."""
    slots = {kind.slot for kind in catalogue.kinds if kind.key in field.about.refers and kind.slot}
    entry = catalogue.find(name, *slots)
    return entry if entry and catalogue.kind_of(entry).key in field.about.refers else None


def names_in(catalogue: Catalogue, field: Field, text: str) -> list[str]:
    """The names that a cell lists, each as often as it is counted."""
    names: list[str] = []
    for phrase in _BETWEEN.split(text):
        whole = entry_called(catalogue, field, phrase)
        for part in [phrase] if whole else _JOINED.split(f" {phrase} "):
            name = part.strip(" .")
            counted = None if entry_called(catalogue, field, name) else _COUNTED.fullmatch(name)
            if counted:
                names += [counted[2]] * int(counted[1])
            elif not _NOTHING.fullmatch(name):
                names.append(name)
    return names


def _ids(catalogue: Catalogue, field: Field, text: str) -> tuple[str, ...]:
    ids = []
    for name in names_in(catalogue, field, text):
        entry = entry_called(catalogue, field, name)
        if entry is None:
            known = [each.name for each in catalogue.of_kinds(field.about.refers)]
            raise UnknownName(unknown("name", name, known), name)
        ids.append(entry.id)
    if len(ids) > MAX_ITEMS:
        raise Refusal(f"a figure has at most {MAX_ITEMS} items")
    return tuple(ids)
