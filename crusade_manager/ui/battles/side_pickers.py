"""Who fights a new battle: a list and a player for each side."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from crusade_manager.app.battles.new_battle import Entrant
from crusade_manager.battle.setup import HUMAN, STANDARD
from crusade_manager.ui.battles.dialogs import SEATS
from crusade_manager.ui.widgets.controls import Picker, button, tool_button
from crusade_manager.ui.widgets.layouts import column, frame, row

MOST_SIDES = 5


class SidePickers(QWidget):
    """A row for each side, with buttons to add and remove sides."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._offered: Sequence[Entrant] = ()
        self._count, self._range = 2, (2, 2)
        numbers = range(1, MOST_SIDES + 1)
        self.lists = [Picker(f"List of side {number}") for number in numbers]
        self.seats = [Picker(f"Who plays side {number}", SEATS) for number in numbers]
        self._removers = [
            tool_button("close", f"Remove side {n}", partial(self._remove, n - 1)) for n in numbers
        ]
        self._rows = [
            frame(row((lists, 5), (seats, 2), remover, gap=6))
            for lists, seats, remover in zip(self.lists, self.seats, self._removers, strict=True)
        ]
        self._add = button("Add a side", lambda: self._resize(self._count + 1), "plus")
        for number, (lists, seats) in enumerate(zip(self.lists, self.seats, strict=True)):
            lists.picked.connect(self.changed)
            seats.show_value(STANDARD if number else HUMAN)
        self.setLayout(column(*self._rows, row(self._add, None), gap=6))

    @property
    def entrants(self) -> list[Entrant]:
        return [self._offered[picker.currentIndex()] for picker in self.lists[: self._count]]

    @property
    def players(self) -> list[str]:
        return [str(picker.value()) for picker in self.seats[: self._count]]

    def offer(self, offered: Sequence[Entrant], chosen: Sequence[int]) -> None:
        """Offer these lists to each side. `chosen` are the places of those to start with."""
        self._offered = offered
        choices = [(number, entrant_text(entrant)) for number, entrant in enumerate(offered)]
        order = [*chosen, *(number for number in range(len(offered)) if number not in chosen)]
        for side, picker in enumerate(self.lists):
            picker.show_choices(choices, order[side % len(order)])

    def allow(self, fewest: int, most: int) -> None:
        """Keep the number of sides within this range."""
        self._range = (fewest, min(most, MOST_SIDES))
        self._show(self._count)

    def show_seats(self, shown: bool) -> None:
        for seats in self.seats:
            seats.setVisible(shown)

    def _remove(self, side: int) -> None:
        for pickers in (self.lists, self.seats):
            for picker, following in zip(pickers[side:], pickers[side + 1 :], strict=False):
                picker.show_value(following.value())
        self._resize(self._count - 1)

    def _resize(self, count: int) -> None:
        self._show(count)
        self.lists[self._count - 1].setFocus()
        self.changed.emit()

    def _show(self, count: int) -> None:
        fewest, most = self._range
        self._count = max(fewest, min(count, most))
        for side, (shown, remover) in enumerate(zip(self._rows, self._removers, strict=True)):
            shown.setVisible(side < self._count)
            remover.setVisible(self._count > fewest)
        self._add.setVisible(self._count < most)


def entrant_text(entrant: Entrant) -> str:
    notes = [f"{entrant.points} points"]
    if not entrant.list_id:
        notes.append(f"{entrant.faction} sample")
    if not entrant.legal:
        notes.append("breaks a rule")
    return f"{entrant.army.name} · {', '.join(notes)}"
