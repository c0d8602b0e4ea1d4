"""The editor's forms: the selected feature's values, and the whole board's."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QWidget

from crusade_manager.app.battles.board_draft import BoardDraft
from crusade_manager.app.battles.store import fresh_seed
from crusade_manager.app.miniatures.photos import SUFFIXES
from crusade_manager.battle import editing, reshaping
from crusade_manager.battle.board import AREAS, SHAPED, Grade
from crusade_manager.battle.outlines import COVERS, KINDS
from crusade_manager.core.errors import Refusal
from crusade_manager.ui.board.photo import LineUpDialog
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import NumberBox, Picker, TextBox, button, tool_button
from crusade_manager.ui.widgets.keys import StandardKey, key_name
from crusade_manager.ui.widgets.layouts import column, form, frame, row
from crusade_manager.ui.widgets.text import label

_LENGTHS = {
    "x": "From left",
    "y": "From top",
    "width": "Width",
    "depth": "Depth",
    "height": "Height",
}
_HELP = {
    "room": "Rooms with the same name are one room. Other rooms have a bulkhead between them.",
    "building": 'It has a floor every 3", reached by ladders. A ruined one has no roof.',
    "wall": 'Figures see over a wall lower than 1.5".',
    "ladder": "On squares, two ladders with the same name are the ends of one shaft.",
    "door": "A ruined door is a hole.",
    "pit": "It can be seen across, but not walked on.",
    "hill": "Going up costs its height. It hides what is behind it, but not those on it.",
    "water": "Its cover is for those who wade in it. It hides nothing beyond it.",
}


class _LengthBox(QDoubleSpinBox):
    def __init__(self, name: str, most: float, on_change: Callable[[float], None]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(0, most)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(on_change)

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 5)

    def show_length(self, value: float, step: float) -> None:
        with QSignalBlocker(self):
            self.setSingleStep(step)
            self.setValue(value)


def _form(*rows: tuple[str, QWidget]) -> QFormLayout:
    layout = form(*rows)
    layout.setVerticalSpacing(5)
    return layout


class FeatureForm(QWidget):
    """The selected feature's name, place, size, angle, shape, cover and grade."""

    def __init__(self, draft: BoardDraft) -> None:
        super().__init__()
        self._draft = draft
        self.grades: Sequence[Grade] = ()
        self._title, self._help = label(role="heading"), label(role="quiet", wrap=True)
        self.name = TextBox("Name of the feature")
        self.name.setMaxLength(60)
        self.name.textEdited.connect(partial(self._set, "label"))
        self.lengths = {
            key: _LengthBox(name, editing.MAX_SIDE, partial(self._set_length, key))
            for key, name in _LENGTHS.items()
        }
        self.lengths["height"].setMaximum(editing.MAX_HEIGHT)
        for key in ("x", "y"):
            self.lengths[key].setMinimum(-editing.MAX_SIDE)
        self.angle = _LengthBox("Angle", 359, self._set_angle)
        self.angle.setSuffix("°")
        self.angle.setWrapping(True)
        self.shape = Picker("Shape", reshaping.SHAPES.items())
        self.shape.picked.connect(draft.set_shape)
        self.cover = Picker("Cover", COVERS.items())
        self.cover.picked.connect(draft.set_cover)
        self.grade = Picker("Grade")
        self.grade.picked.connect(partial(self._set, "grade"))
        self.open, self.ruined = QCheckBox("Open"), QCheckBox("Ruined")
        self.open.clicked.connect(lambda on: self._set("open", on))
        self.ruined.clicked.connect(lambda on: self._set("ruined", on))
        lengths = ((_LENGTHS[key], box) for key, box in self.lengths.items())
        choices = ("Shape", self.shape), ("Cover", self.cover), ("Grade", self.grade)
        self._form = _form(("Name", self.name), *lengths, ("Angle", self.angle), *choices)
        tools = (
            tool_button("rotate-right", "Turn it (R)", draft.turn, repeats=True),
            tool_button("content-copy", "Copy it (C)", draft.copy),
            tool_button(
                "delete-outline", f"Delete it ({key_name(StandardKey.Delete)})", draft.delete
            ),
        )
        head, ticks = row((self._title, 1), *tools, gap=0), row(self.open, self.ruined, None)
        self.setLayout(column(head, self._form, ticks, self._help, None))

    def refresh(self) -> None:
        board, feature = self._draft.board, self._draft.feature
        if not feature:
            return
        kind = feature.kind
        title = "Area" if kind in ("soft", "hard") and not board.grid else KINDS[kind]
        self._title.setText("Barricade" if kind == "wall" and feature.low else title)
        self._help.setText(_HELP.get(kind, ""))
        self.name.show_text(feature.label)
        for key, box in self.lengths.items():
            value = feature.top if key == "height" else getattr(feature, key)
            box.show_length(value, 0.5 if key == "height" else editing.step_of(board))
            self._form.setRowVisible(box, bool(value) or key in ("x", "y"))
        tall = kind == "wall" or not (board.grid or kind in ("door", "pit", "water"))
        self._form.setRowVisible(self.lengths["height"], tall)
        self.angle.show_length(feature.angle, 5)
        self.shape.show_value(reshaping.shape_of(feature))
        self.cover.show_value(feature.cover)
        self._form.setRowVisible(self.angle, not board.grid)
        self._form.setRowVisible(self.shape, kind in SHAPED and not board.grid)
        self._form.setRowVisible(self.cover, kind in AREAS and not board.grid)
        grades = {"": "Usual"} | {
            g.value: g.label for g in self.grades if g.suits(feature, board.grid)
        }
        grades.setdefault(feature.grade, feature.grade.capitalize())
        self.grade.show_choices(grades.items(), feature.grade)
        self._form.setRowVisible(self.grade, len(grades) > 1)
        self.open.setVisible(kind == "door")
        self.open.setChecked(feature.open)
        self.ruined.setVisible(kind in ("door", "building", "hard", "wall"))
        self.ruined.setChecked(feature.ruined)

    def _set(self, key: str, value: object) -> None:
        self._draft.set_value(key, value)
        self.refresh()

    def _set_length(self, key: str, value: float) -> None:
        self._draft.set_length(key, value)
        self.refresh()

    def _set_angle(self, degrees: float) -> None:
        self._draft.set_angle(degrees)
        self.refresh()


class BoardForm(QWidget):
    """The board's size, its photo, and the generator of random terrain."""

    def __init__(self, draft: BoardDraft) -> None:
        super().__init__()
        self._draft = draft
        self._title = label(role="heading")
        self.width_box, self.depth_box = (
            _LengthBox(name, editing.MAX_SIDE, lambda _: self._resize())
            for name in ("Width of the board", "Depth of the board")
        )
        self.seed = NumberBox("Seed", 0, 999_999_999)
        self.seed.show_value(1)
        self.levels = QCheckBox("Upper levels")
        sizes = _form(("Width", self.width_box), ("Depth", self.depth_box))
        dice = tool_button("dice-5-outline", "Generate from a new seed", self._roll, repeats=True)
        seeds = _form(("Seed", frame(row((self.seed, 1), dice, gap=2))))
        generate = button("Generate", self._generate, "auto-fix")
        parts = (label("RANDOM TERRAIN", "caption"), seeds, self.levels, generate)
        self.generator = frame(column(*parts))
        self.generator.setContentsMargins(0, 10, 0, 0)
        clear = button("Clear the board", draft.clear, "eraser")
        self.add_photo = button("Trace over a photo…", self._choose_photo, "image-outline")
        self.show_photo = QCheckBox("Show the photo")
        self.show_photo.setChecked(True)
        line_up = button("Line up…", self._line_up, "vector-square")
        remove = tool_button("image-off-outline", "Remove the photo", draft.remove_photo)
        self._with_photo = frame(column(self.show_photo, row((line_up, 1), remove, gap=2)))
        self.photo = frame(column(label("PHOTO", "caption"), self.add_photo, self._with_photo))
        self.photo.setContentsMargins(0, 10, 0, 0)
        self.setLayout(column(self._title, sizes, self.photo, self.generator, clear, None))

    def refresh(self) -> None:
        board = self._draft.board
        self._title.setText("Squares" if board.grid else "Open table, in inches")
        self.levels.setText("Two decks, side by side" if board.grid else "Upper levels")
        self.width_box.show_length(board.width, 1 if board.grid else 6)
        self.depth_box.show_length(board.depth, 1 if board.grid else 6)
        self.add_photo.setVisible(board.photo is None)
        self._with_photo.setVisible(board.photo is not None)

    def _choose_photo(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        if paths := dialogs.choose_files(self, "A photo of your table", {"Pictures": patterns}):
            try:
                self._draft.use_photo(paths[0])
            except Refusal as refusal:
                self._draft.refused.emit(str(refusal))
            else:
                self.show_photo.setChecked(True)
                self._line_up()

    def _line_up(self) -> None:
        if photo := self._draft.board.photo:
            LineUpDialog(self, self._draft, photo).open()

    def _resize(self) -> None:
        self._draft.resize_board(self.width_box.value(), self.depth_box.value())
        self.refresh()

    def _roll(self) -> None:
        self.seed.show_value(fresh_seed() % 100_000)
        self._generate()

    def _generate(self) -> None:
        self._draft.generate(self.seed.value(), self.levels.isChecked())
