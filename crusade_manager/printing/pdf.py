"""Draws sheets as a PDF."""

from collections.abc import Iterable, Iterator
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from crusade_manager.core import sheets as blocks
from crusade_manager.core.sheets import Block, Paper, Printed, Sheet
from crusade_manager.printing.boxes import Box, Flow, overlay
from crusade_manager.printing.charts import chart_flow
from crusade_manager.printing.cutouts import cards_flow, markers_flow
from crusade_manager.printing.drawings import drawing_flow
from crusade_manager.printing.fonts import printable, roboto
from crusade_manager.printing.pages import paginate
from crusade_manager.printing.tables import definitions_flow, table_flows
from crusade_manager.printing.text import BODY, SMALL, natural_width, quiet, typeset
from crusade_manager.printing.titles import heading_flow, sheet_title_flow

_PAGE_SIZES = {"a4": A4, "letter": LETTER}
_SIDE = 12 * mm
_TOP = 11 * mm
_BOTTOM = 15 * mm
_FOOTER = 10.5 * mm
_RUNNING_TEXT = (blocks.Heading, blocks.Paragraph, blocks.Definitions)
_SMALLER = (0.95, 0.9, 0.85, 0.8)
"""A sheet is set a little smaller if that brings it onto one page."""
_LARGER = (1.2, 1.1)
"""A sheet of running text is set larger if it still fits one page."""


def render(sheets: Iterable[Sheet], paper: Paper) -> Printed:
    """The sheets as one PDF, each starting a page. With no sheets, it has one blank page."""
    sheets = list(sheets) or [Sheet(title="")]
    pages = [(sheet, page) for sheet in sheets for page in _pages(sheet, paper)]
    output = BytesIO()
    # The stubs have initialFontName as a number. Without it, every page names Helvetica.
    canvas = Canvas(output, initialFontName=roboto(False).fontName)  # type: ignore[arg-type]
    canvas.setTitle(printable(sheets[0].title).encode(errors="replace").decode())
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Crusade Manager")
    canvas.setViewerPreference("PrintScaling", "None")
    for number, (sheet, page) in enumerate(pages, 1):
        width, height = _page_size(sheet, paper)
        canvas.setPageSize((width, height))
        page.draw(canvas, _SIDE, height - _TOP)
        footer = _footer(sheet.title, f"Page {number} of {len(pages)}", width - 2 * _SIDE)
        footer.draw(canvas, _SIDE, _FOOTER)
        canvas.showPage()
    canvas.save()
    missing = (c for _, page in pages for element in page.elements for c in element.missing)
    return Printed(output.getvalue(), len(pages), "".join(dict.fromkeys(missing)))


def _page_size(sheet: Sheet, paper: Paper) -> tuple[float, float]:
    short, long = _PAGE_SIZES[paper]
    return (long, short) if sheet.landscape else (short, long)


def _pages(sheet: Sheet, paper: Paper) -> list[Box]:
    """A sheet's pages, in type a little smaller or larger if that suits one page."""
    width, height = _page_size(sheet, paper)
    width -= 2 * _SIDE
    height -= _TOP + _BOTTOM

    def laid_out(scale: float) -> list[Box]:
        flows = [
            f for block in sheet.blocks for f in block_flows(block, width, height, BODY * scale)
        ]
        return paginate([sheet_title_flow(sheet, width), *flows], height)

    pages = laid_out(1)
    scales: tuple[float, ...] = ()
    if len(pages) == 2 and pages[1].height < height / 2:
        scales = _SMALLER
    elif len(pages) == 1 and all(isinstance(block, _RUNNING_TEXT) for block in sheet.blocks):
        scales = _LARGER
    return next((fitted for scale in scales if len(fitted := laid_out(scale)) == 1), pages)


def block_flows(block: Block, width: float, height: float, size: float) -> Iterator[Flow]:
    """A block as flows, given the size of a page and of its type."""
    match block:
        case blocks.Heading():
            yield heading_flow(block, width, size + 1.5)
        case blocks.Paragraph():
            yield Flow((typeset(block.content, width, size),), space=4)
        case blocks.Table():
            yield from table_flows(block, width, size)
        case blocks.Definitions():
            yield definitions_flow(block, width, size * 0.95)
        case blocks.Cards():
            yield cards_flow(block, width, height)
        case blocks.Markers():
            yield markers_flow(block, width)
        case blocks.Chart():
            yield chart_flow(block, width)
        case blocks.Drawing():
            yield drawing_flow(block, width, height)


def _footer(title: str, page: str, width: float) -> Box:
    """The sheet's title, which its first page shows whole, and the page's number."""
    title = " ".join(title.split())
    while natural_width(quiet(title), SMALL) > width * 0.75:
        title = title[: len(title) * 9 // 10] + "…"
    return overlay(typeset(quiet(title), width, SMALL), typeset(quiet(page), width, SMALL, "right"))
