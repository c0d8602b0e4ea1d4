"""The player's own boards, and their drawings of a game's board sections."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.naming import tidy_name
from crusade_manager.app.workspace import Document, Workspace, new_id
from crusade_manager.battle.board import Board
from crusade_manager.battle.editing import check_board
from crusade_manager.core.errors import Refusal
from crusade_manager.games import battle_rules, has_battles
from crusade_manager.library import kinds

BOARD = kinds.BOARD
SECTION = "board-section"
MAX_BOARD_NAME = 100


class _Stored(Struct, frozen=True, kw_only=True):
    format: int = 1
    board: Board


class SavedBoard(Struct, frozen=True):
    """One of the player's boards, with its id in the library."""

    id: str
    board: Board

    @property
    def name(self) -> str:
        return self.board.name.strip() or "Untitled board"


class Edit(Struct, frozen=True):
    """One change to a board, as a step to undo."""

    label: str
    merge: str = ""
    """Edits in a row that have the same key, such as the nudges of one feature, undo as one."""

    def merge_key(self, document_id: str) -> str:
        return self.merge and f"{document_id}/{self.merge}"


_ANY_EDIT = Edit("Edit")


def saved_boards(workspace: Workspace, grid: bool | None = None) -> list[SavedBoard]:
    """The readable boards, by name: only grids, only open tables or, for None, both."""
    found = []
    for document in workspace.documents(BOARD):
        with suppress(Refusal):
            found.append(SavedBoard(document.id, board_of(document)))
    wanted = (saved for saved in found if grid in (None, saved.board.grid))
    return sorted(wanted, key=lambda saved: (saved.name.casefold(), saved.id))


def add_board(workspace: Workspace, board: Board, photo: bytes = b"") -> str:
    """Store a new board with its photo, and return its id."""
    document = _written(new_id(), BOARD, board)
    workspace.commit("Add a board", [document], blobs=[photo] if photo else ())
    return document.id


def save_board(
    workspace: Workspace, board_id: str, board: Board, photo: bytes = b"", edit: Edit = _ANY_EDIT
) -> None:
    """Store a change to a board, as a step that is named after the edit and the board."""
    written, blobs = [_written(board_id, BOARD, board)], [photo] if photo else []
    label = f"{edit.label} ({SavedBoard(board_id, board).name})"
    workspace.commit(label, written, blobs=blobs, merge=edit.merge_key(board_id))


def photo_of(workspace: Workspace, board: Board) -> bytes:
    """The JPEG that a board is traced over, or no bytes."""
    return workspace.blob(board.photo.digest) if board.photo else b""


def rename_board(workspace: Workspace, board_id: str, name: str) -> None:
    saved = SavedBoard(board_id, board_of(workspace.existing(BOARD, board_id)))
    renamed = replace(saved.board, name=tidy_name(name, BOARD, MAX_BOARD_NAME))
    workspace.commit(f"Rename {saved.name}", [_written(board_id, BOARD, renamed)])


def built_in_sections(game: str) -> dict[str, Board]:
    """A game's board sections, by name. It has none if its boards are not joined from them."""
    sections = battle_rules(game).sections if has_battles(game) else None
    return dict(sections()) if sections else {}


def drawn_section(workspace: Workspace, game: str, name: str) -> Board | None:
    """The player's drawing, finished or not, if there is one."""
    document = workspace.document(SECTION, section_id_of(game, name))
    with suppress(Refusal):
        return board_of(document) if document else None
    return None


def section_fault(game: str, board: Board) -> str:
    """Why battles cannot use this drawing of a section, or ""."""
    try:
        if check := battle_rules(game).check_section:
            check(board)
    except Refusal as refusal:
        return str(refusal)
    return ""


def redrawn_sections(workspace: Workspace, game: str) -> dict[str, Board]:
    """The sections that the player has redrawn, for `Setup.sections`, less any with a fault."""
    if not workspace.documents(SECTION):
        return {}
    drawn = {name: drawn_section(workspace, game, name) for name in built_in_sections(game)}
    return {
        name: board for name, board in drawn.items() if board and not section_fault(game, board)
    }


def save_section(
    workspace: Workspace, game: str, name: str, board: Board, edit: Edit = _ANY_EDIT
) -> None:
    """Keep a drawing, even an unfinished one. The built-in drawing resets the section."""
    section_id = section_id_of(game, name)
    if board != built_in_sections(game)[name]:
        written = [_written(section_id, SECTION, board)]
        workspace.commit(f"{edit.label} ({name})", written, merge=edit.merge_key(section_id))
    elif document := workspace.document(SECTION, section_id):
        workspace.commit(f"Reset {name}", removed=[document])


def section_id_of(game: str, name: str) -> str:
    return f"{SECTION}:{game}:{name}"


def _written(document_id: str, kind: str, board: Board) -> Document:
    check_board(board)
    return Document(document_id, kind, document_json.encode(_Stored(board=board)))


def board_of(document: Document) -> Board:
    """The board that a document holds. Refuses one that is damaged or could not be drawn."""
    board = document_json.decode(document.body, _Stored).board
    check_board(board)
    return board
