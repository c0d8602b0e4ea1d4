"""The values that a unit may set for itself, as a form."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.fields import Field, Value
from crusade_manager.core.lists import Unit
from crusade_manager.ui.widgets.field_form import FieldForm
from crusade_manager.ui.widgets.layouts import column, frame, row, scrolling
from crusade_manager.ui.widgets.text import label

ADVICE = "These values are for this one alone, and its price follows them."


class ProfilePage(QWidget):
    """A scrolling form, which is remade when the fields or the catalogue change."""

    changed = Signal(str, object)
    """A field's key and its new value."""

    def __init__(self) -> None:
        super().__init__()
        self.form: FieldForm | None = None
        self._made_for: object = None
        self._area = scrolling(QWidget())
        self.advice = label(ADVICE, "quiet", wrap=True)
        self.top = row((self.advice, 1))
        self.setLayout(column(self.top, self._area, gap=2))

    def show_profile(
        self, fields: tuple[Field, ...], catalogue: Catalogue, values: Mapping[str, Value]
    ) -> None:
        if self.form is None or (fields, catalogue) != self._made_for:
            self._made_for = (fields, catalogue)
            self.form = FieldForm(fields, catalogue)
            self.form.changed.connect(self.changed)
            self._area.setWidget(frame(column(self.form, None, margin=4), "page"))
        self.form.show_values(values)


def profile_with(unit: Unit, key: str, value: Value) -> dict[str, Value]:
    """The unit's profile with one value set, or taken out if it is None."""
    return {k: v for k, v in {**unit.profile, key: value}.items() if v is not None}
