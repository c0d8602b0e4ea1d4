"""A list at a glance, beside the browser."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from crusade_manager.app.lists.store import SavedList
from crusade_manager.core.words import counted
from crusade_manager.ui.builder.points_bar import PointsBar
from crusade_manager.ui.builder.shown_list import ShownList
from crusade_manager.ui.builder.unit_rows import unit_rows
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.widgets.layouts import column
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import ElidedLabel


class ListPreview(QWidget):
    """The name, points and figures of the selected list, or the rows of several."""

    def __init__(self, photos: Thumbnails) -> None:
        super().__init__()
        self._photos = photos
        self.name = ElidedLabel("", "title")
        self._about = ElidedLabel("", "quiet")
        self.notice = Notice()
        self.points = PointsBar()
        self.units = RowList("Its figures", one_click=True, empty="No figures yet.")
        top = column(self.name, self._about, gap=2)
        self.setLayout(column(top, self.notice, self.points, (self.units, 1), margin=8))

    def show_list(self, saved: SavedList) -> None:
        priced = saved.price()
        verdict = "legal" if priced.legal else counted(len(priced.problems), "problem")
        about = (saved.edition.game.name, saved.catalogue[saved.army.faction].name)
        self.name.setText(saved.army.name or "Untitled")
        self._about.setText(" · ".join((*about, priced.strength, verdict)))
        changed = saved.pack_changes
        self.notice.show_text(f"{changed.headline} Open it to settle this." if changed else "")
        self.points.show()
        self.points.show_points(priced)
        self.units.show_rows(unit_rows(ShownList(saved.edition, saved.army, priced), self._photos))

    def show_several(self, title: str, ids: Sequence[str], row_for: Callable[[str], Row]) -> None:
        self.name.setText(title)
        self._about.setText("You can tag, duplicate, print, export or bin them all at once.")
        self.notice.show_text("")
        self.points.hide()
        self.units.show_lazily(ids, row_for)

    def show_fault(self, name: str, fault: str) -> None:
        self.name.setText(name)
        self._about.setText("")
        self.notice.show_text(f"This list cannot be opened, and is kept as it is: {fault}")
        self.points.hide()
        self.units.show_rows(())
