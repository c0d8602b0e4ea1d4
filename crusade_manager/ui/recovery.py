"""Going back to a backup: by choice, or because the library cannot be opened."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QWidget

from crusade_manager.app.library import backups
from crusade_manager.app.workspace import Moved, Unreachable, Unusable
from crusade_manager.core.errors import Refusal
from crusade_manager.ui import theme
from crusade_manager.ui.background import Background, ProgressStrip
from crusade_manager.ui.backup_list import AFRESH, BackupList
from crusade_manager.ui.widgets.controls import button, shortcut
from crusade_manager.ui.widgets.dialogs import Dialog, choose_folder
from crusade_manager.ui.widgets.layouts import Part, row
from crusade_manager.ui.widgets.text import label

if TYPE_CHECKING:
    from crusade_manager.ui.shell import Shell

_T = TypeVar("_T")
_KEPT = "The file that is there now is kept beside it, with a name that ends in “.kept”."


class _BackupsDialog(Dialog):
    def __init__(self, parent: QWidget | None, title: str, library: Path, afresh: bool) -> None:
        super().__init__(parent, title, "Restore")
        self._library = library
        self.backups = BackupList(library, afresh)
        self.work = Background(self)
        self.work.refused.connect(lambda cause: self.notice.show_text(f"{cause}."))
        self._progress = ProgressStrip(self.work, "")
        self._controls: list[QWidget] = [self.backups]
        self.backups.changed.connect(self._enable)
        self.work.busy_changed.connect(self._enable)
        for keys in ("Return", "Enter"):
            shortcut(self.backups.list, keys, self.confirm.click)
        self.resize(620, 580)

    def reject(self) -> None:
        self.work.drop()
        super().reject()

    def _lay_out(self, advice: str, *more: Part) -> None:
        self.set_body(label(advice, wrap=True), (self.backups, 1), *more, self._progress)
        self.backups.fill()
        self.backups.list.setFocus()

    def _start(self, caption: str, work: Callable[[], _T], done: Callable[[_T], object]) -> None:
        self.notice.show_text("")
        self._progress.caption.setText(caption)
        self.work.start(lambda _: work(), done)

    def _enable(self) -> None:
        for control in self._controls:
            control.setEnabled(not self.work.busy)
        # The progress strip has a Cancel of its own.
        self.cancel.setVisible(not self.work.busy)
        self.confirm.setEnabled(self.backups.usable and not self.work.busy)
        self.confirm.setText("Start afresh" if self.backups.chosen == AFRESH else "Restore")


class RestoreDialog(_BackupsDialog):
    """The open library's backups: restore one, make one, or name a second folder."""

    manual = "library.md"

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, "Backups", shell.workspace.path, afresh=False)
        self._shell = shell
        back_up = button("Back up now", self._back_up, "content-save-outline")
        self.buttons.insertWidget(0, back_up)
        self.second = label(wrap=True)
        self._choose = button("Choose a second folder…", self._choose_second, "folder-outline")
        self._stop = button("Stop copying", lambda: self._use_second(None))
        self._controls += [back_up, self._choose, self._stop]
        advice = "Restoring takes the whole library back to how it was then. "
        fault = shell.workspace.fault
        if isinstance(fault, Unusable) and not isinstance(fault, Moved):
            advice += _KEPT
            back_up.hide()
        else:
            advice += "What you have now is backed up first."
        self._lay_out(advice, self.second, row(self._choose, self._stop, None))
        self._show_second()

    def accept(self) -> None:
        chosen = self.backups.chosen
        assert isinstance(chosen, Path)
        try:
            work = backups.restoring_backup(self._shell.workspace, chosen)
        except Refusal as refusal:
            self.notice.show_text(f"{refusal.sentence}.")
        else:
            self._start("Restoring", work, self._restored)

    def _restored(self, staged: Path | None) -> None:
        try:
            self._shell.tell(backups.finish_restoring(self._shell.workspace, staged))
        except Refusal as refusal:
            self.notice.show_text(f"{refusal.sentence}.")
        else:
            self._shell.apply_theme()
            super().accept()

    def _back_up(self) -> None:
        try:
            self._start("Backing up", backups.backing_up(self._shell.workspace), self._backed_up)
        except Refusal as refusal:
            self.notice.show_text(f"{refusal.sentence}.")

    def _backed_up(self, backup: Path) -> None:
        self.backups.fill(backup)
        library = self._library

        def copy() -> None:
            try:
                backups.copy_to_second_folder(library)
            except Refusal as refusal:
                lead = "The backup was made, but not copied to the second folder"
                raise Refusal(f"{lead}. {refusal}") from refusal

        self._show_second()
        self._start("Copying", copy, self._refill)

    def _choose_second(self) -> None:
        if place := choose_folder(self, "Choose a second folder for backups"):
            self._use_second(place)

    def _use_second(self, place: Path | None) -> None:
        try:
            backups.use_second_folder(self._library, place)
        except Refusal as refusal:
            self.notice.show_text(f"{refusal.sentence}.")
            return
        self._refill()
        if place:
            self._back_up()

    def _refill(self, _: object = None) -> None:
        self.backups.fill(self.backups.chosen)
        self._show_second()

    def _show_second(self) -> None:
        self.second.setText(backups.about_second_folder(self._library))
        self._stop.setVisible(backups.second_folder_of(self._library) is not None)


class RecoveryDialog(_BackupsDialog):
    """Offers the backups of a library that cannot be opened.

    It is accepted when the library is worth opening again.
    """

    def __init__(self, library: Path, fault: Refusal) -> None:
        theme.apply()
        super().__init__(None, "Your library cannot be opened", library, afresh=True)
        self._unreachable = isinstance(fault, Unreachable)
        self.cancel.setText("Quit")
        advice = f"{fault}.\n\nNothing has been changed."
        if self._unreachable:
            self.set_body(label(advice, wrap=True), None)
            self.confirm.setText("Try again")
            self.resize(560, 220)
            return
        advice += " You can go on from a backup."
        self._lay_out(f"{advice} {_KEPT}" if backups.would_be_kept(library, fault) else advice)

    def accept(self) -> None:
        if self._unreachable:
            super().accept()
            return
        library, chosen = self._library, self.backups.chosen
        backup = chosen if isinstance(chosen, Path) else None
        self._start("Restoring", lambda: backups.restore(library, backup), self._restored)

    def _restored(self, _: object) -> None:
        super().accept()
