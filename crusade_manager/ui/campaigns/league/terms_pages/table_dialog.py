"""The editor of a table: its dice, its rows with their chances, and the chosen row's form."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QHeaderView, QWidget

from crusade_manager.app.campaigns.league.table_draft import TableDraft
from crusade_manager.app.campaigns.league.terms import LONGEST_NAME
from crusade_manager.core.situations import percent
from crusade_manager.core.words import counted, listed
from crusade_manager.league.tables import USUAL_DICE
from crusade_manager.ui.campaigns.league.terms_pages.row_form import RowForm
from crusade_manager.ui.widgets.bars import exactly
from crusade_manager.ui.widgets.cell_table import CellTable
from crusade_manager.ui.widgets.controls import NotesBox, Picker, TextBox, button, shortcut
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, column, frame, row, scrolling
from crusade_manager.ui.widgets.text import label, menu_text, set_role

COPIED = "Copied. Paste it into a spreadsheet, and back again when you have changed it."
_Key = QKeySequence.StandardKey


class RowsTable(CellTable):
    """A table's rows, each with its chance."""

    def __init__(self) -> None:
        super().__init__("Rows", ("Roll", "Chance", "Name", "Effects", "Text"), (2, 3, 4))
        self.horizontalHeader().setSectionResizeMode(2, QHeaderView.ResizeMode.Interactive)
        self.setColumnWidth(2, 170)

    def show_draft(self, draft: TableDraft) -> None:
        lines = draft.lines()
        self.show_rows(
            [(r.rolls, percent(chance), r.name, words, r.text) for r, chance, words in lines],
            {(number, 1): exactly(chance) for number, (_, chance, _) in enumerate(lines)},
        )
        self.setColumnHidden(4, not any(each.text for each in draft.table.rows))


class TableDialog(CommandDialog):
    """Edits a `TableDraft`, starting at the row with `index`."""

    manual = "veterans.md"

    def __init__(self, parent: QWidget, draft: TableDraft, index: int = 0) -> None:
        title = "A table of your own" if draft.is_new else f"Edit {draft.table.name}"
        super().__init__(parent, title, "Keep")
        self.draft, self._index = draft, index
        self.name = TextBox("Name of the table", "Such as Exploration")
        self.name.setMaxLength(max(LONGEST_NAME, len(draft.table.name)))
        self.name.textEdited.connect(lambda name: self._do(lambda: draft.change(name=name)))
        self.dice = Picker("Dice")
        self.dice.picked.connect(lambda dice: self._do(lambda: draft.set_dice(dice)))
        self.whom = Picker("Rolled for", [(False, "A figure"), (True, "A side")])
        self.whom.picked.connect(lambda side: self._do(lambda: draft.change(for_side=side)))
        self.rows = RowsTable()
        self.rows.selectionModel().currentRowChanged.connect(lambda at: self._choose(at.row()))
        self.form = RowForm(draft)
        self.form.edited.connect(self._show)
        self.check = label(wrap=True)
        self.remarks = NotesBox("What was assumed in pasting")
        self.remarks.setReadOnly(True)
        self.remarks.setFixedHeight(140)
        self._counters = button("", lambda: self._do(draft.add_unknown_counters), "plus")
        self._to_check = label("", "warn")
        pasting = row(self._to_check, None, self._counters)
        self._pasting = frame(column(pasting, self.remarks, gap=4))
        self._remove = button("Remove the row", self._remove_row)
        paste = button("Paste from a spreadsheet", self._paste, "content-paste")
        adding = row(button("Add a row", self._add_row, "plus"), self._remove, (self.check, 1))
        own = frame(row(label("Name"), (self.name, 1), label("Rolled for"), self.whom))
        top = ((own, 100), label("Dice"), self.dice, None)
        table = column(row(*top), (card(self.rows, margin=4), 1), self._pasting, adding)
        beside = card(scrolling(column(self.form, None, margin=4)), margin=8)
        beside.setFixedWidth(410)
        self.set_body((row((table, 1), beside, gap=12), 1))
        own.setVisible(draft.table.is_own)
        self.confirm.setDefault(False)  # Enter goes on to the next row, or ticks an ability.
        self.buttons.insertWidget(0, paste)
        self.buttons.insertWidget(1, button("Copy for a spreadsheet", self._copy, "content-copy"))
        shortcut(self, _Key.Paste, self._paste)
        shortcut(self, _Key.Undo, lambda: self._do(draft.undo), repeats=True)
        shortcut(self, _Key.Redo, lambda: self._do(draft.redo), repeats=True)
        shortcut(self.rows, _Key.Copy, self._copy)
        shortcut(self.rows, "Return", self.form.name.start_typing)
        self.name.returnPressed.connect(self.form.name.start_typing)
        self.form.name.returnPressed.connect(self._next_row)
        self.resize(1180, 680)
        self._show()
        (self.name if draft.is_new else self.rows).setFocus()

    def run(self) -> None:
        self.draft.keep()

    def _do(self, edit: Callable[[], object]) -> None:
        with self.guard():
            edit()
        self._show()

    def _show(self) -> None:
        table, state = self.draft.table, self.draft.state
        self._index = max(min(self._index, len(table.rows) - 1), 0)
        self.name.show_text(table.name)
        dice = dict.fromkeys((*USUAL_DICE, table.dice))
        self.dice.show_choices([(each, each) for each in dice], table.dice)
        self.whom.show_value(table.for_side)
        scrolled = self.rows.verticalScrollBar().value()
        self.rows.show_draft(self.draft)
        self.rows.verticalScrollBar().setValue(scrolled)
        with QSignalBlocker(self.rows.selectionModel()):
            self.rows.selectRow(self._index)
        self._remove.setEnabled(bool(table.rows))
        self.form.show_row(self._index)
        problem = self.draft.problem
        self.check.setText(problem or "Every roll has one row.")
        set_role(self.check, "bad" if problem else "good")
        self.remarks.show_text("\n".join(state.remarks))
        self._to_check.setText(
            f"{counted(len(state.remarks), 'thing')} to check in what was pasted"
        )
        self._pasting.setVisible(bool(state.remarks))
        names = listed(state.unknown_counters)
        keeper = "side" if table.for_side else "figure"
        self._counters.setText(menu_text(f"Give each {keeper} a counter: {names[:40]}"))
        self._counters.setVisible(bool(names))

    def _choose(self, index: int) -> None:
        if index >= 0:
            self._index = index
            self.form.show_row(index)

    def _next_row(self) -> None:
        self.rows.selectRow(min(self._index + 1, len(self.draft.table.rows) - 1))
        self.form.name.start_typing()

    def _add_row(self) -> None:
        self._index = self.draft.add_row(self._index)
        self._show()
        self.rows.scrollTo(self.rows.currentIndex())
        self.form.name.start_typing()

    def _remove_row(self) -> None:
        self._do(lambda: self.draft.remove_row(self._index))

    def _paste(self) -> None:
        self._do(lambda: self.draft.paste(QGuiApplication.clipboard().text()))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.draft.copy())
        self.check.setText(COPIED)
        set_role(self.check, "quiet")
