"""What stands beside the board while there is no order to give."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from crusade_manager.app.battles import report, store
from crusade_manager.app.battles.controller import BattleController
from crusade_manager.battle.picture import Piece
from crusade_manager.battle.setup import Result, Setup
from crusade_manager.battle.table import LogLine
from crusade_manager.core.words import counted
from crusade_manager.ui.battles.forces import PieceCard
from crusade_manager.ui.battles.log import LogView
from crusade_manager.ui.miniatures.thumbnails import Thumbnails
from crusade_manager.ui.widgets.controls import Command, button
from crusade_manager.ui.widgets.dice import QuestionBox
from crusade_manager.ui.widgets.layouts import column, row, scrolling
from crusade_manager.ui.widgets.messages import IconLabel
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import label, menu_text, show_or_hide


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
        self.setLayout(column((scrolling(column(self.box, None)), 5), (self.story, 2)))
        self.setFocusProxy(self.box)


class WatchPanel(QWidget):
    """One step of the replay, in large type."""

    def __init__(self, to_end: Command, branch: Command, photos: Thumbnails) -> None:
        super().__init__()
        self.story = LogView("This step", 15, 30)
        self.card = PieceCard(photos)
        self.onward = button("", to_end, "skip-forward", primary=True)
        self.onward.setAutoDefault(True)
        self.branch = button("Play on from here…", branch, "source-branch")
        self.setLayout(column((self.story, 1), self.card, self.branch, self.onward))
        self.setFocusProxy(self.onward)

    def show_step(self, story: Sequence[LogLine], piece: Piece | None, onward: str) -> None:
        self.story.show_entries(story)
        self.card.show_piece(piece)
        self.onward.setText(onward)


class ResultPane(QWidget):
    """Who won and each figure's fate, with the ways on: the campaign, the replay, a rematch."""

    def __init__(
        self,
        controller: BattleController,
        to_campaign: Command,
        watch: Command | None,
        again: Command,
        casualties: Command,
    ) -> None:
        super().__init__()
        self._controller = controller
        self._icon = IconLabel("trophy", "brass", 34)
        self.outcome, self.reason = label(role="heading", wrap=True), label(wrap=True)
        self.fates = RowList("What became of each figure")
        self.note = label(role="quiet", wrap=True)
        self.campaign = button("", to_campaign, "flag-variant-outline", primary=True)
        self.again = button("Rematch…", again, "replay")
        watching = [(button("Watch it", watch, "play"), 1)] if watch else []
        more = row(*watching, (self.again, 1))
        top = row(self._icon, (self.outcome, 1))
        fallen = button("Casualties by turn…", casualties, "map-marker-multiple-outline")
        self.setLayout(
            column(top, self.reason, (self.fates, 1), self.note, self.campaign, fallen, more)
        )

    def show_result(self, result: Result) -> None:
        controller, setup = self._controller, self._controller.battle.setup
        campaign, recorded = controller.campaign, controller.recorded
        self._icon.show_icon("scale-balance" if result.winner is None else "trophy", "brass")
        self.outcome.setText(store.outcome(setup, result))
        turns = counted(result.turns, "turn")
        took = "" if turns in result.reason else f"It took {turns}."
        self.reason.setText(f"{result.reason} {took}".strip())
        self.fates.show_rows(_rows(setup, result))
        self.again.setVisible(controller.can_branch)
        note = "{} has recorded this result." if recorded else "A battle of {}."
        origin = controller.battle.summary.origin
        if recorded and origin and origin.holds_marks:
            note = "{} has copied these marks. Any correction that is made there is not shown here."
        show_or_hide(self.note, note.format(campaign.name) if campaign else "")
        self.campaign.setText("Back to the campaign" if recorded else "Record it in the campaign")
        self.campaign.setVisible(bool(campaign))


def _rows(setup: Setup, result: Result) -> Iterator[Row]:
    for side, name in enumerate(each.name for each in setup.sides):
        vp = f"{result.vp[side]} VP" if side < len(result.vp) else ""
        yield heading(name, vp)
        for number, fate in enumerate(result.fates):
            if fate.side == side:
                yield Row(
                    number,
                    fate.name,
                    report.fate_text(result, fate) if fate.lost or fate.tags else "",
                    counted(fate.kills, "kill") if fate.kills else "",
                    icon="skull" if fate.lost else "account",
                    tone="bad" if fate.lost else "good",
                )
