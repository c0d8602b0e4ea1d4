"""Draws sheets as a PDF."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache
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
from crusade_manager.printing.tables import definitions_flow, least_table_width, table_flows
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
_SQUEEZED = [(0.8, -0.9), (0.76, -0.9)]
"""The last scales that are tried for a roster, each with the air that is taken from its rows."""
_LARGER = (1.2, 1.1)
"""A sheet of running text is set larger if it still fits one page."""
_FILLING = (1.1, 1.2, 1.3, 1.4, 1.5)
"""The scales that are tried for a sheet that fills its page."""
_TIGHTEST_TABLE = 0.93
"""Type stops growing when a table's longest words take this much of its width."""
_MOST_AIR = 14
"""The most space that is added above and below a table's groups, to fill a page."""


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

    @cache
    def laid_out(scale: float, air: float) -> list[Box]:
        size = BODY * scale
        flows = [f for block in sheet.blocks for f in block_flows(block, width, height, size, air)]
        return paginate([sheet_title_flow(sheet, width), *flows], height)

    pages = laid_out(1, 0)
    if sheet.one_page:
        return pages[:1]
    if len(pages) == 1 and sheet.fills_page:
        return _filled_page(sheet, width, height, laid_out)
    tries: list[tuple[float, float]] = []
    if len(pages) == 2 and pages[1].height < height / 2:
        tries = [(scale, 0) for scale in _SMALLER] + (_SQUEEZED if sheet.fills_page else [])
    elif len(pages) == 1 and all(isinstance(block, _RUNNING_TEXT) for block in sheet.blocks):
        tries = [(scale, 0) for scale in _LARGER]
    return next((fitted for each in tries if len(fitted := laid_out(*each)) == 1), pages)


def _filled_page(
    sheet: Sheet, width: float, height: float, laid_out: Callable[[float, float], list[Box]]
) -> list[Box]:
    """A sheet's one page in the largest type that fits, with the room left shared by its rows."""
    tables = [block for block in sheet.blocks if isinstance(block, blocks.Table)]

    def is_too_large(scale: float) -> bool:
        widest = max((least_table_width(table, BODY * scale) for table in tables), default=0)
        return widest > width * _TIGHTEST_TABLE or len(laid_out(scale, 0)) > 1

    scale = (1, *_FILLING)[bisect_left(_FILLING, True, key=is_too_large)]
    pages = laid_out(scale, 0)
    gaps = 2 * sum(len(table.groups) for table in tables)
    air = min((height - pages[0].height - BODY) / max(gaps, 1), _MOST_AIR)
    return aired if air > 1 and len(aired := laid_out(scale, air)) == 1 else pages


def block_flows(
    block: Block, width: float, height: float, size: float, air: float = 0
) -> Iterator[Flow]:
    """A block as flows, given the size of a page and of its type, and the `air` in its tables."""
    match block:
        case blocks.Heading():
            yield heading_flow(block, width, size + 1.5)
        case blocks.Paragraph():
            yield Flow((typeset(block.content, width, size),), space=4)
        case blocks.Table():
            yield from table_flows(block, width, size, air)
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
