"""What the tabs of an open assault have in common."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QPushButton, QScrollArea, QWidget

from crusade_manager.app.campaigns.assault import printouts
from crusade_manager.app.campaigns.assault.controller import AssaultController
from crusade_manager.games.asc.assault import wording
from crusade_manager.games.asc.assault.state import Assault, Member, Note
from crusade_manager.games.asc.assault.view import View
from crusade_manager.games.asc.wording import attacks_line
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Command, button
from crusade_manager.ui.widgets.layouts import clear, column, frame, scrolling
from crusade_manager.ui.widgets.rows import Row
from crusade_manager.ui.widgets.text import label

_LATEST = 16


class Tab(QWidget):
    """One part of the page. It draws the `View` that it is given, and calls its controller."""

    def __init__(self, shell: Shell, controller: AssaultController) -> None:
        super().__init__()
        self.shell, self.controller = shell, controller
        self.build()

    def build(self) -> None:
        """Make the tab's widgets."""

    def show_view(self, view: View) -> None:
        """Show the assault as one side now sees it."""
        raise NotImplementedError

    def proceed(self) -> None:
        """Take the usual next step, on Ctrl+Enter."""

    def command_button(self, text: str, command: Command, icon_name: str = "") -> QPushButton:
        """A button for a command that may be refused, which the shell then says."""
        return button(text, self.shell.guard()(command), icon_name)

    def print_out(self, first: str = "") -> None:
        view, name = self.controller.view, self.controller.name
        render = partial(printouts.render, self.shell.workspace, view, name)
        self.shell.preview(name, printouts.layouts(view, first), render)


def auto_scrolling(lines: QBoxLayout) -> QScrollArea:
    """An area that scrolls to the last of its lines whenever they change."""
    area = scrolling(column(lines, None))
    # PySide may invalidate a kept wrapper of the bar, so it is asked for each time.
    area.verticalScrollBar().rangeChanged.connect(
        lambda _, end: area.verticalScrollBar().setValue(end)
    )
    return area


class LatestLog(QWidget):
    """The last lines of the log. Those of the latest step stand out, with their dice."""

    def __init__(self) -> None:
        super().__init__()
        self._log: Sequence[Note] = ()
        self._lines = column(gap=4)
        area = auto_scrolling(self._lines)
        self.setLayout(column(frame(role="rule"), label("LATEST", "caption"), (area, 1), gap=6))

    def show_notes(self, log: Sequence[Note]) -> None:
        before, self._log = self._log, log
        if log == before:
            return
        clear(self._lines)
        fresh = len(before) if before and log[: len(before)] == before else len(log) - 1
        for number, note in list(enumerate(log))[-_LATEST:]:
            if note.working and number >= fresh:
                working = label("\n".join(note.working), "quiet", wrap=True)
                working.setContentsMargins(0, 8, 0, 0)
                self._lines.addWidget(working)
            self._lines.addWidget(label(note.text, "strong" if number >= fresh else "quiet", True))


def member_row(state: Assault, member: Member, key: object) -> Row:
    """A model's row in a list, with badges for its effects and the points that it has left."""
    lost = member.condition.lost or "mind-slave" in member.condition.marks
    troubles = ("Lost",) if member.condition.lost else wording.status_labels(member)
    left = wording.points_left(state.card_profile(member), member.condition)
    effects = (f"{name}: {rule}" for name, rule in wording.effects_of(member.condition))
    return Row(
        key,
        member.tagged_name,
        badges=(*troubles, *(() if lost else left)),
        icon="close-thick" if lost else "account-outline" if member.away else "account",
        tone="bad" if lost else "quiet",
        muted=lost or bool(member.away),
        tip="\n".join((member.name, attacks_line(state.profile(member)), *effects)),
    )
