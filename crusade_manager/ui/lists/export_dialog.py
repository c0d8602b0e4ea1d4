"""The dialog that exports several lists to a folder."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from crusade_manager.app.lists.files import WRITABLE, write_lists
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import counted
from crusade_manager.ui.background import Background, ProgressStrip
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import Picker
from crusade_manager.ui.widgets.layouts import form
from crusade_manager.ui.widgets.text import label


class ExportListsDialog(dialogs.Dialog):
    """Asks for a format and a folder, and writes a file for each list."""

    manual = "files.md"

    def __init__(self, shell: Shell, armies: Sequence[ArmyList]) -> None:
        super().__init__(shell, f"Export {counted(len(armies), 'list')}", "Choose a folder…")
        self._shell, self._armies = shell, armies
        self.format = Picker("Format", ((end, f"{f.label} ({end})") for end, f in WRITABLE.items()))
        self._work = Background(self)
        self._work.refused.connect(self.notice.show_text)
        self._work.busy_changed.connect(self.confirm.setDisabled)
        self.rejected.connect(self._work.drop)
        advice = "Each list gets a file of its own, under its name. No file is replaced."
        progress = ProgressStrip(self._work, "Exporting")
        self.set_body(form(("Format", self.format)), label(advice, "quiet", wrap=True), progress)
        self.setMinimumWidth(460)

    def accept(self) -> None:
        if folder := dialogs.choose_folder(self, self.windowTitle()):
            suffix, editions = str(self.format.value()), self._shell.workspace.editions
            self._work.start(
                partial(write_lists, folder, suffix, self._armies, editions), self._end
            )

    def _end(self, paths: Sequence[Path]) -> None:
        self._shell.tell(f"Exported {counted(len(paths), 'list')} to {paths[0].parent}")
        super().accept()
