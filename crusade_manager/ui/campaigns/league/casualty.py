"""One figure on the post-game page: whether it was lost, to whom, and its survival test."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QWidget

from crusade_manager.app.campaigns.league.post_game import Losable, PostGameController
from crusade_manager.core.dice import D6
from crusade_manager.league.facts import ANY_MEDIC, FIRST_HIRED, Loss
from crusade_manager.ui.theme import colour
from crusade_manager.ui.widgets.controls import Picker, tool_button
from crusade_manager.ui.widgets.dice import paint_die
from crusade_manager.ui.widgets.layouts import column, frame, row
from crusade_manager.ui.widgets.text import ElidedLabel, label, menu_text, set_role, tooltip

_OUTCOMES = {
    None: ("Test to take", "quiet"),
    "ready": ("Back next game", "good"),
    "misses-next-game": ("Misses the next game", "warn"),
    "dead": ("Dead", "bad"),
}


def tick_box(text: str, name: str, on_click: Callable[[bool], object]) -> QCheckBox:
    """A tick box with an accessible `name`, whose text is cut short if it is long."""
    box = QCheckBox(menu_text(text if len(text) < 40 else text[:38] + "…"))
    box.setAccessibleName(name)
    box.clicked.connect(lambda: on_click(box.isChecked()))
    return box


class _Face(QAbstractButton):
    """One face to click. The keyboard reaches it through its row."""

    def __init__(self, name: str, face: int) -> None:
        super().__init__()
        self.face, self.faded = face, False
        self.setAccessibleName(f"{name} {face}")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(30, 30)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("accent"))
                painter.drawRoundedRect(self.rect(), 6, 6)
            painter.setOpacity(0.35 if self.faded else 1)
            paint_die(painter, QRectF(2, 2, 26, 26), D6, self.face)


class _Faces(QWidget):
    """The six faces of one die. Clicking the chosen one takes it back."""

    def __init__(self, name: str, picked: Callable[[int], None]) -> None:
        super().__init__()
        self._faces = [_Face(name, face) for face in D6.values]
        for die in self._faces:
            die.clicked.connect(lambda _=False, face=die.face: picked(face))
        self.setLayout(row(*self._faces, gap=0))

    def show_face(self, shown: int) -> None:
        for die in self._faces:
            die.setChecked(die.face == shown)
            die.faded = shown not in (0, die.face)
            die.update()


class CasualtyRow(QWidget):
    """A tick box for one figure and, once it is lost, its killer, its Medic and its dice."""

    def __init__(self, controller: PostGameController, side: int, figure: Losable) -> None:
        super().__init__()
        self._controller, self._side, self._figure, self.key = controller, side, figure, figure.key
        self.lost = tick_box(figure.name, f"{figure.name} was lost", self._tick)
        self.fate = label()
        self._working = ElidedLabel(figure.traits.test, "quiet")
        self._details: QWidget | None = None
        self._lines = column(row(self.lost, (self._working, 1), self.fate), gap=2)
        self.setLayout(self._lines)

    def _make_details(self) -> None:
        """Make the controls for a loss.

        That waits until the figure is first lost: most never are, and five sides have a hundred.
        """
        name = self._figure.name
        self.by = Picker(f"Who took out {name}", self._figure.killers)
        self.by.picked.connect(lambda by: self._set(by_side=by[0], by_figure=by[1]))
        self.medic = tick_box("Medic", f"A Medic tends {name}", self._tend)
        self.medic.setToolTip(tooltip("+1 to the test. Choose before the roll."))
        self.possessed = tick_box(
            "Possessed", f"{name} was possessed", lambda on: self._set(possessed=on)
        )
        self.possessed.setToolTip(tooltip("The daemon left it for dead: nothing else took it out."))
        self._dice = [
            _Faces(f"{name} {verb}", partial(self._click_die, number))
            for number, verb in enumerate(("rolled", "rerolled"))
        ]
        self._roll = tool_button("dice-multiple-outline", f"Roll for {name}", self.roll)
        self._ticks = frame(row(self.medic, self.possessed, None))
        self._reroll = frame(row(self._dice[1], label("Reroll", "quiet"), None))
        test = row(self._dice[0], self._roll, (self.by, 99), None, gap=4)
        self._details = frame(column(self._ticks, test, self._reroll, gap=4, margin=5), "tile")
        self._lines.addWidget(self._details)

    @property
    def loss(self) -> Loss | None:
        return self._controller.loss(self._side, self.key)

    def roll(self) -> None:
        if self.loss:
            self._controller.roll(self._side, self.loss)

    def show_loss(self, any_medic: bool, free_medic: bool) -> None:
        """Show the figure's loss, given whether its side has a Medic, and one who is still free."""
        loss = self.loss
        self.lost.setChecked(bool(loss))
        if loss and self._details is None:
            self._make_details()
        if self._details:
            self._details.setVisible(bool(loss))
        self.fate.setVisible(bool(loss))
        if loss is None:
            self._working.setText(self._figure.traits.test)
            return
        controller = self._controller
        test = controller.test(self._side, loss)
        by_nobody = loss.possessed and loss.by_side is None
        self.by.show_value((0, 0) if by_nobody else (loss.by_side, loss.by_figure))
        self.by.setVisible(not controller.context.scenario(controller.game.scenario).allied)
        tendable = bool(loss.medic) or (any_medic and bool(test.dice or test.next_die))
        self.medic.setChecked(bool(loss.medic))
        self.medic.setVisible(tendable)
        rolled = (self._side, self.key) in controller.rolled
        self.medic.setEnabled(bool(loss.medic) or (free_medic and not rolled))
        self.possessed.setChecked(loss.possessed)
        possessable = self._figure.traits.possessable and self.key < FIRST_HIRED
        self.possessed.setVisible(possessable)
        self._ticks.setVisible(tendable or possessable)
        dice_shown = len(test.dice) + 1 if test.next_die else len(test.dice)
        for number, holder in enumerate((self._dice[0], self._reroll)):
            holder.setVisible(number < dice_shown)
            self._dice[number].show_face(test.dice[number] if number < len(test.dice) else 0)
        self._roll.setVisible(bool(test.dice or test.next_die))
        if self._roll.hasFocus() and not test.next_die:
            self.lost.setFocus()
        self._roll.setEnabled(bool(test.next_die))
        self._working.setText(test.working or self._figure.traits.test)
        outcome, role = _OUTCOMES[test.fate]
        self.fate.setText("" if self.key >= FIRST_HIRED else outcome)
        set_role(self.fate, role)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """1 to 6 enter the next die, or else a new first one. R rolls, and Backspace takes back."""
        typed = event.text().lower()
        if self.loss and typed in map(str, D6.values):
            waiting = self._controller.test(self._side, self.loss).fate is None
            self._enter((*(self.loss.dice if waiting else ()), int(typed)))
        elif self.loss and event.key() == Qt.Key.Key_Backspace:
            self._enter(self.loss.dice[:-1])
        elif typed == "r":
            self.roll()
        else:
            super().keyPressEvent(event)

    def _tick(self, lost: bool) -> None:
        self._controller.set_loss(self._side, self.key, Loss(figure=self.key) if lost else None)

    def _tend(self, tended: bool) -> None:
        self._set(medic=ANY_MEDIC if tended else 0)

    def _click_die(self, number: int, face: int) -> None:
        assert self.loss is not None
        dice = self.loss.dice
        self._enter(dice[:number] + (() if dice[number : number + 1] == (face,) else (face,)))

    def _enter(self, dice: tuple[int, ...]) -> None:
        assert self.loss is not None
        self._controller.enter_dice(self._side, self.loss, dice)

    def _set(self, **changes: Any) -> None:
        assert self.loss is not None
        self._controller.set_loss(self._side, self.key, replace(self.loss, **changes))
