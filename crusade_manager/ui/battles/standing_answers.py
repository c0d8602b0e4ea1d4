"""The tick boxes that say which questions a person is asked, and which the app answers."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from crusade_manager.app.battles import store
from crusade_manager.app.battles.controller import BattleController
from crusade_manager.core.dice import Topic
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.layouts import column
from crusade_manager.ui.widgets.text import label, tooltip

_LABELS: dict[Topic, str] = {
    "reactions": "Reactions",
    "parries": "Parries",
    "rerolls": "Rerolls",
    "cards": "Psy cards",
    "blips": "Shifting blips",
}


class StandingAnswers(QWidget):
    """A tick box for each of the game's standing answers, for the side that is being asked."""

    def __init__(self, shell: Shell, controller: BattleController) -> None:
        super().__init__()
        self._shell, self._controller, self._side = shell, controller, 0
        self.boxes: dict[Topic, QCheckBox] = {}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(2)
        self.setLayout(column(label("ASK ME ABOUT", "caption"), self._grid, gap=3))
        self.hide()

    def show_side(self, side: int | None) -> None:
        """Show the answers of the side that is being asked. With None, there is none."""
        if side is not None:
            self._side, battle = side, self._controller.battle
            for topic, does in store.standing_answers(battle.setup):
                box = self.boxes.get(topic) or self._add(topic, does)
                box.setChecked(topic not in battle.players.standing_of(side))
        self.setVisible(side is not None and bool(self.boxes))

    def _add(self, topic: Topic, does: str) -> QCheckBox:
        box, told = QCheckBox(_LABELS[topic]), f"Without a tick, the app answers for you. {does}"
        box.setAccessibleName(f"Ask me about {box.text().lower()}")
        box.setAccessibleDescription(told)
        box.setToolTip(tooltip(told))
        box.clicked.connect(partial(self._tick, topic))
        self._grid.addWidget(box, *divmod(len(self.boxes), 2))
        self.boxes[topic] = box
        return box

    def _tick(self, topic: Topic, *_: object) -> None:
        with self._shell.guard():
            self._controller.set_asked(self._side, topic, self.boxes[topic].isChecked())
