"""A battle's position on its board. It knows no rules: it shows what it is given, and says where
the player points.

    view.show_picture(as_seen(moment.picture, viewer))
    view.show_choices(Highlights(selected=7, waiting=menu.waiting, aims=command.aims))
    view.show_preview(engine.preview(state, request, order))
"""

from collections.abc import Sequence
from math import dist

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath
from PySide6.QtWidgets import QToolTip

from crusade_manager.battle import outlines
from crusade_manager.battle.board import Board, Point
from crusade_manager.battle.geometry import Route
from crusade_manager.battle.geometry.shapes import Box
from crusade_manager.battle.orders import Aim, Preview
from crusade_manager.battle.picture import Picture, Piece
from crusade_manager.battle.record import BLANK
from crusade_manager.ui import theme
from crusade_manager.ui.board import overlays
from crusade_manager.ui.board.canvas import BoardCanvas
from crusade_manager.ui.board.gliding import eased_animation, glide_route
from crusade_manager.ui.board.paints import faded, ink, pen, pill, pill_size
from crusade_manager.ui.board.pieces import drawn_radius, paint_badges, paint_piece
from crusade_manager.ui.icons import paint_icon

_Drawn = dict[int, tuple[Piece, QPointF, float]]
"""Each piece with its middle and radius in pixels, by id."""
_FEW_SPOTS = 8
_GLIDE = 260
_EYE = QSizeF(14, 14)
_KEYS = (
    "Arrows move the cursor, Enter clicks, N and P go to the next and previous piece, plus and "
    "minus zoom, 0 fits the board, M measures, Escape goes back."
)


class Highlights(Struct, frozen=True, kw_only=True):
    """What is marked on the board. Pieces are given by id."""

    selected: int = 0
    waiting: tuple[int, ...] = ()
    """The pieces that have yet to act."""
    sees: tuple[int, ...] = ()
    aims: tuple[Aim, ...] = ()
    spots: tuple[Point, ...] = ()
    spacing: float = 1
    joined: tuple[int, ...] = ()
    """The pieces that join in with the selected one."""
    again: tuple[int, ...] = ()
    """Those of `waiting` that have had a go already."""


class BoardView(BoardCanvas):
    """Draws a `Picture`'s pieces and zones, the `Highlights` on offer, and an order's preview."""

    piece_clicked = Signal(int)
    point_clicked = Signal(object)
    """A `Point` with no piece on it: on a grid, the middle of its square."""
    piece_hovered = Signal(int)
    """0 when the pointer has left it."""
    point_hovered = Signal(object)
    """A `Point`, or None over a piece or off the board."""
    cancelled = Signal()
    """A right click, or Escape."""

    def __init__(self) -> None:
        super().__init__("Board")
        self.setAccessibleDescription(_KEYS)
        self.picture = BLANK
        self.choices = Highlights()
        self.preview: Preview | None = None
        self.side_names: Sequence[str] = ()
        """For tooltips."""
        self.points_only = False
        """Set it while a point is wanted even where a piece stands, as for a grenade."""
        self.hovered = 0
        self._hovered_point: Point | None = None
        self._spots = QPainterPath()
        self._ways: dict[int, Route] = {}
        self._fallen: list[Point] = []
        self._glide = eased_animation(self, _GLIDE, self.update)

    def show_picture(self, picture: Picture, animate: bool = True) -> None:
        """Show a picture, which must hold only what the viewer may see.

        Pieces glide to their places.
        """
        if picture == self.picture:
            return
        before = {piece.id: piece for piece in self._placed() if piece.state != "out"}
        places = {number: piece.at for number, piece in before.items() if piece.at}
        self._glide.stop()
        self.picture = picture
        animate = animate and self.isVisible()
        ends = {piece.id: piece.at for piece in self._placed() if animate and piece.at}
        moves = {n: (places[n], end) for n, end in ends.items() if places.get(n, end) != end}
        self._ways = {n: glide_route(picture.board, *move, len(moves)) for n, move in moves.items()}
        self._fallen = [places[p.id] for p in picture.pieces if p.state == "out" and p.id in before]
        self.show_board(picture.board)
        if animate and (self._ways or self._fallen):
            self._glide.start()

    def show_choices(self, choices: Highlights) -> None:
        old, self.choices = self.choices, choices
        if (choices.spots, choices.spacing) != (old.spots, old.spacing):
            self._spots = overlays.spots_outline(choices.spots, choices.spacing, self.on_grid)
        if choices.selected != old.selected and (at := self._at(choices.selected)):
            (self.move_cursor if self.by_keys else self.reveal)(at)
        self.update()

    def show_preview(self, preview: Preview | None) -> None:
        """Draw an order's path and zones, with its text by the pointer."""
        self.preview = preview
        if self.has_text_at_pointer():
            QToolTip.hideText()
        self.update()

    def has_text_at_pointer(self) -> bool:
        return bool(self.preview and self.preview.text and self.pointer)

    def piece_at(self, at: Point) -> Piece | None:
        """The piece at a point.

        Of several, the nearest comes first, then one that can be chosen.
        """
        offered = self._offered()

        def is_under(piece: Piece) -> bool:
            place = piece.at or at
            if self.on_grid and piece.radius <= 0.5:
                return self.snapped(place) == self.snapped(at)
            return dist(place, at) * self.camera.scale <= self._radius(piece) + 1

        def rank(piece: Piece) -> tuple[bool, float, bool, float]:
            away = round(dist(piece.at or at, at) * 2)
            return piece.shape == "counter", away, piece.id not in offered, -piece.height

        standing = (p for p in self._placed() if p.state != "out" or p.id in offered)
        return min(filter(is_under, standing), key=rank, default=None)

    def extent(self, board: Board) -> Box:
        return outlines.extent(board, [piece.at for piece in self._placed() if piece.at])

    def anchor(self, at: Point) -> tuple[Point, float]:
        piece = self.piece_at(at)
        return (piece.at, piece.radius) if piece and piece.at else super().anchor(at)

    def tip_at(self, at: Point) -> str:
        piece = self.piece_at(at)
        if piece is None:
            return super().tip_at(at)
        side = self.side_names[piece.side] if 0 <= piece.side < len(self.side_names) else ""
        facts = [piece.name, piece.group, side, "" if piece.state == "ready" else piece.state]
        facts.append(f'{piece.height:g}" up' if piece.height else "")
        facts += [_chance(aim) for aim in self.choices.aims if aim.piece == piece.id]
        lines = (" · ".join(filter(None, facts)), ", ".join(piece.marks), piece.about)
        return "\n".join(filter(None, lines))

    def pointed(self) -> None:
        piece, point = self._under(self.pointer)
        offered = piece in self._offered() or (point and self._spots.contains(QPointF(*point)))
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if offered else shapes.ArrowCursor)
        if point is None and self._hovered_point is not None:
            self._hovered_point = None
            self.point_hovered.emit(None)
        if piece != self.hovered:
            self.hovered = piece
            self.piece_hovered.emit(piece)
        if point != self._hovered_point:
            self._hovered_point = point
            self.point_hovered.emit(point)

    def clicked(self, at: Point) -> None:
        piece, point = self._under(at)
        if piece:
            self.piece_clicked.emit(piece)
        elif point:
            self.point_clicked.emit(point)

    def backed_out(self) -> bool:
        self.cancelled.emit()
        return True

    def cursor_place(self) -> Point:
        return self.pointer or self._at(self.choices.selected) or super().cursor_place()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_N: 1, Qt.Key.Key_P: -1}.get(Qt.Key(event.key()))
        if not step or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().keyPressEvent(event)
            return
        standing = [piece.id for piece in self._placed() if piece.state != "out"]
        order = [number for number in self._offered() if self._at(number)] or standing
        if order:
            now = order.index(self.hovered) if self.hovered in order else min(-step, 0)
            self.move_cursor(self._at(order[(now + step) % len(order)]) or (0, 0))

    def paint_over(self, painter: QPainter) -> None:
        camera, preview = self.camera, self.preview or Preview()
        for zone in self.picture.zones:
            overlays.paint_zone(painter, camera, zone)
        if self.choices.spots:
            overlays.paint_spots(
                painter, camera, self._spots, len(self.choices.spots) <= _FEW_SPOTS
            )
        self.paint_under_pieces(painter)
        for zone in preview.zones:
            overlays.paint_zone(painter, camera, zone, danger=True)
        placed = sorted(
            self._placed(), key=lambda p: (p.state != "out", p.shape != "counter", p.height)
        )
        drawn = {p.id: (p, camera.pixel(self._place(p)), self._radius(p)) for p in placed}
        self._paint_intent(painter, preview, drawn)
        for piece, at, radius in drawn.values():
            self._paint_ring(painter, piece.id, at, radius + 3.5)
        for piece, at, radius in drawn.values():
            paint_piece(painter, piece, at, radius)
        for piece, at, radius in drawn.values():
            paint_badges(painter, piece, at, radius)
        self._paint_labels(painter, drawn)
        for place in self._fallen if self._progress() < 1 else ():
            burst = max(camera.scale, 14) * (0.5 + self._progress())
            line = pen(faded(theme.colour("bad"), 1 - self._progress()), 4)
            ink(painter, None, line).drawEllipse(camera.pixel(place), burst, burst)
        if self.has_text_at_pointer() and self.pointer:
            away = -1 if preview.path and preview.path[0][1] > self.pointer[1] else 1
            offset = QPointF(0, away * (max(camera.scale * 0.5, 10) + 24))
            gist = preview.text.partition(". ")[0]
            pill(painter, camera.pixel(self.pointer) + offset, gist, theme.colour("text"), 12)

    def paint_under_pieces(self, painter: QPainter) -> None:
        """Paint whatever else lies on the ground."""

    def sightings(self) -> tuple[Sequence[Aim], Sequence[int]]:
        """The targets and the pieces in sight that are labelled."""
        return self.choices.aims, self.choices.sees

    def paint_halo(self, painter: QPainter, number: int) -> None:
        for piece in self._placed():
            if piece.id == number:
                at, radius = self.camera.pixel(self._place(piece)), self._radius(piece)
                overlays.paint_ring(painter, at, radius + 4, theme.colour("text"), 2)

    def labels(self) -> dict[int, tuple[str, QRectF]]:
        """Each target's chance and its plate, and for a piece that is only seen, no text and the
        place of its eye. In a crowd the best chances come first, and some may find no room."""
        standing = (p for p in self._placed() if p.state != "out" or p.id in self._offered())
        bases = {p.id: (self.camera.pixel(self._place(p)), self._radius(p)) for p in standing}
        targets, sees = self.sightings()
        aims = sorted(targets, key=lambda aim: -(aim.chance or 0))
        texts = {aim.piece: _chance(aim) for aim in aims if aim.chance is not None}
        texts |= dict.fromkeys(sorted({*sees} - {aim.piece for aim in aims}), "")
        texts = {number: text for number, text in texts.items() if number in bases}
        sizes = ((bases[n], pill_size(text, 10) if text else _EYE) for n, text in texts.items())
        plates = overlays.label_places(sizes, [*bases.values()], QRectF(self.rect()))
        return {n: (texts[n], plate) for n, plate in zip(texts, plates, strict=True) if plate}

    def _paint_labels(self, painter: QPainter, drawn: _Drawn) -> None:
        labels = self.labels()
        for number, (text, plate) in labels.items():
            _, at, radius = drawn[number]
            lead = QLineF(plate.center(), at)
            lead.setLength(lead.length() - radius)
            ink(painter, None, pen(theme.colour("bad" if text else "text"), 1.2)).drawLine(lead)
        for text, plate in labels.values():
            if text:
                pill(painter, plate.center(), text, theme.colour("bad"), 10)
            else:
                paint_icon(painter, plate, "eye", theme.colour("text"))

    def _paint_intent(self, painter: QPainter, preview: Preview, drawn: _Drawn) -> None:
        """The way that the selected piece would go, or its line of fire."""
        actor = drawn.get(self.choices.selected)
        aimed = any(aim.piece == self.hovered for aim in self.choices.aims)
        if preview.path:
            points = [self.camera.pixel(point) for point in preview.path]
            if actor and not aimed:
                painter.setOpacity(0.45)
                paint_piece(painter, actor[0], points[-1], actor[2])
                painter.setOpacity(1)
            overlays.paint_arrow(painter, points, theme.colour("accent"))
        elif actor and aimed and self.hovered in drawn:
            _, at, radius = drawn[self.hovered]
            line = QLineF(actor[1], at)
            line.setLength(max(line.length() - radius - 4, 1))
            overlays.paint_arrow(painter, [line.p1(), line.p2()], theme.colour("bad"), 6, 3)

    def _paint_ring(self, painter: QPainter, number: int, at: QPointF, radius: float) -> None:
        choices = self.choices
        if number == choices.selected:
            ink(painter, faded(theme.colour("brass"), 0.55)).drawEllipse(at, radius + 5, radius + 5)
            overlays.paint_ring(painter, at, radius + 0.5, theme.colour("text"), 2.2)
        elif number in choices.joined:
            overlays.paint_ring(painter, at, radius, theme.colour("text"), 2, 7, 2)
        elif any(aim.piece == number for aim in choices.aims):
            overlays.paint_sights(painter, at, radius + 0.5, theme.colour("bad"))
        elif number in choices.waiting and number not in choices.again:
            overlays.paint_ring(painter, at, radius, theme.colour("good"), 2, 3, 2)
        elif number == self.hovered:
            overlays.paint_ring(painter, at, radius, theme.colour("quiet"), 1)

    def _under(self, at: Point | None) -> tuple[int, Point | None]:
        """The piece or else the point that pointing here means. The other is 0 or None."""
        piece = self.piece_at(at) if at and not self.points_only else None
        if piece and at and not self._means_place(piece, at):
            return piece.id, None
        return 0, self.snapped(at) if at and self.is_on_board(at) else None

    def _means_place(self, piece: Piece, at: Point) -> bool:
        """Whether pointing at a piece means an offered place, and not the piece.

        A base is drawn larger than it is, and may be above or below an offered place.
        """
        spots, middle, offered = self.choices.spots, piece.at or at, piece.id in self._offered()
        if not spots or (piece.shape == "counter" and not offered):
            return bool(spots)
        nearest = min(spots, key=lambda spot: dist(spot, at))
        if not self.on_grid and dist(at, middle) > piece.radius:
            return dist(at, nearest) < min(dist(at, middle), self.choices.spacing)
        if piece.id == self.choices.selected:
            return self.on_grid and nearest == self.snapped(at)
        return not offered and dist(nearest, middle) < 0.5

    def _offered(self) -> list[int]:
        """The pieces that can be chosen: the targets, then those that have yet to act."""
        return list(dict.fromkeys((*(a.piece for a in self.choices.aims), *self.choices.waiting)))

    def _placed(self) -> list[Piece]:
        return [piece for piece in self.picture.pieces if piece.at]

    def _at(self, number: int) -> Point | None:
        return next((piece.at for piece in self.picture.pieces if piece.id == number), None)

    def _radius(self, piece: Piece) -> float:
        return drawn_radius(piece, self.camera.scale, self.on_grid)

    def _progress(self) -> float:
        running = self._glide.state() == QVariantAnimation.State.Running
        return float(self._glide.currentValue()) if running else 1

    def _place(self, piece: Piece) -> Point:
        """Where it is drawn just now."""
        way, share = self._ways.get(piece.id), self._progress()
        return way.after(way.length * share)[0] if way and share < 1 else piece.at or (0, 0)


def _chance(aim: Aim) -> str:
    if aim.chance is None:
        return ""
    return "<1%" if 0 < aim.chance < 0.005 else f"{aim.chance:.0%}"
