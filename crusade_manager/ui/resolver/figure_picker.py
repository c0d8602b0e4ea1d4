"""A button that shows a figure, and opens a searchable list of the others."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from crusade_manager.app.resolver.figures import FigureOption, GameFigures
from crusade_manager.core.names import matches_search
from crusade_manager.core.situations import Role
from crusade_manager.ui.miniatures.thumbnails import Thumbnail, ThumbnailLabel, Thumbnails
from crusade_manager.ui.widgets.controls import SearchBox
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.messages import IconLabel
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import ElidedLabel, tooltip

_TYPED = Row("typed", "Type a profile", icon="pencil-outline")


class FigurePicker(QPushButton):
    """Shows one figure, and lets the player pick another. Typing a letter starts the search."""

    picked = Signal(object)
    """A figure's key, or None to type a profile."""

    def __init__(self) -> None:
        super().__init__()
        self._figures: GameFigures | None = None
        self.role: Role | None = None
        """With one, only figures that can take it are offered, and so is a typed profile."""
        self.title, self.detail = ElidedLabel("", "heading"), ElidedLabel("", "quiet")
        arrow = IconLabel("chevron-down", size=18)
        for part in (self.title, self.detail, arrow):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.photo = ThumbnailLabel(32, 36)
        words = row((column(self.title, self.detail, gap=0), 1), arrow, gap=2)
        self.setLayout(row(self.photo, (words, 1), margin=8))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAutoDefault(True)
        self.clicked.connect(self.open)
        self.popup = QFrame(self, Qt.WindowType.Popup)
        self.popup.setProperty("role", "card")
        self.search = SearchBox("Search figures", self._fill)
        self.list = RowList("Figures", one_click=True, empty="No figure matches")
        self.list.follow(self.search)
        self.list.triggered.connect(self._take)
        self.popup.setLayout(column(self.search, self.list, gap=4, margin=6))

    def sizeHint(self) -> QSize:
        return QSize(160, 52)

    def show_figure(
        self, name: str, figures: GameFigures, option: FigureOption | None, edited: bool = False
    ) -> None:
        """Show this figure or, for None, a typed profile."""
        self._figures = figures
        title, detail, source = "Typed profile", "Its values are below", ""
        if option:
            source = figures.sources[option.key.source].name
            title = option.name + (" (edited)" if edited else "")
            detail = option.figure.detail or source
        self.photo.show_thumbnail(self._thumbnail(option))
        self.title.setText(title)
        self.detail.setText(detail)
        self.setAccessibleName(f"{name}: {title}")
        self.setToolTip(tooltip("\n".join(dict.fromkeys(filter(None, (title, detail, source))))))

    def open(self) -> None:
        """Drop down the list of figures, with its search box empty and focused."""
        self.search.clear()
        self._fill()
        room = self.screen().availableGeometry()
        corner = self.mapToGlobal(QPoint(0, self.height()))
        self.popup.resize(420, max(240, min(460, room.bottom() - corner.y())))
        self.popup.move(min(corner.x(), room.right() - self.popup.width()), corner.y())
        self.popup.show()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha() and not self.popup.isVisible():
            self.open()
            self.search.setText(event.text())
        elif not self.popup.isVisible():
            super().keyPressEvent(event)

    def _fill(self) -> None:
        self.list.show_rows(self._rows(self.search.text()))

    def _rows(self, search: str) -> Iterator[Row]:
        role = self.role
        if role and not search:
            yield _TYPED
        for source in self._figures.sources.values() if self._figures else ():
            found = [
                option
                for option in source.options
                if matches_search(search, (option.name, option.figure.detail, source.name))
                and (role is None or role.presets(option.figure.profile))
            ]
            if found:
                yield Row(source.key, source.name, heading=True)
            found.sort(key=lambda option: not matches_search(search, (option.name,)))
            yield from (
                Row(e.key, e.name, e.figure.detail, photo=self._thumbnail(e)) for e in found
            )
        if role and search:
            yield _TYPED

    def _thumbnail(self, option: FigureOption | None) -> Thumbnail | None:
        if option and self._figures:
            return Thumbnails(self._figures.workspace).of_miniature(option.miniature)
        return None

    def _take(self, key: object) -> None:
        self.popup.hide()
        self.picked.emit(None if key == _TYPED.key else key)


def open_one_of(pickers: Sequence[FigurePicker]) -> None:
    """Open the first picker's list or, if that picker has the focus, the last's."""
    picker = pickers[-1] if pickers[0].hasFocus() else pickers[0]
    picker.setFocus()
    picker.open()
