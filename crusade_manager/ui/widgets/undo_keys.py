"""Sends the keys for Undo and Redo past the fields of a form that stores each change at once."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

_Key = QKeySequence.StandardKey
UNDO_KEYS = (_Key.Undo,)
REDO_KEYS = (_Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z")


class WindowUndo(QObject):
    """Makes Undo and Redo the window's for as long as the focus is within `form`.

    A text or number field would keep those keys for its own typing.
    """

    def __init__(self, form: QWidget) -> None:
        super().__init__(form)
        self._form = form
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
        pressed = QKeySequence(event.keyCombination())
        return any(
            pressed == QKeySequence(key) if isinstance(key, str) else event.matches(key)
            for key in (*UNDO_KEYS, *REDO_KEYS)
        )
