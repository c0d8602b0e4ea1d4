"""The attack's dice, rolled by the app or entered, and the log of those before it."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QWidget

from crusade_manager.app.resolver.controller import ResolverController
from crusade_manager.app.resolver.log import LoggedAttack
from crusade_manager.core.situations import Resolution
from crusade_manager.ui.widgets.controls import button, shortcut, tool_button
from crusade_manager.ui.widgets.dice import QuestionBox, step_views
from crusade_manager.ui.widgets.keys import key_name
from crusade_manager.ui.widgets.layouts import clear, column, frame, row, scrolling
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import announce, label, tooltip

_HINT = (
    "Rolling real dice? Click each face, or press the key under it. {back} takes one back, and"
    " {enter} brings the keys here from the form."
)


class DicePane(QFrame):
    """Asks for each die and shows the result.

    The question keeps its place at the top, so that the mouse need not follow it.
    """

    def __init__(self, controller: ResolverController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._shown: Resolution | None = None
        self.roll = button("Roll it all", controller.roll_all, "dice-multiple", True, repeats=True)
        rolls = f"The app rolls every die and asks only for choices ({key_name('Ctrl+R')})"
        self.roll.setToolTip(tooltip(rolls))
        self.box = QuestionBox()
        self.box.answered.connect(controller.answer)
        self.box.roll_wanted.connect(controller.roll_next)
        self.box.undo_wanted.connect(controller.undo_answer)
        self.sentence = label("", "heading", wrap=True)
        self._next = button("Enter new dice", controller.clear_dice)
        self._next.setAutoDefault(True)
        shortcut(self._next, "Backspace", controller.undo_answer)
        self._result = frame(column(self.sentence, row(self._next, None), margin=10), "tile")
        self._hint = label("", "quiet", wrap=True)
        self._steps = column()
        self.steps = frame(self._steps)
        body = column(self.box, self._result, self.steps, self._hint, None)
        head = row(label("DICE", "caption"), None, self.roll)
        self.setLayout(column(head, (scrolling(body), 1), gap=6, margin=12))

    def take_keys(self) -> None:
        (self.box if self.box.question else self._next).setFocus()

    def show_resolution(self, played: Resolution | None) -> None:
        if played == self._shown and played:
            return
        self._shown = played
        had_keys = self.box.hasFocus() or self._next.hasFocus()
        over = bool(played and played.outcome)
        self.box.show_question(played.question if played else None)
        self.box.setVisible(bool(self.box.question))
        self.sentence.setText(played.sentence if played else "")
        self._result.setVisible(over)
        self._next.setVisible(bool(played and played.answers))
        self.roll.setEnabled(bool(played and (played.question or played.answers)))
        self.roll.setText("Roll again" if over else "Roll it all")
        clear(self._steps)
        self._steps.addWidget(step_views(played.steps if played else ()))
        hint = _HINT.format(back=key_name("Backspace"), enter=key_name("Ctrl+T"))
        self._hint.setText(hint if played else "Put the form right, then roll.")
        self._hint.setVisible(not played or not (played.answers or over))
        if had_keys:
            self.take_keys()
        if over:
            announce(self, self.sentence.text())


class LogPane(QFrame):
    """Lists the attacks that have been resolved, to copy or clear."""

    def __init__(self, controller: ResolverController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._log: tuple[LoggedAttack, ...] = ()
        self.list = RowList("Log", empty="Each result is kept here.")
        self._tools: tuple[QWidget, ...] = (
            tool_button("content-copy", "Copy the log", self._copy),
            tool_button("delete-outline", "Clear the log", controller.clear_log),
        )
        head = row(label("LOG", "caption"), None, *self._tools, gap=0)
        head.setContentsMargins(6, 0, 0, 0)
        self.setLayout(column(head, (self.list, 1), gap=0, margin=6))

    def show_log(self, log: tuple[LoggedAttack, ...]) -> None:
        self._log = log
        self.list.show_rows(
            Row(len(log) - number, entry.sentence, entry.title, tip=str(entry))
            for number, entry in enumerate(log)
        )
        for tool in self._tools:
            tool.setEnabled(bool(log))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText("\n\n".join(map(str, reversed(self._log))))
