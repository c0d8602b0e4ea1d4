"""Cards and markers, laid edge to edge between cut marks."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from msgspec import Struct
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from crusade_manager.core.sheets import Card, Cards, Definitions, Markers, Paragraph, Table
from crusade_manager.printing import boxes
from crusade_manager.printing.boxes import INK, Box, Flow, in_rows, overlay, side_by_side, stack
from crusade_manager.printing.photos import flat_photo
from crusade_manager.printing.tables import definitions_flow, table_flows
from crusade_manager.printing.text import SMALL, bold, natural_width, quiet, typeset, widest_word
from crusade_manager.printing.titles import title_block


class _CardSize(Struct, frozen=True):
    width: float
    least_height: float
    type_sizes: tuple[float, ...]
    """The sizes of type that are tried before a card is made to grow."""


_CARD_SIZES = {
    # A playing card on its side, so it fits a standard sleeve.
    "figure": _CardSize(88 * mm, 63 * mm, (10, 9, 8.5, 8, 7.5, 7)),
    "squad": _CardSize(176 * mm, 41 * mm, (9,)),
}
_PADDING = 3 * mm
_PHOTO = (17 * mm, 21 * mm)
_PHOTO_PIXELS = 300 / 72
_STAT_WIDTH = 29
_MARKER = 22 * mm
_CUT_MARK = 3 * mm
_CUT_GAP = 1 * mm


def cards_flow(cards: Cards, width: float, page_height: float) -> Flow:
    """Cards in rows. Those of one row share the height of the tallest."""
    card_size = _CARD_SIZES[cards.size]
    faces = [face for card in cards.cards for face in _faces(card, card_size, page_height)]
    across = int(width // card_size.width)
    rows = []
    for row in in_rows(faces, across):
        height = max(card_size.least_height, *(_height(body, foot) for body, foot in row))
        inner = height - 2 * _PADDING
        tiles = (overlay(body, foot.moved(y=inner - foot.height)) for body, foot in row)
        rows.append([overlay(Box(height), tile.moved(_PADDING, _PADDING)) for tile in tiles])
    return _grid(rows, card_size.width, across, width)


def markers_flow(markers: Markers, width: float) -> Flow:
    """Round markers in rows, with as many of each as are asked for."""
    tiles = [tile for label, count in markers.markers for tile in [_marker(label)] * count]
    across = int((width - 2 * _CUT_MARK) // _MARKER)
    return _grid(in_rows(tiles, across), _MARKER, across, width)


def _grid(rows: Iterable[Sequence[Box]], pitch: float, across: int, width: float) -> Flow:
    """Rows of tiles, centred. The cut marks stand outside them and take no room."""
    left = (width - across * pitch) / 2
    reach = _CUT_MARK + _CUT_GAP
    side = boxes.stroke(_CUT_MARK, grey=INK)
    sides = overlay(side.moved(left - reach), side.moved(left + across * pitch + _CUT_GAP))
    ends = side_by_side([boxes.stroke(0, _CUT_MARK, grey=INK)] * (across + 1), pitch)
    lines = []
    for tiles in rows:
        edge = boxes.outline(pitch, max(tile.height for tile in tiles), grey=0.78)
        placed = side_by_side((overlay(edge, tile) for tile in tiles), pitch)
        lines.append(stack([sides, placed.moved(left), sides]))
    head, foot = (Box(0, ends.moved(left, y).elements) for y in (-reach, _CUT_GAP))
    return Flow(tuple(lines), head, foot, space=reach + 1)


def _marker(label: str) -> Box:
    inset = 1.5 * mm
    width = _MARKER - 4 * inset
    size = min(10, max(6, 10 * width / max(widest_word(bold(label), 10), 1)))
    text = typeset(bold(label), width, size, "centre")
    height = max(_MARKER, text.height + 2 * inset)
    side = _MARKER - 2 * inset
    ring = boxes.outline(side, height - 2 * inset, side / 2, INK).moved(inset, inset)
    return overlay(Box(height), ring, text.moved(2 * inset, (height - text.height) / 2))


def _height(body: Box, foot: Box) -> float:
    """The height of a card that has this body and footer."""
    return body.height + foot.height + 2 * _PADDING


def _faces(card: Card, card_size: _CardSize, page_height: float) -> Iterator[tuple[Box, Box]]:
    """A card's body and footer. One that is taller than a page goes on to further cards."""
    width = card_size.width - 2 * _PADDING
    top = card_head(card, width)
    for size in card_size.type_sizes:
        body = stack([top, *(_block(block, width, size) for block in card.blocks)], gap=3)
        foot = typeset(card.footer, width, size).moved(y=3) if card.footer else Box()
        if _height(body, foot) <= card_size.least_height:
            break
    if _height(body, foot) <= page_height:
        yield body, foot
        return
    note = typeset(quiet("Continues on the next card"), width, SMALL, "right")
    body = stack([body, foot])
    while body.height:
        part, body = body.split(page_height - _height(Box(1), note))
        yield part, note if body.height else Box()


def _block(block: Paragraph | Table | Definitions, width: float, size: float) -> Box:
    match block:
        case Paragraph():
            return typeset(block.content, width, size)
        case Table():
            return stack((flow.whole() for flow in table_flows(block, width, size)), gap=3)
        case Definitions():
            return definitions_flow(block, width, size).whole()


def card_head(card: Card, width: float) -> Box:
    """A card's photo, title and stats."""
    photo = _photo(card.photo) if card.photo else Box()
    indent = _PHOTO[0] + 5 if photo.height else 0
    title = title_block(card.title, card.subtitle, card.corner, width - indent, 11.5, SMALL + 0.5)
    return overlay(
        photo, stack([title, stat_tiles(card.stats, width - indent)], gap=3).moved(indent)
    )


def stat_tiles(stats: tuple[tuple[str, str], ...], width: float) -> Box:
    """Tiles with a small label over a large value."""
    if not stats:
        return Box()
    lines = ceil(len(stats) / int(width // _STAT_WIDTH))
    across = ceil(len(stats) / lines)
    pitch = (width + 2) / across
    rows = []
    for row in in_rows(stats, across):
        tiles = [_stat(label, value, pitch - 2) for label, value in row]
        back = boxes.background(pitch - 2, max(tile.height for tile in tiles), radius=2)
        rows.append(side_by_side((overlay(back, tile) for tile in tiles), pitch))
    return stack(rows, gap=2)


def _stat(label: str, value: str, width: float) -> Box:
    size = min(12, max(SMALL, 12 * width / max(widest_word(bold(value), 12), 1)))
    on_one_line = 12 * width / max(natural_width(bold(value), 12), 1)
    if on_one_line >= SMALL:
        size = min(size, on_one_line)
    name = typeset(quiet(label), width, SMALL - 0.5, "centre")
    return stack([Box(1), name, typeset(bold(value), width, size, "centre").moved(y=12 - size)])


def _photo(data: bytes) -> Box:
    """The whole picture, upright and no finer than a printer needs. A broken one is left out."""
    width, height = _PHOTO
    flat = flat_photo(data, (width * _PHOTO_PIXELS, height * _PHOTO_PIXELS))
    if flat is None:
        return Box()

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.drawImage(ImageReader(flat), x, y - height, width, height, preserveAspectRatio=True)

    return boxes.drawn(height, draw)
