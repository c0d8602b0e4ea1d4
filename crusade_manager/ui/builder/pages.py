"""A form's main page, with a footer of buttons that each open another page in its place."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtWidgets import QPushButton, QWidget

from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import FlowLayout, column, frame, row, stack
from crusade_manager.ui.widgets.tab_order import tab_stops
from crusade_manager.ui.widgets.text import label, set_role


class Page(Struct, frozen=True):
    """Something that is seldom needed, such as a figure's notes."""

    title: str
    icon: str
    widget: QWidget


class Pages(QWidget):
    """Shows `main`, until a button of the footer opens another page. Owners may add to `footer`."""

    def __init__(self, main: QWidget) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        self._pages: dict[str, Page] = {}
        self.opened = ""
        """The title of the page in view, or "" for the main one."""
        self._main, self._stack = main, stack(main)
        self._title = label("", "heading")
        self.back = flat_button("Back to its gear", "arrow-left")
        self.back.clicked.connect(lambda: self._toggle(self.opened))
        self._header = frame(row(self._title, None, self.back))
        self._header.hide()
        self._flow = FlowLayout(2)
        self.footer = row((frame(self._flow), 1), gap=2)
        self.setLayout(
            column(self._header, (self._stack, 1), frame(role="rule"), self.footer, gap=4)
        )

    def show_pages(self, pages: Sequence[Page]) -> None:
        """Offer these pages, in this order. The one in view stays, if it is among them."""
        offered = {page.title: page for page in pages}
        if list(offered) == list(self._pages):
            return
        self._pages = offered
        for each in self.buttons.values():
            self._flow.removeWidget(each)
            each.hide()
        for page in pages:
            if page.title not in self.buttons:
                self.buttons[page.title] = self._button(page)
                self._stack.addWidget(page.widget)
            self._flow.addWidget(self.buttons[page.title])
            self.buttons[page.title].show()
        self.open(self.opened)

    def open(self, title: str = "") -> None:
        """Show the page with this title, or else the main one."""
        page = self._pages.get(title)
        self.opened = title if page else ""
        self._stack.setCurrentWidget(page.widget if page else self._main)
        self._title.setText(self.opened)
        self._header.setVisible(page is not None)
        for name, each in self.buttons.items():
            each.setChecked(name == self.opened)

    def _button(self, page: Page) -> QPushButton:
        opener = flat_button(page.title, page.icon)
        opener.setCheckable(True)
        opener.setProperty("repeats", False)
        opener.clicked.connect(partial(self._toggle, page.title))
        return opener

    def _toggle(self, title: str) -> None:
        """Open a page and go to its first field, or close it and go back to its button."""
        opener = self.buttons[title]
        opener.setFocus()
        self.open("" if title == self.opened else title)
        if self.opened:
            page = self._pages[title].widget
            (page if page.focusPolicy().value else next(tab_stops(page), opener)).setFocus()


def flat_button(text: str, icon_name: str) -> QPushButton:
    """A small button without a border, for a footer."""
    widget = button(text, icon_name=icon_name)
    set_role(widget, "flat")
    return widget
