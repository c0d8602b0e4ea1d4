"""Opening the window."""

import sys
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent
from PySide6.QtWidgets import QApplication

from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.files import write_bytes
from crusade_manager.ui.shell import Shell


def open_window(library: Path, file: Path | None, screenshot: Path | None) -> int:
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("Crusade Manager")
    QApplication.setDesktopFileName("crusade-manager")
    with closing(Workspace(library)) as workspace:
        shell = Shell(workspace)
        shell.show()
        if screenshot:
            try:
                _photograph(shell, file, screenshot)
            finally:
                shell.hide()
                shell.deleteLater()
                app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            return 0
        if file:
            shell.open_files([file])
        return app.exec()


def _photograph(shell: Shell, file: Path | None, target: Path) -> None:
    """A file that cannot be read is refused here, since nobody is there to review it."""
    if file:
        from crusade_manager.app.list_files import read_list
        from crusade_manager.app.lists import add_once

        shell.go("lists", add_once(shell.workspace, read_list(file, shell.workspace.editions)))
    QApplication.processEvents()
    picture = QBuffer()
    if not shell.grab().save(picture, target.suffix[1:] or "png"):
        raise Refusal("a screenshot's name must end in .png", str(target))
    write_bytes(target, bytes(picture.data().data()))
