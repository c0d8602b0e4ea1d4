"""Drawing the Strategic Display and the Hive Network."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter

from crusade_manager.core.words import counted
from crusade_manager.games.asc.assault.boxes import LINES, NEIGHBOURS, RANK_NAMES, LineName, box_at
from crusade_manager.games.asc.assault.components import CardSort
from crusade_manager.games.asc.assault.state import Assault, Line, deck_name
from crusade_manager.games.asc.assault.view import View
from crusade_manager.games.asc.entries import TYRANIDS
from crusade_manager.games.asc.forces import CounterSet, Squad
from crusade_manager.ui.board.paints import faded, ink, pen, write
from crusade_manager.ui.campaigns.assault.board_layout import CARDS, GUTTER, BoardLayout
from crusade_manager.ui.icons import paint_icon
from crusade_manager.ui.theme import Tone, colour, font, series_colour

CARD_ICONS: dict[CardSort, str] = {
    "passage": "tunnel-outline",
    "blocked": "wall",
    "duct": "pipe",
    "ambush": "spider",
    "trap": "alert-decagram-outline",
    "artifact": "diamond-stone",
    "stranger": "account-question-outline",
    "objective": "bullseye",
}
_SERIES: dict[CounterSet, int] = {"squad": 0, "blip": 3, "slave": 1}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SMALLEST_TYPE = 10
_CENTRE = Qt.AlignmentFlag.AlignCenter


def _text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    tone: Tone = "quiet",
    pixels: int = 11,
    align: Qt.AlignmentFlag = _CENTRE,
) -> None:
    """Draw a line of text. If it is too wide, it shrinks a little before it is cut short."""
    for size in range(pixels, min(pixels, _SMALLEST_TYPE) - 1, -1):
        painter.setFont(font(size, QFont.Weight.Medium))
        if painter.fontMetrics().horizontalAdvance(text) < rect.width():
            break
    painter.setPen(colour(tone))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
    painter.drawText(rect, align, fitted)


def paint_boards(painter: QPainter, layout: BoardLayout, view: View) -> None:
    """Draw everything but the counters that the viewer knows."""
    state = view.assault
    _panel(painter, layout.network, "HIVE NETWORK", series_colour(3))
    _panel(painter, layout.display, "STRATEGIC DISPLAY", series_colour(0))
    if view.network is None:
        _veil(painter, layout.network)
    elif view.side == TYRANIDS:
        pool = f"Reinforcement pool: {counted(len(state.pool()), 'blip')}"
        _text(painter, QRectF(0, 3, layout.network.width() - 12, 22), pool, align=_RIGHT)
    for row, rect in layout.rows.items():
        name = "Exploration" if row == CARDS else RANK_NAMES[row]
        _text(painter, QRectF(12, rect.top(), GUTTER - 14, rect.height()), name, align=_LEFT)
    for box, rect in layout.boxes.items():
        ink(painter, colour("sunken"), pen(colour("line"))).drawRoundedRect(rect, 7, 7)
        limit = state.limit_of(box)
        if limit and not (state.in_box(box) or (view.network or {}).get(box)):
            remark = " (estimate)" if limit.is_estimate("holds") else ""
            _text(painter, rect, f"Holds {limit.holds}{remark}")
        for other in NEIGHBOURS[box]:
            if layout.boxes[other].top() > rect.top():
                _link(painter, rect, layout.boxes[other])
    for rect in layout.face_down:
        paint_letter(painter, rect.center(), min(rect.width(), rect.height()) / 2, "?", "blip")
    for line in LINES:
        _line_of_attack(painter, layout, state, line)


def _link(painter: QPainter, upper: QRectF, lower: QRectF) -> None:
    """Draw the way between two boxes, in the middle of the narrower."""
    x = min(upper, lower, key=QRectF.width).center().x()
    painter.setPen(pen(colour("edge"), 3))
    painter.drawLine(QPointF(x, upper.bottom() + 2), QPointF(x, lower.top() - 2))


def _panel(painter: QPainter, rect: QRectF, title: str, shade: QColor) -> None:
    inside = rect.adjusted(0.5, 0.5, -0.5, -0.5)
    ink(painter, colour("surface")).drawRoundedRect(inside, 8, 8)
    ink(painter, faded(shade, 0.05), pen(faded(shade, 0.4))).drawRoundedRect(inside, 8, 8)
    painter.setFont(font(11, QFont.Weight.Bold))
    painter.setPen(shade)
    painter.drawText(QRectF(12, rect.top() + 3, 200, 22), _LEFT, title)


def _veil(painter: QPainter, panel: QRectF) -> None:
    """Draw the hatching that hides the Hive Network."""
    rect = panel.adjusted(10, 26, -10, -10)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QBrush(faded(series_colour(3), 0.16), Qt.BrushStyle.BDiagPattern))
    painter.drawRoundedRect(rect, 7, 7)
    plate = QRectF(0, 0, 330, 32)
    plate.moveCenter(rect.center())
    ink(painter, colour("surface"), pen(colour("line"))).drawRoundedRect(plate, 16, 16)
    eye = QRectF(plate.left() + 14, plate.top() + 7, 18, 18)
    paint_icon(painter, eye, "eye-off-outline", colour("quiet"))
    words = "Hidden until the Sensory Cluster is captured"
    _text(painter, plate.adjusted(34, 0, -6, 0), words, pixels=13)


def _line_of_attack(painter: QPainter, layout: BoardLayout, state: Assault, name: LineName) -> None:
    """Draw a line of attack's name, its two decks and its latest card."""
    line, (perimeter, middle, core) = state.lines[name], layout.cards(name)
    title = QRectF(middle.left(), middle.top() - 23, middle.width(), 22)
    _text(painter, title, f"{name.capitalize()} line", "text", 12)
    _deck(painter, perimeter, line, core=False)
    _deck(painter, core, line, core=True)
    _link(painter, middle, layout.boxes[box_at("recon", name)])
    card = state.setup.cards.get(line.face_up or (line.discards[-1] if line.discards else ""))
    if line.face_up:
        ink(painter, colour("warn_tint"), pen(colour("warn"), 1.5)).drawRoundedRect(middle, 7, 7)
    else:
        ink(painter, None, pen(colour("edge"), 1, 4, 3)).drawRoundedRect(middle, 7, 7)
    if card is None:
        _text(painter, middle, "Unexplored", "faint")
        return
    remark = "Discarded" if not line.face_up else "Flooded" if line.flooded else "Face up"
    if line.face_up and card.sort == "objective":
        remark = "Lost for good" if line.doomed else f"{card.vp} VP"
    size = min(middle.height() - 42, 44)
    top = middle.center().y() - (size + 32) / 2
    picture = QRectF(middle.center().x() - size / 2, top, size, size)
    paint_icon(painter, picture, CARD_ICONS[card.sort], colour("warn" if line.face_up else "faint"))
    words = QRectF(middle.left() + 2, picture.bottom() + 1, middle.width() - 4, 16)
    _text(painter, words, card.name, "text" if line.face_up else "quiet", 12)
    _text(painter, words.translated(0, 15), remark, pixels=10)


def _deck(painter: QPainter, rect: QRectF, line: Line, core: bool) -> None:
    """Draw a deck. The one in use is dark, and a Core without a duct is locked."""
    cards, active = len(line.core if core else line.perimeter), line.in_core == core
    top = rect.adjusted(0, 0, -4, -4)
    for depth in reversed(range(min(cards, 3))):
        fill = colour("accent") if active else colour("sunken")
        edge = pen(colour("surface" if active else "edge"))
        ink(painter, fill, edge).drawRoundedRect(top.translated(2 * depth, 2 * depth), 6, 6)
    if not cards:
        ink(painter, None, pen(colour("edge"), 1, 4, 3)).drawRoundedRect(top, 6, 6)
    tone: Tone = "on_accent" if active and cards else "quiet"
    write(painter, top.center() - QPointF(0, 7), str(cards), 20, colour(tone))
    name = QRectF(top.left(), top.center().y() + 6, top.width(), 14)
    _text(painter, name, deck_name(core), tone, 10)
    if core and not line.duct:
        lock = QRectF(top.right() - 16, top.top() + 3, 13, 13)
        paint_icon(painter, lock, "lock-outline", colour(tone))


def paint_letter(
    painter: QPainter, middle: QPointF, radius: float, text: str, kind: CounterSet
) -> None:
    """Draw a counter's letter: on a square for a squad, a disc for a blip, a diamond for slaves."""
    ink(painter, series_colour(_SERIES[kind]))
    if kind == "slave":
        corners = ((0, -1), (1, 0), (0, 1), (-1, 0))
        painter.drawPolygon([middle + QPointF(*corner) * radius * 1.12 for corner in corners])
    else:
        square = QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius)
        corner = radius if kind == "blip" else radius / 3.5
        painter.drawRoundedRect(square, corner, corner)
    write(painter, middle, text, max(radius * 1.1, 9), colour("on_accent"))


def paint_counter(
    painter: QPainter, rect: QRectF, state: Assault, counter: str, movable: bool
) -> None:
    """Draw a counter: its letter, its name if it fits, and a pip or a cross for each model."""
    squad, roll = state.squads[counter], state.roster_of(counter)
    shade = series_colour(_SERIES[squad.counter])
    edge = pen(shade, 1.5) if movable else pen(colour("edge"))
    ink(painter, colour("surface"), edge).drawRoundedRect(rect, 7, 7)
    if rect.width() >= 140:
        radius = min(rect.height() / 2 - 5, 14)
        middle = QPointF(rect.left() + radius + 5, rect.center().y())
        left = middle.x() + radius + 5
        name = QRectF(left, rect.center().y() - 16, rect.right() - left - 4, 18)
        _text(painter, name, _short_name(squad), "text", 12, _LEFT)
        pips = QRectF(left, rect.center().y() + 4, name.width(), 8)
    elif rect.width() >= 48:
        radius = min((rect.height() - 19) / 2, 12)
        width = min(rect.width() - 2 * radius - 9, 9 * len(roll))
        middle = QPointF(rect.center().x() - width / 2 - 1, rect.top() + radius + 4)
        pips = QRectF(middle.x() + radius + 2, middle.y() - 3.5, width, 7)
        name = QRectF(rect.left() + 2, rect.bottom() - 16, rect.width() - 4, 15)
        _text(painter, name, _short_name(squad), "text", 11 if rect.width() > 70 else 10)
    else:
        radius = min(rect.width() / 2 - 3, (rect.height() - 13) / 2)
        middle = QPointF(rect.center().x(), rect.top() + radius + 3)
        width = min(rect.width() - 6, 9 * len(roll))
        pips = QRectF(middle.x() - width / 2, rect.bottom() - 9, width, 7)
    paint_letter(painter, middle, radius, squad.letter, squad.counter)
    pitch = min(pips.height() + 2, pips.width() / max(len(roll), 1))
    for place, member in enumerate(roll):
        at, size = QPointF(pips.left() + (place + 0.5) * pitch, pips.center().y()), pitch * 0.33
        if member.condition.lost:
            painter.setPen(pen(colour("bad"), 1.3))
            for slant in (QPointF(size, size), QPointF(size, -size)):
                painter.drawLine(at - slant, at + slant)
        else:
            ink(painter, None if member.away else shade, pen(shade)).drawEllipse(at, size, size)
    if badge := _badge(state, counter):
        corner = QRectF(rect.right() - 12, rect.top() - 5, 16, 16)
        ink(painter, colour("surface"), pen(colour(badge[1]))).drawEllipse(corner)
        paint_icon(painter, corner.adjusted(2, 2, -2, -2), badge[0], colour(badge[1]))


def _short_name(squad: Squad) -> str:
    """The part of a squad's name that tells it from the others."""
    if squad.name != squad.type_name:
        return squad.name
    name = squad.name.rpartition(" with ")[2].removeprefix("Genestealer ")
    return name.removesuffix(" Mind Slaves").removesuffix(" Squad")


def _badge(state: Assault, counter: str) -> tuple[str, Tone] | None:
    """The icon and tone in a counter's corner, if there is anything to point out."""
    conditions = [member.condition for member in state.members_of(counter)]
    if counter in state.clock.imprisoned:
        return "lock", "bad"
    if counter in (*state.clock.moved, *state.clock.helping):
        return "check", "quiet"
    if any(condition.marks for condition in conditions):
        return "exclamation-thick", "warn"
    return ("diamond-stone", "accent") if any(c.artifacts for c in conditions) else None


def paint_target(painter: QPainter, rect: QRectF, icon_name: str, aimed: bool) -> None:
    """Outline a place where the counter in hand may go, or a deck that may be clicked."""
    shade = colour("good")
    line = pen(shade, 2.5) if aimed else pen(shade, 1.5, 5, 3)
    ink(painter, faded(shade, 0.22 if aimed else 0.1), line).drawRoundedRect(rect, 7, 7)
    if icon_name:
        corner = QRectF(rect.left() - 5, rect.top() - 5, 20, 20)
        ink(painter, shade).drawEllipse(corner)
        paint_icon(painter, corner.adjusted(3, 3, -3, -3), icon_name, colour("surface"))
