"""The browser of lists, with its order, its tags and its favourites."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLayout

from crusade_manager.app.lists.browser import FAVOURITES, SORTS, ListBrowser
from crusade_manager.ui.browser.pane import BrowserPane
from crusade_manager.ui.widgets.controls import Picker, tool_button
from crusade_manager.ui.widgets.layouts import column, row

_PAUSE = 30
"""Milliseconds between two batches of lists that are priced ahead of need."""
_BATCH = 20


class ListsPane(BrowserPane):
    """A card that shows a `ListBrowser`. While it is in view, it prices the lists in batches."""

    controller: ListBrowser
    copy_wanted = Signal()
    comparison_wanted = Signal()

    def add_commands(self) -> None:
        lists = self.controller

        def favourite() -> str:
            return "Unfavourite" if lists.all_favourites else "Favourite"

        def readable() -> bool:
            return lists.can_read

        def comparable() -> bool:
            return len(lists.chosen) <= 2 and len(lists.ids) > 1 and lists.can_read

        self._add("Duplicate", "content-copy", self.copy_wanted.emit, readable, "Ctrl+D")
        self._add("Compare…", "compare-horizontal", self.comparison_wanted.emit, comparable)
        self._add("Tags…", "tag-outline", self._edit_tags, keys="Ctrl+T")
        self._add(favourite, "star-outline", lists.toggle_favourite, keys="Ctrl+B")

    def filters(self) -> QLayout:
        lists = self.controller
        self.tag = Picker("Tag")
        self.tag.picked.connect(lambda tag: lists.filter_by_tag(tag))
        self._tag_tools = (
            tool_button("pencil-outline", "Rename this tag", self._rename_tag),
            tool_button("tag-remove-outline", "Delete this tag from every list", self._delete_tag),
        )
        self.sort = Picker("Sort", SORTS.items())
        self.sort.picked.connect(lambda sort: self.attempt(partial(lists.sort_by, sort)))
        self._pricing = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pricing.timeout.connect(self._price_next)
        lists.changed.connect(self._show_filters)
        pickers = row((self.group, 1), (self.tag, 1), *self._tag_tools, (self.sort, 1), gap=6)
        return column(self.search, pickers, gap=6)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.controller.has_unpriced and not self._pricing.isActive():
            self._pricing.start()

    def _price_next(self) -> None:
        if self.isVisible():
            self.attempt(partial(self.controller.price_next, _BATCH))
            if self.controller.has_unpriced:
                self._pricing.start()

    def _show_filters(self) -> None:
        lists = self.controller
        tags = [(tag, f"Tagged {tag} ({lists.tagged(tag, lists.ids)})") for tag in lists.tags()]
        self.tag.show_choices([("", "Any tag"), (FAVOURITES, "Favourites"), *tags], lists.tag)
        self.sort.show_value(lists.sort)
        for tool in self._tag_tools:
            tool.setVisible(lists.tag not in ("", FAVOURITES))

    def _edit_tags(self) -> None:
        from crusade_manager.ui.lists.tags_dialog import TagsDialog

        TagsDialog(self, self.controller).open()

    def _rename_tag(self) -> None:
        from crusade_manager.ui.widgets.dialogs import NameDialog

        tag = self.controller.tag
        rename = partial(self.controller.rename_tag, tag)
        advice = "It changes on every list. Give it another tag's name to merge the two."
        NameDialog(self, "Rename the tag", "Rename", tag, rename, advice).open()

    def _delete_tag(self) -> None:
        self.tag.setFocus()
        self.attempt(partial(self.controller.delete_tag, self.controller.tag))
