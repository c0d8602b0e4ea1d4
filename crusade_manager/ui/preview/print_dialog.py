"""The dialog that chooses what of some lists goes into one PDF, beside a preview of it."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox

from crusade_manager.app.print_job import PrintJob
from crusade_manager.core.errors import Refusal
from crusade_manager.core.sheets import Paper, Printed
from crusade_manager.ui.preview.dialog import PagesDialog
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import TextBox, switch_off
from crusade_manager.ui.widgets.layouts import card, column, refill
from crusade_manager.ui.widgets.row_painting import Row
from crusade_manager.ui.widgets.rows import RowList
from crusade_manager.ui.widgets.text import label

_WIDTH = 290
_TYPING_PAUSE = 300
"""In milliseconds."""
_LONGEST_NAME = 80
_NEEDS_UNITS = "This is for rosters and cards."


class PrintDialog(PagesDialog):
    """Shows a `PrintJob`. Its choices are remembered when it closes."""

    keeps_place = True

    def __init__(self, shell: Shell, job: PrintJob) -> None:
        super().__init__(shell, job.title, shell.paper)
        self.job = job
        self.paper_changed.connect(shell.keep_paper)
        self.finished.connect(lambda: job.remember())
        self.layouts: dict[str, QCheckBox] = {}
        self._layout_boxes = column(gap=4)
        self.photos = self._option("Photos", "photos")
        self.notes = self._option("Notes", "notes")
        self.names = self._option("Players' names" if job.is_league else "Player's name", "names")
        self.player = TextBox("Name of the player", "Your name")
        self.player.setMaxLength(_LONGEST_NAME)
        self.player.show_text(job.choices.player)
        self.player.textEdited.connect(self._type_name)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._typing.timeout.connect(self.show_pages)
        self.figures = RowList("Figures to print", one_click=True)
        self.figures.triggered.connect(self._toggle_figures)
        panel = card(
            *(label("IN THE PDF", "caption"), self._layout_boxes),
            *(label("ON ROSTERS AND CARDS", "caption"), self.photos, self.notes, self.names),
            *(self.player, label("FIGURES", "caption"), (self.figures, 1)),
            gap=6,
        )
        panel.setFixedWidth(_WIDTH)
        self.player.setVisible(not job.is_league)
        self._show_lists()
        self.arrange(beside=panel)

    def draw(self, paper: Paper) -> Printed:
        self._typing.stop()
        return self.job.render(paper)

    def file_name(self) -> str:
        return self.job.name

    def settle(self) -> None:
        if self._typing.isActive():
            self.show_pages()

    def _option(self, text: str, choice: str) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(getattr(self.job.choices, choice))
        box.clicked.connect(lambda ticked: self._choose(**{choice: ticked}))
        return box

    def _choose(self, **changes: bool) -> None:
        self.job.choose(**changes)
        self._changed()

    def _tick_layout(self, key: str, ticked: bool) -> None:
        self.job.tick_layout(key, ticked)
        self._changed()

    def _type_name(self, name: str) -> None:
        self.job.choose(player=name)
        self._typing.start()

    def _toggle_figures(self, row: tuple[int, int] | str) -> None:
        """A row's key is the number of a list and the key of a unit, or another list's id."""
        if isinstance(row, str):
            self._add_list(row)
        else:
            self.job.toggle_unit(*row)
            self._changed()

    def _add_list(self, list_id: str) -> None:
        try:
            self.job.add_saved_list(list_id)
        except Refusal as refusal:
            self.notice.show_text(refusal.sentence)
        else:
            self._show_lists()
            self.figures.select((len(self.job.lists) - 1, 0))
            self.show_pages()

    def _changed(self) -> None:
        self._show_choices()
        self.show_pages()

    def _show_lists(self) -> None:
        """Show what depends on which lists there are."""
        self.layouts = {key: QCheckBox(text) for key, text in self.job.layouts.items()}
        for key, box in self.layouts.items():
            box.setChecked(key in self.job.ticked)
            box.toggled.connect(partial(self._tick_layout, key))
        refill(self._layout_boxes, *self.layouts.values())
        self._show_choices()

    def _show_choices(self) -> None:
        idle = "" if self.job.shows_units else _NEEDS_UNITS
        switch_off(self.photos, self.job.why_no_photos)
        for widget in (self.notes, self.names, self.figures):
            switch_off(widget, idle)
        self.player.setEnabled(self.job.choices.names and not idle)
        rows = []
        for number, each in enumerate(self.job.lists):
            names, out = self.job.unit_names(number), each.omitted.units
            share = f"{len(names) - len(out)} of {len(names)}"
            rows.append(
                Row((number, 0), each.army.name, trailing=share, mark="box", count=int(not out))
            )
            rows += (
                Row((number, key), name, mark="box", count=int(key not in out), indent=True)
                for key, name in names.items()
            )
        if others := self.job.other_lists():
            rows.append(Row(None, "Add another list", heading=True))
            rows += (Row(list_id, name, mark="box") for list_id, name in others.items())
        self.figures.show_rows(rows)
