"""The middle pane: the points, the list's units, its bench and its problems."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QFrame

from crusade_manager.core.words import points
from crusade_manager.ui.builder.points_bar import PointsBar
from crusade_manager.ui.builder.problems import ProblemsPanel
from crusade_manager.ui.builder.row_commands import RowCommands
from crusade_manager.ui.builder.shown_list import LIST_ITSELF, ShownList
from crusade_manager.ui.builder.unit_rows import unit_rows
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.widgets.context_menu import open_context_menu
from crusade_manager.ui.widgets.controls import shortcut, tool_button
from crusade_manager.ui.widgets.keys import StandardKey, key_name
from crusade_manager.ui.widgets.layouts import column, frame, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label

_TOOLS = ("Move up", "Move down", "Split one off", "Duplicate", "Bench", "Bring back", "Remove")


class RosterPane(QFrame):
    """The list's rows, with the tools and the menu that act on those that are selected."""

    chosen = Signal(object)
    """A unit's key, or LIST_ITSELF."""

    def __init__(self, commands: RowCommands, photos: Thumbnails | None) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._commands, self._photos = commands, photos
        self._shown: ShownList
        self.is_locked = False
        """Whether the list is only to be read."""
        self.points = PointsBar()
        self.list = RowList("The list", movable=True, several=True)
        self.list.moved.connect(self._drag)
        self.list.menu_wanted.connect(self._open_menu)
        self._advice = label("Click something on the left to add it.", "quiet", wrap=True)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._figures = label("", "quiet")
        self.problems = ProblemsPanel()
        self.problems.chosen.connect(self.chosen)
        self.tools = {}
        for command in commands.all.values():
            if command.name in _TOOLS:
                name = f"{command.name} ({key_name(command.keys)})"
                self.tools[command.name] = tool_button(
                    command.icon, name, command.run, command.repeats
                )
        # Paste is the window's key, which the builder takes only when figures have been copied.
        for keys, repeats in {c.keys: c.repeats for c in commands.all.values()}.items():
            if keys not in ("", StandardKey.Paste):
                shortcut(self.list, keys, partial(commands.press, keys), repeats)
        tools = row(self._figures, None, *self.tools.values(), gap=2)
        tools.setContentsMargins(8, 0, 0, 0)
        bar = row(self.points)
        bar.setContentsMargins(8, 2, 8, 4)
        parts = ((self.list, 1), (self._advice, 3), tools, frame(role="rule"), self.problems)
        self.setLayout(column(bar, *parts, gap=5, margin=8))

    def show_list(self, shown_list: ShownList) -> None:
        self._shown = shown_list
        self.points.show_points(shown_list.priced)
        self.problems.show_problems(shown_list.priced)
        self.list.show_rows((_list_row(shown_list), *unit_rows(shown_list, self._photos)))
        self._advice.setVisible(not shown_list.army.every_unit)
        self._figures.setText(shown_list.priced.strength)

    def show_tools(self) -> None:
        """Switch on the tools that suit the selection. Bench and Bring back share a place."""
        for name, tool in self.tools.items():
            tool.setEnabled(not self.is_locked and self._commands.all[name].applies())
        if back := self.tools.get("Bring back"):
            back.setVisible(back.isEnabled())
            self.tools["Bench"].setVisible(not back.isEnabled())

    def _drag(self, key: int, before: object) -> None:
        army = self._shown.army
        if before == LIST_ITSELF:
            self._commands.drag(key, army.units[0].key if army.units else None, benched=False)
        elif isinstance(before, int):
            self._commands.drag(key, before, army.is_benched(before))
        else:
            # It was dropped above the bench's heading, or below the last row.
            self._commands.drag(key, None, before is None and bool(army.bench))

    def _open_menu(self, key: object, at: QPoint) -> None:
        if key is None:
            self.chosen.emit(LIST_ITSELF)
        if not self.is_locked:
            open_context_menu(self, at, *self._commands.for_rows())


def _list_row(shown_list: ShownList) -> Row:
    army, priced, catalogue = shown_list.army, shown_list.priced, shown_list.catalogue
    options = [catalogue[option].name for option in dict.fromkeys(army.options)]
    extra = sum(line.points for line in priced.lines)
    return Row(
        LIST_ITSELF,
        catalogue[army.faction].name,
        ", ".join(options) or "Faction, limit and options",
        points(extra) if extra else "",
        icon="tune-variant",
    )
