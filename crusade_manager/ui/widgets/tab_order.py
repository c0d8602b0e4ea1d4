"""Tab goes through a window in the order of its layouts.

Qt's own order is that in which the controls were made, and ours are remade as the data changes.
"""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def tab_stops(holder: QWidget) -> Iterator[QWidget]:
    """The widgets within `holder` that Tab stops at, in the order of its layouts."""
    placed = list(_placed(holder.layout()))
    loose = (c for c in holder.children() if isinstance(c, QWidget) and c not in placed)
    for widget in (*placed, *sorted(loose, key=lambda widget: (widget.y(), widget.x()))):
        if not (widget.isHidden() or widget.isWindow()) and widget.isEnabled():
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                yield widget
            yield from tab_stops(widget)


def set_tab_order(window: QWidget) -> None:
    """Make Tab go through a window in the order of `tab_stops`."""
    for pair in pairwise(tab_stops(window)):
        QWidget.setTabOrder(*pair)


def wrap_round(window: QWidget, forward: bool) -> bool:
    """Move the focus from one end of `tab_stops` to the other, if it is there.

    Qt would stop on the way at any page that has a focus proxy, and so never leave that page.
    """
    stops = [*tab_stops(window)]
    if not stops or window.focusWidget() is not stops[-1 if forward else 0]:
        return False
    if forward:
        stops[0].setFocus(Qt.FocusReason.TabFocusReason)
    else:
        stops[-1].setFocus(Qt.FocusReason.BacktabFocusReason)
    return True


def _placed(layout: QLayout | None) -> Iterator[QWidget]:
    for number in range(layout.count() if layout else 0):
        if layout and (item := layout.itemAt(number)):
            widget = item.widget()
            yield from (widget,) if widget else _placed(item.layout())
