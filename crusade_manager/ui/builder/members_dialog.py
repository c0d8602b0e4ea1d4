"""Naming the figures of a group, or the models of a squad."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from crusade_manager.core.lists import MAX_MEMBERS, Unit
from crusade_manager.core.prices import PricedUnit
from crusade_manager.core.words import times
from crusade_manager.ui.widgets.controls import TextBox
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import form, scrolling
from crusade_manager.ui.widgets.text import label

_ADVICE = "A name prints beside its boxes, and goes with the figure into battles and campaigns."
_ROW_HEIGHT = 40
_ROWS_IN_VIEW = 10


class MembersDialog(CommandDialog):
    """A box for each member's name. `use` gets the names, with "" for any that is left blank."""

    def __init__(
        self,
        parent: QWidget,
        unit: Unit,
        priced: PricedUnit,
        use: Callable[[tuple[str, ...]], None],
    ) -> None:
        super().__init__(parent, f"Members of {times(unit.count, priced.name)[:60]}", "Name them")
        self._use = use
        models = priced.models * unit.count
        titles = [f"{n}. {model or priced.type_name}" for n, model in enumerate(models, 1)]
        self.boxes = [TextBox(title, "No name") for title in titles[:MAX_MEMBERS]]
        for number, box in enumerate(self.boxes):
            box.show_text(unit.member(number))
        self._page = page = scrolling(form(*zip(titles, self.boxes, strict=False)))
        page.setMinimumHeight(_ROW_HEIGHT * min(len(self.boxes), _ROWS_IN_VIEW))
        limit = f" The first {MAX_MEMBERS} can have one." if len(models) > MAX_MEMBERS else ""
        self.set_body(label(_ADVICE + limit, "quiet", wrap=True), (page, 1))
        self.boxes[0].start_typing()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Go to the next name on Enter. After the last, Enter presses the main button."""
        following = next((b for a, b in pairwise(self.boxes) if a is self.focusWidget()), None)
        if following and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            following.start_typing()
            self._page.ensureWidgetVisible(following)
        else:
            super().keyPressEvent(event)

    def run(self) -> None:
        names = [box.text().strip() for box in self.boxes]
        while names and not names[-1]:
            names.pop()
        self._use(tuple(names))
