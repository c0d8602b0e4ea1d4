"""The key to a map."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from crusade_manager.core.sheets import Drawing, Shape
from crusade_manager.ui.campaigns.league.map.painting import paint_shape
from crusade_manager.ui.theme import is_dark
from crusade_manager.ui.widgets.layouts import FlowLayout, clear, frame, row
from crusade_manager.ui.widgets.text import ElidedLabel

_SIDE = 14


class _Sample(QWidget):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self._shape = shape
        self.setFixedSize(_SIDE + 4, _SIDE + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(2, 2)
            paint_shape(painter, self._shape, _SIDE, 1.2, is_dark())


class MapKey(QWidget):
    """A sample and a name for each thing that a drawing shows, in wrapping rows."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Key")
        self._key: tuple[tuple[Shape, str], ...] = ()
        self._flow = FlowLayout(2)
        self.setLayout(self._flow)

    def show_key(self, drawing: Drawing) -> None:
        if drawing.key != self._key:
            self._key = drawing.key
            clear(self._flow)
            for shape, name in drawing.key:
                entry = row(_Sample(shape), ElidedLabel(name), gap=3)
                entry.addSpacing(8)
                self._flow.addWidget(frame(entry))
