"""The player's boards, and the games' board sections, in the document browser."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from crusade_manager.app.battles import boards
from crusade_manager.app.battles.new_battle import games_with_battles
from crusade_manager.app.browser import BrowserController, Listing
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle.board import Board
from crusade_manager.core.game import Game


class Section(NamedTuple):
    """One of the pieces from which a game's boards are joined, as it comes with the app."""

    game: Game
    name: str
    built_in: Board

    def warning(self, drawing: Board) -> str:
        """A sentence on why battles cannot use this drawing of the section, or ""."""
        cause = boards.section_fault(self.game.id, drawing)
        return cause and f"Battles use the built-in section until this is put right: {cause}."


class BoardBrowser(BrowserController):
    """Boards by name, and after them the sections, which can be redrawn but not renamed."""

    kind = boards.BOARD
    has_headings = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.sections = {
            boards.section_id_of(game.id, name): Section(game, name, board)
            for game in games_with_battles()
            for name, board in boards.built_in_sections(game.id).items()
        }

    def read_listing(self, document_id: str) -> Listing:
        if document_id in self.sections:
            return self._section_listing(document_id)
        board = boards.board_of(self.workspace.existing(self.kind, document_id))
        size = f"{board.width:g} × {board.depth:g} {'squares' if board.grid else 'inches'}"
        name, icon = (
            boards.SavedBoard(document_id, board).name,
            "grid" if board.grid else "pine-tree",
        )
        return Listing(document_id, name, size, icon, heading="My boards")

    def store_name(self, document_id: str, name: str) -> None:
        boards.rename_board(self.workspace, document_id, name)

    def groups(self) -> Sequence[tuple[str, str]]:
        return ()

    def ids_in_order(self) -> list[str]:
        own = sorted(super().ids_in_order(), key=lambda i: (self.listing(i).name.casefold(), i))
        return own if self.in_bin else [*own, *self.sections]

    @property
    def section(self) -> Section | None:
        """The selected section, unless a board or nothing is selected."""
        return self.sections.get(self.selected.id) if self.selected else None

    def board(self) -> Board | None:
        """The selected board or section as it is drawn now, unless it cannot be edited."""
        if section := self.section:
            return self._drawing(section) or section.built_in
        if self.selected is None or self.selected.status == "damaged" or self.in_bin:
            return None
        return boards.board_of(self.workspace.existing(self.kind, self.selected.id))

    def start_at(self, game: str) -> None:
        """Select a game's first section or, given no game, the player's first board if any."""
        self.refresh()
        sections = (key for key, section in self.sections.items() if section.game.id == game)
        own = (key for key in self.shown if key not in self.sections)
        self.select(next(sections if game else own, ""))

    def add(self, board: Board) -> None:
        self.reveal(boards.add_board(self.workspace, board))

    def duplicate(self) -> None:
        if board := self.board():
            self.add(replace(board, name=f"{board.name[:90]}, copy"))

    def save(self, board: Board, photo: bytes, edit: boards.Edit) -> None:
        """Store an edit of the selected board or section, which stays selected."""
        if self.selected is None:
            return
        if section := self.section:
            boards.save_section(self.workspace, section.game.id, section.name, board, edit)
        else:
            boards.save_board(self.workspace, self.selected.id, board, photo, edit)
        self.reveal(self.selected.id)

    def undo_labels(self) -> tuple[str, str]:
        """What the workspace's Undo and Redo would do to a board or a section, or ""."""
        return self.workspace.undo_labels(boards.BOARD, boards.SECTION)

    def undo(self) -> None:
        if step := self.undo_labels()[0]:
            self.workspace.undo()
            self._done(f"Undone: {step}", self.workspace.last_change.only_id)

    def redo(self) -> None:
        if step := self.undo_labels()[1]:
            self.workspace.redo()
            self._done(f"Redone: {step}", self.workspace.last_change.only_id)

    def _drawing(self, section: Section) -> Board | None:
        return boards.drawn_section(self.workspace, section.game.id, section.name)

    def _section_listing(self, key: str) -> Listing:
        section = self.sections[key]
        listing = Listing(
            key, section.name, "", "puzzle-outline", heading=section.game.name, built_in=True
        )
        drawing = self._drawing(section)
        if drawing and section.warning(drawing):
            return replace(listing, detail="Unfinished: not in use", status="warning")
        return replace(listing, detail="Redrawn") if drawing else listing
