"""The frame of a dialog that shows a post, a picture or a page, then copies or saves it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage, QKeySequence, QPixmap, QResizeEvent
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QScrollArea

from crusade_manager.app.lists.sharing import Shared
from crusade_manager.core.errors import Refusal
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import button, make_primary, shortcut
from crusade_manager.ui.widgets.dialogs import CommandDialog, choose_target
from crusade_manager.ui.widgets.layouts import Part, row, stack
from crusade_manager.ui.widgets.text import ElidedLabel, label

_SIZE = QSize(820, 860)
_PHONE_WIDTH = 380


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


class SharePreview(CommandDialog):
    """Previews what `make` returns, with Copy and Save. A subclass adds the choices."""

    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell, title, "Copy")
        self.shell = shell
        self.shared: Shared | None = None
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Preview of the post")
        self.picture = PictureView()
        self._views = stack(self.text, self.picture)
        self.advice = label("", "quiet", wrap=True)
        self.status = ElidedLabel(role="quiet")
        self.save_button = button("Save…", self._save, "content-save-outline")
        shortcut(self, QKeySequence.StandardKey.Save, self.save_button.click)
        self.cancel.setText("Close")
        self.buttons = row((self.status, 1), self.cancel, self.save_button, self.confirm)

    @property
    def form_name(self) -> str:
        """What is being shared, to follow "the"."""
        raise NotImplementedError

    @property
    def file_name(self) -> str:
        """The name to suggest for its file."""
        raise NotImplementedError

    def make(self) -> tuple[Shared, bytes]:
        """What has been chosen, and a PNG to show for it. Without one, its text is shown."""
        raise NotImplementedError

    def remember_choices(self) -> None:
        """Called once it has been copied or saved."""

    def lay_out(self, choices: Part, *below: Part) -> None:
        self.set_body(choices, self.advice, (self._views, 1), *below)
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.92))

    def show_preview(self, as_phone: bool) -> None:
        """Make it afresh and show it, a picture `as_phone` being no wider than a phone."""
        self.shared, png = None, b""
        with _waiting(), self.guard():
            self.shared, png = self.make()
            self.notice.show_text(self.shared.notice)
        self.text.setPlainText(self.shared.text if self.shared and not png else "")
        self.picture.show_png(png, _PHONE_WIDTH if as_phone else _SIZE.width())
        self._views.setCurrentWidget(self.picture if png else self.text)
        self.status.setText(self.shared.size if self.shared else "")
        self.confirm.setEnabled(self.shared is not None)
        self.save_button.setEnabled(self.shared is not None)
        # A page is of use as a file, so Enter saves it.
        is_page = self.shared is not None and self.shared.extension == ".html"
        make_primary(self.save_button, "content-save-outline", is_page)
        self.confirm.setText("Copy the HTML" if is_page else "Copy")
        make_primary(self.confirm, "content-copy", not is_page)
        (self.save_button if is_page else self.confirm).setDefault(True)

    def run(self) -> None:
        """Copy it. A page is copied as its source."""
        assert self.shared is not None
        if self.shared.png:
            QGuiApplication.clipboard().setImage(self.picture.image)
        else:
            QGuiApplication.clipboard().setText(self.shared.text)
        what = "page's HTML" if self.shared.extension == ".html" else self.form_name
        self._done(f"Copied the {what}, ready to paste.")

    def _save(self) -> None:
        assert self.shared is not None
        filters = {self.shared.kind: f"*{self.shared.extension}"}
        if path := choose_target(self, f"Save the {self.form_name}", self.file_name, filters):
            with self.guard():
                self.shared.save(path)
                self._done(f"Saved as {path}")
                self.close()

    def _done(self, message: str) -> None:
        # A library that cannot be written is no reason not to share.
        with suppress(Refusal):
            self.remember_choices()
        self.shell.tell(message)
