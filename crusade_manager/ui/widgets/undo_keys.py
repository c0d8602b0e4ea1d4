"""Sends the keys of the window's commands, such as Undo, past fields that would keep them."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from crusade_manager.ui.widgets.keys import Keys, StandardKey, is_press_of


class WindowKeys(QObject):
    """Makes these keys the window's for as long as the focus is within `form`.

    A text or number field would keep those keys for its own typing.
    """

    def __init__(self, form: QWidget, *keys: Keys) -> None:
        super().__init__(form)
        self._form, self._keys = form, keys
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old is not None:
            old.removeEventFilter(self)
        if new is not None and self._form.isAncestorOf(new):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        return any(is_press_of(keys, event) for keys in self._keys)


class WindowUndo(WindowKeys):
    """Makes Undo and Redo the window's, in a form that stores each change at once."""

    def __init__(self, form: QWidget) -> None:
        super().__init__(form, StandardKey.Undo, StandardKey.Redo)
