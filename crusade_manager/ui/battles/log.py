"""The narrated log, with its dice drawn as dice."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QPainter,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QCheckBox, QTextEdit

from crusade_manager.app.battles.replay import TurnHeading
from crusade_manager.battle.table import LogLine
from crusade_manager.core.dice import Die
from crusade_manager.ui import theme
from crusade_manager.ui.battles.forces import paint_side
from crusade_manager.ui.board.paints import new_pixmap
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.dice import paint_die

_SHARPNESS = 3
_INDENT = 14
_MOST = 600
_DROPPED = 200
"""The log keeps its latest lines, and lets go of this many at once. The replay has them all."""
_MARK = 11
_WORKING = "battle-working"
_Paint = Callable[[QPainter, QRectF], None]


def working_box(shell: Shell) -> QCheckBox:
    """The tick box that adds dice and arithmetic to a log. It is remembered for every battle."""
    box = QCheckBox("Show dice and working")
    box.setChecked(shell.workspace.setting(_WORKING, False))
    box.toggled.connect(shell.guarded(partial(shell.workspace.set_setting, _WORKING)))
    return box


class LogView(QTextEdit):
    """A battle's lines as rich text, with a mark for each side and a picture for each die."""

    def __init__(self, name: str = "Log", type_size: int = 12, die_size: int = 20) -> None:
        super().__init__()
        self._font, self._die_size = theme.font(type_size), die_size
        self.entries: list[TurnHeading | LogLine] = []
        self.working = True
        """Whether dice, arithmetic and choices are shown, and not only the plain sentences."""
        self._dark = theme.is_dark()
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName(name)
        self.setStyleSheet("QTextEdit { border: 0; padding: 0; }")
        self.setCursorWidth(0)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )

    def show_entries(self, entries: Iterable[TurnHeading | LogLine]) -> None:
        """Show these entries. Only the end that differs is written again."""
        told = [e for e in entries if self.working or isinstance(e, TurnHeading) or e.plain]
        new = [
            entry
            for entry, after in zip_longest(told, told[1:])
            if isinstance(entry, LogLine) or isinstance(after, LogLine)
        ]
        while len(new) > _MOST:
            del new[:_DROPPED]
        if new == self.entries:
            return
        pairs = enumerate(zip(self.entries, new, strict=False))
        same = next((n for n, (a, b) in pairs if a != b), min(len(new), len(self.entries)))
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if same:
            last = self.document().findBlockByNumber(same - 1)
            cursor.setPosition(last.position() + last.length() - 1)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for number, entry in enumerate(new[same:], same):
            if number:
                cursor.insertBlock()
            self._write(cursor, entry)
        cursor.endEditBlock()
        self.entries = new
        self._show_end()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._dark != theme.is_dark():
            entries, self.entries, self._dark = self.entries, [], theme.is_dark()
            self.show_entries(entries)
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_end()

    def _show_end(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _write(self, cursor: QTextCursor, entry: TurnHeading | LogLine) -> None:
        block, text = QTextBlockFormat(), QTextCharFormat()
        if isinstance(entry, TurnHeading):
            block.setTopMargin(10)
            text.setFont(theme.font(11, QFont.Weight.Bold))
            text.setForeground(theme.colour("quiet"))
            cursor.setBlockFormat(block)
            cursor.insertText(entry.title.upper(), text)
            return
        block.setTopMargin(4 if entry.plain else 2)
        block.setLeftMargin(_INDENT)
        text.setFont(self._font)
        if entry.side >= 0 and entry.plain:
            block.setTextIndent(-_INDENT)
            name = f"side:{entry.side}/{self._dark}"
            cursor.insertImage(self._image(name, _MARK, partial(paint_side, entry.side)))
            cursor.insertText(" ", text)
        elif 0 < len(entry.dice) <= 2:
            hang = len(entry.dice) * self._die_size + QFontMetrics(self._font).horizontalAdvance(
                " "
            )
            block.setLeftMargin(_INDENT + hang)
            block.setTextIndent(-hang)
        cursor.setBlockFormat(block)
        # Pips cannot show a 0, and a roll is drawn all in pips or all in figures.
        pips = all(face and colour != "red" for face, _, colour in entry.dice)
        for face, faces, colour in entry.dice:
            name = f"die:{face}/{faces}/{colour == 'red'}/{pips}"
            shown = Die(f"D{faces}" if pips or faces != 6 else colour, (face,) * faces, colour)
            die = self._image(name, self._die_size, partial(_paint_face, shown, face))
            die.setProperty(QTextImageFormat.Property.ImageAltText, f"D{faces}: {face}")
            cursor.insertImage(die)
        text.setForeground(theme.colour("text" if entry.plain else "quiet"))
        text.setFontItalic(entry.secret)
        told = " ".join((f"{entry.text} (secret)" if entry.secret else entry.text).split())
        cursor.insertText(f" {told}" if entry.dice else told, text)

    def _image(self, name: str, size: int, paint: _Paint) -> QTextImageFormat:
        kind = QTextDocument.ResourceType.ImageResource
        if self.document().resource(kind, QUrl(name)) is None:
            with new_pixmap(QSize(size, size), _SHARPNESS) as (image, painter):
                paint(painter, QRectF(0, 0, size, size))
            self.document().addResource(kind, QUrl(name), image)
        picture = QTextImageFormat()
        picture.setName(name)
        picture.setWidth(size)
        picture.setHeight(size)
        picture.setFont(self._font)
        picture.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        return picture


def _paint_face(die: Die, face: int, painter: QPainter, rect: QRectF) -> None:
    paint_die(painter, rect, die, face)
