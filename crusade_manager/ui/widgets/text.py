"""Labels and tooltips that never read text as markup."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget


def set_role(widget: QWidget, role: str) -> None:
    """Choose one of the style sheet's variants (resources/look/style.qss)."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A plain-text label.

    Roles: champion, title, heading, figure, strong, caption, quiet, good, warn, bad.
    """
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    if wrap:
        # Or one long word would force the whole window wider.
        widget.setMinimumWidth(1)
    return widget


def show_or_hide(widget: QLabel, text: str) -> None:
    """Give a label this text or, if it is empty, hide the label."""
    widget.setText(text)
    widget.setVisible(bool(text))


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def tooltip(text: str) -> str:
    """What to give `setToolTip` so that it shows `text` as it is, wrapped."""
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>' if text else ""


def menu_text(text: str) -> str:
    """`text` for a button, a tab or a menu, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis when there is no room for it."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, room.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(room, self.alignment(), text)
