"""Each of my figures against each of theirs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from crusade_manager.app.printing import print_sheets
from crusade_manager.app.resolver.controller import ResolverController
from crusade_manager.app.resolver.figures import GameFigures
from crusade_manager.app.resolver.match_ups import MatchUpGrid, grid_sheet, match_up
from crusade_manager.ui.resolver.calculation import Calculation
from crusade_manager.ui.resolver.heat_map import HeatMap, cell_text
from crusade_manager.ui.widgets.controls import Chips, Picker, button, switch_off, tool_button
from crusade_manager.ui.widgets.layouts import card, column, row
from crusade_manager.ui.widgets.text import ElidedLabel, label

_ADVICE = "Double-click a cell, or press Enter on it, to set up that attack."


class GridPage(QWidget):
    """Chooses two sources of figures and a measure, and shows their grid."""

    pair_picked = Signal(bool)
    """The figures of a cell have become those of the attack. True if the cell is of a duel."""

    def __init__(self, controller: ResolverController, preview: Callable[..., None]) -> None:
        super().__init__()
        self._controller, self._preview = controller, preview
        self._figures: GameFigures | None = None
        self._print_when_ready = False
        self.mine, self.theirs = Picker("My figures"), Picker("Their figures")
        self.measure = Chips("Chance shown")
        for control in (self.mine, self.theirs, self.measure):
            control.picked.connect(self._calculate)
        self.rolls = QCheckBox("Show the roll needed")
        self.rolls.clicked.connect(self._calculate)
        self.print_button = button("Print…", self.print_out, "printer-outline")
        self.calculation = Calculation("Working out each pair")
        self.calculation.background.cancelled.connect(self._forget_printing)
        self.table = HeatMap()
        self.table.activated.connect(self._open_pair)
        self.table.selectionModel().currentChanged.connect(self._show_cell)
        self.legend, self.cell = label("", "quiet", wrap=True), ElidedLabel(_ADVICE)
        lists = row(
            label("Mine, in rows"), (self.mine, 1),
            tool_button("swap-horizontal", "Swap the lists", self._swap),
            label("Theirs, in columns"), (self.theirs, 1), self.print_button,
        )  # fmt: skip
        shown = row((self.measure, 1), self.rolls)
        parts = (lists, shown, self.legend, self.calculation, (self.table, 1), self.cell)
        self.setLayout(column(card(*parts)))

    def refresh(self) -> None:
        figures, before = self._controller.figures, self._figures
        if figures is before:
            return
        self._figures = figures
        choices = [(source.key, source.name) for source in figures.sources.values()]
        for picker, usual in zip((self.mine, self.theirs), figures.rivals(), strict=True):
            stays = before and before.game is figures.game and picker.value() in figures.sources
            picker.show_choices(choices, picker.value() if stays else usual.key)
        self.measure.show_choices([(m.id, m.name) for m in figures.rules.measures])
        self._calculate()

    def search(self) -> None:
        self.mine.setFocus()
        self.mine.showPopup()

    def print_out(self) -> None:
        """Preview the grid, as soon as it is ready."""
        grid = self.table.grid
        self._print_when_ready = grid is None and self.calculation.background.busy
        if grid and self._figures:
            sheet = grid_sheet(grid, self._figures.game.name)
            layouts = {"grid": "Match-up grid"}
            self._preview(grid.title, layouts, lambda _, paper: print_sheets([sheet], paper))

    def _forget_printing(self) -> None:
        self._print_when_ready = False

    def _swap(self) -> None:
        mine, theirs = self.mine.value(), self.theirs.value()
        self.mine.show_value(theirs)
        self.theirs.show_value(mine)
        self._calculate()

    def _calculate(self) -> None:
        if figures := self._figures:
            self._forget_printing()
            mine, theirs = (figures.sources[str(p.value())] for p in (self.mine, self.theirs))
            measure = next(m for m in figures.rules.measures if m.id == self.measure.value())
            self.legend.setText(measure.help)
            switch_off(self.rolls, "" if measure.needed else "A duel takes many rolls")
            work = partial(match_up, mine, theirs, measure, rolls=self.rolls.isChecked())
            self.calculation.start(work, self._show_grid)

    def _show_grid(self, grid: MatchUpGrid | None) -> None:
        self.table.show_grid(grid)
        self.cell.setText(_ADVICE if grid else "")
        self.print_button.setEnabled(grid is not None)
        if grid:
            self.legend.setText(grid.legend)
            if self._print_when_ready and self.isVisible():
                self.print_out()

    def _show_cell(self, index: QModelIndex) -> None:
        if self.table.grid and index.isValid():
            self.cell.setText(cell_text(self.table.grid, index.row(), index.column()))

    def _open_pair(self, index: QModelIndex) -> None:
        if grid := self.table.grid:
            mine, theirs = grid.mine[index.row()], grid.theirs[index.column()]
            if grid.chances[index.row()][index.column()] is None:
                return
            attack = grid.measure.attack
            cell = attack and attack(mine.option.figure.profile, theirs.option.figure.profile)
            self._controller.pick_both(mine.option.key, theirs.option.key, cell)
            self.pair_picked.emit(cell is None)
