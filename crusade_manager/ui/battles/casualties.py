"""The casualties by turn, beside a map of where each fell."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QWidget

from crusade_manager.app.battles.casualties import (
    Casualty,
    casualties,
    casualty_map,
    losses_by_turn,
)
from crusade_manager.app.battles.replay import TurnHeading
from crusade_manager.app.battles.report import side_name
from crusade_manager.app.battles.store import Battle
from crusade_manager.battle.picture import as_seen
from crusade_manager.battle.record import BLANK, Step
from crusade_manager.battle.setup import Setup
from crusade_manager.ui.board.view import BoardView, Highlights
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import row
from crusade_manager.ui.widgets.rows import Row, RowList, heading


class CasualtiesDialog(Dialog):
    """Lists who fell in each turn. A row and its number on the map are selected together."""

    def __init__(
        self, parent: QWidget, battle: Battle, steps: Sequence[Step], viewer: int | None
    ) -> None:
        super().__init__(parent, "Casualties", "Close")
        self.cancel.hide()
        fallen = casualties(steps, viewer, battle.result)
        self.rows = RowList("Casualties by turn", empty="Nobody has fallen.")
        self.rows.show_rows(_rows(battle.setup, fallen))
        self.map = BoardView()
        self.map.setAccessibleName("Where each fell")
        self.map.side_names = [side.name for side in battle.setup.sides]
        self.set_body((row((self.rows, 2), (self.map, 3), gap=12), 1))
        marked = casualty_map(fallen, as_seen(steps[-1].picture, viewer) if steps else BLANK)
        self.map.show_picture(marked or BLANK)
        self.map.setVisible(marked is not None)
        self.rows.selected.connect(self._select)
        self.map.piece_clicked.connect(self._select)
        self.map.cancelled.connect(self.reject)
        self.resize(1100 if marked else 520, 640)

    def _select(self, number: int) -> None:
        self.rows.select(number)
        self.map.show_choices(Highlights(selected=number))


def _rows(setup: Setup, fallen: Sequence[Casualty]) -> Iterator[Row]:
    for turn, lost in losses_by_turn(fallen).items():
        yield heading(TurnHeading(turn).title, f"{len(lost)} lost")
        for number, casualty in lost:
            by = f"Taken out by {casualty.by}" if casualty.by else "Taken out"
            side = side_name(setup, casualty.piece.side)
            yield Row(number, f"{number}.  {casualty.piece.name}", f"{side} · {by}")
