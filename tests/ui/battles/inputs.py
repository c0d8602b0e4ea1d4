from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication


@contextmanager
def counting_inputs(owner):
    """Gives a list that gains an item for each press of a mouse button or a key."""
    made = []

    class Counter(QObject):
        def eventFilter(self, watched, event):
            pressed = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.KeyPress)
            if pressed and watched.isWidgetType():
                made.append(event.type())
            return False

    counter = Counter(owner)
    QApplication.instance().installEventFilter(counter)
    try:
        yield made
    finally:
        QApplication.instance().removeEventFilter(counter)
