"""Choosing another type for the selected units, with what that would cost and spoil."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from crusade_manager.app.lists.offer_search import match_rank
from crusade_manager.core.options import Offer
from crusade_manager.core.words import counted, points
from crusade_manager.ui.builder.offers import offer_row
from crusade_manager.ui.widgets.controls import SearchBox, shortcut
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import card, column, scrolling
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import label

Foresee = Callable[[Offer], tuple[int, int, list[str]]]
"""Gives the units' price now, their price as an offer's type, and what would no longer fit."""


class TypeDialog(CommandDialog):
    """The types that a list is offered, with a search. `use` gets the one that is chosen."""

    def __init__(
        self,
        parent: QWidget,
        whom: str,
        offers: Sequence[Offer],
        foresee: Foresee,
        use: Callable[[Offer], None],
    ) -> None:
        super().__init__(parent, f"Change the type of {whom[:60]}", "Change type")
        self._offers, self._foresee, self._use = offers, foresee, use
        self.search = SearchBox("Find a type", self._searched)
        self.list = RowList("Types", empty="Nothing matches.")
        self.list.selected.connect(self._show_outcome)
        self.list.triggered.connect(self.accept)
        shortcut(self.search, "Down", self.list.setFocus)
        self.price, self.outcome = label("", "strong"), label("", wrap=True)
        outcome = scrolling(column(self.price, self.outcome, None, gap=4))
        outcome.setFixedHeight(136)
        self.set_body(self.search, (card(self.list, margin=6), 1), outcome)
        self.resize(540, 600)
        self._searched()
        self.search.setFocus()

    def run(self) -> None:
        if offer := self._chosen():
            self._use(offer)

    def _chosen(self) -> Offer | None:
        number = self.list.current_key()
        return self._offers[number] if isinstance(number, int) else None

    def _searched(self) -> None:
        sections: dict[str, list[Row]] = {}
        for number, offer in sorted(enumerate(self._offers), key=lambda pair: bool(pair[1].barred)):
            if match_rank(self.search.text(), offer) is not None:
                section = "Not allowed in this list" if offer.barred else offer.section
                # An offer's price is with its usual gear, which a changed unit does not get.
                row = replace(offer_row(number, offer), icon="", trailing="")
                sections.setdefault(section, []).append(row)
        self.list.show_rows(r for title, rows in sections.items() for r in (heading(title), *rows))
        self.list.select(self.list.first_key() if self.search.text().strip() else None)
        self._show_outcome()

    def _show_outcome(self) -> None:
        offer = self._chosen()
        self.confirm.setEnabled(offer is not None)
        if offer is None:
            self.price.setText("Choose a type")
            self.outcome.setText("Names, gear, powers and notes are kept.")
            return
        now, then, misfits = self._foresee(offer)
        self.price.setText(f"As {offer.name}: {points(now)} → {counted(then, 'point')}")
        lines = ["What no longer fits:", *misfits] if misfits else ["Everything still fits."]
        self.outcome.setText("\n".join(lines))
