"""A screen that shows the document browser or, once a document is opened, that document's page."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QStackedLayout, QWidget

from crusade_manager.app.browser import BrowserController
from crusade_manager.app.workspace import Change
from crusade_manager.ui.browser.pane import BrowserPane, Commands
from crusade_manager.ui.shell import Screen, Shell
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import column, frame, row, stack
from crusade_manager.ui.widgets.messages import EmptyState
from crusade_manager.ui.widgets.text import label


class BrowserScreen(Screen):
    """The Lists, Battles or Campaigns screen. A subclass makes the page, in `show_item`."""

    suffix = ""
    """Of the files that `import_files` reads."""
    pane_class = BrowserPane

    def __init__(
        self,
        shell: Shell,
        controller: BrowserController,
        commands: Commands,
        empty: EmptyState,
        prompt: str = "",
    ) -> None:
        """`empty` is shown in place of the browser while there is nothing to browse."""
        super().__init__(shell)
        self.controller = controller
        self.open_id = ""
        """The id of the document whose page is in view, or ""."""
        commands = {("Open", "folder-open-outline"): self._open, **commands}
        self.browser = self.pane_class(controller, commands, prompt)
        self.browser.opened.connect(self._open)
        self.browser.refused.connect(shell.show_refusal)
        self._title = label(role="title")
        self.header = row(
            self._title,
            None,
            self.browser.bin_button,
            button("Import…", self.choose_and_import, "tray-arrow-down"),
            button(f"New {controller.kind}", self.add_new, "plus", primary=True),
        )
        self.panes = row((self.browser, 1), gap=10)
        self._body = stack(empty, frame(self.panes))
        self._home = frame(column(self.header, (self._body, 1), gap=10, margin=12))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._home)
        controller.changed.connect(self._show_home)
        controller.announced.connect(shell.tell)

    def show_page(self, document_id: str, page: QWidget) -> None:
        """Put a document's page in place of the browser."""
        self.open_id, self.controller.in_bin = document_id, False
        if self._stack.indexOf(page) < 0:
            self._stack.addWidget(page)
        self._stack.setCurrentWidget(page)

    def refresh_page(self, change: Change) -> None:
        """Show the open document as it is now. It is still in the library, and outside the bin."""

    def drop_page(self) -> None:
        """Let go of the page, which is being closed."""

    def close_page(self) -> None:
        """Go back to the browser, with the document that was open selected."""
        closed, self.open_id = self.open_id, ""
        self.drop_page()
        self._stack.setCurrentWidget(self._home)
        self.controller.refresh(closed)
        self.take_keys()
        self.shell.show_undo()

    def refresh(self, change: Change) -> None:
        if not self.open_id:
            self.controller.refresh(*self._written(change))
            return
        document = self.workspace.document(self.controller.kind, self.open_id)
        if document is None or document.binned:
            self.close_page()
        else:
            self.refresh_page(change)

    def search(self) -> None:
        if self.open_id:
            self.close_page()
        self.browser.search.start_typing()

    def import_files(self, paths: Sequence[Path]) -> None:
        """Bring in files of this screen's own kind."""

    def take_files(self, paths: Sequence[Path]) -> bool:
        from crusade_manager.app.imports.file_kinds import true_suffix

        if not self.suffix or any(true_suffix(path) != self.suffix for path in paths):
            return False
        self.import_files(paths)
        return True

    def choose_and_import(self) -> None:
        from crusade_manager.ui.widgets import dialogs

        title = f"Import {self.controller.kind}s"
        with self.shell.guard():
            self.import_files(
                dialogs.choose_files(self, title, self.importable() | {"All files": "*"})
            )

    def importable(self) -> dict[str, str]:
        """The kinds of file that Import offers."""
        return self._files()

    def export(self) -> None:
        selected = self.controller.selected
        if document_id := self.open_id or (selected.id if selected else ""):
            self.export_document(document_id)
        else:
            self.shell.tell(f"Select a {self.controller.kind} to export.")

    def export_document(self, document_id: str) -> None:
        """Ask for a file, and write a document to it."""

    def choose_export(self, name: str) -> Path | None:
        """Ask where to write a document of this name."""
        from crusade_manager.ui.widgets import dialogs

        title = f"Export the {self.controller.kind}"
        return dialogs.choose_target(self, title, name, self._files())

    def _written(self, change: Change) -> list[str]:
        """The documents to select after a change, such as those that Undo has brought back."""
        return sorted(change.ids) if self.controller.selects_several else [change.only_id]

    def _files(self) -> dict[str, str]:
        return {self.controller.kind.capitalize(): f"*{self.suffix}"}

    def _open(self, document_id: str) -> None:
        with self.shell.guard():
            self.show_item(document_id)
        self.shell.show_undo()

    def _show_home(self) -> None:
        controller = self.controller
        title = f"{controller.kind.capitalize()}s"
        self._title.setText(f"{title} in the bin" if controller.in_bin else title)
        filled = controller.in_bin or bool(controller.ids)
        loses_keys = not filled and self.browser.isAncestorOf(self.focusWidget())
        self._body.setCurrentIndex(1 if filled else 0)
        if loses_keys:
            self.take_keys()
