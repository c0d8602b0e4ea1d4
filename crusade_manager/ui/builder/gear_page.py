"""A unit's main page: what it has, with its itemised price, above what it can take."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.held_items import as_billed, held_items, other_lines
from crusade_manager.core.lists import Unit
from crusade_manager.core.options import UnitForm
from crusade_manager.core.prices import PriceLine, working
from crusade_manager.ui.builder.held import HeldList
from crusade_manager.ui.builder.options import OptionList
from crusade_manager.ui.widgets.keys import key_name
from crusade_manager.ui.widgets.layouts import column
from crusade_manager.ui.widgets.text import label, tooltip

_ROOM_FOR_OPTIONS = 190
"""The height that the price line, the search and a few options need."""


class GearPage(QWidget):
    """The prices in `working` and in `held` add up to the price of one."""

    picked = Signal(list)
    """The `Pick`s of one step."""

    def __init__(self) -> None:
        super().__init__()
        self.working = label("", "quiet", wrap=True)
        self.working.setContentsMargins(2, 0, 0, 0)
        self.held = HeldList()
        self.held.removed.connect(lambda pick: self.picked.emit([pick]))
        self.options = OptionList(f"Add gear, with commas ({key_name('Ctrl+G')})")
        self.options.picked.connect(self.picked)
        self._no_choices = label("There is nothing to choose for it.", "quiet")
        layout = column(self.working, self.held, (self.options, 100), self._no_choices, None, gap=5)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.held.keep_within(self.height() - _ROOM_FOR_OPTIONS)

    def reset(self) -> None:
        """Forget the search and the selection, before another unit is shown."""
        self.held.select(None)
        self.options.reset()

    def show_unit(
        self, catalogue: Catalogue, unit: Unit, form: UnitForm, lines: Sequence[PriceLine]
    ) -> None:
        items = held_items(unit, form.groups, form.standard, lines)
        rest = working(other_lines(lines, items))
        self.working.setText(rest.replace(": ", ":\xa0").replace(" pt", "\xa0pt"))
        # A price of one line is the one beside the unit's name.
        self.working.setVisible(len(lines) > 1)
        self.working.setToolTip(tooltip(working(lines)))
        self.held.show_items(items)
        self.held.setVisible(bool(items or form.groups))
        self.options.show_groups(catalogue, [as_billed(group, items) for group in form.groups])
        self.options.setVisible(bool(form.groups))
        self._no_choices.setVisible(not form.groups)
