"""The builder: what can be added, the list, and the form of the selected row."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSplitter, QWidget

from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.options import Offer
from crusade_manager.core.prices import PricedList
from crusade_manager.ui.builder.list_pane import ListPane
from crusade_manager.ui.builder.offers import OffersPane
from crusade_manager.ui.builder.roster import RosterPane
from crusade_manager.ui.builder.row_commands import RowCommands
from crusade_manager.ui.builder.selection_pane import SelectionPane
from crusade_manager.ui.builder.shown_list import LIST_ITSELF, Edit, ShownList
from crusade_manager.ui.builder.unit_pane import UnitPane
from crusade_manager.ui.builder.unit_tools import UnitTools
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.context_menu import open_context_menu
from crusade_manager.ui.widgets.controls import switch_off, window_shortcut
from crusade_manager.ui.widgets.layouts import card, row, stack
from crusade_manager.ui.widgets.undo_keys import WindowUndo


class Builder(QWidget):
    """The three panes side by side.

    It calls `edit` with each change, and its owner stores that and then calls `show_list`.
    """

    def __init__(
        self, shell: Shell, edit: Edit, photos: Thumbnails | None = None, for_side: bool = False
    ) -> None:
        """A builder `for_side` edits a league's side: see `RowCommands`."""
        super().__init__()
        self.commands = RowCommands(shell, edit, for_side)
        self.commands.selection_wanted.connect(lambda keys: self.choose(*keys))
        self.commands.name_wanted.connect(self._start_naming)
        self.shown_list: ShownList | None = None
        self.key = LIST_ITSELF
        self._in_form: int | None = None
        self.offers = OffersPane(photos)
        self.offers.taken.connect(self.commands.add)
        self.offers.delete_wanted.connect(self.commands.delete_loadout)
        self.offers.menu_wanted.connect(self._open_offer_menu)
        self.roster = RosterPane(self.commands, photos)
        self.roster.list.selection_changed.connect(self._show_selection)
        self.roster.chosen.connect(self.choose)
        self.roster.list.triggered.connect(self._start_naming)
        self.list_pane = ListPane(edit)
        self.unit_pane = UnitPane(edit)
        self._unit_tools = UnitTools(self.commands)
        self.unit_pane.title_row.insertWidget(1, self._unit_tools)
        self.selection_pane = SelectionPane(self.commands)
        self._forms = stack(self.list_pane, self.unit_pane, self.selection_pane)
        shell.toast.keep_within(self._forms)
        for widget in (self.offers.search, self.offers.list, self.roster.list):
            widget.installEventFilter(self)
        panes = QSplitter(childrenCollapsible=False, handleWidth=10)
        for number, pane in enumerate((self.offers, self.roster, card(self._forms))):
            panes.addWidget(pane)
            panes.setStretchFactor(number, (2, 4, 4)[number])
        panes.setSizes([290, 400, 480])
        self.setLayout(row(panes))
        WindowUndo(self)
        window_shortcut(self, "Ctrl+G", self.search_options)

    def reset(self) -> None:
        """Forget the selection and the search, before another list is shown."""
        self.shown_list, self.key = None, LIST_ITSELF
        self.offers.search.clear()
        self.offers.list.scrollToTop()
        self._in_form = None

    def show_list(
        self,
        edition: Edition,
        army: ArmyList,
        priced: PricedList | None = None,
        offers: Sequence[Offer] = (),
        stash: Mapping[str, int] | None = None,
    ) -> None:
        """Show a list, selecting any unit that is new.

        The owner may give `priced` with findings of its own, `offers` to put first, and a `stash`.
        """
        keys = [unit.key for unit in army.every_unit]
        old = [unit.key for unit in self.shown_list.army.every_unit] if self.shown_list else []
        others = self.commands.keys if self.shown_list else ()
        if arrived := [key for key in keys if key not in old]:
            self.key, others = arrived[0], ()
        elif self.key != LIST_ITSELF and self.key not in keys:
            self.key = keys[min(old.index(self.key), len(keys) - 1)] if keys else LIST_ITSELF
        self.shown_list = ShownList(edition, army, priced or edition.price(army), stash or {})
        self.offers.show_offers((*offers, *edition.rules.offers(self.shown_list.catalogue, army)))
        self.roster.show_list(self.shown_list)
        self.choose(self.key, *others)

    def lock(self, reason: str) -> None:
        """Put away the offers and switch off the form and the tools, if there is a reason to."""
        self.offers.setVisible(not reason)
        switch_off(self._forms, reason)
        self.roster.is_locked = bool(reason)

    def choose(self, key: int, *others: int) -> None:
        """Select LIST_ITSELF, or the units with these keys, and show what is selected."""
        rows = self.roster.list
        if rows.current_key() != key or {*rows.selected_keys()} != {key, *others}:
            rows.select(key, others)
        self._show_selection()

    def _show_selection(self) -> None:
        if self.shown_list is None:
            return
        rows = self.roster.list
        selected = rows.selected_keys() or [rows.current_key()]
        keys = tuple(key for key in selected if isinstance(key, int) and key != LIST_ITSELF)
        self.key = next(
            (k for k in keys if k == rows.current_key()), keys[0] if keys else LIST_ITSELF
        )
        if self.key != self._in_form:
            self._in_form = self.key
            self.unit_pane.reset()
            self.list_pane.options.reset()
        self.commands.show_list(self.shown_list, keys)
        self._unit_tools.refresh()
        self.roster.show_tools()
        if len(keys) > 1:
            self.selection_pane.show_units(self.shown_list, keys)
            self._forms.setCurrentWidget(self.selection_pane)
        elif keys:
            self.unit_pane.show_unit(self.shown_list, self.key)
            self._forms.setCurrentWidget(self.unit_pane)
        else:
            self.list_pane.show_list(self.shown_list)
            self._forms.setCurrentWidget(self.list_pane)

    def search(self) -> None:
        """Go to the search for something to add."""
        self.offers.search.start_typing()

    def search_options(self) -> None:
        """Go to the search for the selected unit's gear, or for the list's own options."""
        pane = self.list_pane if self.key == LIST_ITSELF else self.unit_pane
        self.choose(self.key)
        self.unit_pane.pages.open()
        if pane.options.search.isVisible():
            pane.options.search.start_typing()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take the Paste key from the window and the search box, while figures are copied."""
        if not (isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)):
            return False
        paste = self.commands.all["Paste"]
        if not paste.applies():
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            paste.run()
        return True

    def _open_offer_menu(self, offer: Offer, at: QPoint) -> None:
        open_context_menu(self, at, self.commands.for_offer(offer))

    def _start_naming(self, key: int) -> None:
        if key == LIST_ITSELF:
            self.list_pane.faction.setFocus()
        else:
            self.unit_pane.name.start_typing()
