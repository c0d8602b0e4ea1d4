"""The tab on which the strategic turn is played."""

from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from crusade_manager.games.asc.assault import guidance, wording
from crusade_manager.games.asc.assault.moves import Move, MoveKind
from crusade_manager.games.asc.assault.state import Stage, next_stage
from crusade_manager.games.asc.assault.view import View
from crusade_manager.games.asc.entries import SIDE_NAMES
from crusade_manager.ui.board.paints import ink, pen, write
from crusade_manager.ui.campaigns.assault.board import Boards
from crusade_manager.ui.campaigns.assault.dialogs import ask_card, ask_questions
from crusade_manager.ui.campaigns.assault.news_panel import NewsPanel
from crusade_manager.ui.campaigns.assault.tab import LatestLog, Tab
from crusade_manager.ui.theme import colour
from crusade_manager.ui.widgets.controls import Command, button
from crusade_manager.ui.widgets.keys import CONFIRM_KEYS, key_name
from crusade_manager.ui.widgets.layouts import card, row, stack
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label, menu_text, tooltip

_ONWARD: tuple[MoveKind, ...] = ("end", "draw", "reinforce", "fight")
_ICONS: dict[MoveKind, str] = {
    "free": "lock-open-outline", "medics": "medical-bag", "restore": "account-multiple-plus",
    "explore": "cards-outline", "clear": "wall", "switch": "pipe", "activate": "diamond-stone",
    "take": "diamond-stone", "avoid": "eye-outline", "hold": "shield-outline",
    "bypass": "debug-step-over", "attack": "sword-cross", "teleport-in": "flash",
}  # fmt: skip


class StepTrack(QLabel):
    """The five steps of the turn. It is a label, so that a screen reader reads its text."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(28)
        self._step = 0
        names = (f"{n}. {wording.STAGE_NAMES[s]}" for n, s in enumerate(wording.STEPS, 1))
        self.setToolTip(tooltip("\n".join(names)))

    def show_stage(self, stage: Stage | None) -> None:
        self._step = wording.STEPS.index(stage) + 1 if stage in wording.STEPS else 0
        self.setText(f"Step {self._step} of {len(wording.STEPS)}")
        self.setVisible(bool(self._step))

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = (self.width() - 28) / (len(wording.STEPS) - 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for step in reversed(range(1, len(wording.STEPS) + 1)):
                at, now = QPointF(14 + (step - 1) * pitch, 14), step == self._step
                line = pen(colour("accent" if step <= self._step else "line"), 2)
                painter.setPen(line)
                painter.drawLine(at, QPointF(max(14, at.x() - pitch), 14))
                radius = 12 if now else 9
                fill = colour("accent" if now else "surface")
                ink(painter, fill, line).drawEllipse(at, radius, radius)
                write(painter, at, str(step), radius + 1, colour("on_accent" if now else "quiet"))


class BoardsTab(Tab):
    """The two boards, and beside them whose move it is and what they can do.

    One button takes the usual next step.
    """

    def build(self) -> None:
        self.boards = Boards(self.controller.view)
        self.boards.moved.connect(self._choose)
        self.boards.refused.connect(lambda why: self.shell.toast.say(why, problem=True))
        self._command: Command = lambda: None
        self.when, self.track = label(role="caption"), StepTrack()
        self.title, self.advice = label(role="title", wrap=True), label(role="quiet", wrap=True)
        self.moves = RowList("What you can do", one_click=True)
        self.moves.triggered.connect(self._choose)
        self.onward = button("", lambda: self._command(), primary=True)
        self.onward.setAutoDefault(True)
        self.onward.setToolTip(tooltip(key_name(CONFIRM_KEYS)))
        self.then = label(role="quiet")
        self.then.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.latest = LatestLog()
        self.other_line, self.panel = Notice(), NewsPanel(self)
        self._shown = stack(self.boards, self.panel)
        parts = (self.when, self.track, self.title, self.advice, self.other_line, self.moves)
        pane = card(*parts, (self.latest, 1), self.onward, self.then, gap=6)
        pane.setFixedWidth(340)
        self.setLayout(row((self._shown, 1), pane))
        self.setFocusProxy(self.boards)

    def proceed(self) -> None:
        self.onward.click()

    def show_view(self, view: View) -> None:
        state, stage = view.assault, view.assault.clock.stage
        self.boards.show_view(view)
        self.panel.show_news(self.controller.news())
        shown = self.panel if self.panel.news else self.boards
        self._shown.setCurrentWidget(shown)
        self.setFocusProxy(shown)
        self.other_line.show_text(guidance.other_line_advice(view))
        acting = f" · {SIDE_NAMES[view.to_act]}" if view.to_act else ""
        self.when.setText(f"{wording.turn_name(state.clock.turn)}{acting}".upper())
        self.track.show_stage(None if view.verdict else stage)
        self.title.setText(wording.STAGE_NAMES[stage])
        self.latest.show_notes(state.log)
        offered = (move for move in view.moves if not move.box and move.kind not in _ONWARD)
        # An artifact has a row for each model, and these must not hide the other lines' cards.
        ordered = sorted(offered, key=lambda move: move.kind in ("take", "activate"))
        self.moves.show_rows(_row(view, move) for move in ordered)
        self.moves.setFixedHeight(min(self.moves.content_height(), 46 * 5) + 2)
        used_up = self.moves.hasFocus() and not self.moves.rows
        self.moves.setVisible(bool(self.moves.rows))
        self.then.setText(f"Then: {wording.STAGE_NAMES[next_stage(stage)]}")
        self.then.setVisible(not view.verdict)
        self._offer_next_step(view)
        if used_up:
            self.onward.setFocus()

    def _offer_next_step(self, view: View) -> None:
        controller, auto_player = self.controller, self.controller.auto_player
        if view.verdict:
            self.title.setText(wording.victory(view.assault, view.verdict))
            self._offer(view.verdict.reason, "Print the report", self.print_out)
        elif view.to_act is None or view.to_act in controller.seating.bots:
            if auto_player.running:
                self._offer("The bot is playing.", "Pause", auto_player.pause)
            else:
                self._offer("It is the bot's move.", "Let the bot play", auto_player.resume)
        elif view.to_act != view.side:
            who = f"the {SIDE_NAMES[view.to_act]}"
            self._offer(f"It is {who}' move.", f"Hand over to {who}", controller.hand_over)
        else:
            forced = view.moves[0] if len(view.moves) == 1 else None
            onward = next((move for move in view.moves if move.kind in _ONWARD), forced)
            text = guidance.offer(view.assault, onward)[0] if onward else ""
            self._offer(guidance.advice(view), text, partial(self._choose, onward or Move("end")))

    def _offer(self, advice: str, text: str, command: Command) -> None:
        """Set the advice and the button, which stays put when idle so as to keep the keys."""
        self.advice.setText(advice)
        self.onward.setText(menu_text(text or "Choose from the list above"))
        if not text and self.onward.hasFocus():
            self.moves.setFocus()
        self.onward.setEnabled(bool(text))
        self._command = command

    def _choose(self, move: Move) -> None:
        if move.kind == "explore" and self.controller.seating.real_cards:
            ask_card(self, self.controller.view, move.line, partial(self._make, move))
        else:
            with self.shell.guard():
                self._make(move)

    def _make(self, move: Move, card: str = "") -> None:
        ask_questions(self, self.controller.make_move(move, card))


def _row(view: View, move: Move) -> Row:
    title, detail = guidance.offer(view.assault, move)
    return Row(move, title, detail, icon=_ICONS.get(move.kind, "alert-outline"), tone="accent")
