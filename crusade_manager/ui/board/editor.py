"""The board editor, and the dialog that holds it for one battle's board."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from crusade_manager.app.battles import boards
from crusade_manager.app.battles.board_draft import BoardDraft
from crusade_manager.battle import editing, reshaping
from crusade_manager.battle.board import AREAS, SHAPED, Board, Feature, Grade
from crusade_manager.battle.board_advice import advice
from crusade_manager.battle.stencils import GRID_STENCILS, TABLE_STENCILS
from crusade_manager.core.words import capital
from crusade_manager.ui.board.camera import Camera
from crusade_manager.ui.board.editor_canvas import EditorCanvas
from crusade_manager.ui.board.editor_forms import BoardForm, FeatureForm
from crusade_manager.ui.board.paints import ink, new_pixmap, shade
from crusade_manager.ui.board.terrain import Terrain
from crusade_manager.ui.icons import icon
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Picker, TextBox, button, shortcut, tool_button
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.layouts import card, column, frame, row, scrolling, stack
from crusade_manager.ui.widgets.text import label, set_role, tooltip

Grades = Sequence[Grade]
_Fault = Callable[[Board], str] | None
"""Says why a drawing cannot be used, or gives "" if it can."""
_SWATCH = 26
_DRAWING = "Click to put one down, or drag it out to size. Keys: arrows, then Enter. Esc stops."
_TRACING = (
    "Drag round its edge, or click each corner and then the first again. Keys: arrows, Enter at "
    "each corner and twice at the last. Esc takes a corner back."
)
_PICKING = (
    "Drag a feature to move it, or a handle to resize it. Keys: N and P pick, arrows move, "
    "Shift and arrows resize."
)
_PICKING_ON_A_TABLE = (
    "Drag a feature to move it, or a handle to resize or turn it. Keys: N and P pick, arrows "
    "move, Shift and arrows resize, Q and E turn."
)


class BoardEditor(QWidget):
    """Shows a `BoardDraft`: a palette, the board, and a form for what is selected."""

    def __init__(self) -> None:
        super().__init__()
        draft = self.draft = BoardDraft()
        self._stencils: Sequence[Feature] = ()
        self._fault: _Fault = None
        self.name = TextBox("Name of the board", "Name this board", "heading")
        self.name.setMaxLength(boards.MAX_BOARD_NAME)
        self.name.textEdited.connect(draft.rename)
        self._undo = tool_button("undo", "Undo", draft.undo, repeats=True)
        self._redo = tool_button("redo", "Redo", draft.redo, repeats=True)
        self.header = row((self.name, 1), self._undo, self._redo, gap=6)
        self.palette_list = QListWidget()
        self.palette_list.setAccessibleName("What to draw")
        self.palette_list.setProperty("role", "rows")
        self.palette_list.setIconSize(QSize(_SWATCH, _SWATCH))
        self.palette_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.palette_list.currentRowChanged.connect(self._take_stencil)
        self.shape = Picker("Shape to draw", reshaping.SHAPES.items())
        self.shape.picked.connect(self._take_shape)
        self._shapes = frame(column(label("SHAPE", "caption"), self.shape, gap=2))
        self._area_shape: reshaping.Shape | None = None
        """The shape last chosen for an area, which the next area is drawn in too."""
        self.canvas = EditorCanvas(draft)
        self.feature_form, self.board_form = FeatureForm(draft), BoardForm(draft)
        self.palette_list.itemClicked.connect(lambda: self.canvas.setFocus())
        self.board_form.show_photo.toggled.connect(self._show_photo)
        draft.changed.connect(lambda _: self._show())
        draft.picked.connect(self._show)
        draft.refused.connect(self._refuse)
        self.canvas.stencil_dropped.connect(lambda: self.palette_list.setCurrentRow(0))
        self._forms = stack(self.board_form, self.feature_form)
        self._hint, self.advice = label(role="quiet", wrap=True), label(role="warn", wrap=True)
        # Advice comes and goes beside the board, so that the board never shifts under the mouse.
        left = card(column((self.palette_list, 1), self._shapes, gap=4), margin=5)
        right = card(scrolling(column((self._forms, 1), self.advice)))
        left.setFixedWidth(138)
        right.setFixedWidth(244)
        self._hint.setFixedHeight(self._hint.fontMetrics().height() * 2 + 2)
        middle = column((self.canvas, 1), self._hint, gap=2)
        self.setLayout(column(self.header, (row(left, (middle, 1), right), 1)))
        shortcut(self, QKeySequence.StandardKey.Undo, draft.undo, repeats=True)
        shortcut(self, QKeySequence.StandardKey.Redo, draft.redo, repeats=True)

    def open_board(
        self,
        board: Board,
        grades: Grades,
        stencils: Sequence[Feature] = (),
        fault: _Fault = None,
        photo: bytes = b"",
    ) -> None:
        """Start editing a board.

        A game's section has its own `stencils`, a fixed name, and a `fault` to look for.
        """
        self.draft.open(board, photo)
        self._fault = fault
        self._stencils = stencils or (GRID_STENCILS if board.grid else TABLE_STENCILS)
        self.feature_form.grades = grades
        self.name.setReadOnly(bool(stencils))
        self.board_form.generator.setVisible(not stencils)
        self.board_form.photo.setVisible(not stencils)
        self._shapes.setVisible(not board.grid)
        self.palette_list.clear()
        self.palette_list.addItem(QListWidgetItem(icon("cursor-default-outline"), "Select"))
        for stencil in self._stencils:
            name = "Ladder" if stencil.kind == "ladder" else editing.name_of(stencil)
            name = "Floor" if stencils and stencil.kind == "room" else name
            self.palette_list.addItem(QListWidgetItem(_swatch(stencil, board.grid), name))
        for number in range(self.palette_list.count()):
            self.palette_list.item(number).setSizeHint(QSize(60, _SWATCH + 6))
        self.canvas.show_board(board)
        self.canvas.fit()
        self.palette_list.setCurrentRow(0)

    def _take_stencil(self, number: int) -> None:
        stencil = self._stencils[number - 1] if number > 0 else None
        if stencil and stencil.kind in AREAS and self._area_shape and not self.draft.board.grid:
            stencil = reshaping.with_shape(stencil, self._area_shape)
        self.shape.setEnabled(bool(stencil and stencil.kind in SHAPED))
        self.shape.show_value(reshaping.shape_of(stencil) if stencil else None)
        self.canvas.take_stencil(stencil)
        self._show()

    def _take_shape(self, shape: reshaping.Shape) -> None:
        if stencil := self.canvas.stencil:
            if stencil.kind in AREAS:
                self._area_shape = shape
            self.canvas.take_stencil(reshaping.with_shape(stencil, shape))
            self._show()

    def _show_photo(self, shown: bool) -> None:
        self.canvas.shows_photo = shown
        self.canvas.update()

    def _refuse(self, cause: str) -> None:
        set_role(self.advice, "bad")
        self.advice.setText(f"{capital(cause)}.")

    def _show(self) -> None:
        board = self.draft.board
        self.name.show_text(board.name)
        self.board_form.refresh()
        self.feature_form.refresh()
        self._forms.setCurrentWidget(self.feature_form if self.draft.feature else self.board_form)
        picking = _PICKING if board.grid else _PICKING_ON_A_TABLE
        drawing = _TRACING if self.canvas.traces else _DRAWING
        self._hint.setText(drawing if self.canvas.stencil else picking)
        self.canvas.setAccessibleDescription(self._hint.text())
        notes = [self._fault(board)] if self._fault else [*advice(board)][:3]
        set_role(self.advice, "warn")
        self.advice.setText("\n".join(notes))
        for tool, step in zip((self._undo, self._redo), self.draft.history.labels, strict=True):
            tool.setEnabled(bool(step))
            tool.setToolTip(tooltip(f"{tool.accessibleName()}: {step}" if step else ""))


def _swatch(stencil: Feature, grid: bool) -> QIcon:
    """A stencil's picture in the palette."""
    side = 2 if stencil.kind in ("room", "building") else 1.2 if grid else 2.4
    width, depth = min(stencil.width, side), min(stencil.depth, side)
    x, y = (side - width) / 2, (side - depth) / 2
    if stencil.kind == "wall" and not depth:
        depth = 1 / 7
    sample = replace(stencil, x=x, y=y, width=width, depth=depth)
    with new_pixmap(QSize(_SWATCH, _SWATCH), 2) as (pixmap, painter):
        ground = shade("hull" if grid else "ground")
        ink(painter, ground).drawRoundedRect(0, 0, _SWATCH, _SWATCH, 4, 4)
        camera = Camera((_SWATCH - 6) / side, 3, 3)
        Terrain(painter, camera, Board(0, 0, grid, (sample,))).paint(surround=False)
    swatch = QIcon(pixmap)
    swatch.addPixmap(pixmap, QIcon.Mode.Selected)
    return swatch


class BoardEditorDialog(Dialog):
    """Edits a board for one battle. `chosen` is sent with it if the player accepts."""

    chosen = Signal(object)
    manual = "boards.md"

    def __init__(self, shell: Shell, parent: QWidget, board: Board, grades: Grades = ()) -> None:
        super().__init__(parent, "Lay out the board", "Use this board")
        self._workspace, self._kept = shell.workspace, ""
        self.confirm.setDefault(False)
        self.editor = BoardEditor()
        self._keep = button("Keep in my boards", self._keep_board, "content-save-outline")
        self.editor.header.addWidget(self._keep)
        self.editor.open_board(board, grades, photo=boards.photo_of(shell.workspace, board))
        self.editor.draft.changed.connect(self._changed)
        self.set_body((self.editor, 1))
        self.accepted.connect(lambda: self.chosen.emit(self.editor.draft.board))
        self.resize(shell.size().boundedTo(QSize(1400, 960)) - QSize(40, 30))
        self.editor.canvas.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore Escape once there are edits: one too many must not throw the work away."""
        edited = self.editor.draft.history.previous is not None
        if not (edited and event.matches(QKeySequence.StandardKey.Cancel)):
            super().keyPressEvent(event)

    def _keep_board(self) -> None:
        self._keep.setText("Kept in my boards")
        self._keep.setEnabled(False)
        draft = self.editor.draft
        self._kept = boards.add_board(self._workspace, draft.board, draft.photo)

    def _changed(self, board: Board) -> None:
        if self._kept:
            draft = self.editor.draft
            boards.save_board(self._workspace, self._kept, board, draft.photo, draft.step)
