"""What the window and its screens may ask of each other. `main_window.py` builds the window."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtWidgets import QAbstractItemView, QMainWindow, QStackedWidget, QWidget

from crusade_manager.app.workspace import Change, Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.sheets import Paper, Printed
from crusade_manager.ui import theme
from crusade_manager.ui.widgets.messages import Toast
from crusade_manager.ui.widgets.tab_order import tab_stops

if TYPE_CHECKING:
    from crusade_manager.app.campaigns.club.intake import Incoming


class History(Protocol):
    """Steps that can be undone and redone."""

    def undo_labels(self) -> tuple[str, str]:
        """The names of the steps that Undo and Redo would take, with "" where there is none."""

    def undo(self) -> None: ...

    def redo(self) -> None: ...


class Screen(QWidget):
    """What the window asks of each screen in its sidebar."""

    manual: str
    """The page of the manual that F1 opens, unless `manual_page` is overridden."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self.shell = shell
        self.workspace = shell.workspace

    def refresh(self, change: Change) -> None:
        """Show the library as it is now. Called after each change while the screen is in view,
        and with `Change()` whenever it comes into view."""

    def show_item(self, item: str) -> None:
        """Go to the document with this id."""

    def place(self) -> tuple[str, str]:
        """The id of the document and the title of the tab to reopen at the next start, if any."""
        return "", ""

    def return_to(self, item: str, tab: str) -> None:
        """Go back to what `place` gave. The document may have gone since."""

    def take_keys(self) -> None:
        """Put the focus where work starts: on the first list or else on the main button."""
        stops = list(tab_stops(self))
        lists: list[QWidget] = [stop for stop in stops if isinstance(stop, QAbstractItemView)]
        if starts := lists or [stop for stop in stops if stop.property("role") == "primary"]:
            starts[0].setFocus()

    def search(self) -> None:
        """Put the focus in the search box (Ctrl+F)."""

    def add_new(self) -> None:
        """Start a new one of whatever the screen holds (Ctrl+N)."""

    def print_out(self) -> None:
        """Print what is in view (Ctrl+P)."""
        self.shell.tell("There is nothing to print here.")

    def share(self) -> None:
        """Share what is in view."""
        self.shell.tell("Select a list to share it.")

    def export(self) -> None:
        """Write what is open or selected to a file (Ctrl+E)."""
        self.shell.tell("There is nothing to export here.")

    def take_data(self, data: QMimeData, at: QPoint | None) -> bool:
        """Take what was dropped at a point, or pasted. False leaves it to `take_files`."""
        return False

    def manual_page(self) -> str:
        return self.manual

    def take_files(self, paths: Sequence[Path]) -> bool:
        """Take files that were dropped on the window. False leaves them to be imported."""
        return False

    def deliver(self, incoming: Sequence["Incoming"]) -> None:
        """Take players' changes and result files, which only the Campaigns screen does."""

    @property
    def history(self) -> History:
        """What Undo and Redo step through: the workspace's steps, unless the screen has its own."""
        return self.workspace


class ScreenSpec(NamedTuple):
    """A screen's place in the sidebar, and how to make it."""

    key: str
    title: str
    icon: str
    load: Callable[[], type[Screen]]
    suffix: str = ""
    """Of the files that the screen takes, wherever in the window they are dropped."""


class Shell(QMainWindow):
    """The window, as screens and dialogs see it: the workspace, messages and navigation."""

    def __init__(self, workspace: Workspace, specs: Sequence[ScreenSpec]) -> None:
        super().__init__()
        self.workspace, self.specs = workspace, specs
        self.apply_theme()
        self._stack = QStackedWidget()
        self.toast = Toast(self)

    @property
    def current(self) -> Screen:
        """The screen in view."""
        screen = self._stack.currentWidget()
        assert isinstance(screen, Screen)
        return screen

    @abstractmethod
    def go(self, key: str, item: str = "") -> Screen:
        """Show the screen with this key and, if an id is given, one of its documents."""

    def tell(self, message: str) -> None:
        """Show a message for a moment."""
        self.toast.say(message)

    def warn(self, message: str) -> None:
        """Show a message about something that is amiss, with a warning sign and for longer."""
        self.toast.say(message, problem=True)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Show a refusal as a message, ending the block.

        Put it round whatever the user asks for.
        """
        try:
            yield
        except Refusal as refusal:
            self.show_refusal(refusal)

    def guarded(self, command: Callable[..., object]) -> Callable[..., object]:
        """The command as a slot that runs within `guard`."""
        return self.guard()(command)

    def show_refusal(self, refusal: Refusal) -> None:
        self.warn(refusal.sentence)

    @abstractmethod
    def show_undo(self) -> None:
        """Name the steps on Undo and Redo. A screen calls this when its own history changes."""

    @abstractmethod
    def take(self, data: QMimeData, at: QPoint | None = None) -> None:
        """Import what was dropped or pasted."""

    def undo(self) -> None:
        self._step("Undone", self.current.history.undo_labels()[0], self.current.history.undo)

    def redo(self) -> None:
        self._step("Redone", self.current.history.undo_labels()[1], self.current.history.redo)

    def preview(
        self, title: str, layouts: Mapping[str, str], render: Callable[[str, Paper], Printed]
    ) -> None:
        """Preview, print or save what `render(layout, paper)` draws."""
        from crusade_manager.ui.preview.dialog import PreviewDialog

        with self.guard():
            dialog = PreviewDialog(self, title, layouts, render, self.paper)
            dialog.paper_changed.connect(self.keep_paper)
            dialog.open()

    @property
    def paper(self) -> Paper:
        """The paper that was last chosen, or else the one that is usual here."""
        usual = "letter" if self.locale().name().endswith(("_US", "_CA", "_MX")) else "a4"
        return "letter" if self.workspace.setting("paper", usual) == "letter" else "a4"

    def keep_paper(self, paper: Paper) -> None:
        with self.guard():
            self.workspace.set_setting("paper", paper)

    def apply_theme(self) -> None:
        theme.apply(self.workspace.setting("theme", "system"))

    def _step(self, verb: str, step: str, take: Callable[[], None]) -> None:
        if step:
            with self.guard():
                take()
                self.tell(f"{verb}: {step}")
            self.show_undo()
