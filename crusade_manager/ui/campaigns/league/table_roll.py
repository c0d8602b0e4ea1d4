"""The dialog in which a side or a figure rolls on one of the organiser's own tables."""

from typing import cast

from PySide6.QtWidgets import QWidget

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.table_rolls import own_tables, roll_between_games
from crusade_manager.core.errors import Refusal
from crusade_manager.league.state import Side
from crusade_manager.ui.campaigns.league.dice_pane import DicePane, outcome_tile
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.widgets.controls import Picker, button
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import column, form, refill, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import announce, label


class TableRollDialog(CommandDialog):
    """Asks for a table, a figure and the dice, and shows the outcome, which counts at once."""

    def __init__(self, parent: QWidget, league: LeagueController, side: Side, key: int) -> None:
        """`key` is that of the figure to start with."""
        tables = [table for table in own_tables(league.context) if table.for_side or side.living]
        if not tables:
            raise Refusal(f"{side.name} has no figure to roll for")
        super().__init__(parent, f"A roll for {side.name}", "")
        self._league, self._side, self._tables = league, side, tables
        self.confirm.hide()
        self.confirm.setEnabled(False)
        self.cancel.setText("Close")
        self.table = Picker("Table", ((n, f"{t.name} ({t.dice})") for n, t in enumerate(tables)))
        self.table.picked.connect(self._start)
        photos = Thumbnails(league.workspace)
        self.figures = RowList("Who rolls")
        self.figures.setFixedWidth(240)
        self.figures.show_rows(
            Row(f.key, f.name, f.enlisted.type_name, photo=photos.of_unit(f.enlisted.unit))
            for f in side.living.values()
        )
        self.figures.select(key)
        self.figures.select_first_if_none()
        self.figures.selected.connect(self._start)
        self._hint, self._result = label("", "quiet", wrap=True), column()
        self.dice = DicePane(self.guard)
        self.dice.changed.connect(self._show_result)
        self.figures.triggered.connect(self.dice.take_focus)
        self._again = button("Another roll", self._roll_again, "dice-multiple-outline")
        self.buttons.insertWidget(0, self._again)
        right = column(self._hint, self._result, self.dice, None)
        self.set_body(form(("Table", self.table)), (row(self.figures, (right, 1), gap=14), 1))
        self.resize(760, 480)
        self._roll_again()

    def _start(self) -> None:
        table, key = self._tables[cast(int, self.table.value())], self.figures.current_key()
        self.figures.setVisible(not table.for_side)
        self.dice.show_entry(roll_between_games(self._league, table, self._side.id, cast(int, key)))
        self._show_result()

    def _roll_again(self) -> None:
        self._start()
        self.dice.take_focus()

    def _show_result(self) -> None:
        fact, table = self.dice.entry.result, self._tables[cast(int, self.table.value())]
        refill(self._result, *([outcome_tile(fact.outcome, table.dice)] if fact else []))
        self._again.setVisible(bool(fact))
        if fact:
            self._hint.setText(f"{fact.name} has rolled, and it is in the chronicle.")
            announce(self, fact.outcome.line)
        else:
            self._hint.setText("The result counts as soon as the last die is in.")
