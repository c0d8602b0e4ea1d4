"""The Lists screen: the browser with a preview beside it, or one list open in the builder."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QPoint

from crusade_manager.app.lists.browser import ListBrowser
from crusade_manager.app.lists.history import ListHistory
from crusade_manager.app.lists.store import LIST, SavedList, open_list
from crusade_manager.app.workspace import Change
from crusade_manager.core.errors import Refusal
from crusade_manager.ui.browser.pane import listing_row
from crusade_manager.ui.browser.screen import BrowserScreen
from crusade_manager.ui.lists import commands
from crusade_manager.ui.lists.pane import ListsPane
from crusade_manager.ui.lists.preview import ListPreview
from crusade_manager.ui.menus import import_files
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.shell import History, Shell
from crusade_manager.ui.widgets.context_menu import MenuItem
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.keys import StandardKey
from crusade_manager.ui.widgets.layouts import card, frame, row
from crusade_manager.ui.widgets.messages import EmptyState

if TYPE_CHECKING:
    from crusade_manager.ui.lists.editor import EditorPage


class ListsScreen(BrowserScreen):
    """The first screen of the window. The builder is made when a list is first opened."""

    manual = "lists.md"
    pane_class = ListsPane
    controller: ListBrowser
    browser: ListsPane

    def __init__(self, shell: Shell) -> None:
        empty = EmptyState(
            "shield-sword-outline",
            "Muster your first force",
            "Tick what is on each miniature, and the price follows. You can also drop a list "
            "file on this window, or paste a list that you have typed.",
            button("New list", self.add_new, "plus", primary=True),
            button("Try a sample", partial(self.add_new, True), "account-group"),
        )
        lists = ListBrowser(shell.workspace, starting=not shell.isVisible())
        super().__init__(shell, lists, {}, empty, "Search lists, tags, figures and gear")
        self.browser.copy_wanted.connect(shell.guarded(self._duplicate))
        self.browser.comparison_wanted.connect(self._compare)
        self.browser.more_items = self._output_items
        self.editor: EditorPage | None = None
        self._list_history = ListHistory(shell.workspace, "")
        self.preview = ListPreview(Thumbnails(shell.workspace))
        self.preview.units.triggered.connect(self._open_previewed)
        self._output_buttons = [button(i.text, i.command, i.icon) for i in self._output_items()]
        self._outputs = frame(row(*self._output_buttons, None, gap=6))
        beside = card((self.preview, 1), self._outputs, margin=8)
        shell.toast.keep_within(beside)
        self.panes.addWidget(beside, 4)
        self.panes.setStretch(0, 5)
        self.controller.selection_changed.connect(self._show_preview)

    def show_item(self, item: str) -> None:
        from crusade_manager.ui.lists.editor import EditorPage

        saved = open_list(self.workspace, item)
        self.editor = self.editor or EditorPage(self.shell, self.close_page, self._bin_open_list)
        builder = self.editor.builder
        builder.reset()
        self._list_history = ListHistory(self.workspace, item)
        self.show_page(item, self.editor)
        self.editor.show_list(saved)
        (builder.roster.list if saved.army.units else builder.offers.search).setFocus()
        self.shell.show_undo()

    @property
    def history(self) -> History:
        return self._list_history if self.open_id else self.workspace

    def refresh_page(self, change: Change) -> None:
        self._list_history.notice(change)
        if self.editor:
            self.editor.show_list(open_list(self.workspace, self.open_id))

    def search(self) -> None:
        if self.editor and self.open_id:
            self.editor.builder.search()
        else:
            super().search()

    def manual_page(self) -> str:
        return self.manual if self.shell.workspace.documents(LIST) else "first-list.md"

    def add_new(self, from_sample: bool = False) -> None:
        from crusade_manager.ui.lists.new_list import NewListDialog

        with self.shell.guard():
            NewListDialog(self.shell, from_sample).open()

    def print_out(self) -> None:
        with self.shell.guard():
            if lists := self._lists():
                commands.print_several(self.shell, lists)

    def share(self) -> None:
        if self._has_several:
            self.shell.tell("Select one list to share it.")
        elif self.open_id or self.controller.selected:
            self._run(commands.share)
        else:
            super().share()

    def export_document(self, document_id: str) -> None:
        if self._has_several:
            from crusade_manager.ui.lists.export_dialog import ExportListsDialog

            with self.shell.guard():
                ExportListsDialog(self.shell, [saved.army for saved in self._lists()]).open()
        else:
            self._run(commands.export_list)

    def take_data(self, data: QMimeData, at: QPoint | None) -> bool:
        return bool(self.editor and self.open_id and self.editor.builder.commands.paste(data))

    def choose_and_import(self) -> None:
        import_files(self.shell)

    @property
    def _has_several(self) -> bool:
        return not self.open_id and len(self.controller.chosen) > 1

    def _lists(self) -> list[SavedList]:
        """The open list or, with none open, the selected ones."""
        ids = [self.open_id] if self.open_id else self.controller.chosen
        return [open_list(self.workspace, each) for each in ids]

    def _output_items(self) -> list[MenuItem]:
        one, copy = not self._has_several, partial(self._run, commands.copy_as_text)
        return [
            MenuItem("Print…", self.print_out, "printer-outline", StandardKey.Print),
            MenuItem("Share…", self.share, "share-variant-outline", enabled=one),
            MenuItem("Export…", self.export, "tray-arrow-up", "Ctrl+E"),
            MenuItem("Copy as text", copy, "clipboard-text-outline", enabled=one),
        ]

    def _duplicate(self) -> None:
        """Copy the selected lists. The copy of a single one opens."""
        if self._has_several:
            self.controller.duplicate()
        else:
            self._run(commands.duplicate)

    def _compare(self) -> None:
        from crusade_manager.ui.lists.compare_dialog import CompareDialog

        CompareDialog(self.shell, self.controller.names(), *self.controller.pair()).open()

    def _run(self, command: commands.ListCommand) -> None:
        """Run a command on the open list or, with none open, on the selected one."""
        selected = self.controller.selected
        if list_id := self.open_id or (selected.id if selected else ""):
            with self.shell.guard():
                command(self.shell, open_list(self.workspace, list_id))

    def _open_previewed(self, key: object) -> None:
        if self._has_several:
            self.controller.select(str(key))
        elif not self.controller.in_bin:
            self.browser.run_on_selected(self.show_item)

    def _bin_open_list(self) -> None:
        with self.shell.guard():
            self.controller.reveal(self.open_id)
            self.controller.move_to_bin()

    def _show_preview(self) -> None:
        selected = self.controller.selected
        self.preview.setVisible(selected is not None)
        self._outputs.setVisible(selected is not None and not self.controller.in_bin)
        for each, item in zip(self._output_buttons, self._output_items(), strict=True):
            each.setEnabled(item.enabled)
        lists = self.controller
        if len(lists.chosen) > 1:
            title = f"{lists.what_is_chosen()} selected"
            self.preview.show_several(title, lists.chosen, lambda i: listing_row(lists.listing(i)))
        elif selected:
            try:
                self.preview.show_list(open_list(self.workspace, selected.id))
            except Refusal as refusal:
                self.preview.show_fault(selected.name, str(refusal))
