"""A batch of photos made into miniatures: one at a time, with progress, stored as one step."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar

from crusade_manager.app.miniatures import photos
from crusade_manager.app.miniatures.photo_edits import add_from_photos
from crusade_manager.app.miniatures.type_suggestions import name_from_file
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.text import label

_FAULTS_IN_A_MESSAGE = 3


class AddPhotosDialog(Dialog):
    """Shows progress while it makes a miniature of each photo.

    Cancel adds none. A file that cannot be read is named, and the others are added.
    """

    def __init__(self, shell: Shell, paths: Sequence[Path], game: str = "") -> None:
        """A type that a file's name suggests is sought first in `game`."""
        super().__init__(shell, f"Adding {counted(len(paths), 'photo')}", "Add")
        self._shell, self._game = shell, game
        self._waiting = list(paths)
        self._read: list[tuple[str, bytes]] = []
        self._faults: list[str] = []
        self._bar = QProgressBar(maximum=len(paths))
        self._bar.setAccessibleName("Photos read")
        # Each photo asks for the next, so that an error ends the batch and is not repeated.
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._read_next)
        self.finished.connect(self._timer.stop)
        self.set_body(self._bar, label(photos.LIMITS, "quiet", wrap=True))
        self.confirm.hide()
        self.setMinimumWidth(420)

    def start(self) -> None:
        self.open()
        self._timer.start()

    def _read_next(self) -> None:
        path = self._waiting.pop(0)
        try:
            self._read.append((name_from_file(path), photos.read_photo(path)))
        except Refusal as refusal:
            self._faults.append(str(refusal))
        self._bar.setValue(len(self._read) + len(self._faults))
        if self._waiting:
            self._timer.start()
        else:
            self.accept()
            self._store()

    def _store(self) -> None:
        with self._shell.guard():
            if new := add_from_photos(self._shell.workspace, self._read, self._game):
                self._shell.go("miniatures", next(iter(new)))
            added = f"Added {counted(len(new), 'miniature')}."
            if typed := sum(bool(miniature.counts_as) for miniature in new.values()):
                added += f" {typed} got a type from the file's name."
            outcome = f"{added} {counted(len(self._faults), 'file')} left out"
            if len(self._faults) > _FAULTS_IN_A_MESSAGE:
                _SkippedFiles(self._shell, outcome, self._faults).open()
            elif self._faults:
                raise Refusal(f"{outcome}: {'; '.join(self._faults)}")
            else:
                self._shell.tell(added)


class _SkippedFiles(Dialog):
    """Names each file that was left out, where there are too many for a passing message."""

    def __init__(self, shell: Shell, title: str, faults: Sequence[str]) -> None:
        super().__init__(shell, title, "Close")
        names = QPlainTextEdit("\n".join(faults), readOnly=True, tabChangesFocus=True)
        names.setAccessibleName("Files left out")
        self.set_body(names)
        self.cancel.hide()
        self.setMinimumWidth(560)
