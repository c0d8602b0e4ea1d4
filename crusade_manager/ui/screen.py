"""What the window asks of each screen, and the one list of screens."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtWidgets import QAbstractItemView, QWidget

from crusade_manager.app.workspace import Change
from crusade_manager.ui.widgets.tab_order import tab_stops

if TYPE_CHECKING:
    from crusade_manager.ui.shell import Shell


class Place(NamedTuple):
    """A sidebar entry. Its screen is `SCREEN` in ui/<key>/screen.py, imported when first shown."""

    key: str
    title: str
    icon: str
    suffix: str = ""
    """Of the files that its screen takes, wherever in the window they are dropped."""


PLACES = (
    Place("lists", "Lists", "clipboard-list-outline"),
    Place("miniatures", "Miniatures", "chess-knight"),
    Place("campaigns", "Campaigns", "flag-variant-outline", ".crusade"),
    Place("battles", "Battles", "sword-cross", ".battle"),
    Place("resolver", "Resolver", "dice-multiple-outline"),
    Place("rules", "Rules", "book-open-variant"),
)


class Screen(QWidget):
    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self.shell = shell
        self.workspace = shell.workspace

    def refresh(self, change: Change) -> None:
        """Show the library as it is now. Called after each change while the screen is in view,
        and with `Change()` whenever it comes into view."""

    def show_item(self, item: str) -> None:
        """Go to the document with this id."""

    def take_keys(self) -> None:
        """Put the focus where work starts: on the first list or else on the main button."""
        stops = list(tab_stops(self))
        lists: list[QWidget] = [stop for stop in stops if isinstance(stop, QAbstractItemView)]
        if starts := lists or [stop for stop in stops if stop.property("role") == "primary"]:
            starts[0].setFocus()

    def search(self) -> None:
        """Ctrl+F."""

    def add_new(self) -> None:
        """Ctrl+N."""

    def print_out(self) -> None:
        """Ctrl+P."""
        self.shell.tell("There is nothing to print here.")

    def take_data(self, data: QMimeData, at: QPoint | None) -> bool:
        """Offered whatever is dropped at a point of the window, or pasted, before `take_files`."""
        return False

    def manual_page(self) -> str:
        """The page of docs/ that F1 opens."""
        return f"{type(self).__module__.split('.')[2]}.md"

    def take_files(self, paths: Sequence[Path]) -> bool:
        """Offered files that were dropped on the window. False leaves them to be imported."""
        return False

    def undo_labels(self) -> tuple[str, str]:
        """What Undo and Redo would do. A screen with a history of its own overrides all three."""
        return self.workspace.undo_label, self.workspace.redo_label

    def undo(self) -> None:
        self.workspace.undo()

    def redo(self) -> None:
        self.workspace.redo()
