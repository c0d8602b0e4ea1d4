"""Cards and markers, laid edge to edge between cut marks."""

from collections.abc import Iterator
from io import BytesIO

from msgspec import Struct
from PIL import Image, ImageOps
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from crusade_manager.core.sheets import Card, Cards, Markers, Paragraph, Table, Terms
from crusade_manager.printing.boxes import (
    INK,
    Box,
    Flow,
    drawn,
    outline,
    overlay,
    stack,
    stroke,
    wash,
)
from crusade_manager.printing.tables import table_flows, terms_flow
from crusade_manager.printing.text import SMALL, bold, quiet, set_text, widest_word
from crusade_manager.printing.titles import title_block


class _Format(Struct, frozen=True):
    width: float
    least_height: float
    sizes: tuple[float, ...]
    """The sizes of type that are tried before a card is made to grow."""


_FORMATS = {
    # A playing card on its side, so it fits a standard sleeve.
    "figure": _Format(88 * mm, 63 * mm, (9, 8.5, 8, 7.5, 7)),
    "squad": _Format(176 * mm, 41 * mm, (9,)),
}
_PADDING = 3 * mm
_PHOTO = (17 * mm, 21 * mm)
_PHOTO_PIXELS = 300 / 72
_STAT_WIDTH = 30
_MARKER = 22 * mm
_CUT_MARK = 3 * mm
_CUT_GAP = 1 * mm


def cards_flow(cards: Cards, width: float, page_height: float) -> Flow:
    form = _FORMATS[cards.size]
    faces = [face for card in cards.cards for face in _faces(card, form, page_height)]
    across = int(width // form.width)
    rows = []
    for start in range(0, len(faces), across):
        row = faces[start : start + across]
        height = max(form.least_height, *(_height(body, foot) for body, foot in row))
        tiles = [
            overlay(body, foot.moved(y=height - 2 * _PADDING - foot.height)).moved(
                _PADDING, _PADDING
            )
            for body, foot in row
        ]
        rows.append((tiles, height))
    return _grid(rows, form.width, across, width)


def markers_flow(markers: Markers, width: float) -> Flow:
    tiles = [tile for label, count in markers.markers for tile in [_marker(label)] * count]
    across = int((width - 2 * _CUT_MARK) // _MARKER)
    rows = [tiles[start : start + across] for start in range(0, len(tiles), across)]
    heights = [max(tile.height for tile in row) for row in rows]
    return _grid(list(zip(rows, heights, strict=True)), _MARKER, across, width)


def _grid(rows: list[tuple[list[Box], float]], pitch: float, across: int, width: float) -> Flow:
    """Rows of tiles, centred. The cut marks stand outside them and take no room."""
    left = (width - across * pitch) / 2
    reach = _CUT_MARK + _CUT_GAP
    side = stroke(_CUT_MARK, grey=INK)
    sides = overlay(side.moved(left - reach), side.moved(left + across * pitch + _CUT_GAP))
    ends = overlay(*(stroke(0, _CUT_MARK, grey=INK).moved(n * pitch) for n in range(across + 1)))
    boxes = []
    for tiles, height in rows:
        edge = outline(pitch, height, grey=0.78)
        placed = (overlay(edge, tile).moved(left + n * pitch) for n, tile in enumerate(tiles))
        boxes.append(stack([sides, overlay(*placed), sides]))
    head, foot = (Box(0, ends.moved(left, y).marks) for y in (-reach, _CUT_GAP))
    return Flow(tuple(boxes), head, foot, space=reach + 1)


def _marker(label: str) -> Box:
    inset = 1.5 * mm
    width = _MARKER - 4 * inset
    size = min(10, max(6, 10 * width / max(widest_word(bold(label), 10), 1)))
    text = set_text(bold(label), width, size, "centre")
    height = max(_MARKER, text.height + 2 * inset)
    side = _MARKER - 2 * inset
    ring = outline(side, height - 2 * inset, side / 2, INK).moved(inset, inset)
    return overlay(Box(height), ring, text.moved(2 * inset, (height - text.height) / 2))


def _height(body: Box, foot: Box) -> float:
    return body.height + foot.height + 2 * _PADDING


def _faces(card: Card, form: _Format, page_height: float) -> Iterator[tuple[Box, Box]]:
    """A card's body and footer. One that is taller than a page goes on to further cards."""
    width = form.width - 2 * _PADDING
    top = _top(card, width)
    for size in form.sizes:
        body = stack([top, *(_block(block, width, size) for block in card.blocks)], gap=3)
        foot = set_text(card.footer, width, size).moved(y=3) if card.footer else Box()
        if _height(body, foot) <= form.least_height:
            break
    if _height(body, foot) <= page_height:
        yield body, foot
        return
    note = set_text(quiet("Continues on the next card"), width, SMALL, "right")
    body = stack([body, foot])
    while body.height:
        part, body = body.split(page_height - _height(Box(1), note))
        yield part, note if body.height else Box()


def _block(block: Paragraph | Table | Terms, width: float, size: float) -> Box:
    match block:
        case Paragraph():
            return set_text(block.content, width, size)
        case Table():
            return stack((flow.whole() for flow in table_flows(block, width, size)), gap=3)
        case Terms():
            return terms_flow(block, width, size).whole()


def _top(card: Card, width: float) -> Box:
    photo = _photo(card.photo) if card.photo else Box()
    indent = _PHOTO[0] + 5 if photo.height else 0
    title = title_block(card.title, card.subtitle, card.corner, width - indent, 11.5, SMALL + 0.5)
    return overlay(photo, stack([title, _stats(card.stats, width - indent)], gap=3).moved(indent))


def _stats(stats: tuple[tuple[str, str], ...], width: float) -> Box:
    """Tiles with a small label over a large value."""
    if not stats:
        return Box()
    lines = -(-len(stats) // int(width // _STAT_WIDTH))
    across = -(-len(stats) // lines)
    pitch = (width + 2) / across
    rows = []
    for start in range(0, len(stats), across):
        tiles = [_stat(label, value, pitch - 2) for label, value in stats[start : start + across]]
        back = wash(pitch - 2, max(tile.height for tile in tiles), radius=2)
        rows.append(overlay(*(overlay(back, t).moved(n * pitch) for n, t in enumerate(tiles))))
    return stack(rows, gap=2)


def _stat(label: str, value: str, width: float) -> Box:
    size = min(12, max(SMALL, 12 * width / max(widest_word(bold(value), 12), 1)))
    name = set_text(quiet(label), width, SMALL - 0.5, "centre")
    return stack([Box(1), name, set_text(bold(value), width, size, "centre").moved(y=12 - size)])


def _photo(data: bytes) -> Box:
    """The whole picture, upright and no finer than a printer needs. A broken one is left out."""
    width, height = _PHOTO
    try:
        picture = ImageOps.exif_transpose(Image.open(BytesIO(data))).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return Box()
    picture.thumbnail((width * _PHOTO_PIXELS, height * _PHOTO_PIXELS))
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.drawImage(ImageReader(flat), x, y - height, width, height, preserveAspectRatio=True)

    return drawn(height, draw)
