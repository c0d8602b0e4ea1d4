"""The builder: what can be added, the list, and the form of the selected row."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QSplitter, QWidget

from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList, add_unit
from crusade_manager.core.options import Offer
from crusade_manager.core.prices import PricedList
from crusade_manager.ui.builder.list_pane import ListPane
from crusade_manager.ui.builder.offers import OffersPane
from crusade_manager.ui.builder.roster import LIST_ITSELF, RosterPane
from crusade_manager.ui.builder.shown_list import Edit, ShownList
from crusade_manager.ui.builder.unit_pane import UnitPane
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.widgets.layouts import card, row, stack
from crusade_manager.ui.widgets.undo_keys import WindowUndo


class Builder(QWidget):
    """The three panes side by side.

    It calls `edit` with each change, and its owner stores that and then calls `show_list`.
    """

    def __init__(self, edit: Edit, photos: Thumbnails | None = None) -> None:
        super().__init__()
        self._edit = edit
        self.shown_list: ShownList | None = None
        self.key = LIST_ITSELF
        self._in_form: int | None = None
        self.offers = OffersPane(photos)
        self.offers.taken.connect(self._add)
        self.roster = RosterPane(edit, photos)
        self.roster.chosen.connect(self.choose)
        self.roster.list.triggered.connect(self._start_naming)
        self.list_pane = ListPane(edit)
        self.unit_pane = UnitPane(edit)
        self._forms = stack(self.list_pane, self.unit_pane)
        panes = QSplitter(childrenCollapsible=False, handleWidth=10)
        for number, pane in enumerate((self.offers, self.roster, card(self._forms))):
            panes.addWidget(pane)
            panes.setStretchFactor(number, (2, 4, 4)[number])
        panes.setSizes([290, 400, 480])
        self.setLayout(row(panes))
        WindowUndo(self)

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
        keys = [unit.key for unit in army.units]
        old = [unit.key for unit in self.shown_list.army.units] if self.shown_list else []
        if arrived := [key for key in keys if key not in old]:
            self.key = arrived[0]
        elif self.key != LIST_ITSELF and self.key not in keys:
            self.key = keys[min(old.index(self.key), len(keys) - 1)] if keys else LIST_ITSELF
        self.shown_list = ShownList(edition, army, priced or edition.price(army), stash or {})
        self.offers.show_offers((*offers, *edition.rules.offers(self.shown_list.catalogue, army)))
        self.choose(self.key)

    def choose(self, key: int) -> None:
        """Select the unit with this key, or LIST_ITSELF, and show its form."""
        assert self.shown_list is not None
        if key != self._in_form:
            self._in_form = key
            self.unit_pane.reset()
            self.list_pane.options.reset()
        self.key = key
        self.roster.show_list(self.shown_list, key)
        if key == LIST_ITSELF:
            self.list_pane.show_list(self.shown_list)
        else:
            self.unit_pane.show_unit(self.shown_list, key)
        self._forms.setCurrentWidget(self.list_pane if key == LIST_ITSELF else self.unit_pane)

    def search(self) -> None:
        """Go to the search for something to add or, from there, to the search for an option."""
        pane = self.list_pane if self.key == LIST_ITSELF else self.unit_pane
        box, search = self.offers.search, pane.options.search
        if box.hasFocus() or (pane.isAncestorOf(self.focusWidget()) and not search.hasFocus()):
            self.unit_pane.pages.open()
            box = search if search.isVisible() else box
        box.start_typing()

    def _add(self, offer: Offer) -> None:
        assert self.shown_list is not None
        self._edit(add_unit(self.shown_list.army, offer.unit), f"Add {offer.name}")

    def _start_naming(self, key: int) -> None:
        if key == LIST_ITSELF:
            self.list_pane.faction.setFocus()
        else:
            self.unit_pane.name.start_typing()
