"""One miniature, beside the shelf. Each change is stored at once."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QWidget

from crusade_manager.app.miniatures import photo_edits, photos
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.miniatures.type_suggestions import name_from_file
from crusade_manager.core.lists import MAX_COUNT
from crusade_manager.core.miniatures import STAGES, Miniature, Stage, with_stage
from crusade_manager.ui.miniatures.crop_dialog import CropDialog
from crusade_manager.ui.miniatures.model_form import ModelForm
from crusade_manager.ui.miniatures.photo_box import PhotoBox
from crusade_manager.ui.miniatures.photo_painting import has_pictures
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets import dialogs
from crusade_manager.ui.widgets.controls import NumberBox, Picker, TextBox, tool_button
from crusade_manager.ui.widgets.keys import StandardKey, key_name
from crusade_manager.ui.widgets.layouts import column, form, row
from crusade_manager.ui.widgets.text import label, tooltip
from crusade_manager.ui.widgets.undo_keys import WindowUndo

PHOTO_FILTERS = {"Photos": " ".join(f"*{end} *{end.upper()}" for end in photos.SUFFIXES)}


class MiniaturePane(QWidget):
    """The form of the selected miniature: its photo, name, number, painting and types."""

    binned = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.key = ""
        self._miniature: Miniature
        self.photo = PhotoBox(shell.workspace, "Choose a photo", "Click, drop or\npaste a photo")
        self.photo.setToolTip(tooltip(f"Choose a photo. {photos.LIMITS}"))
        self.photo.clicked.connect(self._choose_photo)
        self.name = TextBox("Name", "Name this miniature", "heading")
        self.name.textEdited.connect(lambda name: self._change("Rename a miniature", name=name))
        self.name.setAcceptDrops(False)
        self.name.installEventFilter(self)
        self.count = NumberBox("How many you own", 1, MAX_COUNT)
        self.count.valueChanged.connect(lambda n: self._change("Change how many", count=n))
        self.stage = Picker("Stage of painting", STAGES.items())
        self.stage.picked.connect(self._paint)
        self._photo_tools = (
            tool_button("crop", "Crop the photo", self._crop_photo),
            tool_button("rotate-right", "Turn the photo", self._turn_photo, repeats=True),
            tool_button("image-remove", "Remove the photo", self._remove_photo),
        )
        copy = tool_button("content-copy", "Duplicate", self._duplicate)
        delete = tool_button(
            "trash-can-outline",
            f"Move to the bin ({key_name(StandardKey.Delete)})",
            self.binned.emit,
        )
        self.model = ModelForm(shell.workspace)
        self.model.edited.connect(self._save)
        owned = form(("How many", self.count), ("Painting", self.stage))
        owned.setContentsMargins(6, 0, 0, 0)
        tools = row(*self._photo_tools, None, copy, delete, gap=2)
        top = row(self.photo, (column(self.name, owned, None, tools), 1), gap=10)
        self.setLayout(column(top, label("WHAT IT COUNTS AS", "caption"), (self.model, 1)))
        WindowUndo(self)

    def show_miniature(self, key: str, miniature: Miniature, game: str = "") -> None:
        """Show a miniature. One that was not in view opens at `game`, if that is given."""
        if key != self.key:
            self.model.start(miniature, game)
        self.key, self._miniature = key, miniature
        self.photo.show_photo(miniature.photo)
        self.name.show_text(miniature.name)
        self.count.show_value(miniature.count)
        self.stage.show_value(miniature.stage)
        for tool in self._photo_tools:
            tool.setVisible(bool(miniature.photo))
        self.model.show_miniature(miniature)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take a picture that is pasted while the cursor is in the name."""
        pastes = isinstance(event, QKeyEvent) and event.matches(StandardKey.Paste)
        if pastes and event.type() == QEvent.Type.KeyPress:
            data = QGuiApplication.clipboard().mimeData()
            if data and has_pictures(data):
                self._shell.take(data)
                return True
        return False

    def give_photo(self, key: str, source: Path | bytes) -> None:
        """Give any miniature a photo: a file, whose name may suggest its type, or a picture."""
        workspace = self._shell.workspace
        had_type = bool(miniatures.open_miniature(workspace, key).counts_as)
        if isinstance(source, Path):
            photo, name = photos.read_photo(source), name_from_file(source)
        else:
            photo, name = photos.stored_jpeg(source), ""
        miniature = photo_edits.give_photo(
            workspace, key, photo, name, str(self.model.game.value())
        )
        message = f"{miniature.name or 'The miniature'} has a new photo."
        if miniature.counts_as and not had_type:
            message += " It got its type from the file's name."
            if key == self.key:
                self.model.start(miniature)
                self.model.show_miniature(miniature)
        self._shell.tell(message)

    def _choose_photo(self) -> None:
        if paths := dialogs.choose_files(self, "Choose a photo", PHOTO_FILTERS):
            with self._shell.guard():
                self.give_photo(self.key, paths[0])

    def _crop_photo(self) -> None:
        with self._shell.guard():
            CropDialog(self._shell, self.key).open()

    def _turn_photo(self) -> None:
        with self._shell.guard():
            photo_edits.turn_photo(self._shell.workspace, self.key)

    def _remove_photo(self) -> None:
        with self._shell.guard():
            miniatures.set_photo(self._shell.workspace, self.key, b"")

    def _paint(self, stage: Stage) -> None:
        self._save(with_stage(self._miniature, stage), "Change the stage of painting", "stage")

    def _duplicate(self) -> None:
        workspace, step = self._shell.workspace, f"Duplicate {self._miniature.name}"
        with self._shell.guard():
            self._shell.go(
                "miniatures", *miniatures.add_miniatures(workspace, step, [self._miniature])
            )
            self._shell.tell("This is the copy.")

    def _change(self, step: str, **changes: Any) -> None:
        self._save(replace(self._miniature, **changes), step, *changes)

    def _save(self, miniature: Miniature, step: str, merge: str) -> None:
        with self._shell.guard():
            miniatures.save_miniature(self._shell.workspace, self.key, miniature, step, merge)
