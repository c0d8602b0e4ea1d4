"""The board of a new battle: laid out from the seed, taken from the library, or edited."""

from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from crusade_manager.app.battles import boards, new_battle, store
from crusade_manager.battle.board import Board
from crusade_manager.battle.engine import BattleRules
from crusade_manager.battle.record import BLANK
from crusade_manager.battle.setup import Setup
from crusade_manager.core.grounds import GROUNDS, Ground
from crusade_manager.ui.background import Background
from crusade_manager.ui.board.view import BoardView
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import NumberBox, Picker, button, tool_button
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.text import label, tooltip


class BoardPicker(QWidget):
    """Chooses a new battle's board and seed, and shows the board that they give."""

    changed = Signal()
    refused = Signal(str)
    """The setup that it was to show cannot be fought."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._setup: Setup | None = None
        self._rules: BattleRules | None = None
        self._grid: bool | None = None
        self._edited: Board | None = None
        self.work = Background(self)
        self.work.refused.connect(self._refuse)
        self.source = Picker("Board")
        self.source.picked.connect(self.changed)
        self._grounds = Picker("Ground", [(key, kind.name) for key, kind in GROUNDS.items()])
        self._grounds.picked.connect(self.changed)
        self.seed_box = NumberBox("Seed", 0, store.SEEDS - 1)
        self.seed_box.setToolTip(tooltip("The same seed gives the same board and the same dice."))
        self.seed_box.show_value(store.fresh_seed())
        self.seed_box.valueChanged.connect(self.changed)
        self.view = BoardView()
        self.view.tools.hide()
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.edit = button("Edit…", self._edit, "pencil-outline")
        another = tool_button("dice-multiple-outline", "Another seed", self._reseed, repeats=True)
        top = row((self.source, 1), label("Seed"), self.seed_box, another, self.edit, gap=6)
        caption = row(label("BOARD", "caption"), None, self._grounds)
        self.setLayout(column(caption, top, (self.view, 1)))

    @property
    def seed(self) -> int:
        return self.seed_box.value()

    @property
    def chosen(self) -> Board | None:
        """The board that was chosen. None leaves it to the game and the seed."""
        return cast(Board | None, self.source.value())

    @property
    def ground(self) -> Ground:
        """The kind of table to lay out from the seed."""
        return cast(Ground, self._grounds.value()) if self._has_ground else "mixed"

    @property
    def _has_ground(self) -> bool:
        return not (self.chosen or self._grid or (self._rules and self._rules.sections))

    def show_ground(self, ground: Ground) -> None:
        self._grounds.setCurrentIndex([*GROUNDS].index(ground))

    def offer(self, rules: BattleRules, grid: bool | None) -> None:
        """Offer the player's boards: those on squares, those in inches or, with None, both."""
        self._rules, self._grid = rules, grid
        self.edit.setText("Sections…" if rules.sections else "Edit…")
        self._fill(self.chosen)

    def show_setup(self, setup: Setup) -> None:
        self._setup = setup
        self._grounds.setVisible(self._has_ground)
        self.work.start(lambda _: new_battle.opening_picture(setup), self.view.show_picture)

    def _fill(self, wanted: Board | None) -> None:
        choices: list[tuple[Board | None, str]] = [(None, "Laid out from the seed")]
        if not (self._rules and self._rules.sections):
            saved = boards.saved_boards(self._shell.workspace, self._grid)
            choices += ((each.board, each.name) for each in saved)
            if self._edited and self._grid in (None, self._edited.grid):
                choices.append((self._edited, "As you edited it"))
        self.source.show_choices(choices, wanted)

    def _refuse(self, reason: str) -> None:
        self.view.show_picture(BLANK)
        self.refused.emit(reason)

    def _reseed(self) -> None:
        self.seed_box.setValue(store.fresh_seed())

    def _edit(self) -> None:
        from crusade_manager.ui.board.boards_dialog import BoardsDialog
        from crusade_manager.ui.board.editor import BoardEditorDialog

        shell, rules, setup = self._shell, self._rules, self._setup
        with shell.guard():
            if rules and setup and rules.sections:
                sections = BoardsDialog(shell, setup.game, self)
                sections.finished.connect(self.changed)
                sections.open()
            elif rules and setup:
                board = self.chosen or rules.lay_out(setup)
                dialog = BoardEditorDialog(shell, self, board, rules.grades)
                dialog.chosen.connect(self._take)
                dialog.open()

    def _take(self, board: Board) -> None:
        self._edited = board
        self._fill(board)
        self.changed.emit()
