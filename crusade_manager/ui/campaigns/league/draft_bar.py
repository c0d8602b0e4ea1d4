"""A side's unconfirmed changes: the bar that confirms them, and the warning that they wait."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.roster_editor import (
    RosterEditor,
    draft_warning,
    with_drafts,
)
from crusade_manager.ui.widgets.cell_table import CellTable
from crusade_manager.ui.widgets.controls import TextBox, button
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.layouts import column, frame, row, scrolling
from crusade_manager.ui.widgets.messages import IconLabel, Notice
from crusade_manager.ui.widgets.text import ElidedLabel, label, set_role, show_or_hide, tooltip

_MOST_LINES = 10
_GEAR_COSTS = (
    "Gear costs what it adds to the figure's price. That is less than its listed price where it "
    "takes the place of something that every figure pays for, as armour does of clothing."
)


class DraftBar(QFrame):
    """What a draft does and costs, with Confirm and Discard. It is hidden while there is none."""

    acted = Signal()
    """The draft has been confirmed, discarded or given a reason."""

    def __init__(self, guard: Callable[[], AbstractContextManager[object]]) -> None:
        """`guard` shows a refusal, as a shell's or a dialog's does."""
        super().__init__()
        self.setProperty("role", "notice")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._guard = guard
        self._editor: RosterEditor
        self.title, self.cost = ElidedLabel(), label("", "strong")
        self.cost.setToolTip(tooltip(_GEAR_COSTS))
        self.details = button("Line by line…", icon_name="format-list-bulleted")
        self.left_out = label("", "warn", wrap=True)
        self.objection = label("", "bad", wrap=True)
        self.reason = TextBox("Organiser's reason", "Organiser's reason, to waive the limits")
        self.reason.textEdited.connect(self._give_reason)
        self._waiver = frame(row((self.objection, 2), (self.reason, 1)))
        self.confirm = button("Confirm", lambda: self._run(RosterEditor.confirm), "check", True)
        discard = button("Discard", lambda: self._run(RosterEditor.discard))
        summary = (IconLabel("pencil-outline", "warn"), (self.title, 1), self.cost)
        foot = row(*summary, self.details, discard, self.confirm)
        self.setLayout(column(self.left_out, self._waiver, foot, gap=5, margin=6))
        self.hide()

    def show_draft(self, editor: RosterEditor) -> None:
        self._editor = editor
        self.setVisible(editor.has_draft)
        self.title.setText(f"Not confirmed: {editor.title}" if editor.change else editor.title)
        self.cost.setText(editor.cost_in_words if editor.change else "")
        show_or_hide(self.left_out, " ".join(editor.left_out))
        self.objection.setText(editor.objection)
        set_role(self.objection, "quiet" if editor.can_confirm else "bad")
        self.reason.show_text(editor.reason)
        self.reason.setVisible(editor.may_waive)
        self._waiver.setVisible(bool(editor.objection or editor.reason))
        self.confirm.setEnabled(editor.can_confirm)

    def _give_reason(self, reason: str) -> None:
        self._run(lambda editor: editor.give_reason(reason))

    def _run(self, command: Callable[[RosterEditor], None]) -> None:
        with self._guard():
            command(self._editor)
        self.acted.emit()


class UnconfirmedNotice(Notice):
    """Warns that sides have drafts, or those of an open result, and offers to review them."""

    def __init__(self, league: LeagueController) -> None:
        super().__init__(button("Review the changes…", self._review))
        self._league = league

    def refresh(self, wanted: bool) -> None:
        """Warn of the drafts as they are now or, if that is not `wanted`, hide."""
        self.show_text(draft_warning(self._league, self._sides()) if wanted else "")

    def _sides(self) -> list[int] | None:
        result = self._league.post_game
        return [side.side for side in result.game.sides] if result else None

    def _review(self) -> None:
        ReviewDialog(self.window(), self._league, self._sides()).open()


class ReviewDialog(CommandDialog):
    """Some sides' drafts line by line, to confirm or discard. It closes when none is left."""

    def __init__(self, parent: QWidget, league: LeagueController, among: list[int] | None) -> None:
        super().__init__(parent, "Changes that are not confirmed", "")
        self._league = league
        self.bars: dict[int, DraftBar] = {}
        self.lines: dict[int, CellTable] = {}
        parts: list[QWidget] = []
        for editor in with_drafts(league, among):
            bar = self.bars[editor.side.id] = DraftBar(self.guard)
            bar.details.hide()
            bar.acted.connect(self._refresh)
            name = editor.side.name
            lines = self.lines[editor.side.id] = CellTable(name, (name, "Cost"), texts=[0])
            lines.show_rows(editor.lines)
            lines.fit_rows(_MOST_LINES)
            parts += (lines, bar)
        self.confirm.hide()
        self.confirm.setEnabled(False)
        self.cancel.setText("Close")
        self.set_body((scrolling(column(*parts, None)), 1), label(_GEAR_COSTS, "quiet", wrap=True))
        self.resize(900, 540)
        self._refresh()

    def _refresh(self) -> None:
        editors = {editor.side.id: editor for editor in with_drafts(self._league, self.bars)}
        for side, bar in self.bars.items():
            if side in editors:
                bar.show_draft(editors[side])
            else:
                bar.hide()
                self.lines[side].hide()
        if not editors:
            self.reject()
