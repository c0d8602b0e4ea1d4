"""Dialogs: a frame for the app's own, and the system's for choosing files."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from crusade_manager.app.naming import file_stem
from crusade_manager.core.errors import Refusal
from crusade_manager.ui.widgets.controls import Command, SearchBox, TextBox, button, shortcut
from crusade_manager.ui.widgets.keys import CONFIRM_KEYS, StandardKey
from crusade_manager.ui.widgets.layouts import Part, column, form, row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.tab_order import set_tab_order
from crusade_manager.ui.widgets.text import label

Filters = Mapping[str, str]
"""What each kind of file is called, with its patterns: {"Spreadsheet": "*.csv *.xlsx"}."""

_last_folder: Path | None = None


class Dialog(QDialog):
    """A title, a body, Cancel and one main button. Show it with `open`, which does not block."""

    manual = ""
    """The page of the manual that F1 opens, if not the screen's."""

    def __init__(self, parent: QWidget | None, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.notice = Notice()
        self.confirm = button(verb, self.accept, primary=True)
        self.confirm.setDefault(True)
        shortcut(self, CONFIRM_KEYS, self.confirm.click)
        shortcut(self, StandardKey.Find, self._go_to_search)
        self.cancel = button("Cancel", self.reject)
        self.buttons = row(None, self.cancel, self.confirm)

    def focusNextPrevChild(self, forward: bool) -> bool:
        set_tab_order(self)
        return super().focusNextPrevChild(forward)

    def _go_to_search(self) -> None:
        boxes = (box for box in self.findChildren(SearchBox) if box.window() is self)
        if box := next(filter(SearchBox.isVisible, boxes), None):
            box.start_typing()

    def set_body(self, *parts: Part) -> None:
        """Lay out the dialog, with these parts between its title and its buttons."""
        title = label(self.windowTitle(), "title", wrap=True)
        self.setLayout(column(title, *parts, self.notice, self.buttons, gap=12, margin=18))


class CommandDialog(Dialog):
    """A dialog whose main button calls `run`. A refusal is shown in it, and it stays open."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent, title, verb)
        self.setMinimumWidth(460)

    def run(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        with self.guard():
            self.run()
            super().accept()

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Show a refusal in the dialog's notice, ending the block."""
        try:
            self.notice.show_text("")
            yield
        except Refusal as refusal:
            self.notice.show_text(refusal.sentence)


class FormDialog(CommandDialog):
    """A dialog of some parts, whose main button runs `command`."""

    def __init__(self, parent: QWidget, title: str, verb: str, command: Command, *body: Part):
        super().__init__(parent, title, verb)
        self._command = command
        self.set_body(*body)

    def run(self) -> None:
        self._command()


class NameDialog(CommandDialog):
    """Asks for a name, and gives it to `use`, which may refuse it."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        verb: str,
        name: str,
        use: Callable[[str], object],
        advice: str = "",
    ) -> None:
        super().__init__(parent, title, verb)
        self._use = use
        self.name = TextBox("Name", "Name")
        self.name.setText(name)
        self.set_body(
            form(("Name", self.name)), *([label(advice, "quiet", wrap=True)] if advice else [])
        )
        self.name.start_typing()

    def run(self) -> None:
        self._use(self.name.text())


def warn_of_secrets(parent: QWidget, warning: str, export: Callable[[], object]) -> None:
    """Run `export` once the user has read what its file gives away, or at once if nothing."""
    if not warning:
        export()
        return
    dialog = Dialog(parent, "This file holds secrets", "Export…")
    dialog.set_body(label(warning, wrap=True))
    dialog.setMinimumWidth(460)
    dialog.accepted.connect(export)
    dialog.open()


def choose_files(parent: QWidget, title: str, filters: Filters) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(_folder()), _joined(filters))
    return [_remembered(Path(name)) for name in names]


def choose_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_folder()))
    return Path(name) if name else None


def choose_target(parent: QWidget, title: str, name: str, filters: Filters) -> Path | None:
    """Where to save, with one of the extensions of `filters`. `name` is a suggestion without one.

    An existing file is given only if the user has agreed to replace it.
    """
    # Qt's default suffix is not used: it is left off a name that has a dot in it, and some
    # systems add it after they have asked about replacing.
    dialog = QFileDialog(parent, title, str(_folder()), _joined(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    known = _extensions(_joined(filters))
    dialog.selectFile(file_stem(name) + known[0])
    try:
        while dialog.exec():
            typed = _remembered(Path(dialog.selectedFiles()[0]))
            if typed.suffix.lower() in known:
                return typed
            extension = (_extensions(dialog.selectedNameFilter()) or known)[0]
            target = typed.with_name(typed.name.rstrip(" .") + extension)
            if not os.path.lexists(target) or _may_replace(parent, target):
                return target
        return None
    finally:
        dialog.deleteLater()


def _extensions(patterns: str) -> list[str]:
    return re.findall(r"\*(\.\w+)", patterns)


def _may_replace(parent: QWidget, target: Path) -> bool:
    question = Dialog(parent, "Replace this file?", "Replace")
    question.set_body(label(f"{target.name} already exists in {target.parent}.", wrap=True))
    question.cancel.setDefault(True)
    return bool(question.exec())


def _joined(filters: Filters) -> str:
    return ";;".join(f"{kind} ({patterns})" for kind, patterns in filters.items())


def _folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return _last_folder or (Path(documents) if Path(documents).is_dir() else Path.home())


def _remembered(path: Path) -> Path:
    global _last_folder
    _last_folder = path.parent
    return path
