"""Each side's standing, its pieces and their states, and the card of the one that is picked."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from crusade_manager.app.battles.order_draft import OrderDraft
from crusade_manager.battle.picture import NEUTRAL, Picture, Piece
from crusade_manager.ui.board.paints import ink, side_colour
from crusade_manager.ui.board.pieces import side_shape
from crusade_manager.ui.miniatures.thumbnails import ThumbnailLabel, Thumbnails
from crusade_manager.ui.theme import Tone
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import ElidedLabel, label, show_or_hide

_ICONS = {
    "figure": "account",
    "leader": "account-star",
    "vehicle": "tank",
    "blip": "radar",
    "counter": "map-marker",
}
_FALLEN: dict[str, tuple[str, Tone]] = {"down": ("sleep", "warn"), "out": ("skull", "bad")}
_MARK = 15


def title_of(piece: Piece) -> str:
    """A piece's tag and name."""
    return f"{piece.tag}  {piece.untagged_name}" if piece.tag else piece.name


def marks_of(piece: Piece) -> str:
    """A piece's state and marks, in one line."""
    state = [piece.state] if piece.state != "ready" and piece.state not in piece.marks else []
    return " · ".join((*state, *piece.marks))


def tip_of(piece: Piece) -> str:
    return "\n".join(filter(None, (piece.name, marks_of(piece), piece.about)))


def side_title(names: Sequence[str], side: int) -> str:
    return names[side] if 0 <= side < len(names) else "Neutral"


class ForcesList(RowList):
    """Each side's pieces, with their states. Its keys are the pieces' ids."""

    def __init__(self, names: Sequence[str], photos: Thumbnails) -> None:
        super().__init__("Forces", empty="Nobody is on the field yet.")
        self._names, self._photos = names, photos

    def show_picture(self, picture: Picture, draft: OrderDraft) -> None:
        """List the pieces, with those that may be given an order marked."""
        self.show_rows(self._rows(picture, draft))
        if (draft.picked or None) != self.current_key():
            self.select(draft.picked)

    def _rows(self, picture: Picture, draft: OrderDraft) -> Iterator[Row]:
        waiting, unused = draft.waiting, draft.unused
        # Where figures do not act one by one, those that need no order are passengers.
        had_a_go = draft.menu.again if draft.menu and draft.menu.one_by_one else ()
        for side in (*range(len(self._names)), NEUTRAL):
            pieces = [piece for piece in picture.pieces if piece.side == side]
            if pieces:
                yield heading(side_title(self._names, side))
            for piece in sorted(pieces, key=lambda piece: (piece.state == "out", piece.id)):
                able = piece.id in waiting
                usual: tuple[str, Tone] = (_ICONS[piece.shape], "accent" if able else "quiet")
                icon, tone = _FALLEN.get(piece.state, usual)
                out = piece.state == "out"
                again = "may go again" if piece.id in had_a_go else ""
                yield Row(
                    piece.id,
                    title_of(piece),
                    "" if out else " · ".join(filter(None, (marks_of(piece), again))),
                    "to act" if piece.id in unused else "out" if out else "",
                    icon=icon,
                    tone=tone,
                    muted=out,
                    tip=tip_of(piece),
                    photo=self._photos.of_miniature(piece.miniature),
                )


class PieceCard(QFrame):
    """One piece's name, marks and profile. The profile goes in `about`, if that is given."""

    def __init__(self, photos: Thumbnails, *buttons: QWidget, about: QLabel | None = None) -> None:
        super().__init__()
        self.setProperty("role", "tile")
        self._photos, self.photo = photos, ThumbnailLabel(34, 38)
        self.name = ElidedLabel(role="strong")
        self.marks = label(role="warn", wrap=True)
        self.about = about or label(role="quiet", wrap=True)
        top = row((self.name, 1), *buttons, gap=0)
        parts = column(row(self.photo, (column(top, self.marks, gap=0), 1)), gap=0)
        if about is None:
            parts.addWidget(self.about)
        parts.setContentsMargins(8, 3, 3, 3)
        self.setMinimumHeight(30)
        self.setLayout(parts)

    def show_piece(self, piece: Piece | None) -> None:
        self.setVisible(piece is not None)
        self.about.setVisible(piece is not None)
        if piece:
            self.photo.show_thumbnail(self._photos.of_miniature(piece.miniature))
            self.name.setText(title_of(piece))
            group = "" if piece.group in piece.name else piece.group
            show_or_hide(self.marks, marks_of(piece))
            show_or_hide(self.about, f"{group}\n{piece.about}".strip())


def paint_side(side: int, painter: QPainter, rect: QRectF) -> None:
    """Paint a side's mark: the shape of its bases, in its colour."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    shape = side_shape(side, rect.center(), rect.height() * 0.39)
    ink(painter, side_colour(side)).drawPolygon(shape)


class SideLabel(QWidget):
    """A line of text after a side's mark."""

    def __init__(self, role: str) -> None:
        super().__init__()
        self._side = 0
        self.name = ElidedLabel(role=role)
        self.setLayout(row(self.name))
        self.setContentsMargins(_MARK + 5, 0, 0, 0)

    def show_side(self, side: int, text: str) -> None:
        self._side = side
        self.name.setText(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_side(self._side, painter, QRectF(0, (self.height() - _MARK) / 2, _MARK, _MARK))


class Standings(QWidget):
    """A line for each side, which is also the board's legend."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names
        self._labels = [SideLabel("quiet") for _ in names]
        self.setLayout(column(*self._labels, gap=1))
        self.setContentsMargins(6, 0, 0, 0)

    def show_lines(self, lines: Sequence[str]) -> None:
        for side, (name, shown) in enumerate(zip(self._names, self._labels, strict=True)):
            line = lines[side] if side < len(lines) else ""
            shown.show_side(side, f"{name}: {line}" if line else name)
