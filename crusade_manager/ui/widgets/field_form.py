"""A form made from a record's fields (core/fields.py)."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QLabel, QWidget

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field, Value, checked
from crusade_manager.ui.widgets.field_editors import Editor, editor_for
from crusade_manager.ui.widgets.text import label, tooltip

_MESSAGE_WIDTH = 200


class FieldForm(QWidget):
    """An editor for each field.

    `values` holds the last good value of each, and a bad one is explained under its editor.
    """

    changed = Signal(str, object)
    """A field's key and its new, checked value. Sent for the user's changes only."""
    refused = Signal(str)

    def __init__(self, fields: Sequence[Field], catalogue: Catalogue | None = None) -> None:
        super().__init__()
        self.fields = tuple(fields)
        self.values: dict[str, Value] = {}
        self.errors: dict[str, str] = {}
        self.editors: dict[str, Editor] = {}
        self._messages: dict[str, QLabel] = {}
        self._aliases = {entry.id: entry.aliases for entry in catalogue or ()}
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(6)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        for group in dict.fromkeys(field.about.group for field in fields):
            if group:
                title = label(group.upper(), "caption")
                title.setContentsMargins(0, 8 if self._form.rowCount() else 0, 0, 0)
                self._form.addRow(title)
            for field in fields:
                if field.about.group == group:
                    self._add(field, catalogue.choices(field) if catalogue else field.choices)

    def show_values(self, values: Mapping[str, Value]) -> None:
        """Show these values.

        Other fields stay, and so does one that holds a mistake in progress.
        """
        for key, value in values.items():
            if key in self.editors and (key not in self.errors or value != self.values[key]):
                self.values[key] = value
                self.editors[key].show(value)
                self._explain(key, "")

    def mark_estimates(self, keys: Collection[str]) -> None:
        """Put ≈ after the labels of these fields, and of no others."""
        for field in self.fields:
            name = self._form.labelForField(self.editors[field.key].widget)
            if isinstance(name, QLabel):
                name.setText(field.about.label + (" ≈" if field.key in keys else ""))

    def grey_out(self, keys: Collection[str]) -> None:
        """Disable the editors and the labels of these fields, and of no others."""
        for key, editor in self.editors.items():
            for widget in filter(None, (editor.widget, self._form.labelForField(editor.widget))):
                widget.setEnabled(key not in keys)

    def _add(self, field: Field, choices: Sequence[tuple[str, str]]) -> None:
        aliases = self._aliases if field.about.refers else None
        editor = editor_for(field, choices, partial(self._edited, field), aliases)
        self.editors[field.key] = editor
        editor.widget.setToolTip(tooltip(field.about.help))
        editor.widget.setAccessibleDescription(field.about.help)
        if field.shape == "flag":
            self._form.addRow(editor.widget)
        else:
            name = label(field.about.label)
            name.setToolTip(tooltip(field.about.help))
            self._form.addRow(name, editor.widget)
        if field.shape in ("text", "texts"):
            message = self._messages[field.key] = label("", "bad", wrap=True)
            # A form gives a row the height that its text needs at its least width.
            message.setMinimumWidth(_MESSAGE_WIDTH)
            message.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._form.addRow("", message)
        self.values[field.key] = _starting_value(field, choices)
        editor.show(self.values[field.key])
        self._explain(field.key, "")

    def _edited(self, field: Field, entered: object) -> None:
        try:
            self.values[field.key] = checked(field, entered)
        except Refusal as refusal:
            self._explain(field.key, f"{refusal.sentence}.")
            self.refused.emit(field.key)
        else:
            self._explain(field.key, "")
            self.changed.emit(field.key, self.values[field.key])

    def _explain(self, key: str, error: str) -> None:
        self.errors.pop(key, None)
        if error:
            self.errors[key] = error
        if key in self._messages:
            self._messages[key].setText(error)
            self._form.setRowVisible(self._messages[key], bool(error))


def _starting_value(field: Field, choices: Sequence[tuple[str, str]]) -> Value:
    if not field.required or field.optional:
        return field.default
    match field.shape:
        case "flag":
            return False
        case "number":
            return min(max(0, field.about.low), field.about.high)
        case "choice":
            return choices[0][0] if choices else ""
        case "text":
            return ""
        case _:
            return ()
