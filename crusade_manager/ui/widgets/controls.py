"""Buttons and inputs, each with an accessible name."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QShortcut, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from crusade_manager.core.fields import MAX_TEXT
from crusade_manager.ui.icons import icon
from crusade_manager.ui.widgets.keys import Keys, bindings
from crusade_manager.ui.widgets.layouts import FlowLayout, clear
from crusade_manager.ui.widgets.text import menu_text, set_role, tooltip

Command = Callable[[], object]
_CHIP_FOCUS = {True: Qt.FocusPolicy.StrongFocus, False: Qt.FocusPolicy.ClickFocus}


def button(
    text: str,
    on_click: Command | None = None,
    icon_name: str = "",
    primary: bool = False,
    repeats: bool = False,
) -> QPushButton:
    """A push button that Enter does not press by default. A `primary` one has the accent colour.

    Only if it `repeats` does a double click press it twice.
    """
    widget = QPushButton(menu_text(text))
    widget.setAutoDefault(False)
    widget.setProperty("repeats", repeats)
    if icon_name:
        widget.setIcon(icon(icon_name, "on_accent" if primary else "text"))
    if primary:
        widget.setProperty("role", "primary")
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def make_primary(widget: QPushButton, icon_name: str, primary: bool) -> None:
    """Give or take the look of the main button, for one that is the next step only at times."""
    widget.setIcon(icon(icon_name, "on_accent" if primary else "text"))
    set_role(widget, "primary" if primary else "")


def switch_off(widget: QWidget, reason: str) -> None:
    """Disable a control, with the reason as its tooltip. Without a reason, enable it."""
    widget.setEnabled(not reason)
    widget.setToolTip(tooltip(reason))


def tool_button(
    icon_name: str, name: str, on_click: Command | None = None, repeats: bool = False
) -> QToolButton:
    """A button with only an icon. `name` is its tooltip, and what a screen reader says."""
    widget = QToolButton()
    widget.setProperty("repeats", repeats)
    widget.setIcon(icon(icon_name))
    widget.setIconSize(QSize(20, 20))
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(name))
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def shortcut(widget: QWidget, keys: Keys, command: Command, repeats: bool = False) -> QShortcut:
    """Bind keys to a command for as long as the focus is in `widget`.

    Only if it `repeats` does holding the keys run the command again.
    """
    key = QShortcut(widget)
    key.setAutoRepeat(repeats)
    key.setKeys(bindings(keys))
    key.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    key.activated.connect(lambda: command())
    return key


def window_shortcut(
    widget: QWidget, keys: Keys, command: Command, repeats: bool = False
) -> QShortcut:
    """Bind keys to a command for as long as `widget` is showing. A field keeps what is typed."""
    key = shortcut(widget, keys, command, repeats)
    key.setContext(Qt.ShortcutContext.WindowShortcut)
    return key


class TextBox(QLineEdit):
    """A box for one line of text. Listen to `textEdited`, which only the user's typing sends."""

    def __init__(self, name: str, placeholder: str = "", role: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setProperty("role", role)
        self.setMaxLength(MAX_TEXT)

    def show_text(self, text: str) -> None:
        """Set the text, leaving the cursor alone if it is the same."""
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def start_typing(self) -> None:
        """Take the focus and select all, so that what is typed next replaces the text."""
        self.setFocus()
        self.selectAll()


class SearchBox(TextBox):
    """A text box with a magnifier and a clear button, which calls `on_change` at each key."""

    def __init__(self, name: str, on_change: Command) -> None:
        super().__init__(name, name)
        self.setClearButtonEnabled(True)
        self.addAction(icon("magnify", "quiet"), QLineEdit.ActionPosition.LeadingPosition)
        self.textChanged.connect(lambda: on_change())

    def event(self, event: QEvent) -> bool:
        """Keep Esc from the screen or the dialog while there is text, which it clears."""
        if not (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self.text()):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self.clear()
        event.accept()
        return True


class NotesBox(QPlainTextEdit):
    """A box for several lines of text. `edited` is sent for the user's changes only."""

    edited = Signal(str)

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.textChanged.connect(self._changed)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)

    def _changed(self) -> None:
        self.show_text(self.toPlainText()[:MAX_TEXT])
        self.edited.emit(self.toPlainText())


class NumberBox(QSpinBox):
    """A box for a whole number. `show_value` sets it without sending `valueChanged`."""

    def __init__(self, name: str, low: int, high: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(low, high)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Select the number as a dialog opens on it, so that typing replaces it, as after Tab."""
        super().focusInEvent(event)
        if event.reason() not in (Qt.FocusReason.MouseFocusReason, Qt.FocusReason.PopupFocusReason):
            self.selectAll()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Take the wheel only with the focus, so that scrolling past does not change the number."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class _Roomy(QStyledItemDelegate):
    """A drop-down's delegate that, unlike its own, takes its padding from the style sheet."""


class Picker(QComboBox):
    """Choose one of some (value, label) pairs. `picked` is sent for the user's choices only."""

    picked = Signal(object)

    def __init__(self, name: str, choices: Iterable[tuple[object, str]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(16)
        self._choices: list[tuple[object, str]] = []
        self.show_choices(choices)
        self.currentIndexChanged.connect(lambda: self.picked.emit(self.value()))

    def value(self) -> object:
        return self._choices[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def show_choices(self, choices: Iterable[tuple[object, str]], value: object = None) -> None:
        """Replace the choices. Without a `value`, the present one stays if it is still offered."""
        value = self.value() if value is None else value
        offered = list(choices)
        if offered != self._choices:
            with QSignalBlocker(self):
                self._choices = offered
                self.clear()
                self.addItems([text for _, text in offered])
        self.show_value(value)

    def show_value(self, value: object) -> None:
        values = [choice for choice, _ in self._choices]
        with QSignalBlocker(self):
            self.setCurrentIndex(values.index(value) if value in values else 0)

    def settle(self) -> None:
        """Keep the choice from being changed, and show it as plain text."""
        self.setEnabled(False)
        set_role(self, "settled")

    def paintEvent(self, event: QPaintEvent) -> None:
        """A choice that is too long for the box ends in an ellipsis."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        elide = Qt.TextElideMode.ElideRight
        option.currentText = self.fontMetrics().elidedText(option.currentText, elide, room)
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        if not isinstance(self.itemDelegate(), _Roomy):
            self.setItemDelegate(_Roomy(self))
        self.view().setMinimumWidth(min(520, self.view().sizeHintForColumn(0) + 30))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Chips(QWidget):
    """A wrapping row of buttons, of which one is on. Tab stops at that one, and arrows move."""

    picked = Signal(str)

    def __init__(self, name: str, choices: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons: dict[str, QPushButton] = {}
        self._group = QButtonGroup(self)
        self._flow = FlowLayout(5)
        self.setLayout(self._flow)
        self.show_choices(choices)

    def value(self) -> str:
        return next((key for key, chip in self.buttons.items() if chip.isChecked()), "")

    def show_choices(self, choices: Sequence[tuple[str, str]], value: str = "") -> None:
        """Replace the choices. Without a `value`, the present one stays if it is still offered."""
        value = value or self.value()
        if [key for key, _ in choices] != list(self.buttons):
            clear(self._flow)
            self.buttons = {key: self._chip(key) for key, _ in choices}
        for key, text in choices:
            self.buttons[key].setText(menu_text(text))
            self.buttons[key].setAccessibleName(text)
        self.show_value(value)

    def show_value(self, value: str) -> None:
        if self.buttons:
            self.buttons.get(value, next(iter(self.buttons.values()))).setChecked(True)

    def show_none(self) -> None:
        """Turn every chip off, for a question with no usual answer. Tab stops at the first."""
        self._group.setExclusive(False)
        for number, chip in enumerate(self.buttons.values()):
            chip.setChecked(False)
            chip.setFocusPolicy(_CHIP_FOCUS[number == 0])
        self._group.setExclusive(True)

    def _chip(self, key: str) -> QPushButton:
        chip = button("", lambda: self.picked.emit(key))
        chip.setProperty("role", "chip")
        chip.setCheckable(True)
        chip.setFocusPolicy(_CHIP_FOCUS[False])
        chip.toggled.connect(lambda on: chip.setFocusPolicy(_CHIP_FOCUS[on]))
        self._group.addButton(chip)
        self._flow.addWidget(chip)
        return chip
