"""A roll on one of a league's tables: its dice, and what they bring."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from crusade_manager.app.campaigns.league.dice_entry import DiceEntry
from crusade_manager.core.words import capital
from crusade_manager.league.growth_facts import Outcome
from crusade_manager.league.tables import pool_of
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.dice import DieView, QuestionBox, step_views
from crusade_manager.ui.widgets.layouts import Part, card, column, refill, row
from crusade_manager.ui.widgets.text import label


def outcome_tile(outcome: Outcome, dice: str, *below: Part) -> QFrame:
    """An outcome's name, faces, changes and text. `dice` are those of its table, such as "2D6"."""
    faces = (DieView(die, face) for die, face in zip(pool_of(dice), outcome.dice, strict=False))
    top = row((label(outcome.name, "heading", wrap=True), 1), *faces, gap=4)
    lines = [label(capital(change), "strong", wrap=True) for change in outcome.changes]
    if outcome.text:
        lines.append(label(outcome.text, "quiet", wrap=True))
    return card(top, *lines, *below, gap=4)


class DicePane(QWidget):
    """Asks for an entry's dice: a click or a key for each, R to roll, Backspace to take one back.

    Its owner shows the entry's `result`, if it has one, at each `changed`.
    """

    changed = Signal()

    def __init__(self, guard: Callable[[], AbstractContextManager[object]]) -> None:
        """`guard` shows a refusal, as a shell's or a dialog's does."""
        super().__init__()
        self._guard = guard
        self.entry: DiceEntry[Any]
        self._rolls = column()
        self.question = QuestionBox()
        self.question.answered.connect(lambda face: self._run(partial(self.entry.enter, face)))
        self.question.roll_wanted.connect(lambda: self._run(self.entry.roll))
        self.question.undo_wanted.connect(self._take_back)
        self._back = button("Take back the last die", self._take_back, "backspace-outline")
        self._back.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._rolls, self.question, row(self._back, None)))

    def show_entry(self, entry: DiceEntry[Any]) -> None:
        self.entry = entry
        refill(self._rolls, *([step_views(entry.rolls)] if entry.asks and entry.rolls else []))
        self.question.show_question(entry.asks)
        self.question.setVisible(bool(entry.asks))
        self._back.setVisible(entry.can_take_back)

    def take_focus(self) -> None:
        """Take the keys. Once no die is needed, a stray one does nothing."""
        (self.question if self.entry.asks else self).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace:
            self._take_back()
        else:
            super().keyPressEvent(event)

    def _take_back(self) -> None:
        self._run(self.entry.take_back)

    def _run(self, command: Callable[[], None]) -> None:
        with self._guard():
            command()
        self.show_entry(self.entry)
        self.changed.emit()
        self.take_focus()
