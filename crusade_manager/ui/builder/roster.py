"""The middle pane: the points, the list's units and its problems."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu

from crusade_manager.core.lists import ArmyList, copy_unit, move_unit, remove_unit, split_unit
from crusade_manager.core.words import counted, points, times
from crusade_manager.ui.builder.points_bar import PointsBar
from crusade_manager.ui.builder.problems import ProblemsPanel
from crusade_manager.ui.builder.shown_list import Edit, ShownList, price_text
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.widgets.controls import shortcut, tool_button
from crusade_manager.ui.widgets.layouts import column, frame, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label

LIST_ITSELF = 0


class RosterPane(QFrame):
    """The list's rows, with the tools that move, split, duplicate and remove a unit."""

    chosen = Signal(object)
    """A unit's key, or LIST_ITSELF."""

    def __init__(self, edit: Edit, photos: Thumbnails | None) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._edit, self._photos = edit, photos
        self._shown: ShownList
        self._key = LIST_ITSELF
        self.points = PointsBar()
        self.list = RowList("The list", movable=True)
        self.list.selected.connect(self.chosen)
        self.list.moved.connect(self._drag)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._menu)
        self._advice = label("Click something on the left to add it.", "quiet", wrap=True)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._figures = label("", "quiet")
        self.problems = ProblemsPanel()
        self.problems.chosen.connect(self.chosen)
        self._commands = {
            "Move up": ("arrow-up", "Alt+Up", lambda: self._shift(-1)),
            "Move down": ("arrow-down", "Alt+Down", lambda: self._shift(1)),
            "Split one off": ("call-split", "Ctrl+T", self._split),
            "Duplicate": ("content-copy", "Ctrl+D", self._copy),
            "Remove": ("trash-can-outline", "Del", self._remove),
        }
        self.tools = {}
        for name, (icon, keys, command) in self._commands.items():
            repeats = keys in ("Alt+Up", "Alt+Down")
            self.tools[name] = tool_button(icon, f"{name} ({keys})", command, repeats)
            shortcut(self.list, keys, self.tools[name].click, repeats)
        tools = row(self._figures, None, *self.tools.values(), gap=2)
        tools.setContentsMargins(8, 0, 0, 0)
        bar = row(self.points)
        bar.setContentsMargins(8, 2, 8, 4)
        parts = ((self.list, 1), (self._advice, 3), tools, frame(role="rule"), self.problems)
        self.setLayout(column(bar, *parts, gap=5, margin=8))

    def show_list(self, shown_list: ShownList, key: int) -> None:
        self._shown, self._key = shown_list, key
        units = shown_list.army.units
        self.points.show_points(shown_list.priced)
        self.problems.show_problems(shown_list.priced)
        self.list.show_rows((_list_row(shown_list), *unit_rows(shown_list, self._photos)))
        if self.list.current_key() != key:
            self.list.select(key)
        self._advice.setVisible(not units)
        self._figures.setText(counted(shown_list.priced.figures, "figure"))
        for tool in self.tools.values():
            tool.setEnabled(key != LIST_ITSELF)
        if key != LIST_ITSELF:
            self.tools["Move up"].setEnabled(key != units[0].key)
            self.tools["Move down"].setEnabled(key != units[-1].key)
            self.tools["Split one off"].setEnabled(shown_list.army.unit(key).count > 1)

    def _step(self, army: ArmyList, verb: str, key: int) -> None:
        name = self._shown.priced.units[self._shown.army.position(key)].name
        self._edit(army, f"{verb} {name}")

    def _shift(self, step: int) -> None:
        army = self._shown.army
        self._step(move_unit(army, self._key, army.position(self._key) + step), "Move", self._key)

    def _drag(self, key: int, before: int | None) -> None:
        if key in (LIST_ITSELF, before):
            return
        others = [unit.key for unit in self._shown.army.units if unit.key != key]
        position = len(others) if before is None else others.index(before) if before else 0
        self._step(move_unit(self._shown.army, key, position), "Move", key)

    def _split(self) -> None:
        self._step(split_unit(self._shown.army, self._key), "Split", self._key)

    def _copy(self) -> None:
        self._step(copy_unit(self._shown.army, self._key), "Duplicate", self._key)

    def _remove(self) -> None:
        self._step(remove_unit(self._shown.army, self._key), "Remove", self._key)

    def _menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, (_, keys, _) in self._commands.items():
            action = menu.addAction(f"{name}\t{keys}", self.tools[name].click)
            action.setEnabled(self.tools[name].isEnabled())
        menu.popup(self.list.viewport().mapToGlobal(point))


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


def unit_rows(shown_list: ShownList, photos: Thumbnails | None) -> Iterator[Row]:
    """A row for each unit, with its gear, its price and its photo."""
    faulty = {problem.unit for problem in shown_list.priced.problems}
    for chosen, unit in zip(shown_list.army.units, shown_list.priced.units, strict=True):
        kind = "" if unit.name == unit.type_name else unit.type_name
        icon = "account-multiple" if unit.figures * unit.count > 1 else "account"
        yield Row(
            unit.key,
            times(unit.count, unit.name),
            " · ".join(filter(None, (kind, unit.summary))) or "Nothing yet",
            price_text(points(unit.total), unit.estimate),
            badges=unit.badges,
            icon="alert-circle" if unit.key in faulty else icon if unit.figures else "truck",
            tone="bad" if unit.key in faulty else "quiet",
            photo=photos.of_unit(chosen) if photos else None,
        )
