"""Draws a sheet as one PNG in the app's colours, from the same boxes as its PDF."""

from collections.abc import Iterator
from io import BytesIO
from math import ceil

import pypdfium2
from msgspec import Struct
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from crusade_manager.core.errors import Refusal
from crusade_manager.core.sheets import Block, Card, Cards, Picture, Sheet, Table
from crusade_manager.printing import boxes, narrow
from crusade_manager.printing.boxes import Box, in_rows, overlay, side_by_side, stack
from crusade_manager.printing.cells import cell_words
from crusade_manager.printing.cutouts import card_head, stat_tiles
from crusade_manager.printing.pdf import block_flows
from crusade_manager.printing.text import BODY, bold, natural_width, typeset

_PAPER, _BANNER, _BRASS, _CARD, _EDGE = "#f3f1ec", "#1d2433", "#d9ac52", "#ffffff", "#d8d4c9"
_CARD_WIDTH = 256
_MARGIN = 12
_GAP = 8
_PADDING = 9
_PIXELS = 2.5
"""To a printer's point."""
_TALLEST = 16_000
"""In pixels. Chats and phones refuse a taller picture."""
_PAGE_HEIGHT = 700
_MOST_IN_TWO_COLUMNS = 14


class _Room(Struct, frozen=True):
    """The width that a block has, and whether wide tables are set as records in it."""

    width: float
    is_narrow: bool


def render(sheet: Sheet, for_phone: bool = False) -> Picture:
    """The sheet as a picture, with its cards side by side or, `for_phone`, one below another."""
    figures = sum(len(b.cards) for b in sheet.blocks if isinstance(b, Cards) and b.size == "figure")
    across = 1 if for_phone else 2 if figures <= _MOST_IN_TWO_COLUMNS else 3
    room = _Room(across * (_CARD_WIDTH + _GAP) - _GAP, for_phone)
    width = room.width + 2 * _MARGIN
    body = stack((_block(block, room) for block in sheet.blocks), gap=_GAP)
    whole = stack([_banner(sheet, width), body.moved(_MARGIN, _MARGIN), Box(_MARGIN)])
    height = ceil(whole.height / 2) * 2
    if height * _PIXELS > _TALLEST:
        raise Refusal("this is too long for one picture. Share it as a post or a page")
    output = BytesIO()
    canvas = Canvas(output, pagesize=(width, height))
    overlay(_panel(width, height, _PAPER), whole).draw(canvas, 0, height)
    canvas.save()
    png = BytesIO()
    with pypdfium2.PdfDocument(output.getvalue()) as document:
        document[0].render(scale=_PIXELS).to_pil().save(png, "PNG")
    missing = (c for element in whole.elements for c in element.missing)
    return Picture(png.getvalue(), "".join(dict.fromkeys(missing)))


def _panel(width: float, height: float, colour: str, radius: float = 0) -> Box:
    """A coloured rectangle, which takes no room. One with round corners has an edge."""

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.setFillColor(HexColor(colour))
        canvas.setStrokeColor(HexColor(_EDGE))
        canvas.setLineWidth(0.5)
        canvas.roundRect(x, y - height, width, height, radius, stroke=bool(radius), fill=True)

    return boxes.drawn(0, draw)


def _banner(sheet: Sheet, width: float) -> Box:
    """The title, the subtitle and the corner, in white on a dark band."""
    inner = width - 2 * _MARGIN
    large = min(22, inner / 16)
    corner_size = large * 0.64
    corner_width = min(natural_width(bold(sheet.corner), corner_size) + 1, inner / 2)
    corner = typeset(bold(sheet.corner), corner_width, corner_size, "right", grey=1)
    title = typeset(bold(sheet.title), inner - corner_width - _GAP, large, grey=1)
    top = overlay(title, corner.moved(inner - corner_width, (large - corner_size) * 0.95))
    words = stack([top, typeset(sheet.subtitle, inner, 10.5, grey=0.85)], gap=1)
    height = words.height + 2 * _MARGIN
    band = overlay(_panel(width, height, _BANNER), _panel(width, 2.5, _BRASS).moved(y=height))
    return overlay(Box(height + 2.5), band, words.moved(_MARGIN, _MARGIN))


def _block(block: Block, room: _Room) -> Box:
    if isinstance(block, Cards):
        return stack(_card_rows(block, room), gap=_GAP)
    if isinstance(block, Table) and room.is_narrow and narrow.is_wide(block):
        return stack((_record(record, room) for record in narrow.records_of(block)), gap=_GAP)
    flows = block_flows(block, room.width, _PAGE_HEIGHT, BODY)
    return stack((flow.whole() for flow in flows), gap=3)


def _record(record: narrow.Record, room: _Room) -> Box:
    stats = stat_tiles(tuple((label, cell_words(cell)) for label, cell in record.stats), room.width)
    rest = _block(record.rest, _Room(room.width, False)) if record.rest.groups else Box()
    return stack([typeset(record.title, room.width), stats, rest], gap=3)


def _card_rows(cards: Cards, room: _Room) -> Iterator[Box]:
    """Rows of cards. Those of one row share the height of the tallest."""
    width = _CARD_WIDTH if cards.size == "figure" else room.width
    inner = _Room(width - 2 * _PADDING, room.is_narrow)
    for row in in_rows(cards.cards, int((room.width + _GAP) // (width + _GAP))):
        faces = [_face(card, inner) for card in row]
        height = max(face.height for face in faces) + 2 * _PADDING
        back = overlay(Box(height), _panel(width, height, _CARD, radius=6))
        yield side_by_side(
            (overlay(back, f.moved(_PADDING, _PADDING)) for f in faces), width + _GAP
        )


def _face(card: Card, room: _Room) -> Box:
    body = (_block(block, room) for block in card.blocks)
    return stack([card_head(card, room.width), *body, typeset(card.footer, room.width)], gap=4)
