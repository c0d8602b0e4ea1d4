"""The Boards dialog: the browser of boards and board sections, beside the editor."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QWidget

from crusade_manager.app.battles.board_browser import BoardBrowser
from crusade_manager.app.battles.boards import built_in_sections, photo_of
from crusade_manager.app.battles.new_battle import games_with_battles
from crusade_manager.app.battles.store import fresh_seed
from crusade_manager.battle.board import Board
from crusade_manager.battle.geometry.random_hulk import random_hulk
from crusade_manager.battle.geometry.random_table import random_table
from crusade_manager.battle.stencils import section_stencils
from crusade_manager.core.sheets import Sheet
from crusade_manager.games import battle_rules
from crusade_manager.ui.board.editor import BoardEditor
from crusade_manager.ui.browser.pane import BrowserPane
from crusade_manager.ui.menus import add_command
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, shortcut, tool_button
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.keys import StandardKey
from crusade_manager.ui.widgets.layouts import column, frame, row, stack
from crusade_manager.ui.widgets.messages import EmptyState, Toast
from crusade_manager.ui.widgets.text import tooltip

_NEW_BOARDS: dict[str, Callable[[], Board]] = {
    "An empty table": lambda: Board(48, 48, name="My table"),
    "A random table": lambda: random_table(fresh_seed(), shaped=True),
    "An empty hulk": lambda: Board(36, 27, True, name="My hulk"),
    "A random hulk": lambda: random_hulk(fresh_seed()),
}


class BoardsDialog(Dialog):
    """Edits the saved boards, storing each change at once. Given a `game`, it opens at that
    game's sections. It covers the window, so it has its own messages and its own Undo.
    """

    manual = "boards.md"

    def __init__(self, shell: Shell, game: str = "", parent: QWidget | None = None) -> None:
        super().__init__(parent or shell, "Boards", "Close")
        self._shell = shell
        controller = self._controller = BoardBrowser(shell.workspace)
        self._editing = ""
        """The id of the listing that the editor was last given."""
        self._grades = [g for each in games_with_battles() for g in battle_rules(each.id).grades]
        self.cancel.hide()
        self.confirm.setDefault(False)
        self.toast = Toast(self)
        self.editor = BoardEditor()
        self.browser = BrowserPane(controller, {})
        attempt = self.browser.attempt
        self.browser.refused.connect(lambda refusal: self.toast.say(refusal.sentence, problem=True))
        self.browser.opened.connect(lambda: self.editor.canvas.setFocus())
        self.menu = QMenu(self)
        for text, make in _NEW_BOARDS.items():
            add_command(self.menu, text, partial(self._add, make))
        new = button("New board", icon_name="plus")
        new.setMenu(self.menu)
        self._undo = button(
            "Undo the last step", partial(attempt, controller.undo), "undo", repeats=True
        )
        self._redo = button("Redo", partial(attempt, controller.redo), "redo", repeats=True)
        self.buttons.insertLayout(0, row(self._undo, self._redo))
        side = frame(column(row((new, 1), self.browser.bin_button), (self.browser, 1)))
        side.setFixedWidth(270)
        for holder in (side, self._undo, self._redo):
            shortcut(holder, StandardKey.Undo, self._undo.click, repeats=True)
            shortcut(holder, StandardKey.Redo, self._redo.click, repeats=True)
        draft = self.editor.draft
        draft.changed.connect(
            lambda board: attempt(partial(controller.save, board, draft.photo, draft.step))
        )
        self._reset = button("Reset", self._reset_section, "restore")
        duplicate = partial(attempt, controller.duplicate)
        self._duplicate = tool_button("content-duplicate", "Duplicate the board", duplicate)
        printer = tool_button("printer-outline", "Print the board", self._print)
        for tool in (printer, self._duplicate, self._reset):
            self.editor.header.addWidget(tool)
        self._empty = EmptyState(
            "map-outline",
            "No board is open",
            "Lay out your real table or a hulk once, and choose it for any battle.",
            button("Start with an empty table", self.menu.actions()[0].trigger, primary=True),
            button("Start from a random one", self.menu.actions()[1].trigger),
        )
        self._pages = stack(self._empty, self.editor)
        self.set_body((row(side, (self._pages, 1)), 1))
        self.resize(shell.size().boundedTo(QSize(1500, 960)) - QSize(30, 24))
        controller.start_at(game)
        controller.announced.connect(self.toast.say)
        controller.selection_changed.connect(self._show)
        self._show()
        (self.browser.rows if controller.selected else new).setFocus()

    def _show(self) -> None:
        controller = self._controller
        for tool, step in zip((self._undo, self._redo), controller.undo_labels(), strict=True):
            tool.setEnabled(bool(step))
            tool.setToolTip(tooltip(step))
        board, section = controller.board(), controller.section
        self._pages.setCurrentWidget(self._empty if board is None else self.editor)
        self._reset.setVisible(section is not None)
        self._duplicate.setVisible(section is None)
        was, self._editing = self._editing, controller.selected.id if controller.selected else ""
        if board is None or (was, self.editor.draft.board) == (self._editing, board):
            return  # Opening it again would lose the editor's history.
        if section:
            stencils = section_stencils(built_in_sections(section.game.id).values())
            self.editor.open_board(board, (), stencils, section.warning)
        else:
            photo = photo_of(self._shell.workspace, board)
            self.editor.open_board(board, self._grades, photo=photo)

    def _add(self, make: Callable[[], Board]) -> None:
        self.browser.attempt(lambda: self._controller.add(make()))

    def _reset_section(self) -> None:
        if section := self._controller.section:
            self.editor.draft.edit(f"Reset {section.name}", lambda _: section.built_in)

    def _print(self) -> None:
        from crusade_manager.app.printing import print_sheets
        from crusade_manager.battle.paper import board_drawing

        board = self.editor.draft.board
        wide = board.width > board.depth * 1.2
        sheet = Sheet(title=board.name, blocks=(board_drawing(board, 0.8),), landscape=wide)
        self._shell.preview(
            board.name, {"map": "Map"}, lambda _, paper: print_sheets([sheet], paper)
        )
