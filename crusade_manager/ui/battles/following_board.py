"""A board whose view keeps to where the fighting is, until the player takes it over."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QResizeEvent

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry.shapes import Box, grown
from crusade_manager.battle.picture import Picture
from crusade_manager.ui.board.camera import Camera, fitted
from crusade_manager.ui.board.gliding import eased_animation
from crusade_manager.ui.board.view import BoardView, Highlights
from crusade_manager.ui.widgets.controls import shortcut, tool_button

_MARGIN = 3
_LEAST = 20
"""Inches or squares that stay in view."""
_WORTH_MOVING = 1.25
"""The view closes in only for this gain in size, and only between goes, so that it stays still
under the pointer."""
_SWEEP = 320


class FollowingBoard(BoardView):
    """A `BoardView` that pans and zooms to the pieces while its `follow` button is down."""

    def __init__(self) -> None:
        super().__init__()
        self._phase = ""
        self._from = self._to = self.camera
        self._sweep = eased_animation(self, _SWEEP, self._swept)
        self.follow = tool_button("image-filter-center-focus", "Follow the action (A)")
        self.follow.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.follow.setCheckable(True)
        self.follow.setChecked(True)
        self.follow.toggled.connect(lambda: self._reframe(True))
        self.steered.connect(lambda: self.follow.setChecked(False))
        shortcut(self, "A", self.follow.toggle)
        if tools := self.tools.layout():
            tools.addWidget(self.follow)

    def show_picture(self, picture: Picture, animate: bool = True) -> None:
        super().show_picture(picture, animate)
        phase, self._phase = self._phase, picture.when
        self._reframe(False, phase != picture.when)

    def show_choices(self, choices: Highlights) -> None:
        if choices != self.choices:
            super().show_choices(choices)
            self._reframe(False)

    def keeps_still(self) -> bool:
        """Whether the view must not move just now."""
        return False

    def close_in(self) -> None:
        """Zoom in on the pieces if that is worth it, as at the start of a player's go."""
        self._reframe(False, True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._reframe(True)
        self._sweep.setCurrentTime(_SWEEP if self.follow.isChecked() else 0)

    def _reframe(self, afresh: bool, side_changed: bool = False) -> None:
        """Sweep to the best view, if `afresh` or if a piece is out of sight.

        When the phase or the side has just changed, it also sweeps to a view that is much closer.
        """
        if not self.board or not self.follow.isChecked() or self.keeps_still():
            self._sweep.stop()
            return
        places = [piece.at for piece in self.picture.pieces if piece.at and piece.state != "out"]
        places += self.choices.spots
        room = self.size() - QSize(self.tools.width(), 0)
        best = fitted(_square_round(places, self.extent(self.board)), room)
        now = self._to if self._sweep.state() == QVariantAnimation.State.Running else self.camera
        view = QRectF(0, 0, room.width(), room.height()).adjusted(8, 8, -8, -8)
        hidden = not all(view.contains(now.pixel(place)) for place in places)
        if afresh or hidden or (side_changed and best.scale > now.scale * _WORTH_MOVING):
            self._sweep.stop()
            self._from, self._to = self.camera, best
            self._sweep.start()

    def _swept(self, share: float) -> None:
        if self._sweep.state() == QVariantAnimation.State.Running:
            a, b = self._from, self._to
            pairs = ((a.scale, b.scale), (a.left, b.left), (a.top, b.top))
            self.camera = Camera(*(old + (new - old) * share for old, new in pairs))
            self.pan(QPointF())


def _square_round(places: list[Point], whole: Box) -> Box:
    """A square round the places, within `whole`."""
    if not places:
        return whole
    xs, ys = zip(*places, strict=True)
    left, top, right, bottom = grown((min(xs), min(ys), max(xs), max(ys)), _MARGIN)
    size = max(right - left, bottom - top, _LEAST)

    def span(middle: float, low: float, high: float) -> tuple[float, float]:
        start = max(low, min(middle - size / 2, high - size))
        return start, min(start + size, high)

    left, right = span((left + right) / 2, whole[0], whole[2])
    top, bottom = span((top + bottom) / 2, whole[1], whole[3])
    return left, top, right, bottom
