"""What stands beside the board while there is no order to give."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from crusade_manager.battle.picture import Piece
from crusade_manager.battle.table import Line
from crusade_manager.ui.battles.forces import PieceCard
from crusade_manager.ui.battles.log import LogView
from crusade_manager.ui.widgets.controls import Command, button
from crusade_manager.ui.widgets.dice import QuestionBox
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.messages import IconLabel
from crusade_manager.ui.widgets.text import label, menu_text


class MessagePanel(QWidget):
    """An icon, a title, some advice and, optionally, one thing to do. `foot` stands below."""

    def __init__(self, icon_name: str, on_click: Command, *foot: QWidget) -> None:
        super().__init__()
        self.title, self.advice = label(role="title", wrap=True), label(role="quiet", wrap=True)
        for text in (self.title, self.advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.button = button("", on_click, primary=True)
        self.button.setAutoDefault(True)
        picture = row(None, IconLabel(icon_name, "faint", 56), None)
        parts = (picture, self.title, self.advice, row(None, self.button, None))
        self.setLayout(column(None, *parts, None, row(None, *foot, None), gap=12))
        self.setFocusProxy(self.button)

    def show_message(self, title: str, advice: str, verb: str = "") -> None:
        self.title.setText(title)
        self.advice.setText(advice)
        self.button.setText(menu_text(verb))
        self.button.setAccessibleDescription(f"{title}. {advice}")
        self.button.setVisible(bool(verb))


class AskingPanel(QWidget):
    """A roll to make or an option to choose, above what led to it."""

    def __init__(self) -> None:
        super().__init__()
        self.box = QuestionBox()
        self.story = LogView("This step", 15, 30)
        self.setLayout(column(self.box, (self.story, 1)))
        self.setFocusProxy(self.box)


class WatchPanel(QWidget):
    """One step of the replay, in large type."""

    def __init__(self, to_end: Command, branch: Command) -> None:
        super().__init__()
        self.story = LogView("This step", 15, 30)
        self.card = PieceCard()
        self.onward = button("", to_end, "skip-forward", primary=True)
        self.onward.setAutoDefault(True)
        self.branch = button("Play on from here…", branch, "source-branch")
        self.setLayout(column((self.story, 1), self.card, self.branch, self.onward))
        self.setFocusProxy(self.onward)

    def show_step(self, story: Sequence[Line], piece: Piece | None, onward: str) -> None:
        self.story.show_entries(story)
        self.card.show_piece(piece)
        self.onward.setText(onward)
