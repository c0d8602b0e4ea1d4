"""The editor for each shape of field."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from crusade_manager.core.fields import Field, Value
from crusade_manager.core.lists import MAX_ITEMS
from crusade_manager.core.names import keys_of, matches_search
from crusade_manager.core.words import times
from crusade_manager.ui.widgets.controls import NumberBox, Picker, SearchBox, TextBox
from crusade_manager.ui.widgets.layouts import card, column
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, menu_text

Choices = Sequence[tuple[str, str]]
Aliases = Mapping[str, Sequence[str]]
"""Other names by which choices can be searched for."""
_SHORT_LIST = 6


class Editor(NamedTuple):
    """A field's widget, and the function that puts a value in it."""

    widget: QWidget
    show: Callable[[Value], None]


def editor_for(
    field: Field, choices: Choices, edited: Callable[[object], None], aliases: Aliases | None = None
) -> Editor:
    """The editor for a field. `edited` is given what the user enters, still to be checked."""
    name = field.about.label
    if field.shape == "flag":
        box = QCheckBox(menu_text(name))
        box.setAccessibleName(name)
        box.clicked.connect(lambda: edited(box.isChecked()))
        return Editor(box, lambda value: box.setChecked(bool(value)))
    if field.shape == "number":
        return _number(field, edited)
    if field.shape == "choice":
        can_be_blank = field.optional or (field.default == "" and "" not in dict(choices))
        blank = [(None if field.optional else "", field.about.blank or "None")]
        picker = Picker(name, [*(blank if can_be_blank else ()), *choices])
        picker.picked.connect(edited)
        return Editor(picker, picker.show_value)
    if field.shape == "choices":
        ticks = TickList(name, choices, field.about.repeats, aliases)
        ticks.edited.connect(edited)
        return Editor(
            ticks, lambda value: ticks.show_value(value if isinstance(value, tuple) else ())
        )
    return _text(field, edited)


def _number(field: Field, edited: Callable[[object], None]) -> Editor:
    # An optional number is blank one step below its lowest value.
    blank = field.about.low - 1
    box = NumberBox(field.about.label, blank if field.optional else blank + 1, field.about.high)
    if field.optional:
        box.setSpecialValueText(field.about.blank or "None")
    box.setMaximumWidth(150 if field.optional else 90)
    box.valueChanged.connect(lambda number: edited(None if number == blank else number))
    return Editor(box, lambda value: box.show_value(value if isinstance(value, int) else blank))


def _text(field: Field, edited: Callable[[object], None]) -> Editor:
    many = field.shape == "texts"
    box = TextBox(field.about.label, field.about.blank or ("Separated by commas" if many else ""))

    def typed() -> object:
        parts = tuple(filter(None, map(str.strip, box.text().split(","))))
        return parts if many else box.text()

    def show(value: Value) -> None:
        if value != typed():
            box.show_text(", ".join(value) if isinstance(value, tuple) else str(value or ""))

    box.textEdited.connect(lambda: edited(typed()))
    return Editor(box, show)


class TickList(QWidget):
    """Any number of some choices. A long list has a search box, and says what is ticked."""

    edited = Signal(object)

    def __init__(
        self, name: str, choices: Choices, repeats: bool = False, aliases: Aliases | None = None
    ) -> None:
        super().__init__()
        self._choices, self._repeats = choices, repeats
        self._names = {key: (text, *(aliases or {}).get(key, ())) for key, text in choices}
        self.value: tuple[str, ...] = ()
        self._fixed: Collection[str] = ()
        self._summarised = len(choices) > _SHORT_LIST
        self.list = RowList(name, one_click=True)
        self.list.setFixedHeight(30 * max(1, min(len(choices), _SHORT_LIST)))
        self.list.triggered.connect(lambda key: self._set(key, int(key not in self.value)))
        self.list.stepped.connect(lambda key, step: self._set(key, self.value.count(key) + step))
        self.search = SearchBox(f"Search {name}", self._fill)
        self.search.setPlaceholderText("Add names, with commas")
        self.search.returnPressed.connect(self._tick_typed)
        self._summary = label("", "quiet", wrap=True)
        self.setLayout(column(card(self.search, self.list, gap=2, margin=3), self._summary, gap=3))
        self.search.setVisible(len(choices) > _SHORT_LIST)
        self._fill()

    def show_value(self, value: tuple[str, ...]) -> None:
        if value != self.value:
            self.value = value
            self._fill()

    def squeeze(self, rows: int | None = None) -> None:
        """Fit a tight column: no line of what is ticked, and at most `rows`, or the room left."""
        self._summarised = False
        self._summary.hide()
        if rows:
            self.list.setFixedHeight(min(self.list.height(), 30 * rows))
        else:
            self.list.setMinimumHeight(60)
            self.list.setMaximumHeight(self.maximumHeight())

    def show_fixed(self, keys: Collection[str]) -> None:
        """Show these choices as ticked too. They are set on their own forms, and not here."""
        if keys != self._fixed:
            self._fixed = keys
            self._fill()

    def _count(self, key: str) -> int:
        return self.value.count(key) or int(key in self._fixed)

    def _row(self, key: str, text: str) -> Row:
        mark: Literal["stepper", "box"] = "stepper" if self._repeats else "box"
        badges = ("Change this on that item's own form",) if key in self._fixed else ()
        return Row(key, text, mark=mark, count=self._count(key), badges=badges)

    def _set(self, key: str, count: int) -> None:
        if key in self._fixed and key not in self.value:
            return
        count = max(0, min(count, MAX_ITEMS if self._repeats else 1))
        self.show_value((*(item for item in self.value if item != key), *[key] * count))
        self.edited.emit(self.value)

    def _tick_typed(self) -> None:
        """Tick each name in the search box. One that could mean several choices, or none, stays."""
        left = []
        for name in filter(None, map(str.strip, self.search.text().split(","))):
            found = self._called(name) or self._containing(name)
            if len(found) == 1:
                self._set(found[0], self.value.count(found[0]) + 1)
            else:
                left.append(name)
        self.search.setText(", ".join(left))

    def _called(self, name: str) -> list[str]:
        """The keys of the choices that have exactly this name."""
        for wanted in keys_of(name):
            if found := [
                key
                for key, names in self._names.items()
                if any(wanted in keys_of(n) for n in names)
            ]:
                return found
        return []

    def _containing(self, text: str) -> list[str]:
        return [key for key, names in self._names.items() if matches_search(text, names)]

    def _fill(self) -> None:
        typing = self.search.text().rpartition(",")[2].strip()
        shown = {*self._called(typing), *self._containing(typing)} if typing else self._names
        self.list.empty = "Nothing is called that." if self._choices else "Nothing to choose from"
        self.list.show_rows(self._row(key, text) for key, text in self._choices if key in shown)
        taken = [times(n, text) for key, text in self._choices if (n := self._count(key))]
        self._summary.setText(", ".join(taken))
        self._summary.setVisible(bool(taken) and self._summarised)
