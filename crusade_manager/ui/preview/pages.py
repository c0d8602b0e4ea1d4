"""A PDF on screen."""

from PySide6.QtCore import QBuffer, QIODevice, QMargins, Qt
from PySide6.QtGui import QPalette, QWheelEvent
from PySide6.QtPdf import QPdfDocument, QPdfPageRenderer
from PySide6.QtPdfWidgets import QPdfView

from crusade_manager.ui.theme import colour

_MARGIN = 14
_ZOOM_STEP = 1.25
_LEAST_ZOOM, _MOST_ZOOM = 0.25, 4.0


class PageView(QPdfView):
    """Shows a PDF's pages, at first fitted to their width. A zoom of 1 is their true size."""

    def __init__(self) -> None:
        super().__init__()
        self.pdf = QPdfDocument(self)
        self._source = QBuffer(self)
        self.setAccessibleName("Preview of the pages")
        self.setDocument(self.pdf)
        # A page that another thread was drawing would arrive after the next PDF, and be shown.
        for renderer in self.findChildren(QPdfPageRenderer):
            renderer.setRenderMode(QPdfPageRenderer.RenderMode.SingleThreaded)
        self.setPageMode(QPdfView.PageMode.MultiPage)
        self.setDocumentMargins(QMargins(_MARGIN, _MARGIN, _MARGIN, _MARGIN))
        self.setPageSpacing(_MARGIN)
        # A bar that came and went would change the width that the page is fitted to.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.Dark, colour("edge"))
        self.setPalette(palette)
        self.fit_width()

    def show_pdf(self, pdf: bytes, keep_place: bool = False) -> None:
        """Show this PDF, from its top unless told to `keep_place`. With no bytes, nothing."""
        place = self.verticalScrollBar().value() if keep_place else 0
        self.pdf.close()
        self._source.close()
        if pdf:
            self._source.setData(pdf)
            self._source.open(QIODevice.OpenModeFlag.ReadOnly)
            self.pdf.load(self._source)
        self.verticalScrollBar().setValue(place)

    def fit_width(self) -> None:
        self.setZoomMode(QPdfView.ZoomMode.FitToWidth)

    def fit_page(self) -> None:
        self.setZoomMode(QPdfView.ZoomMode.FitInView)

    def zoom(self, steps: float) -> None:
        """Zoom in or out from the size on screen, keeping the same part at the top."""
        bar = self.verticalScrollBar()
        before = self.shown_zoom()
        after = min(max(before * _ZOOM_STEP**steps, _LEAST_ZOOM), _MOST_ZOOM)
        top = round(bar.value() * after / before)
        self.setZoomMode(QPdfView.ZoomMode.Custom)
        self.setZoomFactor(after)
        bar.setValue(top)

    def shown_zoom(self) -> float:
        """The zoom on screen. Qt does not update `zoomFactor` while it fits the page."""
        if self.zoomMode() == QPdfView.ZoomMode.Custom or not self.pdf.pageCount():
            return self.zoomFactor()
        page = self.pdf.pagePointSize(0) * (self.screen().logicalDotsPerInch() / 72)
        across = (self.viewport().width() - 2 * _MARGIN) / page.width()
        down = (self.viewport().height() - _MARGIN) / page.height()
        return across if self.zoomMode() == QPdfView.ZoomMode.FitToWidth else min(across, down)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)
