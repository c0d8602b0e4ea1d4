"""A row of a RowList, and how it is drawn."""

from functools import lru_cache
from typing import Literal, Protocol

from msgspec import Struct
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen

from crusade_manager.ui.icons import paint_icon
from crusade_manager.ui.theme import Tone, colour, font

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_MARKS = {
    "box": ("checkbox-blank-outline", "checkbox-marked"),
    "stepper": ("checkbox-blank-outline", "checkbox-marked"),
    "radio": ("radiobox-blank", "radiobox-marked"),
}
_TRAILING_WIDTH = 34
_PHOTO_WIDTH = 34
_DETAIL_COLUMN = 140
_LEAST_DETAIL = 40


class Photo(Protocol):
    """A picture that a row can show."""

    def paint(self, painter: QPainter, rect: QRect) -> None: ...


class Row(Struct, frozen=True):
    """What one row of a RowList shows."""

    key: object
    """Unique in its list, and hashable."""
    title: str
    detail: str = ""
    """A second line."""
    trailing: str = ""
    """At the right, such as a price."""
    badges: tuple[str, ...] = ()
    icon: str = ""
    tone: Tone = "quiet"
    """The colour of the icon."""
    detail_tone: Tone = "quiet"
    mark: Literal["", "box", "radio", "stepper"] = ""
    """A stepper is a box that, once ticked, shows its count between − and +."""
    count: int = 0
    heading: bool = False
    """The title of the rows below. It cannot be selected."""
    note: bool = False
    """It only tells something, and cannot be selected."""
    muted: bool = False
    indent: bool = False
    tip: str = ""
    """The tooltip, if the title and the detail will not do."""
    lines: int = 1
    """A title with no detail may wrap over this many lines: see `lines_for`."""
    photo: Photo | None = None
    """It follows a mark, and takes the place of an icon. An icon with a tone goes in its corner."""
    compact: bool = False
    """It takes one low line, with its detail after its title."""
    favourite: bool = False
    """It has a star before its title."""

    @property
    def height(self) -> int:
        if self.compact:
            return 22
        if self.heading:
            return 28
        return 46 if self.detail else max(14 + 16 * self.lines, 38 if self.photo else 0)

    @property
    def spoken(self) -> str:
        """The row as a screen reader says it."""
        state = ("not taken", "taken", f"{self.count} taken")[min(self.count, 2)]
        named = (self.title, "favourite" if self.favourite else "", *self.badges)
        parts = (*named, self.trailing, state if self.mark else "", self.detail)
        return ", ".join(filter(None, parts))


@lru_cache(maxsize=2048)
def lines_for(title: str, width: int) -> int:
    """How many lines a title takes when it is wrapped."""
    metrics = QFontMetrics(font())
    needed = metrics.boundingRect(QRect(0, 0, max(width, 60), 0), Qt.TextFlag.TextWordWrap, title)
    return max(1, min(round(needed.height() / metrics.lineSpacing()), 6))


def stepper_buttons(row: Row, rect: QRect) -> tuple[QRect, QRect] | None:
    """The places of a row's − and +, if it has them."""
    if row.mark != "stepper" or not row.count:
        return None
    plus = QRect(rect.right() - _TRAILING_WIDTH - 38, rect.center().y() - 11, 24, 24)
    return plus.translated(-44, 0), plus


def paint_row(
    painter: QPainter,
    rect: QRect,
    row: Row,
    selected: bool,
    hovered: bool,
    focused: bool,
    among_photos: bool,
) -> None:
    """Draw a row. `among_photos` leaves room for one, so that a list's titles stay in line."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    room = rect.adjusted(26 if row.indent else 8, 0, -10, 0)
    if row.heading:
        room.setTop(room.top() + (4 if row.compact else 8))
        paint_text(painter, room, row.title.upper(), font(11, QFont.Weight.Bold), "quiet")
        paint_text(painter, room, row.trailing, font(11), "quiet", RIGHT)
        return
    if selected or hovered or focused:
        painter.setPen(QPen(colour("accent"), 1) if focused else Qt.PenStyle.NoPen)
        painter.setBrush(colour("tint" if selected else "hover"))
        painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 1.5, -0.5, -0.5), 6, 6)
    if row.mark:
        unticked, ticked = _MARKS[row.mark]
        place = QRect(room.left(), room.top(), 17 if row.compact else 19, room.height())
        tone = "accent" if row.count else row.tone
        paint_icon(painter, place, ticked if row.count > 0 else unticked, colour(tone))
        room.setLeft(room.left() + 27)
    if among_photos or row.photo or (row.icon and not row.mark):
        width = _PHOTO_WIDTH if among_photos or row.photo else 19
        _picture(painter, QRect(room.left(), room.top(), width, room.height()), row)
        room.setLeft(room.left() + width + 8)
    if row.trailing:
        price = font(13, QFont.Weight.Medium)
        paint_text(painter, room, row.trailing, price, "quiet" if row.muted else "text", RIGHT)
        room.setRight(room.right() - QFontMetrics(price).horizontalAdvance(row.trailing) - 10)
    if buttons := stepper_buttons(row, rect):
        minus, plus = buttons
        paint_icon(painter, minus.adjusted(2, 2, -2, -2), "minus-circle-outline", colour("accent"))
        paint_icon(painter, plus.adjusted(2, 2, -2, -2), "plus-circle-outline", colour("accent"))
        paint_text(painter, minus.united(plus), str(row.count), font(), "text", CENTRE)
        room.setRight(minus.left() - 6)
    if row.compact:
        end = _title(painter, room, row)
        room.setLeft(max(end + 12, room.left() + min(_DETAIL_COLUMN, rect.width() // 3)))
        if room.width() > _LEAST_DETAIL:
            paint_text(painter, room, row.detail, font(12), row.detail_tone)
        return
    if row.detail:
        below = QRect(room.left(), room.top() + 24, room.width(), 17)
        paint_text(painter, below, row.detail, font(12), row.detail_tone)
        room = QRect(room.left(), room.top() + 5, room.width(), 20)
    if row.lines > 1:
        painter.setFont(font())
        painter.setPen(colour("text"))
        painter.drawText(room, LEFT | Qt.TextFlag.TextWordWrap, row.title)
    else:
        _title(painter, room, row)


def _picture(painter: QPainter, room: QRect, row: Row) -> None:
    """Draw a row's photo, or else its icon."""
    icon = QRect(room.left() + (room.width() - 19) // 2, room.top(), 19, room.height())
    if row.photo:
        row.photo.paint(painter, room.adjusted(0, 3, 0, -3))
        if not row.icon or row.tone == "quiet":
            return
        icon = QRect(room.right() - 11, room.bottom() - 16, 15, 15)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("surface"))
        painter.drawEllipse(icon)
    if row.icon:
        paint_icon(painter, icon, row.icon, colour(row.tone))


def _title(painter: QPainter, room: QRect, row: Row) -> int:
    """Draw a row's title and its badges, and return where they end."""
    if row.favourite:
        star = QRect(room.left(), room.top(), 15, room.height())
        paint_icon(painter, star, "star", colour("accent"))
        room = room.adjusted(18, 0, 0, 0)
    heavy = row.count > 0 or (bool(row.detail) and not row.mark)
    face = font(13, QFont.Weight.Medium if heavy else QFont.Weight.Normal)
    small = font(11, QFont.Weight.Medium)
    widths = [QFontMetrics(small).horizontalAdvance(badge) + 12 for badge in row.badges]
    spare = max(room.width() - sum(widths) - 6 * len(widths), room.width() * 3 // 5)
    width = min(QFontMetrics(face).horizontalAdvance(row.title) + 2, spare)
    place = QRect(room.left(), room.top(), width, room.height())
    paint_text(painter, place, row.title, face, "quiet" if row.muted else "text")
    for badge, width in zip(row.badges, widths, strict=True):
        left = place.right() + 6
        place = QRect(left, room.center().y() - 7, min(width, room.right() - left + 1), 17)
        if place.width() < 24:
            break
        painter.setPen(colour("edge"))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(place).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        paint_text(painter, place.adjusted(3, 0, -3, 0), badge, small, "quiet", CENTRE)
    return place.right()


def paint_text(
    painter: QPainter, room: QRect, text: str, face: QFont, tone: Tone, align: int = LEFT
) -> None:
    """Draw text on one line, ending in an ellipsis if there is no room for it."""
    painter.setFont(face)
    painter.setPen(colour(tone))
    line = " ".join(text[:400].splitlines())
    shown = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, room.width())
    painter.drawText(room, align, shown)
