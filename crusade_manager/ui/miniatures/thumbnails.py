"""The small photo of a unit's miniature, for wherever figures are chosen.

`Row(..., photo=Thumbnails(workspace).of_unit(unit))` puts it in a row, and a `ThumbnailLabel`
shows it alone. A photo is read only when it is drawn.
"""

from msgspec import Struct
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from crusade_manager.app.miniatures.store import miniature_with_id
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.lists import Unit
from crusade_manager.ui.miniatures.photo_painting import paint_photo


class Thumbnail(Struct, frozen=True):
    """One of the library's photos, which can draw itself."""

    workspace: Workspace
    digest: str

    def paint(self, painter: QPainter, rect: QRect) -> None:
        paint_photo(painter, rect, self.workspace, self.digest, crop=True)


class Thumbnails(Struct, frozen=True):
    """Finds thumbnails in a library. Each method gives None where there is no photo."""

    workspace: Workspace

    def of_unit(self, unit: Unit) -> Thumbnail | None:
        return self.of_miniature(unit.miniature)

    def of_miniature(self, miniature_id: str) -> Thumbnail | None:
        miniature = miniature_with_id(self.workspace, miniature_id)
        if miniature and miniature.photo:
            return Thumbnail(self.workspace, miniature.photo)
        return None


class ThumbnailLabel(QWidget):
    """A thumbnail of a fixed size, which is hidden while there is none."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self.thumbnail: Thumbnail | None = None
        self.setFixedSize(width, height)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_thumbnail(self, thumbnail: Thumbnail | None) -> None:
        self.thumbnail = thumbnail
        self.setVisible(thumbnail is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.thumbnail:
            with QPainter(self) as painter:
                self.thumbnail.paint(painter, self.rect())
