"""The browser's widgets: a search, the rows, and the buttons that rename, bin and restore."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QPushButton

from crusade_manager.app.browser import BrowserController, Listing, Status
from crusade_manager.core.errors import Refusal
from crusade_manager.ui.theme import Tone
from crusade_manager.ui.widgets.context_menu import MenuItem, open_context_menu
from crusade_manager.ui.widgets.controls import Picker, SearchBox, button, shortcut
from crusade_manager.ui.widgets.keys import StandardKey
from crusade_manager.ui.widgets.layouts import FlowLayout, column, row
from crusade_manager.ui.widgets.rows import Row, RowList, heading

Commands = Mapping[tuple[str, str], Callable[[str], object]]
"""A kind's own buttons, by label and icon. Each is given the selected document's id."""

_TONES: dict[Status, tuple[Tone, Tone]] = {
    "plain": ("quiet", "quiet"),
    "active": ("accent", "quiet"),
    "warning": ("quiet", "warn"),
    "damaged": ("bad", "quiet"),
}
"""The colours of a row's icon and of its detail."""


class _Action(NamedTuple):
    """What a button does, which is also a line of the right-click menu."""

    text: Callable[[], str]
    icon: str
    enabled: Callable[[], object]
    keys: str


class BrowserPane(QFrame):
    """A card that shows a `BrowserController`. Its owner finds a place for `bin_button`."""

    opened = Signal(str)
    """A document outside the bin was chosen, by Enter or a double click."""
    refused = Signal(object)
    """The Refusal of something that the player asked for."""

    def __init__(self, controller: BrowserController, commands: Commands, prompt: str = "") -> None:
        """`prompt` stands in the empty search box, in place of "Search battles" and its like."""
        super().__init__()
        self.controller = controller
        self.setProperty("role", "card")
        self.search = SearchBox(prompt or f"Search {controller.kind}s", self._filter)
        self.group = Picker("Show", controller.groups())
        self.group.setMinimumContentsLength(18)
        self.group.picked.connect(self._filter)
        self.bin_button = button("Bin", self._toggle_bin, "trash-can-outline")
        self.bin_button.setCheckable(True)
        self.rows = RowList(f"{controller.kind.capitalize()}s", several=controller.selects_several)
        if controller.selects_several:
            self.rows.selection_changed.connect(self._take_selection)
        else:
            self.rows.selected.connect(lambda key: self.attempt(partial(controller.select, key)))
        self._taking_selection = False
        self.rows.menu_wanted.connect(self._open_menu)
        self.more_items: Callable[[], Sequence[MenuItem]] = tuple
        """Gives the lines of the right-click menu that have no button here."""
        self.rows.triggered.connect(self._trigger)
        self.rows.follow(self.search)
        shortcut(self.rows, StandardKey.Delete, self._delete)
        self._leave_bin = shortcut(self.bin_button, StandardKey.Cancel, self.bin_button.click)
        self._leave_bin.setContext(Qt.ShortcutContext.WindowShortcut)
        self._buttons: dict[QPushButton, _Action] = {}
        self._flow = FlowLayout()
        for (text, icon_name), command in commands.items():
            on_one = partial(self.run_on_selected, command)
            self._add(text, icon_name, on_one, lambda: len(controller.chosen) == 1)
        self.add_commands()
        self._add("Rename…", "form-textbox", self._rename, lambda: controller.can_rename, "F2")
        self._add("Move to the bin", "delete-outline", self._delete, lambda: controller.can_bin)
        self._bin_only = (
            self._add("Restore", "delete-restore", controller.restore),
            self._add("Delete for good", "delete-outline", self._delete),
            self._add(
                "Empty the bin",
                "delete-forever-outline",
                controller.empty_bin,
                lambda: controller.ids,
            ),
        )
        self.setLayout(column(self.filters(), (self.rows, 1), self._flow, margin=8))
        self.group.setVisible(self.group.count() > 0)
        controller.changed.connect(self._show_rows)
        controller.selection_changed.connect(self._show_selection)

    def add_commands(self) -> None:
        """Add a subclass's own buttons."""

    def filters(self) -> QLayout:
        """What stands over the rows."""
        return row((self.search, 1), self.group)

    def attempt(self, command: Callable[[], object]) -> None:
        """Run a command, and send `refused` if it is refused."""
        try:
            command()
        except Refusal as refusal:
            self.refused.emit(refusal)

    def run_on_selected(self, command: Callable[[str], object]) -> None:
        if selected := self.controller.selected:
            self.attempt(partial(command, selected.id))

    def _add(
        self,
        text: str | Callable[[], str],
        icon_name: str,
        command: Callable[[], object],
        enabled: Callable[[], object] | None = None,
        keys: str = "",
    ) -> QPushButton:
        def press() -> None:
            # Or a button that is about to be hidden would hand the keys to its neighbour.
            self.rows.setFocus()
            self.attempt(command)

        words = text if callable(text) else lambda: text
        added = button(words(), press, icon_name)
        able = enabled or (lambda: self.controller.selected)
        self._buttons[added] = _Action(words, icon_name, able, keys)
        self._flow.addWidget(added)
        if keys:
            shortcut(self.rows, keys, lambda: added.click() if added.isVisible() else None)
        return added

    def _take_selection(self) -> None:
        keys, current = self.rows.selected_keys(), self.rows.current_key()
        ids = map(str, [current, *keys] if current in keys else keys)
        # The rows are not told in return, which would lose the start of a Shift+click's range.
        self._taking_selection = True
        try:
            self.attempt(partial(self.controller.select, *ids))
        finally:
            self._taking_selection = False

    def _open_menu(self, key: object, at: QPoint) -> None:
        if key is None:
            return
        if key not in self.controller.chosen:
            self.controller.select(str(key))
        items = [
            MenuItem(action.text(), each.click, action.icon, action.keys, each.isEnabled())
            for each, action in self._buttons.items()
            if each.isVisible()
        ]
        more = () if self.controller.in_bin else self.more_items()
        open_context_menu(self, at, items[:-1], more, items[-1:])

    def _filter(self) -> None:
        self.controller.filter_by(self.search.text(), str(self.group.value() or ""))

    def _toggle_bin(self) -> None:
        self.attempt(partial(self.controller.show_bin, self.bin_button.isChecked()))
        if self.rows.isVisible():
            self.rows.setFocus()

    def _trigger(self, document_id: str) -> None:
        if not (self.controller.in_bin and document_id in self.controller.chosen):
            self.controller.select(document_id)
        if self.controller.in_bin:
            self.attempt(self.controller.restore)
        else:
            self.opened.emit(document_id)

    def _rename(self) -> None:
        from crusade_manager.ui.browser.rename import RenameDialog

        if self.controller.selected and self.controller.can_rename:
            RenameDialog(self, self.controller, self.controller.selected).open()

    def _delete(self) -> None:
        controller = self.controller
        self.attempt(controller.delete_for_good if controller.in_bin else controller.move_to_bin)

    def _show_rows(self) -> None:
        controller = self.controller
        with QSignalBlocker(self.search):
            self.search.show_text(controller.search)
        self.group.show_value(controller.group)
        self.bin_button.setChecked(controller.in_bin)
        self._leave_bin.setEnabled(controller.in_bin)
        self.bin_button.setText(f"Bin ({controller.bin_count})")
        self.rows.empty = "Nothing matches." if controller.ids else "The bin is empty."
        if controller.has_headings:
            self.rows.show_rows(_headed_rows(map(controller.listing, controller.shown)))
        else:
            self.rows.show_lazily(
                controller.shown, lambda key: listing_row(controller.listing(key))
            )
        self._show_selection()

    def _show_selection(self) -> None:
        selected = self.controller.selected
        if not self._taking_selection:
            self.rows.select(selected.id if selected else None, self.controller.chosen)
        for each, action in self._buttons.items():
            each.setVisible((each in self._bin_only) == self.controller.in_bin)
            each.setEnabled(bool(action.enabled()))
            each.setText(action.text())


def listing_row(listing: Listing) -> Row:
    icon_tone, detail_tone = _TONES[listing.status]
    texts = (listing.name, listing.detail, listing.trailing, listing.badges)
    looks = (listing.icon, icon_tone, detail_tone)
    return Row(listing.id, *texts, *looks, tip=listing.tip, favourite=listing.favourite)


def _headed_rows(listings: Iterable[Listing]) -> Iterator[Row]:
    title = ""
    for listing in listings:
        if listing.heading and listing.heading != title:
            title = listing.heading
            yield heading(title)
        yield listing_row(listing)
