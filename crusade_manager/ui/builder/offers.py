"""The left pane: what can be added."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QFrame

from crusade_manager.app.lists.offer_search import FoundOffers, find_offers
from crusade_manager.core.options import Offer
from crusade_manager.core.words import points, times
from crusade_manager.ui.builder.shown_list import MAKE, make_row, price_text
from crusade_manager.ui.miniatures.thumbnails import Thumbnail, Thumbnails
from crusade_manager.ui.widgets.controls import SearchBox, shortcut
from crusade_manager.ui.widgets.keys import StandardKey, key_name
from crusade_manager.ui.widgets.layouts import column
from crusade_manager.ui.widgets.rows import Row, RowList, heading

_FOLDED = 5


class OffersPane(QFrame):
    """The offers under their sections, with a search. `taken` gives the one that is clicked."""

    taken = Signal(object)
    menu_wanted = Signal(object, QPoint)
    """The offer for which a menu is wanted, and where on screen."""
    delete_wanted = Signal(object)
    """The offer on which Del was pressed."""
    type_wanted = Signal(str)
    """The name of a troop type that the search did not find, and that the user wants to make."""

    def __init__(self, photos: Thumbnails | None) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._offers: Sequence[Offer] = ()
        self._photos = photos
        self._thumbnails: list[Thumbnail | None] = []
        self.makes_types = False
        self._unfolded: set[str] = set()
        self._found = FoundOffers([])
        self.search = SearchBox("Find something to add", self._fill)
        self.list = RowList("What can be added", one_click=True, empty="Nothing matches.")
        self.list.setProperty("repeats", True)
        self.list.triggered.connect(self._take)
        self.list.menu_wanted.connect(self._ask_for_menu)
        shortcut(self.list, StandardKey.Delete, self._ask_to_delete)
        self.search.setPlaceholderText(f"Find something to add ({key_name(StandardKey.Find)})")
        self.search.returnPressed.connect(self._enter)
        shortcut(self.search, "Down", self.list.setFocus)
        self.setLayout(column(self.search, self.list, gap=2, margin=8))

    def show_offers(self, offers: Sequence[Offer]) -> None:
        thumbnails = [self._photos.of_unit(o.unit) if self._photos else None for o in offers]
        if (offers, thumbnails) != (self._offers, self._thumbnails):
            self._offers, self._thumbnails = offers, thumbnails
            self._fill()

    def _fill(self) -> None:
        self._found = found = find_offers(self._offers, self.search.text())
        sections: dict[str, list[Row]] = {}
        for number in found.numbers:
            offer = self._offers[number]
            section = "Not allowed in this list" if offer.barred else offer.section
            sections.setdefault("Did you mean" if found.is_guess else section, []).append(
                offer_row(number, self._counted(number), self._thumbnails[number])
            )
        shown = [
            row
            for title, rows in sections.items()
            for row in (heading(title), *self._folded(title, rows))
        ]
        if self.makes_types and found.is_guess:
            shown += heading("Not found"), make_row(found.name, "troop type")
        self.list.show_rows(shown)

    def _counted(self, number: int) -> Offer:
        """An offer, as many times over as the search asks for."""
        offer, count = self._offers[number], self._found.count
        if count == 1:
            return offer
        unit = replace(offer.unit, count=count)
        return replace(offer, unit=unit, name=times(count, offer.name), price=offer.price * count)

    def _enter(self) -> None:
        """Add the first match. Making a type takes a choice of its row, so that no slip does."""
        if (number := self._found.meant(self._offers)) is not None:
            self._take(number)
        self.search.selectAll()

    def _folded(self, title: str, rows: list[Row]) -> list[Row]:
        """A section's rows, cut short if they are a long run of miniatures or loadouts.

        Those must not bury the troop types below.
        """
        first = rows[0].key
        offer = self._offers[first] if isinstance(first, int) else None
        owned = offer and (offer.unit.miniature or offer.loadout)
        if not owned or len(rows) <= _FOLDED + 1 or self.search.text():
            return rows
        if title in self._unfolded:
            return [Row(title, "Show fewer", icon="chevron-up"), *rows]
        return [*rows[:_FOLDED], Row(title, f"Show all {len(rows)}", icon="chevron-down")]

    def _ask_for_menu(self, key: object, at: QPoint) -> None:
        if isinstance(key, int):
            self.menu_wanted.emit(self._offers[key], at)

    def _ask_to_delete(self) -> None:
        if isinstance(key := self.list.current_key(), int):
            self.delete_wanted.emit(self._offers[key])

    def _take(self, key: int | str) -> None:
        if isinstance(key, int):
            self.taken.emit(self._counted(key))
        elif key == MAKE:
            name = self._found.name
            self.search.clear()
            self.search.setFocus()
            self.type_wanted.emit(name)
        else:
            self._unfolded ^= {key}
            self._fill()


def offer_row(number: int, offer: Offer, photo: Thumbnail | None = None) -> Row:
    estimate = "The price is our estimate." if offer.estimate else ""
    deletion = "A saved loadout. Right-click it to rename or delete it." if offer.loadout else ""
    return Row(
        number,
        offer.name,
        offer.barred or offer.detail,
        price_text(points(offer.price), offer.estimate),
        icon="plus-circle-outline",
        tone="faint" if offer.barred else "accent",
        detail_tone="warn" if offer.barred else "quiet",
        muted=bool(offer.barred),
        tip="\n".join(filter(None, (offer.name, offer.detail, offer.barred, estimate, deletion))),
        photo=photo,
    )
