"""Choose a layout and a paper, see the pages, then print or save them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QDialog, QWidget

from crusade_manager.app.printing import missing_notice, save_pdf
from crusade_manager.core.errors import Refusal
from crusade_manager.core.sheets import PAPERS, Paper, Printed
from crusade_manager.core.words import counted
from crusade_manager.ui.preview.pages import PageView
from crusade_manager.ui.preview.printer import print_document, printer_for
from crusade_manager.ui.widgets.controls import Chips, Picker, button, shortcut, tool_button
from crusade_manager.ui.widgets.dialogs import choose_target
from crusade_manager.ui.widgets.keys import StandardKey
from crusade_manager.ui.widgets.layouts import Part, column, row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.tab_order import set_tab_order
from crusade_manager.ui.widgets.text import ElidedLabel, label

_Layouts = Mapping[str, str]
_Render = Callable[[str, Paper], Printed]
_SIZE = QSize(940, 1000)
_NOTHING = Printed(b"", 0, "")
_LONGEST_NOTICE = 400


class PagesDialog(QDialog):
    """Shows the pages that `draw` gives, to print or save. Show it with `open`.

    `title` also names the saved file. A Refusal from `draw` is shown in place of the pages.
    """

    manual = "printing.md"
    keeps_place = False
    """Whether new pages are shown scrolled as far as the last were."""
    paper_changed = Signal(str)

    def __init__(self, parent: QWidget | None, title: str, paper: Paper) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Print: {title}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.printed = _NOTHING
        self._title, self._paper = title, paper
        self.papers = Picker("Paper", PAPERS.items())
        self.papers.show_value(paper)
        self.papers.picked.connect(self._change_paper)
        self.view = PageView()
        self.notice = Notice()
        self.status = ElidedLabel(role="quiet")
        self.save_button = button("Save as PDF…", self._save, "file-pdf-box")
        self.print_button = button("Print…", self._print, "printer-outline", primary=True)
        self.print_button.setDefault(True)
        self._bind_keys()

    def draw(self, paper: Paper) -> Printed:
        raise NotImplementedError

    def file_name(self) -> str:
        return self._title

    def settle(self) -> None:
        """Bring the pages up to date with what is being typed, before they are saved or printed."""

    def focusNextPrevChild(self, forward: bool) -> bool:
        set_tab_order(self)
        return super().focusNextPrevChild(forward)

    def arrange(self, above: Part = None, beside: QWidget | None = None) -> None:
        """Lay out the dialog, with its choices above the pages or beside them, and draw."""
        zoom = row(
            tool_button(
                "magnify-minus-outline", "Zoom out", lambda: self.view.zoom(-1), repeats=True
            ),
            tool_button("magnify-plus-outline", "Zoom in", lambda: self.view.zoom(1), repeats=True),
            tool_button("arrow-expand-horizontal", "Fit the width", self.view.fit_width),
            tool_button("fit-to-page-outline", "Fit the whole page", self.view.fit_page),
            gap=2,
        )
        choices = row(above, label("Paper", "quiet"), self.papers, zoom, gap=10)
        close = button("Close", self.reject)
        actions = row((self.status, 1), close, self.save_button, self.print_button)
        pages = column(choices, self.notice, (self.view, 1), gap=10)
        body = row(beside, (pages, 1), gap=14) if beside else pages
        self.setLayout(column((body, 1), actions, gap=10, margin=14))
        size = _SIZE + QSize(beside.maximumWidth() if beside else 0, 0)
        self.resize(size.boundedTo(self.screen().availableSize() * 0.92))
        self.view.setFocus()
        self.show_pages()

    def _bind_keys(self) -> None:
        shortcut(self, StandardKey.Print, self.print_button.click)
        shortcut(self, StandardKey.Save, self.save_button.click)
        shortcut(self, StandardKey.ZoomIn, lambda: self.view.zoom(1), repeats=True)
        shortcut(self, StandardKey.ZoomOut, lambda: self.view.zoom(-1), repeats=True)
        shortcut(self, "Ctrl+0", self.view.fit_page)

    def _change_paper(self, paper: Paper) -> None:
        self._paper = paper
        self.paper_changed.emit(paper)
        self.show_pages()

    def show_pages(self) -> None:
        self.printed = _NOTHING
        with self._working():
            self.printed = self.draw(self._paper)
        self.view.show_pdf(self.printed.pdf, self.keeps_place)
        self.status.setText(counted(self.printed.pages, "page"))
        self.save_button.setEnabled(bool(self.printed.pages))
        self.print_button.setEnabled(bool(self.printed.pages))

    def _save(self) -> None:
        self.settle()
        if path := choose_target(self, "Save as PDF", self.file_name(), {"PDF": "*.pdf"}):
            with self._working():
                save_pdf(path, self.printed)
                self.status.setText(f"Saved as {path}")

    def _print(self) -> None:
        self.settle()
        printer = printer_for(self._paper, self._title)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, self.printed.pages)
        if dialog.exec():
            with self._working():
                print_document(self.view.pdf, printer)
                self.status.setText("Sent to the printer")
        dialog.deleteLater()

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Shows the wait cursor, and then any refusal or else the unprintable characters."""
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            yield
        except Refusal as refusal:
            message = f"That could not be done: {refusal}"
        else:
            message = missing_notice(self.printed)
        finally:
            QGuiApplication.restoreOverrideCursor()
        if len(message) > _LONGEST_NOTICE:
            message = f"{message[:_LONGEST_NOTICE]}…"
        self.notice.show_text(message)


class PreviewDialog(PagesDialog):
    """Previews what `render` gives for one of `layouts`, which maps keys to labels."""

    def __init__(
        self, parent: QWidget | None, title: str, layouts: _Layouts, render: _Render, paper: Paper
    ) -> None:
        super().__init__(parent, title, paper)
        self._render = render
        self.layouts = Chips("Layout", list(layouts.items()))
        self.layouts.picked.connect(self.show_pages)
        self.arrange(above=(self.layouts, 1))

    def draw(self, paper: Paper) -> Printed:
        return self._render(self.layouts.value(), paper)

    def file_name(self) -> str:
        several = len(self.layouts.buttons) > 1
        return f"{self._title} - {self.layouts.value()}" if several else self._title
