"""The Figures tab, with a page for each, and the Records tab, which compares them."""

from collections.abc import Iterator
from typing import cast

from PySide6.QtCore import QModelIndex

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.figure_page import FigureController
from crusade_manager.league import experience, report
from crusade_manager.league.rosters import state_in_words
from crusade_manager.league.state import Figure, Side
from crusade_manager.ui.campaigns.league.figure_page import FigurePage
from crusade_manager.ui.campaigns.league.tab import Tab
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.cell_table import CellTable
from crusade_manager.ui.widgets.controls import Picker
from crusade_manager.ui.widgets.layouts import card, column, frame, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label


class FiguresTab(Tab):
    """Shows one side's figures, beside the page of the one that is selected."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.side = Picker("Side")
        self.side.picked.connect(self.refresh)
        self.list = RowList("Figures")
        self.list.selected.connect(self._show_page)
        self.page = FigurePage(shell)
        figures = card(self.side, (self.list, 1), margin=8)
        figures.setFixedWidth(290)
        self._body = frame(row(figures, (card(self.page), 1), gap=10))
        self._empty = self.no_sides()
        self.setLayout(column(self._body, self._empty))

    def show_figure(self, side: int, key: int) -> None:
        self.side.show_value(side)
        self.refresh()
        self.list.select((side, key))
        self.list.setFocus()
        self._show_page()

    def refresh(self) -> None:
        league = self.controller.league
        first = self.side.value() or self.controller.campaign.own_side
        self.side.show_choices(((s.id, self._title(s)) for s in league.sides.values()), first)
        self._body.setVisible(bool(league.sides))
        self._empty.setVisible(not league.sides)
        if league.sides:
            self.list.show_rows(self._rows(league.side(cast(int, self.side.value()))))
            self.list.select_first_if_none()
            self._show_page()

    def _title(self, side: Side) -> str:
        waiting = len(experience.waiting(self.controller.league, side))
        return f"{side.marked_name} ({waiting} to advance)" if waiting else side.marked_name

    def _rows(self, side: Side) -> Iterator[Row]:
        veterans = [figure for figure in side.dismissed.values() if figure.games]
        yield from (self._row(side, figure) for figure in side.living.values())
        for title, figures in (("The fallen", [*side.fallen.values()]), ("Dismissed", veterans)):
            if figures:
                yield Row(title, title, heading=True)
                yield from (self._row(side, figure) for figure in figures)

    def _row(self, side: Side, figure: Figure) -> Row:
        league, living = self.controller.league, figure.key in side.living
        state = state_in_words(league, side, figure)
        absent = living and figure.status != "ready"
        has_experience = experience.earns(league, figure)
        return Row(
            (side.id, figure.key),
            figure.name,
            state if absent else figure.enlisted.type_name,
            f"{figure.xp} XP" if has_experience else "",
            badges=("Advance",) if living and experience.advances_due(league, figure) else (),
            detail_tone="warn" if absent else "quiet",
            muted=not living,
            photo=Thumbnails(self.shell.workspace).of_unit(figure.enlisted.unit),
        )

    def _show_page(self) -> None:
        key = cast(tuple[int, int] | None, self.list.current_key())
        self.page.setVisible(key is not None)
        if key:
            with self.guard():
                self.page.show_figure(FigureController(self.controller, *key))


class RecordsTab(Tab):
    """Shows each figure's games, kills and wounds, and the roll of the fallen."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self.side = Picker("Whose figures")
        self.side.setMinimumWidth(240)
        self.side.picked.connect(self.refresh)
        self.figures = CellTable("Figures", ("Side", *report.RECORD_HEADERS), (0, 1, 2, 8))
        self.figures.activated.connect(self._open)
        self._keys: list[tuple[int, int]] = []
        """The side and the key of the figure in each row."""
        self.fallen = CellTable("The fallen", report.FALLEN_HEADERS, (0, 1, 2, 6))
        header = self.fallen.horizontalHeader()
        header.setSectionResizeMode(6, header.ResizeMode.ResizeToContents)
        header.setMaximumSectionSize(440)
        self._dead = label("", "heading")
        hint = label("Double-click one, or press Enter, for its page.", "quiet")
        top = card(row(label("Figures", "heading"), hint, None, self.side), self.figures)
        self.setLayout(column((top, 3), (card(self._dead, self.fallen), 2)))

    def refresh(self) -> None:
        league = self.controller.league
        sides = league.sides.values()
        names = ((side.id, side.marked_name) for side in sides)
        self.side.show_choices([(0, "All sides, most kills first"), *names])
        found = [
            (side, figure, report.record(league, side, figure))
            for side in sides
            if self.side.value() in (0, side.id)
            for figure in side.on_record
        ]
        if not self.side.value():
            found.sort(key=lambda each: -each[1].kills)
        self._keys = [(side.id, figure.key) for side, figure, _ in found]
        self.figures.show_rows([(side.name, *cells) for side, _, cells in found])
        for number, header in enumerate(report.RECORD_HEADERS, 1):
            self.figures.setColumnHidden(number, header in report.unused_headers(league))
        self.fallen.show_rows(report.roll_of_the_fallen(league))
        self._dead.setText("The fallen" if self.fallen.rows else "Nobody has fallen yet")

    def _open(self, index: QModelIndex) -> None:
        self.controller.figure_wanted.emit(*self._keys[index.row()])
