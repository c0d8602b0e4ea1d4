"""The board as a way to give orders."""

from collections.abc import Sequence
from math import dist

from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Command, Menu, Preview
from crusade_manager.ui.battles.commander import Commander
from crusade_manager.ui.board.view import BoardView, Choices


class Battlefield(BoardView):
    def __init__(self, commander: Commander, names: Sequence[str]) -> None:
        super().__init__()
        self._commander = commander
        self.side_names = names
        commander.changed.connect(self._armed)
        commander.foreseen.connect(self._show_outlook)
        self.piece_clicked.connect(self._click_piece)
        self.point_clicked.connect(self._click_point)
        self.piece_hovered.connect(commander.aim)
        self.point_hovered.connect(lambda at: commander.point_at(at and self._within_reach(at)))
        self.cancelled.connect(commander.back_out)

    def _attack(self) -> Command | None:
        """The command whose targets are marked: the armed one, or else the first that has any."""
        armed = self._commander.armed
        if armed and (armed.aims or self.points_only):
            return armed
        return next((c for c in self._commander.offered if c.aims and not c.umpire), None)

    def _armed(self) -> None:
        armed, picked = self._commander.armed, self._commander.picked
        spots = armed.spots if armed and not armed.aims else ()
        others = (p for p in self.picture.pieces if p.at and p.state != "out" and p.id != picked)
        taken = [(p.at, p.radius / 2) for p in others if p.at and p.shape != "counter"]
        # A command that offers places where others stand, as a grenade does, is aimed at places.
        self.points_only = any(dist(spot, at) < near for at, near in taken for spot in spots)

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
        pointing = commander.at or (self.hovered and self.hovered == commander.target)
        preview = outlook.preview if outlook and not outlook.refusal else None
        self.show_preview(preview if pointing else preview and Preview(zones=preview.zones))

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
