"""The collection exported to a spreadsheet, and imported from one."""

from contextlib import suppress
from pathlib import Path

from crusade_manager.app.miniatures.collection_merging import Outcome, arrivals_of
from crusade_manager.app.miniatures.store import shelf
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.words import capital, counted, listed
from crusade_manager.exchange.collection.reading import read_collection
from crusade_manager.exchange.collection.sheets import SUFFIXES, sheets_in
from crusade_manager.exchange.collection.writing import collection_bytes
from crusade_manager.exchange.files import read_bytes, write_bytes


def export_collection(workspace: Workspace, path: Path) -> int:
    """Write the shelf in the format that the file's extension names. Returns how many went."""
    owned = shelf(workspace)
    with at(path):
        data = collection_bytes(owned, workspace.editions, path.suffix.lower())
    write_bytes(path, data)
    return sum(miniature.count for miniature in owned.values())


def is_spreadsheet(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def is_exported_collection(path: Path) -> bool:
    """Whether a file is a collection that the app exported, and so is no list."""
    with suppress(Refusal):
        if is_spreadsheet(path) and path.is_file():
            return any(s.is_export for s in sheets_in(read_bytes(path), path.suffix.lower())[0])
    return False


class CollectionImport:
    """The controller of one spreadsheet's import. Nothing is stored until `bring_in`."""

    def __init__(self, workspace: Workspace, path: Path, game: str = "") -> None:
        self._workspace, self.path = workspace, path
        data = read_bytes(path)
        with at(path):
            self._sheets, self._file_remarks = sheets_in(data, path.suffix.lower())
        self.set_game(game)

    def set_game(self, game: str) -> None:
        """Read the sheets again, seeking first in this game the types of rows that name none."""
        with at(self.path):
            reading = read_collection(self._sheets, self._workspace.editions, game)
        self.game, self.remarks = reading.game, [*self._file_remarks, *reading.remarks]
        self.arrivals = arrivals_of(self._workspace, reading.rows)

    @property
    def doubts(self) -> list[str]:
        """A sentence on each thing in the file that the player should check, with its place."""
        rows = (f"{a.row.place}: {doubt}" for a in self.arrivals for doubt in a.doubts)
        return [capital(text) for text in dict.fromkeys((*map(str, self.remarks), *rows))]

    def count(self, outcome: Outcome) -> int:
        """How many miniatures have this outcome."""
        return sum(each.miniature.count for each in self.arrivals if each.outcome == outcome)

    @property
    def summary(self) -> str:
        """What the import does: "3 new miniatures and 1 changed"."""
        new, changed, same = self.count("new"), self.count("changed"), self.count("same")
        parts = (
            (new, counted(new, "new miniature")),
            (changed, f"{changed} changed"),
            (same, f"{same} on the shelf already"),
        )
        return listed(words for number, words in parts if number)

    def bring_in(self) -> None:
        """Store what is new or changed, as one step."""
        documents = [each.document for each in self.arrivals if each.outcome != "same"]
        self._workspace.commit(f"Import {self.path.name}", documents)
