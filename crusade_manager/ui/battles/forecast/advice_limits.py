"""What a search for changes must respect, and whom else it fights."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from crusade_manager.app.battles.list_tester import ListTester
from crusade_manager.app.battles.swap_limits import SwapLimits
from crusade_manager.ui.widgets.controls import switch_off
from crusade_manager.ui.widgets.field_editors import TickList
from crusade_manager.ui.widgets.layouts import clear, column
from crusade_manager.ui.widgets.text import label, tooltip

_OWNED = "Adds and refits only what is on your shelf, as modelled. The list's own figures count."


class AdviceLimits(QWidget):
    """Tick boxes for owned miniatures, for the figures to keep and for further opponents."""

    changed = Signal()

    def __init__(self, tester: ListTester) -> None:
        super().__init__()
        self._tester = tester
        self.owned = QCheckBox("Only miniatures that I own")
        self.owned.clicked.connect(self.changed)
        self.owned.setToolTip(tooltip(_OWNED))
        if not tester.shelf:
            switch_off(self.owned, "No miniature on your shelf has a type in this game")
        names = [
            (str(n), entrant.army.name + ("" if entrant.list_id else " (sample)"))
            for n, entrant in enumerate(tester.opponents)
        ]
        self.others = TickList("Also against", names)
        self.others.squeeze()
        self.others.edited.connect(lambda: self._show_counts())
        self._holder = column()
        self.captions = label(role="caption"), label(role="caption")
        self.keep = self._new_keep(())
        keep = column(self.captions[0], self._holder, gap=4)
        others = column(self.captions[1], (self.others, 1), gap=4)
        self.setLayout(column(self.owned, keep, (others, 1), gap=10))
        self._show_counts()

    @property
    def limits(self) -> SwapLimits:
        kept = frozenset(map(int, self.keep.value))
        return SwapLimits(kept, self._tester.shelf if self.owned.isChecked() else None)

    @property
    def opponents(self) -> list[int]:
        """The places of the further opponents among the tester's."""
        return sorted(map(int, self.others.value))

    def show_figures(self) -> None:
        """Offer the list's figures as they are now."""
        self.keep = self._new_keep(self.keep.value)
        self._show_counts()

    def _show_counts(self) -> None:
        for caption, ticks in zip(self.captions, (self.keep, self.others), strict=True):
            count = f" ({len(ticks.value)})" if ticks.value else ""
            caption.setText(ticks.list.accessibleName().upper() + count)

    def _new_keep(self, ticked: tuple[str, ...]) -> TickList:
        clear(self._holder)
        figures = {str(key): name for key, name in self._tester.figures}
        keep = TickList("Keep these figures", [*figures.items()])
        keep.show_value(tuple(key for key in ticked if key in figures))
        keep.squeeze(4)
        keep.edited.connect(self.changed)
        keep.edited.connect(lambda: self._show_counts())
        self._holder.addWidget(keep)
        return keep
