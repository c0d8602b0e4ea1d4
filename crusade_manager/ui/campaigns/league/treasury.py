"""What a side owns apart from its figures: its treasury, its stash and its counters."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from crusade_manager.core.words import points, signed, times
from crusade_manager.league import treasury
from crusade_manager.league.growth_terms import GrowthTerms
from crusade_manager.league.state import Side
from crusade_manager.ui.widgets.cell_table import CellTable
from crusade_manager.ui.widgets.layouts import card, column, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, set_role

_STASH = "Gear that is taken off a figure waits here. Give it to any figure for nothing."


class TreasuryPane(QWidget):
    """A side's ledger, beside its stash and its counters. A part that is not in use is hidden."""

    def __init__(self) -> None:
        super().__init__()
        self.balance = label("", "strong", wrap=True)
        self.ledger = CellTable("Ledger", ("The latest first", "In or out", "Balance"), texts=[0])
        self.stash = RowList("Stash", empty="The stash is empty.")
        self.counters = RowList("Counters")
        self._money = (
            card(label("Treasury", "heading"), self.balance, (self.ledger, 1)),
            card(label("Stash", "heading"), label(_STASH, "quiet", wrap=True), (self.stash, 1)),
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
        self.counters.show_rows(
            Row(counter.id, counter.name, trailing=points(side.counters.get(counter.id, 0)))
            for counter in terms.counters
            if counter.for_side
        )
        self._counters.setVisible(bool(self.counters.rows))
