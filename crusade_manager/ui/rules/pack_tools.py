"""What can be done with a whole pack."""

from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from crusade_manager.app.naming import tidy_name
from crusade_manager.app.rules import packs
from crusade_manager.app.rules.pack_versions import PackUpdate, update_from
from crusade_manager.core.errors import at
from crusade_manager.core.words import counted, listed, listed_briefly
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import TextBox, button, tool_button
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.text import label

FILTERS = {"Pack": "*.toml"}
_NAMED = 4


def import_packs(
    shell: Shell, paths: Sequence[Path], then: Callable[[], None] = lambda: None, done: int = 0
) -> None:
    """Import each file as a step of its own, and call `then`. A refusal stops the other packs.

    A newer version of a pack waits for the player's answer, and Cancel stops everything.
    """
    with shell.guard():
        for number, path in enumerate(paths[done:], done):
            with at(f"Imported {number} of {len(paths)} packs") if paths[1:] else nullcontext():
                if update := update_from(shell.workspace, packs.read_pack(shell.workspace, path)):
                    dialog = ReplaceDialog(shell, path, update)
                    dialog.accepted.connect(partial(import_packs, shell, paths, then, number + 1))
                    dialog.open()
                    return
                _import(shell, path)
    then()


def _import(shell: Shell, path: Path, replaced: Collection[str] = ()) -> None:
    had = set(packs.packs(shell.workspace))
    pack_id, overridden = packs.import_pack(shell.workspace, path, replaced)
    name = packs.open_pack(shell.workspace, pack_id).name
    changes = f" It changes {listed_briefly(overridden, _NAMED)}." if overridden else ""
    done = f"{'Updated' if replaced else 'Imported'} {name}.{changes}"
    shell.go("rules", pack_id)
    shell.tell(f"You have {name} already." if pack_id in had else done)


class ReplaceDialog(dialogs.CommandDialog):
    """Offers to put a pack in place of its other versions, and says how they differ."""

    manual = "own-content.md"

    def __init__(self, shell: Shell, path: Path, update: PackUpdate) -> None:
        older = listed_briefly([*update.older.values()], _NAMED)
        super().__init__(shell, f"Replace {older}?", "Replace")
        self._shell, self._path, self._update = shell, path, update
        parts = (("adds", update.added), ("changes", update.changed), ("lacks", update.dropped))
        lines = [f"It {verb} {listed_briefly(names, _NAMED)}." for verb, names in parts if names]
        intro = f"{path.name} holds another version of a pack that you have."
        self.differences = label("\n".join([intro, *lines]), wrap=True)
        kept = "What is replaced goes to the bin, and a saved list says what has changed under it."
        self.buttons.insertWidget(2, button("Keep both", self._keep_both))
        self.set_body(self.differences, label(kept, "quiet", wrap=True))

    def run(self) -> None:
        _import(self._shell, self._path, self._update.older)

    def _keep_both(self) -> None:
        with self.guard():
            _import(self._shell, self._path)
            self.done(self.DialogCode.Accepted)


class PackBar(QWidget):
    """A pack's name and commands, which stand over its entries."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._id = ""
        self.name = TextBox("Pack name", "Name this pack", "heading")
        rename = shell.guarded(lambda name: packs.rename_pack(shell.workspace, self._id, name))
        self.name.textEdited.connect(rename)
        export = button("Export…", self.export, "tray-arrow-up")
        delete = tool_button("trash-can-outline", "Move the pack to the bin", self._bin)
        self.setLayout(row((self.name, 1), export, delete, gap=4))

    def show_pack(self, pack_id: str) -> None:
        self._id = pack_id
        self.name.show_text(packs.open_pack(self._shell.workspace, pack_id).name)

    def export(self) -> None:
        advice = "The pack takes this name, and other players see it. Keep it for later versions."
        dialogs.NameDialog(
            self, "Export a pack", "Export…", self.name.text(), self._export_as, advice
        ).open()

    def _export_as(self, name: str) -> None:
        name, workspace = tidy_name(name, "pack"), self._shell.workspace
        if path := dialogs.choose_target(self, f"Export {name}", name, FILTERS):
            if name != packs.open_pack(workspace, self._id).name:
                packs.rename_pack(workspace, self._id, name)
            packs.export_pack(workspace, self._id, path)
            self._shell.tell(f"Exported to {path}")

    def _bin(self) -> None:
        name = self.name.text()
        with self._shell.guard():
            packs.bin_pack(self._shell.workspace, self._id)
            self._shell.tell(
                f"{name} is in the bin. Lists and miniatures keep what they use of it."
            )


class BinnedPack(QWidget):
    """What a pack in the bin holds, with buttons to restore it or delete it for good."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._id = ""
        self._name, self._contents = label("", "title", True), label("", "quiet", True)
        restore = button("Restore", self._restore, "restore", primary=True)
        discard = shell.guarded(lambda: packs.discard_pack(shell.workspace, self._id))
        buttons = row(restore, None, button("Delete for good", discard))
        self.setLayout(column(self._name, self._contents, buttons, None, gap=12, margin=6))

    def show_pack(self, pack_id: str) -> None:
        self._id = pack_id
        pack = packs.open_pack(self._shell.workspace, pack_id)
        names = [table["name"] for tables in pack.entries.values() for table in tables]
        self._name.setText(pack.name)
        size = counted(len(names), "entry", "entries")
        self._contents.setText(f"{size}: {listed(names)}"[:1000] if names else "It is empty.")

    def _restore(self) -> None:
        pack_id = self._id
        with self._shell.guard():
            packs.restore_pack(self._shell.workspace, pack_id)
            self._shell.go("rules", pack_id)
