"""The map of a battle's tiles, and the dialog in which the Tyranid player hides pieces on them."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from crusade_manager.app.campaigns.assault.controller import AssaultController
from crusade_manager.core.words import capital, listed
from crusade_manager.games.asc.assault import hidden_pieces, wording
from crusade_manager.games.asc.assault.battles import engagement_of
from crusade_manager.games.asc.assault.engagement import Tile
from crusade_manager.games.asc.assault.state import Assault
from crusade_manager.games.asc.assault.view import FACE_DOWN
from crusade_manager.games.asc.forces import CounterSet
from crusade_manager.games.asc.sections import OBJECTIVE_SECTION, SECTION_NAMES
from crusade_manager.ui.board.paints import ink, pen, write
from crusade_manager.ui.campaigns.assault.painting import paint_letter
from crusade_manager.ui.icons import paint_icon
from crusade_manager.ui.theme import colour
from crusade_manager.ui.widgets.controls import shortcut
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, tooltip

_LARGEST_TILE = 110


class _Piece(NamedTuple):
    """A counter on a tile or, with no `counter`, a cyst."""

    name: str
    counter: CounterSet | None
    letter: str = ""


class TileMap(QLabel):
    """The tiles, with each blip as the Hive Network draws it, and a flash for each cyst.

    It is a label, so that a screen reader reads its text.
    """

    clicked = Signal(int)
    """With the section of a tile."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.setFixedHeight(height)
        self.setWordWrap(True)
        self.tiles: Sequence[Tile] = ()
        self._tinted = ""
        """What is on the section that has a tint."""
        self.lit: Collection[int] = ()
        """The sections that may be clicked."""
        self.pieces: dict[int, list[_Piece]] = {}

    def show_tiles(self, state: Assault, placed: Mapping[str, int]) -> None:
        """Show the current battle's layout, with pieces on these sections."""
        self.tiles, self.pieces, places = state.current_battle().layout, {}, []
        self._tinted = "objective" if engagement_of(state).objective else "Marines"
        for tile in self.tiles:
            here = [_piece(state, key) for key, at in placed.items() if at == tile.section]
            self.pieces[tile.section] = here
            held = f", with {listed(piece.name for piece in here)}" if here else ""
            held += f" (the {self._tinted})" if tile.section == OBJECTIVE_SECTION else ""
            places.append(f"{wording.tile_name(tile)}: column {tile.x + 1}, row {tile.y + 1}{held}")
        self.setText("; ".join(places))
        self.setToolTip(tooltip("\n".join(places)))
        self.setVisible(bool(self.tiles))

    def rects(self) -> dict[int, QRectF]:
        """Where each section's tile is drawn."""
        across = max((tile.x + 1 for tile in self.tiles), default=1)
        down = max((tile.y + 1 for tile in self.tiles), default=1)
        size = min(self.width() / across, self.height() / down, _LARGEST_TILE)
        left, top = (self.width() - size * across) / 2, (self.height() - size * down) / 2
        return {
            t.section: QRectF(left + t.x * size + 1, top + t.y * size + 1, size - 2, size - 2)
            for t in self.tiles
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for section, rect in self.rects().items():
            if rect.contains(event.position()):
                self.clicked.emit(section)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click of a pair places nothing."""

    def paintEvent(self, event: QPaintEvent) -> None:
        rects = self.rects()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for tile in self.tiles:
                rect, pieces = rects[tile.section], self.pieces[tile.section]
                objective, size = tile.section == OBJECTIVE_SECTION, rect.width()
                fill = colour("warn_tint" if objective else "sunken" if tile.section else "tint")
                edge = pen(colour("edge"), 2 if objective else 1)
                if tile.section in self.lit:
                    edge = pen(colour("accent"), 2, 6, 4)
                ink(painter, fill, edge).drawRoundedRect(rect, 4, 4)
                middle = rect.center() - QPointF(0, size * 0.27 if pieces else 0)
                pixels = size * (0.42 if tile.section and not pieces else 0.3)
                write(painter, middle, wording.tile_name(tile), pixels, colour("text"))
                if objective and not pieces:
                    foot = QPointF(middle.x(), rect.bottom() - size * 0.16)
                    write(painter, foot, capital(self._tinted), max(size * 0.14, 9), colour("text"))
                _paint_pieces(painter, rect.adjusted(2, size * 0.42, -2, -2), pieces)


def _piece(state: Assault, key: str) -> _Piece:
    if key in hidden_pieces.CYST_NAMES:
        return _Piece("a cyst", None)
    if squad := state.squads.get(key):
        return _Piece(squad.label, squad.counter, squad.letter)
    return _Piece("a blip", "blip", FACE_DOWN)


def _paint_pieces(painter: QPainter, room: QRectF, pieces: Sequence[_Piece]) -> None:
    rows = [pieces] if len(pieces) <= 3 else [pieces[::2], pieces[1::2]]
    size = min(room.height() / len(rows), room.width() / max(len(rows[0]), 2))
    radius = size * 0.44
    for down, line in enumerate(rows):
        for across, piece in enumerate(line):
            at = room.center() + QPointF(across - (len(line) - 1) / 2, down) * size
            at -= QPointF(0, size * (len(rows) - 1) / 2)
            if piece.counter:
                paint_letter(painter, at, radius, piece.letter, piece.counter)
            else:
                corner = QPointF(radius, radius)
                paint_icon(painter, QRectF(at - corner, at + corner), "flash", colour("text"))


class PlacingDialog(CommandDialog):
    """Puts each blip and cyst in turn on a tile. Done stores them all as one step."""

    def __init__(self, parent: QWidget, controller: AssaultController) -> None:
        super().__init__(parent, "Place the blips on the tiles", "Done")
        self._controller, self._state = controller, controller.view.assault
        self._names = hidden_pieces.pieces_to_place(self._state)
        self._placed = dict(self._state.current_battle().placed)
        self.pieces, self.map = RowList("Blips and cysts"), TileMap(360)
        self.pieces.setFixedWidth(350)
        self.setMinimumSize(820, 530)
        self.map.lit = hidden_pieces.open_sections(self._state)
        self.map.clicked.connect(self._put)
        for tile in self._state.current_battle().layout:
            shortcut(self, str(tile.section), partial(self._put, tile.section))
        advice = (
            "Click a tile for each in turn, or press its number. They may start on section"
            f" {listed(map(str, self.map.lit), 'or')}."
        )
        body = row(card(self.pieces, margin=6), (self.map, 1))
        self.set_body(label(advice, "quiet", wrap=True), body)
        self._show_pieces()
        self.pieces.select(
            next((k for k in self._names if k not in self._placed), next(iter(self._names)))
        )
        for key in ("Return", "Enter"):
            shortcut(self.pieces, key, self.confirm.click)
        self.pieces.setFocus()

    def run(self) -> None:
        if self._placed != self._state.current_battle().placed:
            self._controller.place_on_tiles(self._placed)

    def _put(self, section: int) -> None:
        with self.guard():
            hidden_pieces.check_section(self._state, section)
            self._placed[str(self.pieces.current_key())] = section
            self._show_pieces()
            self._choose_next()

    def _choose_next(self) -> None:
        """Go on to the next piece that has no place or, if all have one, to the next."""
        keys, current = list(self._names), self.pieces.current_key()
        start = keys.index(str(current)) + 1 if current in keys else 0
        onward = keys[start:] + keys[:start]
        self.pieces.select(next((key for key in onward if key not in self._placed), onward[0]))

    def _show_pieces(self) -> None:
        places = {key: SECTION_NAMES[section] for key, section in self._placed.items()}
        self.pieces.show_rows(
            Row(key, name, places.get(key, "Not placed yet")) for key, name in self._names.items()
        )
        self.map.show_tiles(self._state, self._placed)
