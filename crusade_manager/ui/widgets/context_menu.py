"""The menu of a right click or the Menu key."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from crusade_manager.ui.icons import icon
from crusade_manager.ui.widgets.keys import Keys, key_name
from crusade_manager.ui.widgets.text import menu_text


class MenuItem(NamedTuple):
    """One line of a context menu. Its `keys` are only shown: the widget binds them."""

    text: str
    command: Callable[[], object]
    icon: str = ""
    keys: Keys = ""
    enabled: bool = True


def open_context_menu(parent: QWidget, at: QPoint, *groups: Iterable[MenuItem]) -> None:
    """Pop up a menu at a point on the screen, with a rule between its groups."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for group in groups:
        menu.addSeparator()
        for item in group:
            action = menu.addAction(f"{menu_text(item.text)}\t{key_name(item.keys)}".rstrip())
            action.triggered.connect(lambda _=False, command=item.command: command())
            action.setEnabled(item.enabled)
            if item.icon:
                action.setIcon(icon(item.icon))
    menu.popup(at)
