"""What a side owns apart from its figures: its treasury, its stash and its counters."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from crusade_manager.core.words import points, signed, times
from crusade_manager.league import treasury
from crusade_manager.league.growth_facts import StashItem
from crusade_manager.league.growth_terms import GrowthTerms
from crusade_manager.league.state import Side
from crusade_manager.ui.widgets.cell_table import CellTable
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.layouts import card, column, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, menu_text, set_role

_STASH = "Gear that is taken off a figure waits here. Give it to any figure for nothing."


class TreasuryPane(QWidget):
    """A side's ledger, beside its stash and its counters. A part that is not in use is hidden."""

    def __init__(self, give: Callable[[StashItem, int], object]) -> None:
        """`give` is handed an item of the stash, and the key of the figure that is to have it."""
        super().__init__()
        self._give, self._figures = give, dict[int, str]()
        self.give = button("Give it to…", self._ask_whom, "hand-extended-outline")
        self.balance = label("", "strong", wrap=True)
        self.ledger = CellTable("Ledger", ("The latest first", "In or out", "Balance"), texts=[0])
        self.stash = RowList("Stash", empty="The stash is empty.")
        self.stash.triggered.connect(self._ask_whom)
        self.counters = RowList("Counters")
        self._money = (
            card(label("Treasury", "heading"), self.balance, (self.ledger, 1)),
            card(
                label("Stash", "heading"),
                label(_STASH, "quiet", wrap=True),
                (self.stash, 1),
                self.give,
            ),
        )
        self._counters = card(label("Counters", "heading"), (self.counters, 1))
        right = column((self._money[1], 3), (self._counters, 2))
        self.setLayout(row((self._money[0], 2), (right, 1)))

    def show_side(self, terms: GrowthTerms, side: Side) -> None:
        for part in self._money:
            part.setVisible(terms.treasury)
        self.balance.setText(treasury.in_words(side))
        set_role(self.balance, "bad" if side.treasury < 0 else "strong")
        ledger = treasury.running_ledger(side)
        self.ledger.show_rows([(line.reason, signed(line.points), left) for line, left in ledger])
        stash = Counter(side.stash).items()
        self.stash.show_rows(Row(item, times(count, item.name)) for item, count in stash)
        self.stash.select_first_if_none()
        self._figures = {key: f.name for key, f in side.living.items() if not f.captor}
        self.give.setEnabled(bool(side.stash and self._figures))
        self.counters.show_rows(
            Row(counter.id, counter.name, trailing=points(side.counters.get(counter.id, 0)))
            for counter in terms.counters
            if counter.for_side
        )
        self._counters.setVisible(bool(self.counters.rows))

    def _ask_whom(self) -> None:
        item, menu = cast(StashItem, self.stash.current_key()), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for key, name in self._figures.items():
            menu.addAction(menu_text(name), partial(self._give, item, key))
        menu.popup(self.give.mapToGlobal(self.give.rect().topLeft()))
