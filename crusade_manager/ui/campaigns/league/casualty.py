"""One figure on the post-game page: whether it was lost, to whom, and its survival test."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from crusade_manager.app.campaigns import league
from crusade_manager.core.league import results
from crusade_manager.core.league.customs import Traits
from crusade_manager.core.league.facts import ANY_MEDIC, HIRED, Loss
from crusade_manager.core.league.rosters import Season
from crusade_manager.core.lists import ArmyList
from crusade_manager.ui.icons import icon
from crusade_manager.ui.widgets.controls import Picker, button, tool_button
from crusade_manager.ui.widgets.layouts import column, frame, row
from crusade_manager.ui.widgets.text import ElidedLabel, label, menu_text, set_role, tooltip

Culprit = tuple[int | None, int]
"""A loss's `by_side` and `by_figure`."""

_OUTCOMES = {
    None: ("Test to take", "quiet"),
    "ready": ("Back next game", "good"),
    "misses-next-game": ("Misses the next game", "warn"),
    "dead": ("Dead", "bad"),
}


def tick_box(text: str, name: str, on_click: Callable[[bool], object]) -> QCheckBox:
    box = QCheckBox(menu_text(text if len(text) < 40 else text[:38] + "…"))
    box.setAccessibleName(name)
    box.clicked.connect(lambda: on_click(box.isChecked()))
    return box


class _Faces(QWidget):
    """The six faces of one die. Clicking the chosen one takes it back."""

    def __init__(self, name: str, picked: Callable[[int], None]) -> None:
        super().__init__()
        self._faces: list[QToolButton] = []
        for face in range(1, 7):
            die = tool_button(f"dice-{face}-outline", f"{name} {face}", partial(picked, face))
            die.setCheckable(True)
            die.setIconSize(QSize(24, 24))
            die.setFixedSize(28, 28)
            self._faces.append(die)
        self.setLayout(row(*self._faces, gap=0))

    def show_face(self, shown: int) -> None:
        for face, die in enumerate(self._faces, 1):
            die.setChecked(face == shown)
            chosen = icon(f"dice-{face}", "accent")
            die.setIcon(chosen if face == shown else icon(f"dice-{face}-outline", "quiet"))


class CasualtyRow(QWidget):
    def __init__(
        self,
        season: Season,
        army: ArmyList,
        key: int,
        name: str,
        traits: Traits,
        culprits: Sequence[tuple[Culprit, str]],
        changed: Callable[[], None],
    ) -> None:
        super().__init__()
        self.key = key
        self.loss: Loss | None = None
        self._season, self._army, self._changed = season, army, changed
        self._rolled = False
        self.lost = tick_box(name, f"{name} was lost", self._tick)
        self.fate = label()
        self.by = Picker(f"Who took out {name}", culprits)
        self.by.picked.connect(lambda by: self._set(by_side=by[0], by_figure=by[1]))
        self.medic = tick_box("Medic", f"A Medic tends {name}", self._tend)
        self.medic.setToolTip(tooltip("+1 to the test. Choose before the roll."))
        self.possessed = tick_box(
            "Possessed", f"{name} was possessed", lambda on: self._set(possessed=on)
        )
        self._dice = [
            _Faces(f"{name} {verb}", partial(self._show_die, number))
            for number, verb in enumerate(("rolled", "rerolled"))
        ]
        self._roll = button("Roll", self.roll)
        self._roll.setAccessibleName(f"Roll for {name}")
        self._working = label("", "quiet", wrap=True)
        test = row(self._dice[0], self._dice[1], self._roll, None)
        choices = row((self.by, 1), self.medic, self.possessed)
        self._more = frame(column(choices, test, self._working, gap=4, margin=6), "tile")
        top = row(self.lost, (ElidedLabel(traits.test, "quiet"), 1), self.fate)
        self.setLayout(column(top, self._more, gap=2))
        self.possessed.setVisible(traits.possessable and key < HIRED)

    @property
    def waiting(self) -> bool:
        return bool(self.loss) and self._test().fate is None

    def roll(self) -> None:
        """Let the app roll whatever the test still needs."""
        if self.loss and self.waiting:
            self._rolled = True
            self._set(
                dice=results.survival(self._season, self._army, self.loss, league.roller()).dice
            )

    def show_loss(self, any_medic: bool, free_medic: bool) -> None:
        loss = self.loss
        self.lost.setChecked(bool(loss))
        self._more.setVisible(bool(loss))
        self.fate.setVisible(bool(loss))
        if loss is None:
            return
        test = self._test()
        self.loss = replace(loss, dice=test.dice)
        self.by.show_value((loss.by_side, loss.by_figure))
        self.medic.setChecked(bool(loss.medic))
        self.medic.setVisible(bool(loss.medic) or (any_medic and bool(test.dice or test.asks)))
        self.medic.setEnabled(bool(loss.medic) or (free_medic and not self._rolled))
        self.possessed.setChecked(loss.possessed)
        for number, faces in enumerate(self._dice):
            faces.setVisible(number < len(test.dice) + bool(test.asks))
            faces.show_face(test.dice[number] if number < len(test.dice) else 0)
        self._roll.setVisible(bool(test.asks))
        self._working.setText(f"{test.working} {test.asks and test.asks + ': which face?'}".strip())
        outcome, role = _OUTCOMES[test.fate]
        self.fate.setText("" if self.key >= HIRED else outcome)
        set_role(self.fate, role)

    def _test(self) -> results.Test:
        assert self.loss is not None
        return results.survival(self._season, self._army, self.loss)

    def _tick(self, lost: bool) -> None:
        self.loss, self._rolled = Loss(figure=self.key) if lost else None, False
        self._changed()

    def _tend(self, tended: bool) -> None:
        self._set(medic=ANY_MEDIC if tended else 0)

    def _show_die(self, number: int, face: int) -> None:
        assert self.loss is not None
        dice, self._rolled = self.loss.dice, False
        self._set(dice=dice[:number] + (() if dice[number : number + 1] == (face,) else (face,)))

    def _set(self, **changes: Any) -> None:
        assert self.loss is not None
        self.loss = replace(self.loss, **changes)
        self._changed()
