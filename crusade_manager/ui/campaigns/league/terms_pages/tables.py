"""A league's tables and the organiser's counters."""

from PySide6.QtGui import QGuiApplication

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.table_draft import TableDraft
from crusade_manager.core.words import listed
from crusade_manager.league.growth_terms import OwnCounter
from crusade_manager.league.tables import RollTable
from crusade_manager.ui.campaigns.league.dialogs import named_form
from crusade_manager.ui.campaigns.league.terms_pages.page import TermsPage
from crusade_manager.ui.campaigns.league.terms_pages.table_dialog import (
    COPIED,
    RowsTable,
    TableDialog,
)
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Picker, TextBox, button
from crusade_manager.ui.widgets.dialogs import CommandDialog, NameDialog
from crusade_manager.ui.widgets.layouts import card, column, row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import ElidedLabel, label

_NO_COUNTERS = "A counter is a number of your own naming, such as Reputation, that tables add to."


class _CounterDialog(CommandDialog):
    """Asks for a new counter's name, and who keeps it."""

    def __init__(self, page: "TablesPage") -> None:
        super().__init__(page, "A counter of your own", "Add")
        self._terms, self._list = page.terms, page.counters
        self.name = TextBox("Name", "Such as Reputation")
        self.keeper = Picker("Kept by", [(False, "Each figure"), (True, "Each side")])
        self.set_body(named_form(self.name, self.keeper))

    def run(self) -> None:
        self._list.select(self._terms.add_counter(self.name.text(), bool(self.keeper.value())).id)


class TablesPage(TermsPage):
    """The tables and the counters, beside the rows of the chosen table."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self._unkept: TableDraft | None = None
        """The edits of an editor that was closed without keeping them."""
        self.tables = RowList("Tables")
        self.tables.selected.connect(self._show_table)
        self.tables.triggered.connect(self._edit)
        add = button("Add a table…", lambda: self._open(TableDraft(self.terms)), "plus")
        self.counters = RowList("Counters", empty=_NO_COUNTERS)
        self.counters.triggered.connect(self._rename_counter)
        self._counter_buttons = (
            button("Rename…", self._rename_counter),
            button("Remove", shell.guarded(self._remove_counter)),
        )
        add_counter = button("Add…", lambda: _CounterDialog(self).open(), "plus")
        verbs = ("Add a", "Rename the", "Remove the")
        for each, verb in zip((add_counter, *self._counter_buttons), verbs, strict=True):
            each.setAccessibleName(f"{verb} counter")
        counter_buttons = row(add_counter, *self._counter_buttons, None)
        lists = column(
            (card(label("Tables", "heading"), (self.tables, 1), row(add, None)), 5),
            (card(label("Counters", "heading"), (self.counters, 1), counter_buttons), 4),
        )
        self.title, self.use = ElidedLabel(role="heading"), label("", "quiet", wrap=True)
        self.rows = RowsTable()
        self.rows.doubleClicked.connect(lambda: self._edit())
        self.notice = Notice(button("Go back to them", self._resume))
        self._remove = button("", shell.guarded(self._remove_table))
        edit = button("Edit or paste…", self._edit, "pencil-outline")
        copy = button("Copy for a spreadsheet", self._copy, "content-copy")
        shown = card(self.title, self.use, (self.rows, 1), row(edit, copy, None, self._remove))
        self.setLayout(row((lists, 2), (column(self.notice, (shown, 1)), 5)))

    def refresh(self) -> None:
        tables = self.controller.context.tables.values()
        self.tables.show_rows(map(self._table_row, tables))
        self.tables.select_first_if_none()
        counters = self.terms.growth.counters
        self.counters.show_rows(
            Row(c.id, c.name, badges=("Each side" if c.for_side else "Each figure",))
            for c in counters
        )
        self.counters.select_first_if_none()
        for each in self._counter_buttons:
            each.setEnabled(bool(counters))
        unkept = self._unkept if self._unkept and self._unkept.is_current else None
        name = unkept.table.name or "a new table" if unkept else ""
        self.notice.show_text(f"Your changes to {name} were not kept." if unkept else "")
        self._show_table()

    def _table_row(self, table: RollTable) -> Row:
        badges = ["Off"] if self.terms.is_off(table) else []
        if not table.is_own:
            badges.append("Edited" if table in self.terms.growth.tables else "Estimate")
        detail = f"{table.dice}, for a {'side' if table.for_side else 'figure'}"
        return Row(table.id, table.name, detail, badges=tuple(badges))

    @property
    def _table(self) -> RollTable:
        return self.controller.context.tables[str(self.tables.current_key())]

    @property
    def _counter(self) -> OwnCounter:
        return next(c for c in self.terms.growth.counters if c.id == self.counters.current_key())

    def _show_table(self) -> None:
        table = self._table
        self.title.setText(table.name)
        self.use.setText(self.terms.use_of(table))
        self.rows.show_draft(TableDraft(self.terms, table))
        self._remove.setText(
            "Remove the table" if table.is_own else "Go back to the built-in table"
        )
        self._remove.setEnabled(table in self.terms.growth.tables)

    def _edit(self) -> None:
        self._open(TableDraft(self.terms, self._table), self.rows.currentIndex().row())

    def _resume(self) -> None:
        if self._unkept:
            self._open(self._unkept)

    def _open(self, draft: TableDraft, index: int = 0) -> None:
        def closed(kept: int) -> None:
            if kept:
                self._unkept = None
                self.tables.select(draft.table.id)
            elif draft.is_changed:
                self._unkept = draft
            self.refresh()

        dialog = TableDialog(self, draft, index)
        dialog.finished.connect(closed)
        dialog.open()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(TableDraft(self.terms, self._table).copy())
        self.shell.tell(COPIED)

    def _remove_table(self) -> None:
        self.terms.remove_table(self._table)

    def _rename_counter(self) -> None:
        counter = self._counter

        def rename(name: str) -> None:
            self.terms.rename_counter(counter, name)

        NameDialog(self, "Rename the counter", "Rename", counter.name, rename).open()

    def _remove_counter(self) -> None:
        counter = self._counter
        tables = self.terms.tables_using(counter)
        self.terms.remove_counter(counter)
        if tables:
            self.shell.tell(f"Removed {counter.name}, also from the rows of {listed(tables)}.")
