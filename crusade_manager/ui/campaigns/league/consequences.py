"""The post-game page's right-hand card: what the game would change, and the button to record it."""

from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from crusade_manager.app.campaigns.league.consequences import consequences
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.drafts import AdvanceDraft
from crusade_manager.app.campaigns.league.post_game import PostGameController
from crusade_manager.app.campaigns.league.rewards import EarnedAdvance
from crusade_manager.core.words import listed
from crusade_manager.ui.campaigns.league.advance import AdvanceDialog
from crusade_manager.ui.campaigns.league.dialogs import show_changes
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import NotesBox, Picker, button
from crusade_manager.ui.widgets.layouts import Part, column, frame, refill, row, scrolling
from crusade_manager.ui.widgets.text import ElidedLabel, label, show_or_hide


class ConsequencesCard(QFrame):
    """Who leads, which never scrolls away, over any debts, the advances and the changes."""

    def __init__(
        self, shell: Shell, league: LeagueController, controller: PostGameController
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setFixedWidth(290)
        self._shell, self._league, self._controller = shell, league, controller
        is_new = controller.correcting is None
        self.changes: dict[str, list[str]] = {}
        self.problem, self.debts = label("", "warn", wrap=True), label("", "bad", wrap=True)
        self._roll = button("Roll the rest", self._roll_the_rest, "dice-multiple-outline")
        self.leaders: dict[int, Picker] = {}
        self._leader_boxes = {side: self._leader_box(side) for side in controller.armies}
        self._advances, self._changes = column(gap=4), column(gap=4)
        self._advance_buttons: dict[object, QPushButton] = {}
        self.notes = NotesBox("Notes on the game", "How it went, for the chronicle")
        self.notes.setFixedHeight(60)
        self.notes.edited.connect(lambda notes: controller.write_notes(notes))
        verb = "Record the game" if is_new else "Correct the game"
        self.record = button(verb, shell.guarded(league.record_result), "check", primary=True)
        cancel = button("Cancel", shell.guarded(league.cancel_result))
        parts: tuple[Part, ...] = (
            label("Consequences" if is_new else "What changes", "heading"),
            self.problem,
            self._roll,
            *self._leader_boxes.values(),
            (scrolling(column(self.debts, self._advances, self._changes, None)), 1),
            self.notes,
            row(cancel, (self.record, 1)),
        )
        self.setLayout(column(*parts, margin=12))

    def _leader_box(self, side: int) -> QFrame:
        question = f"Who leads {self._controller.context.league.side(side).name}"
        picker = self.leaders[side] = Picker(question)
        picker.picked.connect(lambda key: self._controller.edit_side(side, deputy=key))
        return frame(column(ElidedLabel(f"{question} next?", "strong"), picker, gap=2))

    def refresh(self) -> None:
        controller, found = self._controller, consequences(self._controller)
        self.notes.show_text(controller.game.notes)
        for side_id, picker in self.leaders.items():
            side, able = controller.context.league.side(side_id), controller.deputies(side_id)
            leader = side.leader_among(able, controller.result(side_id).deputy)
            picker.show_choices(((figure.key, figure.name) for figure in able), leader)
            self._leader_boxes[side_id].setVisible(bool(able))
        show_or_hide(self.problem, found.problem)
        show_or_hide(self.debts, "\n".join(found.debts))
        self._roll.setVisible(found.needs_dice)
        self.record.setEnabled(not found.problem)
        self._advance_buttons = {}
        tiles = [self._advance_tile(advance) for advance in found.advances]
        hint = [label("Advances, to take now or later", "strong")] if tiles else []
        refill(self._advances, *hint, *tiles)
        self.changes = found.changes
        if found.problem:
            refill(self._changes)
        else:
            show_changes(self._changes, found.changes)

    def _advance_tile(self, advance: EarnedAdvance) -> QFrame:
        name, rolled = advance.figure.name, advance.entry.result
        verb, state = "Roll…", self._controller.context.league.side(advance.draft.side).name
        if advance.kept:
            verb, state = "Change…", advance.kept.name
        elif rolled:
            verb, state = "Choose…", listed((outcome.name for outcome in rolled.offered), "or")
        take = button(verb, partial(self._take_advance, advance.draft))
        take.setAccessibleName(f"Advance for {name}: {verb}")
        self._advance_buttons[advance.draft.subject] = take
        words = column(ElidedLabel(name), ElidedLabel(state, "quiet"), gap=0)
        return frame(row((words, 1), take, margin=5), "tile")

    def _take_advance(self, draft: AdvanceDraft) -> None:
        with self._shell.guard():
            dialog = AdvanceDialog(self, self._league, self._controller.take_advance(draft))
            dialog.finished.connect(
                lambda: self._advance_buttons.get(draft.subject, self.record).setFocus()
            )
            dialog.open()

    def _roll_the_rest(self) -> None:
        self._controller.roll_the_rest()
        self.record.setFocus()
