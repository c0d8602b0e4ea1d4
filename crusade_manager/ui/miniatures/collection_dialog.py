"""The collection to and from a spreadsheet. An import shows what it would do before it does."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit

from crusade_manager.app.miniatures.collection_files import (
    CollectionImport,
    export_collection,
)
from crusade_manager.app.miniatures.collection_merging import Arrival
from crusade_manager.app.miniatures.game_shelf import caption
from crusade_manager.core.miniatures import STAGES
from crusade_manager.core.words import capital, counted, times
from crusade_manager.exchange.collection.sheets import SUFFIXES
from crusade_manager.exchange.collection.writing import FORMATS
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import Picker
from crusade_manager.ui.widgets.layouts import card, column, form, frame, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label

_OUTCOMES = {
    "new": ("New", "plus-circle-outline"),
    "changed": ("Changed", "pencil-outline"),
    "same": ("On the shelf", "check"),
    "emptied": ("To the bin", "trash-can-outline"),
}


def choose_and_export(shell: Shell) -> None:
    filters = {name: f"*{suffix}" for suffix, name in FORMATS.items()}
    if path := dialogs.choose_target(shell, "Export the collection", "Miniatures", filters):
        with shell.guard():
            count = export_collection(shell.workspace, path)
            shell.tell(f"Exported {counted(count, 'miniature')} to {path}")


def choose_and_import(shell: Shell, game: str) -> None:
    filters = {"Spreadsheets": " ".join(f"*{suffix}" for suffix in SUFFIXES), "All files": "*"}
    import_in_turn(shell, dialogs.choose_files(shell, "Import a collection", filters), game)


def import_in_turn(shell: Shell, paths: Sequence[Path], game: str = "") -> None:
    """Open the import of each spreadsheet, until one is refused or cancelled."""
    if paths:
        with shell.guard():
            dialog = CollectionDialog(shell, CollectionImport(shell.workspace, paths[0], game))
            dialog.accepted.connect(lambda: import_in_turn(shell, paths[1:], game))
            dialog.open()


class CollectionDialog(dialogs.CommandDialog):
    """Shows how each row of a spreadsheet was read, and whether it is new to the shelf."""

    manual = "miniatures.md"

    def __init__(self, shell: Shell, controller: CollectionImport) -> None:
        super().__init__(shell, f"Import {controller.path.name}", "Import")
        self._shell, self._controller = shell, controller
        games = shell.workspace.editions.games.values()
        self.game = Picker("Game", ((game.id, game.name) for game in games))
        self.game.picked.connect(self._set_game)
        self.rows = RowList("How each row was read", one_click=True)
        self.remarks = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.remarks.setAccessibleName("Remarks")
        self.summary = label("", "strong", wrap=True)
        self._game_row = frame(form(("Where a row names no game", self.game)))
        self._doubts = frame(column(label("WORTH CHECKING", "caption"), self.remarks))
        panes = row((card(self.rows, margin=6), 1), (self._doubts, 1), gap=12)
        self.set_body(self._game_row, (panes, 1), self.summary)
        self.resize(940, 600)
        self._show()

    def run(self) -> None:
        self._controller.bring_in()
        self._shell.go("miniatures")
        self._shell.tell(f"Imported {self._controller.path.name}: {self._controller.summary}.")

    def _set_game(self, game: str) -> None:
        with self.guard():
            self._controller.set_game(game)
        self._show()

    def _show(self) -> None:
        controller = self._controller
        self._game_row.setVisible(bool(controller.game))
        self.game.show_value(controller.game)
        arrivals = sorted(controller.arrivals, key=lambda each: each.outcome == "same")
        self.rows.show_rows(self._row(n, each) for n, each in enumerate(arrivals))
        remarks = controller.doubts
        self.remarks.setPlainText("\n\n".join(remarks))
        self._doubts.setVisible(bool(remarks))
        self.summary.setText(f"{controller.summary}.")
        self.confirm.setEnabled(bool(controller.count("new") or controller.count("changed")))

    def _row(self, number: int, arrival: Arrival) -> Row:
        miniature, before, doubts = arrival.miniature, arrival.before, arrival.doubts
        outcome, icon = _OUTCOMES[arrival.outcome]
        about = [STAGES[miniature.stage], caption(self._shell.workspace.editions, miniature)]
        if before and before.stage != miniature.stage:
            about[0] += f", was {STAGES[before.stage].lower()}"
        if before and before.count != miniature.count:
            about.insert(0, f"Was {before.count}")
        return Row(
            number,
            times(miniature.count, miniature.name or "Unnamed"),
            " · ".join(about),
            outcome,
            icon="alert-outline" if doubts else icon,
            tone="warn" if doubts else "quiet",
            muted=arrival.outcome == "same",
            tip="\n".join((capital(arrival.row.place), " · ".join(about), *doubts)),
        )
