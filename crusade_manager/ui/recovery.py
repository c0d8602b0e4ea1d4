"""Going back to a backup: by choice, or because the library cannot be opened."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from crusade_manager.app.backups import (
    Backup,
    back_up_now,
    backups_of,
    described,
    folder_of,
    replace_unusable,
)
from crusade_manager.app.workspace import Unusable
from crusade_manager.core.errors import Refusal
from crusade_manager.ui import theme
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import card
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label

if TYPE_CHECKING:
    from crusade_manager.ui.shell import Shell

_REASONS = {
    "daily": "After the day's first change",
    "before-upgrade": "Before an upgrade",
    "before-restore": "Before a backup was restored",
    "asked-for": "Made when you asked",
}
_AFRESH = "afresh"


class _BackupsDialog(Dialog):
    def __init__(
        self, parent: QWidget | None, title: str, advice: str, library: Path, *more: Row
    ) -> None:
        super().__init__(parent, title, "Restore")
        self._library, self._more = library, more
        self.list = RowList("Backups", empty="There are no backups yet.")
        self.list.selected.connect(self._describe)
        self.holds = label(wrap=True)
        where = label(f"Backups are kept in {folder_of(library)}", "quiet", wrap=True)
        self.set_body(label(advice, wrap=True), (card(self.list, margin=6), 1), self.holds, where)
        self.resize(560, 520)
        self._fill()

    @property
    def chosen(self) -> Backup | None:
        number = self.list.current_key()
        return self._backups[number] if isinstance(number, int) else None

    def _fill(self) -> None:
        self._backups = backups_of(self._library)
        rows = (
            Row(n, f"{b.made:%A %d %B %Y, %H:%M}", _REASONS.get(b.reason, ""), icon="history")
            for n, b in enumerate(self._backups)
        )
        self.list.show_rows((*rows, *self._more))
        self.list.select(self.list.first_key())
        self._describe()

    def _describe(self) -> None:
        self.confirm.setEnabled(self.list.current_key() is not None)
        self.confirm.setText("Start afresh" if self.list.current_key() == _AFRESH else "Restore")
        try:
            self.holds.setText(f"It holds {described(self.chosen)}." if self.chosen else "")
        except Refusal as refusal:
            self.holds.setText(f"It cannot be used: {refusal.cause}.")
            self.confirm.setEnabled(False)


class RestoreDialog(_BackupsDialog):
    def __init__(self, shell: "Shell") -> None:
        advice = (
            "The whole library goes back to how it was then. It is backed up first as it is now."
        )
        super().__init__(shell, "Restore a backup", advice, shell.workspace.path)
        self._shell = shell
        self.buttons.insertWidget(0, button("Back up now", self._back_up, "content-save-outline"))

    def _back_up(self) -> None:
        try:
            back_up_now(self._library)
        except Refusal as refusal:
            self.notice.show_text(refusal.sentence)
        self._fill()

    def accept(self) -> None:
        assert self.chosen is not None
        try:
            self._shell.workspace.restore(self.chosen.path)
        except Refusal as refusal:
            self.notice.show_text(refusal.sentence)
        else:
            self._shell.tell("The backup is restored.")
            super().accept()


class RecoveryDialog(_BackupsDialog):
    """Accepted when the library is worth opening again."""

    def __init__(self, library: Path, fault: Refusal) -> None:
        theme.apply()
        self._unusable = isinstance(fault, Unusable)
        advice = f"{fault}.\n\nThe file has not been touched."
        if self._unusable:
            advice += " If you go on from a backup, it is kept beside it, ending in “.kept”."
        afresh = Row(_AFRESH, "An empty library", "Start with nothing", icon="file-outline")
        super().__init__(None, "Your library cannot be opened", advice, library, afresh)
        self.cancel.setText("Quit")
        if not self._unusable:
            self.list.setEnabled(False)
            self.confirm.setText("Try again")
            self.confirm.setEnabled(True)

    def accept(self) -> None:
        try:
            if self._unusable:
                replace_unusable(self._library, self.chosen)
        except Refusal as refusal:
            self.notice.show_text(refusal.sentence)
        else:
            super().accept()
