"""Opening the window."""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QBuffer, QEvent
from PySide6.QtWidgets import QApplication

from crusade_manager.app.lists.store import LIST, add_once
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.loading import long_lived
from crusade_manager.ui.main_window import MainWindow
from crusade_manager.ui.open_requests import OpenRequests


def open_window(library: Path, file: Path | None, screenshot: Path | None) -> int:
    """Run the window until it is closed, and return the exit status.

    A file goes to the window that is already open on the library, if there is one. With
    `screenshot`, the window only saves a picture of itself.
    """
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("Crusade Manager")
    QApplication.setDesktopFileName("crusade-manager")
    if screenshot:
        shell = _opened(library, False)
        with closing(shell.workspace):
            shell.show()
            try:
                _photograph(shell, file, screenshot)
            finally:
                shell.hide()
                shell.deleteLater()
                app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return 0
    with closing(OpenRequests(library)) as requests:
        if not requests.claim() and file and requests.send(file):
            return 0
        shell = _opened_or_recovered(library, not file)
        with closing(shell.workspace):
            shell.show_within(shell.screen().availableSize())
            sys.excepthook = partial(_report, shell)
            if file:
                shell.open_files([file])
            requests.serve(shell)
            return app.exec()


def _opened(library: Path, resume: bool) -> MainWindow:
    workspace = Workspace(library)
    try:
        # A library that is damaged inside opens, and fails when it is first read.
        with long_lived():
            workspace.documents(LIST)
            return MainWindow(workspace, resume)
    except Refusal:
        workspace.close()
        raise


def _opened_or_recovered(library: Path, resume: bool) -> MainWindow:
    while True:
        try:
            return _opened(library, resume)
        except Refusal as fault:
            from crusade_manager.ui.recovery import RecoveryDialog

            if not RecoveryDialog(library, fault).exec():
                raise


def _report(shell: MainWindow, _: object, error: BaseException, __: TracebackType | None) -> None:
    from crusade_manager.ui.faults import report

    report(shell, error)


def _photograph(shell: MainWindow, file: Path | None, target: Path) -> None:
    """Save a picture of the window. A file that cannot be read is refused, not reviewed."""
    from crusade_manager.exchange.files import write_bytes

    if file:
        from crusade_manager.app.lists.files import read_list

        shell.go("lists", add_once(shell.workspace, read_list(file, shell.workspace.editions)))
    QApplication.processEvents()
    picture = QBuffer()
    if not shell.grab().save(picture, target.suffix[1:] or "png"):
        raise Refusal("a screenshot's name must end in .png", str(target))
    write_bytes(target, bytes(picture.data().data()))
