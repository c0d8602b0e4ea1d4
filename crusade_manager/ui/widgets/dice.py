"""Dice drawn as dice, the steps of a rule, and the box that asks for its next roll or choice."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QAbstractButton, QFrame, QLabel, QWidget

from crusade_manager.core.dice import (
    Answer,
    Chances,
    Choice,
    Die,
    Pool,
    Question,
    Roll,
    Rolled,
    Step,
)
from crusade_manager.core.situations import percent
from crusade_manager.ui.repeats import DoublePress
from crusade_manager.ui.theme import colour, font
from crusade_manager.ui.widgets.controls import button, window_shortcut
from crusade_manager.ui.widgets.layouts import FlowLayout, clear, column, frame, row
from crusade_manager.ui.widgets.text import announce, label, tooltip

_KEYS = "1234567890-="
"""The keyboard's top row answers 1 to 12."""
_UNDO = "Backspace"
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""The places of a face's pips, on a grid of three by three."""
_IVORY, _INK, _RED, _RIM = (QColor(c) for c in ("#fdfcf7", "#1d2129", "#b3261e", "#767b86"))


def paint_die(painter: QPainter, rect: QRectF, die: Die, face: int | None) -> None:
    """Draw a die. One with no `face` yet is a dashed outline, and a red one has cut corners."""
    red, numbered = die.colour == "red", die.name[1:].isdigit()
    rect = rect.adjusted(1, 1, -1, -1)
    size = rect.height()
    ink = colour("quiet") if face is None else _IVORY if red else _INK
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(_RIM, 1.2, Qt.PenStyle.DashLine if face is None else Qt.PenStyle.SolidLine))
    painter.setBrush(colour("surface") if face is None else _RED if red else _IVORY)
    if red:
        painter.drawPolygon(_polygon(rect.center(), size * 0.54, 8, pi / 8))
    elif numbered and len(die.faces) > 6:
        painter.drawPolygon(_polygon(rect.center(), size * 0.52, 10, 0))
        painter.setPen(QPen(QColor(118, 123, 134, 90), 1))
        painter.drawPolygon(_polygon(rect.center(), size * 0.43, 5, 0))
    else:
        painter.drawRoundedRect(rect, size / 6, size / 6)
    if face in _PIPS and die.name == "D6":
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        for place in map(int, _PIPS[face]):
            offset = QPointF(place % 3 - 1, place // 3 - 1) * size * 0.25
            painter.drawEllipse(rect.center() + offset, size * 0.09, size * 0.09)
    else:
        unrolled = "?" if numbered or die.labels else die.colour[0].upper()
        painter.setPen(ink)
        painter.setFont(font() if die.labels else font(round(size * 0.46), QFont.Weight.Bold))
        text = unrolled if face is None else die.label(face)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def _polygon(centre: QPointF, radius: float, corners: int, turn: float) -> QPolygonF:
    angles = (turn + 2 * pi * n / corners for n in range(corners))
    return QPolygonF([centre + QPointF(sin(a), -cos(a)) * radius for a in angles])


def _die_size(die: Die, face: int | None, height: int) -> QSize:
    text = die.label(face) if die.labels and face is not None else ""
    return QSize(max(height, QFontMetrics(font()).horizontalAdvance(text) + 20), height)


class DieView(QLabel):
    """One die, drawn with its face."""

    def __init__(self, die: Die, face: int | None, size: int = 26) -> None:
        super().__init__()
        self.die, self.face = die, face
        told = f"{die.name}: {'not rolled yet' if face is None else die.label(face)}"
        self.setAccessibleName(told)
        self.setToolTip(tooltip(told))
        self.setFixedSize(_die_size(die, face, size))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_die(painter, QRectF(self.rect()), self.die, self.face)


def dice_row(pool: Pool, faces: Sequence[int]) -> QWidget:
    """The dice in a wrapping row. Those beyond `faces` are yet to be rolled."""
    flow = FlowLayout(4)
    for number, die in enumerate(pool):
        flow.addWidget(DieView(die, faces[number] if number < len(faces) else None, 26))
    return frame(flow)


def step_views(steps: Iterable[Step]) -> QWidget:
    """What happened, a line for each step, with its dice."""
    lines = column(gap=4)
    for step in steps:
        if isinstance(step, Rolled):
            purpose = label(step.purpose, "strong", wrap=True)
            lines.addLayout(row((purpose, 1), (dice_row(step.pool, step.faces), 1)))
        else:
            lines.addWidget(label(str(step), "quiet", wrap=True))
    return frame(lines)


class _FaceButton(QAbstractButton):
    """A face to click, over its key."""

    def __init__(self, die: Die, face: int, key: str, on_click: Callable[[], None]) -> None:
        super().__init__()
        self._die, self._face, self._key = die, face, key
        self.setAccessibleName(f"Rolled {die.label(face)}")
        self.setAccessibleDescription(key and f"Key {key}")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if key else Qt.FocusPolicy.TabFocus)
        self.setFixedSize(_die_size(die, face, 36) + QSize(6, 19))
        self.setProperty("repeats", True)
        self.clicked.connect(lambda: on_click())

    def sizeHint(self) -> QSize:
        return self.size()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.underMouse() or self.hasFocus():
                painter.fillRect(self.rect(), colour("tint"))
            paint_die(painter, QRectF(3, 3, self.width() - 6, 36), self._die, self._face)
            painter.setPen(colour("quiet"))
            painter.setFont(font(11))
            painter.drawText(0, 40, self.width(), 14, Qt.AlignmentFlag.AlignCenter, self._key)


def _odds_text(chances: Chances) -> str:
    """What an option leads to, a line for each thing that may happen."""
    lines = (f"{percent(chance)}  {what}" for what, chance in chances)
    return "\n".join(lines) or "Nobody is harmed by it."


class QuestionBox(QFrame):
    """Asks for a roll a die at a time, or for a choice: one click or one key each.

    Its owner runs the rule again with each answer, and shows it the next question. Its keys work
    wherever in the window the focus is.
    """

    answered = Signal(object)
    """One die's face, or an option's key."""
    roll_wanted = Signal()
    """Roll for me: the owner rolls the question's `waiting` dice."""
    undo_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._shortcuts = {
            key: window_shortcut(self, key, partial(self._press, key)) for key in f"{_KEYS}r"
        }
        self._shortcuts[_UNDO] = window_shortcut(self, _UNDO, self.undo_wanted.emit)
        self._presses, self._rolled = DoublePress(), False
        self.question: Question | None = None
        self._answers: dict[str, Answer] = {}
        self._body = column(gap=6, margin=10)
        self.setLayout(self._body)
        self.setProperty("role", "tile")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_question(self, question: Question | None) -> None:
        """Ask a question. With None the box is empty and takes no answers."""
        if self.isAncestorOf(self.window().focusWidget() or self):
            self.setFocus()
        self.question, self._answers = question, {}
        clear(self._body)
        self.setAccessibleName(str(question or "No question"))
        if isinstance(question, Roll):
            self._ask_roll(question)
        elif isinstance(question, Choice):
            self._ask_choice(question)
        for key, shortcut in self._shortcuts.items():
            shortcut.setEnabled(self._takes(key) or (key == _UNDO and question is not None))
        if question and self.hasFocus():
            announce(self, str(question))

    def _takes(self, key: str) -> bool:
        return key in self._answers or (key == "r" and isinstance(self.question, Roll))

    def _press(self, key: str) -> None:
        """Take a key. Pressed twice, it may enter two dice, but never answers a choice as well."""
        rolled, self._rolled = self._rolled, isinstance(self.question, Roll)
        if self._presses.is_second(key) and not (rolled and self._rolled):
            return
        if key == "r":
            self.roll_wanted.emit()
        else:
            self._answer(self._answers[key])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = event.text().lower().replace("+", "=")
        if self._takes(typed):
            if not event.isAutoRepeat():
                self._press(typed)
        elif event.key() == Qt.Key.Key_Backspace:
            self.undo_wanted.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(colour("accent"), 1.5))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)

    def _ask_roll(self, roll: Roll) -> None:
        die = roll.waiting[0]
        for_me = button(
            "Draw for me" if die.labels else "Roll for me", self.roll_wanted.emit, repeats=True
        )
        for_me.setToolTip(tooltip("The app rolls what is left of this roll (R)"))
        title = label(roll.purpose if die.labels else str(roll), "strong", wrap=True)
        self._body.addLayout(row((title, 1), for_me))
        faces = FlowLayout(0)
        for face in die.values:
            key = str(face) if 0 <= face < 10 else "" if 0 in die.faces else _KEYS[face - 1 : face]
            faces.addWidget(_FaceButton(die, face, self._keyed(key, face), self._giving(face)))
        # The faces come first, so that they stay under the pointer from one roll to the next.
        self._body.addWidget(frame(faces))
        if len(roll.pool) > 1:
            self._body.addWidget(dice_row(roll.pool, roll.given))
            which = f"Die {len(roll.given) + 1} of {len(roll.pool)} ({die.name})"
            self._body.addWidget(label(f"{which}. Counts: {roll.reads}.", "quiet", wrap=True))

    def _ask_choice(self, choice: Choice) -> None:
        self._body.addWidget(label(choice.prompt, "strong", wrap=True))
        options = column(gap=3) if choice.odds else FlowLayout()
        for number, option in enumerate(choice.options):
            key = self._keyed(_KEYS[number : number + 1], option.key)
            usual = option.key == choice.policy
            text = f"{option.label}  [{key}]" if key else option.label
            pick = button(text, self._giving(option.key), "star" if usual else "", usual)
            pick.setAccessibleName(option.label)
            pick.setToolTip(tooltip("The odds assume this choice." if usual else ""))
            options.addWidget(pick)
            if choice.odds:
                told = _odds_text(choice.odds[number])
                pick.setAccessibleDescription(told)
                options.addWidget(label(told, "quiet", wrap=True))
        self._body.addWidget(frame(options))

    def _keyed(self, key: str, answer: Answer) -> str:
        if key:
            self._answers[key] = answer
        return key

    def _giving(self, answer: Answer) -> Callable[[], None]:
        return partial(self._answer, answer)

    def _answer(self, answer: Answer) -> None:
        self.setFocus()
        self.answered.emit(answer)
