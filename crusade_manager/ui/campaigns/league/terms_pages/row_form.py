"""The form for one row of a table."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from crusade_manager.app.campaigns.league.table_draft import TableDraft
from crusade_manager.league.tables import MOST_ADDED, MOST_MISSES, MOST_STEPS, results_of
from crusade_manager.ui.campaigns.league.casualty import tick_box
from crusade_manager.ui.widgets.controls import NotesBox, NumberBox, Picker, TextBox
from crusade_manager.ui.widgets.field_editors import TickList
from crusade_manager.ui.widgets.layouts import clear, column, form, frame, row
from crusade_manager.ui.widgets.text import ElidedLabel, label

_FLAGS = {
    "shows": "It shows on the miniature",
    "capture": "It is captured",
    "grudge": "It holds a grudge",
}
_STEPS = [
    *((steps, f"Better by {steps}") for steps in range(MOST_STEPS, 0, -1)),
    (0, "No change"),
    *((-steps, f"Worse by {steps}") for steps in range(1, MOST_STEPS + 1)),
]


class RowForm(QWidget):
    """A row's rolls, name, text and effects. It offers only the effects that suit its table."""

    edited = Signal()

    def __init__(self, draft: TableDraft) -> None:
        super().__init__()
        self._draft, self._index = draft, 0
        self.low, self.high = Picker("First roll"), Picker("Last roll")
        self.name = TextBox("Name of the row")
        self.text = NotesBox("Text", "With no effects, the text stays as a reminder.")
        self.text.setFixedHeight(52)
        self.misses = NumberBox("More games missed", 0, MOST_MISSES)
        self.abilities = TickList("Abilities gained", [*draft.abilities.items()])
        self.abilities.list.setFixedHeight(90)
        signals = {
            "low": self.low.picked,
            "high": self.high.picked,
            "name": self.name.textEdited,
            "text": self.text.edited,
            "misses": self.misses.valueChanged,
            "abilities": self.abilities.edited,
        }
        for key, signal in signals.items():
            signal.connect(partial(self._set, key))
        self.flags = {k: tick_box(text, text, partial(self._set, k)) for k, text in _FLAGS.items()}
        self.stats = {key: Picker(name, _STEPS) for key, name in draft.stats.items()}
        for key, picker in self.stats.items():
            picker.picked.connect(partial(self._set_amount, "stats", key))
        self.counters: dict[str, NumberBox] = {}
        self._counters = QGridLayout()
        stats = QGridLayout()
        _in_pairs(stats, [*self.stats.values()])
        shows, capture, grudge = self.flags.values()
        self._foe = frame(row(capture, grudge, None))
        misses = row(label("More games missed"), self.misses, None, shows)
        gains = (label("ABILITIES GAINED", "caption"), self.abilities)
        self._figure = frame(column(stats, misses, self._foe, *gains, gap=6))
        rolls = frame(row(self.low, label("to"), self.high, None))
        words = form(("Roll", rolls), ("Name", self.name), ("Text", self.text))
        self._adds = label("ADDS TO", "caption")
        self.setLayout(column(words, self._figure, self._adds, self._counters, gap=6))

    def show_row(self, index: int) -> None:
        draft, self._index = self._draft, index
        self.setEnabled(bool(draft.table.rows))
        if not draft.table.rows:
            return
        shown = draft.table.rows[index]
        rolls = [
            (n, str(n)) for n in sorted({*results_of(draft.table.dice), shown.low, shown.high})
        ]
        self.low.show_choices(rolls, shown.low)
        self.high.show_choices(rolls, shown.high)
        self.name.show_text(shown.name)
        self.text.show_text(shown.text)
        self.misses.show_value(shown.misses)
        self.abilities.show_value(shown.abilities)
        for key, box in self.flags.items():
            box.setChecked(getattr(shown, key))
        for key, picker in self.stats.items():
            picker.show_value(shown.stats.get(key, 0))
        self._figure.setVisible(not draft.table.for_side or shown.changes_a_figure)
        self._foe.setVisible(draft.has_foe)
        self._show_counters(draft.counters)
        self._adds.setVisible(bool(self.counters))
        for key, number in self.counters.items():
            number.show_value(shown.counters.get(key, 0))

    def _show_counters(self, names: dict[str, str]) -> None:
        if names != {key: box.accessibleName() for key, box in self.counters.items()}:
            clear(self._counters)
            self.counters = {
                k: NumberBox(name, -MOST_ADDED, MOST_ADDED) for k, name in names.items()
            }
            for key, box in self.counters.items():
                box.valueChanged.connect(partial(self._set_amount, "counters", key))
            _in_pairs(self._counters, [*self.counters.values()])

    def _set(self, key: str, value: Any) -> None:
        self._draft.change_row(self._index, **{key: value})
        self.edited.emit()

    def _set_amount(self, kind: str, key: str, amount: int) -> None:
        self._draft.set_amount(self._index, kind, key, amount)
        self.edited.emit()


def _in_pairs(grid: QGridLayout, widgets: list[QWidget]) -> None:
    """Lay out controls two to a line, each after its accessible name."""
    for number, widget in enumerate(widgets):
        line, place = divmod(number, 2)
        grid.addWidget(ElidedLabel(widget.accessibleName()), line, 2 * place)
        grid.addWidget(widget, line, 2 * place + 1)
