"""Passes a double-clicked file to the window that is already open on the library.

The app opens no socket, so this goes through a folder beside the library. One window holds the
lock there. A later start leaves a request, which is a file that holds the path. Whichever of the
two deletes the request opens the path, so it is opened exactly once.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, Qt, QTimer
from PySide6.QtWidgets import QApplication

from crusade_manager.core.errors import Refusal
from crusade_manager.ui.main_window import MainWindow

PATIENCE = 10.0
"""Seconds to wait for a window that is starting or busy, before opening another."""
_POLL_MS = 250


class OpenRequests:
    """The requests to open a file in one library's window. Close it when the window closes."""

    def __init__(self, library: Path) -> None:
        self.folder = Path(f"{os.path.realpath(library)}-window")
        self._lock = QLockFile(str(self.folder / "lock"))
        self._waiting: list[Path] = []

    def claim(self) -> bool:
        """Become the window that takes the requests. False if another is, or none can be."""
        if self._lock.isLocked():
            return True
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self._lock.tryLock(0)

    def send(self, file: Path) -> bool:
        """Have the window that is running open a file. False if there is none that takes it."""
        from crusade_manager.exchange.files import write_bytes

        # A pipe can be read only by the process that was given it.
        if not file.is_file():
            return False
        request = self.folder / f"{time.time_ns()}-{os.getpid()}.open"
        _let_others_come_forward()
        try:
            write_bytes(request, os.fsencode(file.resolve()))
        except Refusal:
            return False
        deadline = time.monotonic() + PATIENCE
        while request.exists() and time.monotonic() < deadline and not self.claim():
            time.sleep(0.05)
        try:
            request.unlink()
        except OSError:
            return True
        return False

    def take(self) -> list[Path]:
        """The files that have been sent since the last call, oldest first."""
        files = []
        for request in sorted(self.folder.glob("*.open")) if self.claim() else ():
            with suppress(OSError, ValueError):
                file = Path(os.fsdecode(request.read_bytes()))
                request.unlink()
                if file.is_file():
                    files.append(file)
        return files

    def serve(self, shell: MainWindow) -> QTimer:
        """Open what is sent, until the window goes or the timer that this returns is stopped.

        A timer, unlike a watcher, also notices that a dialog or the other window has closed.
        """
        timer = QTimer(shell, interval=_POLL_MS)
        timer.timeout.connect(lambda: self._open_waiting(shell))
        timer.start()
        return timer

    def close(self) -> None:
        self._lock.unlock()
        with suppress(OSError):
            self.folder.rmdir()

    def _open_waiting(self, shell: MainWindow) -> None:
        """Files wait for a dialog to close, since it may be working on the screen in view."""
        dialog = QApplication.activeModalWidget()
        if sent := self.take():
            self._waiting += sent
            shell.setWindowState(shell.windowState() & ~Qt.WindowState.WindowMinimized)
            shell.raise_()
            (dialog or shell).activateWindow()
            if dialog:
                shell.tell(f"{sent[-1].name} will open when you close the dialog.")
        if self._waiting and not dialog:
            files, self._waiting = list(dict.fromkeys(self._waiting)), []
            shell.open_files(files)


def _let_others_come_forward() -> None:
    """Windows lets only the program that the user has just started give away the foreground."""
    if sys.platform == "win32":
        import ctypes

        any_process = -1
        ctypes.windll.user32.AllowSetForegroundWindow(any_process)
