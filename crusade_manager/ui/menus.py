"""The window's menus and their shortcuts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QGuiApplication
from PySide6.QtWidgets import QApplication, QMenu

from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.keys import Keys, StandardKey, bindings
from crusade_manager.ui.widgets.text import menu_text
from crusade_manager.ui.widgets.undo_keys import WindowKeys

_THEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}


def add_command(menu: QMenu, text: str, command: Callable[[], object], keys: Keys = "") -> QAction:
    """Add an item to a menu, with its shortcut if it has one."""
    action = menu.addAction(text)
    if keys:
        action.setShortcuts(bindings(keys))
    action.setAutoRepeat(False)
    action.triggered.connect(lambda: command())
    return action


def import_files(shell: Shell) -> None:
    """Ask for files of any kind, and import them."""
    from crusade_manager.ui.imports import flow

    with shell.guard():
        flow.choose_and_import(shell)


class Menus:
    """The menu bar. Most of its commands go to the screen in view."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        bar = shell.menuBar()
        file, edit, view = (bar.addMenu(title) for title in ("&File", "&Edit", "&View"))
        add_command(file, "&New…", lambda: shell.current.add_new(), StandardKey.New)
        add_command(file, "&Import…", partial(import_files, shell), StandardKey.Open)
        add_command(file, "&Export…", lambda: shell.current.export(), "Ctrl+E")
        # On Linux a field takes these keys for "go to the end of the line".
        WindowKeys(shell, "Ctrl+E")
        add_command(file, "&Share…", lambda: shell.current.share())
        add_command(file, "&Print…", lambda: shell.current.print_out(), StandardKey.Print)
        add_command(file, "Print &blank sheets…", self.print_blanks)
        file.addSeparator()
        add_command(file, "Back up or &restore…", self.restore_backup)
        file.addSeparator()
        add_command(file, "&Quit", shell.close, StandardKey.Quit)
        self.undo = add_command(edit, "&Undo", shell.undo, StandardKey.Undo)
        self.redo = add_command(edit, "&Redo", shell.redo, StandardKey.Redo)
        self.undo.setAutoRepeat(True)
        self.redo.setAutoRepeat(True)
        edit.addSeparator()
        add_command(edit, "&Paste a list, figures or changes", self._paste, StandardKey.Paste)
        add_command(edit, "&Find", lambda: shell.current.search(), StandardKey.Find)
        for number, spec in enumerate(shell.specs, 1):
            add_command(view, spec.title, partial(shell.go, spec.key), f"Ctrl+{number}")
        help_menu = bar.addMenu("&Help")
        self.manual = add_command(help_menu, "&Manual", self._manual, StandardKey.HelpContents)
        add_command(help_menu, "&About", partial(self._manual, "about.md"))
        view.addSeparator()
        themes = QActionGroup(view)
        for choice, text in _THEMES.items():
            action = themes.addAction(add_command(view, text, partial(self._set_theme, choice)))
            action.setCheckable(True)
            action.setChecked(choice == shell.workspace.setting("theme", "system"))

    def show_undo(self, undo: str, redo: str) -> None:
        """Name the steps on Undo and Redo, and disable either if it has none."""
        for action, verb, step in ((self.undo, "&Undo", undo), (self.redo, "&Redo", redo)):
            action.setEnabled(bool(step))
            action.setText(f"{verb}: {menu_text(step[:60])}" if step else verb)

    def restore_backup(self) -> None:
        from crusade_manager.ui.recovery import RestoreDialog

        RestoreDialog(self._shell).open()

    def print_blanks(self) -> None:
        from crusade_manager.app.print_job import blank_pages

        workspace = self._shell.workspace
        games = {game.id: game.name for game in workspace.editions.games.values()}
        self._shell.preview("Blank sheets", games, partial(blank_pages, workspace))

    def _manual(self, page: str = "") -> None:
        from crusade_manager.ui.manual import show_manual

        dialog = QApplication.activeModalWidget()
        page = page or getattr(dialog, "manual", "") or self._shell.current.manual_page()
        show_manual(dialog or self._shell, page)

    def _paste(self) -> None:
        self._shell.take(QGuiApplication.clipboard().mimeData())

    def _set_theme(self, choice: str) -> None:
        with self._shell.guard():
            self._shell.workspace.set_setting("theme", choice)
        self._shell.apply_theme()
