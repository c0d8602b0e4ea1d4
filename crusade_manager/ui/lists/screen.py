"""The Lists screen: the browser with a preview beside it, or one list open in the builder."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QPoint

from crusade_manager.app.lists.browser import ListBrowser
from crusade_manager.app.lists.store import open_list
from crusade_manager.app.workspace import Change
from crusade_manager.core.errors import Refusal
from crusade_manager.ui.browser.screen import BrowserScreen
from crusade_manager.ui.lists import commands
from crusade_manager.ui.lists.preview import ListPreview
from crusade_manager.ui.menus import import_files
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import card, frame, row
from crusade_manager.ui.widgets.messages import EmptyState

if TYPE_CHECKING:
    from crusade_manager.ui.lists.editor import EditorPage


class ListsScreen(BrowserScreen):
    """The first screen of the window. The builder is made when a list is first opened."""

    manual = "lists.md"

    def __init__(self, shell: Shell) -> None:
        empty = EmptyState(
            "shield-sword-outline",
            "Muster your first force",
            "Tick what is on each miniature, and the price follows. You can also drop a list "
            "file on this window, or paste a list that you have typed.",
            button("New list", self.add_new, "plus", primary=True),
            button("Try a sample", partial(self.add_new, True), "account-group"),
        )
        own = {("Duplicate", "content-copy"): lambda _: self._run(commands.duplicate)}
        super().__init__(
            shell, ListBrowser(shell.workspace), own, empty, "Search lists and figures"
        )
        self.editor: EditorPage | None = None
        self.preview = ListPreview(Thumbnails(shell.workspace))
        self.preview.units.triggered.connect(self._open_previewed)
        copy = partial(self._run, commands.copy_as_text)
        outputs = row(
            button("Print…", self.print_out, "printer-outline"),
            button("Share…", self.share, "share-variant-outline"),
            button("Export…", partial(self._run, commands.export_list), "tray-arrow-up"),
            button("Copy as text", copy, "clipboard-text-outline"),
            None,
            gap=6,
        )
        self._outputs = frame(outputs)
        self.panes.addWidget(card((self.preview, 1), self._outputs, margin=8), 1)
        self.controller.selection_changed.connect(self._show_preview)

    def show_item(self, item: str) -> None:
        from crusade_manager.ui.lists.editor import EditorPage

        saved = open_list(self.workspace, item)
        self.editor = self.editor or EditorPage(self.shell, self.close_page, self._bin_open_list)
        builder = self.editor.builder
        builder.reset()
        self.show_page(item, self.editor)
        self.editor.show_list(saved)
        (builder.roster.list if saved.army.units else builder.offers.search).setFocus()

    def refresh_page(self, change: Change) -> None:
        if self.editor:
            self.editor.show_list(open_list(self.workspace, self.open_id))

    def search(self) -> None:
        if self.editor and self.open_id:
            self.editor.builder.search()
        else:
            super().search()

    def add_new(self, from_sample: bool = False) -> None:
        from crusade_manager.ui.lists.new_list import NewListDialog

        with self.shell.guard():
            NewListDialog(self.shell, from_sample).open()

    def print_out(self) -> None:
        self._run(commands.print_list)

    def share(self) -> None:
        if self.open_id or self.controller.selected:
            self._run(commands.share)
        else:
            super().share()

    def export_document(self, document_id: str) -> None:
        self._run(commands.export_list)

    def take_data(self, data: QMimeData, at: QPoint | None) -> bool:
        return bool(self.editor and self.open_id and self.editor.builder.commands.paste(data))

    def choose_and_import(self) -> None:
        import_files(self.shell)

    def _run(self, command: commands.ListCommand) -> None:
        """Run a command on the open list or, with none open, on the selected one."""
        selected = self.controller.selected
        if list_id := self.open_id or (selected.id if selected else ""):
            with self.shell.guard():
                command(self.shell, open_list(self.workspace, list_id))

    def _open_previewed(self) -> None:
        if not self.controller.in_bin:
            self.browser.run_on_selected(self.show_item)

    def _bin_open_list(self) -> None:
        with self.shell.guard():
            self.controller.reveal(self.open_id)
            self.controller.move_to_bin()

    def _show_preview(self) -> None:
        selected = self.controller.selected
        self.preview.setVisible(selected is not None)
        self._outputs.setVisible(selected is not None and not self.controller.in_bin)
        if selected:
            try:
                self.preview.show_list(open_list(self.workspace, selected.id))
            except Refusal as refusal:
                self.preview.show_fault(selected.name, str(refusal))
