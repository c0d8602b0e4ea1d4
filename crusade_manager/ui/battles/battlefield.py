"""The board as a way to give orders."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QTimer
from PySide6.QtGui import QPainter, QPainterPath

from crusade_manager.app.battles import board_clicks
from crusade_manager.app.battles.lookout import Lookout
from crusade_manager.app.battles.order_draft import OrderDraft
from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Aim, Order, Preview
from crusade_manager.ui.battles.dragging_board import DraggingBoard
from crusade_manager.ui.board import outlook_marks
from crusade_manager.ui.board.overlays import paint_arrow, spots_outline
from crusade_manager.ui.board.paints import pill
from crusade_manager.ui.board.pieces import drawn_radius, paint_piece
from crusade_manager.ui.board.view import Highlights
from crusade_manager.ui.theme import colour
from crusade_manager.ui.widgets.text import announce

_LOOK_AFTER = 70
"""Milliseconds for which the pointer rests before the view from there is worked out."""


class Battlefield(DraggingBoard):
    """A board that marks an `OrderDraft`'s choices, and passes pointing and clicks to it."""

    def __init__(self, draft: OrderDraft, lookout: Lookout, names: Sequence[str]) -> None:
        super().__init__()
        self._draft, self._lookout = draft, lookout
        self._charges, self._reach = QPainterPath(), QPainterPath()
        self._resting = QTimer(self, singleShot=True, interval=_LOOK_AFTER)
        self._resting.timeout.connect(lambda: lookout.look(self.hovered))
        lookout.changed.connect(self._show_lookout)
        self.side_names = names
        self._phase_and_side = draft.phase_and_side
        self._orders: Sequence[Order] = ()
        draft.changed.connect(self._armed)
        draft.order_checked.connect(self._show_checked)
        self.piece_clicked.connect(lambda piece: board_clicks.click_piece(draft, piece))
        self.point_clicked.connect(lambda at: board_clicks.click_point(draft, at, self.on_grid))
        self.piece_hovered.connect(draft.aim)
        self.piece_hovered.connect(lambda _: self._resting.start())
        self.point_hovered.connect(self._point_at)
        self.drag_began.connect(self._begin_drag)
        self.dropped.connect(self._drop)
        self.piece_joined.connect(draft.toggle_helper)
        self.area_joined.connect(lambda *corners: board_clicks.join_within(draft, *corners))
        self.cancelled.connect(draft.back_out)

    def show_orders(self, orders: Sequence[Order]) -> None:
        """Mark a replayed step: a ring round each piece that acted, and an arrow to its target."""
        self._orders = orders
        self.update()

    def can_drag(self, piece: int) -> bool:
        return board_clicks.can_drag(self._draft, piece)

    def sightings(self) -> tuple[Sequence[Aim], Sequence[int]]:
        outlook = self._lookout.outlook
        return (outlook.aims, outlook.sees) if outlook else super().sightings()

    def paint_under_pieces(self, painter: QPainter) -> None:
        camera, pieces = self.camera, self._draft.pieces
        outlook_marks.paint_charges(painter, camera, self._charges)
        if reach := self._lookout.reach:
            outlook_marks.paint_reach(painter, camera, self._reach)
            if reach.range:
                enemy = pieces[reach.piece]
                outlook_marks.paint_range(painter, camera, enemy, reach.range, self.on_grid)
        if outlook := self._lookout.outlook:
            watchers = (at for number in outlook.seen_by if (at := pieces[number].at))
            outlook_marks.paint_watchers(painter, camera, outlook.at, watchers)
        self._paint_group(painter)

    def paint_over(self, painter: QPainter) -> None:
        super().paint_over(painter)
        key = "" if self._charges.isEmpty() else "A move to a hatched square is a charge."
        if caption := self._lookout.summary or key:
            room = self.width() - self.tools.width() - 8
            pill(painter, QPointF(room / 2, 14), caption, colour("text"), 12, room - 16)
        places = {piece.id: piece.at for piece in self.picture.pieces}
        for order in self._orders:
            if places.get(order.actor):
                self.paint_halo(painter, order.actor)
            if (start := places.get(order.actor)) and (end := order.at or places.get(order.target)):
                line = QLineF(self.camera.pixel(start), self.camera.pixel(end))
                if (gap := max(self.camera.scale * 0.6, 9) / max(line.length(), 1)) < 0.45:
                    ends = [line.pointAt(gap), line.pointAt(1 - gap)]
                    paint_arrow(painter, ends, colour("bad"), 6, 3)

    def _paint_group(self, painter: QPainter) -> None:
        """Paint a ghost of each of a group at the place that it could get to."""
        draft, goals = self._draft, self._lookout.places
        painter.setOpacity(0.45)
        for piece in (draft.pieces[number] for number in draft.group if number in goals):
            goal = goals[piece.id]
            start, end = self.camera.pixel(piece.at or goal), self.camera.pixel(goal)
            paint_piece(painter, piece, end, drawn_radius(piece, self.camera.scale, self.on_grid))
            paint_arrow(painter, [start, end], colour("accent"), 5, 3)
        painter.setOpacity(1)

    def _point_at(self, at: Point | None) -> None:
        board_clicks.hover_point(self._draft, at, self.on_grid)

    def _begin_drag(self, piece: int) -> None:
        """Move the piece, with the whole group if it is in one."""
        draft = self._draft
        group = (draft.picked, *draft.group)
        board_clicks.pick_to_move(draft, piece, group if piece in group else ())
        self.points_only = True

    def _drop(self, at: Point | None) -> None:
        self.points_only = board_clicks.wants_point(self._draft)
        if at:
            board_clicks.drop(self._draft, at, self.on_grid)

    def _armed(self) -> None:
        armed = self._draft.armed
        self.points_only = bool(self.dragged) or board_clicks.wants_point(self._draft)
        self._charges = spots_outline(armed.charges if armed else (), 1, True)

    def _show_lookout(self) -> None:
        reach = self._lookout.reach
        if reach:
            self._reach = spots_outline(reach.spots, reach.spacing, self.on_grid)
        if self.by_keys and (summary := self._lookout.summary):
            announce(self, summary)
        self.update()

    def _show_checked(self) -> None:
        draft, attack = self._draft, board_clicks.marked_attack(self._draft, self.points_only)
        armed, checked = draft.armed, draft.checked
        self.show_choices(
            Highlights(
                selected=draft.picked,
                waiting=draft.waiting,
                sees=draft.menu.sees if draft.menu else (),
                aims=attack.aims if attack else (),
                spots=armed.spots if armed else (),
                spacing=armed.spacing if armed else 1,
                joined=draft.helpers,
                again=draft.menu.again if draft.menu else (),
            )
        )
        if draft.menu and draft.phase_and_side != self._phase_and_side:
            self._phase_and_side = draft.phase_and_side
            self.close_in()
        pointing = self.hovered and self.hovered == draft.target
        preview = checked.preview if checked and not checked.refusal else None
        if preview and not draft.at:
            preview = replace(preview, text="") if pointing else Preview(zones=preview.zones)
        self.show_preview(preview)
        self._resting.start()
