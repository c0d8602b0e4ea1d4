"""A drop-down for a long list, which opens with a search."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from crusade_manager.core.names import matches_search, names_match, starts_words
from crusade_manager.ui.widgets.controls import Picker, SearchBox
from crusade_manager.ui.widgets.layouts import column
from crusade_manager.ui.widgets.rows import Row, RowList

_HEIGHT = 380


class SearchPicker(Picker):
    """A `Picker` in which typing searches. Nothing is picked until Enter or a click."""

    def __init__(self, name: str, prompt: str) -> None:
        super().__init__(name)
        self.names: Mapping[object, Sequence[str]] = {}
        """For a value, the names by which it is found besides its label."""
        self.popup = QFrame(self, Qt.WindowType.Popup)
        self.popup.setProperty("role", "card")
        self.search = SearchBox(prompt, self._fill)
        self.list = RowList(name, one_click=True, empty="Nothing matches.")
        self.list.follow(self.search)
        self.list.triggered.connect(self._take)
        self.popup.setLayout(column(self.search, (self.list, 1), gap=2, margin=6))

    def showPopup(self) -> None:
        self.search.clear()
        self._fill()
        corner, room = self.mapToGlobal(self.rect().bottomLeft()), self.screen().availableGeometry()
        top = min(corner.y(), room.bottom() - _HEIGHT)
        self.popup.setGeometry(corner.x(), top, self.width(), _HEIGHT)
        self.popup.show()
        self.list.select(self.currentIndex())
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalnum():
            self.showPopup()
            self.search.setText(event.text())
        else:
            super().keyPressEvent(event)

    def _fill(self) -> None:
        """List what the search finds: whole names first, then the starts of words."""
        search, ranked = self.search.text(), []
        for number, (value, text) in enumerate(self._choices):
            names = self.names.get(value, ())
            is_exact = any(names_match(search, name) for name in names)
            if is_exact or matches_search(search, (text, *names)):
                ranked.append((not is_exact, not starts_words(search, text), number, text))
        self.list.show_rows(Row(number, text) for *_, number, text in sorted(ranked))
        self.list.select(self.list.first_key())

    def _take(self, number: int) -> None:
        self.popup.hide()
        self.setCurrentIndex(number)
