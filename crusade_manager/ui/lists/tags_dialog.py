"""The dialog that tags the selected lists."""

from PySide6.QtWidgets import QWidget

from crusade_manager.app.lists.browser import ListBrowser
from crusade_manager.app.lists.tags import in_order, tidy_tag
from crusade_manager.ui.widgets.controls import TextBox
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import ElidedLabel, label


class TagsDialog(CommandDialog):
    """Takes new tags, and ticks for those that exist. A tag that is left alone stays as it is."""

    def __init__(self, parent: QWidget, lists: ListBrowser) -> None:
        super().__init__(parent, "Tags", "Apply")
        self._lists = lists
        self._having = {tag: lists.tagged(tag, lists.chosen) for tag in lists.tags()}
        self._ticks: dict[str, bool] = {}
        self.new = TextBox("New tags", "New tags, such as: league, painted")
        self.tags = RowList("Tags", one_click=True)
        self.tags.triggered.connect(self._toggle)
        advice = "To rename or delete a tag, choose it in the box above your lists."
        known = ((self.tags, 1), label(advice, "quiet", wrap=True)) if self._having else ()
        self.set_body(ElidedLabel(lists.what_is_chosen(), "quiet"), self.new, *known)
        self._show_tags()
        self.new.setFocus()

    def run(self) -> None:
        added = [tag for tag, ticked in self._ticks.items() if ticked]
        for typed in filter(str.strip, self.new.text().split(",")):
            added.append(tidy_tag(typed, (*self._having, *added)))
        self._lists.retag(added, [tag for tag, ticked in self._ticks.items() if not ticked])

    def _is_ticked(self, tag: str) -> bool:
        return self._ticks.get(tag, self._having[tag] == len(self._lists.chosen))

    def _toggle(self, tag: str) -> None:
        self._ticks[tag] = not self._is_ticked(tag)
        self._show_tags()

    def _show_tags(self) -> None:
        self.tags.show_rows(map(self._row, in_order(self._having)))

    def _row(self, tag: str) -> Row:
        having, chosen = self._having[tag], len(self._lists.chosen)
        some = f"on {having} of {chosen}" if 0 < having < chosen and tag not in self._ticks else ""
        return Row(tag, tag, trailing=some, mark="box", count=int(self._is_ticked(tag)))
