"""The post-game page's right-hand card: what the game would change, and the button to record it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from crusade_manager.app.campaigns.league.advance_queues import AfterGame, Subject
from crusade_manager.app.campaigns.league.consequences import consequences
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.post_game import PostGameController
from crusade_manager.app.campaigns.league.rewards import EarnedAdvance
from crusade_manager.ui.campaigns.league.advance import AdvanceDialog
from crusade_manager.ui.campaigns.league.dialogs import show_changes
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import NotesBox, Picker, button
from crusade_manager.ui.widgets.layouts import Part, column, frame, refill, row, scrolling
from crusade_manager.ui.widgets.text import ElidedLabel, label, show_or_hide

_MOST_TILES = 3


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
        show_or_hide(self.problem, found.problem or found.doubt)
        show_or_hide(self.debts, "\n".join(found.debts))
        self._roll.setVisible(found.needs_dice)
        self.record.setEnabled(not found.problem)
        self._advance_buttons = {}
        tiles = self._advance_tiles(found.advances)
        hint = [label("Advances, to take now or later", "strong")] if tiles else []
        refill(self._advances, *hint, *tiles)
        self.changes = found.changes
        if found.problem:
            refill(self._changes)
        else:
            show_changes(self._changes, found.changes)

    def _advance_tiles(self, earned: Sequence[EarnedAdvance]) -> list[QFrame]:
        """A tile for each of a few advances, or one for them all."""
        advances = [*map(AfterGame(self._controller).queued, earned)]
        if len(advances) > _MOST_TILES:
            kept = sum(bool(each.kept) for each in advances)
            take = button("Take them…", partial(self._take_advance, None))
            self._advance_buttons[None] = take
            return [_tile(f"{len(advances)} advances", f"{kept or 'None'} taken", take)]
        tiles = []
        for advance in advances:
            verb = "Change…" if advance.kept else "Choose…" if advance.rolled else "Roll…"
            take = button(verb, partial(self._take_advance, advance.subject))
            take.setAccessibleName(f"Advance for {advance.figure.name}: {verb}")
            self._advance_buttons[advance.subject] = take
            tiles.append(_tile(advance.figure.name, advance.state or advance.side_name, take))
        return tiles

    def _take_advance(self, subject: Subject | None) -> None:
        with self._shell.guard():
            queue = AfterGame(self._controller, subject[:2] if subject else None)
            dialog = AdvanceDialog(self, self._league, queue, subject)
            dialog.finished.connect(
                lambda: self._advance_buttons.get(subject, self.record).setFocus()
            )
            dialog.open()

    def _roll_the_rest(self) -> None:
        self._controller.roll_the_rest()
        self.record.setFocus()


def _tile(title: str, state: str, take: QPushButton) -> QFrame:
    words = column(ElidedLabel(title), ElidedLabel(state, "quiet"), gap=0)
    return frame(row((words, 1), take, margin=5), "tile")
