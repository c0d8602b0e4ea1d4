"""The dialog that shows two lists side by side."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from crusade_manager.app.lists.store import open_list
from crusade_manager.core.errors import Refusal
from crusade_manager.core.list_comparison import ComparedRow, Verdict, compare_lists
from crusade_manager.core.words import signed
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.theme import Tone, colour, font
from crusade_manager.ui.widgets.controls import Picker, tool_button
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import row
from crusade_manager.ui.widgets.text import label

_Index = QModelIndex | QPersistentModelIndex
_VERDICTS: dict[Verdict, tuple[str, Tone]] = {
    "same": ("= Same", "surface"),
    "changed": ("≠ Changed", "warn_tint"),
    "left only": ("− Only on the left", "bad_tint"),
    "right only": ("+ Only on the right", "good_tint"),
}
_LEFT, _RIGHT, _DIFFERENCES, _POINTS = range(4)
_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
_PADDING = 8


class CompareDialog(Dialog):
    """Two lists, either of which can be changed for another, and what differs between them."""

    manual = "lists.md"

    def __init__(
        self, shell: Shell, lists: Sequence[tuple[str, str]], left: str, right: str
    ) -> None:
        """`lists` has the id and the name of each list that can be chosen."""
        super().__init__(shell, "Compare lists", "Close")
        self._workspace = shell.workspace
        self.cancel.hide()
        self.left, self.right = (
            Picker("List on the left", lists),
            Picker("List on the right", lists),
        )
        for picker, list_id in ((self.left, left), (self.right, right)):
            picker.show_value(list_id)
            picker.picked.connect(self._compare)
        self.headline = label("", "strong", wrap=True)
        self.only_differences = QCheckBox("Hide what is the same")
        self.only_differences.toggled.connect(self._compare)
        self.buttons.insertWidget(0, self.only_differences)
        self.table = _table()
        swap = tool_button("swap-horizontal", "Swap the two lists", self._swap)
        self.set_body(row((self.left, 1), swap, (self.right, 1)), self.headline, (self.table, 1))
        self.resize(min(1080, shell.width() - 40), shell.height() - 50)
        self._compare()

    def _swap(self) -> None:
        left, right = self.left.value(), self.right.value()
        self.left.show_value(right)
        self.right.show_value(left)
        self._compare()

    def _compare(self) -> None:
        self.table.setRowCount(0)
        try:
            left, right = (
                open_list(self._workspace, str(p.value())) for p in (self.left, self.right)
            )
        except Refusal as refusal:
            self.headline.setText("")
            self.notice.show_text(refusal.sentence)
            return
        self.notice.show_text("")
        comparison = compare_lists(left.edition, left.army, right.edition, right.army)
        self.headline.setText(comparison.headline)
        hides = self.only_differences.isChecked()
        units = [each for each in comparison.units if not (hides and each.verdict == "same")]
        names = (self.left.currentText(), self.right.currentText())
        self.table.setHorizontalHeaderLabels([*names, "From left to right", "Points"])
        self.table.setRowCount(len(units) + 1)
        for number, compared in enumerate([comparison.whole, *units]):
            self._show_row(number, compared)
        self.table.resizeRowsToContents()

    def _show_row(self, number: int, compared: ComparedRow) -> None:
        verdict, tint = _VERDICTS[compared.verdict]
        absent = "\nNot in this list"
        texts = (
            compared.left or absent,
            compared.right or absent,
            f"{verdict}\n{' · '.join(compared.differences)}".strip(),
            signed(compared.points) if compared.points else "",
        )
        for column, text in enumerate(texts):
            item = QTableWidgetItem(text)
            tone = tint if column >= _DIFFERENCES else "surface"
            item.setData(Qt.ItemDataRole.UserRole, "sunken" if number == 0 else tone)
            self.table.setItem(number, column, item)


def _table() -> QTableWidget:
    table = QTableWidget(0, 4)
    table.setAccessibleName("The two lists")
    table.setItemDelegate(_Cells(table))
    table.setShowGrid(False)
    table.setTabKeyNavigation(False)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
    table.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
    table.verticalHeader().hide()
    header = table.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setTextElideMode(Qt.TextElideMode.ElideRight)
    header.setSectionsClickable(False)
    for column in (_LEFT, _RIGHT, _DIFFERENCES):
        header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
    table.setColumnWidth(_POINTS, 72)
    header.sectionResized.connect(table.resizeRowsToContents, Qt.ConnectionType.QueuedConnection)
    return table


class _Cells(QStyledItemDelegate):
    """Draws a cell's first line as a title, and wraps the rest below it."""

    def __init__(self, table: QTableWidget) -> None:
        super().__init__(table)
        self._table = table

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(40, sum(height for *_, height in self._parts(index)) + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        painter.save()
        painter.fillRect(option.rect, colour(index.data(Qt.ItemDataRole.UserRole) or "surface"))
        painter.setPen(colour("line"))
        painter.drawLine(option.rect.bottomLeft(), option.rect.bottomRight())
        if QStyle.StateFlag.State_HasFocus in option.state:
            painter.setPen(colour("accent"))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))
        room = option.rect.adjusted(_PADDING, _PADDING, -_PADDING, 0)
        for text, face, tone, height in self._parts(index):
            painter.setFont(face)
            painter.setPen(colour(tone))
            painter.drawText(room, _WRAP, text)
            room.setTop(room.top() + height)
        painter.restore()

    def _parts(self, index: _Index) -> list[tuple[str, QFont, Tone, int]]:
        """The cell's title and detail, each with its font, its colour and its height."""
        title, _, detail = str(index.data() or "").partition("\n")
        room = QRect(0, 0, self._table.columnWidth(index.column()) - 2 * _PADDING, 0)
        looks: tuple[tuple[str, QFont, Tone], ...] = (
            (title, font(13, QFont.Weight.Medium), "text"),
            (detail, font(12), "text" if index.column() == _DIFFERENCES else "quiet"),
        )
        return [
            (text, face, tone, QFontMetrics(face).boundingRect(room, _WRAP, text).height() + 2)
            for text, face, tone in looks
            if text
        ]
