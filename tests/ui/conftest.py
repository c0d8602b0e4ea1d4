import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from crusade_manager.ui.main_window import MainWindow


class User:
    """Works the window by mouse and keys, finding things by what they say."""

    def __init__(self, shell):
        self.shell = shell

    @property
    def dialog(self):
        """The dialog in front, or None."""
        shown = [d for d in self.shell.findChildren(QDialog) if d.isVisible()]
        return shown[-1] if shown else None

    def button(self, text, within=None):
        QApplication.processEvents()
        place = within or self.dialog or self.shell
        shown = [b for b in place.findChildren(QAbstractButton) if b.isVisible()]
        named = [(b.accessibleName() or b.text().replace("&&", "&"), b) for b in shown]
        found = [b for name, b in named if name == text]
        found = found or [b for name, b in named if name.startswith(text)]
        assert found, f"no button {text!r} among {[name for name, _ in named]}"
        return found[0]

    def field(self, name):
        """The control with this accessible name, in the dialog in front."""
        return next(w for w in self.dialog.findChildren(QWidget) if w.accessibleName() == name)

    def click(self, text, within=None):
        """Click the button or tick box whose name is, or starts with, `text`."""
        button = self.button(text, within)
        assert button.isEnabled(), f"{text!r} is disabled"
        point = button.rect().center()
        point.setX(min(point.x(), 8))
        QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=point)

    def point_at(self, rows, title):
        """Scroll a RowList to the row whose title is, or contains, `title`."""
        QApplication.processEvents()
        found = [r for r in rows.rows if r.title == title and not r.heading]
        found = found or [r for r in rows.rows if title in r.title and not r.heading]
        assert found, f"no row {title!r} among {[r.title for r in rows.rows]}"
        assert rows.isVisible()
        index = rows.index_of(found[0].key)
        rows.scrollTo(index)
        point = rows.visualRect(index).center()
        point.setX(40)
        return point

    def click_row(self, rows, title):
        QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=self.point_at(rows, title))

    def type(self, box, text, enter=False):
        """Replace what a box holds."""
        assert box.isVisible()
        box.setFocus()
        box.selectAll()
        QTest.keyClick(box, Qt.Key.Key_Delete)
        for character in text:
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, box, Qt.Key.Key_A, character, Qt.KeyboardModifier.NoModifier
            )
        if enter:
            QTest.keyClick(box, Qt.Key.Key_Return)

    def pick(self, picker, text):
        """Choose the entry of a drop-down that contains `text`."""
        number = picker.findText(text)
        number = number if number >= 0 else picker.findText(text, Qt.MatchFlag.MatchContains)
        assert picker.isVisible()
        assert number >= 0, f"no {text!r} among {[*map(picker.itemText, range(picker.count()))]}"
        picker.setCurrentIndex(number)

    def keys(self, keys, widget=None):
        """Press a shortcut such as "Ctrl+Z"."""
        window = self.dialog or self.shell
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        if widget:
            widget.setFocus()
        QTest.keySequence(widget or window.focusWidget() or window, keys)

    def pages(self):
        """The text of each page that the print dialog in front shows."""
        pdf = self.dialog.view.pdf
        return [" ".join(pdf.getAllText(n).text().split()) for n in range(pdf.pageCount())]

    @property
    def message(self):
        return self.shell.toast.text.text()


@pytest.fixture
def open_shell(qtbot):
    """Opens a window on a workspace, and gives its user.

    As in the app, the window goes before its workspace closes, or it might be activated after.
    """
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)  # Out of reach.
    shells = []

    def opened(workspace):
        shell, close = MainWindow(workspace), workspace.close

        def hide_and_close():
            if shell in shells:
                shell.hide()
            close()

        workspace.close = hide_and_close
        shells.append(shell)
        shell.show()
        return User(shell)

    yield opened
    while shells:
        shell = shells.pop(0)
        shell.hide()
        shell.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def user(workspace, open_shell):
    return open_shell(workspace)


@pytest.fixture
def shell(user):
    return user.shell
