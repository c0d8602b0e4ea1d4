"""The board as a way to give orders."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Command, Menu, Order, Preview
from crusade_manager.ui.battles.commander import Commander
from crusade_manager.ui.battles.following import FollowingBoard
from crusade_manager.ui.board.overlays import paint_arrow
from crusade_manager.ui.board.view import Choices
from crusade_manager.ui.theme import colour

_UNDERFOOT = 0.72
"""Nearer than any figure can stand to another, and as far as a point is from a whole inch."""


class Battlefield(FollowingBoard):
    def __init__(self, commander: Commander, names: Sequence[str]) -> None:
        super().__init__()
        self._commander = commander
        self.side_names = names
        self._prompt = ""
        self._deeds: Sequence[Order] = ()
        commander.changed.connect(self._armed)
        commander.foreseen.connect(self._show_outlook)
        self.piece_clicked.connect(self._click_piece)
        self.point_clicked.connect(self._click_point)
        self.piece_hovered.connect(commander.aim)
        self.point_hovered.connect(lambda at: commander.point_at(at and self._within_reach(at)))
        self.cancelled.connect(commander.back_out)

    def show_deeds(self, orders: Sequence[Order]) -> None:
        """For a step of the replay: a ring round each piece that acted, and an arrow to its
        target."""
        self._deeds = orders
        self.update()

    def paint_over(self, painter: QPainter) -> None:
        super().paint_over(painter)
        places = {piece.id: piece.at for piece in self.picture.pieces}
        for order in self._deeds:
            if places.get(order.actor):
                self.paint_halo(painter, order.actor)
            if (start := places.get(order.actor)) and (end := places.get(order.target)):
                line = QLineF(self.camera.pixel(start), self.camera.pixel(end))
                if (gap := max(self.camera.scale * 0.6, 9) / max(line.length(), 1)) < 0.45:
                    ends = [line.pointAt(gap), line.pointAt(1 - gap)]
                    paint_arrow(painter, ends, colour("bad"), 6, 3)

    def _attack(self) -> Command | None:
        """The command whose targets are marked: the armed one, or else the first at an enemy."""
        armed = self._commander.armed
        if armed and (armed.aims or self.points_only):
            return armed
        sides = {piece.id: piece.side for piece in self.picture.pieces}
        own = sides.get(self._commander.picked)
        aimed = (c for c in self._commander.offered if c.aims and not c.umpire)
        return next((c for c in aimed if sides.get(c.aims[0].piece) != own), None)

    def _armed(self) -> None:
        """A command that offers the places where enemies stand, as a grenade does, takes a click
        on a piece as one on its place."""
        armed = self._commander.armed
        spots = armed.spots if armed and not armed.aims else ()
        actor = next((p for p in self.picture.pieces if p.id == self._commander.picked), None)
        enemies = [
            piece.at
            for piece in self.picture.pieces
            if actor and piece.at and piece.side != actor.side and piece.height == actor.height
            if piece.state != "out" and piece.shape != "counter"
        ]
        self.points_only = any(dist(spot, at) < _UNDERFOOT for at in enemies for spot in spots)

    def _show_outlook(self) -> None:
        commander, attack = self._commander, self._attack()
        menu, armed, outlook = commander.menu or Menu("", ()), commander.armed, commander.outlook
        self.show_choices(
            Choices(
                selected=commander.picked,
                waiting=menu.waiting,
                sees=menu.sees,
                aims=attack.aims if attack else (),
                spots=armed.spots if armed else (),
                spacing=armed.spacing if armed else 1,
                joined=commander.helpers,
            )
        )
        if commander.menu and menu.prompt != self._prompt:
            self._prompt = menu.prompt
            self.close_in()
        pointing = self.hovered and self.hovered == commander.target
        preview = outlook.preview if outlook and not outlook.refusal else None
        if preview and not commander.at:
            preview = replace(preview, text="") if pointing else Preview(zones=preview.zones)
        self.show_preview(preview)

    def _within_reach(self, at: Point) -> Point:
        """Just outside the marked area, the nearest place in it is meant."""
        armed = self._commander.armed
        if not armed or not armed.spots or (self.board and self.board.grid):
            return at
        nearest = min(armed.spots, key=lambda spot: dist(spot, at))
        return nearest if 0.75 < dist(nearest, at) / armed.spacing < 2 else at

    def _click_piece(self, piece: int) -> None:
        commander, attack = self._commander, self._attack()
        armed = commander.armed
        if armed and commander.aims_at(piece):
            commander.aim(piece)
            if not armed.spots:
                commander.give()
        elif armed and piece in armed.helpers:
            commander.toggle_helper(piece)
        elif attack and piece not in self.choices.waiting and _offers(attack, piece):
            commander.target = piece
            commander.arm(attack)
        else:
            commander.pick(piece)

    def _click_point(self, at: Point) -> None:
        if self._commander.armed and self._commander.armed.spots:
            self._commander.point_at(self._within_reach(at))
            self._commander.give()


def _offers(command: Command, piece: int) -> bool:
    return any(aim.piece == piece for aim in command.aims)
