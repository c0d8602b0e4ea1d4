"""The small dice on a casualty's line."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from crusade_manager.core.dice import D6, Die
from crusade_manager.ui.theme import colour
from crusade_manager.ui.widgets.dice import paint_die
from crusade_manager.ui.widgets.layouts import FlowLayout, row

_SIZE = 30


class _Face(QAbstractButton):
    """One face to click. The keyboard reaches one with a single digit through its row."""

    def __init__(self, name: str, die: Die, face: int) -> None:
        super().__init__()
        self._die, self.face, self.faded = die, face, False
        self.setAccessibleName(f"{name} {face}")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if face < 10 else Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(_SIZE, _SIZE)

    def sizeHint(self) -> QSize:
        return self.size()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked() or self.hasFocus():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("accent"))
                painter.drawRoundedRect(self.rect(), 6, 6)
            painter.setOpacity(0.35 if self.faded else 1)
            paint_die(painter, QRectF(2, 2, _SIZE - 4, _SIZE - 4), self._die, self.face)


class DieFaces(QWidget):
    """Every face of one die, of which one may be chosen. More than six wrap."""

    def __init__(
        self, name: str, picked: Callable[[int], None], die: Die = D6, repeats: bool = False
    ) -> None:
        """If it `repeats`, it serves several dice in turn, and a double click gives a double."""
        super().__init__()
        self._faces = [_Face(name, die, face) for face in die.values]
        layout = FlowLayout(0) if len(self._faces) > 6 else row(gap=0)
        for each in self._faces:
            each.clicked.connect(lambda _=False, face=each.face: picked(face))
            each.setProperty("repeats", repeats or None)
            layout.addWidget(each)
        self.setLayout(layout)
        self.setMinimumWidth(_SIZE * min(len(self._faces), 6))

    def show_face(self, shown: int) -> None:
        """Mark the face that was rolled, or with 0 none."""
        for each in self._faces:
            each.setChecked(each.face == shown)
            each.faded = shown not in (0, each.face)
            each.update()
