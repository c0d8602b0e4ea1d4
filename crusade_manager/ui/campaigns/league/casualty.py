"""One figure on the post-game page: whether it was lost, to whom, its rolls and its experience."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from crusade_manager.app.campaigns.league.casualties import Losable
from crusade_manager.app.campaigns.league.post_game import PostGameController
from crusade_manager.core.dice import Pool
from crusade_manager.core.words import capital
from crusade_manager.league.aftermath import ScarRoll
from crusade_manager.league.facts import ANY_MEDIC, FIRST_HIRED, Loss
from crusade_manager.league.growth_facts import Earned
from crusade_manager.league.tables import SCARS, pool_of
from crusade_manager.ui.campaigns.league.die_faces import DieFaces
from crusade_manager.ui.miniatures.thumbnails import ThumbnailLabel, Thumbnails
from crusade_manager.ui.widgets.controls import Picker, tool_button
from crusade_manager.ui.widgets.dice import DieView
from crusade_manager.ui.widgets.layouts import column, frame, refill, row
from crusade_manager.ui.widgets.text import (
    label,
    menu_text,
    set_role,
    show_or_hide,
    tooltip,
)

_LONGEST_LINE = 44
"""With more letters than this in a name and its experience, the experience goes under the name."""
_UNDER_NAME = 24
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


class _ScarLine(QWidget):
    """A scar's dice so far, and either the faces of its next die or what it has brought."""

    def __init__(
        self, name: str, pool: Pool, enter: Callable[[int], None], take_back: Callable[[], None]
    ) -> None:
        super().__init__()
        self._pool, self._rolled = pool, row(gap=2)
        self._faces = DieFaces(f"{name} rolled for a scar", enter, pool[0], repeats=True)
        self._back = tool_button("backspace-outline", f"Take back a die of {name}", take_back)
        self._back.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._caption, self.outcome = label("Scar", "quiet"), label("", wrap=True)
        parts = (self._faces, self._caption, self._rolled, (self.outcome, 99), None, self._back)
        self.setLayout(row(*parts, gap=4))

    def show_roll(self, roll: ScarRoll) -> None:
        dice = zip_longest(self._pool, roll.dice)
        refill(self._rolled, *(DieView(die, face) for die, face in dice))
        self._faces.show_face(0)
        self._faces.setVisible(roll.scar is None)
        self._caption.setVisible(roll.scar is None)
        self._back.setVisible(bool(roll.dice))
        show_or_hide(self.outcome, roll.scar.line if roll.scar else "")


class CasualtyRow(QWidget):
    """A tick box for one figure and, once it is lost, its killer, its Medic and its dice."""

    def __init__(self, controller: PostGameController, side: int, figure: Losable) -> None:
        super().__init__()
        self._controller, self._side, self._figure, self.key = controller, side, figure, figure.key
        self.lost = tick_box(figure.name, f"{figure.name} was lost", self._tick)
        self.fate = label()
        self._working = label(figure.traits.test, "quiet", wrap=True)
        self._details: QWidget | None = None
        self.experience, photo = label("", "quiet"), ThumbnailLabel(24, 24)
        photo.show_thumbnail(
            Thumbnails(controller.workspace).of_unit(controller.armies[side].unit(self.key))
        )
        top = row(self.lost, photo, (self._working, 1), self.fate, self.experience)
        self._long_working = label("", "quiet", wrap=True)
        self._long_working.setIndent(_UNDER_NAME)
        self._lines = column(top, self._long_working, gap=2)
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
            DieFaces(f"{name} {verb}", partial(self._click_die, number))
            for number, verb in enumerate(("rolled", "rerolled"))
        ]
        self._roll = tool_button("dice-multiple-outline", f"Roll for {name}", self.roll)
        self._ticks = frame(row(self.medic, self.possessed, None))
        self._reroll = frame(row(self._dice[1], label("Reroll", "quiet"), None))
        test = row(self._dice[0], self._roll, (self.by, 99), None, gap=4)
        pool = pool_of(self._controller.context.tables[SCARS].dice)
        self.scar = _ScarLine(name, pool, self._enter_face, self._take_back)
        self._xp_working = label("", "quiet", wrap=True)
        self.infirmary = label("", "quiet", wrap=True)
        parts = (self._ticks, self.infirmary, test, self._reroll, self.scar, self._xp_working)
        self._details = frame(column(*parts, gap=4, margin=5), "tile")
        self._lines.addWidget(self._details)

    @property
    def loss(self) -> Loss | None:
        return self._controller.loss(self._side, self.key)

    def roll(self) -> None:
        if self.loss:
            self._controller.roll(self._side, self.loss)

    def show_figure(self, earned: Earned | None, any_medic: bool, free_medic: bool) -> None:
        """Show what the figure has `earned`, and any loss.

        The flags say whether its side has a Medic, and one who is still free.
        """
        loss = self.loss
        self.lost.setChecked(bool(loss))
        if loss and self._details is None:
            self._make_details()
        if self._details:
            self._details.setVisible(bool(loss))
        self.fate.setVisible(bool(loss))
        xp_working = self._show_experience(earned)
        is_long = loss is None and len(self.lost.text() + xp_working) > _LONGEST_LINE
        show_or_hide(self._long_working, xp_working if is_long else "")
        if loss is None:
            self._working.setText(
                "" if is_long and xp_working else xp_working or self._figure.traits.test
            )
        else:
            show_or_hide(self._xp_working, xp_working)
            self._show_loss(loss, any_medic, free_medic)

    def _show_experience(self, earned: Earned | None) -> str:
        """Show the figure's experience before and after, and return the working."""
        change, working = "", capital(earned.working) if earned else ""
        if earned:
            had = self._controller.context.league.side(self._side).figure(self.key).xp
            change = f"XP {had} → {had + earned.xp}"
        show_or_hide(self.experience, change)
        self.experience.setToolTip(tooltip(working))
        self.lost.setAccessibleDescription(f"{change}: {working}" if earned else "")
        return working

    def _show_loss(self, loss: Loss, any_medic: bool, free_medic: bool) -> None:
        controller = self._controller
        test, scar = rolls = controller.rolls(self._side, loss)
        by_nobody = loss.possessed and loss.by_side is None
        self.by.show_value((0, 0) if by_nobody else (loss.by_side, loss.by_figure))
        self.by.setVisible(not controller.context.scenario(controller.game.scenario).allied)
        tendable = bool(loss.medic) or (any_medic and bool(test.dice or test.next_die))
        self.medic.setChecked(bool(loss.medic))
        self.medic.setVisible(tendable)
        rolled = (self._side, self.key) in controller.rolled
        may_choose = bool(loss.medic) or (free_medic and not rolled)
        self.medic.setEnabled(may_choose and not controller.bot_tends(self._side))
        self.possessed.setChecked(loss.possessed)
        possessable = self._figure.traits.possessable and self.key < FIRST_HIRED
        self.possessed.setVisible(possessable)
        self._ticks.setVisible(tendable or possessable)
        dice_shown = len(test.dice) + 1 if test.next_die else len(test.dice)
        for number, holder in enumerate((self._dice[0], self._reroll)):
            holder.setVisible(number < dice_shown)
            self._dice[number].show_face(test.dice[number] if number < len(test.dice) else 0)
        tended = loss.infirmary and dice_shown
        show_or_hide(self.infirmary, f"+1 from the infirmary at {loss.infirmary}" if tended else "")
        self.scar.setVisible(scar is not None)
        if scar:
            self.scar.show_roll(scar)
        self._roll.setVisible(bool(dice_shown or scar))
        if self._roll.hasFocus() and not rolls.next_die:
            self.lost.setFocus()
        self._roll.setEnabled(bool(rolls.next_die))
        self._working.setText(test.working or self._figure.traits.test)
        captured = scar and scar.scar and scar.scar.capture
        outcome, role = ("Captured", "bad") if captured else _OUTCOMES[test.fate]
        self.fate.setText("" if self.key >= FIRST_HIRED else outcome)
        set_role(self.fate, role)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A digit enters the next die. R rolls, and Backspace takes back."""
        typed = event.text().lower()
        if event.isAutoRepeat() or self.loss is None:
            super().keyPressEvent(event)
        elif typed.isdecimal():
            self._enter_face(int(typed))
        elif event.key() == Qt.Key.Key_Backspace:
            self._take_back()
        elif typed == "r":
            self.roll()
        else:
            super().keyPressEvent(event)

    def _tick(self, lost: bool) -> None:
        self._controller.set_loss(self._side, self.key, Loss(figure=self.key) if lost else None)

    def _tend(self, tended: bool) -> None:
        self._set(medic=ANY_MEDIC if tended else 0)

    def _click_die(self, number: int, face: int) -> None:
        """Choose a face of a survival die. A click on the chosen one takes it back."""
        assert self.loss is not None
        self.lost.setFocus()  # So that keys go on from here.
        dice = self.loss.dice
        chosen = () if dice[number : number + 1] == (face,) else (face,)
        self._controller.enter_dice(self._side, self.loss, dice[:number] + chosen)

    def _enter_face(self, face: int) -> None:
        assert self.loss is not None
        self.lost.setFocus()
        self._controller.enter_face(self._side, self.loss, face)

    def _take_back(self) -> None:
        assert self.loss is not None
        self.lost.setFocus()
        self._controller.take_back_die(self._side, self.loss)

    def _set(self, **changes: Any) -> None:
        assert self.loss is not None
        self._controller.set_loss(self._side, self.key, replace(self.loss, **changes))
