"""Choose a form in which to share a list, see it, then copy or save it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage, QKeySequence, QPixmap, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QPlainTextEdit, QScrollArea

from crusade_manager.app.lists import sharing
from crusade_manager.app.lists.sharing import FORMS, Form, ShareChoices, Shared
from crusade_manager.app.miniatures.store import photos
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.posts import MARKUPS
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import Chips, Picker, button, shortcut
from crusade_manager.ui.widgets.dialogs import CommandDialog, choose_target
from crusade_manager.ui.widgets.layouts import row, stack
from crusade_manager.ui.widgets.text import ElidedLabel, label

_SIZE = QSize(820, 860)
_PHONE_WIDTH = 380
_ADVICE: dict[Form, str] = {
    "short": "A line for each unit. Anyone with this app can paste it in as a list.",
    "full": "With stats, weapons, notes and rules. It too can be pasted in as a list.",
    "picture": "Copy it, and paste it into a chat.",
    "page": "One file that works offline, with boxes to tick and the quick reference after the "
    "cards. Save it and send it to your phone. The preview is close to what a phone shows.",
}


@contextmanager
def _waiting() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


class PictureView(QScrollArea):
    """A picture that is scaled to the view's width, and scrolls up and down."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview of the picture")
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.image = QImage()
        self._widest = 0
        self._canvas = QLabel()
        self.setWidget(self._canvas)

    def show_png(self, png: bytes, widest: int) -> None:
        self.image, self._widest = QImage.fromData(png), widest
        self._fit()
        self.verticalScrollBar().setValue(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        pixmap, ratio = QPixmap.fromImage(self.image), self.devicePixelRatioF()
        if not pixmap.isNull():
            width = round(min(self.viewport().width(), self._widest) * ratio)
            pixmap = pixmap.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            pixmap.setDevicePixelRatio(ratio)
        self._canvas.setPixmap(pixmap)
        self._canvas.adjustSize()


class ShareDialog(CommandDialog):
    """Previews a list as a post, a picture or a page. It opens on the form that was last used."""

    manual = "sharing.md"

    def __init__(self, shell: Shell, army: ArmyList) -> None:
        super().__init__(shell, "Share this list", "Copy")
        self._shell, self._army = shell, army
        self.shared: Shared | None = None
        workspace = shell.workspace
        self._photos = photos(workspace)
        self._has_photos = any(map(self._photos, army.units))
        self._has_own_entries = sharing.has_own_entries(workspace.editions, army)
        self.forms = Chips("Form", [*FORMS.items()])
        self.forms.show_value(workspace.setting("share form", ""))
        self.forms.picked.connect(self._change_form)
        self.markups = Picker("Markup", MARKUPS.items())
        self.markups.show_value(workspace.setting("share markup", ""))
        self.markups.picked.connect(self._show)
        self.own_entries = QCheckBox("Add my own entries, so that it imports without my packs")
        self.own_entries.clicked.connect(self._show)
        self.with_photos = QCheckBox("With photos")
        self.with_photos.setChecked(True)
        self.with_photos.clicked.connect(self._show)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Preview of the post")
        self.picture = PictureView()
        self._views = stack(self.text, self.picture)
        self._advice = label("", "quiet", wrap=True)
        self.status = ElidedLabel(role="quiet")
        self.save_button = button("Save…", self._save, "content-save-outline")
        shortcut(self, QKeySequence.StandardKey.Save, self.save_button.click)
        self.cancel.setText("Close")
        self.buttons = row((self.status, 1), self.cancel, self.save_button, self.confirm)
        choices = row((self.forms, 1), self.markups, self.with_photos)
        self.set_body(choices, self._advice, (self._views, 1), self.own_entries)
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.92))
        self._change_form()
        self.forms.buttons[self.forms.value()].setFocus()

    @property
    def choices(self) -> ShareChoices:
        return ShareChoices(
            form=next(form for form in FORMS if form == self.forms.value()),
            markup=next(markup for markup in MARKUPS if markup == self.markups.value()),
            own_entries=self.own_entries.isChecked(),
        )

    def _change_form(self) -> None:
        self.own_entries.setChecked(self.choices.form == "full")
        self._show()

    def _show(self) -> None:
        choices, editions = self.choices, self._shell.workspace.editions
        self.markups.setVisible(choices.is_post)
        self.own_entries.setVisible(choices.is_post and self._has_own_entries)
        self.with_photos.setVisible(not choices.is_post and self._has_photos)
        self._advice.setText(_ADVICE[choices.form])
        chosen_photos = self._photos if self.with_photos.isChecked() else None
        self.shared, png = None, b""
        with _waiting(), self.guard():
            self.shared = sharing.share(editions, self._army, choices, chosen_photos)
            self.notice.show_text(self.shared.notice)
            png = self.shared.png
            if choices.form == "page":
                with suppress(Refusal):  # One too long to draw is previewed as its source.
                    png = sharing.page_preview(editions, self._army, chosen_photos)
        self.text.setPlainText(self.shared.text if self.shared and not png else "")
        self.picture.show_png(png, _PHONE_WIDTH if choices.form == "page" else _SIZE.width())
        self._views.setCurrentWidget(self.picture if png else self.text)
        self.status.setText(self.shared.size if self.shared else "")
        self.confirm.setEnabled(self.shared is not None)
        self.save_button.setEnabled(self.shared is not None)

    def run(self) -> None:
        """Copy it. A page is copied as its source."""
        assert self.shared is not None
        if self.shared.png:
            QGuiApplication.clipboard().setImage(self.picture.image)
        else:
            QGuiApplication.clipboard().setText(self.shared.text)
        what = "the page's HTML" if self.choices.form == "page" else f"the {self._form_name}"
        self._done(f"Copied {what}, ready to paste.")

    @property
    def _form_name(self) -> str:
        return FORMS[self.choices.form].lower()

    def _save(self) -> None:
        assert self.shared is not None
        filters = {self.shared.kind: f"*{self.shared.extension}"}
        if path := choose_target(self, f"Save the {self._form_name}", self._army.name, filters):
            with self.guard():
                self.shared.save(path)
                self._done(f"Saved as {path}")
                self.close()

    def _done(self, message: str) -> None:
        # A library that cannot be written is no reason not to share.
        with suppress(Refusal):
            self._shell.workspace.set_setting("share form", self.choices.form)
            self._shell.workspace.set_setting("share markup", self.choices.markup)
        self._shell.tell(message)
