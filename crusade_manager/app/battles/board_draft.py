"""The controller of the board editor: the board, its selected feature, and each edit to them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from crusade_manager.app.battles.boards import Edit
from crusade_manager.app.callbacks import Callbacks
from crusade_manager.app.miniatures.photos import read_photo
from crusade_manager.app.undo_history import UndoHistory
from crusade_manager.battle import editing, reshaping
from crusade_manager.battle.board import Board, Cover, Feature, Photo, Point
from crusade_manager.battle.geometry.random_hulk import random_hulk
from crusade_manager.battle.geometry.random_table import random_table
from crusade_manager.battle.geometry.shapes import Box
from crusade_manager.core.errors import Refusal
from crusade_manager.library.rows import digest_of

_LONGEST_SIDE = 2000
_TYPED_VALUES = {"label": "Rename", "height": "Raise or lower"}
"""The verb for each of a feature's values whose changes in a row undo as one."""


class BoardDraft:
    """A board that is being edited, with a history of its own. It stores nothing."""

    def __init__(self) -> None:
        self.changed = Callbacks[Board]()
        """After each edit, undo and redo."""
        self.picked = Callbacks[[]]()
        self.refused = Callbacks[str]()
        self.open(Board(48, 48))

    def open(self, board: Board, photo: bytes = b"") -> None:
        """Start again on this board and its photo, with nothing selected and nothing to undo."""
        self.board, self.history = board, UndoHistory[Board]()
        self._photos = {board.photo.digest: photo} if board.photo else {}
        """Each photo that Undo or Redo could bring back, by its digest."""
        self.step = Edit("")
        """The edit that `changed` last told of."""
        self.index: int | None = None
        """The selected feature's place in the board's `features`."""

    @property
    def feature(self) -> Feature | None:
        """The selected feature."""
        return None if self.index is None else self.board.features[self.index]

    @property
    def photo(self) -> bytes:
        """The JPEG that is being traced over, or no bytes."""
        return self._photos[self.board.photo.digest] if self.board.photo else b""

    def use_photo(self, path: Path) -> None:
        """Put a picture under the board. Refuses a file that is none."""
        data = read_photo(path, _LONGEST_SIDE)
        photo = Photo(digest_of(data))
        self._photos[photo.digest] = data
        self.edit("Add a photo", lambda board: replace(board, photo=photo))

    def line_up_photo(self, corners: tuple[Point, Point, Point, Point]) -> None:
        """Say where the table's corners are in the photo."""
        if old := self.board.photo:
            new = replace(old, corners=corners)
            self.edit("Line up the photo", lambda board: replace(board, photo=new))

    def remove_photo(self) -> None:
        self.edit("Remove the photo", lambda board: replace(board, photo=None))

    def pick(self, index: int | None) -> None:
        self.index = index
        self.picked.emit()

    def undo(self) -> None:
        self._restore(self.history.undo(self.board), Edit("Go back an edit"))

    def redo(self) -> None:
        self._restore(self.history.redo(self.board), Edit("Go forward an edit"))

    def edit(self, label: str, change: Callable[[Board], Board], merge: str = "") -> bool:
        """Make one step, unless it is refused. Steps in a row with one `merge` key undo as one."""
        try:
            editing.check_board(board := change(self.board))
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        if board != self.board:
            self.history.record(label, self.board, merge)
            self._take(board, Edit(label, merge))
        return True

    def rename(self, name: str) -> None:
        self.edit("Rename the board", lambda board: replace(board, name=name), "name")

    def resize_board(self, width: float, depth: float) -> None:
        sides = [max(round(side), editing.MIN_SIDE) for side in (width, depth)]
        self.edit("Resize the board", lambda board: editing.with_size(board, *sides), "size")

    def generate(self, seed: int, levels: bool) -> None:
        """Replace every feature with random terrain, on several `levels` or on one."""
        old = self.board
        if old.grid:
            width, decks = ((old.width - 2) // 2, 2) if levels else (old.width, 1)
            new = random_hulk(seed, int(width), int(old.depth), levels=decks)
        else:
            new = random_table(seed, old.width, old.depth, levels=levels, shaped=True)
        self.edit("Generate terrain", lambda _: replace(new, name=old.name, photo=old.photo))

    def clear(self) -> None:
        self.edit("Clear the board", lambda board: replace(board, features=()))

    def add(self, feature: Feature) -> None:
        """Add a feature, and select it."""
        if self.edit(f"Add {editing.name_of(feature)}", lambda old: editing.added(old, feature)):
            self.pick(len(self.board.features) - 1)

    def trace(self, stencil: Feature, points: Sequence[Point]) -> None:
        """Add a feature that fills a line drawn round it."""
        try:
            self.add(reshaping.traced(self.board, stencil, points))
        except Refusal as refusal:
            self.refused.emit(str(refusal))

    def edit_feature(
        self, verb: str, change: Callable[[Board, int], Board], merges: bool = False
    ) -> bool:
        """Change the selected feature. False if there is none, or if that is refused."""
        if (index := self.index) is None:
            return False
        label = f"{verb} {editing.name_of(self.board.features[index])}"
        return self.edit(label, lambda old: change(old, index), f"{verb} {index}" if merges else "")

    def move(self, across: float, down: float) -> None:
        self.edit_feature("Move", lambda board, n: editing.moved(board, n, across, down), True)

    def resize(self, box: Box) -> None:
        self.edit_feature("Resize", lambda board, n: editing.resized(board, n, box), True)

    def turn(self) -> None:
        self.edit_feature("Turn", editing.turned)

    def set_angle(self, degrees: float) -> None:
        self.edit_feature("Turn", lambda board, n: editing.angled(board, n, degrees), True)

    def set_shape(self, shape: reshaping.Shape) -> None:
        def change(board: Board, index: int) -> Board:
            return editing.changed(board, index, reshaping.with_shape(board.features[index], shape))

        self.edit_feature("Reshape", change)

    def set_cover(self, cover: Cover) -> None:
        """Say what cover the selected area gives."""
        if feature := self.feature:
            usual = cover == replace(feature, counts_as="").cover
            self.set_value("counts_as", "" if usual else cover or "none")

    def copy(self) -> None:
        if self.edit_feature("Copy", editing.copied):
            self.pick(len(self.board.features) - 1)

    def delete(self) -> None:
        self.edit_feature("Delete", editing.removed)
        self.pick(None)

    def set_value(self, key: str, value: object) -> None:
        """Set a field of the selected feature. A ruined door is always open."""

        def change(board: Board, index: int) -> Board:
            feature = replace(board.features[index], **{key: value})
            hole = feature.kind == "door" and feature.ruined
            return editing.changed(board, index, replace(feature, open=feature.open or hole))

        self.edit_feature(_TYPED_VALUES.get(key, "Change"), change, key in _TYPED_VALUES)

    def set_length(self, key: str, value: float) -> None:
        """Set the selected feature's `x`, `y`, `width`, `depth` or `height`."""
        if (old := self.feature) is None:
            return
        new = replace(old, **{key: value})
        if key == "height":
            self.set_value(key, max(value, 0.5))
        elif key in ("x", "y"):
            self.move(new.x - old.x, new.y - old.y)
        else:
            self.resize((old.x, old.y, new.right, new.bottom))

    def _restore(self, board: Board | None, step: Edit) -> None:
        if board:
            if len(board.features) != len(self.board.features):
                self.index = None
            self._take(board, step)

    def _take(self, board: Board, step: Edit) -> None:
        self.board, self.step = board, step
        if (self.index or 0) >= len(board.features):
            self.index = None
        self.changed.emit(board)
