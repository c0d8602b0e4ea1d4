"""A battle's small dialogs: its players, and what its rules leave to them."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from crusade_manager.app.battles.report import briefing
from crusade_manager.app.battles.store import Battle
from crusade_manager.battle.setup import HUMAN, RANDOM, STANDARD
from crusade_manager.battle.table import Players
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Picker
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import column, scrolling
from crusade_manager.ui.widgets.text import ElidedLabel, label

SEATS = ((HUMAN, "A person"), (STANDARD, "The bot"), (RANDOM, "A bot that plays at random"))
REAL_DICE = "People roll real dice and enter them"


class PlayersDialog(Dialog):
    """Asks who plays each side and whether dice are real, and gives the answer to `chosen`."""

    def __init__(
        self, shell: Shell, title: str, battle: Battle, chosen: Callable[[Players], object]
    ) -> None:
        super().__init__(shell, title, "Play")
        setup, players, self._chosen = battle.setup, battle.players, shell.guarded(chosen)
        self._players = players
        self.seats = [Picker(f"Who plays {side.name}", SEATS) for side in setup.sides]
        form = QFormLayout()
        for side, seat, picker in zip(setup.sides, players.seats, self.seats, strict=True):
            picker.show_value(seat)
            picker.setEnabled(not setup.companion)
            name = ElidedLabel(side.name)
            name.setMaximumWidth(240)
            form.addRow(name, picker)
        self.real_dice = QCheckBox(REAL_DICE)
        self.real_dice.setChecked(players.real_dice)
        self.set_body(form, self.real_dice)
        self.setMinimumWidth(460)

    def accept(self) -> None:
        seats = tuple(str(seat.value()) for seat in self.seats)
        players = replace(self._players, seats=seats, real_dice=self.real_dice.isChecked())
        super().accept()
        self._chosen(players)


class BriefingDialog(Dialog):
    """Shows a battle's briefing."""

    def __init__(self, parent: QWidget, battle: Battle) -> None:
        sections = briefing(battle.setup, battle.summary.origin)
        super().__init__(parent, battle.summary.scenario, "Close")
        self.cancel.hide()
        body = column(gap=6)
        for heading, paragraphs in sections:
            if paragraphs:
                body.addWidget(label(heading, "heading", wrap=True))
                for paragraph in paragraphs:
                    body.addWidget(label(paragraph, wrap=True))
                body.addSpacing(8)
        body.addStretch(1)
        self.set_body((scrolling(body), 1))
        self.resize(620, 560)
