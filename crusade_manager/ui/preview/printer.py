"""Sends a PDF's pages to a printer at their true size."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QTransform
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPrintSupport import QPrinter

from crusade_manager.core.errors import Refusal
from crusade_manager.core.sheets import Paper

_PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_POINTS_PER_INCH = 72
_DOTS_PER_INCH = 300


def printer_for(paper: Paper, title: str) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(_PAGE_SIZES[paper]))
    return printer


def print_document(document: QPdfDocument, printer: QPrinter) -> None:
    """Prints the pages and copies that the printer is set to. Smaller paper shrinks a page."""
    numbers = _page_numbers(document, printer)
    if not numbers:
        raise Refusal("there are no pages in that range")
    printer.setFullPage(True)
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal("the printer could not be started")
    try:
        for position, number in enumerate(numbers):
            if position and not printer.newPage():
                raise Refusal("the printer stopped before the last page")
            image = _upright_image(document, number)
            paper = printer.paperRect(QPrinter.Unit.DevicePixel)
            size = image.size().toSizeF() * (printer.resolution() / _DOTS_PER_INCH)
            size.scale(size.boundedTo(paper.size()), Qt.AspectRatioMode.KeepAspectRatio)
            place = QRectF(paper.topLeft(), size)
            place.moveCenter(paper.center())
            painter.drawImage(place, image)
    finally:
        painter.end()


def _page_numbers(document: QPdfDocument, printer: QPrinter) -> list[int]:
    wanted = printer.pageRanges()
    numbers = [n for n in range(document.pageCount()) if wanted.isEmpty() or wanted.contains(n + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        numbers.reverse()
    return numbers * (1 if printer.supportsMultipleCopies() else printer.copyCount())


def _upright_image(document: QPdfDocument, number: int) -> QImage:
    """A page on white, turned if it is landscape."""
    size = (document.pagePointSize(number) * (_DOTS_PER_INCH / _POINTS_PER_INCH)).toSize()
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.drawImage(0, 0, document.render(number, size))
    return image.transformed(QTransform().rotate(-90)) if size.width() > size.height() else image
