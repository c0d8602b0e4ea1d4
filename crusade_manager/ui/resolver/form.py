"""An action's fields in two columns: the circumstances first, then each figure's profile."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QSizePolicy, QWidget

from crusade_manager.app.resolver.attacks import PreparedAttack
from crusade_manager.core.fields import Field, Value
from crusade_manager.core.situations import CIRCUMSTANCES
from crusade_manager.ui.widgets.controls import Chips, button
from crusade_manager.ui.widgets.field_editors import Choices, Editor, editor_for
from crusade_manager.ui.widgets.layouts import column, frame, row
from crusade_manager.ui.widgets.text import label, menu_text, tooltip

_HALF = 205
"""The width of a column at the window's smallest."""
_CHIP_LETTERS = 54


class AttackForm(QWidget):
    """An editor for each of an action's fields, arranged by whose they are."""

    changed = Signal(str, object)
    """A field's key and what the player entered, which is still to be checked."""

    def __init__(self, prepared: PreparedAttack) -> None:
        super().__init__()
        self.editors: dict[str, Editor] = {}
        self.profiles: dict[int, QWidget] = {}
        self._catalogue = prepared.figures.catalogue
        fields = prepared.situation.offered
        owners = {key: side for side, filled in prepared.roles.items() for key in filled.keys}
        free = [field for field in fields if field.key not in owners]
        groups = dict.fromkeys(field.about.group for field in free)
        body = column(gap=14)
        self.setLayout(body)
        for group in sorted(groups, key=lambda group: group != CIRCUMSTANCES):
            members = [field for field in free if field.about.group == group]
            body.addWidget(self._section(group or CIRCUMSTANCES, members, 2))
        for side, filled in prepared.roles.items():
            if members := [field for field in fields if owners.get(field.key) == side]:
                self.profiles[side] = self._section(f"{filled.role.label}: profile", members, 1)
        if self.profiles:
            body.addWidget(frame(role="rule"))
            halves = ((column(profile, None), 1) for profile in self.profiles.values())
            body.addLayout(row(*halves, gap=14))
        if not fields:
            body.addWidget(label("There is nothing to set: just roll.", "quiet"))
        body.addStretch(1)

    def show_values(self, values: Mapping[str, Value]) -> None:
        for key, editor in self.editors.items():
            editor.show(values[key])

    def _section(self, title: str, fields: Sequence[Field], columns: int) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(5)
        grid.addWidget(label(title.upper(), "caption"), 0, 0, 1, columns)
        section, place = frame(grid), columns
        section.setAccessibleName(title)
        for field in fields:
            cell, wide = self._cell(field, columns > 1)
            span = columns if wide else 1
            place += -place % span
            cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            grid.addWidget(cell, place // columns, place % columns, 1, span)
            place += span
        for number in range(columns):
            grid.setColumnStretch(number, 1)
        return section

    def _cell(self, field: Field, roomy: bool) -> tuple[QWidget, bool]:
        """A field's label and editor, and whether they need both columns."""
        choices, edited = self._catalogue.choices(field), partial(self.changed.emit, field.key)
        if field.shape == "choices":
            editor = _folded(field, choices, edited)
        elif field.shape == "choice" and roomy and _fits_chips(field):
            editor = _chips(field, edited)
        else:
            editor = editor_for(field, choices, edited)
        self.editors[field.key] = editor
        widget, name = editor.widget, label(field.about.label, wrap=True)
        widget.setAccessibleDescription(field.about.help)
        if isinstance(widget, QCheckBox):
            cell, wide = _tick_cell(widget, name, roomy)
        elif field.shape == "number":
            widget.setFixedWidth(96 if field.optional else 68)
            cell, wide = frame(row((name, 1), widget, gap=4)), False
        elif field.shape == "choices":
            cell, wide = frame(column(name, widget, gap=2)), True
        elif isinstance(widget, Chips):
            name.setWordWrap(False)
            cell, wide = frame(row(name, (widget, 1))), True
        else:
            cell, wide = frame(row((name, 1), (widget, 2 if roomy or choices else 1), gap=4)), True
        cell.setToolTip(tooltip(field.about.help))
        return cell, wide


def _tick_cell(box: QCheckBox, name: QLabel, roomy: bool) -> tuple[QWidget, bool]:
    """A tick box's cell, and whether it needs both columns. Its text cannot wrap by itself."""
    wide = box.fontMetrics().horizontalAdvance(name.text()) + 24 > _HALF
    if wide and not roomy:
        words = name.text().split()
        half = (len(words) + 1) // 2
        box.setText(menu_text(f"{' '.join(words[:half])}\n{' '.join(words[half:])}"))
    return frame(row(box)), wide


def _fits_chips(field: Field) -> bool:
    letters = sum(len(text) + 3 for _, text in field.choices)
    return not field.optional and 0 < letters <= _CHIP_LETTERS


def _chips(field: Field, edited: Callable[[object], None]) -> Editor:
    chips = Chips(field.about.label, field.choices)
    chips.picked.connect(edited)
    return Editor(chips, lambda value: chips.show_value(str(value)))


def _folded(field: Field, choices: Choices, edited: Callable[[object], None]) -> Editor:
    """A button that says what is ticked, and unfolds the whole list."""
    ticks = editor_for(field, choices, edited)
    fold = button("", icon_name="format-list-checks")
    fold.setCheckable(True)
    fold.setStyleSheet("text-align: left")
    fold.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    fold.toggled.connect(ticks.widget.setVisible)
    holder = frame(column(fold, ticks.widget, gap=3))
    ticks.widget.hide()

    def show(value: Value) -> None:
        ticks.show(value)
        taken = value if isinstance(value, tuple) else ()
        told = ", ".join(text for key, text in choices if key in taken) or "None"
        short = fold.fontMetrics().elidedText(told, Qt.TextElideMode.ElideRight, _HALF - 48)
        fold.setText(menu_text(short))
        fold.setToolTip(tooltip(told))
        fold.setAccessibleName(f"{field.about.label}: {told}")

    return Editor(holder, show)
